"""Imports Mermaid, bare or in Markdown, as a design."""

import re
from dataclasses import replace

from designer.errors import InputError
from designer.formats.yaml_reader import parse_yaml
from designer.i18n import tr
from designer.importers.charts.chart import Chart, DrawnArrow
from designer.importers.charts.markup import printable
from designer.importers.charts.repair_edges import dissolve_start_dots, likely_start, redirect_group_arrows
from designer.importers.charts.to_design import sketch_of
from designer.importers.mermaid.detect import Source, lines_outside, sources_in
from designer.importers.mermaid.flowchart import FlowchartBuilder
from designer.importers.mermaid.labels import ANYWHERE, REAL_ID, START, text_of_label
from designer.importers.mermaid.state_diagram import StateDiagramBuilder
from designer.importers.mermaid.tasks import lift_tasks
from designer.importers.result import Imported
from designer.model import validate
from designer.model.fields import as_text

# More than a design file holds, and at four bytes each still within the limit of an imported file.
MAX_CHARACTERS = 2_500_000

_BUILDERS = {"flowchart": FlowchartBuilder, "state": StateDiagramBuilder}
_TITLE = re.compile(r"^title:(.*)$", re.MULTILINE)
_REAL_ID = re.compile(rf"^[ \t]*+{REAL_ID}(\w++): (.+)$", re.MULTILINE)


def read_mermaid(text: str) -> Imported:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            tr("This Mermaid is too long: the limit is {most:,} characters.", most=MAX_CHARACTERS)
        )
    if not text.strip():
        raise InputError(tr("The file is empty."))
    text = printable(text.replace("\r\n", "\n").replace("\r", "\n"))
    sources = sources_in(text)
    source = next((source for source in sources if source.type in _BUILDERS), None)
    if source is None:
        raise _refusal(sources)
    chart = _BUILDERS[source.type](source).build()
    for other in sources:
        if other is not source:
            chart.lose(
                tr("Only one diagram is read, so the others were left out"),
                tr("line {line}", line=other.line),
            )
    for line in lines_outside(text, sources):
        chart.lose(tr("Text outside the diagram was left out"), tr("line {line}", line=line))
    _read_front_matter(chart, source)
    if _is_only_a_start_dot(chart):
        return Imported(validate({"name": chart.name, "flow": {"states": {}}}), chart.left_out())
    real_ids = {name: text_of_label(written) for name, written in _REAL_ID.findall(source.body)}
    lift_tasks(chart, real_ids)
    redirect_group_arrows(chart)
    _lift_anywhere(chart)
    chart.start = START if START in chart.boxes else likely_start(chart)
    dissolve_start_dots(chart)
    chart.anywhere = [arrow for arrow in chart.anywhere if arrow.target in chart.boxes]
    _restore_ids(chart, real_ids)
    return Imported(sketch_of(chart), chart.left_out())


def _is_only_a_start_dot(chart: Chart) -> bool:
    """That is how a design with no boxes is exported."""
    return list(chart.boxes) == [START] and not chart.boxes[START].label and not chart.arrows


def _refusal(sources: list[Source]) -> InputError:
    if sources and sources[0].type:
        return InputError(
            tr(
                "Line {line}: this is a Mermaid “{type}”. Only flowcharts and state diagrams can be "
                "imported.",
                line=sources[0].line,
                type=sources[0].type,
            )
        )
    return InputError(
        tr(
            "Line {line}: no Mermaid diagram starts here. Its first line should be like "
            "“flowchart TD” or “stateDiagram-v2”.",
            line=sources[0].line if sources else 1,
        )
    )


def _read_front_matter(chart: Chart, source: Source) -> None:
    if title := _TITLE.search(source.front_matter):
        chart.name = _yaml_text(title[1])
    if source.has_directive or _TITLE.sub("", source.front_matter).strip():
        chart.lose(
            tr("The theme and other settings were left out"), tr("above line {line}", line=source.line)
        )


def _yaml_text(written: str) -> str:
    """Front matter is often not quite YAML, and a title is no reason to refuse a diagram."""
    try:
        title = as_text(parse_yaml(written).data)
    except InputError:
        title = None
    return printable(title if isinstance(title, str) else written.strip())


def _lift_anywhere(chart: Chart) -> None:
    if ANYWHERE in chart.boxes and all(arrow.target != ANYWHERE for arrow in chart.arrows):
        del chart.boxes[ANYWHERE]
        chart.anywhere = [arrow for arrow in chart.arrows if arrow.source == ANYWHERE]
        chart.arrows = [arrow for arrow in chart.arrows if arrow.source != ANYWHERE]


def _restore_ids(chart: Chart, real: dict[str, str]) -> None:
    ids = {name: real.get(name) or name for name in chart.boxes}
    if not ids or len(set(ids.values())) < len(ids):
        return

    def renamed(arrow: DrawnArrow) -> DrawnArrow:
        return replace(arrow, source=ids.get(arrow.source, arrow.source), target=ids[arrow.target])

    chart.boxes = {ids[name]: box for name, box in chart.boxes.items()}
    chart.arrows, chart.anywhere = list(map(renamed, chart.arrows)), list(map(renamed, chart.anywhere))
    chart.start = ids[chart.start]
    for task in chart.tasks.values():
        task.start = ids.get(task.start, "")
