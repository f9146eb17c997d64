"""The memo key of a conversation state. Two states with the same key have the same future.

`tests/simulator/statespace/key_fields.py` lists each field of the state, and why the key needs it or not.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache, partial
from operator import attrgetter

from designer.expressions.reads import ANY, Quantity
from designer.expressions.scope import BUILT_INS, HISTORY
from designer.model import Design, State
from designer.values import Value
from simulator.kernel import CallProgress, ConversationState, Mark, ReturnPoint
from simulator.statespace.fingerprints import Fingerprints
from simulator.statespace.liveness import (
    A_REPLY,
    THE_TASKS,
    Liveness,
    outage_of,
    reached_in_silence,
    standing_of,
)
from simulator.statespace.read_set import ReadSet
from simulator.statespace.task_key import TaskKey

Key = tuple[Hashable, ...]
_Summary = Callable[[Value], Hashable]

_ELAPSED, _NOW, _TODAY = (Quantity("built_in", name) for name in ("elapsed", "now", "today"))
# The clock starts at noon.
_UNTIL_MIDNIGHT = 12 * 3600
# A search has no step limit, so the date counts as fixed if this many laps of the flow end by midnight.
_ROUNDS_IN_A_SEARCH = 12
_PAST_EVERY_THRESHOLD = object()
_CONTROL = attrgetter(
    "state", "entering", "awaiting", "misses", "read_back", "fired", "violations", "succeeded", "question"
)

_POINT_FIELDS = attrgetter(*ReturnPoint.__slots__)


@dataclass(frozen=True)
class _View:
    """The live part of the key, each quantity with the function that abstracts its value."""

    variables: dict[str, _Summary]
    others: list[tuple[Callable[[ConversationState], Value], _Summary]]
    # The asks that an arrow can still lead back to.
    asks: frozenset[str]
    # The capabilities still to be called that can have an outage.
    tools: list[str]
    # The asks that can still come, and the variables that a message at one of them may replace.
    asks_ahead: frozenset[str]
    replaceable: frozenset[str]
    # None where no task can start or end any more.
    tasks: TaskKey | None

    def of_variables(self, values: dict[str, Value]) -> list[Hashable]:
        return [summary(values[name]) for name, summary in self.variables.items()]


class StateKey:
    def __init__(
        self,
        read_set: ReadSet,
        searching: bool = False,
        exact: frozenset[str] = frozenset(),
        at_any_time: bool = False,
    ) -> None:
        """`exact` names the variables whose value a message may replace, for as long as it is live.

        They are keyed by their exact value, whatever the design reads of them, and by where it was read.
        With `at_any_time`, a message may also replace a value that nothing ahead reads.
        """
        program, design, reads = read_set.program, read_set.program.design, read_set.reads
        self._read_set, self._fingerprint = read_set, Fingerprints()
        # Tasks and picks compare old values with new ones, and read the marks, without any correction.
        if compares_values := bool(program.tasks or program.item_lists):
            exact = program.collected
        self._whole = reads.whole | {Quantity("variable", name) for name in exact}
        delays = [_longest_delay(design, state) for state in design.flow.states.values()]
        longest = (
            sum(delays) * _ROUNDS_IN_A_SEARCH
            if searching
            else max(delays, default=0) * design.settings.max_steps
        )
        if _NOW in reads or (_TODAY in reads and longest >= _UNTIL_MIDNIGHT):
            self._whole.add(_ELAPSED)
        self._exact, self._read = exact, sorted({*self._whole, *reads.tests} - {_NOW, _TODAY})
        self._list_sources = frozenset(
            name for source in program.item_lists.values() for name in source.reads
        )
        # An arrow for `changed` depends on the old value of any variable, read or not.
        self._notes_changes = any("changed" in arrow.event for _, arrow in design.flow.arrows())
        self._nodes = read_set.program.nodes
        self._reached_in_silence = cache(partial(reached_in_silence, read_set.program))
        self._has_dead_ends = any(node.dead_end and node.state.leads_on for node in self._nodes.values())
        reads_marks = compares_values or "correction" in program.repairs
        # An arrow for `changed` takes any new value, and leaves it to the repair if its condition fails.
        at_any_time |= any("changed" in arrow.event and arrow.when for _, arrow in design.flow.arrows())
        pinned = [Quantity("variable", name) for name in exact if at_any_time]
        self.liveness = Liveness(program, exact if reads_marks else frozenset(), read_set.observed, pinned)
        self._tasks = TaskKey(program, self.liveness, self._fingerprint) if program.tasks else None
        self._views: dict[frozenset[Quantity], _View] = {}

    def __call__(self, moment: ConversationState) -> Key:
        view = self._view(moment)
        tasks, fingerprint = view.tasks, self._fingerprint
        marks = self._live_marks(moment, view) if moment.marks and view.replaceable else []
        return (
            _CONTROL(moment),
            moment.elapsed - moment.entered_at,
            moment.call and self._of_call(moment, moment.call, view),
            fingerprint(moment.proposal),
            fingerprint(moment.partial or None),
            fingerprint(moment.early_picks or None),
            fingerprint(moment.shortlists or None),
            tasks and tasks(moment, partial(self._of_point, moment)),
            self._of_marks(moment, marks) if marks else (),
            self._of_returns(moment) if moment.returns or moment.resuming else (),
            moment.waited and min(moment.waited, self._timeout(moment.state)),
            moment.reached != "success" and self._of_ending(moment),
            self._of_answered(moment, view, marks) if moment.answered else (),
            *map(moment.outages.get, view.tools),
            *view.of_variables(tasks.values(moment) if tasks else moment.variables),
            *[summary(get(moment)) for get, summary in view.others],
        )

    def of_variables(self, moment: ConversationState) -> list[Hashable]:
        return self._view(moment).of_variables(
            self._tasks.values(moment) if self._tasks else moment.variables
        )

    def _view(self, moment: ConversationState) -> _View:
        ahead = self.liveness.at(moment)
        if ahead not in self._views:
            alive = {*ahead, *(Quantity("variable", name) for name in self._exact if self._notes_changes)}
            alive |= {_ELAPSED} if _NOW in ahead or _TODAY in ahead else set()
            read = [each for each in self._read if each in alive]
            self._views[ahead] = _View(
                {each.name: self._summary(each) for each in read if each.kind == "variable"},
                [(_getter(each), self._summary(each)) for each in read if each.kind != "variable"],
                frozenset(each.name for each in ahead if each == standing_of(each.name)),
                sorted(each.name for each in ahead if each == outage_of(each.name)),
                frozenset(each.name for each in ahead if each.kind == "ask"),
                frozenset(n for n in self._exact if A_REPLY in ahead and self.liveness.can_replace(n, ahead)),
                self._tasks if THE_TASKS in ahead else None,
            )
        return self._views[ahead]

    def _summary(self, quantity: Quantity) -> _Summary:
        if quantity in self._whole or quantity.kind == "table":
            return self._fingerprint if quantity.kind in ("variable", "table") else _as_it_is
        if self._read_set.grows(quantity):
            top = max(self._read_set.thresholds(quantity), default=Decimal("-Infinity"))
            return lambda value: _PAST_EVERY_THRESHOLD if value is not None and value > top else value
        tests = [test.holds for test in self._read_set.tests(quantity)]
        return lambda value: None if value is None else tuple([holds(value) for holds in tests])

    def _timeout(self, state: str) -> Decimal:
        return self._nodes[state].state.timeout or Decimal(0)

    def _of_point(self, moment: ConversationState, point: ReturnPoint) -> Hashable:
        if point.since is not None:
            point = replace(point, since=min(moment.elapsed - point.since, self._timeout(point.state)))
        return _POINT_FIELDS(point)

    def _of_returns(self, moment: ConversationState) -> Key:
        of = partial(self._of_point, moment)
        return (moment.resuming and of(moment.resuming), *map(of, moment.returns))

    def _live_marks(self, moment: ConversationState, view: _View) -> list[Mark]:
        """Those of the variables that can be replaced, and the asks that their correction passes again."""
        if self._tasks:
            return list(moment.marks)
        marks, goes_back = [], False
        for mark in moment.marks:
            if mark.variable in view.replaceable or (goes_back and not mark.variable):
                marks.append(mark)
                goes_back = goes_back or mark.point is not None
        return marks

    def _of_marks(self, moment: ConversationState, marks: list[Mark]) -> Key:
        of = partial(self._of_point, moment)
        return tuple([(m.variable, m.depth, m.point and of(m.point), *map(of, m.returns)) for m in marks])

    def _of_ending(self, moment: ConversationState) -> Hashable:
        counts = moment.entering is not None or self._nodes[moment.state].hands_on_ending
        # A task that is dropped at an ask goes on from its return point as that ask was reached.
        counts = counts or any(frame.back and not frame.back.interrupted for frame in moment.frames)
        return self._has_dead_ends and counts and moment.reached

    def _of_answered(self, moment: ConversationState, view: _View, marks: list[Mark]) -> Key:
        passed = [mark.point.state for mark in marks if mark.point and not mark.variable]
        standings = {
            ask: how
            for ask, how in moment.answered.items()
            if how == "open"
            or ask in view.asks
            or ask in passed
            or (how == "stands" and ask in view.asks_ahead)
        }
        soon = view.asks_ahead
        if standings and moment.awaiting in ("message", "event", "attempt"):
            # After the next message, every answered ask was answered earlier.
            soon = self._reached_in_silence(moment.state)
            standings = {
                ask: how if how in ("open", "stands") or ask in soon else "earlier"
                for ask, how in standings.items()
            }
        said_no = moment.said_no and any(
            how in ("earlier", "stands") and ask in soon for ask, how in standings.items()
        )
        return (said_no, *sorted(standings.items())) if standings else ()

    def _of_call(self, moment: ConversationState, call: CallProgress, view: _View) -> Key:
        progress = (call.chain, call.retries, call.results, call.finished_at - call.started_at)
        state = self._read_set.program.nodes[moment.state].state
        if len(state.use) < 2 or state.plans:
            refreshed = (
                self._list_sources.intersection(w.variable for w in call.writes) if call.writes else None
            )
            return (*progress, call.plan, call.spent, refreshed or None)
        writes = (
            (
                w.variable,
                self._fingerprint([w.route, w.value]) if w.route else view.variables[w.variable](w.value),
            )
            for w in call.writes
            if w.variable in view.variables
        )
        return (*progress, *view.of_variables(call.variables_before), *writes)


def _as_it_is(value: Hashable) -> Hashable:
    return value


def _getter(quantity: Quantity) -> Callable[[ConversationState], Value]:
    if quantity == _ELAPSED:
        return attrgetter("entered_at")  # every key has the time since then
    if quantity.kind == "table":
        return lambda moment: moment.table_changes.get(quantity.name) or None
    if quantity.kind == "built_in":
        return BUILT_INS[quantity.name]
    if quantity.name != ANY:
        look_back = HISTORY[quantity.kind][1]
        return lambda moment: look_back(moment, quantity.name)
    everything: dict[str, Callable[[ConversationState], Value]] = {
        "visited": lambda moment: frozenset(moment.visits),
        "visits": lambda moment: frozenset(moment.visits.items()),
        "calls": lambda moment: frozenset(moment.calls.items()),
        "done": lambda moment: moment.done,
        "asked": lambda moment: frozenset(moment.asked),
    }
    return everything[quantity.kind]


def _longest_delay(design: Design, state: State) -> Decimal:
    tools = [design.capabilities[name] for name in design.with_fallbacks(state.use)]
    return (state.timeout or Decimal(0)) + sum(
        sum(tool.retry.waits)
        + (len(tool.retry.waits) + 1) * max((o.seconds for o in tool.outcomes.values()), default=0)
        for tool in tools
    )
