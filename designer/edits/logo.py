"""Setting a design's logo from an uploaded picture."""

from base64 import b64encode
from io import BytesIO

from PIL import Image, ImageOps

from designer.edits.draft import Draft
from designer.errors import InputError
from designer.i18n import tr

LOGO_FORMATS = ("png", "jpeg", "webp", "gif")
LOGO_SIDE, MAX_PIXELS = 128, 25_000_000


def set_logo(draft: Draft, picture: bytes) -> None:
    """Only its pixels are kept, scaled down, so nothing else in the file reaches a guest."""
    too_large = InputError(
        tr("That picture is too large. A logo may have {count:,} pixels.", count=MAX_PIXELS)
    )
    try:
        with Image.open(BytesIO(picture), formats=LOGO_FORMATS) as opened:
            fits = opened.width * opened.height <= MAX_PIXELS
            pixels = ImageOps.exif_transpose(opened).convert("RGBA") if fits else None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise InputError(tr("That file is not a PNG, JPEG, WebP or GIF picture that can be read.")) from None
    if pixels is None:
        raise too_large
    pixels.thumbnail((LOGO_SIDE, LOGO_SIDE), Image.Resampling.LANCZOS)
    pixels.info.clear()
    pixels.save(encoded := BytesIO(), "webp", quality=90)
    draft.put(("look", "logo"), f"data:image/webp;base64,{b64encode(encoded.getvalue()).decode()}")
