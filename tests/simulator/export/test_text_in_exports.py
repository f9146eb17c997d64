"""Whatever a person typed comes out of every export as it went in."""

import ast
import csv
import io
import json
import re
import zipfile
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from openpyxl import load_workbook

from designer.formats import read_design
from simulator.batches import run_batch, tables
from simulator.batches.failures import failures_of
from simulator.batches.traffic import traffic_of
from simulator.cli.junit import junit_xml
from simulator.export.common.scenario_results import played_scenarios
from simulator.kernel import Program
from simulator.workspace import Workspace
from tests.marked import MARKED, fields_in, marked_workshop, misshown, text_of_html, typed
from tests.simulator.export.documents import text_cells


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("marked"))
    return workspace, marked_workshop(workspace)[0]


@pytest.fixture
def export(workshop):
    workspace, design_id = workshop
    return lambda to: workspace.import_export.export(design_id, to)


def check(texts, *fields):
    assert [fault for text in texts for fault in misshown(text)] == []
    assert set(fields) - fields_in(" ".join(texts)) == set()


def test_the_report(workshop):
    workspace, design_id = workshop
    page = workspace.import_export.report(design_id).decode()
    check([text_of_html(page)], "Name", "Value", "Say", "Option", "Purpose", "Message", "Signer", "Accepted")
    assert "<img" not in page


@pytest.mark.parametrize(
    ("to", "field"), [("svg", "Hello"), ("goals-svg", "Served"), ("capabilities-svg", "Look")]
)
def test_a_diagram(export, to, field):
    picture = ElementTree.fromstring(export(to))
    check(["".join(picture.itertext())], "Name", field)


def test_mermaid(workspace, export):
    chart = export("mermaid")
    read = workspace.import_export.read_file("flow.mmd", chart).design
    assert (read.name, read.flow.states["find"].group) == (typed("Name"), typed("Group"))
    check(
        [part.label for state in read.flow.states.values() for part in (state, *state.next)], "Hello", "Left"
    )
    # A title is not read as Markdown.
    assert not re.search(r"<img|!\[|\*\*|\$|:smile:", chart.decode().partition("flowchart")[2])


def test_the_workbook(export, small_usual_batch):
    book = load_workbook(io.BytesIO(export("xlsx")))
    cells = text_cells(book)
    check([cell.value for cell in cells], "Served", "Purpose", "Option", "Response", "Decision")
    assert {cell.data_type for cell in cells} == {"s"}


def test_a_batch_as_csv_has_an_apostrophe_before_what_would_be_a_formula():
    batch = run_batch(Program(MARKED), 50, seed=0)
    frames = [
        tables.states_table(batch, traffic_of(batch)),
        tables.personas_table(batch),
        tables.failures_table(batch, failures_of(batch)),
    ]
    written = "".join(tables.as_csv(frame).decode("utf-8-sig") for frame in frames)
    cells = [cell for row in csv.reader(io.StringIO(written)) for cell in row]
    check(cells, "Hello", "Hasty", "Served")
    assert f"'{typed('Hello')}" in cells
    assert [cell for cell in cells if cell.startswith("=")] == []


def test_the_langgraph_project(export):
    with zipfile.ZipFile(io.BytesIO(export("langgraph"))) as project:
        files = {name: project.read(name).decode() for name in project.namelist()}
    code = [ast.parse(text) for name, text in files.items() if name.endswith(".py")]
    texts = [
        node.value
        for module in code
        for node in ast.walk(module)
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    check(texts, "Name", "Say", "Prompt", "Option", "Example", "Returned", "Event", "Message")
    readme = MarkdownIt().render(files["README.md"])
    check([text_of_html(readme)], "Name")
    assert "<img" not in readme


def test_the_state_schema(export):
    way = json.loads(export("state-schema"))["properties"]["way"]
    assert (way["title"], way["anyOf"][0]["enum"][0]) == (typed("Way"), typed("Option"))


def test_junit():
    program = Program(MARKED)
    suites = ElementTree.fromstring(junit_xml(program, played_scenarios(program)))
    assert suites[0].get("name") == typed("Name")
    check([text for each in suites.iter() for text in (each.text or "", *each.attrib.values())], "Unsaid")


def test_the_design_file_and_the_workshop(workshop, workspace):
    source, design_id = workshop
    design = source.designs.open(design_id).design
    assert read_design(source.designs.download(design_id)) == design

    copy = workspace.import_export.accept(
        workspace.import_export.read_file("w.tableread", source.import_export.workshop(design_id))
    )
    signed, live = workspace.versions.sign_off(copy).version, workspace.play.past(copy)[0]
    assert workspace.designs.open(copy).design == design
    assert (signed.name, signed.signed_by) == (typed("Version"), typed("Signer"))
    assert (live.user, live.task) == (typed("User"), typed("Task"))
    seen, original = workspace.play.open(live.id), source.play.open(source.play.past(design_id)[0].id)
    assert seen.history.entries == original.history.entries
    assert [thumb.reason for thumb in seen.thumbs.values()] == [typed("Reason")]
