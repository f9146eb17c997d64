"""The buttons and the message box that give a conversation its next input."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Literal

import streamlit as st

from designer.formats.form_values import read_typed
from designer.i18n import commas, sentences, tr, tr_noop, trc
from designer.values import Value, shortened
from pages.widgets.components.form import by_label
from pages.widgets.play.message_options import SPANS, attachment_and_speech, options_in_force
from pages.widgets.play.model_controls import model_controls
from pages.widgets.shell import play_url
from pages.widgets.shell.session import guarded, literal, workspace
from simulator import kernel
from simulator.conversation.suggested_replies import outside_events, suggested_replies
from simulator.kernel.trace import Ended
from simulator.narratives.names import labelled
from simulator.workspace import Conversation
from simulator.workspace.approvals import Ruling, rulings_among
from simulator.workspace.play import PlayResult
from simulator.workspace.reply_buttons import agents_buttons, ways_to_end_the_wait

_RULINGS: dict[Ruling, tuple[str, str]] = {
    "approve": (tr_noop("Approve"), ":material/check:"),
    "reject": (tr_noop("Reject"), ":material/close:"),
}
_LONGEST_CAPTION = 130
_ABSENCES = {
    tr_noop("1 hour"): 1,
    tr_noop("3 hours"): 3,
    tr_noop("1 day"): 24,
    tr_noop("2 days"): 48,
    tr_noop("1 week"): 168,
}


def controls(conversation: Conversation) -> None:
    with st.container(key="controls", gap="xsmall"):
        if not workspace().job:
            _buttons(conversation)
            options_in_force(conversation)
    _message_box(conversation, tr("Type as the user, or /override"), tr("Pick one above, or type /override"))


def agents_controls(conversation: Conversation) -> None:
    """Only what the agent itself offers or waits for, and the message box."""
    carried = conversation.carried
    with st.container(key="controls", gap="xsmall"):
        if not workspace().job and carried.can_go_on and not carried.moment.over:
            _Offers(conversation, suggests=False).draw()
    last = conversation.history.entries[-1].happening
    ran_off = isinstance(last, Ended) and last.reason == "no_arrows"
    at_the_end = tr("Draw the next box to go on") if ran_off else ""
    _message_box(conversation, tr("Type as the user"), tr("Pick one above"), at_the_end)


def _message_box(conversation: Conversation, to_speak: str, to_pick: str, at_the_end: str = "") -> None:
    moment, busy = conversation.carried.moment, bool(workspace().job)
    listening = busy or (conversation.carried.can_go_on and not moment.over)
    hint = (
        (at_the_end or tr("The conversation is over")) if moment.over else tr("Replay it, or start a new one")
    )
    if listening:
        hint = to_speak if busy or moment.awaiting in ("message", "event") else to_pick
    play_url.chat_box(conversation, hint, not listening, partial(attachment_and_speech, conversation))


def _buttons(conversation: Conversation) -> None:
    if conversation.is_outdated:
        _design_changed(conversation)
    if conversation.carried.moment.over:
        _after_the_end(conversation)
    elif conversation.carried.can_go_on:
        _Offers(conversation, suggests=True).draw()
    model_controls(conversation)


def _design_changed(conversation: Conversation) -> None:
    carried, design = conversation.carried, conversation.current.program.design
    cleared = commas(design.label_of("variables", name) for name in carried.cleared)
    first, *others = conversation.coming_changes or [""]
    words = shortened(first, _LONGEST_CAPTION)
    if others:
        words = sentences(words, tr("And {count} more.", count=len(others)))
    if not carried.can_go_on:
        words = sentences(tr("The box where this waits has changed."), words)
    elif conversation.listing.origin != "review" or not first:
        words = sentences(tr("The design has changed."), words)
    if cleared:
        words = sentences(words, tr("It no longer allows the value of: {variables}.", variables=cleared))
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        st.caption(literal(words))
        replay = guarded(lambda: play_url.show_result(workspace().play.replay(conversation)))
        st.button(tr("Replay on it"), size="small", icon=":material/replay:", on_click=replay)


def _after_the_end(conversation: Conversation) -> None:
    play = workspace().play
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        again = play_url.action_callback(lambda: play.start_again(conversation))
        st.button(tr("Start again"), type="primary", on_click=again)
        _menu(conversation, tr_noop("Come back after"), _ABSENCES, kernel.ComeBack)


def _menu(
    conversation: Conversation,
    label: str,
    amounts: dict[str, int],
    answer: Callable[[Decimal], kernel.Input],
) -> None:
    key = f"{label}-{play_url.turn_key(conversation)}"

    def give() -> None:
        if amount := amounts.get(st.session_state[key]):
            play_url.action_callback(
                partial(workspace().play.answer, conversation, answer(Decimal(amount)))
            )()

    st.menu_button(
        tr(label),
        list(amounts),
        format_func=tr,
        key=key,
        on_click=give,
        size="medium" if answer is kernel.ComeBack else "small",
    )


class _Offers:
    """The buttons for the awaited input. Their keys name the turn, so a double click counts once."""

    def __init__(self, conversation: Conversation, suggests: bool) -> None:
        self.conversation, self.play, self.suggests = conversation, workspace().play, suggests
        self.program, self.moment = conversation.current.program, conversation.carried.moment
        self.question = play_url.turn_key(conversation)
        self.count = 0

    def draw(self) -> None:
        row = partial(st.container, horizontal=True, gap="xsmall", vertical_alignment="center")
        if self.moment.awaiting == "event":
            with st.container(key="seat", gap="xsmall"):
                self._operator_reply()
                with row():
                    self._events()
        with row(key="offers"):
            self._offers()

    def _offers(self) -> None:
        program, moment = self.program, self.moment
        if moment.awaiting == "choice":
            box = program.design.label_of("states", moment.state)
            st.caption(literal(tr("The room decides: {box}", box=box)))
        for route in self.conversation.open_choices:
            self._answer(route.label, kernel.Choose(route.key), strong=True)
        if attempt := self.conversation.open_attempt:
            self._outcomes(attempt.capability, attempt.odds)
        if moment.awaiting in ("message", "event"):
            sent_with = attachment_and_speech(self.conversation)
            for offer in agents_buttons(self.conversation):
                message = kernel.Message(
                    offer.meaning or kernel.Meaning(), offer.label, None, None, *sent_with
                )
                self._answer(offer.label, message, strong=True)
            for reply in suggested_replies(program, moment) if self.suggests else ():
                self._button(reply, partial(self.play.say, self.conversation, reply, *sent_with))
            # Where no arrow waits for silence, it is rare, and only under Options.
            arrows = program.nodes[moment.state].guarded
            if moment.awaiting == "message" and any("no_input" in route.events for route in arrows):
                self._answer(tr("Stay silent"), kernel.Silence(), icon=":material/volume_off:")

    def _button(
        self, label: str, act: Callable[[], PlayResult], strong: bool = False, icon: str | None = None
    ) -> None:
        self.count += 1
        look: Literal["primary", "secondary"] = "primary" if strong else "secondary"
        key = f"offer-{self.question}-{self.count}"
        st.button(
            literal(label) or "…",
            key=key,
            on_click=play_url.action_callback(act),
            type=look,
            icon=icon,
            size="small",
        )

    def _answer(
        self, label: str, answer: kernel.Input, strong: bool = False, icon: str | None = None
    ) -> None:
        self._button(label, partial(self.play.answer, self.conversation, answer), strong, icon)

    def _outcomes(self, capability: str, odds: dict[str, Decimal]) -> None:
        design, total = self.program.design, sum(odds.values())
        tool = design.label_of("capabilities", capability)
        st.caption(literal(tr("How does {tool} turn out?", tool=tool)))
        for name, result in self.program.tools[capability].results.items():
            chance = f" · {odds[name] / total:.0%}" if name in odds else ""
            self._answer(
                (result.outcome.label or design.event_label(name)) + chance,
                kernel.ToolResult(name),
                strong=True,
            )
        self._button(
            tr("Leave it to chance"),
            partial(self.play.draw_outcome, self.conversation),
            icon=":material/casino:",
        )

    def _operator_reply(self) -> None:
        handoff, key = self.program.nodes[self.moment.state].state.handoff, f"operator-{self.question}"

        def reply() -> None:
            answer = kernel.OperatorReply(st.session_state[key].strip())
            play_url.action_callback(partial(self.play.answer, self.conversation, answer))()

        with st.form(f"{key}-form", border=False), st.container(horizontal=True, wrap=False, gap="xsmall"):
            st.text_input(
                tr("Operator's reply"),
                key=key,
                placeholder=tr("Reply as {role}…", role=(handoff and handoff.to) or tr("the operator")),
                label_visibility="collapsed",
            )
            st.form_submit_button(trc("send as operator", "Reply"), on_click=reply)

    def _events(self) -> None:
        events = outside_events(self.program, self.moment)
        rulings = {event: ruling for ruling, event in rulings_among(events).items()}
        for label, answer in ways_to_end_the_wait(self.conversation):
            if isinstance(answer, kernel.TimePasses):
                self._answer(label, answer, icon=":material/timer:")
            elif ruling := rulings.get(answer.name):
                word, icon = _RULINGS[ruling]
                is_the_word = label.casefold() in (ruling, ruling.removesuffix("e") + "ed", tr(word))
                self._answer(tr(word) if is_the_word else labelled(tr(word), label), answer, True, icon)
            else:
                self._answer(label, answer, strong=True, icon=":material/bolt:")
        _menu(self.conversation, tr_noop("Let time pass"), SPANS, kernel.TimePasses)
        with st.popover(tr("Another event"), size="small"), st.form(f"event-{self.question}", border=False):
            self._any_event()

    def _any_event(self) -> None:
        variables = {name: v for name, v in self.program.design.variables.items() if not v.formula}
        ids = by_label({name: variable.label or name for name, variable in variables.items()})
        st.text_input(tr("What happens"), key="event-name", required=True)
        st.selectbox(
            trc("event", "It sets"),
            list(ids),
            None,
            key="event-variable",
            placeholder=trc("no variable", "Nothing"),
        )
        st.text_input(trc("new value", "To"), key="event-value")

        def send() -> None:
            entries: dict[str, Value] = {}
            if name := ids.get(st.session_state["event-variable"]):
                entries[name] = read_typed(st.session_state["event-value"], variables[name].type)
            event = kernel.OutsideEvent(st.session_state["event-name"].strip(), entries)
            play_url.action_callback(partial(self.play.answer, self.conversation, event))()

        st.form_submit_button(tr("Send"), on_click=guarded(send))
