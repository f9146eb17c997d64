"""The frame of every page: style, navigation bar, and an error message in place of a traceback."""

import html
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import streamlit as st

from designer.errors import InputError
from designer.i18n import tr
from pages.widgets.shell import tutorial
from pages.widgets.shell.drop_downs import prefer_existing_names
from pages.widgets.shell.fragments import stop_page
from pages.widgets.shell.navigation import menu, places
from pages.widgets.shell.open_in_play import go_if_asked
from pages.widgets.shell.passcode import has_a_passcode, stop_unless_admitted
from pages.widgets.shell.pressing import follow_presses
from pages.widgets.shell.reconnecting import redraw_on_reconnecting
from pages.widgets.shell.run_queue import queue_runs
from pages.widgets.shell.session import literal, notify, show_notices, workspace
from pages.widgets.shell.syncing import follow, keep_in_step
from pages.widgets.shell.theme import theme_switch, translate_streamlit
from pages.widgets.shell.unsaved import hold_typed_text, show_unsaved_text
from pages.widgets.shell.visitor import keep_cookies, language_switch, visitor

_STYLE = "\n".join(
    (Path(__file__).parent / name).read_text(encoding="utf-8") for name in ("frame.css", "room.css")
)
_BRAND = "Tableread"  # not shown: a name


@contextmanager
def public_page(title: str) -> Iterator[None]:
    """Open to anyone who can reach the server, so it must not touch the workspace."""
    queue_runs()
    visitor()
    icon = Path(__file__).parent / "icon.svg"
    st.set_page_config(page_title=f"{tr(title)} · {_BRAND}", page_icon=icon, layout="wide")
    st.html(f"<style>{_STYLE}</style>")
    keep_cookies()
    translate_streamlit()
    redraw_on_reconnecting()
    follow_presses()
    prefer_existing_names()
    try:
        yield
    except InputError as error:
        st.error(literal(str(error)))
    except Exception:
        logging.getLogger("tableread").exception("The %s page failed", title)
        st.error(tr("Tableread failed to draw this page. Your work is saved; reload to go on."))
    show_notices()


@contextmanager
def page(title: str) -> Iterator[None]:
    with public_page(title):
        stop_unless_admitted()
        yield


@contextmanager
def design_page(title: str, corner: Callable[[], None] = lambda: None) -> Iterator[str]:
    """Gives the id of the design in the address. Without a usable one, the page stops here."""
    with page(title):
        design_id = st.query_params.get("design", "")
        go_if_asked(design_id)
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="top"):
            st.page_link("app.py", label=f"**{_BRAND}**", icon=":material/home:")
            try:
                stored = workspace().designs.open(design_id)
            except InputError as error:
                st.info(literal(str(error)) if design_id else tr("Open a design from the home page first."))
                stop_page()
            places(design_id, title)
            st.html(f'<p class="design-name">{html.escape(stored.design.name)}</p>')
            corner()
            language_switch()
            theme_switch()
            menu(design_id, title)
            with st.container(key="poller"):
                hold_typed_text(design_id, stored.version)
                keep_in_step(stored)
        _announce_guests(design_id)
        tutorial.strip(design_id, title)
        yield design_id
        show_unsaved_text(design_id)


def _announce_guests(design_id: str) -> None:
    if not has_a_passcode():
        return
    count = partial(workspace().guests.latest_number, design_id)
    follow(count, now := count())
    if st.session_state.setdefault(key := f"guests-{design_id}", now) < now:
        st.session_state[key] = now
        notify(tr("Guest {number} has come in. Guests are listed under Present.", number=now), good=True)
