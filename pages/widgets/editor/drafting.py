"""The "Ask for a change" dialog: a model drafts edits, which are previewed and tried before acceptance."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from designer.checks.finding import Fix
from designer.i18n import tr
from designer.values import to_json
from pages.widgets.components.diff_view import change_bullets, show_preview
from pages.widgets.components.feed import feed
from pages.widgets.components.fix_effects import apply_button, effect_line
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, literal, workspace
from pages.widgets.shell.syncing import version_shown
from simulator.workspace.drafting import MAX_REQUEST
from simulator.workspace.experiments import Experiment

_SECONDS_BETWEEN_LOOKS = 0.2
_CANVAS = "<style>.st-key-request-preview { --canvas-height: min(400px, 50vh); }</style>"


@dataclass
class _Request:
    """One browser's request on one design. Nobody else sees it until it is accepted."""

    is_open: bool = False
    experiment: Experiment[Fix] | None = None
    # The design's version after the last accepted draft, and that draft's label.
    accepted_version: int | None = None
    accepted_label: str = ""

    def close(self) -> None:
        self.is_open = False


def request_control(form: Form) -> None:
    """Only a model can draft, so without one there is no button."""
    if workspace().model_choice.model is None:
        return
    request: _Request = st.session_state.setdefault(f"request-{form.design_id}", _Request())
    if st.button(
        tr("Ask for a change"), icon=":material/auto_fix_high:", size="small", key="ask-for-a-change"
    ):
        request.is_open = True
    if request.accepted_label and request.accepted_version == version_shown(form.design_id):
        st.caption(literal(tr("Done: {change}.", change=request.accepted_label)))
        st.button(tr("Undo the change"), size="small", on_click=guarded(_undo), args=[form, request])
    if request.is_open:
        st.dialog(tr("Ask for a change"), width="large", on_dismiss=request.close)(_dialog)(form, request)


def _dialog(form: Form, request: _Request) -> None:
    if not request.is_open:
        st.rerun()
    with st.form("request", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        words = st.text_input(
            tr("What should change?"), placeholder=tr("Add a refund path"), max_chars=MAX_REQUEST
        )
        if st.form_submit_button(tr("Draft it")):
            request.experiment = workspace().drafting.request_change(form.design_id, form.design, words)
    experiment = request.experiment
    if experiment is None:
        st.caption(
            tr("The request and an outline of the design go to the model. Nothing changes until you accept.")
        )
    elif fix := result_of(experiment, tr("The model is drafting")):
        if experiment.is_outdated(form.design, personas=False):
            st.warning(tr("The design has changed since this was drafted. Draft it again."))
        else:
            _difference(form, request, fix)


def _difference(form: Form, request: _Request, fix: Fix) -> None:
    after = workspace().fixes.preview(form.design, fix)
    words, picture = st.columns([1, 2])
    with words:
        with st.container(height=280, border=False):
            feed("request-words", "facts", change_bullets(form.design, after))
        with st.container(horizontal=True, gap="xsmall"):
            accepting = st.container(width="content")
            st.button(tr("Discard"), size="small", on_click=_discard, args=[request])
    with picture, st.container(key="request-preview"):
        st.html(_CANVAS)
        show_preview(form.design, after)
    trial = workspace().fixes.trials(form.design_id, form.design).of(fix, to_json(after.document()))
    with words:
        line = st.empty()
        # Streamlit takes a click, such as Discard, only when the script draws something.
        while (effect := trial.wait(_SECONDS_BETWEEN_LOOKS)) is None:
            line.caption(tr("Trying it first…"))
        with line:
            effect_line(effect, "request")
    with accepting:
        apply_button(tr("Accept"), effect, guarded(partial(_accept, form, request)), "accept-request")


def _accept(form: Form, request: _Request) -> None:
    experiment = request.experiment
    _discard(request)
    if experiment is None or (fix := experiment.result) is None:
        return
    request.accepted_version = workspace().drafting.accept(form.design_id, experiment)
    request.accepted_label = fix.label


def _discard(request: _Request) -> None:
    request.is_open, request.experiment = False, None


def _undo(form: Form, request: _Request) -> None:
    # A second click must not take back the change before it.
    label, request.accepted_label = request.accepted_label, ""
    if label:
        workspace().editor.undo(form.design_id)
