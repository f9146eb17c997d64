"""A conversation as chat bubbles, showing only what its user would see."""

from collections.abc import Iterator

from designer.i18n import tr
from pages.widgets.components.feed import Item
from pages.widgets.components.labels import attachment_tags
from simulator.conversation.history import Entry
from simulator.kernel import Choose, Meaning
from simulator.kernel import trace as h
from simulator.narratives.names import values_words
from simulator.workspace import Conversation

_MOST_ENTRIES = 600


def bubbles(conversation: Conversation, end: int | None = None) -> Iterator[tuple[int, Item]]:
    """Each bubble with its entry index, up to `end`."""
    entries = conversation.history.entries
    end = len(entries) if end is None else end
    for number in range(max(end - _MOST_ENTRIES, 0), end):
        if item := _bubble(conversation, entries[number], entries[number - 1]):
            yield number, item


def _bubble(conversation: Conversation, entry: Entry, before: Entry) -> Item | None:
    history, secrets, program = (
        conversation.history,
        conversation.secrets,
        conversation.program_at(entry.record),
    )
    match happening := entry.happening:
        case h.Said(text=text) if text:
            return Item(secrets.text(text), "agent")
        case h.Entered() if _has_only_its_label(conversation, entry):
            return Item(f"▸ {program.design.label_of('states', happening.state)}", "agent")
        case h.Heard(meaning=None):
            return Item(tr("(says nothing)"), "user")
        case h.Heard(meaning=meaning) if meaning:
            files = attachment_tags(secrets, happening.attachment)
            if happening.text or files:
                return Item(secrets.text(happening.text or ""), "user", tags=files)
            return Item(_meaning_text(conversation, entry.record, meaning), "user")
        case h.Took() if before.record != entry.record:
            chosen = history.records[entry.record].answer == Choose(happening.arrow)
            route = program.route(happening.source, happening.arrow)
            return Item(route.label, "user") if chosen and route else None
        case h.OperatorSaid():
            return Item(secrets.text(happening.text), "operator", tr("Operator"))
        case h.CameBack():
            return Item(tr("Later, the user comes back."), "note")
    return None


def _meaning_text(conversation: Conversation, record: int, meaning: Meaning) -> str:
    """A bubble's text for a scripted message that has a meaning but no words."""
    design = conversation.program_at(record).design
    lines = [f"({design.event_label(name)})" for name in (meaning.intent, *meaning.also) if name]
    lines += [
        values_words(design, {name: value})
        for name, value in conversation.shown(record, meaning.unsure | meaning.values).items()
    ]
    return "\n".join(lines) or tr("(says something unclear)")


def _has_only_its_label(conversation: Conversation, entry: Entry) -> bool:
    """Whether a box's label stands in for its reply. Not if it branches, sets values or calls a tool."""
    step = conversation.history.steps[entry.step - 1]
    program = conversation.program_at(entry.record)
    node = program.nodes.get(step.state)
    if node is None or any(said.text for said in step.all(h.Said)):
        return False
    # The menu on the way to a queued task, and the end of a task that only serves others, have no reply.
    is_passed = node.is_menu or (node.kind == "end" and node.task and not program.tasks[node.task].intent)
    if is_passed and step.has(h.TaskStarted, h.TaskEnded) and not step.has(h.Heard, h.Said):
        return False
    is_plain = not (node.state.set or node.state.collect or any(arrow.when for arrow in node.state.next))
    return step.has(h.Said) or (is_plain and node.state.kind in ("step", "ask", "end"))
