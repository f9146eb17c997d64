"""The popovers above the message box: who is talking, attachments and speech, and overriding."""

from decimal import Decimal
from functools import partial

import streamlit as st

from designer.analysis.channels import CHANNELS, channel_of
from designer.i18n import commas, tr
from pages.widgets.shell import play_url
from pages.widgets.shell.session import literal, notify, workspace
from simulator import kernel
from simulator.conversation.listing import USUAL_TASK, Key, guest_number
from simulator.workspace import Conversation

_LONGEST_NAME = 80
_THE_ROOM = "room"


def message_options(conversation: Conversation) -> None:
    awaiting = conversation.carried.moment.awaiting if conversation.carried.can_go_on else None
    with st.container(horizontal=True, wrap=False, key="extras", gap="small"):
        _who(conversation)
        if awaiting in ("message", "event"):
            _attach(conversation)
        if awaiting:
            _override(conversation)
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

    label = literal(key_words(conversation, listing.key))
    with (
        st.popover(
            label, icon=":material/person:", type="tertiary", size="small", key=_key(conversation, "who")
        ),
        st.form(_key(conversation, "key"), border=False, width=300),
    ):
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
    with st.popover(
        tr("Attach"), icon=":material/attach_file:", type="tertiary", size="small", key=key("attach")
    ):
        st.text_input(
            tr("Name of a mock file"), placeholder="photo.jpg", max_chars=_LONGEST_NAME, key=key("attachment")
        )
        st.slider(tr("Speech confidence"), 0, 100, 100, 5, format="%d%%", key=key("speech"))
        st.caption(tr("Both go with the next message."))
        st.button(tr("Send the file alone"), size="small", key=key("alone"), on_click=send_alone)


def _override(conversation: Conversation) -> None:
    skip = play_url.action_callback(
        partial(workspace().play.answer, conversation, kernel.Override(skip=True))
    )
    key = partial(_key, conversation)
    with st.popover(
        tr("Override"), icon=":material/skip_next:", type="tertiary", size="small", key=key("override")
    ):
        st.markdown(
            tr(
                "An operator can step in, on the record. Type in the chat:\n"
                "- `/override` to skip this step\n"
                "- `/override to <box>` to go there\n"
                "- `/override <variable> = <value>` to set it"
            )
        )
        st.button(tr("Skip this step"), size="small", key=key("skip"), on_click=skip)
