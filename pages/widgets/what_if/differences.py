"""What a comparison, a sweep or a ranking showed."""

from decimal import Decimal
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from designer.captions import duration
from pages.widgets.what_if.figures import download, headline, percent, table
from pages.widgets.what_if.pairs import pair_buttons
from simulator.batches import tables
from simulator.batches.comparing import WIN, Comparison
from simulator.batches.sensitivity import Costs, Sweep
from simulator.batches.winning import win_name

_ONLY_WORDING = "Personas do not react to wording, so only what is said differs."
_AXIS: dict[str, Any] = {
    "labelFontSize": 15,
    "titleFontSize": 15,
    "labelColor": "#1c2433",
    "titleColor": "#1c2433",
    "titleLimit": 700,
}


def show_comparison(design_id: str, found: Comparison) -> None:
    win, name = found.rates[WIN], win_name(found.after.design)
    headline(f"{percent(win.before)} → {percent(win.after)}", name)
    interval = f"{_points(win.low)} to {_points(win.high)}"
    if not found.parted:
        words = _ONLY_WORDING if found.pairs else "This change makes no difference to them."
        st.markdown(f"All {found.runs:,} conversations took the same way on both sides. {words}")
    elif win.is_noise:
        st.markdown(f"That is **only noise**: the change may be anything from {interval} points.")
    else:
        st.markdown(
            f"A **real {'gain' if win.change > 0 else 'loss'}** of {abs(win.change) * 100:.1f} points "
            f"(95% interval {interval}), on the same {found.runs:,} customers and draws."
        )
    pair_buttons(design_id, found)
    frame = tables.comparison_table(found)
    columns = {
        "Before": lambda row: _amount(row, "Before"),
        "After": lambda row: _amount(row, "After"),
        "Change": lambda row: _change(row, "Change"),
        "95% interval": lambda row: (
            f"{_change(row, 'Low')} to {_change(row, 'High')}" if row["Change"] else ""
        ),
        "Is it real?": _verdict,
    }
    table(frame, columns)
    download(frame, "comparison")


def _points(share: float) -> str:
    return f"{share * 100:+.1f}".replace("-", "−")


def _amount(row: Any, column: str) -> str:
    if row["Unit"] == "seconds":
        return duration(Decimal(str(row[column])))
    return percent(row[column]) if row["Unit"] == "share" else f"{row[column]:.2f}"


def _change(row: Any, column: str) -> str:
    return _points(row[column]) if row["Unit"] == "share" else f"{row[column]:+.2f}".replace("-", "−")


def _verdict(row: Any) -> str:
    if row["Only noise"]:
        return "only noise" if row["Change"] else "no change"
    return "▲ yes" if row["Change"] > 0 else "▼ yes"


def show_costs(found: Costs) -> None:
    if not found.gains:
        st.info("No tool can fail here, and no persona has a bad habit, so there is nothing to rank.")
        return
    st.text(
        f"What each would add to the rate of {win_name(found.design)}, in points, if it alone were put right:"
    )
    frame = tables.costs_table(found.gains)
    columns = {
        "Gain": lambda row: _change(row, "Change"),
        "95% interval": lambda row: (
            f"{_change(row, 'Low')} to {_change(row, 'High')}" if row["Change"] else ""
        ),
        "Rate then": lambda row: percent(row["After"]),
        "Is it real?": _verdict,
    }
    best = max(frame["Change"].max(), 1e-9)
    table(frame.assign(Bar=frame["Change"].clip(lower=0) / best), columns, bar=("Gain", "Bar"))
    download(frame, "costs")


def show_sweep(found: Sweep) -> None:
    knob, won = found.knob, win_name(found.design)
    rows = [
        {"Value": float(point.value), "Measure": name, "Rate": rate.rate, "Low": rate.low, "High": rate.high}
        for point in found.points
        for name, rate in {
            won: point.win,
            **{tables.OUTCOME_NAMES[n]: r for n, r in point.outcomes.items()},
        }.items()
    ]
    frame = pd.DataFrame(rows)
    as_share: dict[str, Any] = {"format": "%"} if knob.kind in ("share", "chance") else {}
    measures = list(dict.fromkeys(frame["Measure"]))
    legend = alt.Legend(
        orient="bottom", title=None, labelFontSize=15, labelLimit=320, symbolOpacity=1, columns=3
    )
    base = alt.Chart(frame).encode(
        x=alt.X("Value", title=knob.label, axis=alt.Axis(**_AXIS, **as_share)),
        color=alt.Color("Measure", sort=measures, legend=legend),
    )
    rate = alt.Y(
        "Rate",
        title="Share of conversations",
        scale=alt.Scale(domain=[0, 1]),
        axis=alt.Axis(format="%", **_AXIS),
    )
    lines = base.mark_line(strokeWidth=3).encode(y=rate)
    dots = base.mark_point(size=90, filled=True).encode(
        y=rate,
        shape=alt.Shape("Measure", sort=measures, legend=legend),
        tooltip=["Measure", "Value", alt.Tooltip("Rate", format=".1%")],
    )
    bands = base.mark_area(opacity=0.2).encode(y=alt.Y("Low", title="Share of conversations"), y2="High")
    now = (
        alt.Chart(pd.DataFrame({"Value": [float(knob.value)]})).mark_rule(strokeDash=[5, 5]).encode(x="Value")
    )
    st.altair_chart(alt.layer(bands, lines, dots, now), height=490)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.caption("The dashed line is the design as it is now. Bands are 95% intervals.")
        download(frame, "sweep")
