"""What a box quotes, and the room that it takes for that."""

from itertools import combinations

import pytest

from designer.layout import scene_of
from designer.layout.diagrams import diagram_of
from designer.layout.geometry import outline_of
from designer.layout.grid_layout import zoom_to_fit
from designer.layout.initial_layout import placed
from designer.layout.stored import stored_centres
from designer.model import validate
from simulator.export.diagrams import svg_of
from tests.building import ROOT, design
from tests.designer.layout.test_folding import rects
from tests.designer.layout.test_layout import crossings
from tests.designer.layout.test_task_views import laid_out

LONG = (
    "I am sorry to hear that, and I will look into it for you at once, so please stay with me for a moment."
)


def boxes(made):
    return {box["id"]: box for box in scene_of(made, "flow")["boxes"]}


def silent(made):
    document = made.document()
    for state in document["flow"]["states"].values():
        state.pop("say", None)
    for variable in document.get("variables", {}).values():
        variable.pop("prompt", None)
    return validate(document)


def test_a_box_quotes_the_agent_once_with_labels_in_the_holes():
    shown = boxes(
        design(f"""
            variables: {{d: {{label: Day, prompt: "When?"}}, order: {{label: Order}}}}
            flow:
              states:
                a: {{label: Check, kind: ask, say: "Is {{d}} fine?", collect: [d]}}
                b: {{label: "Which day?", kind: ask, say: "Which day?"}}
                c: {{label: Bye, kind: end, say: "{{order.due_on}} {{{{ok}}}}"}}
                prompted: {{kind: ask, collect: [d]}}
                long: {{say: "{LONG}"}}
                chinese: {{say: "{"很抱歉给您带来不便，" * 9}"}}
        """)
    )
    assert (shown["a"]["caption"], shown["a"]["about"]) == (("“Is {Day} fine?”",), "Asks: Day")
    assert shown["b"]["caption"] == ("Asks",)
    assert shown["c"]["caption"] == ("“{Order due on} {ok}”", "✓ Success")
    assert shown["prompted"]["caption"] == ("“When?”",)
    assert shown["long"]["said"] == LONG
    for cut in (shown["long"], shown["chinese"]):
        assert (cut["quoted"], cut["caption"][-1][-2:]) == (3, "…”")
        assert cut["w"] <= 206


def test_no_secret_shows_in_a_box_or_in_its_picture():
    made = design("""
        variables: {pin: {secret: true, initial: "4821"}}
        flow: {states: {a: {say: "Try 4821. {'Right' if pin == '7730' else 'Wrong'}"}}}
    """)
    assert boxes(made)["a"]["said"] == "Try ••••. {…}"
    assert "Try ••••" in svg_of(made, "flow")


def test_a_box_grows_only_into_the_room_that_it_has():
    made = design(f"""
        flow:
          states:
            a: {{label: Apologise for it, kind: ask, say: "{LONG}", next: [{{to: b}}]}}
            b: {{label: Apologise again, say: "{LONG}"}}
            alone: {{say: "{LONG}"}}
        layout: {{flow: {{a: [0, 0], b: [0, 72], alone: [600, 0]}}}}
    """)
    shown, before = boxes(made), boxes(silent(made))
    assert [shown[name]["quoted"] for name in ("a", "b", "alone")] == [1, 1, 3]
    assert [shown[name]["h"] for name in "ab"] == [before[name]["h"] for name in "ab"]


@pytest.mark.parametrize("sample", ["dispute", "permit_zh", "cross_border_return"])
def test_positions_that_were_made_for_silent_boxes_still_do(sample):
    made = laid_out(ROOT / "samples" / f"{sample}.yaml")
    document = silent(made).document()
    if sample != "cross_border_return":
        del document["layout"]
    scene = scene_of(made.model_copy(update={"layout": placed(validate(document)).layout}), "flow")
    assert not any(one.overlap(other) for one, other in combinations(rects(scene).values(), 2))
    assert crossings(scene) == []


def test_a_tidy_up_gives_every_box_its_full_size():
    made = laid_out(ROOT / "samples" / "dispute.yaml")
    diagram = diagram_of(made, "flow")
    full = {name: diagram.boxes[name].at(at) for name, at in stored_centres(made, diagram).items()}
    assert rects(scene_of(made, "flow")) == full


def test_the_shop_fits_a_projector():
    overview = scene_of(laid_out(ROOT / "samples" / "retail.yaml"), "flow")
    everything, *tasks = (
        [*rects(scene).values(), *rects(scene, "links").values()] for scene in (overview, *overview["tasks"])
    )
    assert {zoom_to_fit(task) for task in tasks} == {1}
    # With no breadcrumb, the overview has 896 by 616 pixels.
    whole = outline_of(everything)
    assert 16 * min(896 / whole.w, 616 / whole.h) >= 14
