"""Importers: Mermaid, draw.io, tables and written procedures become designs. Each is loaded on first use.

To add one, write a reader that returns `Imported`, list its endings in `ENDINGS` and call it in `_sketch`.
"""

from dataclasses import replace
from pathlib import PurePath

from designer.errors import InputError, file_too_large
from designer.formats.design_file import read_design
from designer.i18n import tr, tr_noop
from designer.importers.result import Imported

MAX_IMPORT_BYTES = 10_000_000

DESIGN_ENDINGS = ("yaml", "yml", "json")
_MERMAID = ("mmd", "mermaid")
_DRAWIO = ("drawio", "xml")
_TABLES = ("csv", "tsv")
_PROSE = ("md", "markdown", "txt")
ENDINGS = (*DESIGN_ENDINGS, *_MERMAID, *_DRAWIO, *_TABLES, "xlsx", *_PROSE)
_INSTEAD = {
    "xls": tr_noop("Save it as .xlsx or .csv."),
    "doc": tr_noop("Paste its text, or save it as .txt."),
    "docx": tr_noop("Paste its text, or save it as .txt."),
    "pdf": tr_noop("Paste its text."),
    "jsonl": tr_noop("Transcripts are played against a design, on its What if page."),
}


def ending_of(filename: str) -> str:
    return PurePath(filename).suffix.lower().removeprefix(".")


def import_file(filename: str, content: bytes) -> Imported:
    """Imports a file by its ending. A design with no name is named after the file."""
    imported = _read(ending_of(filename), content)
    name = imported.design.name or PurePath(filename).stem
    return replace(imported, design=imported.design.model_copy(update={"name": name}))


def import_text(text: str) -> Imported:
    """Imports pasted text, detecting its format."""
    from designer.importers import drawio, mermaid, procedure, tables

    if len(text) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    if not text.strip():
        raise InputError(tr("It is empty."))
    if mermaid.looks_like_mermaid(text):
        return mermaid.read_mermaid(text)
    if text.lstrip().startswith(("<mxfile", "<mxGraphModel", "<?xml")):
        return drawio.read_drawio(text.strip().encode())
    return tables.read_if_table(text) or procedure.read_procedure(text)


def _read(ending: str, content: bytes) -> Imported:
    if ending and ending not in ENDINGS:
        known = tr_noop("Tableread reads Mermaid, draw.io, CSV, XLSX, Markdown, text and design files.")
        raise InputError(
            tr(
                "A .{ending} file cannot be imported. {advice}",
                ending=ending,
                advice=tr(_INSTEAD.get(ending, known)),
            )
        )
    if len(content) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    if not content.strip():
        raise InputError(tr("The file is empty."))
    return Imported(read_design(content)) if ending in DESIGN_ENDINGS else _sketch(ending, content)


def _sketch(ending: str, content: bytes) -> Imported:
    from designer.formats.decoding import text_of
    from designer.importers import drawio, mermaid, tables

    if ending in _DRAWIO:
        return drawio.read_drawio(content)
    if ending == "xlsx":
        return tables.read_workbook(content)
    if ending in _MERMAID:
        return mermaid.read_mermaid(text_of(content))
    return (tables.read_table_text if ending in _TABLES else import_text)(text_of(content))
