"""Differences between two designs, in words and on one drawing."""

import pytest

from designer.diff import changes_between, describe_changes, overlaid
from designer.edits import Draft, flow
from designer.formats import load_design
from designer.layout import scene_of
from designer.model import validate
from tests.building import DESIGN_FILES, design

BEFORE = design("""
    rules: {late_after: 5}
    intents: {track: {label: Track, examples: [where is it]}}
    capabilities: {locate: {label: Locate, inputs: [id], outcomes: {found: {weight: 9}}}}
    goals: {all_well: {label: All well, all: [told]}, told: {label: Told}}
    flow:
      states:
        a: {label: Hello, kind: ask, say: Hi, next: [{id: x, event: track, to: b}, {id: y, to: c}]}
        b: {label: Look, kind: call, use: [locate], next: [{id: z, to: c}]}
        c: {label: Bye, kind: end}
    layout: {flow: {a: [0, 0], b: [0, 150], c: [0, 300]}}
""")
A, B = ("flow", "states", "a"), ("flow", "states", "b")
TOOL = ("capabilities", "locate")


def changed(work):
    draft = Draft(BEFORE)
    work(draft)
    return validate(draft.document)


@pytest.mark.parametrize(
    ("place", "value", "sentence"),
    [
        (("flow", "states", "d"), {"label": "X", "kind": "ask"}, "Adds the box “X”, which asks the user."),
        (
            (*B, "next", "n"),
            {"id": "n", "event": "error", "to": "a"},
            "Adds an arrow from “Look” to “Hello” for “Error”.",
        ),
        ((*A, "say"), "Welcome.", "“Hello” now says “Welcome.”"),
        ((*A, "label"), "Greet", "Renames the box “Hello” to “Greet”."),
        (("flow", "states", "c", "outcome"), "failure", "“Bye” now ends in failure."),
        ((*B, "next", "z", "to"), "a", "The arrow from “Look” to “Bye” now leads to “Hello”."),
        ((*A, "next", "x"), None, "Removes the arrow from “Hello” to “Look” for “Track”."),
        ((*B, "use"), None, "“Look”: changes the tools from “Locate” to none."),
        (("flow", "start"), "b", "The conversation now starts at “Look”."),
        (("rules", "late_after"), 7, "The rule “late after” is now 7; it was 5."),
        (
            ("intents", "track", "examples"),
            ["where is it", "late"],
            "The intent “Track” gains the example “late”.",
        ),
        (("capabilities", "locate", "outcomes", "down"), {}, "The tool “Locate” gains the outcome “down”."),
        (("goals", "paid"), {"label": "Paid"}, "Adds the goal “Paid”."),
        ((*TOOL, "takes", "n"), {"max": 5}, "The tool “Locate” gains the input “n”."),
        ((*TOOL, "takes", "id"), {"max": 5}, "The tool “Locate”, input “id”: sets the highest value to “5”."),
        ((*TOOL, "gives", "n"), {}, "The tool “Locate” gains the output “n”."),
        ((*TOOL, "samples", "s"), {"label": "Usual"}, "The tool “Locate” gains the sample call “Usual”."),
        ((*TOOL, "retry"), {"waits": [2]}, "The tool “Locate”, retries: sets the waits to “2”."),
        (("settings", "resume"), {}, "The settings: adds the plan for picking up later."),
        (("review", "remarks", "r"), {"label": "No fee", "kind": "decision"}, "Adds the decision “No fee”."),
        (("review", "pitfalls", "p"), "No photos.", "Adds the answer to a pitfall: “No photos.”"),
    ],
)
def test_one_change_is_one_sentence(place, value, sentence):
    assert describe_changes(BEFORE, changed(lambda draft: draft.put(place, value))) == [sentence]


def test_moving_a_box_is_no_change():
    assert describe_changes(BEFORE, changed(lambda draft: draft.put(("layout", "flow", "a"), [90, 9]))) == []


def test_the_order_of_arrows_counts():
    after = changed(lambda draft: draft.get((*A, "next")).reverse())
    assert describe_changes(BEFORE, after) == ["The arrows from “Hello” are tried in another order."]


def test_what_was_removed_is_drawn_where_it_stood():
    after = changed(lambda draft: flow.remove_state(draft, "b"))
    scene, removed = scene_of(overlaid(BEFORE, after), "flow"), changes_between(BEFORE, after)
    assert [(box["x"], box["y"]) for box in scene["boxes"] if box["id"] == "b"] == [(0, 150)]
    assert {link["id"] for link in scene["links"]} == {"y", *(c.link for c in removed if c.link)}
    assert len(scene["links"]) == 3


@pytest.mark.parametrize("path", DESIGN_FILES, ids=lambda path: path.stem)
def test_every_mark_between_unrelated_designs_has_something_to_stand_on(path):
    other = load_design(path)
    for before, after in ((BEFORE, other), (other, BEFORE)):
        for name in ("flow", "goals"):
            scene = scene_of(overlaid(before, after), name)
            views = [scene, *scene.get("tasks", [])]
            drawn = {part["id"] for view in views for part in view["boxes"] + view["links"]}
            marked = {c.box or c.link for c in changes_between(before, after) if c.diagram == name}
            assert marked - {""} <= drawn
            assert marked
