"""The export formats. Each imports its own dependencies when it is used."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import simplejson

from designer.i18n import speaking
from designer.model import Design
from designer.values import Value

Files = dict[str, bytes]


@dataclass(frozen=True)
class Format:
    ending: str
    media_type: str
    # One file, or else the files of a folder.
    make: Callable[[Design], bytes | Files]


def _project(design: Design) -> Files:
    from simulator.export.langgraph import project_files

    with speaking(design.language):
        return {path: text.encode() for path, text in project_files(design).items()}


def _report(design: Design) -> bytes:
    from simulator.export.report import report_html

    return report_html(design).encode()


def _mermaid(design: Design) -> bytes:
    from designer.importers.mermaid import write_mermaid
    from simulator.export.common.masking import masked_for_drawing

    with speaking(design.language):
        return write_mermaid(masked_for_drawing(design)).encode()


def _workbook(design: Design) -> bytes:
    from simulator.export.workbook import workbook

    return workbook(design)


def _picture(diagram: Literal["flow", "goals", "capabilities"]) -> Format:
    def draw(design: Design) -> bytes:
        from simulator.export.diagrams import svg_of

        return svg_of(design, diagram).encode()

    return Format("svg", "image/svg+xml", draw)


def _json(data: Value) -> bytes:
    return f"{simplejson.dumps(data, ensure_ascii=False, indent=2)}\n".encode()


def _brief(design: Design) -> bytes:
    from simulator.export.brief import brief_markdown

    return brief_markdown(design).encode()


def _tools(design: Design) -> bytes:
    from simulator.export.tool_schemas import tool_schemas

    return _json(tool_schemas(design))


def _schema(of_state: bool) -> Format:
    def describe(design: Design) -> bytes:
        from designer.formats.schemas import design_schema, state_schema

        with speaking(design.language):
            schema = state_schema(design) if of_state else design_schema()
        return _json(schema)

    return Format("json", "application/schema+json", describe)


FORMATS = {
    "langgraph": Format("zip", "application/zip", _project),
    "brief": Format("md", "text/markdown", _brief),
    "tools": Format("json", "application/json", _tools),
    "html": Format("html", "text/html", _report),
    "mermaid": Format("mmd", "text/plain", _mermaid),
    "svg": _picture("flow"),
    "goals-svg": _picture("goals"),
    "capabilities-svg": _picture("capabilities"),
    "xlsx": Format("xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _workbook),
    "state-schema": _schema(of_state=True),
    "design-schema": _schema(of_state=False),
}


def as_one_file(made: bytes | Files) -> bytes:
    if isinstance(made, bytes):
        return made
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in made.items():
            archive.writestr(path, content)
    return packed.getvalue()
