"""`Conversation`: a read-only view of one stored conversation, with derived data cached between turns."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import groupby

from designer.diff import describe_changes
from designer.i18n import current_language, tr
from designer.model import GoalStatus
from designer.values import Value, show
from simulator.conversation.buttons import with_items_as_shown
from simulator.conversation.history import History, Secrets
from simulator.conversation.listing import ConversationListing, Thumb, Thumbs, guest_number
from simulator.conversation.quality_signals import channel_violations
from simulator.conversation.store import Logged
from simulator.kernel import (
    Attempt,
    Carried,
    Program,
    Route,
    carry_over,
    goal_statuses,
    open_attempt,
    open_choices,
)
from simulator.narratives import MisreadingEvidence, Narrative, narrate, narrate_objection
from simulator.runner.compiled import CompiledDesign, compiled_from_json


@lru_cache(maxsize=64)
def _changes(before: str, after: str, _language: str) -> tuple[str, ...]:
    return tuple(describe_changes(*(compiled_from_json(text).program.design for text in (before, after))))


@lru_cache(maxsize=16)
def _with_secrets(program: Program, names: frozenset[str]) -> Program:
    variables = {
        name: variable.model_copy(update={"secret": True}) if name in names else variable
        for name, variable in program.design.variables.items()
    }
    return Program(program.design.model_copy(update={"variables": variables}))


@dataclass(frozen=True)
class _Notes:
    """Channel violations and design changes for the first `records` records, in one language."""

    records: int = 0
    channel_violations: dict[int, list[str]] = field(default_factory=dict)
    changes: dict[int, tuple[str, ...]] = field(default_factory=dict)


@dataclass
class _Cache:
    """Derived data for a prefix of the log, extended on demand."""

    secrets: Secrets | None = None
    notes: dict[str, _Notes] = field(default_factory=dict)


@dataclass(frozen=True)
class Conversation:
    listing: ConversationListing
    log: list[Logged]
    all_thumbs: Thumbs
    # The design as it is now, which the next input will run on.
    current: CompiledDesign
    history: History = field(default_factory=lambda: History([]))
    # The variables that were secret in any version that it ran on.
    _once_secret: frozenset[str] = frozenset()
    _cache: _Cache = field(default_factory=_Cache, compare=False)
    # If a scenario played it: the number of records that made, and what the scenario expected.
    expected: tuple[int, MisreadingEvidence] | None = field(default=None, compare=False)
    # The actor who opened it, whose thumbs count as their own.
    viewer: str = ""

    def continued(
        self, listing: ConversationListing, more: list[Logged], thumbs: Thumbs, current: CompiledDesign
    ) -> "Conversation":
        """A new view with more records, which reuses this one's caches."""
        programs = [compiled_from_json(text).program for text in {logged.behaviour for logged in more}]
        return Conversation(
            listing,
            self.log + more,
            thumbs,
            current,
            self.history.extended([logged.record for logged in more]),
            self._once_secret.union(*(program.secrets for program in programs)),
            replace(self._cache, notes=dict(self._cache.notes)),
            self.expected,
            self.viewer,
        )

    @cached_property
    def secrets(self) -> Secrets:
        self._cache.secrets = Secrets(
            self.current.program, self.history, self._once_secret, self._cache.secrets
        )
        return self._cache.secrets

    @cached_property
    def carried(self) -> Carried:
        return carry_over(self.current.program, self.history.moment)

    @property
    def goal_statuses(self) -> dict[str, GoalStatus]:
        """Under the design as it is now."""
        return goal_statuses(self.current.program, self.carried.moment)

    @property
    def open_choices(self) -> list[Route]:
        """The arrows that the room may pick among."""
        moment = self.carried.moment
        return [] if moment.question else open_choices(self.current.program, moment)

    @property
    def open_attempt(self) -> Attempt | None:
        """The tool call that waits for an outcome."""
        return open_attempt(self.current.program, self.carried.moment)

    @property
    def is_outdated(self) -> bool:
        return self.log[-1].behaviour != self.current.text

    @cached_property
    def thumbs(self) -> dict[int, Thumb]:
        """The viewer's own thumbs, by the reply's entry index."""
        return {entry: thumb for (entry, author), thumb in self.all_thumbs.items() if author == self.viewer}

    def thumbs_of_others(self, entry: int) -> dict[str, Thumb]:
        """Other people's thumbs on a reply, by author. A guest sees none."""
        theirs = {author: thumb for (place, author), thumb in self.all_thumbs.items() if place == entry}
        theirs.pop(self.viewer, None)
        return {} if guest_number(self.viewer) else theirs

    @property
    def objections(self) -> list[int]:
        """The entry indexes of the replies that anyone gave a thumbs down."""
        return list(dict.fromkeys(entry for (entry, _), thumb in self.all_thumbs.items() if not thumb.good))

    @cached_property
    def changes(self) -> dict[int, list[str]]:
        """Design edits in words, by the first record that ran on them."""
        return {n: list(map(self.secrets.text, lines)) for n, lines in self._notes().changes.items()}

    @property
    def coming_changes(self) -> list[str]:
        """How the design that the next turn runs on differs from that of the last."""
        told = list(map(self.secrets.text, _changes_between(self.log[-1].behaviour, self.current.text)))
        if self.listing.origin != "review":
            return told
        tried, rules = self.program_at(-1).design.rules, self.current.program.design.rules
        return [
            tr(
                "Review ran this with the rule “{rule}” at {tried}; the design has {value}.",
                rule=name.replace("_", " "),
                tried=show(value),
                value=show(rules[name]),
            )
            for name, value in tried.items()
            if rules.get(name, value) != value
        ] or told

    @property
    def channel_violations(self) -> dict[int, list[str]]:
        """Why replies did not fit their channel, by entry index, under the limits in force at the time."""
        return self._notes().channel_violations

    def program_at(self, record: int) -> Program:
        """The design that a record ran on, with every variable that was ever secret marked as secret."""
        program = compiled_from_json(self.log[record].behaviour).program
        later = (self._once_secret | self.current.program.secrets) - program.secrets
        return _with_secrets(program, later) if later else program

    def shown(self, record: int, values: dict[str, Value]) -> dict[str, Value]:
        """A record's values with secrets masked, and picked rows as the agent shows them."""
        moment = self.history.records[record].moment
        return with_items_as_shown(self.program_at(record), moment, self.secrets.values(values))

    def narrative(self, objection: int | None = None) -> Narrative | None:
        if objection is None:
            return narrate(self.program_at(-1), self.history, self.evidence)
        program = self.program_at(self.history.entries[objection].record)
        thumbs = [self.thumbs.get(objection), *self.thumbs_of_others(objection).values()]
        reasons = (thumb.reason for thumb in thumbs if thumb and not thumb.good and thumb.reason)
        evidence = replace(self.evidence, reason=next(reasons, ""))
        return narrate_objection(program, self.history, objection, evidence)

    @property
    def evidence(self) -> MisreadingEvidence:
        """What may show that a message was misread."""
        now = (self.current.program, self.current.language) if self.is_outdated else None
        records, expected = self.expected or (0, None)
        return replace(expected if expected and records == len(self.log) else MisreadingEvidence(), now=now)

    def _notes(self) -> _Notes:
        log, notes = self.log, self._cache.notes.get(current_language(), _Notes())
        for text, run in groupby(range(notes.records, len(log)), lambda number: log[number].behaviour):
            first, end = notes.records, max(run) + 1
            edited = _changes_between(log[first - 1].behaviour, text) if first else ()
            changes = notes.changes | {first: edited} if edited else notes.changes
            notes = _Notes(end, notes.channel_violations | dict(self._violations_in(first, end)), changes)
        self._cache.notes[current_language()] = notes
        return notes

    def _violations_in(self, first: int, end: int) -> Iterator[tuple[int, list[str]]]:
        """For records that ran on one version. A reply is checked with its step, which may begin earlier."""
        history = self.history
        wanted = history.entries_before(first)
        step = history.entries[wanted - 1].step if wanted else 0
        start = history.steps[step - 1].entries[0].record if step else 0
        offset = history.entries_before(start)
        for number, reasons in channel_violations(
            self.program_at(first), History(history.records[start:end])
        ):
            if offset + number >= wanted:
                yield offset + number, reasons


def _changes_between(before: str, after: str) -> tuple[str, ...]:
    return () if before == after else _changes(before, after, current_language())
