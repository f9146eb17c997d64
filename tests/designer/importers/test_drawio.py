import base64
import zlib
from contextlib import suppress
from itertools import combinations
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.errors import InputError
from designer.formats import read_design, write_design
from designer.importers.drawio import read_drawio
from designer.layout.diagrams import diagram_of
from designer.layout.stored import stored_centres
from tests.building import play


def shape(name, label, x, y, style="html=1", parent="1", size=(80, 30)):
    return (
        f'<mxCell id="{name}" value={quoteattr(label)} style="{style}" vertex="1" parent="{parent}">'
        f'<mxGeometry x="{x}" y="{y}" width="{size[0]}" height="{size[1]}" as="geometry"/></mxCell>'
    )


def line(source, target, label="", style="", loose=(0, 0)):
    return (
        f'<mxCell id="{source}-{target}" value="{label}" style="{style}" edge="1" parent="1" '
        f'source="{source}" target="{target}"><mxGeometry relative="1" as="geometry">'
        f'<mxPoint x="{loose[0]}" y="{loose[1]}" as="targetPoint"/></mxGeometry></mxCell>'
    )


def model(*cells):
    layer = '<mxCell id="0"/><mxCell id="1" parent="0"/>'
    return f"<mxGraphModel><root>{layer}{''.join(cells)}</root></mxGraphModel>"


def packed(text):
    return base64.b64encode(zlib.compress(quote(text).encode(), wbits=-15)).decode()


def file(*pages):
    inside = "".join(f'<diagram name="Desk {n}">{page}</diagram>' for n, page in enumerate(pages, 1))
    return f"<mxfile>{inside}</mxfile>".encode()


def arrows(sketch):
    return sorted(f"{source}>{arrow.to} {arrow.label}".strip() for source, arrow in sketch.flow.arrows())


DESK = model(
    shape("lane", "Clerk", 300, 0, "swimlane", size=(200, 300)),
    shape("pay", "Pay", 10, 100, parent="lane"),
    shape("ask", "<div>Is it&nbsp;<b>broken</b></div><div>{badly}?</div>", 200, 100, "rhombus;html=1"),
    shape("dot", "", 230, 40, "ellipse", size=(20, 20)),
    f'<UserObject id="no" label="a &lt;b&gt; c" tooltip="Kindly">{shape("", "", 200, 160, "")}</UserObject>',
    shape("title", "Draft", 0, 0, "text"),
    line("dot", "ask"),
    line("ask", "pay"),
    shape("yes", "Yes", 0, 0, "edgeLabel", parent="ask-pay"),
    line("ask", "", "No", loose=(240, 155)),
    line("pay", "", "Later", loose=(900, 900)),
)


@pytest.mark.parametrize("page", [DESK, packed(DESK)], ids=["plain", "compressed"])
def test_a_page_becomes_a_sketch_that_plays(page):
    imported = read_drawio(file(page, model()))
    states = imported.design.flow.states
    assert arrows(imported.design) == ["is_it_broken_badly>a_b_c No", "is_it_broken_badly>pay Yes"]
    assert (states["pay"].group, states["a_b_c"].label, states["a_b_c"].note) == (
        "Clerk",
        "a <b> c",
        "Kindly",
    )
    expected = "{outcome: success, visited: [pay], said: ['Is it broken {badly}?']}"
    assert play(write_design(imported.design), "[{user: 'yes'}]", expect=expected).failures == []
    assert [sentence.split(": ")[1] for sentence in imported.left_out] == [
        "“Draft”.",
        "“Later”.",
        "“Desk 2”.",
    ]


def placed(content):
    sketch = read_design(write_design(read_drawio(content).design))
    diagram = diagram_of(sketch, "flow")
    return {name: diagram.boxes[name].at(at) for name, at in stored_centres(sketch, diagram).items()}


def test_boxes_keep_their_arrangement():
    ask, pay, refuse = (placed(file(DESK))[name] for name in ["is_it_broken_badly", "pay", "a_b_c"])
    assert (ask.y, ask.x) == (pay.y, refuse.x)
    assert ask.x + ask.w / 2 < pay.x - pay.w / 2
    assert ask.y + ask.h / 2 < refuse.y - refuse.h / 2


def test_boxes_drawn_on_top_of_each_other_are_parted():
    rects = placed(model(*(shape(f"s{n}", f"Step {n}", n, 0) for n in range(5))).encode())
    assert [a.overlap(b) for a, b in combinations(rects.values(), 2)] == [0] * 10


def test_heads_decide_which_way_an_arrow_runs():
    boxes = [shape(name, name, 0, 100 * n) for n, name in enumerate("甲乙丙")]
    lines = [
        line("甲", "乙", style="startArrow=classic;endArrow=none"),
        line("乙", "丙", style="startArrow=open"),
    ]
    sketch = read_drawio(file(model(*boxes, *lines))).design
    assert (arrows(sketch), sketch.flow.start, sketch.language) == (["丙>乙", "乙>丙", "乙>甲"], "乙", "zh")


def test_a_picture_takes_the_words_grouped_with_it():
    cells = [
        shape("both", "", 0, 0, "group", size=(80, 80)),
        shape("icon", "", 0, 0, "shape=image", parent="both"),
        shape("words", "Phone", 0, 50, "text", parent="both"),
        shape("desk", "Desk", 200, 0),
        line("icon", "desk"),
    ]
    imported = read_drawio(file(model(*cells)))
    assert (arrows(imported.design), imported.left_out) == (["phone>desk"], [])


