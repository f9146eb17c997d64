"""The light or dark theme, and the translation of Streamlit's built-in text."""

import re
from pathlib import Path

import streamlit as st

from designer.i18n import current_language, tr
from pages.widgets.shell.mount import component
from pages.widgets.shell.theme.streamlit_words import streamlit_words

_MOUNT = component(__file__, ["scheme", "wording", "theme"])
_STYLE = (Path(__file__).parents[1] / "frame.css").read_text(encoding="utf-8")
_PALETTE = {
    name: (light, dark)
    for name, light, dark in re.findall(r"--([\w-]+): light-dark\((#\w+), (#\w+)\)", _STYLE)
}
# The palette as a style rule, for a picture that cannot see the page's styles.
PALETTE_RULE = _STYLE[_STYLE.index(":root") : _STYLE.index("}") + 1]


def theme_switch() -> None:
    labels = {"dark": tr("Switch to dark"), "light": tr("Switch to light")}
    _MOUNT(key="theme-switch", data={"switch": labels}, width="content")


def translate_streamlit() -> None:
    """Call it once on every page. It takes no room, and also puts back the theme that was chosen."""
    language = current_language()
    data = {
        "language": "zh-CN" if language == "zh" else "en",
        "wording": [] if language == "en" else streamlit_words(),
    }
    with st.container(key="streamlit-words"):
        _MOUNT(key="wording", data=data)


def is_dark() -> bool:
    return st.context.theme.type == "dark"


def colour(name: str) -> str:
    """From the palette in frame.css, for what is painted where a style sheet cannot reach."""
    return str(_PALETTE[name][is_dark()])
