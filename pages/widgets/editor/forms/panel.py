"""The heading and the list of findings that the Flow and Goals panels share."""

import streamlit as st

from designer.checks.finding import Finding
from designer.i18n import tr
from pages.widgets.components.canvas import CanvasEditor
from pages.widgets.components.feed import Item, feed
from pages.widgets.shell.close_button import close_button


def heading(canvas: CanvasEditor, title: str) -> None:
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        st.markdown(f"**{title}**", width="content")
        close_button(canvas.select)


def finding_list(canvas: CanvasEditor, findings: list[Finding], boxes_in: tuple[str, ...]) -> None:
    """A finding about a box of this canvas selects that box."""
    if not findings:
        return
    items = [
        Item(
            f.message,
            "bad",
            "!",
            value=f.place[len(boxes_in)] if f.is_within(boxes_in) and f.place != boxes_in else "",
        )
        for f in findings
    ]
    with st.expander(tr("To look at: {count}", count=len(findings)), icon=":material/error:"):
        feed("findings", "menu", items, canvas.select)
