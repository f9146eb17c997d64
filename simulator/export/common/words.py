"""Labels for a design's parts, conditions and values. Callers are inside `speaking(design.language)`."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Literal

from designer.analysis.labels import duration
from designer.expressions import formula_in
from designer.expressions.describe import describe, describe_line
from designer.i18n import tr, trc
from designer.model import Design, GoalStatus, Section
from designer.model.repair import repair_label
from designer.values import Value
from simulator.conversation.verdict import VERDICTS, Verdict
from simulator.narratives.names import value_words

_SECTIONS: tuple[Section, ...] = ("capabilities", "goals", "constraints", "variables", "intents", "scenarios")

Separator = Literal["comma", "semicolon", "colon", "dash"]


def verdict_label(verdict: Verdict) -> str:
    return tr(VERDICTS[verdict].words)


def status_labels() -> dict[GoalStatus, str]:
    return {
        "met": trc("report", "✓ Met"),
        "failed": trc("report", "✕ Failed"),
        "unmet": trc("report", "✕ Not met"),
        "pending": trc("report", "Pending"),
        "inactive": trc("report", "Not in play"),
    }


def layer_label(layer: str | None) -> str:
    labels = {
        "perception": trc("report", "Finds out"),
        "reasoning": trc("report", "Decides"),
        "action": trc("report", "Changes something"),
        "metacognition": trc("report", "Checks its own work"),
    }
    return labels[layer] if layer else trc("report", "Not sorted yet")


def diagram_title(diagram: str) -> str:
    return {
        "flow": trc("report", "Flow"),
        "goals": trc("report", "Goal tree"),
        "capabilities": trc("report", "Tool map"),
    }[diagram]


class Words:
    def __init__(self, design: Design) -> None:
        self.design = design

    def joined(self, items: Iterable[str], by: Separator = "comma") -> str:
        """Without empty items and repeats."""
        separators = {
            "comma": trc("between items", ", "),
            "semicolon": trc("between clauses", "; "),
            "colon": trc("after a label", ": "),
            "dash": " — ",
        }
        return separators[by].join(dict.fromkeys(filter(None, items)))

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

    def written(self, value: Value) -> str:
        """A value in the design, which may be a formula."""
        formula = formula_in(value)
        return self.value(value) if formula is None else self.condition(formula.strip())

    def writes(self, entries: dict[str, Value]) -> str:
        return self.joined(
            (f"{self.condition(key)} ← {self.written(v)}" for key, v in entries.items()), "semicolon"
        )

    def place(self, place: tuple[str, ...]) -> str:
        """The label of the part that a place in the design belongs to."""
        match place:
            case ("flow", "states", state, *_):
                return self.design.label_of("states", state)
            case ("flow", "anywhere", *_):
                return trc("report", "From anywhere")
            case ("agents" | "tasks" | "ordering" | "knowledge" as kind, name, *_):
                part = getattr(self.design, kind).get(name)
                return str(part.label or name) if part else name
            case ("repair", name, *_):
                return repair_label(name)
            case (kind, name, *_) if kind in _SECTIONS:
                return self.design.label_of(_SECTIONS[_SECTIONS.index(kind)], name)
            case ("settings", *_):
                return trc("report", "The reminder")
        return diagram_title("goals" if place[:1] == ("goals",) else "flow")