def picture(content):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!-- <b>Do not edit</b> -->\n'
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">\n'
        f'<svg xmlns="http://www.w3.org/2000/svg" width="9" content={quoteattr(content)}><g>&nbsp;</g></svg>'
    ).encode()


@pytest.mark.parametrize(
    "content",
    [
        file(DESK).decode(),
        file(packed(DESK)).decode(),
        quote(file(DESK)),
        base64.b64encode(file(DESK)).decode(),
    ],
    ids=["plain", "compressed", "percent-encoded", "base64"],
)
def test_a_picture_gives_the_diagram_in_it(content):
    assert read_drawio(picture(content)) == read_drawio(file(DESK))


def wrapped(name, label, y, **data):
    attributes = " ".join(f"{key}={quoteattr(value)}" for key, value in data.items())
    return f'<object id="{name}" label="{label}" {attributes}>{shape("", "", 0, y)}</object>'


def test_placeholders_are_filled_from_the_shape_then_its_ancestors_then_the_page():
    cells = model(
        wrapped("a", "%verb% %shop% on %page%, 5% to 9%", 0, placeholders="1", verb="Call", owner="Li"),
        wrapped("b", "%%shop% %nobody% %pagenumber%/%pagecount%", 100, placeholders="1", tooltip="At %shop%"),
        wrapped("c", "", 200, placeholders="1", placeholder="verb"),
        wrapped("d", "%shop%", 300),
    ).replace('<mxCell id="0"/>', '<object id="0" shop="Acme" verb="Visit"><mxCell/></object>')
    imported = read_drawio(file(cells))
    assert [(state.label, state.note) for state in imported.design.flow.states.values()] == [
        *[("Call Acme on Desk 1, 5% to 9%", "owner: Li"), ("%shop% %nobody% 1/1", "At Acme")],
        *[("Visit", ""), ("%shop%", "")],
    ]
    assert imported.left_out == ["Placeholders with no value stay as they were written: “%nobody%”."]


def plain_lane(title, y):
    return shape(title, title, 0, y, size=(40, 100)) + shape(f"{title} band", "", 40, y, size=(400, 100))


def side_lane(title, y):
    return shape(title, title, 0, y, "text;horizontal=0", size=(40, 100))


def table_row(title, y):
    row = shape(title, title, 0, y, "shape=tableRow;horizontal=0", size=(440, 100))
    return row + shape(f"{title} cell", "" if y else "Phase 1", 40, 0, "swimlane", title, (400, 100))


def table_cells(title, y):
    row = shape(title, "", 0, y, "shape=tableRow", size=(440, 100))
    cells = [(title, 0, 40), ("", 40, 400)]
    return row + "".join(
        shape(f"{title}{x}", words, x, 0, "shape=partialRectangle", title, (width, 100))
        for words, x, width in cells
    )


@pytest.mark.parametrize("lane", [plain_lane, side_lane, table_row, table_cells])
def test_the_title_of_a_lane_is_a_group_and_no_box(lane):
    boxes = shape("a", "Ask", 100, 30), shape("b", "Pay", 100, 130), line("a", "b")
    imported = read_drawio(file(model(lane("Desk", 0), lane("Bank", 100), *boxes)))
    groups = {name: state.group for name, state in imported.design.flow.states.items()}
    assert groups == {"ask": "Desk", "pay": "Bank"}
    assert [sentence.split(": ")[1] for sentence in imported.left_out] == ["“Phase 1”."] * (lane is table_row)


REFUSED = {
    "only a picture.*Include a copy": b'<!DOCTYPE svg [<!ENTITY a "b">]><svg width="9"><g/></svg>',
    "empty": b"",
    "no boxes": file(model()),
    "damaged.*line 1": file(DESK)[:300],
    "not a draw.io file": b"<html/>",
    "“Desk 1” is damaged": file("bm90IHBhY2tlZA=="),
    "too large once unpacked": file(packed("a" * 10_000_001)),
    "entities": b'<!DOCTYPE a [<!ENTITY b "c">]><mxfile>&b;</mxfile>',
    "inside itself": file(model(shape("a", "A", 0, 0, parent="a"))),
    "its x is “nan”": file(model(shape("a", "A", "nan", 0))),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_drawio(REFUSED[cause])


IDS = st.sampled_from("abcd")
SPOTS = st.sampled_from([0, 20, 200])
STYLES = st.sampled_from(["", "swimlane", "group", "text", "ellipse", "endArrow=none", "startArrow=open"])
LABELS = st.sampled_from(["", "Start", "Why?"])
SIZES = st.sampled_from([(0, 0), (20, 20), (300, 300)])
CELLS = st.builds(
    shape, IDS, LABELS, SPOTS, SPOTS, STYLES, st.sampled_from(["1", "1", "a", "b", "a-b"]), SIZES
)


@settings(max_examples=400)
@given(
    st.lists(CELLS, min_size=2, max_size=6), st.lists(st.builds(line, IDS, IDS, LABELS, STYLES), max_size=5)
)
def test_any_page_gives_a_sound_design_or_a_refusal(shapes, lines):
    with suppress(InputError):
        sketch = read_drawio(file(model(*shapes, *lines))).design
        assert {sketch.flow.first, *(arrow.to for _, arrow in sketch.flow.arrows())} <= set(
            sketch.flow.states
        )
        assert set(sketch.layout["flow"]) == set(sketch.flow.states)
