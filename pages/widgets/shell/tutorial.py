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
        workspace().play.likeliest_outcomes = False
        return
    open_now = st.query_params.get("conversation") or st.session_state.get(f"conversation-{design_id}", "")
    where = workspace().tutorial.progress(design_id, open_now)
    # By chance, the sample's tools would stop one claim in four before the offer.
    workspace().play.likeliest_outcomes = where.reached == "play"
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
            "The same simulated customers, before and after. They type, so some may be misunderstood, and "
            "they take any offer. An overpaid one does not count as served. Review lists the other faults."
        )
    if step == "play" and where.conversation.history.moment.over:
        return tr("This draft has other faults too. Start again with “{message}”.", message=where.claim)
    return {
        "play": tr("This team drew only the happy path. Type “{message}” in the chat.", message=where.claim),
        "fail": tr(
            "The team's own rule is “{constraint}”. Give that offer a thumbs down.", constraint=where.broken
        ),
        "read": tr(
            "The story on the right tells what happened, step by step. Click a step to look inside it."
        ),
        "fix": tr(
            "The first fix under the story holds the offer to the limit. See its effect, and apply it."
        ),
        "compare": tr("The agent now offers less. What does that do for a thousand customers?"),
    }[step]


def _button(label: str, act: Callable[[], object] = lambda: None) -> bool:
    return st.button(tr(label), key=f"tour-{label}", type="primary", size="small", on_click=guarded(act))


def _shortcut(step: str, where: TutorialProgress, design_id: str) -> None:
    tutorial = workspace().tutorial

    def claim() -> None:
        play_url.show(tutorial.claim_too_much(where))

    def open_the_story() -> None:
        play_url.show(where.conversation.listing.id)
        play_url.show_story(where.offer)

    def object_to_it() -> None:
        tutorial.mark_the_offer(where)
        open_the_story()

    def go_on() -> None:
        st.session_state[f"tour-read-{design_id}"] = True
        open_the_story()

    if step == "play":
        _button(tr_noop("Say it for me"), claim)
    elif step == "fail":
        _button(tr_noop("Do it for me"), object_to_it)
    elif step == "read":
        _button(tr_noop("I have read it"), go_on)
    elif step == "fix" and st.query_params.get("story") != str(where.offer):
        _button(tr_noop("Show the story"), go_on)
    elif step == "compare" and _button(tr_noop("Compare before and after")):
        go_to("what_if", design_id, tab="Compare", against=str(where.before))  # not shown: the tab's name
