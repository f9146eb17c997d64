"""The pictures of the business case: payback as a line, and sensitivity as a tornado."""

from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from designer.i18n import tr
from designer.values import shortened, to_json
from simulator.workspace.business import BusinessCase

# The page's own text colour, so that a chart follows a change of theme without being drawn again.
_INK = "currentColor"
_AXIS: dict[str, Any] = {"labelFontSize": 14, "labelColor": _INK, "titleFontSize": 14, "titleColor": _INK}
# Each has a contrast of at least 3 to 1 with both white and near-black.
_BETTER, _WORSE = "#3b78e7", "#c77700"
_HEIGHT, _MOST_BARS, _LONGEST_LABEL = 262, 5, 34


def _money_axis(case: BusinessCase) -> Any:
    sign, symbol = "(datum.value < 0 ? '−' : '')", to_json(case.units.symbol)
    return alt.Axis(labelExpr=f"{sign} + {symbol} + format(abs(datum.value), ',')", tickCount=4, **_AXIS)


def _title(text: str) -> Any:
    return alt.Title(text, anchor="start", fontSize=15, color=_INK, offset=6)


def payback_chart(case: BusinessCase, height: int = _HEIGHT) -> None:
    money, payback = case.units.money, case.figures["payback"]
    frame = pd.DataFrame(
        each._asdict() | {"text": money(each.value), "range": case.units.span(each.low, each.high, "money")}
        for each in case.balances
    )
    last = case.balances[-1].month
    months = alt.X(
        "month:Q",
        title=tr("Months after launch"),
        scale=alt.Scale(domain=[0, last], nice=False),
        axis=alt.Axis(values=list(range(0, last + 1, last // 4)), format="d", **_AXIS),
    )
    base, value = alt.Chart(frame).encode(x=months), alt.Y("value:Q", title=None, axis=_money_axis(case))
    tips = [
        alt.Tooltip("month:Q", title=tr("Months after launch")),
        alt.Tooltip("text:N", title=tr("Most likely")),
        alt.Tooltip("range:N", title=tr("Range")),
    ]
    even = alt.Chart(pd.DataFrame({"month": [min(payback.value, last)], "value": [0]}))
    layers = [
        base.mark_area(opacity=0.2, color=_BETTER).encode(y=alt.Y("low:Q", title=None), y2="high:Q"),
        even.mark_rule(strokeDash=[5, 5], color=_INK).encode(y=value),
        base.mark_line(strokeWidth=3, color=_BETTER).encode(y=value),
        base.mark_point(size=200, opacity=0).encode(y=value, tooltip=tips),
    ]
    if payback.value <= last:
        is_early, point = payback.value < last / 2, even.encode(x=months, y=value)
        layers += [
            point.mark_point(size=110, filled=True, opacity=1, color=_INK),
            point.mark_text(
                text=payback.text,
                align="left" if is_early else "right",
                dx=8 if is_early else -8,
                dy=13 if is_early else -13,
                fontSize=15,
                fontWeight="bold",
                color=_INK,
            ),
        ]
    chart = alt.layer(*layers, title=_title(tr("Saved so far, less the cost to build")))
    st.altair_chart(chart, height=height)


def tornado_chart(case: BusinessCase) -> None:
    swings, middle = case.swings[:_MOST_BARS], case.figures["first_year"].value
    if not swings:
        st.caption(tr("No input has a range that moves the answer."))
        return
    labels = [f"{rank}. {shortened(each.input.label, _LONGEST_LABEL)}" for rank, each in enumerate(swings, 1)]
    frame = pd.DataFrame(
        {
            "label": label,
            "input": each.input.label,
            "end": each.input.text_of(end),
            "gain": gain,
            "middle": middle,
            "text": case.units.money(gain),
            "colour": _BETTER if gain > middle else _WORSE,
            "opacity": 1 if each in case.matter_most else 0.5,
        }
        for label, each in zip(labels, swings, strict=True)
        for end, gain in ((each.input.low, each.at_low), (each.input.high, each.at_high))
        if abs(gain - middle) > 1e-6
    )
    axis = alt.Axis(**_AXIS, labelLimit=260, ticks=False, domain=False)
    gains = alt.X(
        "gain:Q",
        title=case.figures["first_year"].label,
        scale=alt.Scale(zero=False, nice=False, padding=56),
        axis=_money_axis(case),
    )
    base = alt.Chart(frame).encode(x=gains, y=alt.Y("label:N", sort=labels, title=None, axis=axis))
    bars = base.mark_bar(size=20).encode(
        x2="middle:Q",
        color=alt.Color("colour:N", scale=None),
        opacity=alt.Opacity("opacity:Q", scale=None),
        tooltip=[
            alt.Tooltip("input:N", title=tr("Assumption")),
            alt.Tooltip("end:N", title=tr("If it is")),
            alt.Tooltip("text:N", title=case.figures["first_year"].label),
        ],
    )
    ends, left = base.encode(text="end:N"), alt.datum.gain < alt.datum.middle
    lower = ends.transform_filter(left).mark_text(align="right", dx=-4, fontSize=14, color=_INK)
    higher = ends.transform_filter(~left).mark_text(align="left", dx=4, fontSize=14, color=_INK)
    now = alt.Chart(pd.DataFrame({"gain": [middle]})).mark_rule(color=_INK).encode(x=gains)
    st.altair_chart(
        alt.layer(bars, lower, higher, now, title=_title(tr("The assumptions that matter most"))),
        height=_HEIGHT,
    )
