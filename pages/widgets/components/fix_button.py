"""A fix, with its effect and a preview of what it would change."""

from functools import partial
from typing import cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from designer.checks.finding import Fix
from designer.i18n import tr
from pages.widgets.components.diff_view import change_bullets, show_preview
from pages.widgets.components.feed import feed
from pages.widgets.components.fix_effects import apply_button, effect_line, effect_so_far
from pages.widgets.components.form import Form
from pages.widgets.shell.session import guarded, literal, workspace
from pages.widgets.shell.syncing import version_shown
from simulator.workspace.fix_trials import FixTrial, FixTrials

_CANVAS = "<style>.st-key-fix-preview { --canvas-height: min(440px, 55vh); }</style>"


def fix_row(form: Form, fix: Fix | None, key: str) -> DeltaGenerator:
    """Returns a row for a card's buttons. It starts with the fix's own, and has the fix's effect below."""
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    if fix:
        trial = _trials(form).of(fix, key)
        effect = effect_so_far(trial)
        effect_line(effect, key)
        with row:
            apply_button(fix.label, effect, guarded(partial(_apply, form, fix)), f"fix-{key}")
            if st.button(tr("Preview"), key=f"preview-{key}", size="small", icon=":material/visibility:"):
                st.dialog(tr("What the fix would change"), width="large")(_preview)(form, fix, trial)
    return row


def _trials(form: Form) -> FixTrials:
    """Looked up once for each drawing of a page, however many fixes it has."""
    drawn, trials = st.session_state.get("fix-trials", (None, None))
    if drawn is not form or trials is None:
        trials = workspace().fixes.trials(form.design_id, form.design)
        st.session_state["fix-trials"] = form, trials
    return cast(FixTrials, trials)


def _apply(form: Form, fix: Fix) -> None:
    version = workspace().fixes.apply(form.design_id, form.design, fix)
    st.session_state["last-fix"] = form.design_id, version, fix.label


def last_fix(form: Form) -> None:
    """Names the fix that was just applied and offers to undo it, until the design changes again."""
    design_id, version, label = st.session_state.get("last-fix", ("", 0, ""))
    if (design_id, version) != (form.design_id, version_shown(form.design_id)):
        return

    def undo() -> None:
        # A second click must not take back the change before it.
        if st.session_state.pop("last-fix", None):
            workspace().editor.undo(design_id)

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        st.markdown(":material/check: " + tr("Done: {fix}.", fix=literal(label)), width="content")
        st.button(tr("Undo the fix"), icon=":material/undo:", size="small", on_click=guarded(undo))


def _apply_and_close(form: Form, fix: Fix) -> None:
    guarded(_apply)(form, fix)
    st.rerun()


def _preview(form: Form, fix: Fix, trial: FixTrial) -> None:
    after = workspace().fixes.preview(form.design, fix)
    words, picture = st.columns([1, 2])
    with words:
        feed("fix-words", "facts", change_bullets(form.design, after))
    with picture, st.container(key="fix-preview"):
        st.html(_CANVAS)
        show_preview(form.design, after)
    with words:
        with st.spinner(tr("Trying it first…")):
            effect = trial.wait()
        effect_line(effect, "preview")
        is_worse = effect is None or effect.is_worse
        st.button(
            tr("Apply anyway") if is_worse else tr("Apply"),
            type="secondary" if is_worse else "primary",
            on_click=_apply_and_close,
            args=[form, fix],
        )
