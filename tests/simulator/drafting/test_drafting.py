import json

import pytest

from designer.edits import Draft
from designer.errors import InputError
from designer.model import validate
from simulator.drafting import MAX_REQUEST, MAX_TEXT, draft_design, draft_edits
from simulator.llm import Model, Service
from simulator.scenarios.transcripts import Transcript, Transcripts, try_transcripts
from tests.building import design, talk
from tests.model_service import fails, says

PARCELS = {
    "title": "Parcel desk",
    "variables": [{"id": "day", "type": "date", "prompt": "Which day?"}],
    "capabilities": [{"id": "book", "inputs": ["day"], "outcomes": [{"id": "booked", "kind": "ok"}]}],
    "boxes": [
        {"id": "ask", "kind": "ask", "collect": ["day"], "say": None},
        {"id": "call", "kind": "call", "use": ["book"]},
        {"id": "done", "kind": "end", "say": "Booked for {day} {1 + 1}"},
    ],
    "arrows": [{"source": "ask", "to": "call"}, {"source": "call", "to": "done", "event": "booked"}],
    "goals": [{"id": "delivered", "met_at": ["done"], "needs": ["book"]}],
    "left_out": ["Prices."],
}
DESK = design("""
    variables: {pin: {secret: true, initial: '4821'}}
    flow:
      states:
        hello: {kind: ask, say: Hello, next: [{event: affirm, to: bye}]}
        bye: {kind: end}
""")
REFUND = {
    "title": "Add a refund path",
    "intents": [{"id": "refund", "label": "Refund", "examples": ["I want my money back"]}],
    "boxes": [{"id": "refunded", "label": "Refunded", "kind": "end"}, {"id": "hello", "label": "Greet"}],
    "arrows": [{"source": "hello", "to": "refunded", "event": "refund"}],
}


@pytest.fixture
def model(service):
    return Model(Service(service.url, "small"))


def test_a_brief_becomes_a_design_that_plays(model, service):
    service.will(says(PARCELS))
    imported = draft_design(model, "Book a delivery")
    drafted = imported.design
    assert (drafted.name, imported.left_out) == ("Parcel desk", ["Prices."])
    assert drafted.goals["delivered"].success == "visited('done')"
    assert drafted.flow.states["done"].say == "Booked for {day} {{1 + 1}}"
    assert try_transcripts(drafted, Transcripts([Transcript("a", ("tomorrow",))], [])).ending("met") == 1
    assert service.requests[0]["response_format"]["json_schema"]["strict"]
    assert (model.calls_made, model.seconds) == (1, 20)


def test_a_request_becomes_edits_and_no_secret_is_sent(model, service):
    service.will(says(REFUND))
    fix = draft_edits(model, DESK, "add a refund path")
    fix.work(draft := Draft(DESK))
    hello = validate(draft.document).flow.states["hello"]
    assert (fix.label, hello.label, hello.say) == ("Add a refund path", "Greet", "Hello")
    assert [arrow.to for arrow in hello.next] == ["bye", "refunded"]
    assert "4821" not in json.dumps(service.requests)


def test_an_arrow_is_redirected_and_its_old_box_removed(model, service):
    arrow = DESK.flow.states["hello"].next[0].id
    remove = [{"section": "boxes", "id": "bye"}, {"section": "arrows", "id": arrow}]
    service.will(says(REFUND | {"remove": remove}))
    draft_edits(model, DESK, "only refunds").work(draft := Draft(DESK))
    assert [arrow.to for _, arrow in validate(draft.document).flow.arrows()] == ["refunded"]


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        ({"arrows": [*REFUND["arrows"], {"source": "hello", "to": "limbo"}]}, "limbo"),
        ({"arrows": []}, "nothing leads to the box “refunded”"),
        ({"remove": [{"section": "goals", "id": "ghost"}]}, "ghost"),
        ({"boxes": [{"id": "x", "kind": "dance"}]}, "boxes.0.kind"),
        ({"boxes": [{"id": ""}]}, "not empty"),
    ],
)
def test_a_faulty_reply_goes_back_with_its_fault(model, service, slip, told):
    service.will(says(REFUND | slip), says(REFUND))
    assert draft_edits(model, DESK, "add a refund path").label == "Add a refund path"
    assert told in service.requests[1]["messages"][-1]["content"]


