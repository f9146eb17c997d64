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
from simulator.kernel import CallProgress, ConversationState, ReturnPoint
from simulator.statespace.liveness import Liveness, outage_of, reached_in_silence, standing_of
from simulator.statespace.read_set import ReadSet

Key = tuple[Hashable, ...]
_Summary = Callable[[Value], Hashable]

_ELAPSED, _NOW, _TODAY = (Quantity("built_in", name) for name in ("elapsed", "now", "today"))
# The clock starts at noon.
_UNTIL_MIDNIGHT = 12 * 3600
# A search has no step limit, so the date counts as fixed if this many laps of the flow end by midnight.
_ROUNDS_IN_A_SEARCH = 12
_PAST_EVERY_THRESHOLD = object()
_CONTROL = attrgetter(
    "state", "entering", "awaiting", "misses", "read_back", "fired", "violations", "succeeded"
)


@dataclass(frozen=True)
class _View:
    """The live part of the key, each quantity with the function that abstracts its value."""

    variables: dict[str, _Summary]
    others: list[tuple[Callable[[ConversationState], Value], _Summary]]
    # The asks that an arrow can still lead back to.
    asks: frozenset[str]
    # The capabilities still to be called that can have an outage.
    tools: list[str]

    def of_variables(self, values: dict[str, Value]) -> list[Hashable]:
        return [summary(values[name]) for name, summary in self.variables.items()]


class StateKey:
    def __init__(
        self, read_set: ReadSet, searching: bool = False, exact: frozenset[str] = frozenset()
    ) -> None:
        """`exact` names variables that are keyed by their exact value, whatever the design reads of them."""
        design, reads = read_set.program.design, read_set.reads
        self._read_set = read_set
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
        # An arrow for `changed` depends on the old value of any variable, read or not.
        self._notes_changes = any("changed" in arrow.event for _, arrow in design.flow.arrows())
        self._nodes = read_set.program.nodes
        self._reached_in_silence = cache(partial(reached_in_silence, read_set.program))
        self._has_dead_ends = any(node.dead_end and node.state.leads_on for node in self._nodes.values())
        self.liveness = Liveness(read_set.program)
        self._views: dict[frozenset[Quantity], _View] = {}

    def __call__(self, moment: ConversationState) -> Key:
        view = self._view(moment)
        return (
            _CONTROL(moment),
            moment.elapsed - moment.entered_at,
            moment.call and self._of_call(moment, moment.call, view),
            _frozen(moment.proposal),
            _frozen(moment.partial or None),
            self._of_returns(moment) if moment.returns or moment.resuming else (),
            moment.waited and min(moment.waited, self._timeout(moment.state)),
            moment.reached != "success" and self._of_ending(moment),
            self._of_answered(moment, view) if moment.answered else (),
            *map(moment.outages.get, view.tools),
            *view.of_variables(moment.variables),
            *[summary(get(moment)) for get, summary in view.others],
        )

    def of_variables(self, moment: ConversationState) -> list[Hashable]:
        return self._view(moment).of_variables(moment.variables)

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
            )
        return self._views[ahead]

    def _summary(self, quantity: Quantity) -> _Summary:
        if quantity in self._whole:
            return _frozen if quantity.kind == "variable" else _as_it_is
        if self._read_set.grows(quantity):
            top = max(self._read_set.thresholds(quantity), default=Decimal("-Infinity"))
            return lambda value: _PAST_EVERY_THRESHOLD if value is not None and value > top else value
        tests = [test.holds for test in self._read_set.tests(quantity)]
        return lambda value: None if value is None else tuple([holds(value) for holds in tests])

    def _timeout(self, state: str) -> Decimal:
        return self._nodes[state].state.timeout or Decimal(0)

    def _of_returns(self, moment: ConversationState) -> Key:
        def of(point: ReturnPoint) -> Hashable:
            if point.since is None:
                return point
            return replace(point, since=min(moment.elapsed - point.since, self._timeout(point.state)))

        return (moment.resuming and of(moment.resuming), *map(of, moment.returns))

    def _of_ending(self, moment: ConversationState) -> Hashable:
        counts = moment.entering is not None or self._nodes[moment.state].hands_on_ending
        return self._has_dead_ends and counts and moment.reached

    def _of_answered(self, moment: ConversationState, view: _View) -> Key:
        standings = {ask: how for ask, how in moment.answered.items() if how == "open" or ask in view.asks}
        soon = view.asks
        if standings and moment.awaiting in ("message", "event", "attempt"):
            # After the next message, every answered ask was answered earlier.
            soon = self._reached_in_silence(moment.state)
            standings = {
                ask: how if how == "open" or ask in soon else "earlier" for ask, how in standings.items()
            }
        said_no = moment.said_no and any(how == "earlier" and ask in soon for ask, how in standings.items())
        return (said_no, *sorted(standings.items())) if standings else ()

    def _of_call(self, moment: ConversationState, call: CallProgress, view: _View) -> Key:
        progress = (call.chain, call.retries, call.results, call.finished_at - call.started_at)
        state = self._read_set.program.nodes[moment.state].state
        if len(state.use) < 2 or state.plans:
            return (*progress, call.plan, call.spent)
        writes = (
            (w.variable, repr([w.route, w.value]) if w.route else view.variables[w.variable](w.value))
            for w in call.writes
            if w.variable in view.variables
        )
        return (*progress, *view.of_variables(call.variables_before), *writes)


def _as_it_is(value: Hashable) -> Hashable:
    return value


def _frozen(value: Value) -> Hashable:
    # `True` would otherwise be the same key as the number 1.
    return (repr(value),) if isinstance(value, list | dict | bool) else value


def _getter(quantity: Quantity) -> Callable[[ConversationState], Value]:
    if quantity == _ELAPSED:
        return attrgetter("entered_at")  # every key has the time since then
    if quantity.kind == "built_in":
        return BUILT_INS[quantity.name]
    if quantity.name != ANY:
        look_back = HISTORY[quantity.kind][1]
        return lambda moment: look_back(moment, quantity.name)
    everything: dict[str, Callable[[ConversationState], Value]] = {
        "visited": lambda moment: frozenset(moment.visits),
        "visits": lambda moment: frozenset(moment.visits.items()),
        "calls": lambda moment: frozenset(moment.calls.items()),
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
