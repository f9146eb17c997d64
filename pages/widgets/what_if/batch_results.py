"""A batch's results: the headline, the chart of where customers go, and the views below it."""

from html import escape

import streamlit as st

from designer.analysis.labels import percent
from designer.i18n import sentences, tr, tr_noop, trn
from pages.widgets.components.canvas import Mark, show_marked_diagram
from pages.widgets.components.form import Form
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import workspace
from pages.widgets.what_if.assumptions import assumptions_notice
from pages.widgets.what_if.batch_details import batch_details
from pages.widgets.what_if.batch_failures import batch_failures
from pages.widgets.what_if.figures import switch
from pages.widgets.what_if.misunderstood import misunderstood
from pages.widgets.what_if.sankey import sankey_chart
from simulator.batches.fates import FATE_MEANINGS, FATE_NAMES, served_with_a_person
from simulator.workspace.what_if import Batch, BatchReport

# An arrow's width, by the least share of conversations that it carries.
_WIDTHS = {"traffic-high": 0.5, "traffic-some": 0.1, "traffic-low": 0.0}


def fates_headline(batch: Batch) -> None:
    figures = "".join(
        f'<span class="{fate if rate.count else ""}" title="{escape(tr(FATE_MEANINGS[fate]))}">'
        f"<strong>{escape(percent(rate.rate))}</strong> {escape(tr(FATE_NAMES[fate]))}</span> "
        for fate, rate in batch.fates.items()
    )  # not shown
    st.html(f'<p class="headline fates">{figures}</p>')


def batch_results(form: Form, found: BatchReport) -> None:
    def open_run(run: int) -> None:
        open_in_play(workspace().what_if.store_run(form.design_id, found, run))

    batch = found.batch
    who = (
        trn("Of {count} simulated customer.", "Of {count:,} simulated customers.", batch.runs)
        if batch.typed
        else trn(
            "Of {count} customer played by a model.", "Of {count:,} customers played by a model.", batch.runs
        )
    )
    st.markdown(
        sentences(who, served_with_a_person(batch), tr("Click a band to read one of its conversations."))
    )
    sankey_chart("where-customers-go", found.sankey, open_run)
    assumptions_notice(form, batch)
    views = {
        tr_noop("Failures"): batch_failures,
        **({tr_noop("Misunderstood"): _misunderstood} if batch.typed else {}),
        tr_noop("On the flow"): _flow,
        tr_noop("In detail"): batch_details,
    }
    view = views[switch(tr("Which results"), list(views), "batch-view")]
    with st.container(key="below-chart", gap="xsmall"):
        view(form, found)


def _misunderstood(form: Form, found: BatchReport) -> None:
    misunderstood(form.design_id, found)


def _flow(_: Form, found: BatchReport) -> None:
    design, runs, traffic = found.batch.program.design, found.batch.runs, found.traffic
    boxes = {name: Mark("unvisited", "0") for name in design.flow.states}
    for name, each in traffic.states.items():
        lost = f" · ✕ {each.lost:,}" if each.lost else ""
        note = tr(
            "{visits:,} visits. {share} of conversations were lost here.",
            visits=each.visits,
            share=percent(each.lost / runs),
        )
        boxes[name] = Mark("losing" if each.lost else "passed", f"{each.visits:,}{lost}", note)
    links = {
        arrow: Mark(
            next(look for look, least in _WIDTHS.items() if count / runs >= least),
            note=trn("Taken {count} time", "Taken {count:,} times", count),
        )
        for arrow, count in traffic.arrows.items()
    }
    worst = max(traffic.states, key=lambda name: traffic.states[name].lost, default="")
    show_marked_diagram(design, "flow", boxes, links, worst, "")
    st.caption(
        tr(
            "Each box shows its visits, and after ✕ the conversations lost there. "
            "A thick arrow is a busy one."
        )
    )
