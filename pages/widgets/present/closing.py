"""The show's last slide: the business case in a few figures."""

from html import escape

import streamlit as st

from designer.i18n import sentences, tr
from designer.model import Design
from pages.widgets.components.business_charts import payback_chart
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import workspace
from simulator.workspace.business import Figure

_FIGURES = ("settled", "hours_saved", "money_saved", "payback")
_CHART_HEIGHT = 330


def prepare_the_closing(design_id: str, design: Design) -> None:
    """Starts its batch in the background. Call it after a slide has been drawn."""
    workspace().business.batch(design_id, design)


def closing(design_id: str, design: Design) -> None:
    business = workspace().business
    with st.container(key="closing", gap="xsmall"):
        st.html(f'<p class="eyebrow">{tr("The business case")}</p>')
        batch = result_of(
            business.batch(design_id, design),
            tr("Playing simulated customers"),
            lambda: business.batch(design_id, design, again=True),
        )
        if batch is None:
            return
        case = business.case(design, batch)
        figures = "".join(_figure(case.figures[name]) for name in _FIGURES)
        headline = f'<h1 class="closing-headline">{escape(case.headline)}</h1>'
        st.html(f'{headline}<div class="big-figures">{figures}</div>')  # not shown
        payback_chart(case, _CHART_HEIGHT)
        basis = tr("From {runs:,} simulated customers. Real ones may be harder to serve.", runs=case.runs)
        warnings = sentences(case.rests_on_defaults, *case.notes)
        notice = f"<b>⚠ {escape(warnings)}</b> " if warnings else ""
        st.html(f'<p class="closing-notice">{notice}{escape(basis)}</p>')


def _figure(figure: Figure) -> str:
    span = "" if figure.range_text == figure.text else figure.range_text
    return (
        f"<p><span>{escape(figure.label)}</span><b>{escape(figure.text)}</b><small>{escape(span)}</small></p>"
    )
