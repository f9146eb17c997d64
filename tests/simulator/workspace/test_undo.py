"""Undo outlasts its workspace, and never takes away what someone else has built on."""

import re
from decimal import Decimal

import pytest

from designer.editor.gestures import Gesture
from designer.edits import ClashError, flow, rename
from designer.formats import load_design
from designer.i18n import speaking
from designer.store import undo
from simulator.workspace import Workspace
from tests.building import ROOT, design

DESK = design("""
    capabilities: {look: {outcomes: {found: {}}}}
    flow:
      states:
        hello: {label: Welcome, kind: ask, say: Hi, next: [{id: x, to: find}]}
        find: {label: Find, kind: call, use: [look]}
""")
HELLO = ("flow", "states", "hello")
BOX = (("flow", "states", "new"), {"label": "New"})
VARIABLE = (("variables", "total"), {"type": "number"})
OUTCOME = (("capabilities", "look", "outcomes", "lost"), {"kind": "error"})


def arrow(source="hello", **fields):
    return ("flow", "states", source, "next", "theirs"), {"id": "theirs", "to": "find"} | fields


class Room:
    def __init__(self, folder, start=DESK):
        self.folder, self.id = folder, Workspace(folder).designs.add(start)

    def editor(self, author):
        """A new one each time, as after a reload or a restart."""
        return Workspace(self.folder, author=author).editor

    def put(self, author, place, value):
        self.editor(author).change(self.id, lambda draft: draft.put(place, value))

    @property
    def design(self):
        return Workspace(self.folder).designs.open(self.id).design


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


@pytest.mark.parametrize(
    ("added", "used", "named"),
    [
        (BOX, arrow(to="new"), "An arrow from “Welcome”"),
        (BOX, (("flow", "start"), "new"), "The start of the flow"),
        (BOX, (("scenarios", "s"), {"label": "Usual", "expect": {"visited": ["new"]}}), "scenario “Usual”"),
        (BOX, (("review", "remarks", "r"), {"label": "Why?", "state": "new"}), "“Why?”"),
        (VARIABLE, ((*HELLO, "say"), "It is {total}"), "“Welcome”"),
        (VARIABLE, (("personas", "p"), {"label": "Mei", "facts": {"total": Decimal(3)}}), "persona “Mei”"),
        ((("rules", "limit"), Decimal(5)), arrow(when="rules.limit > 1"), "An arrow from “Welcome”"),
        ((("intents", "pay"), {"examples": ["pay"]}), arrow(event=["pay"]), "An arrow from “Welcome”"),
        ((("capabilities", "pay"), {"label": "Pay"}), (("goals", "g"), {"needs": ["pay"]}), "“g”"),
        (OUTCOME, arrow("find", event=["lost"]), "An arrow from “Find”"),
        (OUTCOME, (("scenarios", "s"), {"label": "Lost", "force": {"look": ["lost"]}}), "scenario “Lost”"),
        (BOX, arrow("new"), "someone else has changed “New”"),
    ],
)
def test_undo_leaves_what_another_has_built_on_and_goes_on_to_the_step_before(room, added, used, named):
    room.put("ana", (*HELLO, "why"), "Earlier")
    room.put("ana", *added)
    room.put("ben", *used)
    theirs = room.design
    with pytest.raises(ClashError, match=re.escape(named)):
        room.editor("ana").undo(room.id)
    assert room.design == theirs
    room.editor("ana").undo(room.id)
    assert not room.design.flow.states["hello"].why


def test_redo_does_not_delete_a_box_that_another_has_since_led_to(room):
    room.editor("ana").change(room.id, lambda draft: flow.remove_state(draft, "find"))
    room.editor("ana").undo(room.id)
    room.put("ben", *arrow())
    with speaking("zh"):
        (refusal,) = room.editor("ana").perform(room.id, "flow", "c", [Gesture(seq=1, do="redo")])
    assert re.findall("[A-Za-z]+", refusal) == ["Welcome"]
    assert "find" in room.design.flow.states


def test_undo_does_not_bring_back_an_arrow_to_a_box_that_another_has_deleted(room):
    room.put("ana", (*HELLO, "next", "x"), None)
    room.editor("ben").change(room.id, lambda draft: flow.remove_state(draft, "find"))
    with pytest.raises(ClashError, match="An arrow from “Welcome”"):
        room.editor("ana").undo(room.id)


def test_undo_does_not_take_back_a_name_that_another_has_used(room):
    room.editor("ana").change(room.id, lambda draft: rename(draft, "states", "find", "search"))
    room.put("ben", ("flow", "start"), "search")
    with pytest.raises(ClashError, match="The start of the flow"):
        room.editor("ana").undo(room.id)


def test_the_mending_of_a_broken_name_can_be_undone_whatever_else_others_do(room):
    room.put("ben", *arrow(to="new"))
    room.put("ana", *BOX)
    room.editor("ben").change(room.id, lambda draft: flow.remove_state(draft, "find"))
    room.editor("ana").undo(room.id)
    assert list(room.design.flow.states) == ["hello"]


def test_a_box_can_be_undone_once_the_other_has_undone_their_arrow(room):
    room.put("ana", *BOX)
    room.put("ben", *arrow(to="new"))
    room.editor("ben").undo(room.id)
    room.editor("ana").undo(room.id)
    assert "new" not in room.design.flow.states


def test_every_kind_of_part_comes_back_whole_and_in_its_place_after_a_restart(tmp_path):
    room = Room(tmp_path, load_design(ROOT / "tests/releases/every_key.yaml"))
    seen = [room.design]
    places = [("flow", "states", name) for name in reversed(seen[0].flow.states)][::3]
    for place in places + [(key,) for key in seen[0].document() if key not in ("flow", "layout")]:
        room.put("ana", place, None)
        seen.append(room.design)
    assert not room.editor("ben").can_undo(room.id)
    for earlier in reversed(seen[:-1]):
        room.editor("ana").undo(room.id)
        assert room.design == earlier
    assert not room.editor("ana").can_undo(room.id)
    for later in seen[1:]:
        room.editor("ana").redo(room.id)
        assert room.design == later


def test_only_the_latest_steps_are_kept_and_a_new_edit_ends_redo(room, monkeypatch):
    monkeypatch.setattr(undo, "UNDO_DEPTH", 2)
    for name in "abcd":
        room.put("ana", ("name",), name)
    for _ in range(3):
        room.editor("ana").undo(room.id)
    assert room.design.name == "b"
    room.put("ana", ("name",), "e")
    assert not room.editor("ana").can_redo(room.id)
