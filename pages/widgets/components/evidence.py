"""What running the design showed, as a few lines."""

import streamlit as st

from designer.i18n import tr
from designer.model import Design
from pages.widgets.components.feed import Item, feed
from pages.widgets.shell.session import literal, workspace
from pages.widgets.shell.syncing import follow
from simulator.workspace.review import Evidence, Line

_SIGNS = {"good": "✓", "bad": "✕", "caution": "!", "quiet": "•"}


def evidence_so_far(design_id: str, design: Design) -> Evidence | None:
    """None, with a line that says why, until it is known. The page is redrawn then."""
    running = workspace().review.evidence_job(design_id, design)
    if not running.job.done:
        follow(lambda: running.job.done, False)
        st.caption(":material/hourglass_top: " + tr("Simulated customers are trying the design…"))
        return None
    if running.job.refusal:
        st.error(literal(running.job.refusal))
    return running.result


def evidence_lines(key: str, lines: list[Line]) -> None:
    items = [
        Item(line.text, line.look if line.look in ("good", "bad") else "", _SIGNS[line.look])
        for line in lines
    ]
    feed(key, "facts", items)
