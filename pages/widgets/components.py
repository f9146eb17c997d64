"""Our own browser components: plain scripts, joined in order, with no build step."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

_FOLDER = Path(__file__).parent


def component(name: str, scripts: Sequence[str]) -> ComponentRenderer:
    paths = [_FOLDER / "dom.js", *(_FOLDER / name / f"{script}.js" for script in scripts)]
    return st.components.v2.component(
        f"tableread_{name}",
        js="\n".join(path.read_text(encoding="utf-8") for path in paths),
        css=(_FOLDER / name / f"{name}.css").read_text(encoding="utf-8"),
    )
