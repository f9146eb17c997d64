"""A batch in detail: rates with their intervals, splits, each box's figures, and exact odds."""

from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd
import streamlit as st

from designer.analysis.labels import percent
from designer.i18n import tr, trc
from designer.model import Design
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import workspace
from pages.widgets.what_if.figures import download, span, table, time_words
from simulator.batches import tables
from simulator.batches.fates import BLAME_NAMES, FATE_NAMES
from simulator.batches.headline_metric import goal_met
from simulator.batches.summaries import effort
from simulator.workspace.what_if import Batch, BatchReport, Odds

# With more rows than this to draw customers from, it is they that put exact odds out of reach.
_FEW_ROWS = 20


def batch_details(form: Form, found: BatchReport) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(gap="xsmall"):
        _all_rates(found.batch)
        if found.batch.typed:
            _exact_odds(form.design_id, found.batch.program.design)
    with right, st.container(gap="xsmall"):
        _splits(found.batch)
        _states(found)


def _all_rates(batch: Batch) -> None:
    design = batch.program.design
    broken = {name: rate for name, rate in batch.violations.items() if rate.count}
    fates = tables.rates_table("Customers", batch.fates, lambda name: tr(FATE_NAMES[name]))  # not shown
    causes = tables.rates_table("Cause", batch.blames, lambda name: tr(BLAME_NAMES[name]))  # not shown
    outcomes = tables.rates_table("Outcome", batch.verdicts, _outcome_name)  # not shown
    goals = tables.rates_table("Goal met", batch.goals, partial(design.label_of, "goals"))  # not shown
    breaches = tables.rates_table(
        "Constraint broken", broken, partial(design.label_of, "constraints")
    )  # not shown
    columns = {
        tr("Rate"): lambda row: percent(row["Rate"]),
        tr("95% interval"): lambda row: span(row["Low"], row["High"]),
    }  # not shown
    for heading, frame in (
        (trc("of a batch", "Customers"), fates),
        (tr("Why not served"), causes),
        (trc("of a conversation", "Outcome"), outcomes),
        (trc("report", "Constraint broken"), breaches),
        (tr("Each goal by itself"), goals),
    ):
        table(frame, heading, columns, bar=(tr("Rate"), "Rate"))  # not shown
    st.markdown(effort(batch))
    with st.container(horizontal=True):
        download(fates, "customers", tr("Customers as CSV"))
        download(outcomes, "outcomes", tr("Outcomes as CSV"))
        if not goals.empty:
            download(goals, "goals", tr("Goals as CSV"))


def _outcome_name(verdict: str) -> str:
    return tr(tables.OUTCOME_NAMES[verdict])


def _exact_odds(design_id: str, design: Design) -> None:
    ask = partial(workspace().what_if.exact_odds, design_id, design)
    found = result_of(ask(), tr("Working out exact odds"), again=lambda: ask(again=True))
    if found and found.odds:
        _show_odds(design, found.odds)
    elif found:
        st.caption(
            tr("There are too many different customers for exact odds, so the batch stands in for them.")
            if any(len(design.tables.get(each.row, ())) > _FEW_ROWS for each in design.personas.values())
            else tr("This design is too large to solve for exact odds, so the batch stands in for them.")
        )


def _show_odds(design: Design, odds: Odds) -> None:
    broken = {name: chance for name, chance in odds.violations.items() if chance}
    parts: list[tuple[Mapping[str, float], Callable[[str], str]]] = [
        ({"served": odds.served, "harmed": odds.harmed}, lambda name: tr(FATE_NAMES[name])),
        (odds.verdicts, _outcome_name),
        (odds.goals, partial(goal_met, design)),
        (broken, lambda name: tr("“{constraint}” broken", constraint=design.label_of("constraints", name))),
    ]
    frame = pd.DataFrame(
        [(label(name), chance) for chances, label in parts for name, chance in chances.items()]
    )
    table(frame, tr("If customers did not type"), {tr("Exact odds"): lambda row: percent(row[1])})
    st.caption(
        tr(
            "These are other customers than the batch's: they send meanings in place of sentences, "
            "and have only the habits that a persona gives them."
        )
    )


def _states(found: BatchReport) -> None:
    frame = tables.states_table(found.batch, found.traffic)
    columns = {
        tr("Visits"): lambda row: f"{row['Visits']:,}",
        tr("Lost here"): lambda row: f"{row['Lost here']:,}",
        tr("Error rate"): lambda row: percent(row["Error rate"]),
        tr("Slowest 5% take"): lambda row: time_words(row["p95 seconds"]),
        tr("Model calls"): lambda row: f"{row['Model calls']:,}",
        tr("State size"): lambda row: f"{row['State bytes']:,} B",
    }  # not shown
    table(frame, trc("box", "State"), columns, bar=(tr("Error rate"), "Error rate"))  # not shown
    st.caption(tr("Model calls are those that a real model would get, to understand, word and act."))
    download(frame, "states")


def _splits(batch: Batch) -> None:
    columns = {
        trc("how many", "Conversations"): lambda row: f"{row['Conversations']:,}",
        tr("Served"): lambda row: percent(row["Served"]),
        tr("95% interval"): lambda row: span(row["Low"], row["High"]),
        tr("Turns"): lambda row: f"{row['Turns']:.1f}",
        trc("time", "Waiting"): lambda row: time_words(row["Seconds"]),
    }  # not shown
    for name, heading, frame in (
        ("requests", tr("Request"), tables.requests_table(batch)),
        ("personas", tr("Persona"), tables.personas_table(batch)),
        ("routes", trc("of a conversation", "Route"), tables.routes_table(batch)),
    ):
        # Ordinary customers differ only in their request.
        if len(frame) > 1 and (name != "personas" or batch.program.design.personas):
            table(frame, heading, columns, bar=(tr("Served"), "Served"))  # not shown
            download(frame, name)
