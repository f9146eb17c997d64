"""A live conversation on the Present page, in which someone in the room plays the user."""

from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from designer.i18n import sentences, tr
from pages.widgets.present.slide_view import is_long, slide_view
from pages.widgets.shell import play_url
from pages.widgets.shell.fragments import redrawn_every
from pages.widgets.shell.session import literal, workspace
from simulator.presentation.captions import caption
from simulator.presentation.slides import Slide, slides_of
from simulator.workspace import Conversation
from simulator.workspace.play import PlayResult
from simulator.workspace.reply_buttons import offers_in, ways_to_end_the_wait

_POLL_SECONDS = 0.25


def live_conversation(conversation: Conversation) -> None:
    busy, slides = bool(workspace().job), slides_of(conversation.history)
    if busy:
        words = tr("The model is working…")
    elif not conversation.carried.can_go_on:
        words = tr("The agent has just been changed. Start again to try it.")
    else:
        words = _last_turn(conversation, slides)
    over = conversation.history.moment.over
    slide_view(conversation, slides[-1], words, over, partial(_answering, conversation, busy))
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
    if history.moment.awaiting == "choice":
        captions[-1] = sentences(captions[-1], tr("Pick what happens next."))
    while len(captions) > 2 and is_long(sentences(*captions)):
        del captions[1]
    return sentences(*captions)


@redrawn_every(_POLL_SECONDS)
def _wait_for_the_model() -> None:
    if (job := workspace().job) is None or job.done:
        st.rerun()


def _answering(conversation: Conversation, busy: bool) -> None:
    is_open = conversation.carried.can_go_on and not busy
    with st.container(horizontal=True, gap="xsmall", key="offers"):
        for number, (label, act) in enumerate(_offers(conversation) if is_open else ()):
            key = f"offer-{play_url.turn_key(conversation)}-{number}"
            st.button(literal(label) or "…", key=key, on_click=play_url.action_callback(act))
    listening = is_open and conversation.carried.moment.awaiting in ("message", "event")
    play_url.chat_box(conversation, tr("Type a message"), not (listening or busy))


def _offers(conversation: Conversation) -> Iterator[tuple[str, Callable[[], PlayResult]]]:
    play, awaiting = workspace().play, conversation.carried.moment.awaiting
    for offer in offers_in(conversation):
        yield offer.label, partial(play.take, conversation, offer)
    if awaiting == "attempt":
        yield tr("Draw by weight"), partial(play.draw_outcome, conversation)
    if awaiting == "event":
        for label, answer in ways_to_end_the_wait(conversation):
            yield label, partial(play.answer, conversation, answer)
