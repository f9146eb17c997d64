"""The offline NLU pipeline: turns a message into an intent, slot values and an emotion."""

import re
from collections.abc import Callable, Set
from copy import copy
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache

from designer.model.builtins import BUILT_IN_INTENTS, REPAIR_INTENTS
from designer.model.consent import agreement
from designer.text.encoder import current_encoder
from designer.text.folding import fold
from designer.text.negation import CORRECTION
from designer.text.normalize import words
from designer.values import show
from simulator.kernel import (
    ConversationState,
    Meaning,
    Node,
    Program,
    items_listed,
    refuse_if_too_long,
    still_to_collect,
)
from simulator.nlu.builtin_intents import BuiltinReading, read_builtin, read_reply
from simulator.nlu.counter_offers import Reply, against_the_offer
from simulator.nlu.emotion import emotion_after
from simulator.nlu.entities.extract import Slots
from simulator.nlu.entities.free_text.descriptions import asks_for_something, is_a_question
from simulator.nlu.entities.multi_select import EVERYTHING, leaves_something_out
from simulator.nlu.entities.slots import ValueReader, ValueReading, without_values
from simulator.nlu.intents import (
    NEARLY_AN_EXAMPLE,
    Confusion,
    IntentReader,
    IntentReading,
    yes_or_no_question,
)
from simulator.nlu.label_ranges import label_for_number, label_for_the_rest, labels_by_key
from simulator.nlu.repair_requests import repair_request
from simulator.nlu.task_meanings import TaskReader
from simulator.nlu.task_scope import without_leftovers

_VALUE_CONFIDENCE = Decimal("0.90")
_REST_CONFIDENCE = Decimal("0.65")
_REPAIR_CONFIDENCE = Decimal("0.95")
# A message that answers the question shares words with many intents without meaning any of them.
_DESPITE_AN_ANSWER = 0.75
_LONGEST_EXCUSE = 60
# Each has a classifier of its own, of about 1 MB for a hundred examples.
_MOST_VARIANTS = 128
_RESTATES = re.compile(r"\b(?:it'?s|it is|i meant|should be|make (?:it|that)) \w|应该是|我是说|[改换]成")
_WAYS_OUT = ("quit", "dont_know")
_YES_OR_NO = ("affirm", "deny")
_THAT_ONE = re.compile(  # not shown
    r"(?:(?:yes|yeah|ok|okay)\W+)?(?:i'll (?:take|have) (?:it|that(?: one)?)|th(?:at|is) one)"
    r"(?:\W+(?:then|please))*\W*"
    r"|(?:好的?|行)?\W*那?就?[要约选]?(?:[这那][个张件]|它)[吧了]?\W*"
)
_NO_INTENT = IntentReading(None, 0)


