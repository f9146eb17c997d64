"""What running the design showed, as a few lines."""

import streamlit as st

from designer.i18n import tr
from designer.model import Design
from pages.widgets.components.feed import Item, feed
from pages.widgets.shell.session import workspace
from simulator.workspace.review import Evidence, Line

_SIGNS = {"good": "✓", "bad": "✕", "caution": "!", "quiet": "•"}


def run_for_evidence(design: Design) -> Evidence:
    with st.spinner(tr("Running")):
        return workspace().review.evidence(design)


def evidence_lines(key: str, lines: list[Line]) -> None:
    items = [
        Item(line.text, line.look if line.look in ("good", "bad") else "", _SIGNS[line.look])
        for line in lines
    ]
    feed(key, "facts", items)


def all_clear(design: Design) -> None:
    """Shown when the static checks find nothing: any concerns from running the design, or else success."""
    if concerns := run_for_evidence(design).concerns:
        st.warning(tr("Reading the design finds nothing more, but running it leaves this open:"))
        evidence_lines("concerns", concerns)
    else:
        st.success(tr("Nothing is left to look at here. Now see the gaps, and try the three questions."))
