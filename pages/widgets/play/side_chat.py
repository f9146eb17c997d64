"""The chat beside the editable canvas, in the place of Flow's panel. The address says whether it is open."""

import streamlit as st

from designer.i18n import tr
from pages.widgets.components.canvas import NEW_TASK, CanvasEditor, LivePath
from pages.widgets.play import chat, controls, live_diagram
from pages.widgets.shell import play_url
from pages.widgets.shell.close_button import close_button
from pages.widgets.shell.session import workspace
from simulator.workspace import Conversation

_PARAMETER = "chat"
_REPLAYED = "replayed-by-itself"


def open_conversation(design_id: str, canvas: CanvasEditor) -> Conversation | None:
    """None while the panel shows forms. A conversation that the drawing has outgrown is replayed."""
    if _PARAMETER not in st.query_params or NEW_TASK in canvas.selection.boxes:
        return None
    conversation, play = play_url.current_conversation(design_id), workspace().play
    if not workspace().job and (replayed := play.catch_up(conversation)):
        play_url.show(replayed)
        conversation = play_url.current_conversation(design_id)
        st.session_state[_REPLAYED] = play_url.turn_key(conversation)
    elif "conversation" not in st.query_params:
        play_url.show(conversation.listing.id)
    play_url.follow_turns(conversation)
    return conversation


def live_path(conversation: Conversation) -> LivePath:
    """The canvas does not follow a replay, which would take it away from whoever is drawing."""
    steps, turn = live_diagram.path_so_far(conversation, None), play_url.turn_key(conversation)
    follows = steps and turn != st.session_state.get(_REPLAYED)
    marks, lit = live_diagram.path_marks(conversation, steps)
    return LivePath(marks, lit, steps[-1].state if steps else "", turn if follows else "")


def opening_button(canvas: CanvasEditor) -> None:
    def open_the_chat() -> None:
        st.query_params[_PARAMETER] = "open"
        if NEW_TASK in canvas.selection.boxes:
            canvas.select()

    st.button(
        tr("Back to the chat") if "conversation" in st.query_params else tr("Try it"),
        key="try-it",
        icon=":material/forum:",
        type="primary",
        size="small",
        width="stretch",
        on_click=open_the_chat,
    )


def side_chat(conversation: Conversation, canvas: CanvasEditor) -> None:
    def show_the_form() -> None:
        st.query_params.pop(_PARAMETER, None)

    def close() -> None:
        show_the_form()
        st.query_params.pop("conversation", None)

    with st.container(horizontal=True, wrap=False, horizontal_alignment="distribute", gap=None):
        st.button(
            tr("Start again"),
            icon=":material/replay:",
            type="primary" if conversation.carried.moment.over and conversation.history.steps else "tertiary",
            size="small",
            on_click=play_url.action_callback(lambda: workspace().play.start_again(conversation)),
        )
        if canvas.selection.boxes or canvas.selection.links:
            label = tr("Open its form")
            st.button(label, icon=":material/tune:", type="tertiary", size="small", on_click=show_the_form)
        close_button(close)
    if not conversation.current.program.nodes:
        st.info(tr("Draw the agent's first question, and the chat begins."))
        return
    chat.transcript(conversation, beside_the_canvas=True)
    controls.agents_controls(conversation)
