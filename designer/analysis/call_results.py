"""The possible results of a call state, whether its tools run in parallel, in the background or to a plan."""

from collections.abc import Collection
from dataclasses import dataclass

from designer.analysis.planner import PlanRequest, make_plan, outputs_of
from designer.analysis.reachability import final_outcomes
from designer.model import Design, State
from designer.model.events import waited_for
from designer.model.kinds import GOOD_KINDS


@dataclass(frozen=True)
class Result:
    # Empty where no one tool is the cause.
    tool: str
    events: set[str]
    kind: str


def results_at(design: Design, state: State) -> list[Result]:
    tools = waited_for(design, state)
    results = [Result(t, {key, o.kind}, o.kind) for t in tools for key, o in final_outcomes(design, t)]
    well = Result("", {"ok"}, "ok")
    if not state.plans:
        return [well] if state.kind == "call" and state.use and not tools else results
    reliable = [tool for tool in pool_of(design, state) if _is_reliable(design, tool)]
    if plan_at(design, state, from_outside(design, state), reliable) is not None:
        return [well]
    failures = [Result(r.tool, r.events | {"no_plan"}, r.kind) for r in results if r.kind not in GOOD_KINDS]
    return [well, *(failures or [Result("", {"no_plan", "error"}, "error")])]


def _is_reliable(design: Design, tool: str) -> bool:
    outcomes = [outcome for _, outcome in final_outcomes(design, tool)]
    return all(each.kind in GOOD_KINDS and each.set.keys() == outcomes[0].set.keys() for each in outcomes)


def pool_of(design: Design, state: State) -> list[str]:
    """The tools that a planner state may pick from."""
    return [t for t in state.use if t in design.capabilities and (not state.allow or t in state.allow)]


def from_outside(design: Design, state: State) -> set[str]:
    """The variables that none of a planner's tools gives."""
    given = {name for tool in pool_of(design, state) for name in outputs_of(design.capabilities[tool])}
    return design.variables.keys() - given


def plan_at(
    design: Design, state: State, known: Collection[str], tools: list[str] | None = None
) -> list[str] | None:
    """The state's plan, assuming that every prerequisite tool outside its pool has succeeded."""
    pool = pool_of(design, state)
    earlier = design.capabilities.keys() - pool
    return make_plan(PlanRequest(design, pool if tools is None else tools, state.achieve, known, earlier))
