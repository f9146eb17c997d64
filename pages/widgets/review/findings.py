"""The findings: a few next steps, with the rest folded away."""

from functools import partial

import streamlit as st

from designer.checks.finding import Finding
from designer.edits.review import accept_finding
from designer.i18n import tr, tr_noop, trc
from pages.widgets.components.cards import Badge, folded_cards
from pages.widgets.components.evidence import all_clear
from pages.widgets.components.fix_button import fix_row, last_fix
from pages.widgets.components.form import Form
from pages.widgets.components.links import show_me
from pages.widgets.shell.session import workspace

_NEXT_STEPS = 3
_BADGES = {
    "error": Badge("red", "error", tr_noop("Error")),
    "warning": Badge("orange", "warning", tr_noop("Warning")),
    "advice": Badge("gray", "lightbulb", tr_noop("Advice")),
}


def findings(form: Form) -> None:
    # One of each kind, so that the next steps are not the same step three times.
    first_of_kind = {finding.code: finding for finding in reversed(form.findings)}
    steps = [finding for finding in form.findings if first_of_kind[finding.code] is finding][:_NEXT_STEPS]
    last_fix(form)
    if not steps:
        all_clear(form.design_id, form.design)
    for finding in steps:
        _card(form, finding)
    rest = [finding for finding in form.findings if finding not in steps]
    folded_cards(form, "more-findings", rest, partial(_card, form))
    if form.design.review.accepted:
        _accepted(form)


def _card(form: Form, finding: Finding) -> None:
    key = form.at(finding.key, finding.message).key("finding")
    with st.container(border=True, gap="xsmall", key=key):
        with st.container(horizontal=True, wrap=False):
            st.markdown(_BADGES[finding.severity].markdown, width="content")
            st.text(finding.message, width="stretch")
        with fix_row(form, finding.fix, key):
            show_me(form.design_id, finding.place)
            if finding.severity != "error":
                with (
                    st.popover(trc("a finding", "Accept"), type="tertiary", size="small"),
                    st.form(f"accept-{key}", border=False),
                ):
                    st.text_input(tr("Why is this all right?"), key=f"reason-{key}")
                    record = form.change(
                        lambda draft: accept_finding(draft, finding.key, st.session_state[f"reason-{key}"])
                    )
                    st.form_submit_button(tr("Accept it"), on_click=record)


def _accepted(form: Form) -> None:
    accepted = workspace().review.accepted_findings(form.design)
    reasons = form.at("review", "accepted")
    if accepted and (fold := form.fold(tr("{count} accepted", count=len(accepted)), "accepted")).open:
        with fold:
            for number, finding in enumerate(accepted):
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    reason = tr("Accepted: {reason}", reason=reasons.value(finding.key))
                    st.text(f"{finding.message}\n{reason}", width="stretch")
                    st.button(
                        tr("Reopen"),
                        key=f"reopen-{number}",
                        size="small",
                        on_click=reasons.saving(finding.key, lambda _: None),
                    )
