"""A cache of what the understanding made of each sentence, shared by the batches that Compare plays."""

from dataclasses import fields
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

_shared = Recent[tuple[OfflineLanguage, Recent[Meaning]]](_MOST_DESIGNS)


class Readings:
    """Designs that differ only in their personas, or in their tools' odds and delays, read alike."""

    def __init__(self, design: Design) -> None:
        compiled, self._fingerprint = compiled_design(design), Fingerprints()
        self._language, self._meanings = _shared.get(
            (_without_odds(compiled), current_encoder()),
            lambda: (compiled.language, Recent(_MOST_READINGS)),
        )

    def of(self, sentence: Sentence, moment: ConversationState) -> Meaning:
        values = [(name, self._fingerprint(value)) for name, value in moment.variables.items()]
        changes = [(name, self._fingerprint(list(rows))) for name, rows in moment.table_changes.items()]
        key = sentence.text, sorted(sentence.left_out), values, changes, _THE_REST(moment)
        return self._meanings.get(
            _digest(repr(key)),
            lambda: self._language.leaving_out(sentence.left_out).understand(sentence.text, moment),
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
