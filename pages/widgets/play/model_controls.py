"""The controls that a real model adds under the chat."""

from functools import partial

import streamlit as st

from designer.i18n import speaking, tr
from pages.widgets.components.form import by_label
from pages.widgets.shell import play_url
from pages.widgets.shell.session import workspace
from simulator.workspace import Conversation


def model_controls(conversation: Conversation) -> None:
    model, play = workspace().model_choice.model, workspace().play
    if model is None:
        return
    if "customer" in model.jobs and conversation.carried.moment.awaiting == "message":
        _persona(conversation)
    if conversation.listing.title:
        compare = play_url.action_callback(partial(play.compare_with_model, conversation))
        st.button(
            tr("Compare with the model"),
            type="tertiary",
            size="small",
            icon=":material/compare:",
            on_click=compare,
        )


def _persona(conversation: Conversation) -> None:
    design = workspace().designs.open(conversation.listing.design).design
    ids = by_label({name: persona.label or name for name, persona in design.personas.items()})
    with speaking(design.language):
        anyone = tr("An ordinary customer")
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        who = st.selectbox(
            tr("Persona"),
            [*ids, anyone],
            key="persona",
            accept_new_options=True,
            label_visibility="collapsed",
            placeholder=tr("Pick one, or describe a customer"),
            persist_state="session",
        )
        speak = partial(workspace().play.let_persona_speak, conversation, ids.get(who, who))
        key = f"speak-{play_url.turn_key(conversation)}"
        st.button(tr("Play their turn"), key=key, on_click=play_url.action_callback(speak))
