"""The chat on a guest's phone. It holds a `Guest`, and never the workspace."""

import html
import secrets
from functools import partial
from pathlib import Path

import streamlit as st

from designer.i18n import tr
from designer.model.scenarios import BREAKDOWNS
from pages.widgets.components.chat_bubbles import bubbles
from pages.widgets.components.feed import Item, feed
from pages.widgets.play.replies import with_thumbs
from pages.widgets.shell.message_box import message_box
from pages.widgets.shell.session import guarded, literal
from pages.widgets.shell.syncing import follow_alone
from pages.widgets.shell.visitor import language_switch, visitor
from simulator.workspace import Conversation, Workspace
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
    st.html(f"<style>{_STYLE}</style>")
    guest = _guest()
    conversation = guest.conversation()
    moment, can_go_on = conversation.carried.moment, conversation.carried.can_go_on
    with st.container(key="phone", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
            st.html(f'<p class="phone-title">{html.escape(guest.design_name)}</p>')
            language_switch()
            st.button(tr("Start again"), key="anew", size="small", on_click=guarded(guest.start_again))
        _transcript(guest, conversation)
        _offers(guest, conversation)
        listening = can_go_on and moment.awaiting in ("message", "event")
        message_box(tr("Type a message"), not listening, lambda text: partial(guest.say, text))
    seconds = _SECONDS_FOR_A_PERSON if moment.awaiting == "event" else _POLL_SECONDS
    follow_alone(guest.records, len(conversation.log), seconds)


def _transcript(guest: Guest, conversation: Conversation) -> None:
    def picked(value: str) -> None:
        action, number, reason = [*value.split(":", 2), ""][:3]
        if action != "reason":
            guest.rate(int(number), {"up": True, "down": False}.get(action))
        elif thumb := conversation.thumbs.get(int(number)):
            guest.rate(int(number), thumb.good, reason)

    items = []
    for number, item in bubbles(conversation):
        items += with_thumbs(conversation, number, item, explained=False) if item.look == "agent" else [item]
    if note := _status_note(conversation):
        items.append(Item(note, "ending"))
    feed("chat", "chat", items, picked, latest=f"{conversation.listing.id}:{len(conversation.log)}")


def _status_note(conversation: Conversation) -> str:
    moment = conversation.carried.moment
    if moment.outcome in BREAKDOWNS:
        return tr("The agent does not know how to go on. Thank you for finding that!")
    if moment.over:
        return tr("The conversation is over")
    if not conversation.carried.can_go_on:
        return tr("The agent has just been changed. Start again to try it.")
    return {"event": tr("Waiting for a person…"), "choice": tr("Pick what happens next.")}.get(
        moment.awaiting or "", ""
    )


def _offers(guest: Guest, conversation: Conversation) -> None:
    seen, take = len(conversation.log), guarded(guest.take)
    with st.container(horizontal=True, gap="xsmall", key="offers"):
        for number, offer in enumerate(offers_in(conversation)):
            st.button(
                literal(offer.label) or "…", key=f"offer-{seen}-{number}", on_click=take, args=(offer, seen)
            )
