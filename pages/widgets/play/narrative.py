"""The failure narrative, and its fix."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from designer.i18n import speaking, tr
from designer.model.data import label_from
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.fix_effects import apply_button, effect_line, effect_so_far
from pages.widgets.components.form import by_label
from pages.widgets.play.corrections import ask_what_was_meant
from pages.widgets.shell import play_url
from pages.widgets.shell.close_button import close_button
from pages.widgets.shell.play_url import Detail
from pages.widgets.shell.session import guarded, literal, workspace
from simulator.narratives import Narrative, StoryFix, story_language
from simulator.workspace import Conversation
from simulator.workspace.fixes import Effect


def story(conversation: Conversation, detail: Detail) -> None:
    if detail.story:
        with speaking(story_language(conversation.current.program.design)):
            _pane(conversation, detail, detail.story)


def _pane(conversation: Conversation, detail: Detail, narrative: Narrative) -> None:
    design = conversation.current.program.design
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.markdown(tr("**What went wrong**"), width="stretch")
        if (marked := detail.objection) is not None:
            withdraw = guarded(lambda: workspace().play.unrate(conversation, marked))
            st.button(tr("It was fine"), type="tertiary", size="small", on_click=withdraw)
        close_button(play_url.close_story)
    items = [
        Item(line.text, lead=tr("Step {number}", number=line.step), value=str(line.step))
        if line.step
        else Item(line.text)
        for line in narrative.sentences
    ]
    items.append(Item(narrative.cause_text, lead=tr("Cause:")))
    items.append(Item("" if len(narrative.remedies) > 1 else narrative.fix, lead=tr("Fix:")))
    feed("story", "story", items, play_url.show_step)
    if narrative.remedies:
        _fix(conversation, narrative, f"{play_url.turn_key(conversation)}-{detail.objection}")
    elif narrative.state in design.flow.states:
        query = {"design": conversation.listing.design, "select": narrative.state}
        st.page_link("pages/flow.py", label=tr("Edit that box"), icon=":material/edit:", query_params=query)
    if narrative.reading and not any(remedy.kind == "correct" for remedy in narrative.remedies):
        _ask_button(conversation, narrative, tr("Was the message misread? Correct it"), "tertiary")


def _ask_button(
    conversation: Conversation, narrative: Narrative, label: str, look: Literal["primary", "tertiary"]
) -> None:
    st.button(label, type=look, on_click=ask_what_was_meant, args=(conversation, narrative.reading))


def _fix(conversation: Conversation, narrative: Narrative, key: str) -> None:
    play, trials, remedies = (
        workspace().play,
        workspace().fixes.trials(conversation.listing.design),
        narrative.remedies,
    )
    caught = [play.also_caught_by(conversation, remedy) for remedy in remedies]

    def as_offered(number: int) -> Effect | None:
        remedy = remedies[number]
        return effect_so_far(
            trials.of_story(conversation, remedy, remedy.suggested or "", False, caught[number])
        )

    if (number := _chosen(remedies, as_offered, f"remedy-{key}")) is None:
        return
    remedy, target, everywhere = remedies[number], "", False
    if remedy.kind == "correct" and remedy.correction is None:
        _ask_button(conversation, narrative, tr("Say what it meant"), "primary")
        return
    if remedy.needs_a_target:
        is_safe = remedy.suggested and (offered := as_offered(number)) and not offered.is_worse
        target = _target(conversation, remedy.suggested if is_safe else None, f"target-{key}-{number}")
    ordinary = _messages_to_keep(caught[number], key)

    def apply() -> None:
        play_url.show_result(play.fix_and_replay(conversation, remedy, target, everywhere, ordinary))
        # The room first sees what the fix did. Any new story is a click away.
        play_url.close_story()

    row = st.container(horizontal=True, vertical_alignment="center")
    button = row.container(width="content")
    node = conversation.current.program.nodes.get(remedy.state)
    if (remedy.kind == "teach" or remedy.event) and not (node and node.is_menu):
        everywhere = row.checkbox(
            tr("From anywhere"), key=f"everywhere-{key}", help=tr("Add it for every box, not only this one.")
        )
    effect = None
    if target or not remedy.needs_a_target:
        effect = effect_so_far(trials.of_story(conversation, remedy, target, everywhere, ordinary))
        effect_line(effect, "story")
    with button:
        if remedy.correction:
            correct = play_url.action_callback(lambda: play.fix_and_replay(conversation, remedy))
            apply_button(tr("Correct and replay"), effect, correct, "apply-correction")
        else:
            apply_button(tr("Apply the fix and replay"), effect, guarded(apply), "apply-story-fix")
    if remedy.correction:
        with row:
            _ask_button(conversation, narrative, tr("It meant something else"), "tertiary")


def _chosen(remedies: list[StoryFix], effect_of: Callable[[int], Effect | None], key: str) -> int | None:
    """A radio list of fixes. The first harmless one is preselected, once its trial has finished."""
    if len(remedies) == 1:
        return 0
    is_trying = False
    for number, remedy in enumerate(remedies) if st.session_state.get(key) is None else ():
        effect = Effect() if remedy.kind == "correct" and not remedy.correction else effect_of(number)
        if is_trying := effect is None:
            break
        if effect and not effect.is_worse:
            st.session_state[key] = number
            break
    texts = [literal(each.label) for each in remedies]
    chosen = st.radio(
        tr("Fix"), range(len(texts)), None, texts.__getitem__, key=key, label_visibility="collapsed"
    )
    if chosen is None:
        st.caption(
            tr("Trying it first…") if is_trying else tr("Each of these could do harm. Pick one to see how.")
        )
    return chosen


def _target(conversation: Conversation, suggested: str | None, key: str) -> str:
    design = conversation.current.program.design
    ids = by_label({name: design.label_of("states", name) for name in design.flow.states})
    if st.session_state.get(key) is None:
        st.session_state[key] = next((label for label, name in ids.items() if name == suggested), None)
    picked = st.selectbox(
        tr("The arrow leads to"),
        list(ids),
        None,
        key=key,
        placeholder=tr("Pick a box, or type a new one"),
        accept_new_options=True,
    )
    return ids.get(picked or "", picked or "")


def _messages_to_keep(caught: list[str], key: str) -> list[str]:
    return [
        message
        for message in caught
        if st.checkbox(
            literal(tr("Keep “{message}” going the way it went", message=label_from(message))),
            value=True,
            key=f"ordinary-{key}-{message}",
            help=tr("It is worded much like this message, and would otherwise take the new arrow too."),
        )
    ]
