"""Wordings name variables by label for people, as in `{Appointment date}`, and by id in a design.

Every edit and every design file passes through `with_wordings_stored`, so nothing else needs to know labels.
"""

import re
from functools import cached_property

from designer.analysis.columns import columns_in, field_of
from designer.analysis.record_fields import field_names
from designer.analysis.references import references
from designer.analysis.table_rows import table_held_by
from designer.expressions import Compiler, ExpressionError
from designer.expressions.labels import label_key, variables_by_label
from designer.expressions.scope import BUILT_INS, HISTORY
from designer.expressions.syntax import Token, parse, tokenize
from designer.expressions.templates import holes
from designer.model import Design, validate

_ROOTS = ("rules", "tables", "row")
_WITH_WORDINGS = {"flow", "repair", "variables", "settings"}
_LONGEST_HOLE, _MOST_TOKENS_IN_A_LABEL = 400, 24
# What `holes` would misread: an apostrophe in a label, and the braces of a Chinese keyboard.
_ODD_HOLE = re.compile(r"\{\{|\}\}|\{(?P<quoted>[^{}'’]*['’][^{}]*)\}|｛(?P<wide>[^{}｛｝]+)｝")


def wording_by_label(design: Design, stored: str) -> str:
    """The wording as people read and edit it. A hole keeps ids where labels would not lead back to them."""
    names = _Names(design)
    for start, end in reversed(list(holes(stored))):
        hole = stored[start:end]
        labelled = names.with_labels(hole)
        if labelled != hole and names.stored(f"{{{labelled}}}") == f"{{{hole}}}":
            stored = stored[:start] + labelled + stored[end:]
    return stored


def stored_wording(design: Design, by_label: str) -> str:
    """The wording with ids in its holes. A label that names no variable, or several, stays for a check."""
    return _Names(design).stored(by_label)


def with_wordings_stored(design: Design) -> Design:
    """The design with ids for the labels in all its wordings."""
    names, changed = _Names(design), False
    parts = design.model_dump(exclude_unset=True, include=_WITH_WORDINGS)
    for wording in list(references(parts, ("template", "row_template"))):
        if (stored := names.stored(wording.text)) != wording.text:
            wording.rewrite(stored)
            changed = True
    return validate(design.document() | parts) if changed else design


class _Names:
    def __init__(self, design: Design) -> None:
        self._design = design

    @cached_property
    def _by_label(self) -> dict[str, list[str]]:
        return variables_by_label(self._design)

    @cached_property
    def _functions(self) -> set[str]:
        return {*Compiler(self._design).functions, *HISTORY}

    def with_labels(self, hole: str) -> str:
        tokens = tokenize(hole)
        for place, token in reversed(list(enumerate(tokens))):
            if token.kind == "name" and not _is_called(tokens, place):
                hole = (
                    hole[: token.start] + self._design.label_of("variables", token.value) + hole[token.end :]
                )
        return hole

    def stored(self, wording: str) -> str:
        wording = _ODD_HOLE.sub(self._odd_hole, wording)
        for start, end in reversed(list(holes(wording))):
            wording = wording[:start] + self._with_ids(wording[start:end]) + wording[end:]
        return wording

    def _odd_hole(self, found: re.Match[str]) -> str:
        hole = found["quoted"] or found["wide"]
        stored = self._with_ids(hole) if hole else ""
        is_named = stored != hole or stored in self._design.variables
        return f"{{{stored}}}" if hole and is_named else found[0]

    def _with_ids(self, hole: str) -> str:
        if hole in self._design.variables or len(hole) > _LONGEST_HOLE or self._works_as_written(hole):
            return hole
        tokens, stored, done, place = tokenize(hole), "", 0, 0
        while place < len(tokens):
            name, after = self._variable_at(hole, tokens, place)
            if name:
                path, after = self._field_at(hole, tokens, after, name)
                stored, done = stored + hole[done : tokens[place].start] + path, tokens[after - 1].end
            place = after
        stored += hole[done:]
        return stored if _tokens_if_readable(stored) else hole

    def _works_as_written(self, hole: str) -> bool:
        tokens = _tokens_if_readable(hole)
        return bool(tokens) and all(
            self._is_id(tokens, place) for place, token in enumerate(tokens) if token.kind == "name"
        )

    def _is_id(self, tokens: list[Token], place: int) -> bool:
        word = tokens[place].value
        if _is_called(tokens, place):
            return word in self._functions
        return word in self._design.variables or word in BUILT_INS or word in _ROOTS

    def _variable_at(self, hole: str, tokens: list[Token], place: int) -> tuple[str, int]:
        """The variable with the longest label that starts at this token, or "", and the token after it."""
        first = tokens[place]
        for after in range(min(len(tokens), place + _MOST_TOKENS_IN_A_LABEL), place, -1):
            if first.kind == "field" or (after == place + 1 and first.kind != "name"):
                break
            if after == place + 1 and self._is_id(tokens, place):
                return first.value if first.value in self._design.variables else "", after
            if named := self._by_label.get(label_key(hole[first.start : tokens[after - 1].end])):
                return named[0] if len(named) == 1 else "", after
        return "", place + 1

    def _field_at(self, hole: str, tokens: list[Token], dot: int, name: str) -> tuple[str, int]:
        """The variable with the field that follows it after a dot, spelt as its records spell it."""
        if dot + 1 >= len(tokens) or tokens[dot + 1].kind != "field":
            return name, dot
        table = table_held_by(self._design, name)
        fields = columns_in(self._design, table) if table else sorted(field_names(self._design))
        for after in range(min(len(tokens), dot + _MOST_TOKENS_IN_A_LABEL), dot + 1, -1):
            written = hole[tokens[dot + 1].start : tokens[after - 1].end]
            alike = [field for field in fields if label_key(field) == label_key(written)]
            if alike:
                return field_of(name, written if written in alike else alike[0]), after
        return name, dot


def _is_called(tokens: list[Token], place: int) -> bool:
    return [(each.kind, each.value) for each in tokens[place + 1 : place + 2]] == [("sign", "(")]


def _tokens_if_readable(hole: str) -> list[Token]:
    try:
        return parse(hole).tokens
    except ExpressionError:
        return []
