"""The results of a comparison, or of a ranking of costs."""

from html import escape
from typing import Any

import streamlit as st

from designer.analysis.labels import percent
from designer.i18n import sentences, tr, tr_noop, trc
from pages.widgets.components.form import Form
from pages.widgets.shell.session import literal, workspace
from pages.widgets.what_if.assumptions import assumptions_notice
from pages.widgets.what_if.figures import download, headline, table, time_words
from pages.widgets.what_if.paired_runs import pair_buttons
from simulator.batches import tables
from simulator.batches.fates import FATE_NAMES
from simulator.workspace.what_if import WIN, Comparison, Costs, Difference

_GAIN = tr_noop("A **real gain** of {points:.1f} points, on the same {runs:,} simulated customers.")
_LOSS = tr_noop("A **real loss** of {points:.1f} points, on the same {runs:,} simulated customers.")
_ENDINGS = {
    "stuck": tr_noop("of conversations get stuck"),
    "breach": tr_noop("of conversations break a constraint"),
    "loop": tr_noop("of conversations are caught in a loop"),
}


def show_comparison(form: Form, found: Comparison) -> None:
    win = found.rates[WIN]
    headline(f"{percent(win.before)} → {percent(win.after)}", tr("of customers are served"))
    st.markdown(_meaning(found))
    alone = found.rates.get(("service", "alone"))
    if alone and (alone.before, alone.after) != (win.before, win.after):
        headline(f"{percent(alone.before)} → {percent(alone.after)}", tr("are served by the agent alone"))
    if found.parted:
        _worth(form, found)
    if ending := _ending_to_mention(found):
        moved = found.rates["outcome", ending]
        headline(f"{percent(moved.before)} → {percent(moved.after)}", tr(_ENDINGS[ending]))
    if found.before.design.rules != found.after.design.rules or (found.pairs and not found.parted):
        st.caption(tr("Personas answer by habit: a better offer or a kinder wording does not sway them."))
    _fate_bars(found)
    pair_buttons(form.design_id, found)
    assumptions_notice(form)
    with st.expander(tr("In detail")):
        _measures(found)


def _worth(form: Form, found: Comparison) -> None:
    worth = workspace().what_if.worth_of(found, form.design)
    how = sentences(worth.arithmetic + ".", tr("Chance allows {range}.", range=worth.range_text))
    st.markdown(f"**{literal(worth.sentence)}** {literal(worth.rests_on_defaults)}", help=literal(how))


def _fate_bars(found: Comparison) -> None:
    """For each fate, a hollow bar for before and a solid one for after."""

    def bar(side: str, share: float) -> str:
        return (
            f'<td class="side">{escape(side)}</td>'
            f'<td class="length"><i style="--share: {share:.1%}"></i>{escape(percent(share))}</td>'
        )  # not shown

    groups = "".join(
        f'<tbody class="{fate}"><tr><th scope="rowgroup" rowspan="2">{escape(tr(name))}</th>'
        f"{bar(trc('comparison', 'Before'), rate.before)}"
        f'<td rowspan="2">{escape(_movement(rate))}</td></tr>'
        f"<tr>{bar(trc('comparison', 'After'), rate.after)}</tr></tbody>"
        for fate, name in FATE_NAMES.items()
        if (rate := found.rates.get(("fate", fate)))
    )  # not shown
    st.html(f'<table class="fate-bars">{groups}</table>')  # not shown


def _movement(rate: Difference) -> str:
    if rate.is_noise:
        return tr("only noise") if rate.change else tr("no change")
    return f"{'▲' if rate.change > 0 else '▼'} {_points(_as_shown('share', rate.before, rate.after))}"


def _measures(found: Comparison) -> None:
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
    """A second headline figure, since a dead end or a breach can go while the share served holds."""
    moves = {
        name: abs(rate.change)
        for name in _ENDINGS
        if (rate := found.rates.get(("outcome", name))) and not rate.is_noise
    }
    return max(moves, key=moves.__getitem__, default=None)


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
    return tr(_GAIN if win.change > 0 else _LOSS, points=points, runs=found.runs)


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


def show_costs(form: Form, found: Costs) -> None:
    frame, first = tables.costs_table(found.gains), found.gains[0][1]
    st.markdown(
        tr(
            "Of {runs:,} simulated customers, **{share}** are served. "
            "What each of these would add, in points, if it alone were put right:",
            runs=first.runs,
            share=percent(first.rates[WIN].before),
        )
    )
    columns = {
        tr("Gain"): lambda row: _change(row["Unit"], row["Change"]),
        tr("Served then"): lambda row: percent(row["After"]),
        tr("Worth a month"): lambda row: row["Worth"],
        tr("Is it real?"): _verdict,
    }  # not shown
    worths = [workspace().what_if.worth_of(each, form.design) for _, each in found.gains]
    best = max(frame["Change"].max(), 1e-9)  # not shown
    table(
        frame.assign(share=frame["Change"].clip(lower=0) / best, Worth=[each.text for each in worths]),
        tr("What if…"),
        columns,
        bar=(tr("Gain"), "share"),
    )  # not shown
    if any(each.text and each.rests_on_defaults for each in worths):
        st.caption(tr("The money rests on untouched defaults of the business case."))
    assumptions_notice(form)
    with st.expander(tr("In detail")):
        table(frame, tr("What if…"), {tr("95% interval"): _interval})
        download(frame, "costs")
