import itertools
import random
from itertools import combinations
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.edits import Draft
from designer.edits.flow import with_arrow_ids
from designer.formats import load_design
from designer.layout import scene_of, tidy
from designer.layout.astar import way_round
from designer.layout.geometry import Rect, along, flattened, is_clear
from designer.model import validate
from tests.building import ROOT, design


def rect(part):
    return Rect(part["x"], part["y"], part["w"], part["h"])


def tidied(start, diagram="flow"):
    draft = Draft(with_arrow_ids(start))
    tidy(draft, diagram)
    return validate(draft.document)


def crossings(scene):
    return [
        (link["id"], box["id"])
        for link in scene["links"]
        for box in scene["boxes"]
        if box["id"] not in (link["source"], link["target"])
        and not is_clear(flattened(link["curve"], 12), [rect(box).grown(-2)])
    ]


# With no tasks, their boxes are the groups of one large flow.
RETAIL = tidied(load_design(ROOT / "samples" / "retail.yaml").model_copy(update={"tasks": {}}))


def test_a_tidy_flow_has_no_box_or_label_on_another_and_no_arrow_through_a_box():
    scene = scene_of(RETAIL, "flow")
    things = [rect(part).grown(-2) for part in scene["boxes"] + [k for k in scene["links"] if k["lines"]]]
    assert not any(one.overlap(other) for one, other in combinations(things, 2))
    assert crossings(scene) == []


def test_in_a_tidy_flow_each_label_is_by_its_arrow_and_no_two_arrows_lie_on_each_other():
    links = scene_of(RETAIL, "flow")["links"]
    assert not any(is_clear(flattened(k["curve"]), [rect(k).grown(16)]) for k in links if k["lines"])
    # Two arrows may cross in the middle, but then they part on both sides of it.
    points = [[along(flattened(link["curve"]), share) for share in (0.5, 0.25, 0.75)] for link in links]
    for one, other in combinations(points, 2):
        assert dist(one[0], other[0]) > 10 or min(dist(a, b) for a in one[1:] for b in other[1:]) > 10


def test_every_arrow_runs_from_its_source_to_its_target():
    scene = scene_of(RETAIL, "flow")
    boxes = {box["id"]: rect(box).grown(4) for box in scene["boxes"]}
    assert all(
        boxes[k["source"]].holds(k["curve"][0]) and boxes[k["target"]].holds(k["curve"][-1])
        for k in scene["links"]
    )


def test_moving_one_box_leaves_the_others_and_far_arrows_as_they_were():
    before = scene_of(RETAIL, "flow")
    draft, first = Draft(RETAIL), next(source for source, _ in RETAIL.flow.arrows())
    draft.document["layout"]["flow"][first][1] -= 200
    now = scene_of(validate(draft.document), "flow")
    assert [box["id"] for box, was in zip(now["boxes"], before["boxes"], strict=True) if box != was] == [
        first
    ]
    changed = [link for link, was in zip(now["links"], before["links"], strict=True) if link != was]
    assert changed
    assert all(first in (link["source"], link["target"]) for link in changed)


CELLS = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=12, unique=True)


@given(CELLS, st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), min_size=1, max_size=8))
def test_arrows_go_round_boxes_wherever_people_put_them(cells, pairs):
    states = {f"s{n}": {"next": []} for n in range(len(cells))}
    for source, target in pairs:
        if source % len(cells) != target % len(cells):
            states[f"s{source % len(cells)}"]["next"].append({"to": f"s{target % len(cells)}"})
    places = {f"s{n}": [x * 170, y * 110] for n, (x, y) in enumerate(cells)}
    drawn = with_arrow_ids(validate({"flow": {"states": states}, "layout": {"flow": places}}))
    assert crossings(scene_of(drawn, "flow")) == []


def test_parallel_arrows_and_loops_keep_apart_with_their_labels():
    scene = scene_of(
        design("""
            flow:
              states:
                a: {next: [{to: b, label: first way}, {to: b, label: second way}, {to: a, label: again}]}
                b: {next: [{to: a, label: back}, {to: b, label: retry}, {to: b, label: wait longer}]}
            layout: {flow: {a: [0, 0], b: [0, 220]}}
        """),
        "flow",
    )
    for one, other in combinations(scene["links"], 2):
        assert not rect(one).overlap(rect(other))
        assert dist(*(along(flattened(link["curve"]), 0.5) for link in (one, other))) > 30


