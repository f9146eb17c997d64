"""The Markov chain of a design and its personas, built lazily by running the kernel."""

from collections.abc import Hashable
from dataclasses import dataclass

from simulator.batches.population import Population
from simulator.batches.service import Service
from simulator.batches.typist import Misreading, Wording
from simulator.batches.user_state import Decision, Question, Recall, Replies, UserState
from simulator.kernel import ConversationState, Input, Program
from simulator.statespace import Effect, End, ReadSet, StateKey, Stepper, effect_of, end_of

# A node takes about 2 kB.
_MOST_NODES = 40_000


class Node:
    """An abstract state with a user's state. It has an end, or a draw for its next input, or neither."""

    __slots__ = ("edges", "end", "moment", "question", "service", "user_state")

    def __init__(
        self,
        moment: ConversationState,
        user_state: UserState,
        question: Question | Wording | None,
        end: End | None = None,
        service: Service | None = None,
    ) -> None:
        self.moment, self.user_state, self.question, self.end = moment, user_state, question, end
        self.service = service
        self.edges: dict[int, Edge] = {}


@dataclass(slots=True)
class Edge:
    to: Node
    effect: int = 0
    steps: int = 0
    # The inputs that it adds to the current step, if it enters no state.
    inputs: int = 0
    misreading: Misreading | None = None


class Chain:
    _ALSO_OBSERVED: tuple[str, ...] = ()

    def __init__(
        self, program: Program, searching: bool = False, population: Population | None = None
    ) -> None:
        self.program, self.population = program, population or Population(program)
        customers = self.population.customers.values()
        observed = {text for each in customers for text in each.observed}.union(self._ALSO_OBSERVED)
        read_set = ReadSet(program, observed=sorted(observed))
        self._group_facts(read_set)
        replaces = any(each.persona.habits.correct or each.persona.habits.volunteer for each in customers)
        exact = program.collected if replaces else frozenset()
        self._keys, self._stepper = StateKey(read_set, searching, exact, replaces), Stepper(program)
        self.nodes: dict[Hashable, Node] = {}
        # An edge holds an index into this list, because integers are quick to count.
        self.effects: list[Effect] = [Effect()]
        self._numbers = {Effect(): 0}

    def _group_facts(self, read_set: ReadSet) -> None:
        for customer in self.population.customers.values():
            customer.group_facts(read_set)

    @property
    def is_full(self) -> bool:
        return len(self.nodes) > _MOST_NODES

    def start(self, user_state: UserState) -> Node:
        if user_state not in self.nodes:
            self.nodes[user_state] = Node(self._stepper.blank, user_state, None)
        return self.nodes[user_state]

    def forget(self) -> None:
        for node in self.nodes.values():
            node.edges.clear()  # or its circles would wait for the garbage collector
        self.nodes.clear()

    def edge(self, node: Node, option: int) -> Edge:
        if option not in node.edges:
            node.edges[option] = self.work_out(node, option)
        return node.edges[option]

    def work_out(self, node: Node, option: int, steps: int = 0, inputs: int = 0) -> Edge:
        question, user_state = node.question, node.user_state
        if isinstance(question, Recall | Decision):
            return Edge(self._node(node.moment, question.after(user_state, option)))
        if isinstance(question, Replies):
            user_state = question.after(user_state, option)
        assert not isinstance(question, Wording)
        return self._move(
            node.moment, user_state, question.option(option) if question else None, steps, inputs
        )

    def _move(
        self, moment: ConversationState, user_state: UserState, answer: Input | None, steps: int, inputs: int
    ) -> Edge:
        move = self._stepper.move(moment, answer, steps, inputs)
        effect = effect_of(self.program, moment, move.happenings, move.moment)
        if (number := self._numbers.setdefault(effect, len(self.effects))) == len(self.effects):
            self.effects.append(effect)
        customer = self.population.customers[user_state.persona]
        user_state = customer.after(user_state, moment, move.happenings, effect)
        if move.moment.over:
            end = end_of(self.program, move.happenings, move.moment)
            service = customer.service(move.moment, end, user_state)
            to = self.nodes.setdefault((end, service), Node(move.moment, user_state, None, end, service))
        else:
            to = self._node(move.moment, user_state)
        return Edge(to, number, effect.steps, 0 if effect.steps else move.moment.inputs_in_step)

    def _key(self, moment: ConversationState, user_state: UserState) -> tuple[Hashable, UserState]:
        """The key of the conversation, and the user's state without the facts that no longer matter."""
        if user_state.facts and not user_state.agenda:
            ahead = self._keys.liveness.at(moment)
            user_state = user_state._replace(
                facts=tuple(
                    fact
                    for fact in user_state.facts
                    if ("variable", fact[0]) in ahead or fact[0] not in self.program.variables
                )
            )
        return self._keys(moment), user_state

    def _node(self, moment: ConversationState, user_state: UserState) -> Node:
        key = self._key(moment, user_state)
        node = self.nodes.get(key)
        if node is None:
            user_state = key[1]
            question = self.population.question(moment, user_state) if moment.entering is None else None
            node = self.nodes[key] = Node(moment, user_state, question)
        return node
