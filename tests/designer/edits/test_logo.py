"""A design's look: its logo, and text that stays legible on its colour."""

import random
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from designer.diff import describe_changes
from designer.edits import Draft
from designer.edits.logo import set_logo
from designer.errors import InputError
from designer.model import validate
from designer.model.look import Look
from simulator.runner.compiled import compiled_design
from tests.building import design

PLAIN = design("flow: {states: {hello: {kind: ask, say: Hello}}}")


def saved(picture, kind="png", **options):
    picture.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def with_logo(upload):
    set_logo(draft := Draft(PLAIN), upload)
    return validate(draft.document)


def test_even_noise_fits_the_limit_and_changes_no_run():
    after = with_logo(saved(Image.frombytes("RGBA", (128, 128), random.Random(1).randbytes(4 * 128 * 128))))
    assert compiled_design(after).text == compiled_design(PLAIN).text
    assert describe_changes(PLAIN, after) == ["The design, look: adds the logo."]


def test_a_photo_is_turned_upright_and_scaled_and_loses_its_metadata():
    (exif := Image.Exif()).update({0x0112: 6, 0x013B: "A photographer"})
    stored = b64decode(
        with_logo(saved(Image.new("RGB", (800, 400)), "jpeg", exif=exif)).look.logo.split(",")[1]
    )
    assert (Image.open(BytesIO(stored)).size, b"photographer" in stored) == ((64, 128), False)


@pytest.mark.parametrize(
    ("upload", "reason"),
    [
        (b"", "not a PNG"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG"),
        (saved(Image.linear_gradient("L"))[:80], "not a PNG"),
        (saved(Image.new("1", (5001, 5000))), "too large"),
    ],
    ids=["empty", "svg", "cut short", "huge"],
)
def test_a_bad_upload_is_refused(upload, reason):
    with pytest.raises(InputError, match=reason):
        with_logo(upload)


@pytest.mark.parametrize(
    "look",
    [
        {"logo": "logo.png"},
        {"logo": "data:image/svg+xml;base64,AAAA"},
        {"logo": "data:image/png;base64," + "A" * 60_000},
        {"colour": "#123456; color: red"},
    ],
)
def test_a_design_file_holds_only_an_embedded_raster_and_a_plain_colour(look):
    with pytest.raises(InputError, match=next(iter(look))):
        validate(PLAIN.document() | {"look": look})


def test_text_is_black_or_white_by_contrast():
    dark = ["#000000", "#2456c4", "#0000ff", "#757575"]
    light = ["#FFFFFF", "#ffd400", "#ff0000", "#767676"]
    assert {Look(colour=each).text_colour for each in dark} == {"#ffffff"}
    assert {Look(colour=each).text_colour for each in light} == {"#000000"}
