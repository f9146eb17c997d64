import itertools
import subprocess
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from designer.layout import scene_of
from designer.layout.geometry import Rect, is_clear, outline_of
from designer.layout.initial_layout import placed
from designer.layout.spatial_index import Line, LineIndex, RectIndex
from designer.model import validate
from tests.browser.designs import grid_of_states
from tests.designer.layout.test_layout import crossings, rect

PLACES = st.integers(-900, 900) | st.sampled_from([-(10**9), 256, 10**9])
SIZES = st.integers(1, 700) | st.just(10**7)
RECTS = st.builds(Rect, PLACES, PLACES, SIZES, SIZES)


@given(st.lists(RECTS, max_size=8), RECTS, st.lists(st.tuples(PLACES, PLACES), min_size=2, max_size=4))
def test_the_indexes_find_what_looking_at_everything_finds(rects, area, points):
    index, line = RectIndex(dict(enumerate(rects))), Line(points)
    assert index.overlapping(area) == sorted(each for each in rects if each.overlap(area))
    assert index.is_crossed_by(line, margin=4) != is_clear(points, [each.grown(4) for each in rects])
    assert index.blocks(*points[:2]) != is_clear(points[:2], rects)
    assert LineIndex({"line": line}).crosses(area, but="") != is_clear(points, [area])


def test_twice_the_boxes_take_about_twice_the_work_to_route(monkeypatch):
    looks, crossed = itertools.count(), Rect.is_crossed_by
    monkeypatch.setattr(Rect, "is_crossed_by", lambda *given: next(looks) >= 0 and crossed(*given))

    def work(states, columns):
        before = next(looks)
        scene_of(placed(grid_of_states(states, columns)), "flow")
        return next(looks) - before

    # With other columns, the second finds nothing of the first in a cache.
    assert work(600, 5) < 3 * work(300, 7)


def unplaced(states):
    return validate({"flow": grid_of_states(states).document()["flow"]})


def test_a_flow_too_large_for_graphviz_is_laid_out_in_rows_without_it(monkeypatch):
    monkeypatch.delattr(subprocess, "run")
    boxes = [rect(box) for box in scene_of(placed(unplaced(520)), "flow")["boxes"]]
    assert not any(one.overlap(other) for one, other in combinations(boxes, 2))
    assert 0.5 < outline_of(boxes).w / outline_of(boxes).h < 2


def test_graphviz_is_waited_for_only_once(monkeypatch):
    tries = []

    def too_slow(command, timeout, **_):
        tries.append(command)
        raise subprocess.TimeoutExpired(command, timeout)

    monkeypatch.setattr(subprocess, "run", too_slow)
    design = placed(unplaced(31))
    assert len(tries) == 1
    assert design.layout["flow"].keys() >= design.flow.states.keys()
    assert crossings(scene_of(design, "flow")) == []
