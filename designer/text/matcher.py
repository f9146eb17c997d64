"""Intent classification: which of a design's own intents, or of the labels on offer, a message is about."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from designer.text.lexicon import FUNCTION_WORDS
from designer.text.memo import Recent
from designer.text.negation import gives_up_a_thing, refuses_likewise, split_refusal
from designer.text.normalize import any_of, spell_out, words

if TYPE_CHECKING:
    from designer.text.tfidf import Classifier, Similarity

ACCEPTED = 0.6

_EXPECTED_BONUS = 1.15
_SECOND_REQUEST = 0.8
_MOST_PARTS = 8
_JOINT = re.compile(
    any_of("and also|and then|and|also|plus|as well as", "另外|还有|顺便|然后|并且|而且|同时|以及|再|还要|和")
)


@dataclass(frozen=True, slots=True)
class Topic:
    intent: str
    confidence: float


class Topics:
    """An intent classifier trained on a few examples, with negation handling and a confidence score."""

    def __init__(self, examples: Sequence[tuple[str, str]]) -> None:
        """Each example is a text and its intent."""
        self._examples = [(spell_out(text), intent) for text, intent in examples]
        self._intents, self._rankings = frozenset(intent for _, intent in examples), Recent[list[Topic]](1024)

    @cached_property
    def _classifier(self) -> "Classifier":
        # NumPy takes longer to import than most commands take to run.
        from designer.text.tfidf import Classifier

        return Classifier(self._examples)

    def ranked(self, clauses: Sequence[str], expected: Collection[str] = ()) -> list[Topic]:
        """The intents for normalised clauses, likeliest first, including those below the threshold."""
        if not self._examples or not clauses:
            return []
        favoured = self._intents.intersection(expected)
        return self._rankings.get((tuple(clauses), favoured), lambda: self._rank(clauses, favoured)).copy()

    def _rank(self, clauses: Sequence[str], expected: Collection[str]) -> list[Topic]:
        text = " , ".join(clauses)
        ranking = self._classifier.rank(text)
        wanted, refused = zip(*map(split_refusal, clauses), strict=True)
        # An intent may itself be a refusal: “I don't want it any more”.
        if refusal := " ".join(filter(None, refused)):
            alike = [match for match in ranking[:3] if self._intent_is_this_refusal(refusal, match)]
            text = " , ".join(wanted)
            others = self._classifier.rank(text) if _has_content(text) else []
            ranking = alike + [match for match in others if all(match.intent != a.intent for a in alike)]
        topics = [
            Topic(match.intent, _confidence(match, _EXPECTED_BONUS if match.intent in expected else 1))
            for match in ranking
        ]
        return sorted(topics, key=lambda topic: -topic.confidence)

    def _intent_is_this_refusal(self, refusal: str, match: "Similarity") -> bool:
        """Whether the intent is itself about refusing the same thing."""
        examples = (text for text, intent in self._examples if intent == match.intent)
        giving_up = filter(gives_up_a_thing, examples) if gives_up_a_thing(refusal) else ()
        return any(refuses_likewise(refusal, example) for example in (match.nearest, *giving_up))

    def requests(self, clauses: Sequence[str], expected: Collection[str]) -> list[Topic]:
        """Multi-intent detection: what each part of a message clearly asks for, in the order said."""
        wanted = (split_refusal(clause)[0] for clause in clauses)
        parts = [part for clause in wanted for part in _JOINT.split(clause) if _has_content(part)]
        found: dict[str, Topic] = {}
        for part in parts[:_MOST_PARTS] if len(parts) > 1 else []:
            for topic in self.ranked([part.strip()], expected)[:1]:
                if topic.confidence >= _SECOND_REQUEST:
                    found.setdefault(topic.intent, topic)
        return list(found.values())

    def left_out_readings(self) -> Iterator[str | None]:
        """Leave-one-out predictions: for each example, the intent that the other examples would give it."""
        return iter(self._left_out_readings)

    @cached_property
    def _left_out_readings(self) -> list[str | None]:
        if len(self._examples) < 2:
            return [None] * len(self._examples)
        best = (ranking[0] for ranking in self._classifier.rank_each_left_out())
        return [match.intent if _confidence(match, 1) >= ACCEPTED else None for match in best]


def _has_content(text: str) -> bool:
    return not FUNCTION_WORDS.issuperset(words(text))


def _confidence(match: "Similarity", bonus: float) -> float:
    """Maps a similarity score to a confidence: 0.6 at the threshold, and nearing 1 above it."""
    ratio = max(match.score, 0)
    # Being expected settles a close call, but does not let unrelated text in.
    return ACCEPTED * ratio if ratio < 1 else 1 - (1 - ACCEPTED) / (ratio * bonus)
