"""Sub-agents on the canvas: framed, folded into one box, moved and unfolded."""

from itertools import combinations

import pytest

from designer.editor.gestures import Gesture, perform
from designer.edits import Draft
from designer.errors import InputError
from designer.layout import scene_of
from designer.layout.diagrams import folded_id
from designer.layout.geometry import Rect
from designer.model import validate
from tests.building import design

TEAM = """
    variables: {order: {label: Order number}, price: {label: Price}}
    capabilities: {look_up: {label: Look it up, inputs: [order], outcomes: {fine: {set: {price: low}}}}}
    agents: {Desk: {label: Price desk, inputs: [order], outputs: [price]}}
    flow:
      states:
        a: {label: Alpha, kind: ask, say: Which order?, collect: [order], next: [{id: into, to: b}]}
        c: {label: Gamma, group: Desk, kind: ask, say: Shall I go on?, next: [{id: out, to: d}]}
        b: {label: Beta, group: Desk, kind: call, use: [look_up], achieve: [price], next: [{id: mid, to: c}]}
        d: {label: Delta, kind: end, say: "It is {price}."}
    layout: {flow: {a: [0, 0], b: [0, 200], c: [0, 310], d: [0, 420]}}
"""
DESK = folded_id("Desk")


def after(made, *gestures):
    for gesture in gestures:
        draft = Draft(made)
        perform(draft, "flow", Gesture(seq=1, **gesture))
        made = validate(draft.document)
    return made


def rects(scene, kind="boxes"):
    return {each.get("id"): Rect(*(each[key] for key in "xywh")) for each in scene[kind]}


def ends(made):
    return {arrow.id: (source, arrow.to) for source, arrow in made.flow.arrows()}


OPEN = design(TEAM)
FOLDED = after(OPEN, {"do": "fold", "box": DESK})


def test_a_sub_agent_shows_its_edge_and_a_planner_what_it_plans_for():
    scene = scene_of(OPEN, "flow")
    (group,) = scene["groups"]
    assert (group["label"], group["caption"]) == (
        "Price desk",
        ("Sub-agent", "In: Order number", "Out: Price"),
    )
    assert next(box for box in scene["boxes"] if box["id"] == "b")["caption"][0] == "Plans for: Price"


def test_folding_changes_only_the_layout_and_unfolding_takes_it_back():
    scene = scene_of(FOLDED, "flow")
    assert {link["id"]: (link["source"], link["target"]) for link in scene["links"]} == {
        "into": ("a", DESK),
        "out": (DESK, "d"),
    }
    assert FOLDED.document() | {"layout": OPEN.layout} == OPEN.document()
    assert after(FOLDED, {"do": "unfold", "box": DESK}) == OPEN


def test_dragging_the_folded_box_carries_its_states():
    x, y = rects(scene_of(FOLDED, "flow"))[DESK].centre
    moved = after(FOLDED, {"do": "move", "at": {DESK: (x + 300, y + 10)}})
    assert [moved.layout["flow"][name] for name in "abc"] == [[0, 0], [300, 210], [300, 320]]


def test_arrows_to_a_folded_box_go_to_its_entry_and_those_from_it_keep_their_state():
    joined = after(
        FOLDED,
        {"do": "connect", "link": "back", "source": "d", "target": DESK},
        {"do": "reconnect", "link": "out", "source": DESK, "target": "a"},
    )
    assert (ends(joined)["back"], ends(joined)["out"]) == (("d", "b"), ("c", "a"))
    with pytest.raises(InputError, match="Unfold “Price desk”"):
        after(FOLDED, {"do": "connect", "link": "new", "source": DESK, "target": "a"})


def test_tidying_closes_the_gap_and_unfolding_makes_room_again():
    tidied = after(FOLDED, {"do": "tidy"})
    compact = rects(scene_of(tidied, "flow"))
    unfolded = scene_of(after(tidied, {"do": "unfold", "box": DESK}), "flow")
    assert unfolded == scene_of(tidied, "flow", unfolded=True)
    roomy, (frame,) = rects(unfolded), rects(unfolded, "groups").values()
    assert compact["d"].y - compact["a"].y < roomy["d"].y - roomy["a"].y
    assert not any(one.overlap(other) for one, other in combinations([frame, roomy["a"], roomy["d"]], 2))


@pytest.mark.parametrize("stored", ["3", "[Gone]", "{Desk: 1}"])
def test_a_fold_that_cannot_be_read_is_passed_over(stored):
    made = design(TEAM.replace("layout: {", f"layout: {{folded: {stored}, "))
    assert scene_of(made, "flow") == scene_of(OPEN, "flow")


def test_tidying_puts_the_state_that_a_detour_comes_back_to_under_it():
    made = design("flow: {states: {a: {next: [{to: b, return_to: c}]}, b: {kind: return}, c: }}")
    places = after(made, {"do": "tidy"}).layout["flow"]
    assert places["a"][1] < places["b"][1] < places["c"][1]
