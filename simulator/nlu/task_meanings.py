"""Sorts a message at an ask into its reply, a side question and its requests for tasks."""

import re
from collections.abc import Set
from dataclasses import replace
from decimal import Decimal
from typing import Protocol

from designer.text.folding import fold
from designer.text.matcher import ACCEPTED
from designer.text.normalize import any_of, name_as_words, words
from designer.values import Value
from simulator.kernel import ConversationState, Meaning, Node, Program
from simulator.nlu.builtin_intents import read_builtin
from simulator.nlu.entities.free_text.descriptions import asks_for_something, is_a_question
from simulator.nlu.entities.picks.selectors import MEASURE
from simulator.nlu.entities.slots import ValueReader
from simulator.nlu.intents import NEARLY_AN_EXAMPLE, IntentReader
from simulator.nlu.task_requests import Request, RequestFinder
from simulator.nlu.task_scope import as_when_started, running_tasks, tasks_requested

_YES_OR_NO = ("affirm", "deny")
_WITH_VALUES = Decimal("0.90")
# A message that says something else shares words with many intents without meaning any of them.
_DESPITE_AN_ANSWER = 0.72
# Inside a task this gives the task up, even if another task cancels things.
_CANCELS_THIS = re.compile(
    r"\W*(?:(?:no|oh|just|please)\W+)*(?:cancel|stop)(?: (?:it|that|this))?\W*|取消吧?\W*"
)
# The measure word of a pick may be in another task's examples too: “订一张票”.
_THAT_ONE = re.compile(f"[这那]一?{MEASURE}")
_ANOTHER = re.compile(any_of("an?other|other|different|also|instead|again|later|not|no", "另|别|再|还|不"))
_WANTS_A_FACT = re.compile(
    any_of(r"what|why|how (?:long|much|many)|is there|are there", "多少|多久|几天|什么|收费|费用|有没有")
)


class ReplyReader(Protocol):
    def __call__(self, text: str, moment: ConversationState, *, without: Set[str]) -> Meaning:
        """A message as a reply to the open question, with none of the intents `without`."""


