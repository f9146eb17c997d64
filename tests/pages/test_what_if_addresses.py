"""What the addresses of What if and Review lead to, in both languages."""

import pytest

from designer.edits.fixes import hand_over_on
from pages.widgets.components.form import Form
from simulator.workspace import experiments
from tests.building import design
from tests.pages.test_pages import drawn, page  # noqa: F401

# The `page` fixture opens every fold.
REAL_FOLD = Form.fold
SHOP = design("""
    capabilities: {pay: {outcomes: {paid: {weight: 1}, down: {kind: error, weight: 1}}}}
    flow: {states: {pay: {kind: call, use: [pay], next: [{event: paid, to: done}]}, done: {kind: end}}}
""")


@pytest.fixture(autouse=True)
def patient_experiments(monkeypatch):
    monkeypatch.setattr(experiments, "_SECONDS_TO_WAIT", 60)


@pytest.fixture
def mended(workspace):
    """A design, with the ids of its versions from before and after a fix."""
    design_id = workspace.designs.add(SHOP)
    workspace.versions.name(design_id, "Before the fix")
    workspace.editor.change(design_id, lambda draft: hand_over_on(draft, "pay", "down"))
    workspace.versions.name(design_id, "Mended")
    return design_id, {each.name: str(each.id) for each in workspace.versions.named(design_id)}


def headlines(app):
    return [each.proto.body for each in app.get("html") if 'class="headline"' in each.proto.body]


def test_a_link_compares_a_named_version_with_the_design_as_it_is_now(page, mended):  # noqa: F811
    design_id, versions = mended
    app = drawn(page("what_if", design=design_id, tab="Compare", against=versions["Before the fix"]))
    assert [each.value for each in app.selectbox] == [versions["Before the fix"], "now"]
    assert "→ 0%</strong> of conversations get stuck" in headlines(app)[-1]


@pytest.mark.parametrize("against", ["", "999", "x"])
def test_a_version_that_does_not_exist_gives_way_to_the_newest(page, mended, against):  # noqa: F811
    design_id, versions = mended
    app = drawn(page("what_if", design=design_id, tab="Compare", against=against))
    assert app.selectbox[0].value == versions["Mended"]
    assert any("took the same way on both sides" in each.value for each in app.markdown)


@pytest.mark.parametrize(
    ("tab", "label"),
    [("Personas", "客户"), ("Transcripts", "客户"), ("gone", "批量模拟")],
)
def test_the_address_names_a_tab_in_english_for_a_chinese_reader(page, mended, monkeypatch, tab, label):  # noqa: F811
    app = drawn(page("what_if", design=mended[0], tab=tab))
    monkeypatch.setattr("designer.i18n._ask_the_reader", lambda: "zh")
    assert [each.label for each in drawn(app).tabs if each.children] == [label]


@pytest.mark.parametrize("tab", ["Twelve pitfalls", "Questions and decisions"])
def test_the_address_opens_a_part_of_the_checklist(page, mended, small_usual_batch, monkeypatch, tab):  # noqa: F811
    monkeypatch.setattr(Form, "fold", REAL_FOLD)
    app = drawn(page("review", design=mended[0], tab=tab))
    opened = [each.label for each in app.expander if each.proto.expanded and "badge" not in each.label]
    assert [label.startswith(tab) for label in opened] == [True]
