"""The transcript."""

from dataclasses import replace

from designer.values import show
from pages.widgets.feed import Action, Item, feed
from pages.widgets.play import place
from pages.widgets.play.handoff import handoff_card
from pages.widgets.play.words import ENDINGS, duration, values_words
from pages.widgets.session import workspace
from simulator.history import Entry
from simulator.kernel import Choose
from simulator.kernel import happenings as h
from simulator.workspace import Conversation

# Earlier lines can still be read step by step, in the inspector.
_MOST_LINES = 300


def transcript(conversation: Conversation) -> None:
    entries = conversation.history.entries
    since = max((entry.record for entry in entries if isinstance(entry.happening, h.Heard)), default=0)
    answered = any(isinstance(entry.happening, h.Said) for entry in entries if entry.record >= since)
    items = []
    for number, entry in enumerate(entries):
        if item := _line(conversation, number, entry):
            aside = isinstance(entry.happening, h.Attempted) or (
                answered and isinstance(entry.happening, h.Entered)
            )
            items.append(replace(item, look=f"{item.look} past") if entry.record < since or aside else item)
    if conversation.history.moment.awaiting == "event":
        items.append(Item("The agent is waiting, and does not answer.", "note", "…"))
    if len(items) > _MOST_LINES:
        items[:-_MOST_LINES] = [
            Item(f"{len(items) - _MOST_LINES} earlier lines are in the timeline.", "note")
        ]

    def picked(value: str) -> None:
        action, _, number = value.partition(":")
        if action == "rewind":
            place.show(workspace().stage.rewind(conversation, int(number)))
        elif action == "wrong":
            workspace().stage.mark_wrong(conversation, int(number))
            place.show_story(int(number))
        else:
            place.show_story()

    feed("chat", "chat", items, picked, latest=f"{conversation.heading.id}:{len(conversation.log)}")


def _line(conversation: Conversation, number: int, entry: Entry) -> Item | None:
    history, secrets, happening = conversation.history, conversation.secrets, entry.happening
    design = conversation.program_at(entry.record).design
    marked = number in conversation.objections
    wrong = (Action("Marked wrong: see why" if marked else "That was wrong", f"wrong:{number}"),)
    flagged = " wrong" if marked else ""
    rewind = (
        Action("Rewind", f"rewind:{entry.record - 1}", "Go back to before this, and try something else"),
    )
    why = (Action("See why", "story"),)
    match happening:
        case h.Said():
            return Item(happening.text, f"agent{flagged}", actions=wrong)
        case h.Heard(meaning=None):
            return Item("(says nothing)", "user", actions=rewind)
        case h.Heard(meaning=meaning) if meaning:
            meant = [
                design.event_label(meaning.intent or ""),
                values_words(design, secrets.values(meaning.values)),
            ]
            text = (
                secrets.text(happening.text)
                if happening.text
                else f"({'; '.join(filter(None, meant)) or 'gibberish'})"
            )
            return Item(text, "user", actions=rewind)
        case h.Entered() if _shows_only_by_its_label(conversation, entry):
            return Item(design.label_of("states", happening.state), f"note{flagged}", "▸", actions=wrong)
        case h.Took() if history.records[entry.record].answer == Choose(happening.arrow) and _opens_record(
            conversation, number
        ):
            route = conversation.program_at(entry.record).route(happening.source, happening.arrow)
            return Item(route.label if route else "", "note", "The room chose", actions=rewind)
        case h.Attempted():
            outcome = design.event_label(happening.outcome, history.state_at(entry.step))
            tool = design.label_of("capabilities", happening.capability)
            look = "note bad" if happening.result in ("error", "empty") else "note"
            return Item(outcome, look, f"{tool}:", actions=() if happening.missing else rewind)
        case h.Arrived():
            return Item(design.event_label(happening.event), "note", "Event:", actions=rewind)
        case h.Waited():
            return Item(f"{duration(happening.seconds)} passed", "note")
        case h.CameBack():
            how = "and goes on" if happening.resumed else "to a new conversation"
            return Item(f"The user comes back after {show(happening.hours)} h, {how}", "note", actions=rewind)
        case h.HandedOff():
            return Item(
                handoff_card(conversation, happening, number),
                "card",
                f"Handoff to {happening.to or 'a person'}",
            )
        case h.Violated():
            return Item(
                design.label_of("constraints", happening.constraint),
                "note bad",
                "Constraint broken:",
                actions=why,
            )
        case h.Ended():
            sign, words, look = ENDINGS[happening.outcome]
            is_last = entry is history.entries[-1] and conversation.narrative() is not None
            return Item(words, f"ending {look}", sign, actions=why if is_last else ())
    return None


def _shows_only_by_its_label(conversation: Conversation, entry: Entry) -> bool:
    """A box that says nothing and calls nothing, unless it is an ask that was passed over."""
    step = conversation.history.steps[entry.step - 1]
    passed_over = not step.all(h.Heard) and any(tried.events == ("filled",) for tried in step.all(h.Tried))
    return not (step.has(h.Said, h.Attempted) or passed_over)


def _opens_record(conversation: Conversation, number: int) -> bool:
    entries = conversation.history.entries
    return entries[number - 1].record != entries[number].record
