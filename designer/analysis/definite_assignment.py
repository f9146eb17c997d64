"""Definite assignment: the variables that have a value at each state on every path (forward data flow)."""

from collections.abc import Iterator
from functools import reduce

from designer.analysis.call_results import from_outside, plan_at, pool_of, results_at
from designer.analysis.planner import must_follow, outputs_of
from designer.analysis.reachability import escapes_at, final_outcomes, takers
from designer.analysis.usage import behind_formulas, names_in
from designer.expressions.clauses import split_condition
from designer.model import Arrow, Design, Outcome, State
from designer.model.call_graph import return_targets
from designer.model.kinds import GOOD_KINDS
from designer.values import Value

# The names of variables, and a `success_marker` for each tool that an ordering rule puts first.
Known = frozenset[str]

_NEEDS_A_VALUE = ("true", "set", "==", ">", ">=", "<", "<=", "in")


def success_marker(tool: str) -> str:
    """The pseudo-variable that stands for “this tool has succeeded”."""
    return f"\0{tool}"


def known_on_arrival(design: Design) -> dict[str, Known]:
    """The variables that are definitely assigned at each reachable state, before its own `set`."""
    flow = design.flow
    if flow.first not in flow.states:
        return {}
    known = {flow.first: frozenset(name for name, v in design.variables.items() if v.initial is not None)}
    waiting, back_from = {flow.first: None}, return_targets(flow)
    while waiting:
        name, _ = waiting.popitem()
        for target, there in _successors(design, name, known[name], back_from.get(name, [])):
            if target in flow.states and (merged := known.get(target, there) & there) != known.get(target):
                known[target], waiting[target] = merged, None
    return known


def lacking(design: Design, known: Known, names: list[str]) -> list[str]:
    """Those of the variables, and of their formulas' inputs, that may have no value."""
    needed = behind_formulas(design, names) - known
    return [name for name, variable in design.variables.items() if name in needed and not variable.formula]


def after_set(design: Design, known: Known, entries: dict[str, Value]) -> Known:
    for target, value in entries.items():
        written = set([target] if target in design.variables else names_in(design, target)[:1])
        known = known - written if value is None and target in written else known | written
    return known


def after_entry(design: Design, known: Known, state: State) -> Known:
    cleared = state.collect if state.kind == "ask" and state.always_ask else []
    return after_set(design, known.difference(cleared), state.set)


def before_condition(design: Design, known: Known, name: str, arrow: Arrow) -> Known:
    """What is definitely assigned after the state's ask or call, when this arrow's condition is tested."""
    state = design.flow.states[name]
    if state.kind == "ask" and (arrow.plain or arrow.event == ["filled"]):
        return known.union(state.collect)
    if state.kind != "call":
        return known
    arrows = [*escapes_at(design, name), *state.next]

    def takes(events: set[str], kind: str) -> bool:
        return any(taker is arrow for taker in takers(arrows, events, kind in GOOD_KINDS)[0])

    if state.plans:
        kinds = {result.kind for result in results_at(design, state) if takes(result.events, result.kind)}
        return _once_achieved(design, known, state) if kinds == {"ok"} else known
    for tool in state.use:
        results = [
            _after_outcome(design, known, tool, outcome)
            for key, outcome in final_outcomes(design, tool)
            if design.capabilities[tool].background or takes({key, outcome.kind}, outcome.kind)
        ]
        known = reduce(frozenset.intersection, results) if results else known
    return known


def _after_outcome(design: Design, known: Known, tool: str, outcome: Outcome) -> Known:
    if outcome.kind in GOOD_KINDS and any(rule.first == tool for rule in design.ordering.values()):
        known |= {success_marker(tool)}
    return after_set(design, known, outcome.set)


def _once_achieved(design: Design, known: Known, state: State) -> Known:
    """What is definitely assigned after a planner succeeds: its targets, and what every plan also writes."""
    pool = pool_of(design, state)
    ways = {success_marker(tool): [tool] for tool in pool}
    brings = {}
    for tool in pool:
        for name in outputs_of(design.capabilities[tool]):
            if name not in design.capabilities[tool].inputs:
                ways.setdefault(name, []).append(tool)
        good = (outcome for _, outcome in final_outcomes(design, tool) if outcome.kind in GOOD_KINDS)
        needs = frozenset(
            [*design.capabilities[tool].inputs, *map(success_marker, must_follow(design, tool))]
        )
        written = [_after_outcome(design, needs, tool, outcome) for outcome in good]
        brings[tool] = reduce(frozenset.intersection, written or [needs])
    sure, waiting = set(known), list(state.achieve)
    while waiting:
        if (name := waiting.pop()) not in sure:
            sure.add(name)
            if name in ways:
                waiting += frozenset.intersection(*(brings[tool] for tool in ways[name]))
    return frozenset(sure)


def lacking_inputs(design: Design, known: Known, state: State) -> dict[str, list[str]]:
    """By tool of a call, the required inputs that may have no value when its turn comes."""
    tools = state.use if state.kind == "call" else []
    if state.plans:
        # A tool that lacks an input is only left out of the plan, so it matters when no plan does without.
        at_hand = {name for name in design.variables if not lacking(design, known, [name])}
        plan = plan_at(design, state, at_hand)
        tools = plan_at(design, state, at_hand | from_outside(design, state)) or [] if plan is None else plan
        known = known.union(*(outputs_of(design.capabilities[tool]) for tool in tools))
    return {
        tool: [
            name for name in dict.fromkeys(design.capabilities[tool].inputs) if lacking(design, known, [name])
        ]
        for tool in design.with_fallbacks(tools)
    }


def _successors(design: Design, name: str, arriving: Known, back: list[str]) -> Iterator[tuple[str, Known]]:
    state = design.flow.states[name]
    known = after_entry(design, arriving, state)
    yield from ((target, known) for target in back)
    if not state.leads_on:
        return
    for arrow in [*escapes_at(design, name), *sorted(state.next, key=lambda arrow: arrow.plain)]:
        there = before_condition(design, known, name, arrow) | _proved_by(design, arrow.when)
        yield arrow.to, after_set(design, there, arrow.set)
        if not arrow.event:
            known |= _proved_by_failing(design, arrow.when)


def _proved_by(design: Design, when: str) -> set[str]:
    """The variables that must have a value if the condition is true."""
    condition = split_condition(when) if when else None
    if not condition or (condition.joiner == "or" and len(condition.clauses) > 1):
        return set()
    tested = (clause.subject for clause in condition.clauses if clause.test in _NEEDS_A_VALUE)
    return behind_formulas(design, (subject.partition(".")[0] for subject in tested))


def _proved_by_failing(design: Design, when: str) -> set[str]:
    """The variables that must have a value if the condition is false."""
    condition = split_condition(when) if when else None
    if not condition or (condition.joiner == "and" and len(condition.clauses) > 1):
        return set()
    return behind_formulas(design, (c.subject for c in condition.clauses if c.test in ("unset", "false")))
