"""The What-if buttons for a failing tool."""

from decimal import Decimal

import pytest
from streamlit.testing.v1 import AppTest

from designer.values import from_json


def page():
    from designer.formats import load_design
    from pages.widgets.what_if.trial_values import read_trial_values, suggested_trials, trial_value_fields
    from tests.building import ROOT

    design = load_design(ROOT / "samples" / "dispute.yaml")
    suggested_trials(design, read_trial_values(design))
    trial_value_fields(design, read_trial_values(design))


@pytest.mark.parametrize(("words", "lasts"), [("fails a third of the time", True), ("is flaky", False)])
def test_an_outage_and_a_flaky_tool_are_two_buttons(words, lasts):
    app = AppTest.from_function(page, default_timeout=120).run()
    next(button for button in app.button if f"“Find the order” {words}" in button.label).click().run()
    trial_values = {place[-1]: value for place, value in from_json(app.session_state["trying-None"])}
    assert trial_values == {"weight": Decimal("0.33"), "lasts": lasts}
    assert [toggle.value for toggle in app.toggle] == [lasts]
