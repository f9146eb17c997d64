"""The forms of scenarios and personas, without a browser."""

from decimal import Decimal

import pytest

from tests.building import CASES, design
from tests.pages.test_pages import drawn, page  # noqa: F401

ODD = design("""
    variables: {n: {type: number}, tags: {type: list}, order: {type: record}}
    constraints: {cap: {always: n == null}}
    capabilities: {pay: {outcomes: {paid: {}, down: {kind: error}}}}
    goals: {g: {success: n > 1}}
    flow: {states: {a: {kind: ask, collect: [n], next: [{to: b}]}, b: {kind: call, use: [pay]}}}
    personas:
      blank: {}
      odd: {opens_with: gone, weight: 0, wants: [gone], row: gone, served_when: 1 +,
            prefers: {gone: 1, b: 0},
            facts: {n: {between: x}, tags: {one_of: 3}, order: {a: {b: 1}}, gone: null}}
    scenarios:
      blank: {}
      working:
        channel: voice
        usual: {gone: [1]}
        plans: {gone: [gone]}
        script: [{change: {gone: 1}}, {change: {}}, {operator: ""}, {override: skip},
                 {override: {to: gone, set: {n: 1}}}, {user: hi, attachment: a.png, speech: 0}]
        expect: {handoff: [x], plan: [gone], overrides: 2, signals: [repeated], fits: false}
      odd:
        given: {gone: 1, order: {a: [1]}, tags: [a, "b, c"]}
        force: {gone: [x], pay: [{outcome: gone, set: {n: 1}}]}
        script: [{user: {intent: gone, also: [gone], values: {n: [1, 2]}}}, {user: ""}, {choose: ""},
                 {wait: 0}, {event: gone, set: {n: null}}, {silence: true}, {leave: true}, {come_back: 0}]
        expect: {outcome: loop, path: [gone], visited: [gone], not_visited: [gone, a],
                 goals: {gone: met, g: met},
                 calls: {gone: 1}, violations: [gone], holds: ["1 +", n or n], cause: tool, elapsed: 3,
                 variables: {gone: 1, n: 2}, said: [x]}
""")


@pytest.fixture
def tab(page, workspace):  # noqa: F811
    def opened(design_id, section, name):
        return drawn(page("what_if", design=design_id, tab=f"{section.title()}s", **{section: name}))

    return opened


def put(app, label, value):
    widgets = [*app.selectbox, *app.text_input, *app.number_input, *app.checkbox, *app.toggle, *app.text_area]
    widgets += app.multiselect
    [widget for widget in widgets if widget.label == label][-1].set_value(value)
    drawn(app)
    assert not app.toast


@pytest.mark.parametrize("source", ["dispute.yaml", "permit_zh.yaml", None])
def test_every_scenario_and_persona_can_be_drawn_and_drawing_changes_nothing(workspace, tab, source):
    designs = workspace.designs
    design_id = designs.upload(source, (CASES / source).read_bytes()) if source else designs.add(ODD)
    before = designs.open(design_id)
    for name in before.design.scenarios:
        app = tab(design_id, "scenario", name)
        for toggle in (toggle for toggle in app.toggle if toggle.label == "More"):
            toggle.set_value(True)
        drawn(app)
    for name in before.design.personas:
        tab(design_id, "persona", name)
    assert designs.open(design_id).version == before.version


