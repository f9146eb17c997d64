"""Embedding features: how near an English candidate is to a variable's examples and to typical values."""

from functools import cache, cached_property

from designer.text.encoder import Embedding, Encoder
from simulator.nlu.entities.free_text.features import Features
from simulator.nlu.entities.free_text.fields import TextField

_TYPICAL = {  # not shown
    "person": "john smith, maria, wei chen, ahmed khan, emily, mr okafor, sofia rossi, david, anna novak",
    "city": "chicago, manchester, san antonio, osaka, springfield, boulder, lyon, mumbai, oakland, newark",
    "address": "12 high street, 450 oak avenue, 7 mill lane, 2200 main st apt 4",
    "title": "the golden dragon, luigi's, blue moon cafe, grand plaza, acme holdings, the last kingdom",
    "talk": "help, something, a question, problem, cheap, nice, information, a friend, later, ridiculous",
}
_MEASURED_AS = {"place": ("city", "address", "title"), "code": (), "thing": ()}
# Cosines are spread out, so that one penalty on the size of weights suits these features and the others.
_STRETCH = 5


class Sense:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._centre = cache(self._mean)

    def features(self, text: str, field: TextField) -> Features:
        vector = self._encoder(text.lower())
        typical = {kind: float(vector @ centre) for kind, centre in self._typical.items()}
        own = _MEASURED_AS.get(field.kind, (field.kind,))
        compared = typical if own else ("person", "city", "talk")
        found = {f"like_{kind}": typical[kind] for kind in compared}
        found["like_label"] = float(vector @ self._encoder(field.title))
        if own:
            others = (cosine for kind, cosine in typical.items() if kind not in own)
            found["margin"] = max(typical[kind] for kind in own) - max(others)
        if examples := tuple(example.lower() for example in field.examples[-12:]):
            found["like_examples"] = float(vector @ self._centre(examples)) - 0.35
            found["like_an_example"] = max(float(vector @ self._encoder(text)) for text in examples) - 0.35
            found["examples_over_talk"] = found["like_examples"] + 0.35 - typical["talk"]
        shared = {name: cosine for name, cosine in found.items() if "example" in name or name == "margin"}
        by_kind = {f"sense {field.kind} {name}": _STRETCH * cosine for name, cosine in found.items()}
        return by_kind | {f"sense  {name}": _STRETCH * cosine for name, cosine in shared.items()}

    @cached_property
    def _typical(self) -> dict[str, Embedding]:
        return {kind: self._mean(tuple(values.split(", "))) for kind, values in _TYPICAL.items()}

    def _mean(self, texts: tuple[str, ...]) -> Embedding:
        total = sum(map(self._encoder, texts[1:]), self._encoder(texts[0]))
        mean: Embedding = total / float(total @ total) ** 0.5
        return mean
