"""A live conversation on the Present page, in which someone in the room plays the customer."""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from designer.i18n import sentences, tr
from pages.widgets.components.phone import lines_of, phone_screen, status_lines
from pages.widgets.present.caption import is_long, slide_caption
from pages.widgets.present.slide_view import Stage, slide_view, verdict_caption
from pages.widgets.shell import play_url
from pages.widgets.shell.fragments import redrawn_every
from pages.widgets.shell.session import literal, workspace
from simulator.presentation.captions import caption
from simulator.presentation.slides import Slide, slides_of
from simulator.workspace import Conversation
from simulator.workspace.play import PlayResult
from simulator.workspace.reply_buttons import Offer, offers_in, ways_to_end_the_wait

_POLL_SECONDS = 0.25


def live_conversation(stage: Stage, conversation: Conversation) -> None:
    busy, slides, over = (
        bool(workspace().job),
        slides_of(conversation.history),
        conversation.history.moment.over,
    )
    is_open = conversation.carried.can_go_on and not busy

    def take(offer: Offer) -> None:
        play_url.action_callback(partial(workspace().play.take, conversation, offer))()

    def on_the_phone() -> None:
        lines, offers = lines_of(conversation) + status_lines(conversation), offers_in(conversation)
        phone_screen(
            stage.look, lines, [] if busy else offers, play_url.turn_key(conversation), take, typing=busy
        )
        listening = is_open and conversation.carried.moment.awaiting in ("message", "event")
        play_url.chat_box(conversation, tr("Type a message"), not (listening or busy))

    def beside_it() -> None:
        look, words = verdict_caption(conversation) if over else ("", tr("Try it, in your own words."))
        if stage.shows_workings and not over:
            words = tr("The model is working…") if busy else _last_turn(conversation, slides)
        slide_caption(words, f"banner {look}" if stage.shows_workings else "")
        if is_open and (events := list(_outside_events(conversation))):
            with st.container(horizontal=True, gap="xsmall", key="offers"):
                for number, (label, act) in enumerate(events):
                    key = f"offer-{play_url.turn_key(conversation)}-{number}"
                    st.button(literal(label) or "…", key=key, on_click=play_url.action_callback(act))

    slide_view(stage, conversation, slides[-1], over, on_the_phone, beside_it)
    if busy:
        _wait_for_the_model()


def _last_turn(conversation: Conversation, slides: list[Slide]) -> str:
    """The caption for the last turn. A long one loses its middle sentences."""
    history = conversation.history
    turn = max(
        (n for n, record in enumerate(history.records[:-1]) if record.moment.awaiting != "attempt"),
        default=-1,
    )
    told = [slide for slide in slides if slide.record > turn] or slides[-1:]
    captions = [caption(conversation, slide) for slide in told]
    while len(captions) > 2 and is_long(sentences(*captions)):
        del captions[1]
    return sentences(*captions)


@redrawn_every(_POLL_SECONDS)
def _wait_for_the_model() -> None:
    if (job := workspace().job) is None or job.done:
        st.rerun()


def _outside_events(conversation: Conversation) -> Iterator[tuple[str, Callable[[], PlayResult]]]:
    """What the presenter decides, and no customer could."""
    play, awaiting = workspace().play, conversation.carried.moment.awaiting
    if awaiting == "attempt":
        yield tr("Leave it to chance"), partial(play.draw_outcome, conversation)
    if awaiting == "event":
        for label, answer in ways_to_end_the_wait(conversation):
            yield label, partial(play.answer, conversation, answer)
