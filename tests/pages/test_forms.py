"""What the forms save, and what they must leave alone."""

import pytest
from streamlit.testing.v1 import AppTest

from designer.edits import ClashError, Draft
from designer.edits.outcomes import add_outcome
from designer.i18n import speaking
from pages.widgets.components.optional_entries import OptionalEntries
from pages.widgets.shell.local_time import local_time
from pages.widgets.shell.visitor import Visitor
from simulator.server.app_files import DATA_DIR_VARIABLE
from tests.building import design
from tests.pages.test_pages import drawn, unfolded

SHOP = design("""
    name: Shop
    rules: {limit: 100}
    settings: {resume: {reminder: Come back}}
    tables:
      orders: [{order: A-1, status: paid, due: 2026-01-08}, {order: A-2, status: sent, due: 2026-01-09}]
    variables: {order: {}, coupon: {}}
    capabilities: {look: {inputs: [order], takes: {coupon: {meaning: A code}}}}
    scenarios: {usual: {}}
    flow: {states: {hello: {kind: ask, label: Hello}}}
""")


def one_form(design_id, which):
    from pages.widgets.components.form import Form
    from pages.widgets.data.knowledge import knowledge_tab
    from pages.widgets.editor.forms.arrow_form import arrow_form
    from pages.widgets.editor.forms.data_forms import variable_fields
    from pages.widgets.editor.forms.inputs_outputs import input_limits
    from pages.widgets.editor.forms.settings_forms import rules_form, settings_form
    from pages.widgets.editor.forms.tool_form import tool_form
    from pages.widgets.shell.session import show_notices, workspace
    from pages.widgets.shell.visitor import visitor

    visitor()
    latest = workspace().designs.open(design_id).design
    form = Form(design_id, latest, latest.document(), [])
    if which == "inputs":
        input_limits(form.part("capabilities", "look"))
    elif which == "tool":
        tool_form(form.part("capabilities", "look"))
    elif which == "arrow":
        arrow = latest.flow.states["hello"].next[0]
        arrow_form(form.at("flow", "states", "hello", "next", arrow.id), "hello", arrow)
    elif which == "variable":
        variable_fields(form.part("variables", "order"))
    else:
        {"rules": rules_form, "settings": settings_form, "knowledge": knowledge_tab}[which](form)
    show_notices()


class Shop:
    def __init__(self, workspace):
        self.designs = workspace.designs
        self.id = self.designs.add(SHOP)

    def open(self, which, language="en"):
        app = AppTest.from_function(one_form, args=(self.id, which), default_timeout=60)
        app.session_state["visitor"] = Visitor(language)
        return drawn(app)

    @property
    def design(self):
        return self.designs.open(self.id).design


@pytest.fixture
def shop(workspace, monkeypatch):
    monkeypatch.setenv(DATA_DIR_VARIABLE, str(workspace.folder))
    monkeypatch.setattr("pages.widgets.components.form.Form.fold", unfolded)
    return Shop(workspace)


def labelled(widgets, label):
    return [widget for widget in widgets if widget.label == label]


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Timed out", "error"),
        ("系统超时", "error"),
        ("Order not found", "empty"),
        ("查不到订单", "empty"),
        ("Partly failed", "partial"),
        ("No errors", "ok"),
        ("没有异常", "ok"),
        ("Already shipped", "ok"),
        ("Not approved", "ok"),
        ("审核通过", "ok"),
        ("查无此人", "empty"),
    ],
)
def test_a_new_outcome_counts_as_what_its_name_plainly_says(label, kind):
    draft = Draft(SHOP)
    added = add_outcome(draft, "look", label)
    outcomes = draft.get(("capabilities", "look", "outcomes"))
    assert {name: each.get("kind", "ok") for name, each in outcomes.items()} == {"ok": "ok", added: kind}


def test_chances_are_typed_in_per_cent_and_the_first_success_takes_the_rest(shop):
    app = shop.open("tool")

    def chances():
        outcomes = shop.design.capabilities["look"].outcomes
        return [outcome.weight for outcome in outcomes.values()]

    def add(label):
        labelled(app.text_input, "What else can happen?")[0].set_value(label)
        drawn(app)

    def give(label, percent):
        labelled(app.number_input, f"Chance of {label}, in per cent")[0].set_value(percent)
        drawn(app)

    labelled(app.number_input, "Seconds that Worked takes")[0].set_value(1.5)
    drawn(app)
    add("Timed out")
    assert labelled(app.number_input, "Chance of Timed out, in per cent")[0].value == 50
    give("Timed out", 10)
    assert chances() == [90, 10]
    add("Not found")
    assert chances() == [85, 10, 5]
    give("Worked", 70)
    assert chances() == [70, 20, 10]
    give("Not found", 95)
    assert chances() == [0, 5, 95]
    assert shop.design.capabilities["look"].outcomes["ok"].seconds == 1.5


