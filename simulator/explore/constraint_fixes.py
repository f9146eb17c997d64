"""The fix for a constraint that the search found broken."""

from designer.checks import Fix
from designer.checks.guards import possible_guards
from designer.edits import Draft
from designer.model import Design, validate
from designer.model.scenarios import BREAKDOWNS
from simulator.explore.gaps import Gap
from simulator.kernel import Program
from simulator.runner.replay import play_answers


def guard_for(design: Design, gap: Gap) -> Fix | None:
    """A fix is offered only if it works when the gap's own conversation is replayed."""
    if (
        gap.event is None
        or gap.event not in design.constraints
        or Program(design).constraints[gap.event].error
    ):
        return None
    answers = [record.answer for record in gap.history.records if record.answer]
    for fix in possible_guards(design, gap.state, gap.event):
        fix.work(draft := Draft(design))
        moment = play_answers(Program(validate(draft.document)), answers)[-1].moment
        if gap.event not in moment.violations and moment.outcome not in BREAKDOWNS:
            return fix
    return None
