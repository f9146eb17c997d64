"""Finishes a conversation from a state that an incomplete search did not expand."""

from collections import deque
from collections.abc import Hashable

from designer.model.scenarios import BREAKDOWNS
from simulator.explore.inputs import ProbeInputs
from simulator.kernel import ConversationState, Input, KernelEngine, Program
from simulator.statespace import ReadSet
from simulator.statespace.liveness import Liveness

_MOST_STATES = 300


class PathCompleter:
    def __init__(self, program: Program) -> None:
        self._engine = KernelEngine(program, explain=False)
        self._likely = ProbeInputs(ReadSet(program, goals=False), Liveness(program)).rounds[0]

    def way_on(self, start: ConversationState) -> list[Input]:
        """The fewest likely inputs to a designed end, or an empty list if none is near."""
        waiting, seen = deque([(start, list[Input]())]), set[Hashable]()
        while waiting and len(seen) < _MOST_STATES:
            moment, way = waiting.popleft()
            for answer in filter(None, self._likely(moment)):
                after = self._engine.advance(moment, answer).moment
                if after.outcome in BREAKDOWNS or after.violations != start.violations:
                    continue
                if after.over:
                    return [*way, answer]
                # Coarser than the state key, because any path will do.
                unset = frozenset(name for name, value in after.variables.items() if value is None)
                attempt = after.call and (after.call.chain, after.call.retries)
                place = (after.state, after.question, len(after.frames), after.queued, attempt, unset)
                if place not in seen:
                    seen.add(place)
                    waiting.append((after, [*way, answer]))
        return []
