"""Registering our own Streamlit components: plain scripts, joined in order, with no build step."""

from collections.abc import Sequence
from pathlib import Path

import streamlit as st
from streamlit.components.v2.bidi_component import serialization
from streamlit.components.v2.types import ComponentRenderer

_SHARED_SCRIPT = Path(__file__).with_name("dom.js")

# Our components get plain JSON. To find data frames in it, Streamlit would import pandas before Home.
vars(serialization)["is_dataframe_like"] = lambda _: False


def component(module_file: str, scripts: Sequence[str]) -> ComponentRenderer:
    """The scripts and the style sheet lie beside `module_file`, and the folder names the component."""
    folder = Path(module_file).parent
    name = folder.name
    paths = [_SHARED_SCRIPT, *(folder / f"{script}.js" for script in scripts)]
    return st.components.v2.component(
        f"tableread_{name}",
        js="\n".join(path.read_text(encoding="utf-8") for path in paths),
        css=(folder / f"{name}.css").read_text(encoding="utf-8"),
    )
