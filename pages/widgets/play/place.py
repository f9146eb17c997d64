"""Which conversation is open, and which detail of it. Both are kept in the address, to survive a reload."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from designer.errors import InputError
from designer.translation import tr
from pages.widgets.session import guarded, notify, workspace
from simulator.narratives import Narrative
from simulator.runs import Comparison
from simulator.workspace import Conversation

_CLOSED = "none"


@dataclass(frozen=True)
class Detail:
    """A step in the inspector, else a comparison, else a story. A step keeps what it was opened from."""

    step: int = 0
    story: Narrative | None = None
    objection: int | None = None
    comparisons: list[Comparison] | None = None


def open_conversation(design_id: str) -> Conversation:
    stage = workspace().stage
    for job in workspace().take_finished_jobs():
        if job.refusal:
            notify(job.refusal)
        else:
            _follow(job.result)
    # The address is left as it is, since changing it would add a stop to the browser's Back button.
    conversation = stage.open(st.query_params.get("conversation") or stage.resume_or_start(design_id))
    if conversation.heading.design != design_id:
        raise InputError(tr("That conversation belongs to another design."))
    return conversation


def turn_key(conversation: Conversation) -> str:
    """For the key of a widget that must start afresh at each turn."""
    return f"{conversation.heading.id}-{len(conversation.log)}"


def show(conversation_id: str) -> None:
    st.query_params["conversation"] = conversation_id
    _forget_detail()


def moving_on(act: Callable[[], object]) -> Callable[[], None]:
    """A callback that plays on. With a model it works in the background, where no click can cut it off."""

    def call() -> None:
        if workspace().models.model or workspace().job:
            workspace().in_background(act)
        else:
            _follow(act())

    return guarded(call)


def _follow(result: object) -> None:
    """An act gives the id of a conversation to go to, that id with its comparisons, or nothing."""
    _forget_detail()
    if isinstance(result, str):
        show(result)
    elif isinstance(result, tuple):
        st.session_state["comparisons"] = result


def _forget_detail() -> None:
    st.query_params.pop("step", None)
    st.query_params.pop("story", None)
    close_comparison()


def close_comparison() -> None:
    st.session_state.pop("comparisons", None)


def show_step(step: int | str) -> None:
    st.query_params["step"] = str(step)


def show_story(objection: int | None = None) -> None:
    _forget_detail()
    st.query_params["story"] = "end" if objection is None else str(objection)


def close_step() -> None:
    st.query_params.pop("step", None)


def close_story() -> None:
    st.query_params["story"] = _CLOSED


def open_detail(conversation: Conversation) -> Detail | None:
    """The story of a conversation that ended badly opens by itself, until it is closed."""
    step, asked = st.query_params.get("step", ""), st.query_params.get("story", "")
    number = int(step) if step.isdecimal() and len(step) < 10 else 0
    number = number if number <= len(conversation.history.steps) else 0
    objection = {str(entry): entry for entry in conversation.objections}.get(asked)
    wanted = objection is not None or asked == "end" or (not asked and conversation.history.moment.over)
    story = conversation.narrative(objection) if wanted else None
    compared_in, comparisons = st.session_state.get("comparisons", ("", None))
    comparisons = comparisons if compared_in == conversation.heading.id else None
    if story or number or comparisons is not None:
        return Detail(number, story, objection, comparisons)
    return None
