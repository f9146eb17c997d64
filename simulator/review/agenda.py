"""Review's agenda: findings, gaps, failed questions, a batch's losses and feedback, merged and ranked."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from designer.checks import Finding
from designer.checks.finding import Severity
from designer.edits import place_of
from designer.i18n import sentences
from designer.model import Design
from simulator.explore.describe import headline
from simulator.explore.gaps import Gap
from simulator.review.answers import ReviewRun, Verdict
from simulator.review.faults import Fault, Faults, at_state
from simulator.review.losses import Loss, Losses

# A loss that nothing else names gets an item from this share of the batch up, or if it harms anyone.
_COSTLY = 0.01


@dataclass(frozen=True)
class Objection:
    """Poor replies that have one cause, in conversations that people played."""

    key: str
    title: str
    state: str
    # Those that every one of the replies shows.
    faults: tuple[Fault, ...]
    replies: int
    thumbs_down: int


@dataclass
class AgendaItem:
    """One fault, with everywhere that it was seen."""

    # It stays the same as more sources name the fault.
    key: str
    title: str
    place: tuple[str, ...]
    severity: Severity = "warning"
    # Empty if a batch cannot tell what it costs.
    faults: list[Fault] = field(default_factory=list)
    finding: Finding | None = None
    gaps: list[Gap] = field(default_factory=list)
    # A failed question, with only those of its runs that show this fault.
    question: Verdict | None = None
    losses: list[Loss] = field(default_factory=list)
    objections: list[Objection] = field(default_factory=list)
    # The room's reason, if it has accepted it.
    accepted: str = ""

    @property
    def accepted_as(self) -> str:
        """The key under which the room's reason is stored."""
        return self.finding.key if self.finding else self.key

    @property
    def customers(self) -> int:
        return sum(loss.customers for loss in self.losses)

    @property
    def harmed(self) -> int:
        return sum(loss.harmed for loss in self.losses)

    @property
    def thumbs_down(self) -> int:
        return sum(objection.thumbs_down for objection in self.objections)


def known_faults(design: Design, findings: Sequence[Finding], verdicts: Sequence[Verdict]) -> set[Fault]:
    """Those that a batch's customers may be charged to, although they do not show in how one ends."""
    return {fault for item in agenda(design, findings, verdicts=verdicts) for fault in item.faults}


def agenda(
    design: Design,
    findings: Sequence[Finding],
    gaps: Sequence[Gap] = (),
    verdicts: Sequence[Verdict] = (),
    losses: Losses | None = None,
    objections: Sequence[Objection] = (),
) -> list[AgendaItem]:
    """The costliest first. `findings` includes the accepted ones, which keep what else names their fault."""
    merged = _Merged(design)
    for finding in findings:
        merged.add_finding(finding)
    for gap in gaps:
        merged.add_gap(gap)
    for verdict in verdicts if design.flow.states else ():
        merged.add_question(verdict)
    if losses:
        for loss in losses.charged:
            merged.add_loss(loss, losses.batch.runs)
    for objection in objections:
        merged.add_objection(objection)
    return sorted(merged.items, key=_rank)


def first_in_view(items: Sequence[AgendaItem], most: int) -> list[AgendaItem]:
    """The first items, of which up to half give way to errors and thumbs down from further down."""
    pressing = [item for item in items if item.severity == "error" or item.thumbs_down][: most // 2]
    keys = list(dict.fromkeys(item.key for item in [*pressing, *items]))[:most]
    return [item for item in items if item.key in keys]


def _rank(item: AgendaItem) -> tuple[int, ...]:
    is_no_error, is_advice = item.severity != "error", item.severity == "advice"
    replies = sum(objection.replies for objection in item.objections)
    return -item.customers, -item.harmed, is_no_error, -item.thumbs_down, is_advice, -replies


class _Merged:
    def __init__(self, design: Design) -> None:
        self._design, self._faults = design, Faults(design)
        self._by_key: dict[str, AgendaItem] = {}
        self._by_fault: dict[Fault, AgendaItem] = {}

    @property
    def items(self) -> list[AgendaItem]:
        return list(self._by_key.values())

    def add_finding(self, finding: Finding) -> None:
        # Several may have one key, and accepting the first then accepts them all.
        key = f"{finding.key} {finding.message}" if finding.key in self._by_key else finding.key
        faults = self._faults.of_finding(finding)
        self._add(AgendaItem(key, finding.message, finding.place, finding.severity, faults, finding))

    def add_gap(self, gap: Gap) -> None:
        fault = self._faults.of_gap(gap)
        item = self._by_fault.get(fault) or self._add(
            AgendaItem(fault.key, headline(self._design, gap), place_of("states", gap.state), faults=[fault])
        )
        item.gaps.append(gap)
        if item.severity == "advice":
            item.severity = "warning"

    def add_question(self, verdict: Verdict) -> None:
        """The asks at which it fails are one item, except those that are known to go silent."""
        runs, faults = list[ReviewRun](), list[Fault]()
        for run in (run for run in verdict.trials if run.passed is False):
            fault = at_state("gave_up", run.ask) if verdict.id == "misses" else None
            if fault and fault in self._by_fault:
                self._by_fault[fault].question = replace(verdict, trials=[run])
            else:
                runs.append(run)
                faults += [fault] if fault else []
        if runs:
            title, ask = sentences(verdict.question, runs[0].told), runs[0].ask
            place = place_of("states", ask) if ask else ()
            item = self._add(AgendaItem(f"question {verdict.id}", title, place, faults=faults))
            item.question = replace(verdict, trials=runs)

    def add_loss(self, loss: Loss, runs: int) -> None:
        fault, item = loss.fault, self._by_fault.get(loss.fault)
        if item is None and (not loss.by_story or loss.harmed or loss.customers >= _COSTLY * runs):
            title = loss.example.headline(self._design)
            item = self._add(AgendaItem(fault.key, title, fault.place, faults=[fault]))
        if item:
            item.losses.append(loss)

    def add_objection(self, objection: Objection) -> None:
        """It never joins an accepted item, where nobody would see it."""
        named = (self._by_fault[fault] for fault in objection.faults if fault in self._by_fault)
        item = next((item for item in named if not item.accepted), None) or self._add(
            AgendaItem(objection.key, objection.title, place_of("states", objection.state))
        )
        item.objections.append(objection)

    def _add(self, item: AgendaItem) -> AgendaItem:
        if item.severity != "error":
            item.accepted = self._design.review.accepted.get(item.accepted_as, "")
        item.faults = [fault for fault in item.faults if self._by_fault.setdefault(fault, item) is item]
        return self._by_key.setdefault(item.key, item)
