"""The identity of a fault, by which a finding, a gap, a question, a batch and feedback are seen to agree."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from designer.analysis.reachability import flow_graph
from designer.checks import Finding
from designer.edits import place_of
from designer.model import Design
from simulator.batches.tally import Kind
from simulator.conversation.history import Entry
from simulator.explore.gaps import Gap
from simulator.kernel.trace import Ended, Heard, Tried, Violated

# By the code of a finding, the event that it leaves with no arrow.
_UNHANDLED = {
    "unhandled_error": "error",
    "unhandled_empty": "empty",
    "unhandled_timeout": "timeout",
    "no_otherwise": "otherwise",
    "no_timeout": "endless_wait",
}
# By kind of state, the events for which it needs an arrow of their own.
_SETBACKS = {"call": ("error", "no_plan", "empty"), "ask": ("gave_up",), "wait": ("timeout",)}


class Fault(NamedTuple):
    what: str
    place: tuple[str, ...]

    @property
    def key(self) -> str:
        """Shaped like a finding's key, so that accepting it follows a rename."""
        return f"{self.what} {'.'.join(self.place)}".rstrip()


_NO_START = Fault("no_start", ("flow", "start"))


def at_state(what: str, state: str) -> Fault:
    return Fault(what, place_of("states", state))


def _breach(constraint: str) -> Fault:
    return Fault("breach", ("constraints", constraint))


def _ignored(intent: str) -> Fault:
    return Fault("ignored", ("intents", intent))


def _unconfirmed(tool: str) -> Fault:
    return Fault("unconfirmed", ("capabilities", tool))


class Faults:
    """Names the faults of one design."""

    def __init__(self, design: Design) -> None:
        self._design, self._states = design, design.flow.states

    def of_finding(self, finding: Finding) -> list[Fault]:
        """Empty if no conversation could be traced to it."""
        if finding.code == "unused_intent":
            return [_ignored(finding.place[1])]
        if finding.place in (("flow", "start"), ("flow", "states")):
            return [_NO_START]
        if finding.place[:2] != ("flow", "states"):
            return []
        state = finding.place[2]
        if finding.code in _UNHANDLED:
            return [at_state(_UNHANDLED[finding.code], state)]
        if finding.code in ("no_way_to_end", "unbounded_loop"):
            return [self._loop(state)]
        if finding.code == "unconfirmed_action":
            return [_unconfirmed(tool) for tool in self._design.with_fallbacks(self._states[state].use)]
        return [at_state("cannot_run", state)] if finding.severity == "error" else []

    def of_gap(self, gap: Gap) -> Fault:
        if gap.kind == "violation":
            return _breach(gap.event or "")
        if gap.kind == "stuck":
            tried = gap.history.all(Tried)
            return self._stuck(
                gap.state, gap.history.all(Ended)[-1].reason, tried[-1].events if tried else ()
            )
        is_a_wait = gap.circle == (gap.state,) and self._kind(gap.state) == "wait"
        if is_a_wait and self._states[gap.state].timeout is None:
            return at_state("endless_wait", gap.state)
        return self._loop(gap.state)

    def of_turn(self, entries: Iterable[Entry], state: str) -> list[Fault]:
        """The faults that one turn of a conversation shows. `state` is where the turn ended."""
        faults, events = list[Fault](), list[str]()
        for happening in (entry.happening for entry in entries):
            if isinstance(happening, Heard):
                faults += map(_ignored, happening.events)
            elif isinstance(happening, Violated):
                faults.insert(0, _breach(happening.constraint))
            elif isinstance(happening, Tried):
                events = list(happening.events)
            elif isinstance(happening, Ended) and happening.outcome == "stuck":
                faults.append(self._stuck(state, happening.reason, events))
            elif isinstance(happening, Ended) and happening.outcome == "loop":
                faults.append(self._loop(state))
        return faults

    def shown_by(self, kind: Kind) -> Iterator[Fault]:
        """What is a fault in itself, in these conversations of a batch. Harm has a story of its own."""
        end = kind.end
        if kind.service.harmed:
            return
        yield from map(_breach, end.violations)
        if end.outcome == "loop":
            yield self._loop(end.state)
        elif end.outcome == "stuck":
            of_a_call = dict(kind.setbacks).get(end.state, ()) if self._kind(end.state) == "call" else ()
            yield self._stuck(end.state, end.reason, (end.subject, *of_a_call))

    @staticmethod
    def suspected_in(kind: Kind) -> Iterator[Fault]:
        """What would explain these conversations of a batch, if the design is known to have that fault."""
        if harm := kind.service.harm:
            if kind.blame != "design":
                yield _unconfirmed(harm.tool)
        elif kind.blame != "customer":
            yield from (at_state("gave_up", state) for state, events in kind.setbacks if "gave_up" in events)
            if kind.end.verdict in ("met", "ended") and not kind.service.fails_its_condition:
                yield _ignored(kind.request)

    def _stuck(self, state: str, reason: str, events: Collection[str]) -> Fault:
        if reason == "no_start":
            return _NO_START
        if reason == "no_event":
            return at_state("endless_wait", state)
        if reason != "no_match":
            return at_state("cannot_run", state)
        setback = next((each for each in _SETBACKS.get(self._kind(state), ()) if each in events), "otherwise")
        return at_state("error" if setback == "no_plan" else setback, state)

    def _loop(self, state: str) -> Fault:
        return at_state("loop", self._first_of_cycle.get(state, state))

    def _kind(self, state: str) -> str:
        return self._states[state].kind if state in self._states else ""

    @cached_property
    def _first_of_cycle(self) -> dict[str, str]:
        """A loop may be reported at any of its states."""
        cycles = nx.strongly_connected_components(flow_graph(self._design))
        return {state: first for cycle in cycles for first in [min(cycle)] for state in cycle}
