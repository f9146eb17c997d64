"""Finds the tasks that a message requests, the words that belong to each, and the order wanted."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from designer.text.contrast import Contrast, is_affirmative
from designer.text.folding import fold
from designer.text.matcher import ACCEPTED, Topic
from designer.text.normalize import any_of, clauses, has_han, spell_out
from simulator.kernel import Program
from simulator.nlu.builtin_intents import read_builtin
from simulator.nlu.entities.free_text.descriptions import asks_for_something
from simulator.nlu.intents import IntentReader

_PART_START = re.compile(
    r"(?<=[;!?\n])|(?<=[,.])(?!\d)(?<!\bdr\.)|(?<!and )\b(?=then\b)"
    r"|\b(?=(?:and|but|so|plus|as well as|(?:before|after|once) (?:i|we|that|you|\w+ing))\b)"
    r"|(?=另外|还有|顺便|然后|并且|而且|同时|以及|但是|不过|还[要想得]|(?<![后想要我])再(?=\w\w))"
    r"|(?<=\w\w之[前后])(?!的)"
)
_LEADING_CLAUSE = re.compile(
    r"\b(?:before|after|once) (?:i|we) [^,.]{1,60}? (?=i(?:'d| need| want| have| must))"
)
_COMES_FIRST = re.compile(
    any_of(
        r"(?<!the )first(?! one| available)|before (?:that|this)|^\W*after (?:i|we|you|\w+ing)|^\W*once",
        "先|之后$",
    )
)
_COMES_LATER = re.compile(
    any_of(
        r"^\W*(?:but )?before (?:i|we|you|\w+ing)|after(?:wards| that| this)|later(?! (?:one|time|slot))"
        r"|when (?:we|you|this|that)\S* (?:\w+ )?(?:done|finished)|then",
        r"(?<![此这那])之前$|[等待]会|一会|[办弄约订]完|完了|然后|稍后|回头",
    )
)
_INSTEAD = re.compile(any_of("instead|actually|wait|rather", "其实|等等|改[成为]"))
_AS_WELL = re.compile(any_of("also|too|as well|and|but|plus", "另外|还[有要想得]|顺便|也"))
# “I booked a visit last week” tells what a request is about, and is none itself.
_BACKGROUND = re.compile(
    r"\b(?:i|we) (?:already |just )?(?:have(?! to)|had|made|got(?! to)|(?!need)\w+ed)\b"
    r"|^(?!.*[想要帮请]).*(?:之前|已经|上[次周]|昨天|我有|(?<![不算])了\w|过)"
)
_WISHES = re.compile(
    any_of(
        r"want|need|would (?:also )?(?:like|rather|love)|(?:have|got) to|must|should|let us|please|instead"
        r"|(?:i|we) (?:also )?(?:can|will) not|(?:can|could) (?:i|we|you)",
        "想|要|帮|请|麻烦|不了",
    )
)
_MOST_PARTS = 10
_NEAR_TIE, _FAR_AHEAD, _SOMEWHAT_LIKE = 0.08, 0.2, 0.3
# What a part of a message, or a request in the middle of a task, needs without a word of its own.
_CLEAR = 0.78


@dataclass(frozen=True)
class Request:
    intent: str
    confidence: float
    # The message with only this request's own part of it left, and with all that is not another's.
    part: str
    share: str
    # Whether it has a word that only its intent's examples have.
    is_named: bool
    # Whether it is put as a wish, a command or a question, and is not just a thing or a remark.
    is_asked_for: bool = True

    @property
    def is_clear(self) -> bool:
        return self.is_named or self.confidence >= _CLEAR

    @property
    def is_urgent(self) -> bool:
        return bool(_COMES_FIRST.search(fold(self.part).strip()))

    @property
    def can_wait(self) -> bool:
        return bool(_COMES_LATER.search(fold(self.part).strip())) and not self.is_urgent

    @property
    def is_in_addition(self) -> bool:
        return self.can_wait or bool(
            _AS_WELL.search(fold(self.part)) and not _INSTEAD.search(fold(self.part))
        )


class RequestFinder:
    def __init__(self, program: Program, intents: IntentReader) -> None:
        self._intents = intents
        self.intents = frozenset(task.intent for task in program.tasks.values() if task.intent)

    @cached_property
    def _contrast(self) -> Contrast:
        examples = self._intents.examples
        return Contrast([(spell_out(text), intent) for text, intent in examples if intent in self.intents])

    def find(self, text: str, bare: str) -> list[Request]:
        """The requests in the order wanted. `bare` is the text with its values blanked out."""
        edges = sorted({0, len(text), *(match.end() for match in _PART_START.finditer(fold(text)))})
        edges = sorted({*edges, *(match.end() for match in _LEADING_CLAUSE.finditer(fold(text)))})
        spans = [(start, end) for start, end in pairwise(edges) if text[start:end].strip()]
        refused = self._contrast.refused_in(spell_out(text))
        found: dict[str, tuple[int, Request]] = {}
        for start, end in spans[:_MOST_PARTS] if len(spans) > 1 else []:
            request = self._request(text, bare, start, end, refused)
            if request and request.is_clear:
                found.setdefault(request.intent, (start, request))
        parts = list(found.values())
        for is_plain in (lambda r: not _BACKGROUND.search(spell_out(r.part)), lambda r: r.is_named):
            parts = [(start, request) for start, request in parts if is_plain(request)] or parts[:1]
        whole = self._request(text, bare, 0, len(text), refused)
        if not parts or (whole and whole.is_named and not parts[0][1].is_named):
            return [whole] if whole else []
        starts = [0, *(start for start, _ in parts[1:]), len(text)]
        requests = [replace(r, share=_only(text, *starts[at : at + 2])) for at, (_, r) in enumerate(parts)]
        return sorted(requests, key=lambda request: request.can_wait - request.is_urgent)

    def nearest(self, bare: str) -> str | None:
        """The intent that a text is somewhat like, and much more so than any other."""
        spelled = spell_out(bare)
        ranked = self._intents.ranked(clauses(spelled))
        first, second = [*(topic.confidence for topic in ranked), 0, 0][:2]
        is_clear = first >= _SOMEWHAT_LIKE and first - second >= 2 * _NEAR_TIE
        return (
            ranked[0].intent
            if is_clear and not self._contrast.is_the_opposite(spelled, ranked[0].intent)
            else None
        )

    def repeats(self, text: str, question: str, intent: str) -> bool:
        return self._contrast.repeats(spell_out(text), spell_out(question), intent)

    def _request(self, text: str, bare: str, start: int, end: int, refused: set[str]) -> Request | None:
        wordings = list(dict.fromkeys([bare[start:end], text[start:end]]))
        builtin = read_builtin(wordings[-1])
        if builtin.whole and builtin.intent != "quit":
            return None
        topic = next(filter(None, (self._topic(each, refused) for each in wordings)), None)
        if topic is None or topic.intent not in self.intents:
            return None
        is_named = self._contrast.names(spell_out(wordings[0]), topic.intent)
        spelled = spell_out(wordings[-1])
        is_asked_for = bool(
            asks_for_something(wordings[-1])
            or _WISHES.search(spelled)
            or self._contrast.opens_like(spelled, topic.intent)
            or (has_han(spelled) and is_named)
        )
        return Request(topic.intent, topic.confidence, _only(text, start, end), text, is_named, is_asked_for)

    def _topic(self, text: str, refused: set[str]) -> Topic | None:
        """The likeliest intent, unless it is a task's and another task's is as likely."""
        spelled, contrast = spell_out(text), self._contrast
        near = [topic for topic in self._intents.ranked(clauses(spelled))[:3] if topic.intent not in refused]
        near = [topic for topic in near if not contrast.is_the_opposite(spelled, topic.intent)]
        ranked = [topic for topic in near if topic.confidence >= ACCEPTED]
        named = [topic for topic in near if topic.confidence > 0 and contrast.names(spelled, topic.intent)]
        is_just_that = len(named) == 1 and not contrast.has_new_words(spelled) and is_affirmative(spelled)
        if is_just_that and named[0].confidence >= _SOMEWHAT_LIKE and ranked[:1] in ([], named):
            # With its values gone, 我想约 is too short to be much like any example.
            return replace(named[0], confidence=max(named[0].confidence, _CLEAR))
        if len(ranked) < 2 or not self.intents.issuperset(topic.intent for topic in ranked[:2]):
            return next(iter(ranked), None)
        first, second = ranked[:2]
        is_near = first.confidence - second.confidence < _NEAR_TIE
        if contrast.names(spelled, first.intent, [second.intent]):
            return first
        if contrast.names(spelled, second.intent, [first.intent]):
            return second if is_near or not contrast.has_new_words(spelled) else first
        if first.confidence - second.confidence >= (
            _NEAR_TIE if contrast.has_new_words(spelled) else _FAR_AHEAD
        ):
            return first
        echoed = [
            a for a, b in ((first, second), (second, first)) if contrast.echoes(spelled, a.intent, b.intent)
        ]
        return echoed[0] if len(echoed) == 1 else None


def _only(text: str, start: int, end: int) -> str:
    return text[start:end].rjust(end).ljust(len(text))
