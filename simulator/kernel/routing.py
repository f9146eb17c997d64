"""Which arrow is taken after a state's work."""

from collections.abc import Sequence
from dataclasses import replace

from designer.model.builtins import HERE
from designer.model.kinds import BAD_KINDS, GOOD_KINDS
from simulator.kernel.context import Context
from simulator.kernel.goals import looked_up
from simulator.kernel.program import Node, Route
from simulator.kernel.reask import note_arrow_to, note_leaving
from simulator.kernel.state import Reached, ReturnPoint
from simulator.kernel.trace import ArrowCheck, Took, Tried, Verdict


def move_on(context: Context, events: Sequence[str], went_well: bool) -> None:
    """Take an arrow, or end the conversation for want of one."""
    if not try_arrows(context, events, went_well):
        context.end("stuck", "no_match", events[0] if events else "")


def try_arrows(
    context: Context,
    events: Sequence[str],
    went_well: bool,
    picked: Route | None = None,
    own_only: bool = False,
) -> bool:
    """False if the conversation has no way on from here. `picked` is a plain arrow named by the user."""
    node = context.node
    trials = _open_trials(context, events)
    route = _first_match(context, node.guarded if own_only else node.tried_first, events, trials)
    if route is None:
        route = picked or (node.plain[0] if went_well and len(node.plain) == 1 else None)
        if trials is not None:
            passed_over: Verdict = "offered" if went_well else "other_event" if node.offers else "not_well"
            trials += [
                ArrowCheck(r.key, r.arrow.to, "taken" if r is route else passed_over) for r in node.plain
            ]
    if route:
        take(context, route, events)
    elif went_well and node.plain:
        context.moment.awaiting = "choice"
    elif went_well and node.dead_end:
        context.end(context.moment.reached, "no_arrows")
    else:
        return False
    return True


def try_anywhere(context: Context, events: Sequence[str], then: Sequence[Route] = ()) -> bool:
    route = _first_match(context, [*context.program.anywhere, *then], events, _open_trials(context, events))
    if route:
        take(context, route, events)
    return route is not None


def take(context: Context, route: Route, events: Sequence[str] = ()) -> None:
    moment, arrow, node = context.moment, route.arrow, context.node
    context.log.append(Took(route.key, moment.state, arrow.to))
    if arrow.return_to:
        _note_return_point(context, route, events)
    if node.state.kind != "step":
        moment.reached = _reached_by(node, route, events)
    if node.asks_for:
        note_leaving(node, moment, to_come_back=arrow.return_to == HERE or moment.reached == "abandoned")
    if route.set:
        context.assign(route.set)
    context.check_constraints()
    note_arrow_to(moment, arrow.to)
    moment.entering, moment.awaiting = arrow.to, None


def _reached_by(node: Node, route: Route, events: Sequence[str]) -> Reached:
    if node.state.kind == "call":
        # The kind of the result comes last, and an outcome may have any name.
        return "failure" if events and events[-1] in BAD_KINDS else "success"
    causes = route.events.intersection(events) if route.events else events if route.when else ()
    if "quit" in causes:
        return "abandoned"
    return "failure" if ("timeout" if node.state.kind == "wait" else "gave_up") in causes else "success"


def _note_return_point(context: Context, route: Route, events: Sequence[str]) -> None:
    moment, back = context.moment, route.arrow.return_to
    if back == HERE and route.anywhere:
        point = _interruption(context, route, tuple(events))
    else:
        point = ReturnPoint(moment.state if back == HERE else back)
    earlier = moment.returns if point.state in context.program.can_return else ()
    moment.returns = (*earlier, point)


def _interruption(context: Context, route: Route, events: tuple[str, ...]) -> ReturnPoint:
    moment, state = context.moment, context.node.state
    point = ReturnPoint(moment.state, True, moment.reached if context.node.hands_on_ending else "success")
    if state.kind == "call" and events[-1] in GOOD_KINDS:
        return replace(point, events=events)
    if state.kind != "wait":
        return point
    # An arrow that names the timeout, such as one to a reminder, has dealt with it.
    if state.timeout is not None and not ("timeout" in events and "timeout" in route.events):
        point = replace(point, since=moment.entered_at - moment.waited)
    return point


def _open_trials(context: Context, events: Sequence[str]) -> list[ArrowCheck] | None:
    context.log.append(tried := Tried(tuple(events), []))
    return tried.trials if context.explain else None


def _first_match(
    context: Context, routes: list[Route], events: Sequence[str], trials: list[ArrowCheck] | None
) -> Route | None:
    for route in routes:
        verdict = _judge(context, route, events)
        if trials is not None:
            tested = route.when if verdict in ("taken", "false", "already_fired") else None
            values = looked_up(tested, context.moment) if tested else {}
            trials.append(ArrowCheck(route.key, route.arrow.to, verdict, route.anywhere, values))
        if verdict == "broken" and route.when:
            context.evaluate(route.when)
        if verdict == "taken":
            return route
    return None


def _judge(context: Context, route: Route, events: Sequence[str]) -> Verdict:
    moment = context.moment
    if moment.state in route.skipped_in:
        return "skipped"
    if route.events and route.events.isdisjoint(events):
        return "other_event"
    if route.when is None:
        return "taken"
    if route.when.error:
        return "broken"
    holds = route.when.evaluate(moment)
    if route.anywhere and not route.events:
        if not holds:
            moment.fired = tuple(key for key in moment.fired if key != route.key)
        elif route.key in moment.fired:
            return "already_fired"
        else:
            moment.fired += (route.key,)
    return "taken" if holds else "false"
