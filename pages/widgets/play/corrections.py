"""Correcting a misread message: the line under it in the chat, and the dialog."""

import streamlit as st

from designer.errors import InputError
from designer.expressions.dates import EXAMPLES
from designer.formats.form_values import write_typed
from designer.i18n import commas, tr
from designer.model import Design
from designer.model.consent import agreement
from designer.values import Value, show
from pages.widgets.components.feed import Action, Item
from pages.widgets.components.fix_effects import effect_line
from pages.widgets.components.labels import intent_labels, meaning_words
from pages.widgets.shell import play_url
from pages.widgets.shell.session import literal, workspace
from simulator.conversation.history import Entry
from simulator.kernel import Message, Node
from simulator.kernel.trace import Heard, Took
from simulator.narratives import Correction
from simulator.workspace import Conversation
from simulator.workspace.corrections import message_at, value_from, words_for

_MOST_SHORTCUTS = 3


def reading_line(conversation: Conversation, entry: Entry, heard: Heard, is_latest: bool) -> Item | None:
    """How a typed message was read, with every other intent a click away."""
    record = conversation.history.records[entry.record]
    message = record.answer
    if not isinstance(message, Message) or not message.source or not message.text:
        return None
    program = conversation.current.program
    design, node = program.design, program.nodes.get(conversation.history.state_at(entry.step))
    expected, intents = _intents(design, node)
    choices = tuple(
        Action(label, f"correct:{entry.record}:{name}")
        for name, label in intents.items()
        if name not in heard.events
    )
    missed = "no_match" in heard.events
    shortcuts = choices[: len(expected)] if missed and is_latest and len(expected) <= _MOST_SHORTCUTS else ()
    words = meaning_words(conversation, entry.record, message.meaning)
    words = words or (tr("an attachment") if heard.attachment else "")
    text = _how_it_was_read("" if missed else words, message.source)
    taken = [each.arrow for each in record.happenings if isinstance(each, Took)]
    if missed and message.source != "room" and node and node.catch_all and node.catch_all.key in taken:
        text = tr("Any reply is accepted here")
    if message.speech is not None:
        unclear = message.speech < conversation.program_at(entry.record).design.settings.min_confidence
        speech = f"{message.speech:.0%}"
        if unclear:
            return Item(tr("Speech heard at {share}, too unclear to act on", share=speech), "note reading")
        text = tr("{reading} (speech {share})", reading=text, share=speech)
    if held := [design.label_of("variables", n) for n, why in heard.dropped.items() if why == "to_confirm"]:
        text = tr(
            "{reading}. {variables} is not changed until the user confirms",
            reading=text,
            variables=commas(held),
        )
    actions = tuple(Action(tr("Meant “{intent}”?", intent=choice.text), choice.value) for choice in shortcuts)
    if node and node.catch_all and design.intents.keys() & node.named_events & set(heard.events):
        onward = design.label_of("states", node.catch_all.arrow.to)
        ordinary = tr("An ordinary reply: go on to “{state}”", state=onward)
        choices = (Action(ordinary, f"correct:{entry.record}:"), *choices)
    if set(program.collected) - program.secrets:
        choices = (Action(tr("A detail, such as a name or a date…"), f"details:{entry.record}"), *choices)
    if workspace().play.undoable_correction(conversation) == entry.record:
        actions = (Action(tr("Undo the correction"), "uncorrect"), *actions)
    return Item(text, "note reading", actions=actions, choices=(Action(tr("Correct it…"), ""), *choices))


def _intents(design: Design, node: Node | None) -> tuple[dict[str, str], dict[str, str]]:
    """Intent labels: those that the box has an arrow or a task for, and then all, with those first."""
    offered = {agreement(route.label) or route.label: route.label for route in node.offers} if node else {}
    named = [event for route in node.guarded for event in route.arrow.event] if node else []
    named += [task.intent for task in design.tasks.values()] if node and node.is_menu else []
    intents = intent_labels(design)
    expected = offered | {name: intents[name] for name in named if name in intents}
    return expected, expected | intents | offered


def _how_it_was_read(meaning: str, source: str) -> str:
    by_model = source == "llm"
    if source == "room":
        return tr("Corrected here only: {meaning}", meaning=meaning or tr("no request and no detail"))
    if not meaning:
        return tr("Not understood by the model") if by_model else tr("Not understood")
    if by_model:
        return tr("Understood by the model: {meaning}", meaning=meaning)
    return tr("Understood: {meaning}", meaning=meaning)


def ask_what_was_meant(conversation: Conversation, likeliest: Correction) -> None:
    st.session_state["correcting"] = play_url.turn_key(conversation), likeliest


