"""The findings: a few next steps, with the rest folded away."""

import streamlit as st

from designer.checks import Finding, all_findings, is_accepted
from pages.widgets.forms.form import Form
from pages.widgets.review.fixing import fix_buttons, last_fix
from pages.widgets.review.jumping import show_me
from simulator.workspace.reviewing import accept

_NEXT_STEPS = 3
_MOST_LISTED = 40
_BADGES = {
    "error": ":red-badge[:material/error: Error]",
    "warning": ":orange-badge[:material/warning: Warning]",
    "advice": ":gray-badge[:material/lightbulb: Advice]",
}


def findings(form: Form) -> None:
    # One of each kind, so that the next steps are not the same step three times.
    first_of_kind = {finding.code: finding for finding in reversed(form.findings)}
    steps = [finding for finding in form.findings if first_of_kind[finding.code] is finding][:_NEXT_STEPS]
    last_fix(form)
    if not steps:
        st.success("Nothing is left to look at here. Now see the gaps, and try the three questions.")
    for finding in steps:
        _card(form, finding)
    rest = [finding for finding in form.findings if finding not in steps]
    if rest and (fold := form.fold(f"{len(rest)} more", "more-findings")).open:
        with fold, st.container(gap="xsmall"):
            for finding in rest[:_MOST_LISTED]:
                _card(form, finding)
            if len(rest) > _MOST_LISTED:
                st.caption(f"{len(rest) - _MOST_LISTED} more will show as these are settled.")
    if form.design.review.accepted:
        _accepted(form)


def _card(form: Form, finding: Finding) -> None:
    key = form.at(finding.key, finding.message).key("finding")
    with st.container(border=True, gap="xsmall", key=key):
        with st.container(horizontal=True, wrap=False):
            st.markdown(_BADGES[finding.severity], width="content")
            st.text(finding.message, width="stretch")
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if finding.fix:
                fix_buttons(form, finding.fix, key)
            show_me(form.design_id, finding.place)
            if finding.severity != "error":
                with (
                    st.popover("Accept", type="tertiary", size="small"),
                    st.form(f"accept-{key}", border=False),
                ):
                    st.text_input("Why is this all right?", key=f"reason-{key}")
                    record = form.change(
                        lambda draft: accept(draft, finding, st.session_state[f"reason-{key}"])
                    )
                    st.form_submit_button("Accept it", on_click=record)


def _accepted(form: Form) -> None:
    accepted = [finding for finding in all_findings(form.design) if is_accepted(form.design, finding)]
    reasons = form.at("review", "accepted")
    if accepted and (fold := form.fold(f"{len(accepted)} accepted", "accepted")).open:
        with fold:
            for number, finding in enumerate(accepted):
                with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                    st.text(f"{finding.message}\nAccepted: {reasons.value(finding.key)}", width="stretch")
                    st.button(
                        "Reopen",
                        key=f"reopen-{number}",
                        size="small",
                        on_click=reasons.saving(finding.key, lambda _: None),
                    )
