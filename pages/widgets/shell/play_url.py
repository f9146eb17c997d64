"""Which conversation is open, and which detail of it. Both are kept in the address, to survive a reload."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from designer.errors import InputError
from designer.i18n import tr
from pages.widgets.shell.address import complete_the_address
from pages.widgets.shell.message_box import message_box
from pages.widgets.shell.session import guarded, notify, workspace
from simulator.narratives import Narrative
from simulator.runner import Comparison
from simulator.workspace import Conversation

_CLOSED = "none"
_OPEN_BY_SESSION: dict[str, str] = {}


@dataclass(frozen=True)
class _Branched:
    """Where a message went, because someone else had answered first."""

    conversation: str


@dataclass(frozen=True)
class Detail:
    """A step in the inspector, else a comparison, else a story. A step keeps what it was opened from."""

    step: int = 0
    story: Narrative | None = None
    objection: int | None = None
    comparisons: list[Comparison] | None = None


def open_conversation(design_id: str) -> Conversation:
    play = workspace().play
    for job in workspace().take_finished_jobs():
        if job.refusal:
            notify(job.refusal)
        else:
            _follow(job.result)
    last = st.session_state.get(f"conversation-{design_id}", "")
    asked_for = st.query_params.get("conversation")
    conversation = play.open(asked_for or play.resume_or_start(design_id, None, last, open_in_other_tabs()))
    if conversation.heading.design != design_id:
        raise InputError(tr("That conversation belongs to another design."))
    st.session_state[f"conversation-{design_id}"] = _OPEN_BY_SESSION[_session_id()] = conversation.heading.id
    complete_the_address(conversation=conversation.heading.id)
    return conversation


def _session_id() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def open_in_other_tabs() -> set[str]:
    """Only tabs that are still connected count, so the one that a reload left behind does not."""
    for session in list(_OPEN_BY_SESSION):
        if not (runtime.exists() and runtime.get_instance().is_active_session(session)):
            _OPEN_BY_SESSION.pop(session, None)
    return {opened for session, opened in _OPEN_BY_SESSION.copy().items() if session != _session_id()}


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


def chat_box(
    conversation: Conversation,
    hint: str,
    disabled: bool,
    enclosed: Callable[[], tuple[str | None, Decimal | None]] = lambda: (None, None),
) -> None:
    """What is typed while a model works answers whatever that work ends on."""
    play = workspace().play

    def prepare(text: str) -> Callable[[], object]:
        ahead, with_it = workspace().job, enclosed()

        def send() -> object:
            moved = ahead.result if ahead else None
            moved = moved.conversation if isinstance(moved, _Branched) else moved
            seen = play.open(moved) if isinstance(moved, str) else conversation
            went_to = play.send(seen, text, *with_it)
            return went_to if went_to == seen.heading.id else _Branched(went_to)

        return send

    message_box(hint, disabled, prepare, moving_on)


def _follow(result: object) -> None:
    """An act gives the id of a conversation to go to, that id with its comparisons, or nothing."""
    _forget_detail()
    if isinstance(result, str):
        show(result)
    elif isinstance(result, _Branched):
        show(result.conversation)
        notify(tr("Someone else answered first, so yours goes on in a copy of the conversation."), good=True)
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
