"""Every place in a design that names another part. Checking and renaming both work from this one list."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from designer.expressions import formula_in
from designer.expressions.templates import holes
from designer.model import Design, Section
from designer.model.builtins import HERE
from designer.model.memo import per_object
from designer.values import Document

# Besides the id of a part: an arrow's event, an expression, a line to say, the key of a `set` entry,
# and an expression or a line that may read `row`.
Role = Section | Literal["event", "expression", "template", "target", "row_expression", "row_template"]

_STATE = "flow.states.*"
_ARROWS = (f"{_STATE}.next.*", "flow.anywhere.*")
_OUTCOME = "capabilities.*.outcomes.*"
_SAMPLE = "capabilities.*.samples.*"
_LINE, _EXPECT = "scenarios.*.script.*", "scenarios.*.expect"
_SELECTIONS = [f"capabilities.*.{verb}" for verb in ("find", "change", "remove")]
_SETS = [f"{owner}.set" for owner in (_STATE, *_ARROWS, _OUTCOME, _LINE, "scenarios.*.force.*.*")]

# `*` is every value of a list or mapping, and `#` every key of a mapping.
_PATTERNS: dict[Role, list[str]] = {
    "states": [
        "flow.start",
        "tasks.*.start",
        *(f"{arrow}.{key}" for arrow in _ARROWS for key in ("to", "return_to")),
        "flow.anywhere.*.except.*",
        *(f"{_EXPECT}.{key}.*" for key in ("path", "visited", "not_visited")),
        f"{_LINE}.choose",
        f"{_LINE}.override.to",
        "scenarios.*.plans.#",
        "scenarios.*.captions.*.state",
        "review.remarks.*.state",
        "layout.flow.#",
    ],
    "variables": [
        f"{_STATE}.collect.*",
        f"{_STATE}.handoff.include.*",
        f"{_STATE}.achieve.*",
        "agents.*.inputs.*",
        "agents.*.outputs.*",
        f"{_LINE}.override.set.#",
        "scenarios.*.usual.#",
        "capabilities.*.inputs.*",
        "capabilities.*.outputs.*",
        "capabilities.*.takes.#",
        "capabilities.*.gives.#",
        *(f"{_SAMPLE}.{entries}" for entries in ("given.#", "returns.#", "omits.*")),
        f"{_LINE}.user.values.#",
        f"{_LINE}.user.unsure.#",
        "personas.*.facts.#",
        "personas.*.columns.#",
        "capabilities.*.find.into",
    ],
    "intents": [
        f"{_LINE}.user.intent",
        f"{_LINE}.user.also.*",
        "personas.*.opens_with",
        "tasks.*.intent",
        "personas.*.prefers.#",
        "personas.*.says.#",
    ],
    "capabilities": [
        f"{_STATE}.use.*",
        f"{_STATE}.allow.*",
        "ordering.*.first",
        "ordering.*.then",
        "scenarios.*.plans.*.*",
        f"{_EXPECT}.plan.*",
        "capabilities.*.fallback",
        f"{_SAMPLE}.force.#",
        "goals.*.needs.*",
        "scenarios.*.force.#",
        f"{_EXPECT}.calls.#",
    ],
    "goals": [
        "goals.*.all.*",
        "goals.*.any.*",
        f"{_EXPECT}.goals.#",
        "review.remarks.*.goal",
        "layout.goals.#",
    ],
    "tasks": [
        f"{_STATE}.run",
        "tasks.*.requires.*",
        f"{_EXPECT}.tasks.#",
        "personas.*.wants.*",
        "business.mix.#",
        "layout.notes.*.task",
    ],
    "tables": [
        *(f"{each}.table" for each in _SELECTIONS),
        "capabilities.*.add.table",
        "personas.*.row",
        "layout.columns.#",
    ],
    "row_expression": [*(f"{each}.only" for each in _SELECTIONS), "capabilities.*.change.set.*"],
    "row_template": ["variables.*.show"],
    "constraints": [f"{_EXPECT}.violations.*"],
    "event": [f"{arrow}.event.*" for arrow in _ARROWS],
    "expression": [
        *(f"{owner}.when" for owner in (*_ARROWS, _OUTCOME)),
        *(f"goals.*.{key}" for key in ("trigger", "success", "failure")),
        "constraints.*.always",
        "variables.*.formula",
        "variables.*.from",
        "personas.*.served_when",
        *(f"{each}.where.*" for each in _SELECTIONS),
        "capabilities.*.add.row.*",
        f"{_EXPECT}.holds.*",
        *(f"{entries}.*" for entries in _SETS),
    ],
    "template": [
        f"{_STATE}.say",
        f"{_STATE}.instruction",
        f"{_STATE}.reprompt.*",
        f"{_STATE}.why",
        "repair.*.say",
        "variables.*.prompt",
        "settings.resume.reminder",
    ],
    "target": [*(f"{entries}.#" for entries in _SETS), "scenarios.*.given.#", f"{_EXPECT}.variables.#"],
}


@dataclass(frozen=True)
class Reference:
    role: Role
    text: str
    # The field that holds it. An arrow goes by its id, or without one by its position.
    place: tuple[str, ...]
    holder: Any
    key: str | int
    is_key: bool
    prefix: str = ""

    @property
    def reads_a_row(self) -> bool:
        return self.role in ("row_expression", "row_template")

    @property
    def spans(self) -> list[tuple[int, int]]:
        """Where its text has expressions."""
        if self.role in ("template", "row_template"):
            return list(holes(self.text))
        return [(0, len(self.text))] if self.role in ("expression", "row_expression", "target") else []

    @property
    def expressions(self) -> list[str]:
        return [self.text[start:end] for start, end in self.spans]

    def rewrite(self, text: str) -> None:
        if not self.is_key:
            self.holder[self.key] = self.prefix + text
            return
        entries = [(text if key == self.key else key, value) for key, value in self.holder.items()]
        self.holder.clear()
        self.holder.update(entries)


@per_object
def references_in(design: Design) -> tuple[Reference, ...]:
    # No cell is a reference, and the cells can be most of a design.
    return tuple(references(design.model_dump(exclude_unset=True, exclude={"tables"})))


def references(document: Document, roles: Iterable[Role] = _PATTERNS) -> Iterator[Reference]:
    for role in roles:
        for pattern in _PATTERNS[role]:
            for place, holder, key in _walk(document, pattern.split("."), ()):
                if pattern.endswith("#"):
                    yield Reference(role, str(key), place, holder, key, is_key=True)
                elif pattern.endswith((".set.*", ".where.*", ".row.*")):
                    if (formula := formula_in(holder[key])) is not None:
                        yield Reference(role, formula, place, holder, key, is_key=False, prefix="= ")
                elif holder[key] and (key, holder[key]) != ("return_to", HERE):
                    field = place[:-1] if isinstance(key, int) else place
                    yield Reference(role, holder[key], field, holder, key, is_key=False)


def _walk(
    holder: Any, pattern: list[str], place: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    first, *rest = pattern
    keys: list[Any] = []
    if isinstance(holder, dict):
        keys = list(holder) if first in "*#" else [first] if first in holder else []
    elif isinstance(holder, list) and first == "*":
        keys = list(range(len(holder)))
    for key in keys:
        arrow_id = holder[key].get("id") if isinstance(key, int) and isinstance(holder[key], dict) else None
        here = (*place, arrow_id or str(key))
        yield from _walk(holder[key], rest, here) if rest else [(here, holder, key)]
