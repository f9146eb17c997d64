"""The chat transcript on the Play page, and beside Flow's canvas."""

from dataclasses import replace
from functools import partial
from itertools import groupby

import streamlit as st

from designer.analysis.labels import duration
from designer.i18n import tr, tr_noop
from designer.values import show
from pages.widgets.components.feed import Action, Item, feed
from pages.widgets.components.labels import attachment_tags, meaning_words
from pages.widgets.play import corrections, step_details
from pages.widgets.play.model_calls import fallback_note
from pages.widgets.play.replies import reply_item, rewind_action, with_pencil, with_thumbs
from pages.widgets.shell import play_url
from pages.widgets.shell.fragments import redrawn_every
from pages.widgets.shell.session import workspace
from simulator.conversation.event_words import repair_words, result_words, task_event_words
from simulator.conversation.history import Entry
from simulator.conversation.verdict import VERDICTS, failed_requests, verdict_of
from simulator.kernel import Choose, Message
from simulator.kernel import trace as h
from simulator.narratives import Correction
from simulator.workspace import Conversation

# The chat shows the latest records, and more of them at each click, until the next turn.
_LATEST_RECORDS, _MORE_RECORDS = 24, 100
_AROUND_A_LOOP = 6
_POLL_SECONDS = 0.25


def transcript(conversation: Conversation, beside_the_canvas: bool = False) -> None:
    """Beside the canvas, edits are not told, and a story opens in Play."""
    if workspace().job:
        _while_the_model_works(conversation, beside_the_canvas)
    else:
        _show(conversation, _items(conversation, _records_shown(conversation)), beside_the_canvas)
        corrections.correction_dialog(conversation)


@redrawn_every(_POLL_SECONDS)
def _while_the_model_works(conversation: Conversation, beside_the_canvas: bool) -> None:
    job = workspace().job
    if job is None or job.done:
        st.rerun()
    so_far = [Item(line.text, line.speaker) for line in workspace().play.spoken if line.text]
    earlier = [replace(item, actions=(), choices=()) for item in _items(conversation)]
    working = Item(tr("The model is working…"), "note working")
    _show(conversation, [*earlier, *so_far, working], beside_the_canvas, len(so_far) + 1)


def _records_shown(conversation: Conversation) -> int:
    turn, count = st.session_state.get("chat-unfolded", (None, 0))
    return int(count) if turn == _turn(conversation) else _LATEST_RECORDS


def _turn(conversation: Conversation) -> str:
    return f"{conversation.listing.id}:{len(conversation.log)}"


def _show(
    conversation: Conversation, items: list[Item], beside_the_canvas: bool, lines_under_way: int = 0
) -> None:
    play = workspace().play
    show_story = (
        partial(play_url.show_story_in_play, conversation) if beside_the_canvas else play_url.show_story
    )
    if beside_the_canvas:
        items = [item for item in items if "edit" not in item.look.split()]

    def picked(value: str) -> None:
        action, number, rest = [*value.split(":", 2), "", ""][:3]
        if action == "rewind":
            play_url.show(play.rewind(conversation, int(number)))
        elif action == "correct":
            corrections.correct_if_harmless(conversation, Correction(int(number), rest or None))
        elif action == "details":
            corrections.ask_for_details(conversation, int(number))
        elif action == "uncorrect":
            play_url.show_result(play.undo_correction(conversation))
        elif action in ("up", "down"):
            play.rate(conversation, int(number), good=action == "up")
            if action == "down" and not beside_the_canvas:
                show_story(int(number))
        elif action == "reason":
            if thumb := conversation.thumbs.get(int(number)):
                play.rate(conversation, int(number), thumb.good, rest)
        elif action == "reword":
            workspace().rewording.reword(conversation, int(number), rest)
        elif action == "unreword":
            workspace().rewording.undo(conversation, int(number))
        elif action == "unrate":
            play.unrate(conversation, int(number))
        elif action == "earlier":
            st.session_state["chat-unfolded"] = (
                _turn(conversation),
                _records_shown(conversation) + _MORE_RECORDS,
            )
        elif action == "why":
            show_story(int(number))
        else:
            show_story(None)

    # A thumb on an old reply must not scroll the chat away from it.
    last_is_rated = any(item.field for item in items[-2:])
    feed("chat", "chat", items, picked, latest=f"{_turn(conversation)}:{lines_under_way}:{last_is_rated}")


def _items(conversation: Conversation, most_records: int = _LATEST_RECORDS) -> list[Item]:
    first = max(len(conversation.log) - most_records, 0)
    start = conversation.history.entries_before(first)
    entries = conversation.history.entries[start:]
    since = max((entry.record for entry in entries if isinstance(entry.happening, h.Heard)), default=0)
    answered = any(isinstance(entry.happening, h.Said) for entry in entries if entry.record >= since)
    earlier = Item("", "note", actions=(Action(tr("Show earlier messages"), "earlier"),))
    items = [earlier] if first else step_details.memory_items(conversation)
    shown = enumerate(entries, start)
    for record, numbered in groupby(shown, key=lambda pair: pair[1].record):
        lines = []
        for number, entry in numbered:
            happening, line = entry.happening, _line(conversation, number, entry)
            told: list[Item | None] = [
                *step_details.change_items(conversation, entry),
                *step_details.crossing_items(conversation, entry),
            ]
            is_a_reply = isinstance(happening, h.Said | h.Entered)
            if line and is_a_reply:
                told += with_thumbs(conversation, number, with_pencil(conversation, number, line))
            else:
                told.append(line)
            if isinstance(happening, h.Heard):
                told.append(corrections.reading_line(conversation, entry, happening, record == since))
            told += step_details.knowledge_items(conversation, entry)
            aside = isinstance(happening, h.Attempted) or (answered and isinstance(happening, h.Entered))
            past = " past" if record < since or aside else ""
            lines += [replace(line, look=line.look + past) for line in told if line]
        # Only a loop makes this many lines in one record.
        if len(lines) > 3 * _AROUND_A_LOOP and not any("card" in line.look for line in lines):
            skipped = len(lines) - 2 * _AROUND_A_LOOP
            left_out = tr("{count} more lines like these", count=skipped)
            lines[_AROUND_A_LOOP:-_AROUND_A_LOOP] = [Item(left_out, "note", "…")]
        items += lines
    has_answered = any(isinstance(each, h.Repaired) for each in conversation.history.records[-1].happenings)
    if conversation.history.moment.awaiting == "event" and not has_answered:
        items.append(Item(tr("The agent is waiting, and does not answer."), "note", "…"))
    return items


