"""Checks for tools that are not allowed, impossible plans, and ordering rules that cannot be kept."""

from collections.abc import Iterator
from functools import partial

import networkx as nx

from designer.analysis.call_results import from_outside, pool_of
from designer.analysis.definite_assignment import known_on_arrival, success_marker
from designer.analysis.planner import PlanRequest, make_plan, must_follow, outputs_of
from designer.analysis.reachability import outcomes_of
from designer.analysis.usage import Use, behind_formulas, uses
from designer.checks.finding import Finding, Fix, deleting, listed, named
from designer.edits import Draft, fixes, place_of
from designer.i18n import tr
from designer.model import Design


def forbidden_tools(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        for tool in design.with_fallbacks(state.use) if state.allow else []:
            if tool not in state.allow:
                box, called = named(design, "states", name), named(design, "capabilities", tool)
                message = (
                    tr("{box} uses {tool}, which is not among the tools allowed there.", box=box, tool=called)
                    if tool in state.use
                    else tr(
                        "{box} can fall back on {tool}, which is not among the tools allowed there.",
                        box=box,
                        tool=called,
                    )
                )
                fix = Fix(tr("Allow it there"), partial(_extend, state=name, key="allow", tool=tool))
                yield Finding(
                    "tool_not_allowed", "error", (*place_of("states", name), "allow"), message, fix, tool
                )


def _extend(draft: Draft, state: str, key: str, tool: str) -> None:
    draft.need(place_of("states", state)).setdefault(key, []).append(tool)


def impossible_plans(design: Design) -> Iterator[Finding]:
    planners = [name for name, state in design.flow.states.items() if state.plans]
    writes = [use for use in uses(design) if use.writes] if planners else []
    for name in planners:
        request = _at_best(design, name, writes)
        for wanted in dict.fromkeys(request.wanted):
            if wanted in design.variables and not _can_give(request, wanted, list(request.allowed)):
                message = tr(
                    "The planner {box} can never get {variable}: {cause}.",
                    box=named(design, "states", name),
                    variable=named(design, "variables", wanted),
                    cause=_why_not(request, name, wanted),
                )
                spare = (t for t in design.capabilities if _can_give(request, wanted, [*request.allowed, t]))
                # Widening what is allowed is the team's decision.
                tool = None if design.flow.states[name].allow else next(spare, None)
                fix = None
                if tool:
                    label = tr("Let it use {tool}", tool=named(design, "capabilities", tool))
                    fix = Fix(label, partial(_extend, state=name, key="use", tool=tool))
                place = (*place_of("states", name), "achieve")
                yield Finding("impossible_plan", "warning", place, message, fix, wanted)


def _at_best(design: Design, name: str, writes: list[Use]) -> PlanRequest:
    """The planner's best-case request: everything that the rest of the design can write is known."""
    states = design.flow.states
    others = [tool for n, s in states.items() if n != name and s.kind == "call" for tool in s.use]
    elsewhere = design.with_fallbacks(others)
    known = {use.variable for use in writes if use.place[0] != "capabilities" or use.place[1] in elsewhere}
    known |= {n for n, variable in design.variables.items() if variable.initial is not None}
    for each, variable in design.variables.items():
        if variable.formula:
            sources = {n for n in behind_formulas(design, [each]) if not design.variables[n].formula}
            if not sources or sources & known:
                known.add(each)
    return PlanRequest(design, pool_of(design, states[name]), states[name].achieve, known, others)


def _can_give(request: PlanRequest, wanted: str, tools: list[str]) -> bool:
    return (
        make_plan(PlanRequest(request.design, tools, [wanted], request.known, request.succeeded)) is not None
    )


def _why_not(request: PlanRequest, state: str, wanted: str) -> str:
    design = request.design
    if wanted in from_outside(design, design.flow.states[state]):
        return tr("none of its tools gives it")
    tool = next(tool for tool in request.allowed if wanted in outputs_of(design.capabilities[tool]))
    subject = named(design, "capabilities", tool)
    if lacking := [
        n for n in design.capabilities[tool].inputs if not _can_give(request, n, list(request.allowed))
    ]:
        return tr(
            "{tool} needs {variables}, which nothing can give before it",
            tool=subject,
            variables=listed(design, "variables", lacking),
        )
    firsts = listed(design, "capabilities", must_follow(design, tool))
    return tr("{tool} must come after {firsts}, which cannot run before it", tool=subject, firsts=firsts)


def ordering_cycles(design: Design) -> Iterator[Finding]:
    rules = {name: rule for name, rule in design.ordering.items() if rule.first and rule.then}
    graph: nx.DiGraph[str] = nx.DiGraph()
    graph.add_edges_from((rule.first, rule.then) for rule in rules.values())
    for cycle in nx.strongly_connected_components(graph):
        if within := [name for name, rule in rules.items() if {rule.first, rule.then} <= cycle]:
            tools = listed(design, "capabilities", (rules[name].first for name in within))
            message = tr(
                "The ordering rules go in a circle through {tools}, so none of them can come first.",
                tools=tools,
            )
            last = rules[within[-1]]
            first, then = (named(design, "capabilities", tool) for tool in (last.first, last.then))
            fix = Fix(
                tr("Drop the rule that {first} comes before {then}", first=first, then=then),
                deleting(("ordering", within[-1])),
            )
            yield Finding("ordering_cycle", "error", ("ordering", within[0]), message, fix)


def calls_out_of_order(design: Design) -> Iterator[Finding]:
    """Calls that can run before a tool that must come first. Planners are exempt: they keep the order."""
    for name, known in known_on_arrival(design).items() if design.ordering else []:
        state = design.flow.states[name]
        for tool in design.with_fallbacks(state.use) if state.kind == "call" and not state.plans else []:
            for first in must_follow(design, tool):
                if first in design.capabilities and first != tool and success_marker(first) not in known:
                    earlier = named(design, "capabilities", first)
                    message = tr(
                        "{box} can run {tool} before {earlier} has gone well, "
                        "which an ordering rule forbids.",
                        box=named(design, "states", name),
                        tool=named(design, "capabilities", tool),
                        earlier=earlier,
                    )
                    fix = Fix(
                        tr("Run {earlier} just before", earlier=earlier),
                        partial(_run_first, call=name, tool=first),
                    )
                    place = (*place_of("states", name), "use")
                    yield Finding("out_of_order", "warning", place, message, fix, f"{first} {tool}")


def _run_first(draft: Draft, call: str, tool: str) -> None:
    design, earlier = draft.design, fixes.call_before(draft, call, tool)
    kinds = {o.kind for each in design.with_fallbacks([tool]) for _, o in outcomes_of(design, each)}
    if "error" in kinds:
        fixes.hand_over_on(draft, earlier, "error")
    if "empty" in kinds:
        fixes.answer_empty(draft, earlier)
    draft.add_arrow(earlier, to=call)
