"""What becomes of customers, over the whole range of one value."""

from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from designer.i18n import tr
from pages.widgets.what_if.figures import download
from simulator.batches.fates import FATE_NAMES
from simulator.workspace.what_if import Sweep

# The page's own text colour, so that the chart follows a change of theme without being drawn again.
_INK = "currentColor"
_LABELS: dict[str, Any] = {"labelFontSize": 15, "labelColor": _INK}
_AXIS: dict[str, Any] = _LABELS | {"titleFontSize": 15, "titleColor": _INK, "titleLimit": 700}
# Each has a contrast of at least 3 to 1 with both white and near-black.
_COLOURS = {"served": "#2a9450", "harmed": "#e04848", "handed_over": "#3b78e7", "left": "#c77700"}
_COLUMNS = _VALUE, _MEASURE, _RATE, _LOW, _HIGH = "Value", "Measure", "Rate", "Low", "High"  # not shown


def show_sweep(found: Sweep) -> None:
    happen = {fate for point in found.points for fate, rate in point.fates.items() if rate.count}
    rows = [
        (float(point.value), tr(FATE_NAMES[fate]), rate.rate, rate.low, rate.high)
        for point in found.points
        for fate, rate in point.fates.items()
        if fate in {"served", *happen}
    ]
    frame = pd.DataFrame(rows, columns=_COLUMNS)
    st.altair_chart(_chart(found, frame), height=490)
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.caption(
            tr("The dashed line is the design as it is now. Shading shows how far chance could move a line.")
        )
        download(frame, "sweep")


def _chart(found: Sweep, frame: pd.DataFrame) -> Any:
    parameter, share, measures = (
        found.parameter,
        tr("Share of customers"),
        list(dict.fromkeys(frame[_MEASURE])),
    )
    ticks: dict[str, Any] = {"format": "%"} if parameter.kind in ("share", "chance") else {}
    if not ticks and all(point.value % 1 == 0 for point in found.points):
        ticks = {"tickMinStep": 1, "format": ",d"}
    colours = {tr(FATE_NAMES[fate]): colour for fate, colour in _COLOURS.items()}
    scale = alt.Scale(domain=measures, range=[colours[name] for name in measures])
    legend = alt.Legend(orient="bottom", title=None, labelLimit=320, symbolOpacity=1, columns=4, **_LABELS)
    base = alt.Chart(frame).encode(
        x=alt.X(_VALUE, title=parameter.label, axis=alt.Axis(**_AXIS, **ticks)),
        color=alt.Color(_MEASURE, legend=legend, scale=scale),
    )
    rate = alt.Y(_RATE, title=share, scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(format="%", **_AXIS))
    dots = base.mark_point(size=90, filled=True).encode(
        y=rate,
        shape=alt.Shape(_MEASURE, legend=legend, scale=alt.Scale(domain=measures)),
        tooltip=[alt.Tooltip(_MEASURE, title=tr("Measure")), alt.Tooltip(_RATE, title=share, format=".1%")],
    )
    bands = base.mark_area(opacity=0.2).encode(y=alt.Y(_LOW, title=share), y2=_HIGH)
    now = alt.Chart(pd.DataFrame({_VALUE: [float(parameter.value)]})).mark_rule(strokeDash=[5, 5], color=_INK)
    return alt.layer(bands, base.mark_line(strokeWidth=3).encode(y=rate), dots, now.encode(x=_VALUE))
