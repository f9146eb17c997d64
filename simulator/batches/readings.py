"""A cache of what the understanding made of each sentence, shared by the batches that Compare plays."""

import re
from dataclasses import fields, replace
from decimal import Decimal
from functools import lru_cache
from hashlib import blake2b
from operator import attrgetter

from designer.model import Design
from designer.text.encoder import current_encoder
from designer.text.memo import Recent
from designer.values import from_json, to_json
from simulator.batches.wording import Sentence
from simulator.kernel import ConversationState, Meaning
from simulator.nlu import OfflineLanguage
from simulator.runner.compiled import CompiledDesign, compiled_design
from simulator.statespace.fingerprints import Fingerprints

# Enough for the usual batch of a talkative design. A reading takes about 600 bytes.
_MOST_READINGS = 16_000
_MOST_DESIGNS = 4
_IN_BULK = ("variables", "table_changes")
_THE_REST = attrgetter(*(f.name for f in fields(ConversationState) if f.compare and f.name not in _IN_BULK))
_READS_THE_PAST = re.compile(
    r"\b(?:turns|message|intent|confidence|emotion|elapsed|now|visits\(|calls\(|asked\()"
)
_ZERO = Decimal(0)

_shared = Recent[tuple[OfflineLanguage, Recent[Meaning]]](_MOST_DESIGNS)


class Readings:
    """Designs that differ only in their personas, or in their tools' odds and delays, read alike."""

    def __init__(self, design: Design) -> None:
        compiled, self._fingerprint = compiled_design(design), Fingerprints()
        self._needs_the_past = any(map(_READS_THE_PAST.search, _worked_out_to_read(design)))
        self._language, self._meanings = _shared.get(
            (_without_odds(compiled), current_encoder()),
            lambda: (compiled.language, Recent(_MOST_READINGS)),
        )

    def of(self, sentence: Sentence, moment: ConversationState) -> Meaning:
        """Its emotion is not to be relied on."""
        moment = moment if self._needs_the_past else _without_the_past(moment)
        key = sentence.text, sorted(sentence.left_out), self._fingerprint.of_values(moment), _THE_REST(moment)
        return self._meanings.get(
            _digest(repr(key)),
            lambda: self._language.leaving_out(sentence.left_out).understand(sentence.text, moment),
        )


def _worked_out_to_read(design: Design) -> list[str]:
    """The expressions that understanding evaluates: items on offer, formulas, and the open question's."""
    variables, asks = design.variables.values(), (s for s in design.flow.states.values() if s.kind == "ask")
    wordings = [*(state.say for state in asks), *(text for v in variables for text in (v.show, v.prompt))]
    holes = (hole for wording in wordings for hole in re.findall(r"\{[^{}]*\}", wording))
    return [*holes, *(text for each in variables for text in (each.source, each.formula))]


def _without_the_past(moment: ConversationState) -> ConversationState:
    """Customers who came to the same point by different ways then share a reading."""
    return replace(
        moment,
        turns=0,
        steps=0,
        inputs_in_step=0,
        visits=dict.fromkeys(moment.visits, 1),
        calls={},
        asked=(),
        marks=(),
        last_ask=None,
        answered={moment.state: "open"} if moment.asks_again else {},
        message=None,
        intent=None,
        confidence=None,
        emotion=_ZERO,
        entered_at=_ZERO,
        elapsed=_ZERO if moment.now[:10] == moment.began[:10] else moment.elapsed,
    )


@lru_cache(maxsize=_MOST_DESIGNS)
def _without_odds(compiled: CompiledDesign) -> bytes:
    document = from_json(compiled.text)
    for capability in document.get("capabilities", {}).values():
        for outcome in capability.get("outcomes", {}).values():
            outcome.pop("weight", None)
            outcome.pop("seconds", None)
    return _digest(to_json(document))


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()