def test_a_layout_that_cannot_be_read_is_drawn_afresh():
    scene = scene_of(design("flow: {states: {a: , b: }}\nlayout: {flow: {a: here}, routes: 3}"), "flow")
    assert not any(rect(one).overlap(rect(other)) for one, other in combinations(scene["boxes"], 2))


def test_groups_that_interleave_are_still_tidied():
    draw, states = random.Random(0), {}
    for n in range(150):
        group = draw.choice(["", "", *"ABC"])
        arrows = [{"to": f"s{(n + draw.randint(-3, 5)) % 150}", "label": "on"} for _ in range(2)]
        states[f"s{n}"] = {"group": group, "next": arrows}
    boxes = scene_of(tidied(validate({"flow": {"states": states}})), "flow")["boxes"]
    assert not any(rect(one).overlap(rect(other)) for one, other in combinations(boxes, 2))


def test_a_large_flow_is_tidied_in_order():
    states = {f"s{n}": {"next": [{"to": f"s{n + 1}"}]} for n in range(150)}
    places = tidied(validate({"flow": {"states": states}})).layout["flow"]
    heights = [places[name][1] for name in states]
    assert heights == sorted(set(heights))


def test_a_dead_state_shows_its_revival_events_or_that_it_has_none():
    scene = scene_of(
        design("""
            flow:
              states:
                a: {kind: wait, timeout: 90, next: [{event: approved, to: b}]}
                b: {kind: wait, next: [{event: timeout, to: a}]}
        """),
        "flow",
    )
    captions = [" ".join(box["caption"]) for box in scene["boxes"]]
    assert captions[:2] == ["Waits for: approved, at most 90 s", "Waits, with no way on"]


def test_an_arrow_across_three_hundred_boxes_goes_round_them_in_bounded_work(monkeypatch):
    boxes = [Rect(n % 4 * 220, n // 4 * 150, 110, 56) for n in range(300)]
    looks, crossed = itertools.count(), Rect.is_crossed_by
    monkeypatch.setattr(Rect, "is_crossed_by", lambda *given: next(looks) >= 0 and crossed(*given))
    way = way_round(boxes[-1], boxes[0], tuple(boxes[1:-1]), 16)
    assert next(looks) < 300_000
    assert is_clear(way, boxes[1:-1])


@pytest.mark.parametrize("x", [-240, 240])
def test_a_second_arrow_bends_away_from_a_neighbours_label(x):
    arrows = [
        {"label": "I want to book an appointment", "to": "b"},
        {"id": "bare", "to": "b"},
        {"id": "aside", "label": "I want to cancel my appointment", "to": "c"},
    ]
    flow = {"states": {"a": {"next": arrows}, "b": {}, "c": {}}}
    drawn = validate({"flow": flow, "layout": {"flow": {"a": [0, 0], "b": [0, 130], "c": [x, 130]}}})
    links = {link["id"]: link for link in scene_of(with_arrow_ids(drawn), "flow")["links"]}
    assert is_clear(flattened(links["bare"]["curve"]), [rect(links["aside"])])


def test_a_label_keeps_off_other_arrows_in_a_tidy_flow_and_in_one_placed_by_hand():
    arrows = [{"label": "not long enough", "to": "b"}, {"to": "c"}]
    by_hand = {
        "flow": {"states": {"a": {"next": arrows}, "b": {}, "c": {}}},
        "layout": {"flow": {"a": [0, 0], "b": [0, 220], "c": [110, 220]}},
    }
    tidy_flow = tidied(load_design(ROOT / "samples" / "order_tracking.yaml"))
    for drawn in (with_arrow_ids(validate(by_hand)), tidy_flow):
        for one, other in itertools.permutations(scene_of(drawn, "flow")["links"], 2):
            assert not one["lines"] or is_clear(flattened(other["curve"]), [rect(one)]), one["lines"]
