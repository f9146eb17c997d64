"""Adding personas. The ready ones name nothing but built-in intents, so they fit any design."""

from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal

from designer.edits.draft import Draft, id_for
from designer.model import Language
from designer.values import Document


@dataclass(frozen=True)
class Ready:
    label: dict[Language, str]
    # What a model plays the customer from.
    note: dict[Language, str]
    traits: Document


READY_PERSONAS = {
    "cooperative": Ready(
        {"en": "Cooperative", "zh": "配合的用户"},
        {
            "en": "Polite and prepared. Answers just what is asked, and usually accepts what is offered.",
            "zh": "礼貌，有备而来。问什么答什么，通常会接受给出的方案。",
        },
        {"prefers": {"affirm": Decimal(4), "deny": Decimal(1)}},
    ),
    "impatient": Ready(
        {"en": "Impatient", "zh": "没耐心的用户"},
        {
            "en": "In a hurry. Types a few words, hates being asked twice, and leaves if it drags on.",
            "zh": "赶时间。每次只打几个字，讨厌被重复提问，拖久了就走。",
        },
        {
            "habits": {"quit": Decimal("0.05"), "no_match": Decimal("0.05")},
            "emotion": {"start": Decimal("0.3"), "per_miss": Decimal("0.25")},
            "patience": 6,
        },
    ),
    "confused": Ready(
        {"en": "Confused", "zh": "糊涂的用户"},
        {
            "en": "Unsure what is being asked. Means well, but answers beside the point or falls silent.",
            "zh": "不太明白对方在问什么。经常答非所问或者不说话，但没有恶意。",
        },
        {
            "habits": {"no_match": Decimal("0.3"), "no_input": Decimal("0.1")},
            "emotion": {"per_miss": Decimal("0.05")},
            "patience": 20,
        },
    ),
    "angry": Ready(
        {"en": "Angry", "zh": "生气的用户"},
        {
            "en": "Already let down once, and says so. Refuses most offers, and flares up if misunderstood.",
            "zh": "已经失望过一次，一开口就抱怨。多数方案都不接受，被误解时更加恼火。",
        },
        {
            "prefers": {"affirm": Decimal(1), "deny": Decimal(3)},
            "habits": {"quit": Decimal("0.03"), "no_match": Decimal("0.1")},
            "emotion": {"start": Decimal("0.8"), "per_miss": Decimal("0.1")},
            "patience": 12,
        },
    ),
    "quitter": Ready(
        {"en": "Quitter", "zh": "容易放弃的用户"},
        {
            "en": "Only half interested. Says “forget it” as soon as anything takes effort.",
            "zh": "本来就不太上心。稍微有点麻烦就说“算了”。",
        },
        {"habits": {"quit": Decimal("0.35"), "no_input": Decimal("0.05")}, "patience": 10},
    ),
}


def add_persona(draft: Draft, label: str) -> str:
    return _add(draft, label, {"label": label})


def add_ready_persona(draft: Draft, name: str) -> str:
    ready, language = READY_PERSONAS[name], draft.design.language
    words = {"label": ready.label[language], "note": ready.note[language]}
    return _add(draft, name, words | deepcopy(ready.traits))


def _add(draft: Draft, name: str, persona: Document) -> str:
    persona_id = id_for(name, draft.get(("personas",)) or {})
    draft.put(("personas", persona_id), persona)
    return persona_id
