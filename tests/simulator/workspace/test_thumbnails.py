import re
from collections import Counter

import pytest

from designer.edits.flow import relabel_state
from designer.layout.task_views import view_of
from designer.layout.thumbnail import thumbnail_of
from designer.model import validate
from simulator.workspace.samples import shipped_samples
from tests.building import design

DESK = design("""
    flow: {states: {'hi': {label: <b>Hello</b>, kind: ask, next: [{to: bye}]}, bye: {kind: end}}}
""")


def looks_in(svg):
    return Counter(re.findall(r'<rect class="(\w+)"', svg))


def test_a_thumbnail_has_no_words_and_is_drawn_once_for_each_version(workspace):
    designs, design_id = workspace.designs, workspace.designs.add(DESK)
    first = designs.thumbnail(designs.recent()[0])
    assert (looks_in(first.svg), first.boxes) == ({"ask": 1, "success": 1}, 2)
    assert "Hello" not in first.svg
    assert designs.thumbnail(designs.recent()[0]) is first
    workspace.editor.change(design_id, lambda draft: relabel_state(draft, "bye", "Goodbye"))
    assert designs.thumbnail(designs.recent()[0]) is not first


def test_a_blank_design_and_one_that_is_gone_have_empty_thumbnails(workspace):
    designs = workspace.designs
    designs.start_blank("Kept")
    assert not looks_in(designs.thumbnail(designs.recent()[0]).svg)
    gone = designs.start_blank("Gone")
    listing = next(each for each in designs.recent() if each.id == gone)
    designs.delete(gone)
    assert designs.thumbnail(listing).svg == ""


def test_a_huge_flow_shows_only_its_beginning():
    states = {f"s{n}": {"next": [{"to": f"s{(n + 1) % 2000}"}]} for n in range(2000)}
    layout = {"flow": {f"s{n}": [n % 40 * 200, n // 40 * 120] for n in range(2000)}}
    svg = thumbnail_of(validate({"flow": {"states": states}, "layout": layout}))
    assert looks_in(svg) == {"step": 60}
    assert len(svg) < 12_000


@pytest.mark.parametrize("sample", shipped_samples(), ids=lambda sample: sample.id)
def test_a_samples_thumbnail_has_its_boxes(sample):
    boxes = view_of(sample.load(), "flow").boxes.values()
    looks = [box.look.split()[-1].replace("card", "task") for box in boxes if box.look != "anywhere"]
    assert looks_in(sample.thumbnail) == Counter(looks), "Run python -m tests.sample_thumbnails"
    assert len(sample.line) <= 35