def _line(conversation: Conversation, number: int, entry: Entry) -> Item | None:
    history, secrets, happening = conversation.history, conversation.secrets, entry.happening
    design = conversation.program_at(entry.record).design
    rewind = rewind_action(f"rewind:{entry.record - 1}")
    why = (Action(tr("See why"), "story"),)
    match happening:
        case h.ModelCall(fell_back=True):
            return fallback_note(happening)
        case h.Said(text=""):
            return Item(happening.instruction, "note", tr("A model would word this:"))
        case h.Said():
            return reply_item(conversation, entry, happening)
        case h.Heard(meaning=None):
            return Item(tr("(says nothing)"), "user", actions=rewind)
        case h.Heard(meaning=meaning) if meaning:
            meant = meaning_words(conversation, entry.record, meaning) or tr("something off topic")
            answer = history.records[entry.record].answer
            played = tr("Persona:") if isinstance(answer, Message) and answer.persona else ""
            files = attachment_tags(secrets, happening.attachment)
            text = secrets.text(happening.text or "") or ("" if files else f"({meant})")
            return Item(text, "user", played, actions=rewind, tags=files)
        case h.Entered(after_task=False) if _shows_only_by_its_label(conversation, entry):
            return Item(design.label_of("states", happening.state), "note", "▸")
        case h.Took() if history.records[entry.record].answer == Choose(happening.arrow) and _opens_record(
            conversation, number
        ):
            route = conversation.program_at(entry.record).route(happening.source, happening.arrow)
            return Item(route.label if route else "", "note", tr("The room chose"), actions=rewind)
        case h.Attempted():
            outcome = result_words(design, happening)
            tool = design.label_of("capabilities", happening.capability)
            look = "note bad" if happening.result in ("error", "empty") else "note"
            lead = (
                tr("{tool}, in the background:", tool=tool)
                if happening.background
                else tr("{label}:", label=tool)
            )
            return Item(outcome, look, lead, actions=() if happening.missing else rewind)
        case h.TaskStarted() | h.TaskEnded():
            sign, words, look = task_event_words(design, happening)
            return Item(words, f"note {look}", sign, actions=why if _has_a_story(conversation, entry) else ())
        case h.Repaired(name=name) if name != "rephrase":
            return Item(repair_words(design, happening), "note", "↻")
        case h.Arrived():
            return Item(design.event_label(happening.event), "note", tr("Event:"), actions=rewind)
        case h.Waited():
            span = duration(happening.seconds)
            return Item(tr("{span} passed", span=span), "note")
        case h.CameBack():
            how = (
                tr_noop("The user comes back after {hours} h, and goes on")
                if happening.resumed
                else tr_noop("The user comes back after {hours} h, to a new conversation")
            )
            return Item(tr(how, hours=show(happening.hours)), "note", actions=rewind)
        case h.HandedOff():
            return step_details.card_item(conversation, entry, happening)
        case h.Planned():
            return step_details.plan_item(conversation, entry, happening)
        case h.Proposed():
            return Item(step_details.proposal_words(design, happening), "note", tr("A yes would store:"))
        case h.OperatorSaid():
            return Item(secrets.text(happening.text), "operator", tr("Operator"), actions=rewind)
        case h.Overridden():
            words = step_details.override_words(conversation, entry, happening)
            return Item(words, "note", tr("Override:"), actions=rewind)
        case h.Violated():
            return Item(
                design.label_of("constraints", happening.constraint),
                "note bad",
                tr("Constraint broken:"),
                actions=why,
            )
        case h.Ended():
            return _ending(conversation, entry)
    return None


def _has_a_story(conversation: Conversation, entry: Entry) -> bool:
    """Whether it is the failure of a requested task, in a conversation that has gone on."""
    event, moment = entry.happening, conversation.history.moment
    failures = [h.TaskEnded(task, "failure") for task in failed_requests(moment)]
    return not moment.over and event in failures


def _ending(conversation: Conversation, entry: Entry) -> Item:
    moment = conversation.history.records[entry.record].moment
    verdict = VERDICTS[verdict_of(conversation.program_at(entry.record), moment)]
    story = conversation.narrative() if entry is conversation.history.entries[-1] else None
    sign, words, look = (story and story.ending) or verdict
    return Item(tr(words), f"ending {look}", sign, actions=(Action(tr("See why"), "story"),) if story else ())


def _shows_only_by_its_label(conversation: Conversation, entry: Entry) -> bool:
    """A box that says nothing and calls nothing, unless it is an ask that was passed over."""
    step = conversation.history.steps[entry.step - 1]
    passed_over = not step.all(h.Heard) and any(tried.events == ("filled",) for tried in step.all(h.Tried))
    return not (step.has(h.Said, h.Attempted, h.Planned, h.TaskStarted, h.TaskEnded) or passed_over)


def _opens_record(conversation: Conversation, number: int) -> bool:
    entries = conversation.history.entries
    return entries[number - 1].record != entries[number].record
