"""The CSV and Excel importer: tables of steps, and of example phrases with their intents.

A new name for a column goes in `headings`.
"""

from collections.abc import Mapping, Sequence

from designer.errors import InputError
from designer.i18n import speaking, tr, trc
from designer.importers.columns import Table, has_header, rows_in_text, table_in
from designer.importers.result import Choices, Header, Imported, UnknownColumnsError
from designer.importers.sheet_files import tables_in
from designer.importers.sheets import Rows
from designer.importers.tables.headings import LAYOUTS, PHRASES, STEPS
from designer.importers.tables.phrases import Phrases
from designer.importers.tables.steps import Steps
from designer.importers.workbooks import in_sheet, workbook_in, written_workbook
from designer.model import validate
from designer.text.normalize import language_of


def read_table_text(text: str, choices: Choices) -> Imported:
    return read_sheets({"": rows_in_text(text, LAYOUTS)}, choices)


def read_if_table(text: str, choices: Choices) -> Imported | None:
    """None unless it has known headings, or is cells copied from a sheet."""
    lines = text.strip("\r\n").splitlines()[:5]
    is_copied = (
        len(lines) > 1 and all("\t" in line.strip() for line in lines) and not lines[0].lstrip()[:1].isdigit()
    )
    named = [layout for layout in LAYOUTS if not layout.takes_all]
    return read_table_text(text, choices) if is_copied or has_header(text, named) else None


def read_workbook(content: bytes, choices: Choices) -> Imported:
    workbook = workbook_in(content)
    return read_sheets(workbook.sheets, choices, workbook.left_out)


def read_sheets(sheets: Mapping[str, Rows], choices: Choices, left_out: Sequence[str] = ()) -> Imported:
    found = tables_in(
        sheets, lambda name, rows: table_in(rows, LAYOUTS, choices.roles_in(name), name), left_out
    )
    return _sketch(found.by_sheet, found.headers, found.unread)


def template() -> bytes:
    """A workbook to fill in, with a sheet of steps and one of phrases."""
    refund, hours, end = tr("Refund"), tr("Opening hours"), trc("box", "End")
    roles = {**STEPS.roles, **PHRASES.roles}
    return written_workbook(
        {
            tr("Steps"): [
                [tr(roles[name].label) for name in ("step", "name", "say", "condition", "next")],
                ["1", tr("Greeting"), trc("menu", "How can I help?"), refund, "2"],
                ["", "", "", hours, "4"],
                ["2", tr("Ask for the order"), tr("What is your order number?"), "", "3"],
                ["3", refund, tr("Your refund is on its way."), "", end],
                ["4", hours, tr("We are open from nine to five."), "", end],
            ],
            tr("Phrases"): [
                [tr(roles[name].label) for name in ("intent", "phrase")],
                [refund, tr("I want my money back")],
                [refund, tr("Can I return this?")],
                [hours, tr("When are you open?")],
            ],
        }
    )


def _sketch(tables: Mapping[str, Table], headers: list[Header], left_out: list[str]) -> Imported:
    language = language_of(
        " ".join(row[role] for table in tables.values() for row in table.rows for role in row.cells)
    )
    steps = Steps({name: table for name, table in tables.items() if "step" in table.layout.roles}, language)
    phrases = Phrases({name: table for name, table in tables.items() if "phrase" in table.layout.roles})
    if not steps.states and not phrases.intents:
        raise InputError(tr("The table has no rows under its header."))
    if steps.are_only_numbers and any(not column.role for header in headers for column in header.columns):
        raise UnknownColumnsError(tr("Which column has the steps' names, or what the agent says?"), headers)
    phrases.tie_to(steps.states)
    with speaking(language):
        states = steps.states or phrases.menu()
    missing = [
        in_sheet(
            sheet,
            tr(
                "Line {line}: “{target}” has no row of its own, so it is an empty box.",
                line=line,
                target=target,
            ),
        )
        for sheet, line, target in steps.missing
    ]
    unused = [in_sheet(name, note) for name, table in tables.items() for note in table.left_out()]
    intents = {"intents": phrases.intents} if phrases.intents else {}
    design = validate({"language": language, "flow": {"states": states}} | intents)
    return Imported(design, missing + unused + left_out, headers)
