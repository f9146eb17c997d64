"""Intent classification at a state, from the design's examples, the labels on offer and built-in intents."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from designer.model import Design, Variable
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.consent import agreement
from designer.text.folding import fold
from designer.text.matcher import ACCEPTED, Topic, Topics
from designer.text.negation import CORRECTION
from designer.text.normalize import clauses, name_as_words, sameness_keys, spell_out
from simulator.kernel import Node, Program, offered_route
from simulator.nlu.builtin_intents import BuiltinReading, whole_meaning
from simulator.nlu.entities.options import place_in_list
from simulator.nlu.yes_no_labels import Opposites, opposites

_YES_OR_NO = frozenset({"affirm", "deny"})
_BUILTIN_ALONE = 0.95
_BUILTIN_AMONG_MORE = 0.8
_IMPLIED = 0.65
_CONDITIONAL = 0.5
_FURTHER = 0.7
_OWN_VERSION = 0.75
_CLEAR = 0.78
NEARLY_AN_EXAMPLE = 0.87


@dataclass(frozen=True)
class Confusion:
    example: str
    intent: str
    mistaken_for: str


@dataclass(frozen=True)
class IntentReading:
    intent: str | None
    confidence: float
    also: tuple[str, ...] = ()
    # No one said yes or no: it follows from wording such as “make it Friday”.
    implied: bool = False


def yes_or_no_question(node: Node, flag: Variable | None) -> str:
    """What a state asks, if a yes would answer it. `flag` is the yes/no variable that it collects."""
    if flag:
        return f"{node.state.say} {flag.prompt}"
    has_an_answer = node.asks_yes_or_no or any(not _YES_OR_NO.isdisjoint(r.events) for r in node.guarded)
    return node.state.say if has_an_answer or _opposites_at(node) else ""


def _opposites_at(node: Node) -> Opposites | None:
    pair = opposites([route.label for route in node.offers])
    return pair and pair.as_asked(node.state.say)


class IntentReader:
    """Picks a message's intent. Thread-safe: threads that race to fill a cache store the same thing."""

    def __init__(self, program: Program, design: Design) -> None:
        """The examples are those of `design`, which may lack some of the program's."""
        self._program, self._design = program, design
        self._topics_by_labels: dict[tuple[str, ...], Topics] = {}

    def read(self, text: str, builtin: BuiltinReading, node: Node, answering: bool) -> IntentReading:
        """The message's intent at this state. `answering` means that the state collects a yes/no variable."""
        labels = tuple(route.label for route in node.offers)
        expected = {event for route in node.guarded for event in route.events} | set(labels)
        topics = self._topics(labels)
        said = clauses(spell_out(text)) if builtin.whole else list(builtin.rest)
        ranked = topics.ranked(said, expected)
        accepted = [topic for topic in ranked if topic.confidence >= ACCEPTED]
        requests = topics.requests(builtin.rest, expected)
        # A long story can drown its one clear request.
        accepted = accepted or requests
        pair = _opposites_at(node)
        if exact := self._exact(text, labels, expected):
            also = _others(requests, exact) if len(requests) > 1 else ()
            label = pair.label_for(exact) if pair and exact not in expected else None
            return IntentReading(label or exact, 1, also)

        answers = [*expected, *map(agreement, labels)]
        asks_yes_or_no = answering or bool(pair) or node.needs_a_yes or not _YES_OR_NO.isdisjoint(answers)
        if builtin.conditional and asks_yes_or_no:
            return IntentReading(None, _CONDITIONAL)
        if pair and (picked := self._picked(pair, text, builtin, accepted, node)):
            return picked
        if pair and pair.subject:
            # The classifier finds a statement and its negation alike, so it must not choose between them.
            accepted = [topic for topic in accepted if topic.intent not in labels]
            requests = [topic for topic in requests if topic.intent not in labels]
        topic = self._main_topic(accepted, requests, node, expected)
        counts = asks_yes_or_no or not builtin.buried or builtin.intent not in _YES_OR_NO
        if (
            builtin.intent
            and counts
            and not (topic and self._outweighs(topic, builtin, asks_yes_or_no, node))
        ):
            further = (
                [] if builtin.whole else requests or [t for t in accepted[:1] if t.confidence >= _FURTHER]
            )
            confidence = _BUILTIN_ALONE if builtin.whole else _BUILTIN_AMONG_MORE
            reading = IntentReading(self._as_offered(builtin.intent, node, expected), confidence)
            return replace(reading, also=_others(further, reading.intent))
        if topic:
            intent = self._as_offered(topic.intent, node, expected)
            return IntentReading(
                intent, topic.confidence, _others(requests, topic.intent) if len(requests) > 1 else ()
            )
        if (place := place_in_list(fold(text), len(labels), bare_digit=True)) is not None:
            return IntentReading(labels[place], _BUILTIN_AMONG_MORE)
        if asks_yes_or_no and CORRECTION.search(fold(text)):
            return IntentReading(self._as_offered("deny", node, expected), _IMPLIED, implied=True)
        return IntentReading(None, min(ranked[0].confidence, ACCEPTED - 0.01) if ranked else 0)

    def ranked(self, said: list[str]) -> list[Topic]:
        """The design's intents for normalised clauses, whatever the state."""
        return self._topics(()).ranked(said)

    def is_spoken_for(self, text: str, repair: str, node: Node) -> bool:
        """Whether the design has an intent or a label of its own for these words."""
        labels = tuple(route.label for route in node.offers)
        if exact := self._exact(text, labels, set(node.named_events)):
            return exact != repair
        ways_on = {*node.named_events, *labels} - BUILT_IN_INTENTS.keys()
        ways_on |= {task.intent for task in self._program.tasks.values() if node.is_menu}
        best = self._topics(labels).ranked(clauses(spell_out(text)))[:1] if ways_on else []
        return any(topic.intent in ways_on and topic.confidence >= _OWN_VERSION for topic in best)

    def confusions(self) -> list[Confusion]:
        found = []
        readings = self._topics(()).left_out_readings()
        for (example, intent), reading in zip(self.examples, readings, strict=True):
            if example in self._design.intents[intent].examples:
                owners = (owner for key in sameness_keys(example) for owner in self._owners[key])
                mistaken_for = next((owner for owner in owners if owner != intent), reading)
                if mistaken_for not in (None, intent):
                    found.append(Confusion(example, intent, str(mistaken_for)))
        return found

    @cached_property
    def examples(self) -> list[tuple[str, str]]:
        found = []
        for name, intent in self._design.intents.items():
            described = intent.label or (
                "" if intent.examples or name in BUILT_IN_INTENTS else name_as_words(name)
            )
            found += [(text, name) for text in dict.fromkeys([*intent.examples, described]) if text.strip()]
        tasks = (task for task in self._design.tasks.values() if task.label.strip())
        titles = [(task.label, task.intent) for task in tasks if task.intent in self._program.intents]
        return found + [title for title in titles if title not in found]

    @cached_property
    def _owners(self) -> dict[str, list[str]]:
        owners: dict[str, list[str]] = {}
        for name, intent in self._design.intents.items():
            for key in (key for example in intent.examples for key in sameness_keys(example)):
                owners.setdefault(key, []).append(name)
        return owners

    @cached_property
    def _builtin_meanings(self) -> dict[str, str | None]:
        """The built-in intent of most of each intent's examples: `accept` may be a design's own yes."""
        votes: dict[str, Counter[str | None]] = {}
        for text, name in self.examples:
            votes.setdefault(name, Counter())[whole_meaning(text)] += 1
        return {name: counted.most_common(1)[0][0] for name, counted in votes.items()}

    def _topics(self, labels: tuple[str, ...]) -> Topics:
        if labels not in self._topics_by_labels:
            offered = [(name_as_words(label), label) for label in labels]
            self._topics_by_labels[labels] = Topics([*self.examples, *offered])
        return self._topics_by_labels[labels]

    def _exact(self, text: str, labels: tuple[str, ...], expected: set[str]) -> str | None:
        keys = sameness_keys(text)
        for key in keys:
            if owners := self._owners.get(key):
                return next((owner for owner in owners if owner in expected), owners[0])
        titles = [(intent.label, name) for name, intent in self._design.intents.items()]
        titles = [*zip(labels, labels, strict=True), *titles]
        return next((name for key in keys for title, name in titles if key in sameness_keys(title)), None)

    def _picked(
        self, pair: Opposites, text: str, builtin: BuiltinReading, accepted: list[Topic], node: Node
    ) -> IntentReading | None:
        named = set(node.named_events) - _YES_OR_NO
        leaves = any(topic.intent in named and topic.confidence >= _CLEAR for topic in accepted[:2])
        label = pair.picked_by(text) if pair.subject and (builtin.whole or not leaves) else None
        if label is None or any(builtin.intent in route.events for route in node.guarded):
            return None
        return IntentReading(label, _BUILTIN_ALONE if builtin.whole else _BUILTIN_AMONG_MORE)

    def _main_topic(
        self, accepted: list[Topic], requests: list[Topic], node: Node, expected: set[str]
    ) -> Topic | None:
        if not accepted:
            return None
        named = expected.union(node.named_events)
        if len(requests) > 1:
            # The first of two plain requests leads; a first clause that only sets the scene does not.
            plain = [topic for topic in requests if topic.confidence >= NEARLY_AN_EXAMPLE]
            candidates = [*(plain if len(plain) > 1 else []), accepted[0], *requests]
            return next((topic for topic in candidates if topic.intent in named), candidates[0])
        if node.offers and accepted[0].intent not in named:
            # An intent with the same sense as a label has more examples, and would always win.
            offered = (topic for topic in accepted if topic.intent in expected)
            return next((t for t in offered if t.confidence > accepted[0].confidence - 0.15), accepted[0])
        return accepted[0]

    def _outweighs(self, topic: Topic, builtin: BuiltinReading, asks_yes_or_no: bool, node: Node) -> bool:
        """Whether the design's own intent wins over the built-in one that the message also has."""
        if builtin.intent in _YES_OR_NO and asks_yes_or_no:
            # “No, get me a manager” leaves the question behind.
            ways_on = {*node.named_events, *(route.label for route in node.offers)}
            escapes = topic.intent in ways_on - _YES_OR_NO and not agreement(topic.intent)
            return builtin.intent == "deny" and not builtin.whole and escapes and topic.confidence >= _CLEAR
        if builtin.whole and builtin.intent in _YES_OR_NO and offered_route(node.offers, topic.intent):
            # A bare “no” is not the label “Not delivered”.
            return whole_meaning(topic.intent) == builtin.intent
        if builtin.whole:
            sense = agreement(topic.intent) or self._builtin_meanings.get(topic.intent)
            is_own_version = sense == builtin.intent or builtin.intent == "quit"
            return topic.confidence >= (_CLEAR if is_own_version else NEARLY_AN_EXAMPLE)
        return builtin.intent != "quit" or topic.confidence >= _CLEAR

    def _as_offered(self, intent: str, node: Node, expected: set[str]) -> str:
        """The label or the design's own intent that stands for this intent at this state."""
        if route := offered_route(node.offers, intent):
            return route.label
        if intent == "small_talk" or intent in node.named_events:
            return intent
        pair = _opposites_at(node)
        if pair and (label := pair.label_for(intent)):
            return label
        names = {
            *sameness_keys(name_as_words(intent)),
            *sameness_keys(self._design.label_of("intents", intent)),
        }
        for route in node.offers:
            if not names.isdisjoint(sameness_keys(route.label)) or whole_meaning(route.label) == intent:
                return route.label
        if intent in BUILT_IN_INTENTS:
            alike = [name for name in expected if self._builtin_meanings.get(name) == intent]
            return alike[0] if len(alike) == 1 else intent
        return intent


def _others(topics: list[Topic], intent: str | None) -> tuple[str, ...]:
    return tuple(topic.intent for topic in topics if topic.intent != intent)
