"""The chat on a guest's phone. It holds a `Guest`, and never the workspace."""

import secrets
from functools import partial
from pathlib import Path

import streamlit as st

from designer.i18n import tr
from designer.model.scenarios import BREAKDOWNS
from pages.widgets.components.phone import Line, lines_of, phone_frame, phone_screen, status_lines
from pages.widgets.shell.message_box import message_box
from pages.widgets.shell.session import guarded
from pages.widgets.shell.syncing import follow_alone
from pages.widgets.shell.visitor import language_switch, visitor
from simulator.workspace import Workspace
from simulator.workspace.guests import Guest
from simulator.workspace.reply_buttons import offers_in

_STYLE = (Path(__file__).parent / "guest.css").read_text(encoding="utf-8")
_POLL_SECONDS, _SECONDS_FOR_A_PERSON = 6, 1.5
_PHONE_SECRET_BYTES = 16


def give_the_phone_a_secret() -> None:
    """Give the browser a random id. Call it before cookies are written, so a reload finds the same chat."""
    if len(visitor().recall("phone")) != 2 * _PHONE_SECRET_BYTES:
        visitor().keep("phone", secrets.token_hex(_PHONE_SECRET_BYTES))


def _guest() -> Guest:
    token, known = st.query_params.get("link", ""), st.session_state.get("guest")
    guest: Guest = (
        known
        if known and known.token == token
        else Workspace().guests.admit(token, visitor().recall("phone"))
    )
    st.session_state["guest"] = guest
    return guest


def guest_chat() -> None:
    guest = _guest()
    st.html(f"<style>{_STYLE}</style>")
    look, conversation = guest.look(), guest.conversation()
    moment, seen = conversation.carried.moment, len(conversation.log)
    broke_down = Line(tr("The agent does not know how to go on. Thank you for finding that!"), "note")
    notes = [broke_down] if moment.outcome in BREAKDOWNS else status_lines(conversation)
    with phone_frame(look):
        with st.container(
            horizontal=True, wrap=False, vertical_alignment="center", gap=None, key="phone-corner"
        ):
            language_switch()
            again = guarded(guest.start_again)
            st.button(
                tr("Start again"), key="anew", type="tertiary", icon=":material/refresh:", on_click=again
            )
        lines, offers = lines_of(conversation, rated=True) + notes, offers_in(conversation)
        take = partial(guest.take, seen=seen)
        phone_screen(look, lines, offers, f"{conversation.listing.id}:{seen}", take, guest.rate)
        listening = conversation.carried.can_go_on and moment.awaiting in ("message", "event")
        message_box(tr("Type a message"), not listening, lambda text: partial(guest.say, text))
    seconds = _SECONDS_FOR_A_PERSON if moment.awaiting == "event" else _POLL_SECONDS
    follow_alone(guest.records, seen, seconds)
