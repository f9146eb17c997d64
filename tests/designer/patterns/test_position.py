from itertools import combinations

import pytest

from designer.layout import scene_of
from designer.layout.geometry import Rect, outline_of
from designer.layout.initial_layout import placed
from tests.building import CASES, design
from tests.designer.patterns.test_patterns import with_pattern

HOST = placed(design((CASES / "dispute.yaml").read_text(encoding="utf-8")))


def rects_of(drawn):
    return {box["id"]: Rect(*(box[key] for key in "xywh")) for box in scene_of(drawn, "flow")["boxes"]}


@pytest.mark.parametrize("after", HOST.flow.states)
def test_a_pattern_lands_beside_its_box_and_covers_nothing(after):
    rects = rects_of(with_pattern(HOST, "Confirm before acting", after))
    added = rects.keys() - rects_of(HOST).keys()
    pattern = outline_of(rects[name] for name in added)
    assert pattern.grown(320).overlap(rects[after])
    assert not any(one.overlap(other) for one, other in combinations(rects.values(), 2))
