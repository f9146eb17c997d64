"""Starting, reopening and saving conversations."""

import streamlit as st

from designer.translation import later, tr, trc, trn
from pages.widgets.feed import Action, Item, feed
from pages.widgets.play import place
from pages.widgets.play.extras import key_words
from pages.widgets.session import guarded, notify, workspace
from pages.widgets.when import local_time
from simulator.runs.partings import parting_sentence
from simulator.verdict import VERDICTS
from simulator.workspace import Conversation

_ORIGINS = {
    "rewind": later("rewound"),
    "replay": later("replayed"),
    "scenario": later("scenario"),
    "review": later("from Review"),
    "what_if": later("from What if"),
}
_OUTCOMES = {"drawn": later("Drawn by weight"), "picked": later("Picked by the room")}


def toolbar(conversation: Conversation) -> None:
    stage = workspace().stage

    def save() -> None:
        label = stage.save_as_scenario(conversation)
        notify(
            tr("Saved as the scenario “{name}”. Find it on the What if page, under Scenarios.", name=label),
            good=True,
        )

    with st.container(horizontal=True, wrap=False, gap="xsmall", key="play-tools"):
        st.button(
            trc("conversation", "New"),
            size="small",
            icon=":material/add:",
            on_click=place.moving_on(lambda: stage.start_again(conversation)),
        )
        # A new key closes the list once something in it has been opened.
        opener = st.popover(
            trc("conversation", "Open"),
            size="small",
            key=f"open-{conversation.heading.id}",
            on_change="rerun",
        )
        if opener.open:
            with opener:
                _past(conversation)
                _scenarios(conversation)
        st.button(tr("Save as scenario"), size="small", on_click=guarded(save))
        with st.popover(tr("Tools"), size="small"):
            picked = st.radio(
                tr("Tool outcomes are"),
                list(_OUTCOMES),
                format_func=lambda name: tr(_OUTCOMES[name]),
                key="outcomes",
                persist_state="session",
            )
            stage.room_picks_outcomes = picked == "picked"


def _past(conversation: Conversation) -> None:
    headings, items = workspace().stage.past(conversation.heading.design), []
    st.markdown(tr("**Past conversations ({count})**", count=len(headings)))
    several_keys = len({heading.key for heading in headings}) > 1
    for heading in headings:
        sign, words, look = VERDICTS[workspace().verdict_on(heading)]
        answers = trn("{count} answer", "{count} answers", heading.records - 1)
        origin = tr(_ORIGINS.get(heading.origin, ""))
        about = " · ".join(filter(None, [tr(words), local_time(heading.changed_at), origin, answers]))
        if several_keys:
            about += f"\n{key_words(conversation, heading.key)}"
        current = " current" if heading.id == conversation.heading.id else ""
        title = heading.title or tr("(nothing said)")
        items.append(Item(f"{title}\n{about}", look + current, sign, heading.id))
    with st.container(height=250 if len(items) > 4 else "content", border=False, width=420):
        feed("past", "menu", items, place.show)


def _scenarios(conversation: Conversation) -> None:
    design_id = conversation.heading.design
    design = workspace().library.open(design_id).design

    def picked(value: str) -> None:
        action, _, name = value.partition(":")
        if action == "delete":
            workspace().editor.change(design_id, lambda draft: draft.put(("scenarios", name), None))
            notify(tr("The scenario is deleted. Undo on the Flow page brings it back."), good=True)
            return
        played, result = workspace().stage.play_scenario(design_id, name)
        place.show(played)
        notify(parting_sentence(design, result), good=result.passed)

    items = [
        Item(
            design.label_of("scenarios", name),
            lead="▶",
            value=f"play:{name}",
            actions=(Action(tr("Delete"), f"delete:{name}"),),
        )
        for name in design.scenarios
    ]
    if items:
        st.markdown(tr("**Scenarios**"))
        with st.container(height=220 if len(items) > 6 else "content", border=False, width=420):
            feed("scenarios", "menu", items, picked)
