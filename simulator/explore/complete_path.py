"""Bringing a conversation to an end from a place that a search which was cut short did not get past."""

from collections import deque
from collections.abc import Hashable

from designer.model.scenarios import BREAKDOWNS
from simulator.explore.inputs import ProbeInputs
from simulator.kernel import ConversationState, Input, KernelEngine, Program
from simulator.statespace import ReadSet
from simulator.statespace.liveness import Liveness

_MOST_MOMENTS = 300


class PathCompleter:
    def __init__(self, program: Program) -> None:
        self._engine = KernelEngine(program, explain=False)
        self._likely = ProbeInputs(ReadSet(program, goals=False), Liveness(program)).rounds[0]

    def way_on(self, start: ConversationState) -> list[Input]:
        """A few likely answers to an end that the design meant, or none if there is no such end nearby."""
        waiting, seen = deque([(start, list[Input]())]), set[Hashable]()
        while waiting and len(seen) < _MOST_MOMENTS:
            moment, way = waiting.popleft()
            for answer in filter(None, self._likely(moment)):
                after = self._engine.advance(moment, answer).moment
                if after.outcome in BREAKDOWNS or after.violations != start.violations:
                    continue
                if after.over:
                    return [*way, answer]
                # Coarser than a situation, because any way will do.
                unset = frozenset(name for name, value in after.variables.items() if value is None)
                place = (after.state, after.call and (after.call.chain, after.call.retries), unset)
                if place not in seen:
                    seen.add(place)
                    waiting.append((after, [*way, answer]))
        return []
