"""The results of a comparison, or of a ranking of costs."""

from typing import Any

import streamlit as st

from designer.analysis.labels import percent
from designer.i18n import sentences, tr, tr_noop, trc
from pages.widgets.what_if.figures import download, headline, table, time_words
from pages.widgets.what_if.paired_runs import pair_buttons
from simulator.batches import tables
from simulator.batches.headline_metric import win_name
from simulator.workspace.what_if import WIN, Comparison, Costs

_GAIN = tr_noop(
    "A **real gain** of {points:.1f} points (95% interval {interval}), "
    "on the same {runs:,} customers and draws."
)
_LOSS = tr_noop(
    "A **real loss** of {points:.1f} points (95% interval {interval}), "
    "on the same {runs:,} customers and draws."
)
_ENDINGS = {
    "stuck": tr_noop("of conversations get stuck"),
    "breach": tr_noop("of conversations break a constraint"),
    "missed": tr_noop("of conversations end without meeting the goal"),
    "loop": tr_noop("of conversations are caught in a loop"),
    "handoff": tr_noop("of conversations go to a person"),
    "failure": tr_noop("of conversations end in failure"),
    "abandoned": tr_noop("of customers leave"),
}


def show_comparison(design_id: str, found: Comparison) -> None:
    win, name = found.rates[WIN], win_name(found.after.design)
    headline(f"{percent(win.before)} → {percent(win.after)}", name)
    st.markdown(_meaning(found))
    if ending := _ending_to_mention(found):
        moved = found.rates["outcome", ending]
        headline(f"{percent(moved.before)} → {percent(moved.after)}", tr(_ENDINGS[ending]))
    if found.before.design.rules != found.after.design.rules or (found.pairs and not found.parted):
        st.caption(tr("Personas answer by habit: a better offer or a kinder wording does not sway them."))
    pair_buttons(design_id, found)
    frame = tables.comparison_table(found)
    columns = {
        trc("comparison", "Before"): lambda row: _amount(row["Unit"], row["Before"]),
        trc("comparison", "After"): lambda row: _amount(row["Unit"], row["After"]),
        trc("comparison", "Change"): _change_between,
        tr("95% interval"): _interval,
        tr("Is it real?"): _verdict,
    }  # not shown
    table(frame, tr("Measure"), columns)
    if ("outcome", "breach") in found.rates:
        st.caption(tr("A conversation that broke a constraint and also ended badly counts under both."))
    download(frame, "comparison")


def _ending_to_mention(found: Comparison) -> str | None:
    """A second headline figure, since a dead end can close or handoffs rise while the main rate holds."""
    moves = {
        name: abs(rate.change)
        for name in _ENDINGS
        if (rate := found.rates.get(("outcome", name))) and not rate.is_noise
    }
    if "stuck" in moves:
        return max("stuck", "breach", key=lambda name: moves.get(name, 0))
    larger = [name for name, move in moves.items() if move > abs(found.rates[WIN].change)]
    return max(larger, key=moves.__getitem__, default=None)


def _meaning(found: Comparison) -> str:
    win = found.rates[WIN]
    if not found.parted:
        return sentences(
            tr("All {runs:,} conversations took the same way on both sides.", runs=found.runs),
            tr("Only what is said differs.")
            if found.pairs
            else tr("This change makes no difference to them."),
        )
    if not win.change:
        return tr("This figure does not move.")
    interval = tr("{low} to {high}", low=_points(win.low), high=_points(win.high))
    if win.is_noise:
        return tr(
            "That is **only noise**: the change may be anything from {interval} points.", interval=interval
        )
    points = abs(_as_shown("share", win.before, win.after)) * 100
    return tr(_GAIN if win.change > 0 else _LOSS, points=points, interval=interval, runs=found.runs)


def _as_shown(unit: str, before: float, after: float) -> float:
    """The difference of the rounded figures, which the room will work out for itself."""
    scale, places = (100, 1) if unit == "share" else (1, 2)
    return (round(after * scale, places) - round(before * scale, places)) / scale or after - before


def _change_between(row: Any) -> str:
    unit, before, after = row["Unit"], row["Before"], row["After"]  # not shown
    return _change(unit, _as_shown(unit, before, after)) if row["Change"] else ""  # not shown


def _points(share: float) -> str:
    return f"{share * 100:+z.1f}".replace("-", "−")


def _amount(unit: str, amount: float) -> str:
    if unit == "seconds":
        return time_words(amount)
    return percent(amount) if unit == "share" else f"{amount:.2f}"


def _change(unit: str, change: float) -> str:
    return _points(change) if unit == "share" else f"{change:+z.2f}".replace("-", "−")


def _interval(row: Any) -> str:
    low, high = _change(row["Unit"], row["Low"]), _change(row["Unit"], row["High"])  # not shown
    return tr("{low} to {high}", low=low, high=high) if row["Change"] else ""  # not shown


def _verdict(row: Any) -> str:
    is_noise = row["Only noise"]  # not shown
    if is_noise:
        return tr("only noise") if row["Change"] else tr("no change")  # not shown
    return tr("▲ yes") if row["Change"] > 0 else tr("▼ yes")  # not shown


def show_costs(found: Costs) -> None:
    if not found.gains:
        st.info(tr("No tool can fail here, and no persona has a bad habit, so there is nothing to rank."))
        return
    st.text(
        tr(
            "What each would add to the rate of {result}, in points, if it alone were put right:",
            result=win_name(found.design),
        )
    )
    frame = tables.costs_table(found.gains)
    columns = {
        tr("Gain"): lambda row: _change(row["Unit"], row["Change"]),
        tr("95% interval"): _interval,
        tr("Rate then"): lambda row: percent(row["After"]),
        tr("Is it real?"): _verdict,
    }  # not shown
    best = max(frame["Change"].max(), 1e-9)  # not shown
    table(
        frame.assign(share=frame["Change"].clip(lower=0) / best),
        tr("What if…"),
        columns,
        bar=(tr("Gain"), "share"),
    )  # not shown
    download(frame, "costs")