@pytest.mark.parametrize(
    ("answer", "cause", "calls"),
    [(says("Sure!"), "not one JSON", 3), (fails(401), "key", 1), (says({"title": "x"}), "no change", 1)],
)
def test_a_model_that_fails_is_refused_with_the_reason(model, service, answer, cause, calls):
    service.will(answer)
    with pytest.raises(InputError, match=cause):
        draft_edits(model, DESK, "add a refund path")
    assert len(service.requests) == calls


@pytest.mark.parametrize(
    ("ask", "most", "reply"),
    [
        (draft_design, MAX_TEXT, PARCELS),
        (lambda model, text: draft_edits(model, DESK, text), MAX_REQUEST, REFUND),
    ],
    ids=["description", "request"],
)
def test_the_longest_text_is_sent_whole_and_a_longer_one_is_not_sent(model, service, ask, most, reply):
    service.will(says(reply))
    ask(model, "x" * most)
    with pytest.raises(InputError, match=f"has {most + 1:,} characters; the most for a model is {most:,}"):
        ask(model, "x" * (most + 1))
    (request,) = service.requests
    assert "x" * most in request["messages"][1]["content"]


ROOMS = {
    "title": "Rooms",
    "intents": [{"id": "book", "examples": ["book a room"]}],
    "tasks": [{"id": "booking", "label": "Book a room", "intent": "book"}],
    "tables": [
        {
            "id": "rooms",
            "columns": ["name", "seats", "free"],
            "rows": [["Aspen", "4", True], ["Birch", 12, "true"], ["Cedar", "8", False]],
        }
    ],
    "variables": [
        {"id": "free_rooms", "type": "list"},
        {
            "id": "room",
            "type": "record",
            "items_from": "free_rooms",
            "show": "{row.name}",
            "prompt": "Which?",
        },
    ],
    "capabilities": [
        {
            "id": "search",
            "operation": {
                "verb": "find",
                "table": "rooms",
                "where": [{"column": "free", "value": True}],
                "into": "free_rooms",
            },
        },
        {
            "id": "take",
            "inputs": ["room"],
            "operation": {
                "verb": "change",
                "table": "rooms",
                "where": [{"column": "name", "value": "= room.name"}],
                "cells": [{"column": "free", "value": "false"}],
            },
        },
    ],
    "boxes": [
        {"id": "hello", "kind": "ask", "say": "How can I help?"},
        {"id": "look", "group": "booking", "kind": "call", "use": ["search"]},
        {"id": "pick", "group": "booking", "kind": "ask", "collect": ["room"]},
        {"id": "hold", "group": "booking", "kind": "call", "use": ["take"]},
        {"id": "done", "group": "booking", "kind": "end", "say": "{room.name} is yours."},
    ],
    "arrows": [{"source": a, "to": b} for a, b in [("look", "pick"), ("pick", "hold"), ("hold", "done")]],
    "goals": [{"id": "booked", "met_by": ["booking"]}],
}


def test_a_draft_with_a_task_and_a_table_plays(model, service, workspace):
    service.will(says(ROOMS))
    drafted = draft_design(model, "Book meeting rooms").design
    moment = talk(workspace, workspace.designs.add(drafted), "book a room", "the biggest").history.moment
    assert (moment.done, moment.variables["room"]["name"]) == (("booking",), "Birch")
    assert drafted.capabilities["take"].change.set == {"free": False}
    assert drafted.flow.states["done"].say == "{room.name} is yours."
    assert "never draw" in service.requests[0]["messages"][0]["content"]


def test_rows_are_added_unseen_and_a_task_is_removed_with_its_boxes(model, service):
    service.will(says(ROOMS))
    drafted = draft_design(model, "Book meeting rooms").design
    table = {"id": "rooms", "columns": ["name", "floor"], "rows": [["Dogwood", "2"]]}
    service.will(says({"title": "x", "tables": [table], "remove": [{"section": "tasks", "id": "booking"}]}))
    draft_edits(model, drafted, "add a room, and drop booking").work(draft := Draft(drafted))
    after, outline = validate(draft.document), service.requests[-1]["messages"][1]["content"]
    assert [(row["name"], row["floor"]) for row in after.tables["rooms"][2:]] == [
        ("Cedar", None),
        ("Dogwood", 2),
    ]
    assert (after.tasks, list(after.flow.states)) == ({}, ["hello"])
    assert "seats" in outline
    assert "Aspen" not in outline