def test_what_goes_in_is_added_as_required_and_removed_with_its_terms(shop):
    app = shop.open("tool")
    field = labelled(app.multiselect, "What goes in")[0]
    assert field.value == ["order", "coupon"]
    field.unselect("coupon")
    assert drawn(app) and shop.design.capabilities["look"].all_inputs == ["order"]
    labelled(app.multiselect, "What goes in")[0].select("coupon")
    assert drawn(app) and shop.design.capabilities["look"].inputs == ["order", "coupon"]


def test_a_condition_on_the_rows_is_built_from_drop_downs(shop):
    app = shop.open("tool")
    for label, option in [
        ("Its table", "Orders"),
        ("A row counts if: add a condition", "The row's Status"),
        ("A row counts if: value", "sent"),
    ]:
        labelled(app.selectbox, label)[0].select(option)
        drawn(app)
    assert shop.design.capabilities["look"].find.only == "row.status == 'sent'"


def test_holders_come_with_the_first_field_and_go_with_the_last():
    draft, owner = Draft(SHOP), ("scenarios", "usual")
    place = (*owner, "expect", "calls")
    OptionalEntries(owner).around(place, lambda d: d.put((*place, "look"), 2), draft)
    assert draft.get(owner) == {"expect": {"calls": {"look": 2}}}
    OptionalEntries(owner, kept=("expect",)).around(place, lambda d: d.put((*place, "look"), None), draft)
    assert draft.get(owner) == {"expect": {}}


def test_holders_do_not_bring_back_a_deleted_owner():
    with pytest.raises(ClashError):
        OptionalEntries(("scenarios", "gone")).around(
            ("scenarios", "gone", "expect"), lambda _: None, Draft(SHOP)
        )


def test_a_channel_gets_its_entry_with_its_first_limit(shop):
    app = shop.open("settings")
    labelled(app.checkbox, "It shows tables")[0].uncheck()
    drawn(app)
    assert shop.design.channels["web"].tables is False


def test_an_input_stays_as_required_or_optional_when_its_terms_come_and_go(shop):
    app = shop.open("inputs")
    for position, meaning in [(0, "Its number"), (1, ""), (0, "")]:
        labelled(app.selectbox, "Input to set up")[0].select_index(position)
        labelled(drawn(app).text_input, "What it means")[0].set_value(meaning)
        drawn(app)
        look = shop.design.capabilities["look"]
        assert (look.inputs, look.all_inputs) == (["order"], ["order", "coupon"])
        assert ("order" in look.takes) == (position == 1 or bool(meaning))


@pytest.mark.parametrize("which", ["inputs", "tool", "settings"])
def test_a_widget_that_is_reported_as_changed_but_is_not_changes_nothing(shop, monkeypatch, which):
    app, before = shop.open(which), shop.design
    with monkeypatch.context() as patch:
        patch.setattr("streamlit.runtime.state.SessionState._widget_changed", is_no_button)
        drawn(app)
    assert shop.design.document() | {"layout": {}} == before.document() | {"layout": {}}


def test_an_input_can_be_made_optional(shop):
    app = shop.open("inputs")
    labelled(app.checkbox, "Required")[0].uncheck()
    drawn(app)
    assert shop.design.capabilities["look"].inputs == []


def is_no_button(state, widget):
    return state._new_widget_state.widget_metadata[widget].value_type != "trigger_value"


def test_pasted_knowledge_is_asked_about_previewed_and_cleared_once_it_is_saved(shop):
    app = shop.open("knowledge")
    labelled(app.text_area, "Rows from a sheet")[0].set_value("Topic\tLine\nHours\tNine to five")
    assert "Which column is what" in drawn(app).info[0].value
    assert labelled(app.button, "Add these") == []
    for heading, role in (("**Topic**", "question"), ("**Line**", "answer")):
        labelled(app.selectbox, heading)[0].set_value(role)
        drawn(app)
    assert shop.design.knowledge == {}
    labelled(app.button, "Add these")[0].click()
    assert labelled(drawn(app).text_area, "Rows from a sheet")[0].value == ""
    assert [(each.questions, each.answer) for each in shop.design.knowledge.values()] == [
        (["Hours"], "Nine to five")
    ]


