"""The Business case tab: the inputs, beside the answer with its pictures and its arithmetic."""

from html import escape
from pathlib import Path

import streamlit as st

from designer.i18n import sentences, tr, trc
from pages.widgets.components.business_charts import payback_chart, tornado_chart
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import literal, workspace
from pages.widgets.what_if.assumptions import assumptions_notice
from pages.widgets.what_if.business_inputs import business_inputs
from simulator.workspace.business import BusinessCase, Figure

_STYLE = (Path(__file__).parent / "business.css").read_text(encoding="utf-8")


def business_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info(tr("Draw a flow first. The business case then shows what it would cost and save."))
        return
    business = workspace().business
    st.html(f"<style>{_STYLE}</style>")
    row = st.container(horizontal=True, wrap=False)
    inputs, answer = (row.container(key=key, gap="xsmall") for key in ("case-inputs", "case-answer"))
    with answer:
        batch = result_of(
            business.batch(form.design_id, form.design),
            tr("Playing simulated customers"),
            lambda: business.batch(form.design_id, form.design, again=True),
        )
    case = business.case(form.design, batch) if batch else None
    with inputs:
        business_inputs(form, case)
    if case:
        with answer:
            _answer(case)
            assumptions_notice(form, batch)


def _answer(case: BusinessCase) -> None:
    st.html(f'<p class="case-headline">{escape(case.headline)}</p>')
    # One container, so that a note that comes or goes redraws no chart.
    with st.container(gap="xsmall"):
        if warnings := sentences(case.rests_on_defaults, *case.notes):
            st.markdown(f":orange[:material/warning:] {literal(warnings)}")
    payback, tornado = st.columns([4, 5])
    with payback:
        payback_chart(case)
    with tornado:
        tornado_chart(case)
    st.html(_figures(case))
    lead_on = tr("The simulation has assumptions of its own:")
    st.caption(literal(sentences(tr("Click a row for its arithmetic."), case.how_ranges_are_made, lead_on)))


def _figures(case: BusinessCase) -> str:
    figures = case.figures
    saved = {"hours_today": figures["hours_saved"], "cost_today": figures["money_saved"]}
    rows = [
        (row.label, row.today, row.with_agent, saved.get(row.today.name) if row.today else None)
        for row in case.side_by_side
    ]
    head = "".join(
        f"<span>{escape(each)}</span>"
        for each in ("", tr("Today"), tr("With the agent"), trc("money or hours", "Saved"))
    )
    lines = [
        _row(
            case,
            label,
            [_cell(today) if today else "<span><b>0%</b></span>", _cell(agent), _cell(gain)],
            [today, agent, gain],
        )
        for label, today, agent, gain in rows
    ]
    lines += [
        _row(case, each.label, [_cell(None), _cell(None), _cell(each)], [each])
        for each in (figures["first_year"], figures["payback"])
    ]
    return f'<div class="case-figures"><div class="case-row">{head}</div>{"".join(lines)}</div>'


def _cell(figure: Figure | None) -> str:
    if figure is None:
        return "<span></span>"
    span = "" if figure.range_text == figure.text else f"({figure.range_text})"
    return f"<span><b>{escape(figure.text)}</b> <small>{escape(span)}</small></span>"


def _row(case: BusinessCase, label: str, cells: list[str], shown: list[Figure | None]) -> str:
    steps = "".join(
        f"<dt>{escape(each.label)} <small>= {escape(each.in_words)}</small></dt>"
        f"<dd>{escape(each.arithmetic)}</dd>"
        for each in reversed(case.working(*filter(None, shown)))
    )
    summary = f'<summary class="case-row"><span>{escape(label)}</span>{"".join(cells)}</summary>'
    return f"<details>{summary}<dl>{steps}</dl></details>"
