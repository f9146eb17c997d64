"""What every page has: the style, the links to the other pages, and plain words in place of tracebacks."""

import html
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from designer.errors import InputError
from pages.widgets.opening import go_if_asked
from pages.widgets.session import literal, show_notices, workspace
from pages.widgets.syncing import keep_in_step
from pages.widgets.visitor import visitor

_STYLE = (Path(__file__).parent / "frame.css").read_text(encoding="utf-8")
_DESIGN_PAGES = {
    "Goals": "flag",
    "Capabilities": "hub",
    "Flow": "account_tree",
    "Play": "forum",
    "Review": "fact_check",
    "What if": "query_stats",
    "History": "history",
    "Share": "ios_share",
}


@contextmanager
def page(title: str) -> Iterator[None]:
    visitor()
    st.set_page_config(
        page_title=f"{title} · Tableread", page_icon=Path(__file__).parent / "icon.svg", layout="wide"
    )
    st.html(f"<style>{_STYLE}</style>")
    try:
        yield
    except InputError as error:
        st.error(literal(str(error)))
    except Exception:
        logging.getLogger("tableread").exception("The %s page failed", title)
        st.error("Tableread failed to draw this page. Your work is saved; reload to go on.")
    show_notices()


@contextmanager
def design_page(title: str, corner: Callable[[], None] = lambda: None) -> Iterator[str]:
    """Gives the id of the design in the address. Without a usable one, the page stops here."""
    with page(title):
        design_id = st.query_params.get("design", "")
        go_if_asked(design_id)
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="top"):
            st.page_link("app.py", label="**Tableread**", icon=":material/home:")
            try:
                stored = workspace().library.open(design_id)
            except InputError as error:
                st.info(literal(str(error)) if design_id else "Open a design from the home page first.")
                st.stop()
            for other, icon in _DESIGN_PAGES.items():
                with st.container(width="content", key="here" if other == title else None):
                    link = f"pages/{other.lower().replace(' ', '_')}.py"
                    st.page_link(
                        link, label=other, icon=f":material/{icon}:", query_params={"design": design_id}
                    )
            st.html(f'<p class="design-name">{html.escape(stored.design.name)}</p>')
            corner()
            with st.container(key="lookout"):
                keep_in_step(stored)
        yield design_id
