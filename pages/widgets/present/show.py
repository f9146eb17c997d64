"""Running a slide show. Its position is copied to the address, so that a reload resumes it."""

import html
import re
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from designer.i18n import tr, trc
from designer.model import Design
from pages.widgets.components.presenter_keys import presenter_keys
from pages.widgets.present.live_conversation import live_conversation
from pages.widgets.present.slide_view import slide_view
from pages.widgets.shell import play_url
from pages.widgets.shell.session import go_to, guarded, workspace
from simulator.presentation.captions import caption
from simulator.presentation.show import Show, ShowPosition

_STYLE = (Path(__file__).parent / "show.css").read_text(encoding="utf-8")
_SECONDS_A_SLIDE, _SECONDS_AN_ENDING, _SECONDS_A_BYTE = 2, 9, 0.03


def show(design_id: str) -> None:
    st.html(f"<style>{_STYLE}</style>")
    if st.session_state.pop("leaving", False):
        go_to("present", design_id)
    design = workspace().designs.open(design_id).design
    running = _running(design_id, design)
    if running and "conversation" not in st.query_params:
        _scripted(running)
        return
    if "conversation" not in st.query_params:
        play_url.show(workspace().play.start(design_id))
    conversation = play_url.open_conversation(design_id)
    presenter_keys({"leave": _leave}, "", None)
    with _bar(design.name, tr("Live")):
        if running:
            back = guarded(lambda: st.query_params.pop("conversation"))
            st.button(tr("Back to the scenario"), icon=":material/undo:", on_click=back)
        again = play_url.action_callback(lambda: workspace().play.start_again(conversation))
        st.button(tr("Start again"), key="anew", on_click=again)
        _leave_button()
    live_conversation(conversation)


def forget_the_show() -> None:
    st.session_state.pop("running-show", None)


def _running(design_id: str, design: Design) -> Show | None:
    """The show is kept in the session, because the address lags behind quick key presses."""
    asked = design_id, st.query_params["show"]
    running: Show | None = st.session_state.get("running-show", {}).get(asked)
    if running:
        running.skip_the_removed(design.scenarios)
    elif names := [name for name in st.query_params["show"].split(",") if name in design.scenarios]:
        running = Show(workspace().play, design_id, names)
        running.go_to(ShowPosition(*map(int, re.findall(r"\d{1,6}", st.query_params.get("at", ""))[:2])))
        st.session_state["running-show"] = {asked: running}
    else:
        return None
    st.query_params["at"] = f"{running.position.scenario}.{running.position.slide}"
    return running


def _scripted(running: Show) -> None:
    conversation, slide, ended, position = (
        running.conversation,
        running.slide,
        running.is_at_an_ending,
        running.position,
    )
    words = "" if ended else caption(conversation, slide)
    seconds = _SECONDS_AN_ENDING if ended else _SECONDS_A_SLIDE + _SECONDS_A_BYTE * len(words.encode())
    commands = {"back": running.back, "play": running.play_or_pause, "next": running.forward, "leave": _leave}
    presenter_keys(commands, str(position), seconds if running.playing else None)

    def button(command: str, label: str, icon: str, disabled: bool = False) -> None:
        obey = guarded(commands[command])
        st.button(label, key=f"show-{command}", icon=f":material/{icon}:", disabled=disabled, on_click=obey)

    count = len(running.scenarios)
    progress = [f"{position.scenario + 1}/{count}"] if count > 1 else []
    if not ended:
        progress.append(tr("Step {number} of {count}", number=position.slide + 1, count=len(running.slides)))
    with _bar(conversation.listing.title, " · ".join(progress)):
        button("back", trc("show", "Back"), "chevron_left", position == ShowPosition())
        if running.playing:
            button("play", trc("show", "Pause"), "pause")
        else:
            button("play", trc("show", "Play"), "play_arrow")
        button("next", trc("show", "Next"), "chevron_right", running.is_over)
        take_over = guarded(lambda: play_url.show(running.take_over()))
        st.button(tr("Take over"), type="primary", icon=":material/back_hand:", on_click=take_over)
        _leave_button()
    slide_view(conversation, slide, words, ended)


def _bar(title: str, progress: str) -> DeltaGenerator:
    bar = st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall", key="show-bar")
    bar.html(f'<p class="show-title"><b>{html.escape(title)}</b> <span>{html.escape(progress)}</span></p>')
    return bar


def _leave() -> None:
    st.session_state["leaving"] = True


def _leave_button() -> None:
    st.button(trc("show", "Close"), icon=":material/close:", type="tertiary", on_click=_leave)
