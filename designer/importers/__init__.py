"""Importers: diagrams, tables, written procedures and descriptions of tools become designs.

To add one, write a reader that returns `Imported`, list its endings here and call it in `_read`. Each is
loaded on first use.
"""

import re
from dataclasses import replace
from pathlib import PurePath

from designer.errors import InputError, file_too_large
from designer.formats.design_file import read_design
from designer.i18n import sentences, tr, tr_noop
from designer.importers.result import Choices, Imported
from designer.importers.unread import refuse_known_file, refuse_known_text, refuse_known_xml

MAX_IMPORT_BYTES = 10_000_000
WHAT_IS_READ = tr_noop(
    "A diagram (Mermaid, draw.io, BPMN), a sheet, a written procedure (Word or text), "
    "tools (OpenAPI, MCP), a design file or a workshop."
)

_STRUCTURED = ("yaml", "yml", "json")
_MERMAID = ("mmd", "mermaid")
_XML = ("drawio", "dio", "xml", "svg", "bpmn", "bpmn2")
_TABLES = ("csv", "tsv")
_PROSE = ("md", "markdown", "txt", "")
_ENDINGS = (*_STRUCTURED, *_MERMAID, *_XML, *_TABLES, "xlsx", "docx", *_PROSE)
_XML_ROOT = re.compile(
    r"\ufeff?\s*+(?:<\?.*?\?>\s*+|<!--.*?-->\s*+|<![^>]*+>\s*+)*+<(?:[\w.-]++:)?([\w.-]++)", re.DOTALL
)
_DIAGRAM_ROOTS = ("mxfile", "mxGraphModel", "svg", "definitions")
_DESIGN_SIGNS = (
    re.compile(r"""\A\ufeff?(?:\s++|#.*+|---)*+(?:\{|["']?[a-z]++["']?:)"""),
    re.compile(r"""^\ufeff?flow:|\bflow["']? *:\s*+\{""", re.MULTILINE),
    re.compile(r"""\bstates["']? *:"""),
)
_NO_CHOICES = Choices()


def ending_of(filename: str) -> str:
    return PurePath(filename).suffix.lower().removeprefix(".")


def is_design_file(filename: str, content: bytes) -> bool:
    """By its looks alone: it may still have faults."""
    return ending_of(filename) in _STRUCTURED and _is_a_design(content.decode(errors="replace"))


def is_sheet(filename: str, content: bytes) -> bool:
    """Whether it is rows of cells. Pasted text has no name."""
    ending = ending_of(filename)
    start = content[:20_000].decode(errors="replace")
    return ending in (*_TABLES, "xlsx") or (ending in _PROSE and _has_cells(start))


def import_file(filename: str, content: bytes, choices: Choices = _NO_CHOICES) -> Imported:
    """Imports a file by its ending. A design with no name is named after the file."""
    refuse_known_file(filename, content)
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
    if text.lstrip().startswith("<?xml") or _root_of(text) in _DIAGRAM_ROOTS:
        return _diagram("xml", text.strip().encode())
    if structured := _structured(text, choices):
        return structured
    if mermaid.looks_like_mermaid(text):
        return mermaid.read_mermaid(text)
    if table := tables.read_if_table(text, choices):
        return table
    try:
        return procedure.read_procedure(text)
    except InputError:
        if not _has_cells(text):
            raise
    return tables.read_table_text(text, choices)


def _read(ending: str, content: bytes, choices: Choices) -> Imported:
    from designer.formats.decoding import text_of

    if ending not in _ENDINGS:
        refusal = tr("A .{ending} file cannot be imported. These can:", ending=ending)
        raise InputError(sentences(refusal, tr(WHAT_IS_READ)))
    if len(content) > MAX_IMPORT_BYTES:
        raise file_too_large(MAX_IMPORT_BYTES)
    if not content.strip():
        raise InputError(tr("The file is empty."))
    if ending in _XML:
        return _diagram(ending, content)
    if ending in _STRUCTURED:
        return _structured(text_of(content), choices, content) or Imported(read_design(content))
    if ending in _MERMAID:
        from designer.importers.mermaid import read_mermaid

        return read_mermaid(text_of(content))
    if ending == "docx":
        from designer.importers.word import read_word

        return read_word(content, choices)
    from designer.importers import tables

    if ending == "xlsx":
        return tables.read_workbook(content, choices)
    text = text_of(content)
    if ending in _PROSE:
        return import_text(text, choices)
    refuse_known_text(text)
    return tables.read_table_text(text, choices)


def _is_a_design(text: str) -> bool:
    from designer.importers.api import describes_tools

    return all(sign.search(text) for sign in _DESIGN_SIGNS) and not describes_tools(text)


def _structured(text: str, choices: Choices, content: bytes = b"") -> Imported | None:
    """A design or a description of tools. Another program's file is refused."""
    from designer.importers import api

    if _is_a_design(text):
        return Imported(read_design(content or text))
    if api.describes_tools(text):
        return api.read_tools(text, choices.operations)
    refuse_known_text(text)
    return None


def _has_cells(text: str) -> bool:
    lines = [line for line in text[:20_000].splitlines() if line.strip()][:4]
    counts = ({re.sub('"[^"]*"', "", line).count(each) for line in lines} for each in "\t,;|")
    return len(lines) > 1 and any(len(each) == 1 and each != {0} for each in counts)


def _root_of(xml: str) -> str:
    found = _XML_ROOT.match(xml)
    return found[1] if found else ""


def _diagram(ending: str, content: bytes) -> Imported:
    opening = content[:20_000].replace(b"\0", b"").decode("ascii", "ignore")  # whatever its encoding
    refuse_known_xml(root := _root_of(opening), opening)
    if root == "definitions" or (ending.startswith("bpmn") and root not in _DIAGRAM_ROOTS):
        from designer.importers.bpmn import read_bpmn

        return read_bpmn(content)
    from designer.importers.drawio import read_drawio

    return read_drawio(content)
