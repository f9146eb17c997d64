"""Which conversation is open, and which detail of it. Both are kept in the address, to survive a reload."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from typing import cast

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

from designer.errors import InputError
from designer.i18n import tr
from pages.widgets.shell.address import complete_the_address
from pages.widgets.shell.message_box import message_box
from pages.widgets.shell.open_in_play import open_in_play
from pages.widgets.shell.session import guarded, notify, workspace
from pages.widgets.shell.syncing import follow
from simulator.narratives import Narrative
from simulator.workspace import Conversation
from simulator.workspace.play import Comparison, ModelComparison, PlayResult

_CLOSED = "none"
_OPEN_BY_SESSION: dict[str, str] = {}


@dataclass(frozen=True)
class Detail:
    """What the side pane shows: a step, else a comparison, else a narrative."""

    step: int = 0
    story: Narrative | None = None
    objection: int | None = None
    comparisons: list[Comparison] | None = None


def open_conversation(design_id: str) -> Conversation:
    conversation = current_conversation(design_id)
    complete_the_address(conversation=conversation.listing.id)
    return conversation


def current_conversation(design_id: str) -> Conversation:
    """The one in the address, else this tab's last, else the latest or a new one."""
    play = workspace().play
    for job in workspace().take_finished_jobs():
        if job.refusal:
            notify(job.refusal)
        else:
            show_result(_result(job.result))
    last = st.session_state.get(f"conversation-{design_id}", "")
    asked_for = st.query_params.get("conversation")
    conversation = play.open(asked_for or play.resume_or_start(design_id, None, last, open_in_other_tabs()))
    if conversation.listing.design != design_id:
        raise InputError(tr("That conversation belongs to another design."))
    st.session_state[f"conversation-{design_id}"] = _OPEN_BY_SESSION[_session_id()] = conversation.listing.id
    return conversation


def follow_turns(conversation: Conversation) -> None:
    """Redraws the page when someone else takes a turn."""
    if not workspace().job:
        follow(partial(workspace().play.length, conversation.listing.id), len(conversation.log))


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
    return f"{conversation.listing.id}-{len(conversation.log)}"


def show(conversation_id: str) -> None:
    st.query_params["conversation"] = conversation_id
    _forget_detail()


def action_callback(act: Callable[[], PlayResult]) -> Callable[[], None]:
    """A callback for a Play action. With a model it runs in the background, where no click can cut it off."""

    def call() -> None:
        if workspace().model_choice.model or workspace().job:
            workspace().in_background(act)
        else:
            show_result(act())

    return guarded(call)


def chat_box(
    conversation: Conversation,
    hint: str,
    disabled: bool,
    attachment_and_speech: Callable[[], tuple[str | None, Decimal | None]] = lambda: (None, None),
) -> None:
    """The message box. What is typed while a model works goes to the conversation where that work ends."""
    play = workspace().play

    def prepare(text: str) -> Callable[[], object]:
        ahead, sent_with = workspace().job, attachment_and_speech()

        def send() -> PlayResult:
            moved_to = _result(ahead.result).conversation if ahead else ""
            return play.send(play.open(moved_to) if moved_to else conversation, text, *sent_with)

        return send

    message_box(hint, disabled, prepare, lambda attempt: action_callback(lambda: _result(attempt())))


def _result(returned: object) -> PlayResult:
    """Jobs and the message box pass an action's result on untyped, and give None if it was refused."""
    return cast(PlayResult | None, returned) or PlayResult()


def show_result(result: PlayResult) -> None:
    _forget_detail()
    if result.conversation:
        show(result.conversation)
    if result.notice:
        notify(result.notice, good=True)
    if result.comparison:
        st.session_state["model-comparison"] = result.comparison


def _forget_detail() -> None:
    st.query_params.pop("step", None)
    st.query_params.pop("story", None)
    close_comparison()


def close_comparison() -> None:
    st.session_state.pop("model-comparison", None)


def show_step(step: int | str) -> None:
    st.query_params["step"] = str(step)


def show_story(objection: int | None = None) -> None:
    _forget_detail()
    st.query_params["story"] = _story(objection)


def show_story_in_play(conversation: Conversation, objection: int | None = None) -> None:
    open_in_play(conversation.listing.id, story=_story(objection))


def _story(objection: int | None) -> str:
    return "end" if objection is None else str(objection)


def close_step() -> None:
    st.query_params.pop("step", None)


def close_story() -> None:
    st.query_params["story"] = _CLOSED


def open_detail(conversation: Conversation) -> Detail | None:
    """The side pane that the address asks for. A bad ending's narrative opens by itself, until closed."""
    step, asked = st.query_params.get("step", ""), st.query_params.get("story", "")
    number = int(step) if step.isdecimal() and len(step) < 10 else 0
    number = number if number <= len(conversation.history.steps) else 0
    objection = {str(entry): entry for entry in conversation.objections}.get(asked)
    wanted = objection is not None or asked == "end" or (not asked and conversation.history.moment.over)
    story = conversation.narrative(objection) if wanted else None
    compared: ModelComparison | None = st.session_state.get("model-comparison")
    comparisons = compared.messages if compared and compared.conversation == conversation.listing.id else None
    if story or number or comparisons is not None:
        return Detail(number, story, objection, comparisons)
    return None
