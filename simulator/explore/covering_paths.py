"""Greedy paths through the state graph that cover as many targets as they can."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterator

import networkx as nx

from designer.model.scenarios import BREAKDOWNS
from simulator import kernel
from simulator.explore.graph import Graph, Move

# A longer script covers more, but nobody would read it. The path to an end is added on top.
_ENOUGH_LINES = 10
# How many moves that cover a new target are compared for each leg of a path.
_CANDIDATES = 200


class CoveringPaths:
    """A set of targets is a bit mask. `gains` gives the targets that one move covers."""

    def __init__(self, graph: Graph, gains: Callable[[Move], int], sound: bool) -> None:
        """A `sound` path breaks no constraint, and reaches a designed end."""
        self._most_steps = graph.program.design.settings.max_steps // 2
        self._ends = {n for n, end in graph.ends.items() if end.outcome not in BREAKDOWNS}
        moves = [move for move in graph.moves if not (sound and move.effect.breaches)]
        network: nx.DiGraph[int] = nx.DiGraph()
        network.add_nodes_from([0, *self._ends])
        network.add_edges_from((move.source, move.target) for move in moves)
        self._can_end = {n for layer in nx.bfs_layers(network.reverse(copy=False), self._ends) for n in layer}
        self._out: dict[int, list[tuple[Move, int]]] = defaultdict(list)
        for move in moves:
            if not sound or move.target in self._can_end:
                self._out[move.source].append((move, gains(move)))
        self._ahead = self._targets_ahead(network)

    def next_path(self, wanted: int) -> tuple[list[Move], int]:
        """A path, and the wanted targets that it covers, which are none if none can be reached."""
        way: list[Move] = []
        here, left = 0, wanted
        while left & self._ahead[here] and not self._long_enough(way):
            for move, gain in self._best_leg(here, left):
                way.append(move)
                here, left = move.target, left & ~gain
        if way and here in self._can_end and here not in self._ends:
            home = next(leg for move, _, leg in self._nearest_first(here) if move.target in self._ends)
            way += [move for move, _ in home()]
        return way, wanted & ~left

    def _targets_ahead(self, network: "nx.DiGraph[int]") -> dict[int, int]:
        """For each node, the targets that are reachable from it."""
        groups, ahead = nx.condensation(network), defaultdict[int, int](int)
        for group in reversed(list(nx.topological_sort(groups))):
            members, bits = groups.nodes[group]["members"], 0
            for move, gain in (each for member in members for each in self._out[member]):
                bits |= gain | ahead[move.target]
            ahead.update(dict.fromkeys(members, bits))
        return ahead

    def _long_enough(self, way: list[Move]) -> bool:
        unwritten = kernel.ToolResult | kernel.NoOutcome | None
        lines = sum(not isinstance(move.answer, unwritten) for move in way)
        return lines >= _ENOUGH_LINES or sum(len(move.effect.entered) for move in way) > self._most_steps

    def _best_leg(self, here: int, wanted: int) -> list[tuple[Move, int]]:
        """The path to the nearest new target, among those that leave the most others reachable."""
        possible, candidates = (wanted & self._ahead[here]).bit_count(), []
        for move, gain, leg in self._nearest_first(here):
            if gain & wanted:
                candidates.append(((wanted & (gain | self._ahead[move.target])).bit_count(), leg))
                if candidates[-1][0] == possible or len(candidates) == _CANDIDATES:
                    break
        return max(candidates, key=lambda candidate: candidate[0])[1]()

    def _nearest_first(self, start: int) -> Iterator[tuple[Move, int, Callable[[], list[tuple[Move, int]]]]]:
        """Each reachable move, nearest first, with its gain and a function that gives the path through it."""
        came_by: dict[int, tuple[Move, int] | None] = {start: None}

        def way_through(last: tuple[Move, int]) -> Callable[[], list[tuple[Move, int]]]:
            def way() -> list[tuple[Move, int]]:
                backwards = [last]
                while before := came_by[backwards[-1][0].source]:
                    backwards.append(before)
                return backwards[::-1]

            return way

        waiting = [(move.cost, start, place) for place, (move, _) in enumerate(self._out[start])]
        heapq.heapify(waiting)
        while waiting:
            cost, source, place = heapq.heappop(waiting)
            move, gain = self._out[source][place]
            yield move, gain, way_through((move, gain))
            if move.target not in came_by:
                came_by[move.target] = move, gain
                for onward, (following, _) in enumerate(self._out[move.target]):
                    heapq.heappush(waiting, (cost + following.cost, move.target, onward))
