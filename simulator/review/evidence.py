"""A summary of a design's scenario results and usual batch, for Review, sign-off and the report."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from designer.analysis.labels import percent
from designer.i18n import commas, tr, trn
from designer.model import Design
from designer.model.scenarios import BREAKDOWNS
from simulator.batches import Batch
from simulator.batches.headline_metric import headline_goal
from simulator.conversation.verdict import defined_roots
from simulator.scenarios import ScenarioResult

# A design that succeeds less often than this does not do its job at all.
_ALMOST_NEVER = 0.1
_MOST_NAMED = 5


@dataclass(frozen=True)
class Line:
    # good, bad, caution or quiet.
    look: str
    text: str


@dataclass(frozen=True)
class Evidence:
    """A sign-off stores it, so it holds counts and labels, and no translated text."""

    scenarios: int
    failing: tuple[str, ...]
    has_goal: bool
    # Of the batch, which has no runs if it could not be played.
    runs: int = 0
    won: int = 0
    # Handed to a person, where that is all that the design asks for.
    passed_on: int = 0
    breaches: int = 0
    dead_ends: int = 0
    # Scenarios that pass although they get stuck, loop or break a constraint, because they expect that.
    expecting_faults: int = 0
    # Customers by their fate. Empty in a sign-off that recorded only the goal's rate.
    fates: dict[str, int] = field(default_factory=dict)

    @property
    def lines(self) -> list[Line]:
        scenarios = [self._of_scenarios(), *self._of_expected_faults()]
        if not self.fates:
            return [*scenarios, self._of_goal(), *self._of_faults()]
        return [*self._of_customers(), *self._of_faults(), *scenarios]

    @property
    def concerns(self) -> list[Line]:
        """What is wrong, and what has not been checked."""
        return [line for line in self.lines if line.look in ("bad", "caution")]

    @property
    def doubts(self) -> list[str]:
        """Why the design is not known to do its job. While there are any, no review question passes."""
        failing = [self._of_scenarios().text] if self.failing else []
        if self.fates and self._hardly_serves:
            return [*failing, self._of_fates().text]
        return failing + ([self._of_goal().text] if self._hardly_works else [])

    @property
    def _hardly_serves(self) -> bool:
        # With a goal, a handoff that meets it is already counted as served.
        served = self.fates["served"] + (0 if self.has_goal else self.passed_on)
        return served / self.runs < _ALMOST_NEVER

    @property
    def _hardly_works(self) -> bool:
        return not self.runs or (self.won + self.passed_on) / self.runs < _ALMOST_NEVER

    def _of_customers(self) -> list[Line]:
        lines = [self._of_fates()]
        if harmed := self.fates["harmed"]:
            told = trn(
                "{count} customer is harmed: a tool acts on a value that they did not mean.",
                "{count} customers are harmed: a tool acts on a value that they did not mean.",
                harmed,
            )
            lines.append(Line("bad", told))
        if not self.has_goal:
            lines.append(Line("caution", tr("No goal says what success is.")))
        if self._hardly_works and not self._hardly_serves:
            lines.append(self._of_goal())
        return lines

    def _of_fates(self) -> Line:
        shares = {fate: percent(count / self.runs) for fate, count in self.fates.items()}
        told = tr(
            "Of {runs:,} simulated customers, {served} are served, {harmed} are harmed, "
            "{handed_over} are handed over and {left} leave.",
            runs=self.runs,
            served=shares["served"],
            harmed=shares["harmed"],
            handed_over=shares["handed_over"],
            left=shares["left"],
        )
        return Line("bad" if self._hardly_serves else "quiet", told)

    def _of_scenarios(self) -> Line:
        if not self.scenarios:
            return Line("caution", tr("No scenario is saved, so no conversation is checked."))
        if not self.failing:
            return Line(
                "good", trn("{count} scenario passes.", "All {count} scenarios pass.", self.scenarios)
            )
        names = [f"“{name}”" for name in self.failing[:_MOST_NAMED]] + ["…"] * (
            len(self.failing) > _MOST_NAMED
        )
        told = trn(
            "{count} scenario of {all} fails: {names}.",
            "{count} scenarios of {all} fail: {names}.",
            len(self.failing),
            all=self.scenarios,
            names=commas(names),
        )
        return Line("bad", told)

    def _of_expected_faults(self) -> list[Line]:
        told = trn(
            "{count} passing scenario records a fault that is still there.",
            "{count} passing scenarios record faults that are still there.",
            self.expecting_faults,
        )
        return [Line("caution", told)] if self.expecting_faults else []

    def _of_goal(self) -> Line:
        if not self.runs:
            return Line("bad", tr("No batch could be played, so the goal's rate is not known."))
        share = percent(self.won / self.runs)
        if not self.has_goal:
            told = tr("No goal says what success is. {share} of conversations reach the end.", share=share)
            return Line("bad" if self._hardly_works else "caution", told)
        told = tr(
            "The goal is met in {share} of {runs:,} simulated conversations.", share=share, runs=self.runs
        )
        if self.passed_on:
            told = tr(
                "The goal is met in {share} of {runs:,} simulated conversations, "
                "and by a handoff in {more} more.",
                share=share,
                runs=self.runs,
                more=percent(self.passed_on / self.runs),
            )
        return Line("bad" if self._hardly_works else "quiet", told)

    def _of_faults(self) -> list[Line]:
        faults = []
        if self.breaches:
            faults.append(tr("{share} break a constraint.", share=percent(self.breaches / self.runs)))
        if self.dead_ends:
            faults.append(tr("{share} get stuck or loop.", share=percent(self.dead_ends / self.runs)))
        return [Line("bad", fault) for fault in faults]


def evidence_from(design: Design, results: Mapping[str, ScenarioResult], batch: Batch | None) -> Evidence:
    failing = tuple(design.label_of("scenarios", name) for name, each in results.items() if not each.passed)
    has_goal, goal = bool(defined_roots(design)), headline_goal(design)
    ends = [each.history.moment for each in results.values() if each.passed]
    expecting_faults = sum(end.outcome in BREAKDOWNS or bool(end.violations) for end in ends)
    if batch is None:
        return Evidence(len(results), failing, has_goal, expecting_faults=expecting_faults)
    counts = {verdict: rate.count for verdict, rate in batch.verdicts.items()}
    passed_on = sum(
        totals.runs
        for kind, totals in batch.tally.kinds.items()
        if kind.end.verdict == "handoff" and (goal in kind.end.met or not has_goal)
    )
    return Evidence(
        len(results),
        failing,
        has_goal,
        batch.runs,
        batch.goal_rate.count,
        passed_on,
        counts.get("breach", 0),
        counts.get("stuck", 0) + counts.get("loop", 0),
        expecting_faults,
        {fate: rate.count for fate, rate in batch.fates.items()},
    )
