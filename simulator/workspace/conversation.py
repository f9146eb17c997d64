"""A stored conversation as the app sees it, with the compiled designs that it needs."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from designer.comparison import describe_changes
from designer.model import Design
from designer.store import design_from_json
from designer.translation import current_language, tr
from designer.values import show, to_json
from simulator.history import History, Secrets
from simulator.kernel import Engine, Program
from simulator.kernel.carrying import Carried, carry_over
from simulator.language import OfflineLanguage
from simulator.narratives import Narrative, narrate, narrate_objection
from simulator.signals import channel_misfits
from simulator.store import Heading, Logged, Thumb

_NEVER_AFFECTS_A_RUN = {"layout", "scenarios", "personas", "charter", "name", "review"}


class Behaviour:
    """What one version of a design does. Dragging a box does not make a new one."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.program = Program(design_from_json(text))
        self.language = OfflineLanguage(self.program)

    @cached_property
    def engine(self) -> Engine:
        from simulator.live import LangGraphEngine  # takes seconds to import, and only Play needs it

        return LangGraphEngine(self.program)


@lru_cache(maxsize=16)
def behaviour_from(text: str) -> Behaviour:
    return Behaviour(text)


def behaviour_of(design: Design) -> Behaviour:
    return behaviour_from(to_json(design.model_dump(exclude_unset=True, exclude=_NEVER_AFFECTS_A_RUN)))


@lru_cache(maxsize=64)
def _changes(before: str, after: str, _language: str) -> tuple[str, ...]:
    return tuple(describe_changes(*(behaviour_from(text).program.design for text in (before, after))))


@dataclass(frozen=True)
class Conversation:
    heading: Heading
    log: list[Logged]
    # By the places of their replies among the history's entries, oldest first.
    thumbs: dict[int, Thumb]
    # The design as it is now, which the next answer will run on.
    current: Behaviour

    @cached_property
    def history(self) -> History:
        return History([logged.record for logged in self.log])

    @cached_property
    def secrets(self) -> Secrets:
        texts = dict.fromkeys([self.current.text, *(logged.behaviour for logged in self.log)])
        once_secret = frozenset().union(*(behaviour_from(text).program.secrets for text in texts))
        return Secrets(self.current.program, self.history, once_secret)

    @cached_property
    def carried(self) -> Carried:
        return carry_over(self.current.program, self.history.moment)

    @property
    def is_outdated(self) -> bool:
        return self.log[-1].behaviour != self.current.text

    @property
    def objections(self) -> list[int]:
        return [entry for entry, thumb in self.thumbs.items() if not thumb.good]

    @cached_property
    def changes(self) -> dict[int, list[str]]:
        """What was edited, by the first record that ran on the edit."""
        pairs = enumerate(pairwise(logged.behaviour for logged in self.log), 1)
        return {number: told for number, pair in pairs if (told := self._told(*pair))}

    @property
    def coming_changes(self) -> list[str]:
        """How the design that the next turn runs on differs from that of the last."""
        told = self._told(self.log[-1].behaviour, self.current.text)
        if self.heading.origin != "review":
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

    def _told(self, before: str, after: str) -> list[str]:
        return (
            []
            if before == after
            else [self.secrets.text(line) for line in _changes(before, after, current_language())]
        )

    @cached_property
    def misfits(self) -> dict[int, list[str]]:
        """Why each reply did not fit its channel, under the limits of its own time."""
        return {
            number: reasons
            for text in {logged.behaviour for logged in self.log}
            for number, reasons in channel_misfits(behaviour_from(text).program, self.history)
            if self.log[self.history.entries[number].record].behaviour == text
        }

    def program_at(self, record: int) -> Program:
        """The design as it was when a record was made."""
        return behaviour_from(self.log[record].behaviour).program

    def narrative(self, objection: int | None = None) -> Narrative | None:
        if objection is None:
            return narrate(self.program_at(-1), self.history)
        program = self.program_at(self.history.entries[objection].record)
        return narrate_objection(program, self.history, objection)
