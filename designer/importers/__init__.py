"""Importers: diagrams, tables, written procedures and descriptions of tools become designs.

To add one, write a reader that returns `Imported`, list its endings here and call it in `_read`. Each is
loaded on first use.
"""

import re
from dataclasses import replace
from pathlib import PurePath

from designer.errors import InputError, file_too_large
from designer.formats.design_file import read_design
from designer.i18n import tr, tr_noop
from designer.importers.result import Choices, Imported

MAX_IMPORT_BYTES = 10_000_000

DESIGN_ENDINGS = ("yaml", "yml", "json")
_MERMAID = ("mmd", "mermaid")
_XML = ("drawio", "xml", "svg", "bpmn")
_TABLES = ("csv", "tsv")
_PROSE = ("md", "markdown", "txt")
ENDINGS = (*DESIGN_ENDINGS, *_MERMAID, *_XML, *_TABLES, "xlsx", "docx", *_PROSE)
_INSTEAD = {
    "xls": tr_noop("Save it as .xlsx or .csv."),
    "doc": tr_noop("Paste its text, or save it as .txt."),
    "pdf": tr_noop("Paste its text."),
    "jsonl": tr_noop("Transcripts are played against a design, on its What if page."),
}
_XML_ROOT = re.compile(
    r"\s*+(?:<\?.*?\?>\s*+|<!--.*?-->\s*+|<![^>]*+>\s*+)*+<(?:[\w.-]++:)?([\w.-]++)", re.DOTALL
)
_ABOUT_TOOLS = re.compile(r"openapi|swagger|tools|input_?[sS]chema|parameters")
_NO_CHOICES = Choices()


def ending_of(filename: str) -> str:
    return PurePath(filename).suffix.lower().removeprefix(".")


def import_file(filename: str, content: bytes, choices: Choices = _NO_CHOICES) -> Imported:
    """Imports a file by its ending. A design with no name is named after the file."""
    imported = _read(ending_of(filename), content, choices)
    name = imported.design.name or PurePath(filename).stem.removesuffix(".drawio")
    return replace(imported, design=imported.design.model_copy(update={"name": name}))


def import_text(text: str, choices: Choices = _NO_CHOICES) -> Imported:
    """Imports pasted text, detecting its format."""
    from designer.importers import mermaid, procedure, tables

    if len(text) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    if not text.strip():
        raise InputError(tr("It is empty."))
    if text.lstrip().startswith("<?xml") or _root_of(text) in (
        "mxfile",
        "mxGraphModel",
        "svg",
        "definitions",
    ):
        return _diagram("xml", text.strip().encode())
    if tools := _tools(text, choices):
        return tools
    if mermaid.looks_like_mermaid(text):
        return mermaid.read_mermaid(text)
    return tables.read_if_table(text, choices) or procedure.read_procedure(text)


def _read(ending: str, content: bytes, choices: Choices) -> Imported:
    from designer.formats.decoding import text_of
    from designer.importers import mermaid, tables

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
    if ending in _XML:
        return _diagram(ending, content)
    if ending == "xlsx":
        return tables.read_workbook(content, choices)
    if ending == "docx":
        from designer.importers.word import read_word

        return read_word(content, choices)
    text = text_of(content)
    if ending in DESIGN_ENDINGS:
        return _tools(text, choices) or Imported(read_design(content))
    if ending in _MERMAID:
        return mermaid.read_mermaid(text)
    return tables.read_table_text(text, choices) if ending in _TABLES else import_text(text, choices)


def _root_of(xml: str) -> str:
    found = _XML_ROOT.match(xml.removeprefix("\ufeff"))
    return found[1] if found else ""


def _diagram(ending: str, content: bytes) -> Imported:
    opening = content[:20_000].replace(b"\0", b"").decode("ascii", "ignore")  # whatever its encoding
    if ending == "bpmn" or _root_of(opening) == "definitions":
        from designer.importers.bpmn import read_bpmn

        return read_bpmn(content)
    from designer.importers.drawio import read_drawio

    return read_drawio(content)


def _tools(text: str, choices: Choices) -> Imported | None:
    if not _ABOUT_TOOLS.search(text):
        return None
    from designer.importers import api

    return api.read_tools(text, choices.operations) if api.describes_tools(text) else None
