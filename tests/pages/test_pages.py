"""The pages without a browser: every form and every step can be drawn."""

import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from designer.layout import ANYWHERE
from pages.widgets.components.canvas import Selection
from simulator.server.app_files import DATA_DIR_VARIABLE
from tests.building import CASES, ROOT, design

HALF_FINISHED = design("""
    rules: {odd name: [1, 2], empty: null}
    variables: {v: {type: choice}, w: {formula: 1 +}, two words: {type: record, initial: {a b: 1}}}
    capabilities: {c: {inputs: [gone], fallback: gone, retry: {outcomes: [gone]}, outcomes: {x: {weight: 0}}}}
    goals: {g: {all: [g, gone], success: 1 +}, h: {success: "visited('gone')", needs: [gone]}}
    constraints: {empty: }
    flow:
      start: a
      states:
        a: {kind: ask, collect: [v, v, gone], set: {gone.x: = 1 +},
            next: [{to: gone, when: 1 +}, {event: gone}]}
        b: {kind: call, use: [c, gone], label: a, next: [{to: a, when: "v in [1] or not (w > 1 and v)"}]}
        c: {kind: wait, handoff: {include: [gone]}, next: [{to: c, return_to: gone}]}
      anywhere: [{to: b, except: [gone]}]
""")


@pytest.fixture
def page(workspace, monkeypatch):
    monkeypatch.setenv(DATA_DIR_VARIABLE, str(workspace.folder))
    # Folded parts of a form are only drawn when they are open.
    monkeypatch.setattr("pages.widgets.components.form.Form.fold", unfolded)

    def opened(name, **query):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60).switch_page(f"pages/{name}.py")
        app.query_params.update(query)
        return app

    return opened


def unfolded(form, label, name="", icon=None, expanded=False):

    return st.expander(label, True, key=form.key(f"fold-{name or label}"), on_change="rerun")


def drawn(app):
    app.run()
    assert not app.exception
    assert not [error.value for error in app.error if "failed to draw" in error.value]
    return app


def one_fold_deep(app):
    drawn(app)
    assert [(outer.label, fold.label) for outer in folds_in(app.main) for fold in folds_in(outer)] == []
    return app


def folds_in(block):
    return [each for each in block if each is not block and each.type in ("expander", "expandable", "status")]


@pytest.mark.parametrize("source", ["dispute.yaml", "repair.yaml", None])
def test_every_form_can_be_drawn_one_fold_deep_and_drawing_changes_nothing(workspace, page, source):
    designs = workspace.designs
    design_id = (
        designs.upload(source, (CASES / source).read_bytes()) if source else designs.add(HALF_FINISHED)
    )
    stored = designs.open(design_id)
    flow, goals = page("flow", design=design_id), page("goals", design=design_id)
    for tab in ("Intents", "Rules", "Settings"):
        flow.session_state["parts-tab"] = tab
        one_fold_deep(flow)
    states = list(stored.design.flow.states)
    selections = [Selection(boxes=[name]) for name in [*states, ANYWHERE]] + [Selection(boxes=states)]
    for selection in selections + [Selection(links=[arrow.id]) for _, arrow in stored.design.flow.arrows()]:
        flow.session_state[f"canvas-{design_id}-flow-selection"] = selection
        assert "Close" in [button.label for button in one_fold_deep(flow).button]
    for boxes in [[], *([name] for name in stored.design.goals)]:
        goals.session_state[f"canvas-{design_id}-goals-selection"] = Selection(boxes=boxes)
        one_fold_deep(goals)
    for tool in ["", *stored.design.capabilities]:
        one_fold_deep(page("capabilities", design=design_id, select=tool))
    for tab in ("Tables", "Knowledge", "Variables"):
        for part in ["", *stored.design.section(tab.lower())]:
            one_fold_deep(page("data", design=design_id, tab=tab, part=part))
    assert designs.open(design_id) == stored


def test_the_form_of_an_open_task_is_one_fold_deep(workspace, page):
    tasked = design("{tasks: {book: {}, pay: {}}, flow: {states: {a: {group: book}, b: {group: pay}}}}")
    app = one_fold_deep(page("flow", design=workspace.designs.add(tasked), section="tasks", part="book"))
    (about,) = [fold for fold in folds_in(app.main) if fold.label == "About this task"]
    assert "Its first box" in [each.label for each in about.selectbox]


@pytest.mark.parametrize(
    ("section", "part", "field", "value"),
    [
        ("tables", "visits", "Name of the table", "Visits"),
        ("knowledge", "hours", "Source", "Door"),
        ("variables", "day", "Label", "Day"),
        ("capabilities", "look", "Name of the tool", "Look"),
    ],
)
def test_a_link_to_the_flow_leads_on_to_the_page_with_the_form(workspace, page, section, part, field, value):
    linked = design("""
        tables: {slots: [{day: a}], visits: [{day: b}]}
        knowledge: {hours: {questions: ["When?"], answer: Nine, source: Door}}
        variables: {day: {label: Day}}
        capabilities: {look: {label: Look}}
        flow: {states: {only: {}}}
    """)
    app = drawn(page("flow", design=workspace.designs.add(linked), section=section, part=part))
    assert [each.value for each in app.text_input if each.label == field] == [value]


@pytest.mark.parametrize("source", ["dispute.yaml", "repair.yaml", "permit_zh.yaml"])
def test_every_step_of_every_scenario_can_be_inspected(workspace, page, source):
    design_id = workspace.designs.upload(source, (CASES / source).read_bytes())
    play = page("play", design=design_id)
    for scenario in workspace.designs.open(design_id).design.scenarios:
        conversation, _ = workspace.play.play_scenario(design_id, scenario)
        for step in range(len(workspace.play.open(conversation).history.steps) + 1):
            play.query_params.update(conversation=conversation, step=str(step), story="end")
            labels = [button.label for button in drawn(play).button]
            assert ("Rewind to here" in labels) == (step > 0)


def test_a_blank_design_plays_and_says_what_to_do(workspace, page):
    play = drawn(page("play", design=workspace.designs.start_blank()))
    assert "Start again" in [button.label for button in play.button]


@pytest.mark.parametrize("name", ["flow", "goals", "play"])
def test_an_address_without_a_design_points_to_the_home_page(page, name):
    assert "Home" in drawn(page(name, design="unknown")).info[0].value


def test_a_name_that_reaches_the_server_twice_is_added_once(workspace, page):
    design_id = workspace.designs.start_blank()
    flow = page("flow", design=design_id)
    flow.session_state["parts-tab"] = "Rules"
    for name in ("Fee", "Fee", "Tax"):
        next(field for field in drawn(flow).text_input if field.label == "New rule").set_value(name)
        flow.session_state["parts-tab"] = "Rules"
    drawn(flow)
    assert list(workspace.designs.open(design_id).design.rules) == ["fee", "tax"]
