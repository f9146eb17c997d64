"""What a model is told of tasks and items, and what is made of its picks."""

import json
from pathlib import Path

import pytest

from designer.formats import read_design
from simulator.kernel import Meaning, Message
from simulator.kernel.trace import Heard
from tests.building import talk
from tests.model_service import says

CLINIC = read_design((Path(__file__).parents[2] / "cases" / "clinic.yaml").read_bytes())
BOOKING = {"name": "Maria Lopez", "born": "1985-03-03", "doctor": "Dr Patel", "day": "2026-01-08"}
CANCELLING = [Message(Meaning("cancel", values={"visit": "Dr Green"})), Message(Meaning("affirm"))]


@pytest.fixture
def read(workspace, service):
    """The history after a model has read a message at the choice of a time."""

    def conversation(text, values, before=()):
        workspace.model_choice.choose("Custom")
        workspace.model_choice.set_address(service.url)
        workspace.model_choice.set_model("small")
        workspace.model_choice.settings.jobs = {"understand"}
        service.will(says({"intent": None, "values": values}))
        opening = Message(Meaning("book", values=BOOKING))
        return talk(workspace, workspace.designs.add(CLINIC), opening, *before, text).history

    return conversation


def sent(service):
    return json.loads(service.requests[0]["messages"][1]["content"])


@pytest.mark.parametrize(
    ("values", "day", "time"),
    [
        ({"slot": "11:30"}, "2026-01-08", "11:30"),
        ({"slot": ["15:15"]}, "2026-01-08", "15:15"),
        ({"slot": 2}, "2026-01-08", "11:30"),
        ({"day": "2026-01-09", "slot": "10:00"}, "2026-01-09", "10:00"),
    ],
)
def test_a_pick_becomes_its_item(read, service, values, day, time):
    slot = read("the one that suits my shift", values).moment.variables["slot"]
    assert (slot["day"], slot["time"], len(service.requests)) == (day, time, 1)
    assert sent(service)["items"] == {"doctor": ["Dr Patel", "Dr Green"], "slot": ["09:00", "11:30", "15:15"]}


def test_a_pick_that_is_not_on_offer_is_invalid(read):
    history = read("teatime", {"slot": "17:00"})
    assert (history.moment.variables["slot"], "invalid" in history.all(Heard)[-1].events) == (None, True)


def test_a_verified_name_is_read_back_before_it_is_replaced(read):
    history = read("is Jones any good", {"name": "Jones"})
    assert (history.moment.variables["name"], history.moment.proposal) == ("Maria Lopez", {"name": "Jones"})


@pytest.mark.parametrize(
    ("before", "tasks", "asks"),
    [
        (CANCELLING[:1], {"running": ["Cancel a visit"], "paused": ["Book a visit"]}, False),
        (CANCELLING, {"running": ["Book a visit"]}, True),
    ],
)
def test_the_open_tasks_and_the_built_in_question_are_given(read, service, before, tasks, asks):
    read("hmm", {}, before)
    assert (sent(service)["tasks"], "question" in sent(service)) == (tasks, asks)
