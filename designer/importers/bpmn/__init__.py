"""The BPMN 2.0 importer: a file's processes become one sketch, with its boxes where they were drawn."""

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.bpmn.flatten import flatten
from designer.importers.bpmn.reader import read_graph
from designer.importers.bpmn.to_chart import fill_chart
from designer.importers.bpmn.unread import list_unread, tag_of
from designer.importers.charts.chart import Chart, quoted
from designer.importers.charts.safe_xml import parse_xml, xml_text
from designer.importers.charts.scale import with_positions
from designer.importers.charts.to_design import sketch_of
from designer.importers.result import Imported


def read_bpmn(content: bytes) -> Imported:
    if not content.strip():
        raise InputError(tr("The file is empty."))
    root = parse_xml(xml_text(content), tr("This BPMN file"))
    if tag_of(root) != "definitions":
        raise InputError(
            tr("This is not a BPMN 2.0 file: its XML starts with {tag}.", tag=quoted(tag_of(root)))
        )
    chart = Chart()
    graph, read = read_graph(root, chart)
    if not graph.processes:
        raise InputError(
            tr(
                "This file has no BPMN process with a step in it. "
                "Choreographies and decision tables are not read."
            )
        )
    centres = fill_chart(chart, graph, flatten(graph, chart))
    # A few stray positions would only spoil the automatic layout.
    is_drawn = 2 * len(centres) >= len(chart.boxes)
    design = with_positions(sketch_of(chart), centres if is_drawn else {}, chart.copies)
    # These come last, after whatever changes how the flow runs.
    list_unread(chart, root, read)
    return Imported(design, chart.left_out())
