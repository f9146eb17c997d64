"""The graph of a design's reachable abstract states, and the shortest path to each.

A twist is a correction, a further request, or a request that brings its values. Twists multiply the states
almost without end, so the search goes task by task: it tries every conversation that has none. It tries each
twist wherever something is new, and follows it for as long as that holds. The rest gets a part of the budget.
"""

import heapq
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import networkx as nx

from designer.expressions.reads import Quantity
from simulator import kernel
from simulator.explore.inputs import ProbeInputs
from simulator.jobs import Report, unwatched
from simulator.kernel import ConversationState, Input, Program
from simulator.search_budget import check_budget
from simulator.statespace import Effect, End, ReadSet, StateKey, Stepper, effect_of, end_of

# The cost of a script line. Among paths with equally many, the one with the fewest steps and attempts wins.
_LINE_COST = 10**9
_MOST_MOVES_PER_STATE = 12
# A state's place in the queue is multiplied by this if it takes messages, of which many must be tried, and
# again for each message on its path that led to no step.
_PENALTY = 10
_SHARE_FOR_THE_REST = 0.2


class _Tier(IntEnum):
    """The order of work. A search is complete once only the rest is left."""

    NEW = 0
    NEW_AFTER_A_TWIST = 1
    FAMILIAR = 2
    THE_REST = 3


# Where each twist on a path was made, and the repairs that it got.
_Twists = tuple[tuple[str, tuple[str, ...]], ...]


class Move(NamedTuple):
    source: int
    answer: Input | None
    effect: Effect
    target: int

    @property
    def cost(self) -> int:
        is_line = self.answer is not None and not isinstance(
            self.answer, kernel.ToolResult | kernel.NoOutcome
        )
        return is_line * _LINE_COST + len(self.effect.entered) + 1


