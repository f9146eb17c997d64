"""Asking a what-if, and the controls around it that must not act by themselves."""

from decimal import Decimal

import pytest

from designer.values import from_json, to_json
from pages.widgets.shell.session import literal
from pages.widgets.what_if.comparison_results import _change_between
from simulator.conversation.listing import guest_name
from simulator.workspace import Workspace
from tests.building import design
from tests.pages.test_forms import is_no_button
from tests.pages.test_pages import drawn, page  # noqa: F401
from tests.pages.test_what_if_addresses import headlines, patient_experiments  # noqa: F401

REFUNDS = design("""
    rules: {cap: 100, cap_later: 5}
    variables: {offer: {label: Best offer, formula: rules.cap}, fee: {label: Fee, formula: rules.cap_later}}
    goals: {served: {success: "visited('done') or visited('person')"}}
    capabilities: {pay: {outcomes: {paid: {weight: 39}, down: {kind: error, weight: 1}}}}
    flow:
      states:
        pay: {kind: call, use: [pay], next: [{event: paid, to: done}, {event: down, to: person}]}
        done: {kind: end, say: "You get {offer}."}
        person: {kind: end, outcome: handoff}
    scenarios: {paid: {expect: {cause: null, violations: []}}}
""")
OUTAGE = ["capabilities", "pay", "outcomes", "down", "weight"]


@pytest.fixture
def refunds(workspace):
    return workspace.designs.add(REFUNDS)


@pytest.fixture
def untouched(monkeypatch):
    """Draws again, with every widget reported as changed."""

    def draw(app):
        with monkeypatch.context() as patch:
            patch.setattr("streamlit.runtime.state.SessionState._widget_changed", is_no_button)
            return drawn(app)

    return draw


def click(app, words):
    next(each for each in app.button if words in each.label).click()
    return drawn(app)


def asked(app, parameter):
    value = app.query_params[parameter]
    return value if isinstance(value, str) else value[0]


def test_an_outage_and_a_rule_are_a_click_each_and_a_handoff_is_not_the_agents_success(page, refunds):  # noqa: F811
    app = click(drawn(page("what_if", design=refunds, tab="Compare")), "fails a third")
    assert "100% → 100%</strong> of customers are served" in headlines(app)[0]
    assert "97.6% → 67.1%</strong> are served by the agent alone" in headlines(app)[1]
    assert [each for each in app.markdown if "This change costs about" in each.value]
    click(app, "cap” from 100").number_input[0].set_value(200.0)
    captions = [each.value for each in drawn(app).caption]
    assert from_json(asked(app, "trying")) == [
        [OUTAGE, Decimal("0.33")],
        [[*OUTAGE[:-1], "lasts"], True],
        [["rules", "cap"], 200],
    ]
    assert [each for each in captions if "Best offer" in each and "Fee" not in each]
    assert [each for each in captions if "does not sway them" in each]


def test_an_untouched_slider_does_not_round_its_share(page, refunds, untouched):  # noqa: F811
    trying = to_json([[OUTAGE, Decimal("0.025")]])
    app = untouched(drawn(page("what_if", design=refunds, tab="Compare", trying=trying)))
    assert asked(app, "trying") == trying


def test_an_untouched_switch_keeps_the_version_asked_for(page, workspace, refunds, untouched):  # noqa: F811
    workspace.versions.name(refunds, "First")
    first = str(workspace.versions.named(refunds)[0].id)
    workspace.editor.change(refunds, lambda draft: draft.put(("rules", "cap"), Decimal(1)))
    workspace.versions.name(refunds, "Second")
    app = untouched(drawn(page("what_if", design=refunds, tab="Compare", against=first)))
    assert asked(app, "against") == first


def test_untouched_expectations_do_not_undo_a_colleague(page, workspace, refunds, untouched):  # noqa: F811
    app = drawn(page("what_if", design=refunds, tab="Scenarios", scenario="paid"))
    workspace.editor.change(
        refunds, lambda draft: draft.put(("scenarios", "paid", "expect", "cause"), "tool")
    )
    assert not untouched(app).toast
    assert workspace.designs.open(refunds).design.scenarios["paid"].expect.cause == "tool"


def test_an_untouched_model_panel_keeps_the_key(page, refunds, untouched):  # noqa: F811
    app = drawn(page("play", design=refunds))
    desk = app.session_state["workspace"].model_choice
    desk.choose("Custom")
    desk.set_address("http://127.0.0.1/v1")
    desk.set_key("typed")
    assert click(app, "Model").text_input(key="typed-key").value == ""
    untouched(app)
    assert (desk.settings.service.url, desk.settings.service.typed_key) == ("http://127.0.0.1/v1", "typed")


def test_a_guest_is_named_in_chinese_and_stays_the_same(page, workspace, refunds, monkeypatch):  # noqa: F811
    theirs = Workspace(workspace.folder, guest_name(3)).play.start(refunds)
    # The first visit sets who is asked for the language.
    drawn(page("review", design=refunds))
    monkeypatch.setattr("designer.i18n._ask_the_reader", lambda: "zh")
    app = drawn(page("play", design=refunds, conversation=theirs))
    assert "访客 3" in [each.value for each in app.text_input]
    click(app, "切换")
    assert [each.id for each in workspace.play.past(refunds)] == [theirs]


def test_keeping_a_change_names_the_scenario_that_it_breaks_and_present_marks_it(page, workspace):  # noqa: F811
    design_id = workspace.designs.add(
        design("""
        rules: {cap: 100}
        flow: {states: {a: {next: [{when: rules.cap > 150, to: b}, {to: c}]}, b: {}, c: {}}}
        scenarios: {capped: {expect: {path: [a, c]}}, any: {expect: {outcome: success}}}
    """)
    )
    trying = to_json([[["rules", "cap"], Decimal(200)]])
    app = click(drawn(page("what_if", design=design_id, tab="Compare", trying=trying)), "Keep this change")
    assert literal("1 scenario no longer passes: “capped”") in app.toast[-1].value
    listed = drawn(page("present", design=design_id)).checkbox
    assert ["No longer goes as saved" in each.label for each in listed] == [True, False]


@pytest.mark.parametrize(
    ("before", "after", "shown"),
    [(0.90775, 0.90349, "−0.5"), (0.9084, 0.9080, "+0.0"), (0.8625, 0.6715, "−19.0")],
)
def test_a_change_is_the_difference_of_the_figures_beside_it(before, after, shown):
    row = {"Unit": "share", "Before": before, "After": after, "Change": after - before}
    assert _change_between(row) == shown