@pytest.mark.parametrize(("which", "label"), [("rules", "limit"), ("settings", "Name of the design")])
def test_a_rule_or_a_name_cannot_be_emptied(shop, which, label):
    app = shop.open(which)
    labelled(app.text_input, label)[0].set_value(" ")
    assert "needs a" in drawn(app).toast[0].value
    assert (shop.design.name, shop.design.rules) == ("Shop", {"limit": 100})


def test_a_choice_made_in_chinese_is_stored_without_a_language(shop):
    app = shop.open("inputs", "zh")
    labelled(app.selectbox, "内容类型")[0].select("金额")
    drawn(app)
    assert shop.design.variables["order"].type == "money"


def test_a_date_is_written_as_the_reader_writes_it():
    assert local_time("2026-03-05T09:07:00+00:00") == "05 Mar, 09:07"
    with speaking("zh"):
        assert local_time("2026-03-05T09:07:00+00:00") == "3月5日 09:07"


def test_a_repair_is_reworded_and_switched_off_in_the_settings(shop):
    app = shop.open("settings")
    labelled(app.text_input, "Wording: Waits when asked to")[0].set_value("No rush.").run()
    labelled(app.toggle, "Says why it asks")[0].set_value(False).run()
    assert shop.design.document()["repair"] == {"hold_on": {"say": "No rush."}, "why": False}
    assert labelled(app.text_input, "Wording: Says why it asks") == []


def test_the_repairs_of_tasks_are_listed_only_where_there_are_tasks(shop, workspace):
    assert not labelled(shop.open("settings").toggle, "Switches to another task")
    workspace.editor.change(shop.id, lambda draft: draft.put(("tasks",), {"pay": {}}))
    app = shop.open("settings")
    assert (
        labelled(app.text_input, "Wording: Switches to another task")[0].placeholder
        == "Of course, “…” first."
    )
    assert "Forget it" in "".join(caption.value for caption in app.caption)


def test_a_tool_is_given_a_table_and_what_to_match_from_drop_downs(shop):
    app = shop.open("tool")
    for label, option in [
        ("Its table", "Orders"),
        ("There it", "Changes rows"),
        ("Match a column…", "Due"),
        ("Fill in a column…", "Status"),
        ("Status becomes", "“sent”"),
    ]:
        labelled(app.selectbox, label)[0].select(option)
        drawn(app)
    look = shop.design.capabilities["look"]
    assert (look.change.where, look.change.set) == ({"order": "= order", "due": "= due"}, {"status": "sent"})
    assert (look.inputs, shop.design.variables["due"].type) == (["order", "due"], "date")
    assert list(shop.design.variables) == ["order", "coupon", "due"]


def test_a_variable_takes_its_options_from_a_column(shop):
    app = shop.open("variable")
    labelled(app.selectbox, "It holds")[0].select("One of some options").run()
    labelled(app.selectbox, "Its options come from")[0].select("Orders › Status").run()
    assert shop.design.variables["order"].source == "tables.orders.status"


def test_a_phone_number_is_text_with_a_pattern_that_goes_when_its_kind_changes(shop):
    app = shop.open("variable")
    for kind, stored in (("A phone number", ("text", True)), ("A date", ("date", False))):
        labelled(app.selectbox, "It holds")[0].select(kind).run()
        order = shop.design.variables["order"]
        assert (order.type, bool(order.pattern)) == stored
        assert labelled(app.selectbox, "It holds")[0].value == kind


def test_an_arrow_is_taken_so_many_per_cent_of_the_time_and_the_others_share_the_rest(shop):
    arrows = "[{to: hello}, {event: [affirm, deny], to: hello}, {event: gave_up, to: hello}]"
    shop.id = shop.designs.add(design("flow: {states: {hello: {kind: ask, next: " + arrows + "}}}"))
    (field,) = labelled(shop.open("arrow").number_input, "How often it is taken (%)")
    assert field.value == 33.3
    field.set_value(80.0).run()
    assert [arrow.weight for arrow in shop.design.flow.states["hello"].next] == [80, 10, 1]


def test_a_text_variable_can_be_told_what_to_keep_of_a_message(shop):
    app = shop.open("variable")
    for choice, stored in (("Just the value", False), ("The whole message", True), ("Automatic", None)):
        labelled(app.selectbox, "From a message, it keeps")[0].select(choice).run()
        assert shop.design.variables["order"].whole_message is stored
