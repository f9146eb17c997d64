"""The Markov chain of a design and its personas, worked out by the kernel as far as anyone has gone."""

from collections.abc import Hashable
from dataclasses import dataclass

from simulator.batches.crowd import Crowd, Question
from simulator.batches.customer import Mind, Recall
from simulator.batches.dice import Draw
from simulator.kernel import Answer, Moment, Program
from simulator.situations import Attention, Effect, End, Keys, Mover, effect_of, end_of


class Node:
    """A situation with a customer in it. It has an end, or a question, or else just goes on."""

    __slots__ = ("edges", "end", "mind", "moment", "question")

    def __init__(self, moment: Moment, mind: Mind, question: Question | None, end: End | None = None) -> None:
        self.moment, self.mind, self.question, self.end = moment, mind, question, end
        self.edges: dict[int, Edge] = {}


@dataclass(slots=True)
class Edge:
    to: Node
    effect: int = 0
    steps: int = 0
    # The inputs that it adds to a step which goes on.
    inputs: int = 0


class Chain:
    def __init__(self, program: Program, searching: bool = False) -> None:
        attention = Attention(program)
        self.program, self.crowd = program, Crowd(program, attention)
        self._keys, self._mover = Keys(attention, searching), Mover(program)
        self.nodes: dict[Hashable, Node] = {}
        # An edge has the number of its effect, because a number is quick to count.
        self.effects: list[Effect] = [Effect()]
        self._numbers = {Effect(): 0}

    def start(self, mind: Mind) -> Node:
        if mind not in self.nodes:
            self.nodes[mind] = Node(self._mover.blank, mind, None)
        return self.nodes[mind]

    def forget(self) -> None:
        for node in self.nodes.values():
            node.edges.clear()  # or its circles would wait for the garbage collector
        self.nodes.clear()

    def edge(self, node: Node, option: int) -> Edge:
        if option not in node.edges:
            node.edges[option] = self.work_out(node, option)
        return node.edges[option]

    def work_out(self, node: Node, option: int, steps: int = 0, inputs: int = 0) -> Edge:
        question, mind = node.question, node.mind
        if isinstance(question, Recall):
            return Edge(self._node(node.moment, mind.knowing(question.variable, option)))
        answer: Answer | None = question.option(option) if isinstance(question, Draw) else None
        move = self._mover.move(node.moment, answer, steps, inputs)
        effect = effect_of(self.program, node.moment, move.happenings, move.moment)
        if (number := self._numbers.setdefault(effect, len(self.effects))) == len(self.effects):
            self.effects.append(effect)
        if move.moment.over:
            end = end_of(self.program, move.happenings, move.moment)
            to = self.nodes.setdefault(end, Node(move.moment, mind, None, end))
        else:
            to = self._node(move.moment, self.crowd.customers[mind.persona].after(mind, effect))
        return Edge(to, number, len(effect.entered), 0 if effect.entered else move.moment.inputs_in_step)

    def _node(self, moment: Moment, mind: Mind) -> Node:
        if mind.facts:
            ahead = self._keys.horizon.at(moment)
            mind = mind._replace(facts=tuple(fact for fact in mind.facts if ("variable", fact[0]) in ahead))
        key = (self._keys(moment), mind)
        node = self.nodes.get(key)
        if node is None:
            question = self.crowd.question(moment, mind) if moment.entering is None else None
            node = self.nodes[key] = Node(moment, mind, question)
        return node
