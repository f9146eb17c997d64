"""The Batch tab: starting a batch, above its results."""

from collections.abc import Callable

import streamlit as st

from designer.i18n import tr, trc
from pages.widgets.components.form import Form
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import guarded, workspace
from pages.widgets.what_if.batch_results import batch_results, fates_headline
from pages.widgets.what_if.figures import add_style
from simulator.workspace.experiments import Experiment
from simulator.workspace.what_if import (
    MOST_ACTED_RUNS,
    MOST_TURNS,
    MOST_TYPED_RUNS,
    USUAL_RUNS,
    USUAL_SEED,
    BatchReport,
)

_USUAL_ACTED_RUNS = 5
_ANOTHER = "another-batch"


def batch_tab(form: Form) -> None:
    if not form.design.flow.states:
        st.info(tr("Draw a flow first. A batch then plays a thousand customers against it."))
        return
    add_style()
    what_if = workspace().what_if

    def start(by_model: bool = False) -> Experiment[BatchReport]:
        runs = st.session_state["acted-runs"] if by_model else st.session_state.get("runs", USUAL_RUNS)
        st.session_state[_ANOTHER] = False
        return what_if.start_batch(form.design_id, runs, st.session_state.get("seed", USUAL_SEED), by_model)

    experiment = what_if.latest_batch(form.design_id) or start()
    with st.container(key="batch", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            with st.container():
                if found := result_of(experiment, tr("Playing conversations"), again=start):
                    fates_headline(found.batch)
            _another_batch(start)
        if experiment.is_outdated(form.design):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.badge(
                    tr("The design has changed since this batch."), icon=":material/history:", color="orange"
                )
                st.button(tr("Run it again"), type="primary", size="small", on_click=guarded(start))
        if found:
            batch_results(form, found)


def _another_batch(start: Callable[..., object]) -> None:
    with st.popover(tr("Another batch"), size="small", key=_ANOTHER, on_change="rerun"):
        st.number_input(
            trc("how many", "Conversations"),
            1,
            MOST_TYPED_RUNS,
            USUAL_RUNS,
            1000,
            key="runs",
            help=tr("At most {most:,}.", most=MOST_TYPED_RUNS),
            persist_state="session",
        )
        st.number_input(
            tr("Seed"),
            0,
            10**9,
            key="seed",
            help=tr("The same seed gives the same conversations."),
            persist_state="session",
        )
        st.button(
            tr("Run conversations"), type="primary", icon=":material/play_arrow:", on_click=guarded(start)
        )
        if _model_batch_fields():
            st.button(tr("Run with the model as the customer"), on_click=guarded(start), args=[True])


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
