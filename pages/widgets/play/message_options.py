"""Play's Options menu: who is talking, attachments and speech, time, overriding and tool outcomes."""

from decimal import Decimal
from functools import partial

import streamlit as st

from designer.analysis.channels import CHANNELS, channel_of
from designer.i18n import commas, tr, tr_noop
from pages.widgets.shell import play_url
from pages.widgets.shell.session import literal, notify, workspace
from simulator import kernel
from simulator.conversation.listing import USUAL_TASK, Key, guest_number
from simulator.workspace import Conversation

_LONGEST_NAME = 80
_THE_ROOM = "room"
_OUTCOMES = {"drawn": tr_noop("Left to chance"), "picked": tr_noop("Picked by the room")}
SPANS = {
    tr_noop("30 seconds"): 30,
    tr_noop("2 minutes"): 120,
    tr_noop("10 minutes"): 600,
    tr_noop("1 hour"): 3600,
    tr_noop("1 day"): 86_400,
}


def options_menu(conversation: Conversation) -> None:
    """A tab for each thing that can be done at this turn."""
    is_open = conversation.carried.can_go_on and not workspace().job
    awaiting = conversation.carried.moment.awaiting if is_open else None
    tabs = [
        (tr("User"), _who, not workspace().job),
        (tr("Attach"), _attach, awaiting in ("message", "event")),
        (tr("Time"), _time, awaiting == "message"),
        (tr("Override"), _override, awaiting is not None),
        (tr("Tools"), _tool_outcomes, True),
    ]
    shown = {label: draw for label, draw, applies in tabs if applies}
    with st.popover(tr("Options"), size="small", key=_key(conversation, "options")), st.container(width=380):
        for tab, draw in zip(st.tabs(list(shown)), shown.values(), strict=True):
            with tab:
                draw(conversation)


def options_in_force(conversation: Conversation) -> None:
    """Says what the closed menu would hide: an unusual user or channel, and what the next message carries."""
    key, design = conversation.listing.key, conversation.current.program.design
    if key != Key(_THE_ROOM, design.settings.channel):
        st.caption(f":material/person: {literal(key_words(conversation, key))}")
    attachment, speech = attachment_and_speech(conversation)
    heard = "" if speech is None else tr("speech heard at {share}", share=f"{speech:.0%}")
    if parts := commas(filter(None, [attachment, heard])):
        st.caption(literal(tr("With the next message: {extras}", extras=parts)))


def key_words(conversation: Conversation, key: Key) -> str:
    channel = channel_of(conversation.current.program.design, key.channel).label
    return " · ".join([_user_words(key.user), tr(channel), *([] if key.task == USUAL_TASK else [key.task])])


def _user_words(user: str) -> str:
    """The room and its guests are stored under English names."""
    if number := guest_number(user):
        return tr("Guest {number}", number=number)
    return tr("the room") if user == _THE_ROOM else user


def attachment_and_speech(conversation: Conversation) -> tuple[str | None, Decimal | None]:
    """The attachment and the speech confidence that the next message carries."""
    attachment = st.session_state.get(_key(conversation, "attachment"), "").strip()
    speech = st.session_state.get(_key(conversation, "speech"), 100)
    return attachment or None, None if speech == 100 else Decimal(speech) / 100


def _key(conversation: Conversation, name: str) -> str:
    """A widget key that changes with each turn, which empties a field and closes a popover."""
    return f"{name}-{play_url.turn_key(conversation)}"


def _who(conversation: Conversation) -> None:
    play, listing, design = workspace().play, conversation.listing, conversation.current.program.design
    user, channel, task = (_key(conversation, name) for name in ("user", "channel", "task"))

    def switch() -> None:
        state = st.session_state
        name = state[user].strip()
        stored = {_user_words(each): each for each in (_THE_ROOM, listing.user)}
        key = Key(
            stored.get(name, name),
            state[channel],
            state[task].strip() or USUAL_TASK,
        )
        play_url.action_callback(
            partial(play.switch_user, conversation, key, play_url.open_in_other_tabs())
        )()

    with st.form(_key(conversation, "key"), border=False):
        st.text_input(tr("User"), _user_words(listing.user), max_chars=_LONGEST_NAME, key=user)
        st.radio(
            tr("Channel"),
            list(CHANNELS),
            list(CHANNELS).index(listing.channel),
            format_func=lambda name: literal(tr(channel_of(design, name).label)),
            horizontal=True,
            key=channel,
        )
        task_name = "" if listing.task == USUAL_TASK else listing.task
        st.text_input(
            tr("Task"), task_name, placeholder=tr("The usual one"), max_chars=_LONGEST_NAME, key=task
        )
        st.caption(tr("Each user, channel and task has its own conversations and its own memory."))
        st.form_submit_button(tr("Switch"), type="primary", on_click=switch)


def _attach(conversation: Conversation) -> None:
    def send_alone() -> None:
        if attachment := attachment_and_speech(conversation)[0]:
            play_url.action_callback(partial(workspace().play.say, conversation, "", attachment))()
        else:
            notify(tr("Type the file's name first."))

    key = partial(_key, conversation)
    st.text_input(
        tr("Name of a mock file"), placeholder="photo.jpg", max_chars=_LONGEST_NAME, key=key("attachment")
    )
    st.slider(tr("Speech confidence"), 0, 100, 100, 5, format="%d%%", key=key("speech"))
    st.caption(tr("Both go with the next message."))
    st.button(tr("Send the file alone"), size="small", key=key("alone"), on_click=send_alone)


def _answer_button(conversation: Conversation, label: str, answer: kernel.Input) -> None:
    give = play_url.action_callback(partial(workspace().play.answer, conversation, answer))
    st.button(tr(label), size="small", key=_key(conversation, label), on_click=give)


def _time(conversation: Conversation) -> None:
    _answer_button(conversation, tr_noop("Stay silent"), kernel.Silence())
    st.caption(tr("Let time pass"))
    with st.container(horizontal=True, gap="xsmall"):
        for label, seconds in SPANS.items():
            _answer_button(conversation, label, kernel.TimePasses(Decimal(seconds)))


def _override(conversation: Conversation) -> None:
    st.markdown(
        tr(
            "An operator can step in, on the record. Type in the chat:\n"
            "- `/override` to skip this step\n"
            "- `/override to <box>` to go there\n"
            "- `/override <variable> = <value>` to set it"
        )
    )
    _answer_button(conversation, tr_noop("Skip this step"), kernel.Override(skip=True))


def _tool_outcomes(_: Conversation) -> None:
    picked = st.radio(
        tr("Tool outcomes are"),
        list(_OUTCOMES),
        format_func=lambda name: tr(_OUTCOMES[name]),
        key="outcomes",
        persist_state="session",
    )
    workspace().play.room_picks_outcomes = picked == "picked"
