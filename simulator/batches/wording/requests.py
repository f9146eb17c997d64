"""Words a request for an intent, or for an arrow by its label."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from designer.model.date_format import MONTHS, WEEKDAYS
from designer.model.scenarios import Persona
from designer.text.normalize import any_of, name_as_words, sameness_keys, words
from designer.values import show
from simulator.batches.wording.voice import Voice
from simulator.kernel import Program

# How often a request is the label in a sentence: at first, and once the agent has named what it can do.
_LABEL_SHARE, _LABEL_SHARE_AFTER_A_MISS = 0.3, 0.8
_VERB = re.compile(
    r"(?:activate|add|amend|apply|arrange|ask|block|book|browse|buy|call|cancel|change|check|choose|claim|close"
    r"|complain|confirm|contact|create|delete|dispute|download|edit|exchange|extend|file|find|fix|freeze|get"
    r"|hire|join|keep|know|learn|leave|log|look|make|modify|move|open|order|pause|pay|pick|place|redirect"
    r"|register|remove|renew|rent|replace|report|request|reschedule|reserve|reset|return|schedule|search|see"
    r"|sell|send|set|sign|speak|start|stop|submit|swap|switch|talk|top|track|transfer|unlock|update|upgrade"
    r"|view|withdraw)\b(?! (?:status|number|details|history|problem|issue|question|policy)$)"
    r"|预[约订定]|取消|申请|修改|办|查|退|换|改|买|购买|订|找|转|咨询|投诉|报[修名失]|挂[号失]|开[通具发]|注[册销]"
    r"|更[换改新]|续|缴|支付|充值|寄|重置|提交|了解|联系"
)
# A label often describes the customer: “Wants an account”.
_THIRD_PERSON = re.compile(
    r"^(?:(?:the )?(?:customer|user|caller) |客户|用户)?(?:(?:wants|needs|asks) to |想?要(?=..)|想)?"
)
_WANTED = re.compile(r"(?:wants|needs|asks? for|requests) (.+)")
_DESCRIBES = re.compile(r"[a-z]+(?:[^s]s|ed) |gave |.* or |.*或")
_ASKS = re.compile(
    r"(?:can|could|will|would|do (?:you|i)|does|is|are|how|what|where|when|why|has)\b[^.?!]*", re.I
)
_WISH = re.compile(r"(?:I|we)(?:'d like| would like| want| need)\b|我?[想要]|帮我|给我")
_IS_POLITE = re.compile(r"(?i)please|thank|谢|麻烦")
_GREETS = re.compile(r"(?i)(?:hi|hello|hey|good \w+)\b|[你您]好")
_A_DAY = any_of(
    "|".join([*MONTHS["en"][:4], *MONTHS["en"][5:], *WEEKDAYS["en"], "today|tonight|tomorrow"]).lower(),
    "[今明后]天|(?:周|星期)[一二三四五六日天]",
)
_A_NUMBER = any_of("two|three|four|five|six|seven|eight|nine|ten", r"\d|[两三四五六七八九十][个位人张件天]")
_A_NAME = re.compile(r"(?<=[a-z,] )(?!I\b)[A-Z]")


class Request(NamedTuple):
    text: str
    left_out: frozenset[str] = frozenset()
    # Whether it is a real customer's whole message, which needs no greeting.
    is_real: bool = False


class Requests:
    def __init__(self, program: Program) -> None:
        self._program, self._design = program, program.design
        self._examples: dict[str, list[Request]] = {}

    def examples_like(self, text: str) -> frozenset[str]:
        """The design's examples that are this text, word for word."""
        return frozenset(each for key in sameness_keys(text) for each in self._examples_by_key.get(key, ()))

    def request(
        self, intent: str, persona: Persona, was_missed: bool, has_facts: bool, voice: Voice
    ) -> Request:
        """With `has_facts`, values will be added, so a real opening must have none of its own."""
        said = [text for text in persona.says.get(intent, ()) if text.strip()]
        said = [text for text in said if not (has_facts and self._states_a_fact(text))]
        examples, label = self._usable_examples(intent), self._label(intent)
        is_sayable = bool(label) and not _describes(label)
        if was_missed:
            share = _LABEL_SHARE_AFTER_A_MISS if is_sayable else _LABEL_SHARE
        else:
            share = _LABEL_SHARE if is_sayable and not said and not self.examples_like(label) else 0
        if not (said or examples) or voice.chance(share):
            return Request(in_a_sentence(label or name_as_words(intent).lower(), voice))
        if said:
            text = voice.pick(said)
            return Request(as_a_clause(text), self.examples_like(text), is_real=True)
        return voice.pick(examples)

    def _label(self, intent: str) -> str:
        declared = self._design.intents[intent]
        titles = (task.label for task in self._design.tasks.values() if task.intent == intent)
        return ("" if declared.is_named_after_a_message else declared.label) or next(filter(None, titles), "")

    def _usable_examples(self, intent: str) -> list[Request]:
        if intent not in self._examples:
            declared = self._design.intents[intent]
            public = [example for example in declared.public_examples if sameness_keys(example)]
            plain = [example for example in public if not self._states_a_fact(example)]
            taught_by = {*declared.examples, self._label(intent)} - {""}
            found = self._examples[intent] = []
            for example in plain or ([] if self._label(intent) else public):
                same = {text for text in taught_by if {*sameness_keys(text)} & {*sameness_keys(example)}}
                # With nothing left to know the intent by, no wording at all could be understood.
                found.append(Request(_as_a_request(example), frozenset(same if taught_by - same else ())))
        return self._examples[intent]

    def _states_a_fact(self, text: str) -> bool:
        """“A table for two on Friday” would give values that are not this customer's."""
        takes_text = any(self._design.variables[name].type == "text" for name in self._program.collected)
        return bool(self._facts.search(text.lower()) or (takes_text and _A_NAME.search(text)))

    @cached_property
    def _facts(self) -> re.Pattern[str]:
        variables = [self._design.variables[name] for name in sorted(self._program.collected)]
        types = {variable.type for variable in variables}
        values = [show(each).lower() for v in variables for each in (*v.options, *v.examples)]
        synonyms = (text for v in variables for texts in v.synonyms.values() for text in texts)
        values += [text.lower() for text in synonyms if len(words(text)) > 1]
        patterns = [rf"(?<![a-z]){re.escape(value)}(?![a-z])" for value in values if len(value) > 1]
        patterns += [_A_DAY] if types & {"date", "datetime"} else []
        patterns += [_A_NUMBER] if types & {"number", "money", "time"} else [r"\d"] if types else []
        return re.compile("|".join(patterns) or "(?!)")

    @cached_property
    def _examples_by_key(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for intent in self._design.intents.values():
            for example in intent.examples:
                for key in sameness_keys(example):
                    found[key].append(example)
        return found


def in_a_sentence(label: str, voice: Voice) -> str:
    """“Book a visit” as “I'd like to book a visit”."""
    text = _own_words(label)
    if wanted := _WANTED.fullmatch(text):
        return voice.say("label.wanted", x=wanted[1])
    if _VERB.match(text.lower()):
        return voice.say("label.verb", x=text)
    if text.startswith("has "):
        return "I have" + text.removeprefix("has")  # not shown
    return voice.say("label.other", x=as_a_clause(label))


def _own_words(label: str) -> str:
    return _THIRD_PERSON.sub("", as_a_clause(label).rstrip("?？"))


def _describes(label: str) -> bool:
    """Whether it tells of the customer in words that it would not use, as “Complains about a delay” does."""
    text = _own_words(label)
    return bool(_DESCRIBES.match(text)) and not _WANTED.fullmatch(text) and not text.startswith("has ")


def as_a_clause(sentence: str) -> str:
    """Without its capital and its full stop, so that it can stand inside a longer message."""
    text = sentence.strip().rstrip(".!。！") or sentence
    return text[0].lower() + text[1:] if re.match(r"(?!I\b)[A-Z](?:[a-z]| )", text) else text


def _as_a_request(example: str) -> str:
    text = as_a_clause(example)
    return text + "?" if _ASKS.fullmatch(text) else text


def with_a_tail(request: str, stands_alone: bool, voice: Voice) -> str:
    """Only a wish takes a “please”. “It came broken” and “Where is it?” do not."""
    if not voice.chance(0.3) or _IS_POLITE.search(request):
        return request
    is_a_wish = _WISH.match(request) or _VERB.match(request)
    if stands_alone and is_a_wish and not re.search("[,.?，。？吗]", request):
        return voice.say("tail", x=request)
    return voice.join([request, voice.say("thanks" if re.search("[?？吗]", request) else "remark")], "stop")


def with_a_lead_in(request: str, is_opening: bool, was_missed: bool, voice: Voice) -> str:
    if _GREETS.match(request) or not voice.chance(0.6 if is_opening else 0.35):
        return request
    return voice.say("again" if was_missed else "opening" if is_opening else "going_on", x=request)
