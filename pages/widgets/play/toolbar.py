"""Starting, reopening and saving conversations."""

import streamlit as st

from pages.widgets.feed import Action, Item, feed
from pages.widgets.play import place
from pages.widgets.play.extras import key_words
from pages.widgets.play.words import ENDINGS
from pages.widgets.session import guarded, notify, workspace
from pages.widgets.what_if.partings import parting_sentence
from pages.widgets.when import local_time
from simulator.workspace import Conversation

_ORIGINS = {
    "rewind": " · rewound",
    "replay": " · replayed",
    "scenario": " · scenario",
    "review": " · from Review",
    "what_if": " · from What if",
}


def toolbar(conversation: Conversation) -> None:
    stage = workspace().stage

    def save() -> None:
        label = stage.save_as_scenario(conversation)
        notify(f"Saved as the scenario “{label}”. Find it on the What if page, under Scenarios.", good=True)

    with st.container(horizontal=True, wrap=False, gap="xsmall", key="play-tools"):
        st.button(
            "New",
            size="small",
            icon=":material/add:",
            on_click=place.moving_on(lambda: stage.start_again(conversation)),
        )
        # A new key closes the list once something in it has been opened.
        opener = st.popover("Open", size="small", key=f"open-{conversation.heading.id}", on_change="rerun")
        if opener.open:
            with opener:
                _past(conversation)
                _scenarios(conversation)
        st.button("Save as scenario", size="small", on_click=guarded(save))
        with st.popover("Tools", size="small"):
            modes = ["Drawn by weight", "Picked by the room"]
            picked = st.radio("Tool outcomes are", modes, key="outcomes", persist_state="session")
            stage.room_picks_outcomes = picked == modes[1]


def _past(conversation: Conversation) -> None:
    headings, items = workspace().stage.past(conversation.heading.design), []
    st.markdown(f"**Past conversations ({len(headings)})**")
    several_keys = len({heading.key for heading in headings}) > 1
    for heading in headings:
        sign, words, look = ENDINGS[heading.outcome]
        about = f"{words} · {local_time(heading.changed_at)}{_ORIGINS.get(heading.origin, '')}"
        about += f" · {heading.records - 1} answer{'' if heading.records == 2 else 's'}"
        if several_keys:
            about += f"\n{key_words(conversation, heading.key)}"
        current = " current" if heading.id == conversation.heading.id else ""
        items.append(Item(f"{heading.title or '(nothing said)'}\n{about}", look + current, sign, heading.id))
    with st.container(height=250 if len(items) > 4 else "content", border=False, width=420):
        feed("past", "menu", items, place.show)


def _scenarios(conversation: Conversation) -> None:
    design_id = conversation.heading.design
    design = workspace().library.open(design_id).design

    def picked(value: str) -> None:
        action, _, name = value.partition(":")
        if action == "delete":
            workspace().editor.change(design_id, lambda draft: draft.put(("scenarios", name), None))
            notify("The scenario is deleted. Undo on the Flow page brings it back.", good=True)
            return
        played, result = workspace().stage.play_scenario(design_id, name)
        place.show(played)
        notify(parting_sentence(design, result), good=result.passed)

    items = [
        Item(
            design.label_of("scenarios", name),
            lead="▶",
            value=f"play:{name}",
            actions=(Action("Delete", f"delete:{name}"),),
        )
        for name in design.scenarios
    ]
    if items:
        st.markdown("**Scenarios**")
        with st.container(height=220 if len(items) > 6 else "content", border=False, width=420):
            feed("scenarios", "menu", items, picked)
