"""Check for write conflicts: tools that run in parallel and write the same variable."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from designer.analysis.reachability import outcomes_of
from designer.checks.finding import Finding, Fix, listed, named
from designer.edits import Draft, fixes, place_of
from designer.i18n import tr
from designer.model import Design


def parallel_clashes(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        for pair in combinations(state.use if state.kind == "call" and not state.plans else [], 2):
            first, second = (_targets(design, tool) for tool in pair)
            both = sorted(
                {
                    a
                    for a in first
                    for b in second
                    if f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.")
                }
            )
            if both:
                message = tr(
                    "At {box}, {tools} run side by side and both write {variables}. The last one wins.",
                    box=named(design, "states", name),
                    tools=listed(design, "capabilities", pair),
                    variables=listed(design, "variables", both),
                )
                fix = Fix(tr("Run them one after the other"), partial(_run_earlier, call=name, tool=pair[0]))
                yield Finding(
                    "parallel_clash",
                    "warning",
                    (*place_of("states", name), "use"),
                    message,
                    fix,
                    " ".join(pair),
                )


def _targets(design: Design, tool: str) -> set[str]:
    chain = design.with_fallbacks([tool])
    return {target for name in chain for _, outcome in outcomes_of(design, name) for target in outcome.set}


def _run_earlier(draft: Draft, call: str, tool: str) -> None:
    earlier = fixes.call_before(draft, call, tool)
    for arrow in draft.design.flow.states[call].next:
        if failures := [event for event in arrow.event if event in ("error", "empty")]:
            draft.add_arrow(earlier, event=failures, to=arrow.to, when=arrow.when or None)
    draft.add_arrow(earlier, to=call)
