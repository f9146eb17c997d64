"""Going from any page to a conversation in Play."""

import streamlit as st

from designer.model import Design
from pages.widgets.shell.session import go_to, workspace
from simulator.conversation.history import Record

_KEY = "conversation-to-open"


def open_in_play(conversation_id: str, step: int = 0, story: str = "") -> None:
    """Ask to go to Play on the next run, since a callback cannot switch pages itself."""
    place = {"conversation": conversation_id, "step": str(step or ""), "story": story}
    st.session_state[_KEY] = {name: value for name, value in place.items() if value}


def show_in_play(design_id: str, design: Design, records: list[Record], origin: str, step: int = 0) -> None:
    open_in_play(workspace().play.store_played(design_id, design, records, origin), step)


def go_if_asked(design_id: str) -> None:
    if place := st.session_state.pop(_KEY, None):
        go_to("play", design_id, **place)
