"""The edit that closes a gap."""

from functools import partial

from designer.checks import Fix, all_findings
from designer.edits import fixes
from designer.i18n import tr
from designer.model import Design
from simulator.explore.constraint_fixes import guard_for
from simulator.explore.gaps import Gap
from simulator.kernel.trace import Ended, Tried


def fix_for(design: Design, gap: Gap) -> Fix | None:
    """None if no edit is clearly right, as for a bad expression."""
    state = design.flow.states.get(gap.state)
    if state is None:
        return None
    if gap.kind == "violation":
        return guard_for(design, gap)
    if gap.kind == "loop":
        return _way_out(design, gap)
    ended = gap.history.all(Ended)[-1]
    if ended.reason != "no_match":
        findings = (
            f
            for f in all_findings(design)
            if f.severity == "error" and f.is_within(("flow", "states", gap.state))
        )
        return next((finding.fix for finding in findings if finding.fix), None)
    events = gap.history.all(Tried)[-1].events
    if state.kind == "wait":
        return Fix(tr("Add a second plan"), partial(fixes.add_second_plan, wait=gap.state))
    if state.kind == "call" and "empty" in events and "error" not in events:
        return Fix(tr("Tell the user so"), partial(fixes.answer_empty, call=gap.state))
    if bad := next((event for event in ("gave_up", "error") if event in events), None):
        return Fix(tr("Hand over to a person"), partial(fixes.hand_over_on, state=gap.state, event=bad))
    return Fix(
        tr("Add an arrow for every other case, to a person"), partial(fixes.add_otherwise, state=gap.state)
    )


def _way_out(design: Design, gap: Gap) -> Fix | None:
    states = design.flow.states
    if gap.circle == (gap.state,) and states[gap.state].kind == "wait":
        return Fix(tr("Add a time limit and a second plan"), partial(fixes.add_second_plan, wait=gap.state))
    exit_at = next((name for name in gap.circle if states[name].leads_on), None)
    return (
        Fix(tr("Hand over to a person after three rounds"), partial(fixes.add_way_out, state=exit_at))
        if exit_at
        else None
    )
