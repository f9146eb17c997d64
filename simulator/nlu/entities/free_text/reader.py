"""The log-linear span model: which span of a message is the value of each text variable, and how likely."""

import json
import math
import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import repeat
from operator import mul

from designer.model import Design
from designer.text.encoder import Encoder
from designer.text.folding import fold
from simulator.nlu.entities.free_text.candidates import Span, Utterance
from simulator.nlu.entities.free_text.embeddings import Sense
from simulator.nlu.entities.free_text.features import TAUGHT, Describer, Features, Setting
from simulator.nlu.entities.free_text.fields import TextField, is_free_text, text_field
from simulator.nlu.entities.free_text.surface_patterns import STREET, STREET_ZH

Weights = dict[str, float]

# From these probabilities on a value is stored. One that is volunteered needs more, because a wrong one
# silences its question, while a missed one only costs that question.
SURE, SURE_UNASKED = 0.6, 0.75
# From this one on, a value that was asked for is read back. The second is for one that is all of a reply.
WORTH_ASKING, WORTH_ASKING_ALONE = 0.2, 0.03

_SHORTLIST = 5
# A score is the log of the odds against “the message has no value for this variable”.
_HOPELESS = -7
_TAUGHT = 3
_BEAM = 64


@dataclass(frozen=True)
class Found:
    name: str
    value: str
    start: int
    end: int
    probability: float
    was_asked_for: bool = True

    @property
    def is_sure(self) -> bool:
        return self.probability >= (SURE if self.was_asked_for else SURE_UNASKED)


@dataclass(frozen=True)
class Candidate:
    span: Span
    features: Features


@cache
def fitted_weights() -> dict[str, Weights]:
    """The model's weights: `wording` for use without embeddings, and `sense` for use with them."""
    weights: dict[str, Weights] = json.loads(files(__package__).joinpath("weights.json").read_text("utf-8"))
    return weights


def score(features: Features, weights: Weights) -> float:
    fitted: float = sum(map(mul, map(weights.get, features, repeat(0.0)), features.values()))
    # What the team has taught must hold, however odd it looks.
    return max(fitted + _TAUGHT, _TAUGHT) if TAUGHT in features else fitted


class TextReader:
    def __init__(
        self, design: Design, encoder: Encoder | None, weights: dict[str, Weights] | None = None
    ) -> None:
        self._design, self._weights = design, weights
        self._sense = Sense(encoder) if encoder else None

    @cached_property
    def fields(self) -> dict[str, TextField]:
        design, collected = self._design, self._design.collected
        names = (name for name, each in design.variables.items() if name in collected and is_free_text(each))
        return {name: text_field(design, name) for name in names}

    def read(self, utterance: Utterance, setting: Setting) -> list[Found]:
        """The likeliest value of each variable, however unlikely."""
        weights = self._weights or fitted_weights()
        odds: dict[str, dict[Span, float]] = {}
        for field, candidates in self.candidates(utterance, setting).items():
            shortlist = self.shortlist(utterance, field, candidates, weights["wording"])
            used = weights["sense" if self._weighs_sense(utterance) else "wording"]
            odds[field.name] = {each.span: math.exp(score(each.features, used)) for each in shortlist}
        return [
            Found(
                name,
                value_of(utterance, span, self.fields[name]),
                *utterance.place(span),
                probability,
                name in {*setting.asked, *setting.shown},
            )
            for name, (span, probability) in _likeliest(odds).items()
        ]

    def candidates(self, utterance: Utterance, setting: Setting) -> dict[TextField, list[Candidate]]:
        fields = [field for field in setting.fields if field.kind != "account"]
        if not fields:
            return {}
        known = [example for field in fields for example in field.examples]
        spans, describer = utterance.spans(known), Describer(utterance, setting)
        return {
            field: [
                Candidate(span, describer.features(span, field))
                for span in spans
                if not _is_another_value(utterance, span, field)
            ]
            for field in fields
        }

    def shortlist(
        self, utterance: Utterance, field: TextField, candidates: list[Candidate], wording: Weights
    ) -> list[Candidate]:
        """The few best candidates by wording.

        Only they get embedding features, which take most of the time.
        """
        scored = sorted(((score(each.features, wording), each) for each in candidates), key=lambda s: -s[0])
        best = [each for points, each in scored[:_SHORTLIST] if points > _HOPELESS]
        if not (self._sense and self._weighs_sense(utterance)):
            return best
        return [
            Candidate(each.span, each.features | self._sense.features(utterance.words_of(each.span), field))
            for each in best
        ]

    def _weighs_sense(self, utterance: Utterance) -> bool:
        return self._sense is not None and not utterance.is_chinese


def value_of(utterance: Utterance, span: Span, field: TextField) -> str:
    """The span's text, less a person's possessive: “Ada's account” gives Ada, but a restaurant keeps it."""
    text = utterance.words_of(span)
    return re.sub("['’]s$", "", text) if field.kind == "person" else text


def _is_another_value(utterance: Utterance, span: Span, field: TextField) -> bool:
    """Whether the span is a typed value instead: “Friday” is no name, though “Pier 39” is a place."""
    tokens, text = utterance.within(span), utterance.words_of(span)
    typed = {token.typed for token in tokens if token.typed}
    if not typed or field.kind in ("code", "title") or fold(text) in map(fold, field.examples):
        return False
    if all(token.typed or token.is_glue for token in tokens) or re.search(r"\d{7}", text):
        return True
    if field.kind in ("person", "city"):
        # Chinese names and cities have numerals in them.
        return not utterance.is_chinese or bool(typed - {"number"})
    is_a_street = STREET.search(fold(text)) or STREET_ZH.search(fold(text))
    return not is_a_street and not typed.isdisjoint({"option", "time", "datetime", "amount"})


def _likeliest(odds: dict[str, dict[Span, float]]) -> dict[str, tuple[Span, float]]:
    """Each variable's best span and its marginal probability, over assignments that do not overlap."""
    pairings: list[tuple[float, dict[str, Span]]] = [(1, {})]
    for name, spans in odds.items():
        grown = [
            (weight * factor, taken | {name: span})
            for weight, taken in pairings
            for span, factor in spans.items()
            if not any(map(span.overlaps, taken.values()))
        ]
        pairings = sorted(pairings + grown, key=lambda pairing: -pairing[0])[:_BEAM]
    total = sum(weight for weight, _ in pairings)
    shares: dict[str, dict[Span, float]] = {}
    for weight, taken in pairings:
        for name, span in taken.items():
            shares.setdefault(name, {})[span] = shares.get(name, {}).get(span, 0) + weight / total
    return {name: max(spans.items(), key=lambda entry: entry[1]) for name, spans in shares.items()}
