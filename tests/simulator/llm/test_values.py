"""A model's text values are spans of what was said, as offline."""

import pytest

from simulator.kernel.trace import Heard
from tests.building import design, talk
from tests.model_service import says

FORM = """
variables:
  city: {label: City, prompt: "Which city?"}
  reason: {label: Reason}
flow:
  states:
    form: {kind: ask, collect: [city, reason], next: [{to: done}]}
    done: {kind: end}
"""


@pytest.fixture
def read(workspace, service):
    def conversation(text, intent, values):
        workspace.model_choice.choose("Custom")
        workspace.model_choice.set_address(service.url)
        workspace.model_choice.set_model("small")
        workspace.model_choice.settings.jobs = {"understand"}
        service.will(says({"intent": intent, "values": values}))
        return talk(workspace, workspace.designs.add(design(FORM)), text).history

    return conversation


@pytest.mark.parametrize(
    ("text", "given", "stored", "unsure"),
    [
        ("somewhere in Tacoma", "Tacoma", "Tacoma", {}),
        ("I'm leaving from Tacoma", "I'm leaving from Tacoma", "Tacoma", {}),
        ("the windy one", "Chicago", None, {"city": "Chicago"}),
        ("what are the options", "what are the options", None, {"city": "what are the options"}),
    ],
)
def test_only_a_span_is_stored(read, text, given, stored, unsure):
    history = read(text, None, {"city": given})
    assert (history.moment.variables["city"], history.all(Heard)[-1].meaning.unsure) == (stored, unsure)


def test_the_repairs_are_on_offer_and_store_nothing(read, service):
    history = read("Tacoma, no, bear with me", "hold_on", {"city": "Tacoma"})
    assert (history.moment.variables["city"], history.moment.misses) == (None, 0)
    rules = service.requests[0]["messages"][0]["content"]
    assert all(f'- "{intent}"' in rules for intent in ("hold_on", "repeat", "why"))
    assert '"whole_message": true' in next(
        line for line in rules.splitlines() if line.startswith('- "reason"')
    )
