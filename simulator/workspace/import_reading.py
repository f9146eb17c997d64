"""Reading a file or a text for its preview: as a design of its own, or as an addition to one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from designer.edits import Draft
from designer.edits.tables import add_table
from designer.errors import InputError
from designer.i18n import speaking, tr
from designer.importers import ending_of, import_file, import_text, is_sheet
from designer.importers.merge import SECTIONS, Kind, Merged, kinds_in, merge
from designer.importers.result import Choices, Header, Imported, Operation, UnknownColumnsError
from designer.model import Design, validate
from simulator.workspace import workshop_file

__all__ = [
    "SECTIONS",
    "SHEET_KINDS",
    "Choices",
    "Header",
    "ImportPreview",
    "Kind",
    "Operation",
    "Source",
    "read_source",
]

SHEET_KINDS: tuple[Kind, ...] = ("task", "intents", "table")
_OF_A_FLOW = re.compile(r"(?i)step|intent|phrase|utterance|say|步|意[图圖]|[话話][术術]|[说說问問]法|例句")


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

    @property
    def roles(self) -> set[str]:
        return {column.role for header in self.headers for column in header.columns} - {""}

    @property
    def is_only_phrases(self) -> bool:
        return self.roles - {"intent"} == {"phrase"}

    def added_to(self, design: Design, name: str = "", phrases: Sequence[str] = ()) -> Merged:
        source = self.design
        # Their readers draw a flow to try them in. It is not in the file, so it is no loss.
        if self.kind != "task" and (self.operations or self.is_only_phrases):
            own = {"note", "variables", "capabilities"} if self.operations else {"intents"}
            source = validate(source.model_dump(include=own, exclude_unset=True) | {"flow": {"states": {}}})
        return merge(design, source, self.kind, name, phrases)


def preview_of(imported: Imported) -> ImportPreview:
    preview = ImportPreview(imported.design, imported.left_out, None, imported.headers, imported.operations)
    kinds = kinds_in(imported.design) or [preview.kind]
    return replace(
        preview, kind="tools" if imported.operations else "intents" if preview.is_only_phrases else kinds[0]
    )


def read_source(source: Source, into: Design | None = None) -> ImportPreview:
    """For a design, a sheet that is not clearly steps or phrases is a table of data."""
    if into and source.kind == "table" and source.is_sheet:
        return _as_tables(source, into)
    is_undecided = source.is_sheet and not source.kind and not source.choices.columns
    try:
        preview = _as_a_design(source)
    except UnknownColumnsError:
        if into and is_undecided and (tables := _as_tables_if_possible(source, into)):
            return tables
        raise
    if into and is_undecided and _looks_like_data(preview):
        return _as_tables_if_possible(source, into) or preview
    return replace(preview, kind=source.kind or preview.kind)


def _looks_like_data(preview: ImportPreview) -> bool:
    """Headings such as “Id” and “Name” would do for steps, but most tables have them."""
    columns = [column for header in preview.headers for column in header.columns]
    is_all_talk = all(column.role for column in columns) and preview.roles & {"say", "phrase"}
    is_named = any(column.role and _OF_A_FLOW.search(column.heading) for column in columns)
    return bool(columns) and not (preview.roles & {"next", "branch"} or is_all_talk or is_named)


def _as_a_design(source: Source) -> ImportPreview:
    if ending_of(source.filename) == workshop_file.ENDING:
        workshop = workshop_file.unpack(source.content)
        return replace(preview_of(Imported(workshop.design)), workshop=workshop)
    if source.filename:
        return preview_of(import_file(source.filename, source.content, source.choices))
    return preview_of(import_text(source.content.decode(), source.choices))


def _as_tables_if_possible(source: Source, into: Design) -> ImportPreview | None:
    from designer.importers.sample_data.cells import AmbiguousDatesError

    try:
        return _as_tables(source, into)
    except AmbiguousDatesError:
        raise
    except InputError:
        return None


def _as_tables(source: Source, into: Design) -> ImportPreview:
    from designer.importers.sample_data import read_data_file
    from designer.importers.sample_data.cells import Spelling

    spelling = Spelling(int(into.settings.today[:4]), source.day_first)
    tables = read_data_file(source.filename, source.content, spelling, source.choices)
    draft = Draft(validate({"name": tables[0].name if len(tables) == 1 else "", "flow": {"states": {}}}))
    with speaking(into.language):
        unnamed = tr("Table")
    for table in tables:
        add_table(draft, table.name or unnamed, table.columns, table.rows)
    notes = [note for table in tables for note in table.notes]
    return ImportPreview(
        validate(draft.document), notes, headers=[table.header for table in tables], kind="table"
    )
