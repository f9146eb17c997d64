"""The links in the top bar: five places, the parts of Design, and a menu for the rest."""

from typing import NamedTuple

import streamlit as st

from designer.i18n import tr, tr_noop


class _Page(NamedTuple):
    title: str
    address: str
    icon: str = ""


_DESIGN = _Page(tr_noop("Design"), "flow", "account_tree")
_PARTS_OF_DESIGN = (
    _Page(tr_noop("Flow"), "flow"),
    _Page(tr_noop("Goals"), "goals"),
    _Page(tr_noop("Tools"), "capabilities"),
    _Page(tr_noop("Data"), "data"),
)
_OTHER_PLACES = (
    _Page(tr_noop("Play"), "play", "forum"),
    _Page(tr_noop("Review"), "review", "fact_check"),
    _Page(tr_noop("What if"), "what_if", "query_stats"),
    _Page(tr_noop("Present"), "present", "slideshow"),
)
_IN_THE_MENU = (
    _Page(tr_noop("Import"), "importing", "upload"),
    _Page(tr_noop("History"), "history", "history"),
    _Page(tr_noop("Share"), "share", "ios_share"),
)


def places(design_id: str, title: str) -> None:
    if any(page.title == title for page in _PARTS_OF_DESIGN):
        with st.container(horizontal=True, wrap=False, width="content", gap=None, key="design-parts"):
            for page in (_DESIGN, *_PARTS_OF_DESIGN):
                _link(page, design_id, title)
    else:
        _link(_DESIGN, design_id, title)
    for page in _OTHER_PLACES:
        _link(page, design_id, title)


def menu(design_id: str, title: str) -> None:
    """On one of its own pages it shows that page's name, since no place is lit then."""
    is_here = any(page.title == title for page in _IN_THE_MENU)
    label = tr(title) if is_here else tr("Menu")
    with (
        st.container(width="content", key="menu-here" if is_here else "menu"),
        st.popover(label, icon=":material/menu:", type="tertiary"),
    ):
        for page in _IN_THE_MENU:
            _link(page, design_id, "")


def _link(page: _Page, design_id: str, title: str) -> None:
    with st.container(width="content", key="here" if page.title == title else None):
        st.page_link(
            f"pages/{page.address}.py",
            label=tr(page.title),
            icon=f":material/{page.icon}:" if page.icon else None,
            query_params={"design": design_id},
        )
