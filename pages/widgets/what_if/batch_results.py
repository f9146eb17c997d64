"""What a batch showed."""

from decimal import Decimal
from typing import Any

import pandas as pd
import streamlit as st

from designer.captions import duration
from pages.widgets.canvas import Mark, show_marked_diagram
from pages.widgets.feed import Action, Item, feed
from pages.widgets.forms.form import Form
from pages.widgets.opening import show_in_play
from pages.widgets.what_if.figures import download, headline, percent, span, table
from simulator.batches import tables
from simulator.batches.intervals import percentile
from simulator.batches.sensitivity import win_rate
from simulator.batches.winning import win_name
from simulator.workspace.what_if import BatchReport

_BLAME = {
    "design": "the design",
    "tool": "a tool",
    "model": "the model",
    "user": "the user",
    "simulator": "the simulator",
}
# An arrow's width, by the least share of conversations that it carries.
_WIDTHS = {"traffic-high": 0.5, "traffic-some": 0.1, "traffic-low": 0.0}


def batch_results(form: Form, found: BatchReport) -> None:
    with st.container(horizontal=True, wrap=False):
        with st.container(key="summary", gap="xsmall"):
            _summary(found)
        with st.container(key="results", gap="xsmall"):
            views = {
                "Failures": _failures,
                "On the flow": _flow,
                "States": _states,
                "Personas and routes": _splits,
            }
            view = st.segmented_control(
                "Show",
                list(views),
                default="Failures",
                required=True,
                key="batch-view",
                label_visibility="collapsed",
                size="small",
            )
            views[view](form, found)


def _summary(found: BatchReport) -> None:
    batch, exact, design = found.batch, found.exact, found.batch.program.design
    won, tally = win_rate(batch), batch.tally
    headline(percent(won.rate), f"{win_name(design)}, in {batch.runs:,} conversations")
    outcomes = tables.rates_table(
        "Outcome", batch.outcomes, tables.OUTCOME_NAMES.__getitem__, exact.outcomes if exact else None
    )
    goals = tables.rates_table(
        "Goal met", batch.goals, lambda name: design.label_of("goals", name), exact.goals if exact else None
    )
    _rates(outcomes)
    turns = sum(count * value for value, count in tally.turns.items()) / batch.runs
    seconds = sum((each.seconds for each in tally.kinds.values()), Decimal(0)) / batch.runs
    st.markdown(
        f"**{turns:.1f} turns** and **{duration(seconds)}** of waiting on average; 95% need at most "
        f"{percentile(tally.turns, 0.95)} turns and {duration(percentile(tally.seconds, 0.95))}."
    )
    _rates(goals)
    if batch.kept:
        st.caption("A model played the customer.")
    elif exact is None:
        st.caption("This design is too large to solve for exact odds, so the batch stands in for them.")
    with st.container(horizontal=True):
        download(outcomes, "outcomes", "Outcomes as CSV")
        if not goals.empty:
            download(goals, "goals", "Goals as CSV")


def _rates(frame: pd.DataFrame) -> None:
    columns = {
        "Rate": lambda row: percent(row["Rate"]),
        "95% interval": lambda row: span(row["Low"], row["High"]),
    }
    exact = {"Exact": lambda row: percent(row["Exact"])} if "Exact" in frame else {}
    table(frame, columns | exact, bar=("Rate", "Rate"))


def _failures(form: Form, found: BatchReport) -> None:
    batch, failures, design = found.batch, found.failures, found.batch.program.design

    def open_run(run: str) -> None:
        show_in_play(form.design_id, design, batch.records(int(run)), "what_if")

    items = []
    for each in failures.ranked:
        story, how = each.narrative, tables.OUTCOME_NAMES[each.outcome]
        how = f"{how}, with trouble" if each.outcome in ("success", "handoff") else how
        where = f" at “{design.label_of('states', story.state)}”" if story.state else ""
        title = f"{how}{where}. Cause: {_BLAME[story.cause]}."
        lead = f"{percent(each.rate.rate)} ({each.rate.count:,})"
        items += [
            Item(title, "heading", lead, actions=(Action("Open one", str(each.run)),)),
            Item(story.summary),
        ]
    if failures.others:
        items.append(Item(f"{failures.others:,} more went wrong in rarer ways.", "heading quiet"))
    if not items:
        st.success(
            "Nothing went wrong in these conversations. Explore tries the answers that no persona gave."
        )
        return
    feed("failures", "facts", items, open_run)
    download(tables.failures_table(batch, failures), "failures")


def _flow(_: Form, found: BatchReport) -> None:
    design, runs, traffic = found.batch.program.design, found.batch.runs, found.traffic
    boxes = {name: Mark("unvisited", "0") for name in design.flow.states}
    for name, each in traffic.states.items():
        lost = f" · ✕ {each.lost:,}" if each.lost else ""
        note = f"{each.visits:,} visits. {percent(each.lost / runs)} of conversations were lost here."
        boxes[name] = Mark("losing" if each.lost else "passed", f"{each.visits:,}{lost}", note)
    links = {
        arrow: Mark(
            next(look for look, least in _WIDTHS.items() if count / runs >= least),
            note=f"Taken {count:,} times",
        )
        for arrow, count in traffic.arrows.items()
    }
    worst = max(traffic.states, key=lambda name: traffic.states[name].lost, default="")
    show_marked_diagram(design, "flow", boxes, links, worst, "")
    st.caption(
        "Each box shows its visits, and after ✕ the conversations lost there. A thick arrow is a busy one."
    )


def _states(_: Form, found: BatchReport) -> None:
    frame = tables.states_table(found.batch, found.traffic)
    columns = {
        "Visits": lambda row: f"{row['Visits']:,}",
        "Lost here": lambda row: f"{row['Lost here']:,}",
        "Error rate": lambda row: percent(row["Error rate"]),
        "p95 time": lambda row: duration(Decimal(str(row["p95 seconds"]))),
        "Model calls": lambda row: f"{row['Model calls']:,}",
        "State size": lambda row: f"{row['State bytes']:,} B",
    }
    table(frame, columns, bar=("Error rate", "Error rate"))
    st.caption("Model calls are those that a real model would get, to understand, word and act.")
    download(frame, "states")


def _splits(_: Form, found: BatchReport) -> None:
    won = win_name(found.batch.program.design)

    def interval(row: Any) -> str:
        return span(row["Low"], row["High"])

    columns = {
        "Conversations": lambda row: f"{row['Conversations']:,}",
        won: lambda row: percent(row[won]),
        "95% interval": interval,
        "Turns": lambda row: f"{row['Turns']:.1f}",
        "Waiting": lambda row: duration(Decimal(str(row["Seconds"]))),
    }
    for name, frame in (
        ("personas", tables.personas_table(found.batch)),
        ("routes", tables.routes_table(found.batch)),
    ):
        table(frame, columns, bar=(won, won))
        download(frame, name)
