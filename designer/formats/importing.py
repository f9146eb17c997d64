"""Which reader a file or a pasted text goes to."""

from dataclasses import replace
from pathlib import PurePath

from designer.errors import InputError
from designer.formats.design_file import read_design
from designer.formats.drawio import read_drawio
from designer.formats.imported import Imported
from designer.formats.mermaid import looks_like_mermaid, read_mermaid
from designer.formats.procedure import read_procedure
from designer.formats.tables import is_table, read_table_text, read_workbook
from designer.formats.text import text_of

MAX_IMPORT_BYTES = 10_000_000

DESIGN_ENDINGS = ("yaml", "yml", "json")
_MERMAID, _DRAWIO, _TABLES, _PROSE = (
    ("mmd", "mermaid"),
    ("drawio", "xml"),
    ("csv", "tsv"),
    ("md", "markdown", "txt"),
)
ENDINGS = (*DESIGN_ENDINGS, *_MERMAID, *_DRAWIO, *_TABLES, "xlsx", *_PROSE)
_INSTEAD = {
    "xls": "Save it as .xlsx or .csv.",
    "doc": "Paste its text, or save it as .txt.",
    "docx": "Paste its text, or save it as .txt.",
    "pdf": "Paste its text.",
    "jsonl": "Transcripts are played against a design, on its What if page.",
}


def ending_of(filename: str) -> str:
    return PurePath(filename).suffix.lower().removeprefix(".")


def import_file(filename: str, content: bytes) -> Imported:
    """A design that the file does not name is named after the file."""
    imported = _read(ending_of(filename), content)
    name = imported.design.name or PurePath(filename).stem
    return replace(imported, design=imported.design.model_copy(update={"name": name}))


def import_text(text: str) -> Imported:
    if not text.strip():
        raise InputError("It is empty.")
    if looks_like_mermaid(text):
        return read_mermaid(text)
    if text.lstrip().startswith(("<mxfile", "<mxGraphModel", "<?xml")):
        return read_drawio(text.strip().encode())
    return read_table_text(text) if is_table(text) else read_procedure(text)


def _read(ending: str, content: bytes) -> Imported:
    if ending and ending not in ENDINGS:
        known = "Tableread reads Mermaid, draw.io, CSV, XLSX, Markdown, text and design files."
        raise InputError(f"A .{ending} file cannot be imported. {_INSTEAD.get(ending, known)}")
    if len(content) > MAX_IMPORT_BYTES:
        raise InputError(f"The file is larger than {MAX_IMPORT_BYTES // 1_000_000} MB.")
    if not content.strip():
        raise InputError("The file is empty.")
    if ending in DESIGN_ENDINGS:
        return Imported(read_design(content))
    if ending in _DRAWIO:
        return read_drawio(content)
    if ending == "xlsx":
        return read_workbook(content)
    read = read_mermaid if ending in _MERMAID else read_table_text if ending in _TABLES else import_text
    return read(text_of(content))
