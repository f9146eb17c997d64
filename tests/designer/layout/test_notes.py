"""Sticky notes, and the other gestures that need no form."""

import pytest

from designer.diff import changes_between
from designer.editor.canvas_details import canvas_details
from designer.editor.editor import changed_by
from designer.editor.gestures import Gesture, perform
from designer.edits.rename import rename
from designer.errors import InputError
from designer.layout import scene_of
from designer.layout.notes import LONGEST_NOTE, MOST_NOTES, notes_of
from designer.model import validate
from simulator.export.common.secret_placeholders import InitialPlaceholders
from simulator.export.langgraph.secret_placeholders import with_placeholders
from tests.building import design
from tests.designer.layout.test_folding import rects
from tests.designer.layout.test_task_views import SHOP, after

TWO = design("""
    variables: {d: {label: Day}}
    goals: {paid: {label: Paid}}
    flow: {states: {a: {kind: ask, next: [{id: ab, to: b}]}, b: {}}}
    layout: {flow: {a: [0, 0], b: [900, 900], "*anywhere*": [-300, 0]}, goals: {paid: [0, 0]}}
""")


def noted(made, near, **more):
    return after(made, **{"do": "add_note", "note": "n", "label": "Postage too?", "near": near} | more)


def test_a_note_is_no_change_to_review_and_is_not_in_the_scene():
    made = noted(TWO, (200, 0))
    assert notes_of(made)["n"].text == "Postage too?"
    assert changes_between(TWO, made) == []
    assert scene_of(made, "flow") == scene_of(TWO, "flow")
    assert after(made, do="delete_note", note="n") == TWO


@pytest.mark.parametrize(("near", "pin"), [((200, 0), "a"), ((900, 960), "b"), ((450, 450), "")])
def test_a_note_becomes_a_question_about_the_box_beside_it(near, pin):
    made = after(noted(TWO, near), do="ask_note", note="n")
    (remark,) = made.review.remarks.values()
    assert (remark.label, remark.is_open, remark.state, notes_of(made)) == ("Postage too?", True, pin, {})


def test_a_note_on_the_goal_tree_stays_there_and_is_pinned_to_a_goal():
    def on_goals(made, **gesture):
        return changed_by(lambda draft: perform(draft, "goals", Gesture(seq=1, note="n", **gesture)), made)

    made = on_goals(TWO, do="add_note", label="By when?", near=(0, 80))
    assert [len(canvas_details(made, name)["notes"]) for name in ("flow", "goals")] == [0, 1]
    assert on_goals(made, do="ask_note").review.remarks["by_when"].goal == "paid"


def test_a_tidy_up_ignores_notes_and_carries_them_along():
    tidied = after(noted(TWO, (1080, 900)), do="tidy")
    scene = scene_of(tidied, "flow")
    assert scene == scene_of(after(TWO, do="tidy"), "flow")
    assert not any(notes_of(tidied)["n"].rect.overlap(box) for box in rects(scene).values())
    assert after(tidied, do="ask_note", note="n").review.remarks["postage_too"].state == "b"


def test_a_note_follows_its_task_and_outlives_it():
    made = changed_by(lambda draft: rename(draft, "tasks", "pay", "settle"), noted(SHOP, (0, 0), task="pay"))
    assert notes_of(made)["n"].task == "settle"
    assert (
        notes_of(after(made, do="delete", boxes=[scene_of(made, "flow")["boxes"][-1]["id"]]))["n"].task == ""
    )


def test_an_export_replaces_a_secret_in_a_note():
    secret = design("variables: {pin: {secret: true, initial: '482193'}}\nflow: {states: {a: }}")
    made = noted(secret, (0, 0), label="The PIN is 482193")
    for exported in (with_placeholders(made), validate(InitialPlaceholders(made).document(made.document()))):
        assert notes_of(exported)["n"].text == f"The PIN is {exported.variables['pin'].initial}"
        assert exported.variables["pin"].initial != "482193"


def test_notes_have_limits():
    with pytest.raises(InputError, match="from 1 to 500 characters"):
        noted(TWO, (0, 0), label="x" * (LONGEST_NOTE + 1))
    many = {f"n{number}": {"text": "x", "at": [0, 0]} for number in range(MOST_NOTES)}
    with pytest.raises(InputError, match="at most 200 sticky notes"):
        noted(validate(TWO.document() | {"layout": {"notes": many}}), (0, 0))


@pytest.mark.parametrize(
    "stored", ["text", [1], {"x": 3}, {"x": {"text": "a", "at": [1]}}, {"x": {"at": [1, 2]}}]
)
def test_notes_that_cannot_be_read_are_passed_over(stored):
    assert list(notes_of(noted(validate(TWO.document() | {"layout": {"notes": stored}}), (0, 0)))) == ["n"]


def test_the_card_collects_by_label_and_words_by_label():
    made = TWO
    for label in ("day", "Amount", "Day"):
        made = after(made, do="collect", box="a", label=label)
    made = after(made, do="say", box="a", label="On {Day}?")
    assert (made.flow.states["a"].say, made.variables["amount"].type) == ("On {d}?", "money")
    assert canvas_details(made, "flow")["settings"]["a"] == {
        "kind": "ask",
        "say": "On {Day}?",
        "collect": [["d", "Day"], ["amount", "Amount"]],
    }
    assert after(made, do="uncollect", box="a", label="d").flow.states["a"].collect == ["amount"]
    with pytest.raises(InputError):
        after(made, do="kind", box="a", label="dance")
