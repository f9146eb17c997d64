"""Short input sequences that lead to each state of a design."""

from collections import Counter
from dataclasses import dataclass

from simulator.explore.graph import Graph, answers_on
from simulator.kernel import ConversationState, Input, KernelEngine, Program

# A few paths to each state are enough, so the search is kept small.
_BUDGET = 4000
_MOST_WAYS_TO_A_STATE = 6


@dataclass(frozen=True)
class Way:
    answers: tuple[Input, ...]
    moment: ConversationState


def ways_in(program: Program) -> list[Way]:
    """A few paths to each state, the shortest first, including paths that end the conversation."""
    graph, engine, found = Graph(program, _BUDGET), KernelEngine(program, explain=False), Counter[str]()
    ways = []
    for situation in sorted(range(1, len(graph.moments)), key=graph.cost_to):
        like = graph.moments[situation]
        if not like.misses and not like.question and found[like.state] < _MOST_WAYS_TO_A_STATE:
            found[like.state] += 1
            answers, moment = tuple(answers_on(graph.way_to(situation))), engine.start({}).moment
            for answer in answers:
                moment = moment if moment.over else engine.advance(moment, answer).moment
            ways.append(Way(answers, moment))
    return ways