def test_every_kind_of_line_and_expectation_can_be_written_in_the_form(workspace, tab):
    design_id = workspace.designs.add(ODD)
    app = tab(design_id, "scenario", "blank")

    def written():
        return workspace.designs.open(design_id).design.document()["scenarios"]["blank"]

    put(app, "Or something else", "User means")
    put(app, "More", True)
    put(app, "Add a detail that the user gives", "n")
    put(app, "n", "3")
    for kind in ("User is silent", "Seconds pass", "Event comes", "User leaves", "Back in hours"):
        put(app, "Or something else", kind)
    put(app, "Line 3: seconds", 5)
    put(app, "Fix a tool's outcome", "pay")
    put(app, "pay, attempt 1", "down")
    put(app, "Add a starting value", "tags")
    put(app, "tags", "a, b")
    put(app, "The story's cause", "Nothing went wrong")
    put(app, "Breaks no constraint", True)
    put(app, "Add a step", "a")
    put(app, "Add a goal", "g")
    put(app, "Count a tool's calls", "pay")
    put(app, "At the end: add a condition", "Turns so far")
    assert written() == {
        "given": {"tags": ["a", "b"]},
        "force": {"pay": [{"outcome": "down"}]},
        "script": [
            {"user": {"values": {"n": 3}}},
            {"silence": True},
            {"wait": 5},
            {"event": "it happens"},
            {"leave": True},
            {"come_back": 1},
        ],
        "expect": {
            "cause": None,
            "violations": [],
            "path": ["a"],
            "goals": {"g": "met"},
            "calls": {"pay": 1},
            "holds": ["turns > 0"],
        },
    }
    put(app, "The story's cause", "Not checked")
    assert "cause" not in written()["expect"]


def test_a_bad_range_is_refused_where_it_is_typed(workspace, tab):
    design_id = workspace.designs.add(ODD)
    app = tab(design_id, "persona", "blank")
    put(app, "Add a fact", "n")
    put(app, "n", "Between")
    put(app, "From", "50")
    assert ["no whole number from 50" in error.value for error in app.error] == [True]
    put(app, "To", "60")
    assert not app.error
    assert workspace.designs.open(design_id).design.personas["blank"].facts == {"n": {"between": [50, 60]}}


def test_what_a_customer_wants_and_its_table_are_picked_from_lists(workspace, tab):
    design_id = workspace.designs.upload("clinic.yaml", (CASES / "clinic.yaml").read_bytes())
    workspace.editor.change(design_id, lambda draft: draft.put(("personas", "new"), {}))
    app = tab(design_id, "persona", "new")
    put(app, "Wants", ["Cancel a visit", "Book a visit"])
    put(app, "Is someone from", "Patients")
    assert not app.error
    assert workspace.designs.open(design_id).design.document()["personas"]["new"] == {
        "wants": ["cancel", "book"],
        "row": "patients",
    }


def test_an_override_and_a_live_change_are_written_in_the_form(workspace, tab):
    design_id = workspace.designs.upload("dispute.yaml", (CASES / "dispute.yaml").read_bytes())
    workspace.editor.change(design_id, lambda draft: draft.put(("scenarios", "new"), {}))
    app = tab(design_id, "scenario", "new")
    put(app, "Or something else", "Design changes")
    put(app, "Line 1: what changes", "Rule: max share")
    put(app, r"Rule\: max share becomes", "0.1")
    put(app, "Or something else", "Override")
    put(app, "Line 2: override", "Goes to legal")
    put(app, "The channel", "Every reply fits it")
    assert workspace.designs.open(design_id).design.document()["scenarios"]["new"] == {
        "script": [{"change": {"rules.max_share": Decimal("0.1")}}, {"override": {"to": "legal"}}],
        "expect": {"fits": True},
    }


def test_tasks_can_be_expected_in_the_form(workspace, tab):
    design_id = workspace.designs.upload("clinic.yaml", (CASES / "clinic.yaml").read_bytes())
    app = tab(design_id, "scenario", "drops_a_task")
    put(app, "Add a task", "Cancel a visit")
    put(app, "Add a task", "Verify the patient")
    put(app, "Book a visit", "“Book a visit” never started")
    put(app, "Add a repair", "Takes a correction")
    expect = workspace.designs.open(design_id).design.scenarios["drops_a_task"].expect
    assert expect.tasks == {"book": None, "cancel": None, "verify": "success"}
    assert expect.repairs == ["drop", "correction"]
