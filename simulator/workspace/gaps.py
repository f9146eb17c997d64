"""Searching a design for gaps by trying every input, and describing each gap with its fix."""

from dataclasses import dataclass
from functools import partial

from designer.checks import Fix
from designer.model import Design
from simulator.explore.describe import headline, script_words
from simulator.explore.fixes import fix_for
from simulator.explore.gaps import Exploration, Gap, explore
from simulator.kernel import Program
from simulator.narratives import narrate
from simulator.workspace.experiments import Experiment, Experiments, ExperimentSlot

__all__ = ["Exploration", "Gap", "GapDescription", "Gaps"]

# In conversation states visited.
_FIRST_BUDGET, _FURTHER_BUDGET = 4000, 40_000


@dataclass(frozen=True)
class GapDescription:
    title: str
    # The inputs that lead to it.
    script: str
    fix: Fix | None
    # What to do by hand, where no fix can be applied.
    advice: str | None


class Gaps:
    def __init__(self, experiments: Experiments) -> None:
        self._experiments = experiments

    def current_search(self, design_id: str, design: Design) -> Experiment[Exploration]:
        """The widest search that has finished, or else the first, which starts if the design has changed."""
        further = self.further_search(design_id, design)
        if further and further.result:
            return further
        return self._slot(design_id, "explore").current(
            design, lambda report: explore(Program(design), _FIRST_BUDGET, report), personas=False, wait=False
        )

    def search_further(self, design_id: str, design: Design) -> Experiment[Exploration]:
        """The first search's gaps stay current until this one finishes."""
        work = partial(explore, Program(design), _FURTHER_BUDGET)
        return self._slot(design_id, "explore-further").start(design, work)

    def further_search(self, design_id: str, design: Design) -> Experiment[Exploration] | None:
        """The one that was asked for, unless the design has changed since."""
        slot = self._slot(design_id, "explore-further")
        if (latest := slot.latest) and latest.is_outdated(design, personas=False):
            slot.abandon()
            return None
        return latest

    @staticmethod
    def can_search_further(found: Exploration) -> bool:
        """Whether it was the first budget that left something untried."""
        return found.has_more and found.moments < _FIRST_BUDGET * 2

    @staticmethod
    def describe(design: Design, found: Exploration, gap: Gap) -> GapDescription:
        """The fix is for `design`, whose layout may be newer than that of the design that was searched."""
        program, fix = found.program, fix_for(design, gap)
        script = script_words(program, gap.history)
        story = None if fix else narrate(program, gap.history)
        return GapDescription(headline(program.design, gap), script, fix, story.fix if story else None)

    def _slot(self, design_id: str, kind: str) -> ExperimentSlot[Exploration]:
        return self._experiments.slot(design_id, kind, Exploration, stored=True)
