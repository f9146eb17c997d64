"""The guided path: its offer on the home page, and its strip above every page of its design."""

from collections.abc import Callable
from typing import Literal

import streamlit as st

from designer.i18n import tr, tr_noop
from pages.widgets.shell import play_url
from pages.widgets.shell.session import go_to, guarded, literal, workspace
from pages.widgets.shell.visitor import visitor
from simulator.workspace.tutorial import TutorialProgress

_DONE = "done"
_STEPS = {
    "play": tr_noop("Talk"),
    "fail": tr_noop("Catch it out"),
    "read": tr_noop("Read why"),
    "fix": tr_noop("Mend it"),
    "compare": tr_noop("See the change"),
}


def is_a_first_visit() -> bool:
    return not visitor().recall("tour")


def offer() -> None:
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="tour"):
        st.markdown(
            tr("**New here?** In three minutes, catch an agent out, read why, mend it and see the change."),
            width="stretch",
        )
        begin_button("primary")
        st.button(tr("No, thanks"), type="tertiary", size="small", on_click=_finish)


def begin_button(look: Literal["primary", "tertiary"]) -> None:
    if st.button(tr("Take the guided path"), type=look, size="small", icon=":material/explore:"):
        visitor().keep("tour", design_id := workspace().tutorial.begin())
        go_to("play", design_id)


def _finish() -> None:
    visitor().keep("tour", _DONE)


def strip(design_id: str, page: str) -> None:
    if visitor().recall("tour") != design_id:
        return
    open_now = st.query_params.get("conversation") or st.session_state.get(f"conversation-{design_id}", "")
    where = workspace().tutorial.whereabouts(design_id, open_now)
    has_read = st.session_state.get(f"tour-read-{design_id}")
    step = "fix" if where.reached == "read" and has_read else where.reached
    is_last = step == "compare" and page == tr_noop("What if")
    lead = f"**{list(_STEPS).index(step) + 1}/{len(_STEPS)} · {tr(_STEPS[step])}**"
    with st.container(horizontal=True, wrap=False, vertical_alignment="center", key="tour"):
        st.markdown(f"{lead} &ensp; {literal(_advice(step, where, is_last))}", width="stretch")
        if step != "compare" and page != tr_noop("Play"):
            if _button(tr_noop("Back to Play")):
                go_to("play", design_id)
        elif not is_last:
            _shortcut(step, where, design_id)
        st.button(
            tr("Finish") if is_last else tr("Leave the path"),
            key="tour-end",
            type="primary" if is_last else "tertiary",
            size="small",
            on_click=_finish,
        )


def _advice(step: str, where: TutorialProgress, is_last: bool) -> str:
    if is_last:
        return tr(
            "The same customers, before and after your fix. See how many get stuck: "
            "a handoff does not count as the goal. Review lists the rest."
        )
    if where.came_late and step == "fix":
        return tr(
            "Under the story, let the arrow lead to “{box}”, tick “From anywhere”, and apply the fix.",
            box=where.person,
        )
    if where.came_late and step == "play":
        return tr(
            "That mends one box only. Most who complain do so first of all: start again with “{message}”.",
            message=where.complaint,
        )
    return {
        "play": tr(
            "This team drew only the happy path. Type “{message}” in the chat.", message=where.complaint
        ),
        "fail": tr("Is that how to answer a complaint? Give the last reply a thumbs down."),
        "read": tr(
            "The story on the right tells what happened, step by step. Click a step to look inside it."
        ),
        "fix": tr("Under the story, let the arrow lead to “{box}”, and apply the fix.", box=where.person),
        "compare": tr(
            "The design has changed, and was replayed. What does that do for thousands of customers?"
        ),
    }[step]


def _button(label: str, act: Callable[[], object] = lambda: None) -> bool:
    return st.button(tr(label), key=f"tour-{label}", type="primary", size="small", on_click=guarded(act))


def _shortcut(step: str, where: TutorialProgress, design_id: str) -> None:
    tutorial, seen = workspace().tutorial, where.conversation

    def complain() -> None:
        play_url.show(tutorial.complain(where))

    def open_the_story(reply: int) -> None:
        play_url.show(seen.heading.id)
        play_url.show_story(reply)

    def go_on() -> None:
        st.session_state[f"tour-read-{design_id}"] = True
        open_the_story(seen.objections[-1])

    if step == "play":
        _button(tr_noop("Say it for me"), complain)
    elif step == "fail":
        _button(tr_noop("Do it for me"), lambda: open_the_story(tutorial.mark_the_reply(seen)))
    elif step == "read":
        _button(tr_noop("I have read it"), go_on)
    elif step == "fix" and "story" not in st.query_params:
        _button(tr_noop("Show the story"), go_on)
    elif step == "compare" and _button(tr_noop("Compare before and after")):
        go_to("what_if", design_id, tab="Compare", against=str(where.before))  # not shown: the tab's name