class TaskReader:
    def __init__(
        self, program: Program, intents: IntentReader, values: ValueReader, reply: ReplyReader
    ) -> None:
        self._program, self._values, self._reply = program, values, reply
        self._finder = RequestFinder(program, intents)

    def meaning(self, text: str, moment: ConversationState, reply: Meaning) -> Meaning:
        """`reply` is the message read with no thought of tasks."""
        program, node = self._program, self._program.nodes[moment.state]
        free = self._finder.intents - {*node.named_events, *(route.label for route in node.offers)}
        running = {program.tasks[task].intent for task in running_tasks(moment)}
        found = [each for each in self._requests(text, moment, reply) if each.intent in free]
        if self._is_a_side_question(text, found, reply):
            return Meaning(confidence=_WITH_VALUES)
        requests = [each for each in found if each.intent not in running]
        if requests:
            return self._with_requests(text, moment, reply, requests, free)
        if reply.intent in free and (reply.values or not found):
            reply = self._reply(text, moment, without=free)
        elif reply.intent in free and not moment.question and self._agrees(found[0], node):
            reply = replace(reply, intent="affirm")
        return replace(reply, also=tuple(intent for intent in reply.also if intent not in free))

    def _requests(self, text: str, moment: ConversationState, reply: Meaning) -> list[Request]:
        intents = self._finder.intents
        if reply.confidence == 1 and reply.intent not in (None, *_YES_OR_NO) and not reply.also:
            return [Request(reply.intent, 1, text, text, True)] if reply.intent in intents else []
        builtin = read_builtin(text)
        gives_up = moment.frames and _CANCELS_THIS.fullmatch(fold(text))
        if builtin.whole and (reply.intent in _YES_OR_NO or gives_up):
            return []
        bare = self._values.without_any_value(text, moment)
        if moment.frames:
            # The “order” of “sorry, order W1002” names the value, and asks for nothing.
            titles = (f"{name_as_words(n)} {self._program.variables[n].label}" for n in reply.values)
            for word in filter(str.isascii, words(fold(" ".join(titles)))):
                bare = re.sub(rf"(?i)\b{word}\b", " " * len(word), bare)
        if not self._program.item_lists.keys().isdisjoint(reply.values):
            bare = _THAT_ONE.sub(lambda match: " " * len(match[0]), bare)
        requests = self._finder.find(text, bare)
        if builtin.whole or reply.intent not in (None, *intents, *_YES_OR_NO):
            return [each for each in requests if each.is_named and each.confidence >= _DESPITE_AN_ANSWER]
        if self._program.nodes[moment.state].is_menu:
            return requests or self._implied_request(text, bare, reply)
        if self._values.account_asked_for(self._values.slots_at(moment)):
            requests = [each for each in requests if asks_for_something(each.part)]
        if reply.values:
            requests = [each for each in requests if each.is_asked_for]
            return [each for each in requests if each.is_named and each.confidence >= _DESPITE_AN_ANSWER]
        if moment.frames:
            requests = [
                each for each in requests if each.is_asked_for or each.confidence >= NEARLY_AN_EXAMPLE
            ]
        return [each for each in requests if each.is_clear]

    def _implied_request(self, text: str, bare: str, reply: Meaning) -> list[Request]:
        """“Is anything free on Thursday?” is too little like an example, but gives one task's values."""
        intent = self._finder.nearest(bare) if reply.values and asks_for_something(text) else None
        tasks = [self._program.tasks[name] for name in tasks_requested(self._program, [intent])]
        if intent and any(name in task.variables for task in tasks for name in reply.values):
            return [Request(intent, ACCEPTED, text, text, False)]
        return []

    def _is_a_side_question(self, text: str, requests: list[Request], reply: Meaning) -> bool:
        """Whether the design's knowledge answers the message better than a task does."""
        if not requests or len(requests) > 1 or not self._program.answer_to_aside(text):
            return False
        [request], nearness = requests, self._program.compiler.knowledge.nearness(text)
        if request.confidence == 1 or not is_a_question(request.part.strip()):
            return False
        return not request.is_named or nearness > request.confidence or bool(_WANTS_A_FACT.search(fold(text)))

    def _agrees(self, request: Request, node: Node) -> bool:
        """Whether it asks for what the agent offers to do: “cancel the visit” at “Cancel this visit?”."""
        text = request.part
        is_plain = request.is_named and not is_a_question(text) and not _ANOTHER.search(fold(text))
        return node.wants_a_yes and is_plain and self._finder.repeats(text, node.state.say, request.intent)

    def _with_requests(
        self, text: str, moment: ConversationState, reply: Meaning, requests: list[Request], free: Set[str]
    ) -> Meaning:
        node, first = self._program.nodes[moment.state], requests[0]
        intents = (*(each.intent for each in requests), *(each for each in reply.also if each not in free))
        rest = "".join(c if all(r.part[at] == " " for r in requests) else " " for at, c in enumerate(text))
        beside = self._reply(rest.strip(" ,，"), moment, without=free)
        if reply.intent in node.named_events and reply.intent not in _YES_OR_NO:
            return replace(reply, also=intents)
        is_answered = not node.is_menu and not first.is_urgent and _answers(beside, first, moment)
        if is_answered or (moment.frames and first.can_wait and len(requests) == 1):
            # These values wait for their own task, and must not pass for corrections in this one.
            taken = self._values.slots_at(moment).variables
            later = self._values_of([replace(each, share=each.part) for each in requests], moment)
            values = {name: value for name, value in later.items() if name not in taken} | beside.values
            return replace(
                beside, also=intents, values=values, confidence=max(beside.confidence, _WITH_VALUES)
            )
        values = self._values_of(requests, moment) | (
            beside.values if node.asks_for and not moment.frames else {}
        )
        confidence = reply.confidence if reply.intent == first.intent else Decimal(f"{first.confidence:.2f}")
        return Meaning(first.intent, intents[1:], values, None, max(confidence, _WITH_VALUES * bool(values)))

    def _values_of(self, requests: list[Request], moment: ConversationState) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for request in requests:
            [task] = tasks_requested(self._program, [request.intent])
            fresh = as_when_started(self._program, moment, task)
            slots = self._values.slots_at(fresh, [task])
            values = self._values.read(request.share.strip(), slots, fresh, None, True).values | values
        return values


def _answers(beside: Meaning, request: Request, moment: ConversationState) -> bool:
    """Whether the words beside a request answer the open question, so that the request waits its turn."""
    if beside.intent == "quit" or (moment.question and beside.intent == "deny"):
        return bool(moment.frames)
    if beside.intent == "deny" and not beside.values:
        return request.is_in_addition
    if not moment.frames and beside.intent not in _YES_OR_NO:
        return False
    return beside.intent == "affirm" or (bool(beside.values) and request.is_in_addition)
