"""A sketch from a table of steps, or of example phrases with their intents."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise

from designer.edits import id_for
from designer.errors import InputError
from designer.expressions import escape
from designer.formats.headings import PHRASES, STEPS
from designer.formats.imported import Imported
from designer.formats.sheets import Columns, Row, Table, table_in, table_in_text
from designer.formats.workbooks import sheets_in
from designer.likeness.wording import language_of
from designer.model import Language, validate
from designer.model.flow import MAX_STATES
from designer.model.vocabulary import BUILT_IN_EVENTS, BUILT_IN_INTENTS, HERE
from designer.translation import later, speaking, tr, trc
from designer.values import Document, leaves

_THE_END = re.compile(r"(?:the )?end|done|finish|stop|结束|完成", re.IGNORECASE)
_NOTHING = re.compile(r"[-–—/]*|n/?a|none|无", re.IGNORECASE)
_BETWEEN_STEPS = re.compile(r"[;,，；、\n]")
_NO_TABLE = later(
    "No header names a “step” column with “next” or “what to say”, or a “phrase” and an “intent” column."
)

_Finder = Callable[[Columns, Sequence[str]], Table | None]
# A table of steps, or else one of phrases.
_Found = tuple[Table | None, Table | None]


def read_table_text(text: str) -> Imported:
    if imported := read_if_table(text):
        return imported
    raise InputError(tr(_NO_TABLE))


def read_if_table(text: str) -> Imported | None:
    found = _found(partial(table_in_text, text))
    return _sketch({"": found}) if any(found) else None


def read_workbook(content: bytes) -> Imported:
    sheets: dict[str, _Found] = {}
    for name, rows in sheets_in(content).items():
        with _naming(name):
            sheets |= {name: _found(partial(table_in, rows))} if rows else {}
    return _sketch(sheets)


def _in_sheet(name: str, what: object) -> str:
    return tr("Sheet “{name}”: {what}", name=name, what=what) if name else str(what)


@contextmanager
def _naming(sheet: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(_in_sheet(sheet, error)) from None


def _found(find: _Finder) -> _Found:
    steps = find(STEPS, ["step", "next"])
    phrases = None if steps else find(PHRASES, ["phrase", "intent"])
    return steps or (None if phrases else find(STEPS, ["step", "say"])), phrases


def _sketch(sheets: dict[str, _Found]) -> Imported:
    states: Document = {}
    intents: Document = {}
    left_out: list[str] = []
    has_table = False
    for name, (steps, phrases) in sheets.items():
        notes: list[str] = []
        with _naming(name):
            if steps and not states:
                states = _Steps(steps, notes).states
            elif phrases:
                _add_phrases(intents, phrases, notes)
            else:
                notes.append(
                    tr("only the first table of steps is read.")
                    if steps
                    else tr("it has no table that can be read.")
                )
        table, has_table = steps or phrases, has_table or bool(steps or phrases)
        notes += [
            tr("The column “{heading}” is not used.", heading=heading)
            for heading in (table.others if table else [])
        ]
        left_out += [_in_sheet(name, note) for note in notes]
    if not states and not intents:
        raise InputError(tr("The table has no rows under its header.") if has_table else tr(_NO_TABLE))
    language = language_of(" ".join(_written(states, intents)))
    _tie_intents(states, intents)
    flow = {"states": states or _menu(intents, language)}
    return Imported(
        validate({"language": language, "flow": flow} | ({"intents": intents} if intents else {})), left_out
    )


def _written(states: Document, intents: Document) -> Iterator[str]:
    """What people wrote in the tables, without our own ids and keywords."""
    arrows = [arrow for state in states.values() for arrow in state.get("next", [])]
    for part in (*states.values(), *arrows, *intents.values()):
        yield from leaves([part.get(key) for key in ("label", "say", "examples")])


def _key(text: str) -> str:
    """Cells that differ only in case, width or spacing, or as 2 and 2.0 do, name the same thing."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")
    return re.sub(r"^(?:step |第)?(\d+)(?:\.0+|步)?$", r"\1", plain)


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
        if _key(text) not in self._ids:
            if len(self.states) >= MAX_STATES:
                raise InputError(
                    tr(
                        "Line {line}: a design can have at most {most:,} steps.",
                        line=row.line,
                        most=MAX_STATES,
                    )
                )
            self._ids[_key(text)] = name = id_for(  # not shown
                f"step {text}" if text[0].isdigit() else text, {*self.states, HERE}
            )
            self.states[name] = {"label": " ".join(text.split())}
        return self._ids[_key(text)]

    def _describe(self, name: str, row: Row) -> None:
        state = self.states[name]
        if row["label"]:
            state["label"] = row["label"]
            self._ids.setdefault(_key(row["label"]), name)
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
        if _key(cell) not in self._ids and _NOTHING.fullmatch(cell):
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
        several = _key(cell) not in self._ids and all(
            _key(p) in self._ids or _THE_END.fullmatch(p) for p in parts
        )
        targets = parts if several and parts else [cell]
        conditions = [part.strip() for part in _BETWEEN_STEPS.split(condition)]
        for place, target in enumerate(targets):
            is_new = _key(target) not in self._ids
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
    """The first box, and any that puts a question, waits for the user."""
    words = state.get("say") or escape(state["label"])
    if "kind" not in state and (first or re.search(r"[?？]", words)):
        state |= {"kind": "ask", "say": words}


def _add_phrases(intents: Document, table: Table, notes: list[str]) -> None:
    ids, intent = {_key(each.get("label", name)): name for name, each in intents.items()}, ""
    for row in table.rows:
        intent = row["intent"] or intent
        if not intent or not row["phrase"]:
            notes.append(
                tr("Line {line} has no phrase.", line=row.line)
                if intent
                else tr("Line {line} has no intent.", line=row.line)
            )
            continue
        if _key(intent) not in ids:
            if len(intents) >= MAX_STATES - 1:
                raise InputError(
                    tr(
                        "Line {line}: there can be at most {most:,} intents.",
                        line=row.line,
                        most=MAX_STATES - 1,
                    )
                )
            own = _key(intent) not in BUILT_IN_INTENTS
            ids[_key(intent)] = name = id_for(intent, {*intents, *BUILT_IN_EVENTS}) if own else _key(intent)
            intents[name] = {"label": " ".join(intent.split()), "examples": []}
        examples = intents[ids[_key(intent)]]["examples"]
        examples += [
            text
            for line in row["phrase"].splitlines()
            if (text := " ".join(line.split())) and text not in examples
        ]


def _tie_intents(states: Document, intents: Document) -> None:
    """A condition that names an intent is taken for whatever means that intent."""
    named = {_key(intent["label"]): name for name, intent in intents.items()}
    for arrow in (
        a for state in states.values() if state.get("kind") == "ask" for a in state.get("next", [])
    ):
        if intent := named.get(_key(arrow.get("label", ""))):
            arrow["event"] = [intent]


def _menu(intents: Document, language: Language) -> Document:
    with speaking(language):
        question, answer = trc("menu", "How can I help?"), tr("Understood: {intent}.")
    start = id_for("welcome", intents)
    arrows: list[Document] = [{"event": [name], "to": id_for(name, [HERE])} for name in intents]
    boxes = {
        arrow["to"]: {"label": each["label"], "say": escape(answer.format(intent=each["label"]))}
        for arrow, each in zip(arrows, intents.values(), strict=True)
    }
    return {start: {"label": question, "kind": "ask", "say": question, "next": arrows}, **boxes}