class OfflineLanguage:
    """The offline NLU of one design. It trains on first use, and is safe to share between threads."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._has_requests = any(task.intent for task in program.tasks.values())
        self._without: Callable[[frozenset[str]], OfflineLanguage] = lru_cache(maxsize=_MOST_VARIANTS)(
            self._variant
        )
        self._read_with(IntentReader(program, program.design), ValueReader(program, current_encoder()))

    def _read_with(self, intents: IntentReader, values: ValueReader) -> None:
        self._intents, self._values = intents, values
        self._tasks = TaskReader(self._program, intents, values, self._reply)

    def understand(self, text: str, moment: ConversationState) -> Meaning:
        refuse_if_too_long(text)
        text, moment = text.strip(), without_leftovers(self._program, moment)
        meaning = self._as_repair(text, moment) or self._meaning(text, moment)
        meaning = self._with_the_only_item(text, meaning, moment)
        return replace(meaning, emotion=_two_places(emotion_after(text, float(moment.emotion))))

    def leaving_out(self, examples: frozenset[str]) -> "OfflineLanguage":
        """The understanding that the design would have without these examples of its intents."""
        return self._without(examples) if examples else self

    def _variant(self, left_out: frozenset[str]) -> "OfflineLanguage":
        intents = {
            name: intent.model_copy(update={"examples": [e for e in intent.examples if e not in left_out]})
            for name, intent in self._program.design.intents.items()
        }
        design, variant = self._program.design.model_copy(update={"intents": intents}), copy(self)
        variant._without = lambda more: self._without(left_out | more)
        variant._read_with(IntentReader(self._program, design), self._values.with_examples_of(design))
        return variant

    def confusions(self) -> list[Confusion]:
        """The examples that read as another intent when they are left out, or that two intents share."""
        return self._intents.confusions()

    def _with_the_only_item(self, text: str, meaning: Meaning, moment: ConversationState) -> Meaning:
        """A yes, or "that one", to a list of one item picks it."""
        program = self._program
        if not program.item_lists or meaning.values or meaning.unsure or moment.question or moment.proposal:
            return meaning
        agrees = meaning.intent == "affirm" and "affirm" not in program.nodes[moment.state].named_events
        for name in (
            still_to_collect(program, moment)[:1] if agrees or _THAT_ONE.fullmatch(fold(text)) else ()
        ):
            items = items_listed(program, moment, name) if name in program.item_lists else []
            if len(items) == 1:
                return Meaning(None, meaning.also, {name: items[0]}, confidence=_VALUE_CONFIDENCE)
        return meaning

    def _as_repair(self, text: str, moment: ConversationState) -> Meaning | None:
        request, node = repair_request(text), self._program.nodes[moment.state]
        if request is None or self._intents.is_spoken_for(text, request.intent, node):
            return None
        repair = Meaning(request.intent, confidence=_REPAIR_CONFIDENCE)
        if not re.search(r"\w", request.rest):
            return repair
        # “Wait, make it 60” and “hold on… yes” go on to say something. “Yes, hold on” takes its yes back.
        further = self._meaning(
            text if request.intent == "hold_on" else request.rest, moment, takes_account=False
        )
        if _is_a_yes(further, node):
            is_last_word = request.intent == "hold_on" and read_builtin(request.after).intent == "affirm"
            return further if is_last_word else repair
        is_request = further.intent not in (None, "small_talk", "dont_know", *REPAIR_INTENTS)
        if further.values or (is_request and further.confidence >= _DESPITE_AN_ANSWER):
            return further
        if request.intent == "hold_on" and (is_a_question(request.rest) or _corrects(request.rest)):
            return further
        # “Wait, it never came” is free text with a filler before it.
        goes_on = len(request.rest) > _LONGEST_EXCUSE or re.match(r"(?i)(?:wait|等等)\W", text)
        return None if goes_on and self._values.account_asked_for(self._values.slots_at(moment)) else repair

    def _meaning(self, text: str, moment: ConversationState, takes_account: bool = True) -> Meaning:
        meaning = self._reply(text, moment, takes_account)
        if self._program.nodes[moment.state].kind != "ask":
            return meaning
        if self._has_requests:
            meaning = self._tasks.meaning(text, moment, meaning)
        if meaning.intent is None and meaning.values and self._is_a_side_question(text, moment):
            return Meaning(confidence=meaning.confidence)
        return self._by_the_labels(text, moment, meaning) or meaning

    def _by_the_labels(self, text: str, moment: ConversationState, meaning: Meaning) -> Meaning | None:
        """Picks an arrow such as “Over 1,000” or “Otherwise”, which a reply fits in other words."""
        node = self._program.nodes[moment.state]
        labels = [route.label for route in node.offers]
        # “I changed my mind” reads as a no, but to “Why?” it is an answer.
        is_aside = meaning.intent == "deny" and "deny" not in node.named_events
        intent = None if is_aside else meaning.intent
        if not labels or moment.question or moment.proposal or intent not in (None, *labels):
            return None
        if (keys := labels_by_key(labels)) and re.fullmatch(r"[\d*#]", key := fold(text).strip(" .")):
            return replace(meaning, intent=keys.get(key), confidence=_VALUE_CONFIDENCE)
        if label := label_for_number(text, labels):
            return replace(meaning, intent=label, confidence=_VALUE_CONFIDENCE)
        # What is not understood is never taken for a yes or a no.
        is_open = not yes_or_no_question(node, None) and "no_match" not in node.named_events
        if intent or meaning.values or not is_open or is_a_question(text):
            return None
        label = label_for_the_rest(text, labels)
        return replace(meaning, intent=label, confidence=_REST_CONFIDENCE) if label else None

    def _is_a_side_question(self, text: str, moment: ConversationState) -> bool:
        """Whether it is a question that knowledge answers, with or without its values: “…on Friday?”."""
        program = self._program
        if not is_a_question(text) or self._values.account_asked_for(self._values.slots_at(moment)):
            return False
        bare = self._values.without_any_value(text, moment) if program.answer_to_aside(text) else ""
        return bool(bare and program.answer_to_aside(bare))

    def _reply(
        self,
        text: str,
        moment: ConversationState,
        takes_account: bool = True,
        without: Set[str] = frozenset(),
    ) -> Meaning:
        """Reads a message as a reply to the open question. It has none of the intents `without`."""
        node, slots = self._program.nodes[moment.state], self._values.slots_at(moment)
        if moment.question and (meaning := self._answer_to_built_in(text, slots, moment)):
            return meaning
        if moment.proposal and (meaning := self._answer_to_proposal(text, slots, moment)):
            return meaning
        wanted = slots.variables[slots.missing[0]] if slots.missing else None
        may_offer = not wanted and (yes_or_no_question(node, None) or node.takes_any_reply)
        text, counters = against_the_offer(text, self._program, moment) if may_offer else Reply(text)
        answering = bool(wanted and wanted.type == "boolean")
        builtin = read_builtin(text, yes_or_no_question(node, wanted if answering else None))
        reading = self._intents.read(text, builtin, node, answering)
        if reading.intent is None and not wanted and (bare := without_values(text, slots)) != text:
            second = self._intents.read(bare, read_builtin(bare), node, answering)
            reading = reading if second.intent in BUILT_IN_INTENTS else second
        if reading.intent in without:
            is_plain = builtin.whole or (builtin.intent in _YES_OR_NO and not builtin.buried)
            reading = IntentReading(builtin.intent, _DESPITE_AN_ANSWER) if is_plain else _NO_INTENT
        if reading.intent in REPAIR_INTENTS and (reading.confidence >= NEARLY_AN_EXAMPLE or not wanted):
            return Meaning(reading.intent, confidence=_two_places(reading.confidence))
        account = self._values.account_asked_for(slots)
        if (
            counters
            or reading.intent in REPAIR_INTENTS
            or (account and not _interrupts(text, reading, builtin))
        ):
            reading = _NO_INTENT
        reading, found = self._with_values(
            text, reading, builtin, slots, moment, takes_account or not account
        )

        confidence = _two_places(reading.confidence)
        if found.values or found.unsure:
            if confidence < self._program.design.settings.min_confidence:
                reading = _NO_INTENT
            confidence = max(confidence, _VALUE_CONFIDENCE)
        return Meaning(reading.intent, reading.also, found.values, None, confidence, found.unsure)

    def _answer_to_built_in(self, text: str, slots: Slots, moment: ConversationState) -> Meaning | None:
        """Reads a yes or no to “Shall we go on?” or “Anything else?”. It fills no yes/no variable."""
        reply = read_reply(text, moment.question) if moment.question else BuiltinReading()
        if reply.intent not in _YES_OR_NO or reply.buried:
            return None
        if reply.whole:
            return Meaning(reply.intent, confidence=_REPAIR_CONFIDENCE)
        node = self._program.nodes[moment.state]
        reading = self._intents.read(", ".join(reply.rest), BuiltinReading(rest=reply.rest), node, False)
        leaves = reading.intent in node.named_events and reading.confidence >= _DESPITE_AN_ANSWER
        values = self._values.read(text, slots, moment, None, False).values
        return Meaning(reading.intent if leaves else reply.intent, (), values, None, _VALUE_CONFIDENCE)

    def _answer_to_proposal(self, text: str, slots: Slots, moment: ConversationState) -> Meaning | None:
        """Reads a yes or no to a value that the agent read back. Such a yes fills no yes/no variable."""
        agreed = read_builtin(text)
        # “No, leave it” turns down the proposal, not the whole conversation.
        opening = read_builtin(re.split("[,，]", text)[0]).intent
        intent = next((name for name in (agreed.intent, opening) if name in ("affirm", "deny")), None)
        if intent is None:
            return None
        is_reply = not self._values.account_asked_for(slots)
        found = ValueReading() if agreed.whole else self._values.read(text, slots, moment, None, is_reply)
        return Meaning(intent, (), found.values)

    def _with_values(
        self,
        text: str,
        reading: IntentReading,
        builtin: BuiltinReading,
        slots: Slots,
        moment: ConversationState,
        may_reply: bool,
    ) -> tuple[IntentReading, ValueReading]:
        """Fills slots, and drops an intent that was only suggested by the words of those values."""
        node = self._program.nodes[moment.state]
        answers = (name for name in (reading.intent, builtin.intent) if name in ("affirm", "deny"))
        answer = None if reading.implied else next(answers, None)
        leaves = reading.intent in (*_WAYS_OUT, *node.named_events)
        found = self._values.read(text, slots, moment, answer, may_reply and not leaves)
        if leaves and reading.confidence < NEARLY_AN_EXAMPLE and reading.intent not in BUILT_IN_INTENTS:
            # A name or a place may be all that made the message look like a request.
            reply = self._values.read(text, slots, moment, answer, may_reply)
            if reply.rest is not None and not reply.values.keys().isdisjoint(slots.missing):
                again = self._intents.read(reply.rest, read_builtin(reply.rest), node, False)
                if again.intent != reading.intent or again.confidence < _DESPITE_AN_ANSWER:
                    return _NO_INTENT, reply
        if leaves and _picks_some(text, slots, found, reading):
            return _NO_INTENT, found
        if (
            _digresses(node, reading)
            and asks_for_something(text)
            and reading.confidence >= _DESPITE_AN_ANSWER
        ):
            # What a side question mentions is no answer to ours.
            found = replace(found, values={n: v for n, v in found.values.items() if n not in slots.asked})
        answered = any(name in found.values for name in slots.missing)
        is_weak = reading.confidence < _DESPITE_AN_ANSWER and reading.intent not in BUILT_IN_INTENTS
        if is_weak and slots.missing and not asks_for_something(text) and without_values(text, slots) != text:
            # “Not yet six months” gives no value, but it is an attempt at one.
            return _NO_INTENT, found
        # The “no” of “5, no, sorry, 8” refuses nothing.
        in_passing = reading.intent == "deny" and reading.confidence < 1 and not leaves
        in_passing &= not builtin.whole or text in found.values.values()
        in_passing |= reading.intent == "deny" and _names_an_option_with_a_no(text, slots, found)
        is_beside_the_point = answered and (in_passing or reading.confidence < _DESPITE_AN_ANSWER)
        if found.values and (reading.implied or is_beside_the_point):
            return _NO_INTENT, found
        return reading, found


def _corrects(text: str) -> bool:
    """Whether it puts a value right, understood or not: “it's Lima actually”."""
    return _RESTATES.search(fold(text)) is not None and CORRECTION.search(fold(text)) is not None


