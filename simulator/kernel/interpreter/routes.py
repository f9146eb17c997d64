"""Compiled arrows, and finding the first that matches, with a verdict on each for the trace."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from designer.expressions import Expression
from designer.model import Arrow, consent
from simulator.kernel.context import Context
from simulator.kernel.definition import ArrowDefinition
from simulator.kernel.lookups import looked_up
from simulator.kernel.routing import became_true
from simulator.kernel.trace import ArrowCheck, Tried, Verdict


@dataclass(frozen=True)
class Route(ArrowDefinition):
    arrow: Arrow
    label: str
    when: Expression | None
    # For an arrow from anywhere: the states in which it is not tried.
    skipped_in: frozenset[str]

    @cached_property
    def agreement(self) -> str | None:
        return consent.agreement(self.label)


def log_search(context: Context, events: Sequence[str]) -> list[ArrowCheck] | None:
    """Logs that arrows are being tried. With `explain`, gives the list for their verdicts."""
    context.log.append(tried := Tried(tuple(events), []))
    return tried.trials if context.explain else None


def first_match(
    context: Context, routes: list[Route], events: Sequence[str], checks: list[ArrowCheck] | None
) -> Route | None:
    for route in routes:
        verdict = _judge(context, route, events)
        if checks is not None:
            tested = route.when if verdict in ("taken", "false", "already_fired") else None
            values = looked_up(tested, context.moment) if tested else {}
            checks.append(ArrowCheck(route.key, route.arrow.to, verdict, route.anywhere, values))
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
    if route.anywhere and not route.events and not became_true(moment, route.key, holds) and holds:
        return "already_fired"
    return "taken" if holds else "false"
