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

    __slots__ = ("edges", "end", "is_kept", "moment", "question", "service", "user_state")

    def __init__(
        self,
        moment: ConversationState,
        user_state: UserState,
        question: Question | Wording | None,
        end: End | None = None,
        service: Service | None = None,
        is_kept: bool = True,
    ) -> None:
        self.moment, self.user_state, self.question, self.end = moment, user_state, question, end
        self.service, self.is_kept = service, is_kept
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
        # A user whose facts are rarer than this would be forgotten before a second one came.
        self._rarest_kept = 0 if searching else 1 / _MOST_NODES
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
        if (edge := node.edges.get(option)) is None:
            edge = self.work_out(node, option)
            if edge.to.is_kept:
                node.edges[option] = edge
        return edge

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
        given = user_state.starting_values if answer is None else None
        move = self._stepper.move(moment, answer, steps, inputs, given)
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
        return self._keys(moment), user_state

    def _node(self, moment: ConversationState, user_state: UserState) -> Node:
        if user_state.facts:
            user_state = self._with_live_facts(moment, user_state)
            if self.population.customers[user_state.persona].chance_of_facts(user_state) < self._rarest_kept:
                return self._new_node(moment, user_state, is_kept=False)
        key = self._key(moment, user_state)
        node = self.nodes.get(key)
        if node is None:
            node = self.nodes[key] = self._new_node(moment, key[1])
        return node

    def _new_node(self, moment: ConversationState, user_state: UserState, is_kept: bool = True) -> Node:
        question = self.population.question(moment, user_state) if moment.entering is None else None
        return Node(moment, user_state, question, is_kept=is_kept)

    def _with_live_facts(self, moment: ConversationState, user_state: UserState) -> UserState:
        """Without those that no longer matter. A user with an agenda may need any of them again."""
        if user_state.agenda:
            return user_state
        ahead, variables = self._keys.liveness.at(moment), self.program.variables
        live = [
            each for each in user_state.facts if ("variable", each[0]) in ahead or each[0] not in variables
        ]
        return user_state if len(live) == len(user_state.facts) else user_state._replace(facts=tuple(live))