def _interrupts(text: str, reading: IntentReading, builtin: BuiltinReading) -> bool:
    """Whether a reply to a free-text question is really an intent. “It stopped, I don't know why” isn't."""
    if reading.confidence == 1:
        return True
    if reading.intent == builtin.intent == "dont_know":
        return not builtin.buried and len(builtin.rest) <= 1
    is_builtin = reading.intent == builtin.intent
    return reading.confidence >= _DESPITE_AN_ANSWER and (is_builtin or asks_for_something(text))


def _names_an_option_with_a_no(text: str, slots: Slots, found: ValueReading) -> bool:
    """Whether the “no” is part of an option's synonym, such as “no need for it”."""
    known = (
        spelling
        for name in found.values.keys() & slots.missing
        for spelling in slots.variables[name].synonyms.get(show(found.values[name]), [])
    )
    return any(
        len(words(each)) > 2 and fold(each) in fold(text) and read_builtin(each).intent == "deny"
        for each in known
    )


def _picks_some(text: str, slots: Slots, found: ValueReading, reading: IntentReading) -> bool:
    """Whether the message picks list items: “everything except the shirt” is not an intent “everything”."""
    lists = [name for name in slots.missing if slots.variables[name].type == "list"]
    makes_an_exception = EVERYTHING.search(fold(text)) and leaves_something_out(fold(text))
    is_an_answer = makes_an_exception or (
        not asks_for_something(text) and any(n in found.values for n in lists)
    )
    return bool(lists and is_an_answer) and reading.confidence < 1 and reading.intent not in BUILT_IN_INTENTS


def _digresses(node: Node, reading: IntentReading) -> bool:
    return any(route.arrow.return_to and reading.intent in route.events for route in node.tried_first)


def _is_a_yes(meaning: Meaning, node: Node) -> bool:
    return meaning.intent == "affirm" or bool(node.offers and agreement(meaning.intent or "") == "affirm")


def _two_places(number: float) -> Decimal:
    return Decimal(f"{number:.2f}")
