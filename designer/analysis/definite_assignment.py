"""Definite assignment: the variables that have a value at each state on every path (forward data flow)."""

import re
from collections.abc import Iterable, Iterator
from functools import reduce

from designer.analysis.call_results import from_outside, plan_at, pool_of, results_at
from designer.analysis.planner import must_follow, outputs_of
from designer.analysis.reachability import escapes_at, final_outcomes, takers
from designer.analysis.tasks import first_menu, only_after_success, requested_at, required_by, successful_ends
from designer.analysis.usage import behind_formulas, names_in
from designer.expressions.clauses import split_condition
from designer.model import Arrow, Design, Outcome, State
from designer.model.call_graph import return_targets
from designer.model.kinds import GOOD_KINDS
from designer.values import Value

# Variables, a `success_marker` for each tool that an ordering rule puts first, and `done_marker`s.
Known = frozenset[str]

_NEEDS_A_VALUE = ("true", "set", "==", ">", ">=", "<", "<=", "in")
_DONE = re.compile(r"""done\(['"](.+)['"]\)""")


def success_marker(tool: str) -> str:
    """The pseudo-variable that stands for “this tool has succeeded”."""
    return f"\0{tool}"


def done_marker(task: str) -> str:
    """The pseudo-variable that stands for “this task has succeeded”."""
    return f"\1{task}"


def known_on_arrival(design: Design) -> dict[str, Known]:
    """The variables that are definitely assigned at each reachable state, before its own `set`."""
    initial = frozenset(name for name, v in design.variables.items() if v.initial is not None)
    paths = _Paths(design)
    return paths.solve(paths.entering(design.flow.first, initial, is_request=True))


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
    arrows = [*escapes_at(design, name), *(state.next or [arrow])]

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


class _Paths:
    """The data flow through arrows and tasks. What a task leaves behind is worked out once (a summary)."""

    def __init__(self, design: Design) -> None:
        self._design, self._back_from = design, return_targets(design.flow)
        self._menu = first_menu(design)
        self._starts = {task: design.start_of(task) for task in design.tasks}
        self._summaries: dict[str, Known] = {}

    def solve(self, entries: Iterable[tuple[str, Known]], within: str = "") -> dict[str, Known]:
        known: dict[str, Known] = {}
        waiting: dict[str, None] = {}

        def merge(arrivals: Iterable[tuple[str, Known]]) -> None:
            for target, there in arrivals:
                is_elsewhere = within and self._design.task_of(target) not in (within, "")
                merged = known.get(target, there) & there
                if target in self._design.flow.states and not is_elsewhere and merged != known.get(target):
                    known[target], waiting[target] = merged, None

        merge(entries)
        while waiting:
            name, _ = waiting.popitem()
            merge(self._successors(name, known[name], sees_requests=not within))
        return known

    def entering(self, state: str, known: Known, is_request: bool) -> Iterator[tuple[str, Known]]:
        """Coming to a state from outside its task, if it has one: first come the tasks that it requires."""
        task = self._design.task_of(state)
        if task and is_request:
            yield self._menu, known
        yield from self._requirements(task, known, {task}) if task else ()
        yield state, self._with_requirements(task, known)

    def _with_requirements(self, task: str, known: Known) -> Known:
        return known.union(*map(self._summary, required_by(self._design, task)))

    def _requirements(self, task: str, known: Known, seen: set[str]) -> Iterator[tuple[str, Known]]:
        for name in self._design.tasks[task].requires:
            if name in self._starts and name not in seen:
                seen.add(name)
                yield from self._requirements(name, known, seen)
                yield self._starts[name], self._with_requirements(name, known)
            known |= self._summary(name)

    def _summary(self, task: str) -> Known:
        """What is definitely assigned once a task has succeeded."""
        design = self._design
        if task in design.tasks and task not in self._summaries:
            self._summaries[task] = frozenset()  # in case it runs or requires itself
            before = frozenset[str]().union(*map(self._summary, design.tasks[task].requires))
            known = self.solve([(self._starts[task], before)], within=task)
            ends = [self._after(name, known[name]) for name in successful_ends(design, task) if name in known]
            self._summaries[task] = reduce(frozenset.intersection, ends or [before]) | {done_marker(task)}
        return self._summaries.get(task, frozenset())

    def _after(self, name: str, arriving: Known) -> Known:
        known = after_entry(self._design, arriving, self._design.flow.states[name])
        return self._on_arrow(name, known, Arrow())

    def _on_arrow(self, name: str, known: Known, arrow: Arrow) -> Known:
        design, state = self._design, self._design.flow.states[name]
        if state.kind == "task" and only_after_success(state, arrow):
            known |= self._summary(state.run)
        known = before_condition(design, known, name, arrow) | self._proved(_true_tests(arrow.when))
        return after_set(design, known, arrow.set)

    def _proved(self, subjects: list[str]) -> Known:
        """What must have a value, given the expressions that have one."""
        tasks = (found[1] for subject in subjects if (found := _DONE.fullmatch(subject)))
        return frozenset(behind_formulas(self._design, subjects)).union(*map(self._summary, tasks))

    def _successors(self, name: str, arriving: Known, sees_requests: bool) -> Iterator[tuple[str, Known]]:
        design, state = self._design, self._design.flow.states[name]
        known = after_entry(design, arriving, state)
        for target in self._back_from.get(name, []):
            yield target, self._with_requirements(design.task_of(target), known)
        if not state.leads_on:
            return
        if sees_requests:
            for task in requested_at(design, name):
                yield from self.entering(self._starts[task], known, is_request=False)
            if state.kind == "task" and state.run in self._starts:
                yield from self.entering(self._starts[state.run], known, is_request=False)
        for arrow in [*escapes_at(design, name), *sorted(state.next, key=lambda arrow: arrow.plain)]:
            there = self._on_arrow(name, known, arrow)
            if design.task_of(arrow.to) in ("", design.task_of(name)):
                yield arrow.to, there
            else:
                if sees_requests:
                    yield from self.entering(arrow.to, there, is_request=not arrow.return_to)
                yield arrow.return_to, self._with_requirements(design.task_of(arrow.return_to), there)
            if not arrow.event:
                known |= self._proved(_false_tests(arrow.when))


def _true_tests(when: str) -> list[str]:
    """What must have a value if the condition is true."""
    condition = split_condition(when) if when else None
    if not condition or (condition.joiner == "or" and len(condition.clauses) > 1):
        return []
    tested = (clause for clause in condition.clauses if clause.test in _NEEDS_A_VALUE)
    return [c.subject.partition(".")[0] for c in tested if c.test == "true" or not _DONE.match(c.subject)]


def _false_tests(when: str) -> list[str]:
    """What must have a value if the condition is false."""
    condition = split_condition(when) if when else None
    if not condition or (condition.joiner == "and" and len(condition.clauses) > 1):
        return []
    return [clause.subject for clause in condition.clauses if clause.test in ("unset", "false")]