class Graph:
    """Node 0 is the state before the start. With `goals`, what only the goals read is in the key too."""

    def __init__(
        self, program: Program, budget: int, goals: bool = False, report: Report = unwatched
    ) -> None:
        check_budget(budget)
        self.program, read_set = program, ReadSet(program, goals)
        self._keys = StateKey(read_set, searching=True, exact=program.collected)
        self._goals, self._stepper, self._probes = (
            goals,
            Stepper(program),
            ProbeInputs(read_set, self._keys.liveness),
        )
        self.moments: list[ConversationState] = [self._stepper.blank]
        self.ends: dict[int, End] = {}
        self.moves: list[Move] = []
        self.tried: set[int] = set()
        # Nodes reached after more than `max_steps` steps with no input.
        self.runaways: set[int] = set()
        # Nodes that differ from their predecessor only by one more miss, with the move from it.
        self.repeats: dict[int, Move] = {}
        self._counts_misses = Quantity("built_in", "misses") in read_set.reads
        self._numbers: dict[Hashable, int] = {}
        self._effects: dict[Effect, Effect] = {}
        self._unasked_steps = [0]
        self._detours = [0]
        self._trait_counts = Counter[Hashable]()
        self._twists: list[_Twists] = [()]
        # A heap of tier, priority, node, and the next round of inputs to try there.
        self._waiting = [(_Tier.NEW, 0, 0, 0)]
        self._search(budget, report)
        self.complete = self._has_only_the_rest and not self._probes.left_some_out
        self.has_more, self.left_rows_out = bool(self._waiting), self._probes.left_rows_out

    @property
    def _has_only_the_rest(self) -> bool:
        return not self._waiting or self._waiting[0][0] == _Tier.THE_REST

    def _search(self, budget: int, report: Report) -> None:
        """Best-first by novelty, so that a search which runs out of budget has still gone deep."""
        made, asked, most = 0, set[str](), 1.0
        rounds = len(self._probes.rounds)
        twist_round = rounds - 1 if self.program.tasks else None
        while self._waiting:
            used = max(len(self.moments), made / _MOST_MOVES_PER_STATE) / budget
            if self._has_only_the_rest:
                most = min(most, used + _SHARE_FOR_THE_REST)
                if used > most:
                    break
            elif used > 1:
                break
            report(used)
            tier, turn, source, number = heapq.heappop(self._waiting)
            moment = self.moments[source]
            if number + 1 == rounds or source in self.repeats or not _takes_messages(moment):
                self.tried.add(source)
            else:
                later = turn * _PENALTY if number or moment.state in asked else turn
                if number + 1 == twist_round:
                    tier = _Tier.NEW_AFTER_A_TWIST if tier == _Tier.NEW else _Tier.THE_REST
                heapq.heappush(self._waiting, (tier, later, source, number + 1))
                asked.add(moment.state)
            found: dict[tuple[int, int], Move] = {}
            for answer in self._answers(source, number):
                move = self._move(source, answer, number == twist_round)
                found.setdefault((move.target, id(move.effect)), move)
                made += 1
            self.moves += found.values()

    def _answers(self, node: int, number: int) -> Iterable[Input | None]:
        """After a miss that changed nothing, only more misses can lead anywhere new."""
        if node in self.repeats:
            return [self.repeats[node].answer]
        return self._probes.rounds[number](self.moments[node]) if node else [None]

    def _move(self, source: int, answer: Input | None, is_a_twist: bool) -> Move:
        before = self.moments[source]
        result = self._stepper.move(before, answer)
        moment, effect = result.moment, effect_of(self.program, before, result.happenings, result.moment)
        end = end_of(self.program, result.happenings, moment) if moment.over else None
        if end and not self._goals:
            end = end._replace(met=(), verdict="ended")
        key = self._keys(moment) if end is None else (end,)
        target = self._numbers.setdefault(key, len(self.moments))
        move = Move(source, answer, self._effects.setdefault(effect, effect), target)
        twists = self._twists[source]
        # Drawn arrows can also lead to a task a second time.
        runs_again = any(task in before.endings and task in before.requested for task in effect.tasks_started)
        if is_a_twist or runs_again or "correction" in effect.repairs:
            twists = (*twists, (before.state, effect.repairs))
        if target == len(self.moments):
            self.moments.append(moment)
            self._twists.append(twists)
            self._unasked_steps.append(len(effect.entered) + (0 if answer else self._unasked_steps[source]))
            self._detours.append(self._detours[source] + (bool(effect.turns) and not effect.entered))
            if end:
                self.ends[target] = end
            elif self._unasked_steps[target] > self.program.design.settings.max_steps:
                self.runaways.add(target)
            else:
                self._queue(move, moment)
        elif self._twists[target] and not twists and not end and target not in self.runaways:
            # It needs no twist after all, so all that follows from it must be tried.
            self._twists[target] = ()
            self.repeats.pop(target, None)
            self._queue(move, self.moments[target])
        return move

    def _queue(self, move: Move, moment: ConversationState) -> None:
        if move.effect.misses and not move.effect.entered and not self._counts_misses:
            before = self.moments[move.source]
            if self._keys(replace(moment, misses=before.misses)) == self._keys(before):
                self.repeats[move.target] = move
                heapq.heappush(self._waiting, (_Tier.NEW, 0, move.target, 0))
                return
        twists = self._twists[move.target]
        attempt = moment.call and (moment.call.chain, moment.call.retries)
        # A task that others run or require is new under each of them.
        place = (
            moment.state,
            moment.entering,
            attempt,
            moment.frames[0].task if moment.frames and not twists else "",
        )
        values = list(enumerate(self._keys.of_variables(moment)))
        traits: list[Hashable] = [(place, moment.misses), *((place, value) for value in values)]
        traits += (
            (place, trait) for trait in (*twists, *(_task_traits(moment) if self.program.tasks else ()))
        )
        rarest = min(map(self._trait_counts.__getitem__, traits))
        self._trait_counts.update(traits)
        penalties = self._detours[move.target] + _takes_messages(moment)
        if not twists:
            tier = _Tier.FAMILIAR if rarest else _Tier.NEW
        else:
            tier = _Tier.THE_REST if rarest or len(twists) > 1 else _Tier.NEW_AFTER_A_TWIST
        heapq.heappush(self._waiting, (tier, (rarest + 1) * _PENALTY**penalties, move.target, 0))

    @cached_property
    def network(self) -> "nx.DiGraph[int]":
        """The graph with only the cheapest move between each pair of nodes."""
        network: nx.DiGraph[int] = nx.DiGraph()
        network.add_node(0)
        for move in sorted(self.moves, key=lambda move: move.cost):
            if not network.has_edge(move.source, move.target):
                network.add_edge(move.source, move.target, weight=move.cost, move=move)
        return network

    @cached_property
    def _shortest_paths(self) -> tuple[dict[int, list[int]], dict[int, float]]:
        return nx.dijkstra_predecessor_and_distance(self.network, 0)

    def cost_to(self, node: int) -> float:
        return self._shortest_paths[1][node]

    def cost_through(self, move: Move) -> float:
        return self.cost_to(move.source) + move.cost

    def way_to(self, node: int) -> list[Move]:
        way = []
        while node:
            before = self._shortest_paths[0][node][0]
            way.append(self.network.edges[before, node]["move"])
            node = before
        return way[::-1]

    def way_through(self, move: Move) -> list[Move]:
        return [*self.way_to(move.source), move]


def answers_on(way: list[Move]) -> Iterator[Input]:
    return (move.answer for move in way if move.answer is not None)


def _task_traits(moment: ConversationState) -> list[Hashable]:
    return [
        ("open", moment.question, *(frame.task for frame in moment.frames)),
        ("queued", moment.queued),
        *moment.endings.items(),
    ]


def _takes_messages(moment: ConversationState) -> bool:
    return moment.awaiting in ("message", "event")
