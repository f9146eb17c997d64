"""Why a batch's customers were not served: a line for each problem, with its story folded away."""

import streamlit as st

from designer.analysis.labels import percent
from designer.i18n import tr, trn
from designer.model import Design
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.components.form import Form
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import workspace
from pages.widgets.what_if.figures import download
from simulator.batches import tables
from simulator.batches.fates import BLAME_MEANINGS, BLAME_NAMES
from simulator.workspace.what_if import BatchReport, Failure


def batch_failures(form: Form, found: BatchReport) -> None:
    batch, failures, design = found.batch, found.failures, found.batch.program.design

    def open_run(run: str) -> None:
        open_in_play(workspace().what_if.store_run(form.design_id, found, int(run)))

    items = [item for failure in failures.ranked for item in _fault(design, failure)]
    if failures.others:
        rest = tr("{count:,} more went wrong in rarer ways.", count=failures.others)
        items.append(Item(rest, "heading quiet"))
    if not items:
        st.success(
            tr("Nothing went wrong in these conversations. Review tries the answers that no persona gave.")
        )
    if failures.choices:
        items.append(Item(tr("Their own choice, and no fault of the design"), "heading quiet"))
        items += [_line(design, each, "within quiet") for each in failures.choices]
    if items:
        feed("failures", "facts", items, open_run)
        download(tables.failures_table(batch, failures), "failures")


def _line(design: Design, failure: Failure, look: str, *tags: str) -> Item:
    count = f"{percent(failure.rate.rate)} ({failure.rate.count:,})"
    opening = Action(tr("Open one"), str(failure.run))
    return Item(
        failure.headline(design), look, count, "", (opening,), tr(BLAME_MEANINGS[failure.blame]), tags=tags
    )


def _fault(design: Design, failure: Failure) -> list[Item]:
    harmed = [trn("✕ {count} harmed", "✕ {count:,} harmed", failure.harmed)] if failure.harmed else []
    about = f"{tr('Cause: {text}', text=tr(BLAME_NAMES[failure.blame]))} · {tr('What happened')}"
    return [
        _line(design, failure, "heading", *harmed),
        Item(about, "quiet", folded=(Item(failure.narrative.summary),)),
    ]
