"""The fixed words of exported documents, and the names of a design's parts, in the design's language."""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from pathlib import Path

from ruamel.yaml import YAML

from designer.captions import duration
from designer.expressions import formula_in
from designer.expressions.describing import describe
from designer.expressions.templates import holes
from designer.model import Design, Section
from designer.values import Value, show

_SECTIONS: tuple[Section, ...] = ("capabilities", "goals", "constraints", "variables", "intents", "scenarios")


@cache
def phrases() -> dict[str, list[str]]:
    """Each in English and then in Chinese."""
    text = Path(__file__).with_name("words.yaml").read_text(encoding="utf-8")
    loaded: dict[str, list[str]] = YAML(typ="safe").load(text)
    return loaded


class Words:
    def __init__(self, design: Design) -> None:
        self.design = design
        self.chinese = design.language == "zh"

    def __call__(self, key: str, *parts: object) -> str:
        return phrases()[key][self.chinese].format(*parts)

    def counted(self, key: str, count: int, *parts: object) -> str:
        """A phrase that has a form of its own for one."""
        return self(f"{key}.one" if count == 1 else key, f"{count:,}", *parts)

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
        for start, end in reversed(list(holes(template))):
            template = template[:start] + self.condition(template[start:end]) + template[end:]
        return template

    def writes(self, entries: dict[str, Value]) -> str:
        def written(value: Value) -> str:
            formula = formula_in(value)
            return (show(value) or self("nothing")) if formula is None else self.condition(formula.strip())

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
            case (kind, name, *_) if kind in _SECTIONS:
                return self.design.label_of(_SECTIONS[_SECTIONS.index(kind)], name)
        return self({"settings": "reminder", "goals": "goals"}.get(place[0], "flow") if place else "flow")
