"""Running a slide show. Its position is copied to the address, so that a reload resumes it."""

import html
import re
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from designer.i18n import tr, trc
from designer.model import Design
from pages.widgets.components.chat_bubbles import bubbles
from pages.widgets.components.phone import lines_of, phone_screen
from pages.widgets.components.presenter_keys import presenter_keys
from pages.widgets.present.caption import slide_caption
from pages.widgets.present.closing import closing, prepare_the_closing
from pages.widgets.present.live_conversation import live_conversation
from pages.widgets.present.opening import opening
from pages.widgets.present.slide_view import Stage, slide_view, verdict_caption
from pages.widgets.shell import play_url
from pages.widgets.shell.session import go_to, guarded, workspace
from simulator.presentation.captions import caption
from simulator.presentation.show import CLOSING, OPENING, Show, ShowPosition
from simulator.workspace import Conversation
from simulator.workspace.reply_buttons import Offer, buttons_after

_STYLE = (Path(__file__).parent / "show.css").read_text(encoding="utf-8")
_SECONDS_A_SLIDE, _SECONDS_AN_ENDING, _SECONDS_A_BYTE = 2, 9, 0.03
_IN_THE_ADDRESS = {OPENING: "start", CLOSING: "end"}


def show(design_id: str) -> None:
    st.html(f"<style>{_STYLE}</style>")
    if st.session_state.pop("leaving", False):
        go_to("present", design_id)
    design = workspace().designs.open(design_id).design
    running = _running(design_id, design)
    if running.position == OPENING:
        _bar(running, "", "", _SECONDS_AN_ENDING)
        opening(design)
    elif not design.flow.states:
        _bar(running, design.named_look.name, "")
        st.info(tr("No boxes yet. Draw some on the Flow page."))
    elif running.position == CLOSING:
        _bar(running, design.named_look.name, "")
        closing(design_id, design)
    elif running.scenarios and "conversation" not in st.query_params:
        _scripted(running, design)
    else:
        _live(running, design)
    if design.flow.states:
        prepare_the_closing(design_id, design)


def forget_the_show() -> None:
    st.session_state.pop("running-show", None)


def _bubble_entries(conversation: Conversation) -> list[int]:
    return [number for number, _ in bubbles(conversation)]


def _running(design_id: str, design: Design) -> Show:
    """The show is kept in the session, because the address lags behind quick key presses."""
    asked = design_id, st.query_params["show"]
    running: Show | None = st.session_state.get("running-show", {}).get(asked)
    if running:
        running.skip_the_removed()
    else:
        names = [name for name in st.query_params["show"].split(",") if name in design.scenarios]
        running, at = Show(workspace(), design_id, names, _bubble_entries), st.query_params.get("at", "")
        named = {word: position for position, word in _IN_THE_ADDRESS.items()}
        running.go_to(named.get(at) or ShowPosition(*map(int, re.findall(r"\d{1,6}", at)[:2])))
        running.shows_workings = "workings" in st.query_params
        st.session_state["running-show"] = {asked: running}
    position = running.position
    st.query_params["at"] = _IN_THE_ADDRESS.get(position, f"{position.scenario}.{position.slide}")
    return running


def _scripted(running: Show, design: Design) -> None:
    conversation, slide, position = running.conversation, running.slide, running.position
    ended, own, stops = running.is_at_an_ending, running.own_captions.get(position.slide, ""), running.stops
    stage = Stage(design.named_look, conversation.listing.title, running.shows_workings, bool(own) or ended)
    look, usual = verdict_caption(conversation) if ended else ("", "")
    if stage.shows_workings and not ended:
        usual = caption(conversation, slide)
    lines = lines_of(conversation, slide.end)
    to_read = own or usual or (lines[-1].text if lines else "")
    seconds = _SECONDS_AN_ENDING if ended else _SECONDS_A_SLIDE + _SECONDS_A_BYTE * len(to_read.encode())

    count = len(running.scenarios)
    progress = [f"{position.scenario + 1}/{count}"] if count > 1 else []
    if not ended:
        number = max(sum(stop <= position.slide for stop in stops), 1)
        progress.append(tr("Step {number} of {count}", number=number, count=len(stops) - 1))

    def controls() -> None:
        _workings_switch(running)
        take_over = guarded(lambda: play_url.show(running.take_over()))
        st.button(tr("Take over"), icon=":material/back_hand:", on_click=take_over)

    _bar(running, stage.title if stage.shows_workings else "", " · ".join(progress), seconds, controls)
    entries = conversation.history.entries
    is_still_talking = any(
        n >= slide.end and entries[n].record == slide.record for n in _bubble_entries(conversation)
    )
    buttons = [] if is_still_talking else list(map(Offer, buttons_after(conversation, slide.record)))
    look = f"banner {look}" if stage.shows_workings else ""
    slide_view(
        stage,
        conversation,
        slide,
        ended,
        lambda: phone_screen(stage.look, lines, buttons, str(position)),
        lambda: slide_caption(usual, look, own, position, running.write_caption),
    )


def _live(running: Show, design: Design) -> None:
    if "conversation" not in st.query_params:
        play_url.show(workspace().play.start(running.design_id))
    conversation = play_url.open_conversation(running.design_id)

    def controls() -> None:
        _workings_switch(running)
        again = play_url.action_callback(lambda: workspace().play.start_again(conversation))
        st.button(tr("Start again"), key="anew", on_click=again)
        if running.scenarios:
            back = guarded(lambda: st.query_params.pop("conversation"))
            st.button(tr("Back to the scenario"), icon=":material/undo:", on_click=back)

    stage = Stage(design.named_look, tr("Live"), running.shows_workings)
    _bar(
        running, stage.title if stage.shows_workings else "", "", None, controls, steps=not running.scenarios
    )
    live_conversation(stage, conversation)


def _workings_switch(running: Show) -> None:
    def switched() -> None:
        running.shows_workings = st.session_state["workings"]
        if running.shows_workings:
            st.query_params["workings"] = "1"
        else:
            st.query_params.pop("workings", None)

    st.toggle(tr("Show the workings"), running.shows_workings, key="workings", on_change=switched)


def _bar(
    running: Show,
    title: str,
    progress: str,
    seconds: float | None = None,
    controls: Callable[[], None] = lambda: None,
    steps: bool = True,
) -> None:
    """The presenter's buttons and keys. A show that is playing moves on after `seconds`."""
    moves = {"back": running.back, "play": running.play_or_pause, "next": running.forward} if steps else {}
    presenter_keys({**moves, "leave": _leave}, str(running.position), seconds if running.playing else None)

    def button(command: str, label: str, icon: str, disabled: bool = False) -> None:
        obey = guarded(moves[command])
        st.button(label, key=f"show-{command}", icon=f":material/{icon}:", disabled=disabled, on_click=obey)

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall", key="show-bar"):
        st.html(f'<p class="show-title"><b>{html.escape(title)}</b> <span>{html.escape(progress)}</span></p>')
        controls()
        if steps:
            button("back", trc("show", "Back"), "chevron_left", running.position == OPENING)
            if running.playing:
                button("play", trc("show", "Pause"), "pause")
            elif running.scenarios:
                button("play", trc("show", "Play"), "play_arrow")
            button("next", trc("show", "Next"), "chevron_right", running.position == CLOSING)
        st.button(trc("show", "Close"), icon=":material/close:", type="tertiary", on_click=_leave)


def _leave() -> None:
    st.session_state["leaving"] = True
