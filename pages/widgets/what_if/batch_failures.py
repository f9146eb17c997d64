"""A batch's kinds of failure: a line for each, with its narrative folded away."""

import streamlit as st

from designer.analysis.labels import percent
from designer.i18n import sentences, tr, tr_noop
from designer.model import Design
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.components.form import Form
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import workspace
from pages.widgets.what_if.figures import download
from simulator.batches import tables
from simulator.workspace.what_if import BatchReport, Failure

_BLAME = {
    "design": tr_noop("Cause: the design"),
    "tool": tr_noop("Cause: a tool"),
    "model": tr_noop("Cause: the model"),
    "user": tr_noop("Cause: the user"),
    "simulator": tr_noop("Cause: the simulator"),
}


def batch_failures(form: Form, found: BatchReport) -> None:
    batch, failures, design = found.batch, found.failures, found.batch.program.design

    def open_run(run: str) -> None:
        open_in_play(workspace().what_if.store_run(form.design_id, found, int(run)))

    items = [item for failure in failures.ranked for item in _items(design, failure)]
    if failures.others:
        rest = tr("{count:,} more went wrong in rarer ways.", count=failures.others)
        items.append(Item(rest, "heading quiet"))
    if not items and (unserved := batch.runs - batch.served.count):
        st.warning(
            tr(
                "No conversation ended badly. Customers who did not get what they came for: {count:,}.",
                count=unserved,
            )
        )
        return
    if not items:
        st.success(
            tr("Nothing went wrong in these conversations. Explore tries the answers that no persona gave.")
        )
        return
    feed("failures", "facts", items, open_run)
    download(tables.failures_table(batch, failures), "failures")


def _items(design: Design, failure: Failure) -> list[Item]:
    story, title = failure.narrative, tr(tables.OUTCOME_NAMES[failure.verdict])
    if failure.verdict in ("met", "ended", "handoff"):
        title = tr("{ending}, with trouble", ending=title)
    # A story tells where the conversation stopped, which may be long after the constraint broke.
    if failure.state and failure.verdict != "breach":
        title = tr("{ending} at “{box}”", ending=title, box=design.label_of("states", failure.state))
    count = f"{percent(failure.rate.rate)} ({failure.rate.count:,})"
    about = sentences(failure.setbacks_in_words(design), f"{tr(_BLAME[story.cause])} · {tr('What happened')}")
    return [
        Item(title, "heading", count, actions=(Action(tr("Open one"), str(failure.run)),)),
        Item(about, "quiet", folded=(Item(story.summary),)),
    ]
