"""The overview of tasks, the view of each, and gestures on them."""

from functools import cache
from itertools import combinations

import pytest

from designer.analysis.tasks import card_id
from designer.editor.editor import changed_by
from designer.editor.gestures import Gesture, perform
from designer.errors import InputError
from designer.formats import load_design
from designer.layout import scene_of
from designer.layout.grid_layout import zoom_to_fit
from designer.layout.initial_layout import placed
from designer.layout.task_views import requirement_id
from designer.patterns import extract, insert
from tests.building import CASES, ROOT, design
from tests.designer.layout.test_folding import ends, rects
from tests.designer.layout.test_layout import crossings

SHOP = design("""
    intents: {buy: {examples: [I want to buy]}}
    goals: {sold: {label: Sold, success: "turns < 9 and done('buy')"}}
    tasks:
      buy: {label: Buy, intent: buy, requires: [sign_in]}
      sign_in: {label: Sign in}
      pay: {label: Pay}
    flow:
      states:
        menu: {kind: ask}
        person: {label: Person, kind: end, outcome: handoff}
        what: {group: buy, kind: ask, next: [{id: on, to: paying}, {id: out, event: deny, to: person}]}
        paying: {group: buy, kind: task, run: pay}
        who: {group: sign_in}
        card: {group: pay, next: [{id: inner, to: paid}]}
        paid: {group: pay, kind: end}
""")
BUY, SIGN_IN, PAY = map(card_id, SHOP.tasks)
STUB = "*stub*buy*person"


def after(made, **gesture):
    return changed_by(lambda draft: perform(draft, "flow", Gesture(seq=1, **gesture)), made)


def view(made, task=""):
    overview = scene_of(made, "flow")
    return next(scene for scene in (overview | {"tasks": []}, *overview["tasks"]) if scene["task"] == task)


@cache
def laid_out(path):
    return placed(load_design(path), ("flow",))


def test_the_overview_has_cards_the_boxes_outside_and_lines_between_them():
    scene = view(SHOP)
    captions = {box["id"]: " ".join(box["caption"]) for box in scene["boxes"]}
    assert set(captions) == {"menu", "person", "*anywhere*", BUY, SIGN_IN, PAY}
    assert captions[BUY] == "Starts on “I want to buy” Goal: Sold Requires: Sign in"
    assert captions[PAY] == "Run by Buy"
    assert {(link["source"], link["look"], link["target"]) for link in scene["links"]} == {
        (BUY, "requires", SIGN_IN),
        (BUY, "runs", PAY),
        (BUY, "leaves", "person"),
    }


def test_an_arrow_that_leaves_a_task_ends_at_a_stub():
    scene = view(SHOP, "buy")
    assert {link["id"]: link["target"] for link in scene["links"]} == {"on": "paying", "out": STUB}
    assert {box["id"]: box.get("opens") for box in scene["boxes"]} == {
        "what": None,
        "paying": "pay",
        STUB: "",
    }


def test_a_box_that_is_added_or_pasted_in_a_task_joins_it():
    added = after(SHOP, do="add", task="pay", box="extra", label="Extra", at={"extra": (0, 300)})
    assert added.task_of("extra") == "pay"
    for task in ("buy", ""):
        pasted = changed_by(lambda draft, task=task: insert(draft, extract(SHOP, ["card"]), task=task), SHOP)
        assert pasted.flow.states["card_2"].group == task


def test_gestures_on_cards_and_stubs_reach_what_they_stand_for():
    assert ends(after(SHOP, do="connect", source="menu", target=PAY, link="new"))["new"] == ("menu", "card")
    joined = after(SHOP, do="connect", task="buy", source="paying", target=STUB, link="new")
    assert ends(joined)["new"] == ("paying", "person")
    cut = after(SHOP, do="delete", task="buy", boxes=[STUB])
    assert ("out" in ends(cut), "person" in cut.flow.states) == (False, True)
    assert after(SHOP, do="connect", source=PAY, target=SIGN_IN).tasks["pay"].requires == ["sign_in"]
    assert after(SHOP, do="delete", links=[requirement_id("buy", "sign_in")]).tasks["buy"].requires == []
    assert list(after(SHOP, do="delete", boxes=[SIGN_IN]).tasks) == ["buy", "pay"]
    assert rects(view(after(SHOP, do="move", at={PAY: (900, 900)})))[PAY].centre == (900, 900)
    with pytest.raises(InputError, match="Open “Buy” first"):
        after(SHOP, do="connect", source=BUY, target="menu")


def test_tidying_one_task_leaves_the_other_views_as_they_are():
    before = laid_out(CASES / "clinic.yaml")
    moved = after(before, do="move", task="verify", at={"who": (999, 999), "when": (-999, 0)})
    tidied = after(moved, do="tidy", task="verify")
    assert view(tidied, "verify") == view(before, "verify")
    assert [view(tidied, task) for task in ("", "book", "cancel")] == [
        view(moved, t) for t in ("", "book", "cancel")
    ]


@pytest.mark.parametrize(
    "path", [CASES / "clinic.yaml", ROOT / "samples" / "retail.yaml"], ids=lambda p: p.stem
)
def test_each_task_fits_a_projector_with_labels_of_14_pixels(path):
    for scene in scene_of(laid_out(path), "flow")["tasks"]:
        boxes = list(rects(scene).values())
        assert 16 * zoom_to_fit([*boxes, *rects(scene, "links").values()]) >= 14, scene["task"]
        assert not any(one.overlap(other) for one, other in combinations(boxes, 2)), scene["task"]
        assert crossings(scene) == []
