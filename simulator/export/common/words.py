"""A design's parts, and the phrases that are looked up by a key, in the design's language."""

from collections.abc import Iterable
from decimal import Decimal

from designer.analysis.labels import duration
from designer.expressions import formula_in
from designer.expressions.describe import describe, describe_line
from designer.model import Design, Section
from designer.model.repair import repair_label
from designer.values import Value
from simulator.export.common.phrases import phrases
from simulator.narratives.names import value_words

_SECTIONS: tuple[Section, ...] = ("capabilities", "goals", "constraints", "variables", "intents", "scenarios")


class Words:
    def __init__(self, design: Design) -> None:
        self.design = design

    def __call__(self, key: str, **parts: object) -> str:
        return phrases(self.design.language)[key].format_map(parts)

    def joined(self, items: Iterable[str], by: str = "comma") -> str:
        return self(by).join(dict.fromkeys(filter(None, items)))

    def labels(self, section: Section, names: Iterable[str]) -> str:
        return self.joined(self.design.label_of(section, name) for name in names)

    def condition(self, source: str) -> str:
        return source and describe(self.design, source)

    def duration(self, seconds: Decimal) -> str:
        return duration(seconds, self.design.language)

    def line(self, template: str) -> str:
        """What the agent says, with labels in its holes."""
        return describe_line(self.design, template)

    def value(self, value: Value) -> str:
        return value_words(value)

    def writes(self, entries: dict[str, Value]) -> str:
        def written(value: Value) -> str:
            formula = formula_in(value)
            return self.value(value) if formula is None else self.condition(formula.strip())

        return self.joined(
            (f"{self.condition(key)} ← {written(v)}" for key, v in entries.items()), "semicolon"
        )

    def place(self, place: tuple[str, ...]) -> str:
        """The label of the part that a place in the design belongs to."""
        match place:
            case ("flow", "states", state, *_):
                return self.design.label_of("states", state)
            case ("flow", "anywhere", *_):
                return self("anywhere")
            case ("agents" | "ordering" | "knowledge" as kind, name, *_):
                part = getattr(self.design, kind).get(name)
                return str(part.label or name) if part else name
            case ("repair", name, *_):
                return repair_label(name)
            case (kind, name, *_) if kind in _SECTIONS:
                return self.design.label_of(_SECTIONS[_SECTIONS.index(kind)], name)
        return self({"settings": "reminder", "goals": "goals"}.get(place[0], "flow") if place else "flow")
