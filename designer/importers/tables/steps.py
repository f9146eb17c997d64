"""A table of steps becomes boxes and arrows."""

import re
from itertools import pairwise

from designer.edits import id_for
from designer.errors import InputError
from designer.expressions import escape
from designer.i18n import tr
from designer.importers.sheets import Row, Table
from designer.importers.tables.headings import cell_key
from designer.model.builtins import HERE
from designer.model.flow import MAX_STATES
from designer.values import Document

_THE_END = re.compile(r"(?:the )?end|done|finish|stop|结束|完成", re.IGNORECASE)
_NOTHING = re.compile(r"[-–—/]*|n/?a|none|无", re.IGNORECASE)
_BETWEEN_STEPS = re.compile(r"[;,，；、\n]")


def states_of(table: Table, notes: list[str]) -> Document:
    return _Steps(table, notes).states


class _Steps:
    def __init__(self, table: Table, notes: list[str]) -> None:
        self.states: Document = {}
        self._ids: dict[str, str] = {}
        self._notes = notes
        placed, name = [], ""
        for row in table.rows:
            # An empty step under another is a merged cell: one more way on from that step.
            name = self._box(row, row["step"]) if row["step"] else name
            if not name:
                raise InputError(tr("Line {line} names no step.", line=row.line))
            self._describe(name, row)
            placed.append((name, row))
        written = list(self.states)
        for name, row in placed:
            self._connect(name, row)
        if not any(row["next"] for row in table.rows):
            for name, following in pairwise(written):
                self.states[name]["next"] = [{"to": following}]
        for name, state in self.states.items():
            _set_kind(state, first=name == written[0])

    def _box(self, row: Row, text: str) -> str:
        if cell_key(text) not in self._ids:
            if len(self.states) >= MAX_STATES:
                raise InputError(
                    tr(
                        "Line {line}: a design can have at most {most:,} steps.",
                        line=row.line,
                        most=MAX_STATES,
                    )
                )
            self._ids[cell_key(text)] = name = id_for(  # not shown
                f"step {text}" if text[0].isdigit() else text, {*self.states, HERE}
            )
            self.states[name] = {"label": " ".join(text.split())}
        return self._ids[cell_key(text)]

    def _describe(self, name: str, row: Row) -> None:
        state = self.states[name]
        if row["label"]:
            state["label"] = row["label"]
            self._ids.setdefault(cell_key(row["label"]), name)
        if row["group"]:
            state["group"] = row["group"]
        if (say := escape(words := row["say"])) and state.setdefault("say", say) != say:
            self._notes.append(
                tr(
                    "Line {line}: its step already says something else, so “{words}” is not used.",
                    line=row.line,
                    words=words,
                )
            )

    def _connect(self, name: str, row: Row) -> None:
        cell, condition = row["next"], "" if _NOTHING.fullmatch(row["condition"]) else row["condition"]
        if cell_key(cell) not in self._ids and _NOTHING.fullmatch(cell):
            if condition:
                self._notes.append(
                    tr(
                        "Line {line}: the condition “{condition}” leads nowhere.",
                        line=row.line,
                        condition=condition,
                    )
                )
            return
        parts = [part.strip() for part in _BETWEEN_STEPS.split(cell) if part.strip()]
        several = cell_key(cell) not in self._ids and all(
            cell_key(p) in self._ids or _THE_END.fullmatch(p) for p in parts
        )
        targets = parts if several and parts else [cell]
        conditions = [part.strip() for part in _BETWEEN_STEPS.split(condition)]
        for place, target in enumerate(targets):
            is_new = cell_key(target) not in self._ids
            to = self._box(row, target)
            if is_new and _THE_END.fullmatch(target):
                self.states[to]["kind"] = "end"
            elif is_new:
                self._notes.append(
                    tr(
                        "Line {line}: “{target}” has no row of its own, so it is an empty box.",
                        line=row.line,
                        target=target,
                    )
                )
            label = conditions[place] if len(conditions) == len(targets) > 1 else condition
            arrow = {"to": to} | ({"label": " ".join(label.split())} if label else {})
            if arrow not in (arrows := self.states[name].setdefault("next", [])):
                arrows.append(arrow)


def _set_kind(state: Document, first: bool) -> None:
    """Makes the first box, and any that puts a question, an ask."""
    words = state.get("say") or escape(state["label"])
    if "kind" not in state and (first or re.search(r"[?？]", words)):
        state |= {"kind": "ask", "say": words}
