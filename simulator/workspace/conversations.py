"""A design's stored conversations: opening, adding, branching and rating them."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from designer.store import DesignStore, UnreadableError
from designer.values import MASK
from simulator.conversation.history import History, Record, Secrets
from simulator.conversation.listing import ConversationListing, Thumb, guest_number
from simulator.conversation.store import ConversationStore, Logged
from simulator.conversation.titles import as_title, first_message, masked_title
from simulator.conversation.verdict import Verdict, verdict_of
from simulator.kernel.trace import Entered, Said
from simulator.review import ReviewRun
from simulator.runner.compiled import CompiledDesign, compiled_design, compiled_from_json
from simulator.runner.replay import play_answers
from simulator.scenarios import ScenarioResult, run_scenario
from simulator.workspace.conversation_view import Conversation

_REASON_LENGTH = 500
# How many conversations stay in memory, beside those that were opened last.
_EARLIER_KEPT = 8


class Conversations:
    """Everything that needs no new turn. `Play` adds the turns."""

    def __init__(self, designs: DesignStore, store: ConversationStore, actor: str) -> None:
        self._designs, self._store, self._actor = designs, store, actor
        self._opened: dict[str, Conversation] = {}
        self._titles: dict[tuple[str, int, frozenset[str]], str] = {}

    def past(self, design_id: str) -> list[ConversationListing]:
        listings = self._store.listings(design_id)
        if not listings or not (current := self._compiled(design_id)).program.secrets:
            return listings
        return [replace(listing, title=self._title(listing, current)) for listing in listings]

    def _title(self, listing: ConversationListing, current: CompiledDesign) -> str:
        """The title, masked again: it may have been stored before its words were known to be secret."""
        key = (listing.id, listing.records, current.program.secrets)
        if key not in self._titles:
            try:
                self._titles[key] = listing.title and self._load(listing, current).listing.title
            except UnreadableError:
                self._titles[key] = MASK
        return self._titles[key]

    def length(self, conversation_id: str) -> int:
        return self._store.listing(conversation_id).records

    def open(self, conversation_id: str) -> Conversation:
        listing = self._store.listing(conversation_id)
        opened = self._load(listing, self._compiled(listing.design))
        self._cache([opened])
        return opened

    def open_all(self, listings: list[ConversationListing]) -> list[Conversation]:
        """Unreadable conversations are skipped."""
        current = {design: self._compiled(design) for design in {listing.design for listing in listings}}
        opened = []
        for listing in listings:
            with suppress(UnreadableError):
                opened.append(self._load(listing, current[listing.design]))
        self._cache(opened)
        return opened

    def _load(self, listing: ConversationListing, current: CompiledDesign) -> Conversation:
        """A log is append-only, so only the records that are not cached yet are read."""
        known = self._opened.get(listing.id) or Conversation(listing, [], {}, current, viewer=self._actor)
        more = self._store.log(listing.id, skip=len(known.log)) if len(known.log) < listing.records else []
        now = known.continued(listing, more, self._store.thumbs(listing.id), current)
        if not now.secrets.names:
            return now
        title = masked_title(listing.title, listing.origin, now.history, now.secrets)
        return replace(now, listing=replace(listing, title=title))

    def _cache(self, opened: list[Conversation]) -> None:
        latest = {each.listing.id: each for each in opened}
        earlier = [pair for pair in self._opened.items() if pair[0] not in latest]
        self._opened = dict(earlier[-_EARLIER_KEPT:]) | latest

    def rewind(self, seen: Conversation, record: int) -> str:
        """Copy the log up to and including that record into a new conversation, and give its id."""
        title = title_of(seen.current, seen.history.records[: record + 1])
        return self._store.create(seen.listing.branch("rewind"), seen.log[: record + 1], title)

    def rate(self, seen: Conversation, entry: int, good: bool, reason: str = "") -> None:
        """Give a thumb to the reply at that entry index."""
        if not any(isinstance(e.happening, Said | Entered) for e in seen.history.entries[entry : entry + 1]):
            raise InputError(tr("Only a reply can be given a thumb."))
        thumb = Thumb(good, seen.secrets.text(reason.strip())[:_REASON_LENGTH])
        self._store.set_thumb(seen.listing.id, entry, self._actor, thumb)

    def unrate(self, seen: Conversation, entry: int) -> None:
        self._store.set_thumb(seen.listing.id, entry, self._actor, None)

    def play_scenario(self, design_id: str, scenario_id: str) -> tuple[str, ScenarioResult]:
        """Run a scenario and store it. Gives the conversation's id and the scenario's result."""
        design = self._designs.get(design_id).design
        if scenario_id not in design.scenarios:
            raise InputError(tr("That scenario has been removed."))
        compiled = compiled_design(design)
        result = run_scenario(compiled.engine, compiled.language, design.scenarios[scenario_id])
        played = zip(result.history.records, result.designs, strict=True)
        log = [Logged(record, compiled_design(ran_on).text) for record, ran_on in played]
        listing = ConversationListing(design_id, self._actor, "scenario")
        played_id = self._store.create(listing, log, design.label_of("scenarios", scenario_id))
        self._cache([replace(self.open(played_id), expected=(len(log), result.evidence))])
        return played_id, result

    def play_trial(self, design_id: str, trial: ReviewRun) -> str:
        """Store a conversation that Review ran, and give the id by which Play opens it."""
        design = self._designs.get(design_id).design
        compiled = compiled_design(design.model_copy(update={"rules": design.rules | trial.rules}))
        records = play_answers(compiled.program, trial.answers or (), compiled.engine)
        return self._create(ConversationListing(design_id, self._actor, "review"), compiled, records)

    def store_played(
        self, design_id: str, design: Design, records: list[Record], origin: str, title: str = ""
    ) -> str:
        """Store a conversation that ran elsewhere, on that design, and give the id by which Play opens it."""
        return self._create(
            ConversationListing(design_id, self._actor, origin), compiled_design(design), records, title
        )

    def _compiled(self, design_id: str) -> CompiledDesign:
        return compiled_design(self._designs.get(design_id).design)

    def _create(
        self, listing: ConversationListing, compiled: CompiledDesign, records: list[Record], title: str = ""
    ) -> str:
        title = title or title_of(compiled, records)
        return self._store.create(listing, logged_on(compiled, records), title)


def logged_on(compiled: CompiledDesign, records: list[Record]) -> list[Logged]:
    return [Logged(record, compiled.text) for record in records]


def guest_label(listing: ConversationListing) -> str:
    """A guest's name, to label a scenario without showing what they typed. Empty for anyone else."""
    number = guest_number(listing.user)
    return tr("Guest {number}", number=number) if number else ""


def title_of(compiled: CompiledDesign, records: list[Record], skip: int = 0) -> str:
    first = first_message(records[skip:])
    return first and as_title(first, Secrets(compiled.program, History(records)))


@lru_cache(maxsize=4096)
def stored_verdict(store: ConversationStore, listing: ConversationListing) -> Verdict:
    """By the design that its last record ran on. The cache key, the listing, changes with every record."""
    if listing.outcome == "waiting":
        return listing.outcome
    try:
        last = store.log(listing.id, skip=listing.records - 1)[0]
        return verdict_of(compiled_from_json(last.behaviour).program, last.record.moment)
    except UnreadableError:
        return "ended" if listing.outcome == "success" else listing.outcome
