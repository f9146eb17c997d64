"""The chain of a typed batch, in which each message is one more draw: that of its words."""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter

from simulator.batches.markov_chain import Chain, Edge, Node
from simulator.batches.population import Population
from simulator.batches.typist import Typist, Wording, is_typed
from simulator.batches.user_state import Replies, UserState
from simulator.batches.wording import Sentence
from simulator.kernel import ConversationState, Message, Program
from simulator.statespace.fingerprints import Fingerprints

# Counts and the last message. Only the design's own expressions read them, and its key covers those.
_UNREAD_BY_UNDERSTANDING = {
    *("turns", "steps", "inputs_in_step", "elapsed", "entered_at", "visits", "calls"),
    *("message", "intent", "confidence", "last_lines", "last_lines_turn", "message_is_secret"),
}
_IN_BULK = {"variables", "table_changes"}
_THE_REST = attrgetter(
    *(f.name for f in fields(ConversationState) if f.name not in _UNREAD_BY_UNDERSTANDING | _IN_BULK)
)
# Few typed runs meet again after their first words, so more would only take memory.
_MOST_SENTENCES = 5000


class TypedChain(Chain):
    """A sentence and its reading depend on exact values, so its key keeps all but the counts."""

    _ALSO_OBSERVED = ("today",)

    def __init__(self, program: Program) -> None:
        super().__init__(program, population=Population(program, typed=True))
        self._typist, self._fingerprint = Typist(program, self.population.personas), Fingerprints()
        self._edges_by_sentence: dict[tuple[Wording, Sentence], Edge] = {}

    def _group_facts(self, _: object) -> None:
        """Two amounts that the design treats alike are still different sentences."""

    @property
    def is_full(self) -> bool:
        return super().is_full or len(self._edges_by_sentence) > _MOST_SENTENCES

    def forget(self) -> None:
        super().forget()
        self._edges_by_sentence.clear()

    def work_out(self, node: Node, option: int, steps: int = 0, inputs: int = 0) -> Edge:
        question, moment = node.question, node.moment
        if isinstance(question, Replies) and is_typed(meant := question.option(option)):
            assert isinstance(meant, Message)
            wording = Wording(moment.state, meant, node.user_state)
            return Edge(Node(moment, question.after(node.user_state, option), wording))
        if not isinstance(question, Wording):
            return super().work_out(node, option, steps, inputs)
        sentence = self._typist.sentence(moment, question, option)
        is_near_the_limit = bool(steps or inputs)
        if not is_near_the_limit and (known := self._edges_by_sentence.get((question, sentence))):
            return known
        sent = self._typist.send(moment, node.user_state, question, sentence)
        edge = self._move(moment, sent.user_state, sent.message, steps, inputs)
        edge.misreading = sent.misreading
        if not is_near_the_limit:
            self._edges_by_sentence[question, sentence] = edge
        return edge

    def _key(self, moment: ConversationState, user_state: UserState) -> tuple[Hashable, UserState]:
        exact = self._fingerprint.of_values(moment), tuple(moment.visits), repr(_THE_REST(moment))
        return (self._keys(moment), exact), user_state
