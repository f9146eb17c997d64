"""The CSV and Excel importer: a table of steps, or of example phrases with their intents.

A new name for a column goes in `headings`.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.importers.result import Imported
from designer.importers.sheets import Columns, Table, table_in, table_in_text
from designer.importers.tables.headings import PHRASES, STEPS
from designer.importers.tables.phrases import add_phrases, menu_of, tie_intents
from designer.importers.tables.steps import states_of
from designer.importers.workbooks import sheets_in
from designer.model import validate
from designer.text.normalize import language_of
from designer.values import Document, leaves

_NO_TABLE = tr_noop(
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
                states = states_of(steps, notes)
            elif phrases:
                add_phrases(intents, phrases, notes)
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
    tie_intents(states, intents)
    flow = {"states": states or menu_of(intents, language)}
    return Imported(
        validate({"language": language, "flow": flow} | ({"intents": intents} if intents else {})), left_out
    )


def _written(states: Document, intents: Document) -> Iterator[str]:
    """What people wrote in the tables, without our own ids and keywords."""
    arrows = [arrow for state in states.values() for arrow in state.get("next", [])]
    for part in (*states.values(), *arrows, *intents.values()):
        yield from leaves([part.get(key) for key in ("label", "say", "examples")])
