"""The Batch tab: starting a batch, above its results."""

import streamlit as st

from designer.i18n import tr, trc
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, workspace
from pages.widgets.what_if.batch_results import batch_results
from pages.widgets.what_if.figures import add_style
from simulator.workspace.experiments import Experiment
from simulator.workspace.what_if import (
    MOST_ACTED_RUNS,
    MOST_RUNS,
    MOST_TURNS,
    USUAL_RUNS,
    USUAL_SEED,
    BatchReport,
)

_USUAL_ACTED_RUNS = 5


def batch_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info(tr("Draw a flow first. A batch then plays thousands of conversations against it."))
        return
    add_style()
    what_if = workspace().what_if

    def start(by_model: bool = False) -> Experiment[BatchReport]:
        runs = st.session_state["acted-runs"] if by_model else st.session_state.get("runs", USUAL_RUNS)
        return what_if.start_batch(form.design_id, runs, st.session_state.get("seed", USUAL_SEED), by_model)

    experiment = what_if.latest_batch(form.design_id) or start()
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        # The field's own label would sit above it, and push the results down.
        st.markdown(trc("how many", "Conversations"), width="content")
        st.number_input(
            trc("how many", "Conversations"),
            1,
            MOST_RUNS,
            USUAL_RUNS,
            1000,
            key="runs",
            width=160,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.button(
            tr("Run conversations"), type="primary", icon=":material/play_arrow:", on_click=guarded(start)
        )
        with st.popover(tr("More"), type="tertiary"):
            st.number_input(
                tr("Seed"),
                0,
                10**9,
                key="seed",
                help=tr("The same seed gives the same conversations."),
                persist_state="session",
            )
            if _model_batch_fields():
                st.button(tr("Run with the model as the customer"), on_click=guarded(start), args=[True])
        if experiment.is_outdated(form.design):
            st.badge(
                tr("The design has changed since this batch. Run it again."),
                icon=":material/history:",
                color="orange",
            )
        elif form.design.tasks and not form.design.personas:
            st.caption(tr("Each customer wants one task, and answers everything. Add others under Personas."))
        elif not form.design.personas:
            st.caption(
                tr("Customers always answer, and pick arrows by weight. Add hard ones under Personas.")
            )
    if found := result_of(experiment, tr("Playing conversations")):
        batch_results(form, found)


def _model_batch_fields() -> bool:
    """The size and cost of a batch in which a model plays the customer. Gives whether a model is chosen."""
    model = workspace().model_choice.model
    if model is None:
        st.caption(tr("With a model chosen at the top right, it can play the customer in a small batch."))
        return False
    runs = st.number_input(
        tr("Conversations with the model"), 1, MOST_ACTED_RUNS, _USUAL_ACTED_RUNS, key="acted-runs"
    )
    each, left = workspace().what_if.model_calls_a_turn(), max(model.call_limit - model.calls_made, 0)
    st.markdown(
        tr(
            "That is **up to {calls:,} model calls**: {each} a turn, for at most "
            "{turns} turns, and more only if a reply has to be asked for again. "
            "{left:,} are left under your limit.",
            calls=runs * MOST_TURNS * each,
            each=each,
            turns=MOST_TURNS,
            left=left,
        )
    )
    return True
