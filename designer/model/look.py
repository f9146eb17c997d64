"""How the agent appears to its customers in a demo."""

import re
from typing import Annotated

from pydantic import AfterValidator

from designer.i18n import tr
from designer.model.fields import Part, Text

MAX_LOGO_CHARACTERS = 60_000
# Black and white have the same contrast with a colour of this relative luminance (WCAG 2).
_EVEN_LUMINANCE = (1.05 * 0.05) ** 0.5 - 0.05


def _hex_colour(text: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(tr("“{text}” should be a colour such as #2456c4", text=text))
    return text


def _embedded_picture(text: str) -> str:
    """Never an address to fetch, nor SVG, which can hold scripts."""
    is_embedded = re.fullmatch("data:image/(png|jpeg|webp);base64,[A-Za-z0-9+/]+=*", text)
    if text and not (is_embedded and len(text) <= MAX_LOGO_CHARACTERS):
        raise ValueError(
            tr(
                "a logo is an embedded PNG, JPEG or WebP of at most {size:,} characters",
                size=MAX_LOGO_CHARACTERS,
            )
        )
    return text


class Look(Part):
    """The name, colour and logo of the phone that Present and guests show."""

    name: Text = ""
    colour: Annotated[Text, AfterValidator(_hex_colour)] = "#2456c4"
    logo: Annotated[Text, AfterValidator(_embedded_picture)] = ""

    @property
    def text_colour(self) -> str:
        """Black or white, whichever has more contrast with the colour."""
        red, green, blue = (
            share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4
            for share in (byte / 255 for byte in bytes.fromhex(self.colour[1:]))
        )
        return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > _EVEN_LUMINANCE else "#ffffff"
