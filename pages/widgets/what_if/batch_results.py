"""A batch's results: the summary, and views of failures, traffic, states and personas."""

from typing import Any

import pandas as pd
import streamlit as st

from designer.analysis.labels import percent
from designer.i18n import sentences, tr, tr_noop, trc, trn
from pages.widgets.components.canvas import Mark, show_marked_diagram
from pages.widgets.components.form import Form
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import guarded, workspace
from pages.widgets.what_if.batch_failures import batch_failures
from pages.widgets.what_if.figures import download, headline, span, switch, table, time_words
from simulator.batches import tables
from simulator.batches.headline_metric import win_name
from simulator.batches.summaries import effort, with_help
from simulator.workspace.what_if import BatchReport

# An arrow's width, by the least share of conversations that it carries.
_WIDTHS = {"traffic-high": 0.5, "traffic-some": 0.1, "traffic-low": 0.0}
# With more rows than this to draw customers from, it is they that put exact odds out of reach.
_FEW_ROWS = 20


def batch_results(form: Form, found: BatchReport) -> None:
    with st.container(horizontal=True, wrap=False):
        with st.container(key="summary", gap="xsmall"):
            _summary(form, found)
        with st.container(key="results", gap="xsmall"):
            views = {
                tr_noop("Failures"): batch_failures,
                tr_noop("On the flow"): _flow,
                tr_noop("States"): _states,
                tr_noop("Personas and routes"): _splits,
            }
            views[switch(tr("Which results"), list(views), "batch-view")](form, found)


def _summary(form: Form, found: BatchReport) -> None:
    batch, exact, design = found.batch, found.exact, found.batch.program.design
    won = batch.goal_rate
    among = trn(
        "{result}, in {count} conversation",
        "{result}, in {count:,} conversations",
        batch.runs,
        result=win_name(design),
    )
    headline(percent(won.rate), among)
    outcomes = tables.rates_table(
        "Outcome",
        batch.verdicts,
        lambda name: tr(tables.OUTCOME_NAMES[name]),
        exact.verdicts if exact else None,
    )  # not shown
    goals = tables.rates_table(
        "Goal met", batch.goals, lambda name: design.label_of("goals", name), exact.goals if exact else None
    )  # not shown
    _rates(outcomes, trc("of a conversation", "Outcome"))
    st.markdown(sentences(with_help(batch), effort(batch)))
    broken = tables.rates_table(
        "Constraint broken",
        {name: rate for name, rate in batch.violations.items() if rate.count},
        lambda name: design.label_of("constraints", name),
        exact.violations if exact else None,
    )  # not shown
    _rates(broken, trc("report", "Constraint broken"))
    _rates(tables.service_table(batch, exact), trc("of a batch", "Customers"))
    if (run := batch.first_run(lambda kind: kind.service.harmed)) is not None:
        st.button(
            tr("Open one where the wrong thing was done"),
            icon=":material/play_arrow:",
            type="tertiary",
            help=tr("A tool changed something, with a detail that was not the customer's."),
            on_click=guarded(lambda: open_in_play(workspace().what_if.store_run(form.design_id, found, run))),
        )
    _rates(goals, tr("Each goal by itself"))
    if batch.kept:
        st.caption(tr("A model played the customer."))
    elif exact is None:
        st.caption(
            tr("There are too many different customers for exact odds, so the batch stands in for them.")
            if any(len(design.tables.get(each.row, ())) > _FEW_ROWS for each in design.personas.values())
            else tr("This design is too large to solve for exact odds, so the batch stands in for them.")
        )
    with st.container(horizontal=True):
        download(outcomes, "outcomes", tr("Outcomes as CSV"))
        if not goals.empty:
            download(goals, "goals", tr("Goals as CSV"))


def _rates(frame: pd.DataFrame, heading: str) -> None:
    columns = {
        tr("Rate"): lambda row: percent(row["Rate"]),
        tr("95% interval"): lambda row: span(row["Low"], row["High"]),
    }  # not shown
    exact = {trc("odds", "Exact"): lambda row: percent(row["Exact"])} if "Exact" in frame else {}  # not shown
    table(frame, heading, columns | exact, bar=(tr("Rate"), "Rate"))  # not shown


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


def _states(_: Form, found: BatchReport) -> None:
    frame = tables.states_table(found.batch, found.traffic)
    columns = {
        tr("Visits"): lambda row: f"{row['Visits']:,}",
        tr("Lost here"): lambda row: f"{row['Lost here']:,}",
        tr("Error rate"): lambda row: percent(row["Error rate"]),
        tr("p95 time"): lambda row: time_words(row["p95 seconds"]),
        tr("Model calls"): lambda row: f"{row['Model calls']:,}",
        tr("State size"): lambda row: f"{row['State bytes']:,} B",
    }  # not shown
    table(frame, trc("box", "State"), columns, bar=(tr("Error rate"), "Error rate"))  # not shown
    st.caption(tr("Model calls are those that a real model would get, to understand, word and act."))
    download(frame, "states")


def _splits(_: Form, found: BatchReport) -> None:
    won = win_name(found.batch.program.design)

    def interval(row: Any) -> str:
        return span(row["Low"], row["High"])  # not shown

    columns = {
        trc("how many", "Conversations"): lambda row: f"{row['Conversations']:,}",
        won: lambda row: percent(row[won]),
        tr("95% interval"): interval,
        tr("Turns"): lambda row: f"{row['Turns']:.1f}",
        trc("time", "Waiting"): lambda row: time_words(row["Seconds"]),
    }  # not shown
    for name, heading, frame in (
        ("personas", tr("Persona"), tables.personas_table(found.batch)),
        ("routes", trc("of a conversation", "Route"), tables.routes_table(found.batch)),
    ):
        table(frame, heading, columns, bar=(won, won))
        download(frame, name)
