"""The failure narrative, and its fix."""

from dataclasses import replace
from typing import Literal

import streamlit as st

from designer.edits.teaching import label_from
from designer.translation import speaking, tr
from pages.widgets.closing import close_button
from pages.widgets.feed import Item, feed
from pages.widgets.forms.form import by_label
from pages.widgets.play import place
from pages.widgets.play.corrections import ask_what_was_meant
from pages.widgets.play.place import Detail
from pages.widgets.session import guarded, literal, notify, workspace
from simulator.narratives import Narrative, Remedy, story_language
from simulator.workspace import Conversation


def story(conversation: Conversation, detail: Detail) -> None:
    if detail.story:
        with speaking(story_language(conversation.current.program.design)):
            _pane(conversation, detail, detail.story)


def _pane(conversation: Conversation, detail: Detail, narrative: Narrative) -> None:
    design = conversation.current.program.design
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(tr("**What went wrong**"), width="stretch")
        if (marked := detail.objection) is not None:
            withdraw = guarded(lambda: workspace().stage.unrate(conversation, marked))
            st.button(tr("It was fine"), type="tertiary", size="small", on_click=withdraw)
        close_button(place.close_story)
    items = [
        Item(line.text, lead=tr("Step {number}", number=line.step), value=str(line.step))
        if line.step
        else Item(line.text)
        for line in narrative.sentences
    ]
    items.append(Item(narrative.cause_text, lead=tr("Cause:")))
    items.append(Item("" if len(narrative.remedies) > 1 else narrative.fix, lead=tr("Fix:")))
    feed("story", "story", items, place.show_step)
    if narrative.remedies:
        _fix(conversation, narrative, f"{place.turn_key(conversation)}-{detail.objection}")
    elif narrative.state in design.flow.states:
        query = {"design": conversation.heading.design, "select": narrative.state}
        st.page_link("pages/flow.py", label=tr("Edit that box"), icon=":material/edit:", query_params=query)
    if narrative.reading and not any(remedy.kind == "correct" for remedy in narrative.remedies):
        _ask_button(conversation, narrative, tr("Was the message misread? Correct it"), "tertiary")


def _ask_button(
    conversation: Conversation, narrative: Narrative, label: str, look: Literal["primary", "tertiary"]
) -> None:
    st.button(label, type=look, on_click=ask_what_was_meant, args=(conversation, narrative.reading))


def _correction(conversation: Conversation, narrative: Narrative, remedy: Remedy) -> None:
    if remedy.correction is None:
        _ask_button(conversation, narrative, tr("Say what it meant"), "primary")
        return
    stage = workspace().stage
    with st.container(horizontal=True, vertical_alignment="center"):
        apply = place.moving_on(lambda: stage.fix_and_replay(conversation, remedy))
        st.button(tr("Correct and replay"), type="primary", on_click=apply, key="apply-correction")
        _ask_button(conversation, narrative, tr("It meant something else"), "tertiary")


def _fix(conversation: Conversation, narrative: Narrative, key: str) -> None:
    design, remedies = conversation.current.program.design, narrative.remedies
    remedy, target, everywhere = remedies[0], "", False
    if len(remedies) > 1:
        texts = [literal(each.text) for each in remedies]
        chosen = st.radio(
            tr("Fix"),
            range(len(texts)),
            format_func=texts.__getitem__,
            key=f"remedy-{key}",
            label_visibility="collapsed",
        )
        remedy = remedies[chosen]
    if remedy.kind == "correct":
        _correction(conversation, narrative, remedy)
        return
    if remedy.needs_a_target:
        ids = by_label({name: design.label_of("states", name) for name in design.flow.states})
        suggested = next((n for n, name in enumerate(ids.values()) if name == remedy.suggested), None)
        picked = st.selectbox(
            tr("The arrow leads to"),
            list(ids),
            suggested,
            key=f"target-{key}-{replace(remedy, text='')}",
            placeholder=tr("Pick a box, or type a new one"),
            accept_new_options=True,
        )
        target = ids.get(picked or "", picked or "")
    ordinary = _messages_to_keep(conversation, remedy, key)

    def apply() -> None:
        place.show(workspace().stage.fix_and_replay(conversation, remedy, target, everywhere, ordinary))
        # The room first sees what the fix did. Any new story is a click away.
        place.close_story()
        done = tr("The design is changed, and the same answers were replayed as far as they fit.")
        caution = tr("The design is changed. Its new arrow goes by wording, so try other messages too.")
        notify(caution if remedy.kind == "teach" else done, good=True)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(tr("Apply the fix and replay"), type="primary", on_click=guarded(apply))
        if remedy.kind == "teach" or remedy.event:
            everywhere = st.checkbox(
                tr("From anywhere"),
                key=f"everywhere-{key}",
                help=tr("Add it for every box, not only this one."),
            )


def _messages_to_keep(conversation: Conversation, remedy: Remedy, key: str) -> list[str]:
    return [
        message
        for message in workspace().stage.also_caught_by(conversation, remedy)
        if st.checkbox(
            literal(tr("Keep “{message}” going the way it went", message=label_from(message))),
            value=True,
            key=f"ordinary-{key}-{message}",
            help=tr("It is worded much like this message, and would otherwise take the new arrow too."),
        )
    ]
