"""Whatever a person typed reaches Streamlit escaped for the place that it is shown in."""

import re
import time

import pytest
from google.protobuf.json_format import MessageToDict
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer
from streamlit.elements.lib.mutable_popover_container import PopoverContainer
from streamlit.testing.v1 import AppTest

from designer.layout import ANYWHERE
from pages.widgets.components.canvas import Selection
from pages.widgets.components.form import Form
from pages.widgets.shell.session import literal
from simulator.server.app_files import DATA_DIR_VARIABLE
from tests.building import ROOT
from tests.marked import MARKED, fields_in, marked_workshop, misshown, text_of_html
from tests.pages.test_pages import drawn
from tests.simulator.review.test_agenda import checked

# Streamlit reads every other text as Markdown.
PLAIN = re.compile(
    r"(TextInput|TextArea)\.(default|value|placeholder)|(Selectbox|MultiSelect)\.(options|raw_values?)"
    r"|Text\.body"
)
NOT_SHOWN = re.compile(r".*\.(id|form_id|query_string)|(Radio|ButtonGroup)\.raw_values?|BidiComponent\.json")


def texts_in(value, path):
    if isinstance(value, dict):
        for key, part in value.items():
            yield from texts_in(part, f"{path}.{key}")
    elif isinstance(value, list):
        for part in value:
            yield from texts_in(part, path)
    elif isinstance(value, str) and "§" in value:
        yield path, value


class Reader:
    def __init__(self, workspace):
        self.workspace, self.fields, self.faults = workspace, set(), {}
        self.design_id, self.talks = marked_workshop(workspace)

    def open(self, name, given=(), **query):
        self.app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        if name:
            self.app.switch_page(f"pages/{name}.py")
        self.app.query_params.update(design=self.design_id, **query)
        self.read(**dict(given))

    def read(self, **state):
        for key, value in state.items():
            self.app.session_state[key] = value
        while drawn(self.app).get("progress"):
            time.sleep(0.2)
        for node in self.app._tree:
            if proto := getattr(node, "proto", None):
                content = MessageToDict(proto, preserving_proto_field_name=True)
                for path, text in texts_in(content, type(proto).__name__):
                    self._check(path, text)

    def click(self, label):
        next(button for button in self.app.button if label in button.label).click()
        self.read()

    def _check(self, path, text):
        if NOT_SHOWN.fullmatch(path):
            return
        self.fields |= fields_in(text)
        if path == "Html.body":
            faults = misshown(text_of_html(text))
        else:
            faults = misshown(text, str if PLAIN.fullmatch(path) else literal)
        self.faults |= {f"{path}: {fault}": None for fault in faults}


@pytest.fixture
def reader(workspace, monkeypatch):
    monkeypatch.setenv(DATA_DIR_VARIABLE, str(workspace.folder))
    # A fold or a popover may be filled only when it is open.
    for kind in (ExpanderContainer, PopoverContainer):
        monkeypatch.setattr(kind, "open", property(lambda _: True, lambda *_: None))
    reading = Reader(workspace)
    yield reading
    assert list(reading.faults) == []


def test_in_the_forms_beside_the_canvases(reader):
    reader.open("flow")
    for tab in ("Rules", "Settings"):
        reader.read(**{"parts-tab": tab})
    boxes = [Selection(boxes=[box]) for box in ("hello", "details", "settle", "approval", "done", ANYWHERE)]
    for selection in [*boxes, Selection(boxes=["find", "settle"]), Selection(links=["approved"])]:
        reader.read(**{f"canvas-{reader.design_id}-flow-selection": selection})
    reader.open("goals")
    reader.read(**{f"canvas-{reader.design_id}-goals-selection": Selection(boxes=["served"])})
    assert {"Example", "Option", "Rule", "Reminder", "Reprompt", "Desk", "Event", "Value"} <= reader.fields


def test_in_a_tools_form(reader):
    reader.open("capabilities", select="look")
    assert {"Purpose", "Meaning", "Usual"} <= reader.fields


def test_on_the_data_page(reader):
    design = reader.workspace.designs.open(reader.design_id).design
    for tab in ("Tables", "Knowledge", "Variables"):
        for part in design.section(tab.lower()):
            reader.open("data", tab=tab, part=part)
    assert {"Option"} <= reader.fields


def test_in_a_story_its_fix_and_a_toast(reader):
    reader.open("play", conversation=reader.talks["live"], step="1")
    reader.open("play", conversation=reader.talks["broken"], story="end")
    reader.click("Save as scenario")
    assert reader.app.toast
    assert {"User", "Task", "Left"} <= reader.fields


def test_in_the_review(reader):
    known = checked(reader.workspace, reader.design_id)
    reader.open("review", tab="Feedback")
    assert "Make a scenario" in [button.label for button in reader.app.button]
    for question in known.verdicts:
        reader.read(**{f"question-{question.id}": True})
    view = reader.app.session_state[Form(reader.design_id, MARKED, {}, []).key("agenda")]
    for item in known.items:
        view.opened, view.by_hand = item.key, True
        reader.read()
    assert {"Signer", "Accepted", "Pitfall", "Open"} <= reader.fields


def test_in_scenarios_and_personas(reader):
    for scenario in MARKED.scenarios:
        reader.open("what_if", tab="Scenarios", scenario=scenario)
    reader.open("what_if", tab="Personas")
    assert {"Broken", "Unsaid", "Hasty"} <= reader.fields
