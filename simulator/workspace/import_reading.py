"""Reading a file or a text for its preview: as a design of its own, or as an addition to one."""

from dataclasses import dataclass, field, replace

from designer.edits import Draft
from designer.edits.tables import add_table
from designer.errors import InputError
from designer.i18n import speaking, tr
from designer.importers import ending_of, import_file, import_text, is_sheet
from designer.importers.merge import Kind, kinds_in
from designer.importers.result import Choices, Header, Imported, Operation, UnknownColumnsError
from designer.model import Design, validate
from simulator.workspace import workshop_file

__all__ = ["SHEET_KINDS", "Choices", "Header", "ImportPreview", "Kind", "Operation", "Source", "read_source"]

SHEET_KINDS: tuple[Kind, ...] = ("task", "intents", "table")


@dataclass(frozen=True)
class Source:
    """What a person gave, and what they have decided about it."""

    # Pasted text has none.
    filename: str
    content: bytes
    choices: Choices = field(default_factory=Choices)
    # What to add it to a design as. None leaves that to what it holds.
    kind: Kind | None = None
    day_first: bool | None = None

    @property
    def is_sheet(self) -> bool:
        return is_sheet(self.filename, self.content)


@dataclass(frozen=True)
class ImportPreview:
    """What an import would add. Nothing is stored until it is accepted."""

    design: Design
    left_out: list[str]
    workshop: workshop_file.Workshop | None = None
    headers: list[Header] = field(default_factory=list)
    operations: list[Operation] = field(default_factory=list)
    kind: Kind = "task"


def preview_of(imported: Imported) -> ImportPreview:
    roles = [{column.role for column in header.columns} - {""} for header in imported.headers]
    kind: Kind = next(iter(kinds_in(imported.design)), "task")
    if imported.operations:
        kind = "tools"
    elif imported.design.intents and any(roles) and not any(each & {"step", "next"} for each in roles):
        kind = "intents"
    return ImportPreview(
        imported.design, imported.left_out, None, imported.headers, imported.operations, kind
    )


def read_source(source: Source, into: Design | None = None) -> ImportPreview:
    """For a design, a sheet that is neither steps nor phrases is a table of data."""
    may_be_data = into is not None and source.is_sheet
    if into and may_be_data and source.kind == "table":
        return _as_tables(source, into)
    try:
        preview = _as_a_design(source)
    except UnknownColumnsError as question:
        if not into or not may_be_data or source.kind or source.choices.columns:
            raise
        return _as_tables_or_ask(source, into, question)
    return replace(preview, kind=source.kind or preview.kind)


def _as_a_design(source: Source) -> ImportPreview:
    if ending_of(source.filename) == workshop_file.ENDING:
        workshop = workshop_file.unpack(source.content)
        return replace(preview_of(Imported(workshop.design)), workshop=workshop)
    if source.filename:
        return preview_of(import_file(source.filename, source.content, source.choices))
    return preview_of(import_text(source.content.decode(), source.choices))


def _as_tables_or_ask(source: Source, into: Design, question: UnknownColumnsError) -> ImportPreview:
    from designer.importers.sample_data.cells import AmbiguousDatesError

    try:
        return _as_tables(source, into)
    except AmbiguousDatesError:
        raise
    except InputError:
        raise question from None


def _as_tables(source: Source, into: Design) -> ImportPreview:
    from designer.importers.sample_data import read_data_file
    from designer.importers.sample_data.cells import Spelling

    spelling = Spelling(int(into.settings.today[:4]), source.day_first)
    tables = read_data_file(source.filename, source.content, spelling)
    draft = Draft(validate({"name": tables[0].name if len(tables) == 1 else "", "flow": {"states": {}}}))
    with speaking(into.language):
        unnamed = tr("Table")
    for table in tables:
        add_table(draft, table.name or unnamed, table.columns, table.rows)
    notes = [note for table in tables for note in table.notes]
    return ImportPreview(validate(draft.document), notes, kind="table")