def ask_for_details(conversation: Conversation, record: int) -> None:
    meaning = message_at(conversation, record).meaning
    counted = meaning.confidence >= conversation.program_at(record).design.settings.min_confidence
    ask_what_was_meant(conversation, Correction(record, meaning.intent if counted else None))


def correction_dialog(conversation: Conversation) -> None:
    turn, likeliest = st.session_state.get("correcting", ("", None))
    if turn == play_url.turn_key(conversation):
        st.dialog(tr("What did it mean?"), on_dismiss=_close)(_form)(conversation, likeliest)


def _close() -> None:
    st.session_state.pop("correcting", None)
    st.session_state.pop("harmful-correction", None)


def _form(conversation: Conversation, likeliest: Correction) -> None:
    program, record = conversation.current.program, likeliest.record
    design, message = program.design, message_at(conversation, record)
    node = program.nodes.get(conversation.history.records[record - 1].moment.state)
    text, read = (
        conversation.secrets.text(message.text or ""),
        message.meaning.unsure | message.meaning.values,
    )
    st.text(f"“{text}”")
    intents = {"": tr("No request, only an answer")} | _intents(design, node)[1]
    current = likeliest.intent or ""
    current = current if current in intents else agreement(current) or ""
    intent = st.selectbox(
        tr("The user meant"), list(intents), list(intents).index(current), format_func=intents.__getitem__
    )

    names = [name for name in design.variables if name in program.collected and name not in program.secrets]
    shown = conversation.shown(record, read | likeliest.values)
    near = [name for name in names if name in shown or (node and name in node.state.collect)] or names[:3]
    given = {name: _field(design, name, shown.get(name)) for name in near}
    if rest := [name for name in names if name not in near]:
        with st.expander(tr("Other details")):
            given |= {name: _field(design, name, None) for name in rest}
    try:
        values = {
            name: value if _is_a_choice(design, name) else value_from(design, name, str(value))
            for name, value in given.items()
        }
    except InputError as error:
        st.error(literal(str(error)))
        values = None
    stored = conversation.shown(record, message.meaning.values)
    changed = {
        name: value
        for name, value in (values or {}).items()
        if write_typed(value) != write_typed(stored.get(name)) or name in message.meaning.unsure
    }
    said_as = {
        name: st.text_input(literal(tr("The words that meant “{option}”", option=show(value))), words)
        for name, value in changed.items()
        if _is_a_choice(design, name)
        and value is not None
        and (words := words_for(text, design, name, value))
    }
    meant = Correction(record, intent or None, changed)
    is_pressed = st.button(tr("Correct and replay"), type="primary", disabled=values is None)
    if is_pressed and _is_harmless(conversation, meant, said_as):
        _correct_and_close(conversation, meant, said_as)
    turn, doubted, effect = st.session_state.get("harmful-correction", ("", None, None))
    if (turn, doubted) == (play_url.turn_key(conversation), meant):
        effect_line(effect, "correction")
        if st.button(tr("Apply anyway")):
            _correct_and_close(conversation, meant, said_as)


def correct_if_harmless(conversation: Conversation, meant: Correction) -> None:
    """A correction teaches the design, so one that would harm it opens the dialog, which says how."""
    if _is_harmless(conversation, meant, {}):
        play = workspace().play
        play_url.action_callback(lambda: play.correct(conversation, meant))()
    else:
        ask_what_was_meant(conversation, meant)


def _is_harmless(conversation: Conversation, meant: Correction, said_as: dict[str, str]) -> bool:
    """A harmful one is remembered with its effect, for the dialog to show."""
    if effect := workspace().fixes.harm_of_correction(conversation, meant, said_as):
        st.session_state["harmful-correction"] = play_url.turn_key(conversation), meant, effect
        return False
    return True


def _correct_and_close(conversation: Conversation, meant: Correction, said_as: dict[str, str]) -> None:
    _close()
    play = workspace().play
    play_url.action_callback(lambda: play.correct(conversation, meant, said_as))()
    st.rerun()


def _is_a_choice(design: Design, name: str) -> bool:
    return bool(design.variables[name].options) and design.variables[name].type != "list"


def _field(design: Design, name: str, value: Value) -> Value:
    """The option that is picked, or else the text that is typed."""
    variable, label = design.variables[name], literal(design.label_of("variables", name))
    key, empty = f"meant-{name}", tr("Not in this message")
    if not _is_a_choice(design, name):
        form = EXAMPLES.get(variable.type)
        hint = tr("Not in this message, or like {form}", form=form) if form else empty
        return st.text_input(label, write_typed(value), key=key, placeholder=hint)
    options = [None, *variable.options]
    picked = st.selectbox(
        label,
        range(len(options)),
        options.index(value) if value in options else 0,
        format_func=lambda place: show(options[place]) if place else empty,
        key=key,
    )
    return options[picked]
