"""The Business case tab of What if."""

import pytest

from simulator.batches import usual_batch
from simulator.workspace import experiments
from tests.building import design
from tests.pages.test_pages import drawn, page  # noqa: F401

ALWAYS_SERVED = design("""
    business: {input_price: 0, output_price: 0}
    flow: {states: {hello: {next: [{to: done}]}, done: {kind: end}}}
""")


@pytest.fixture
def opened(page, workspace, monkeypatch, small_usual_batch):  # noqa: F811
    monkeypatch.setattr(experiments, "_SECONDS_TO_WAIT", 60)
    design_id = workspace.designs.add(ALWAYS_SERVED)
    return design_id, drawn(page("what_if", design=design_id, tab="Business case"))


def headline(app):
    return next(each.proto.body for each in app.get("html") if 'class="case-headline"' in each.proto.body)


def type_in(app, label, text):
    next(each for each in app.text_input if each.label.startswith(label)).set_value(text).run()


def test_an_edit_is_saved_and_priced_without_another_batch(opened, workspace, monkeypatch):
    design_id, app = opened
    assert "saves about $8,000 a month" in headline(app)  # 300 hours × $30 − $1,000
    monkeypatch.setattr(usual_batch, "run_batch", None)
    type_in(app, "Conversations a month", "6,000")
    assert "saves about $17,000 a month" in headline(app)
    assert workspace.designs.open(design_id).design.business.conversations.value == 6000
    type_in(app, "Conversations a month", "100")
    assert "never pays back" in headline(app)


def test_a_refused_input_changes_nothing(opened):
    _, app = opened
    type_in(app, "Conversations a month", "0")
    assert "at least one conversation a month" in app.toast[0].value
    assert "saves about $8,000 a month" in headline(app)
