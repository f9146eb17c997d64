"""A conversation as its user sees it, with nothing of the workings."""

from collections.abc import Iterator

from designer.i18n import tr
from designer.model import Design
from pages.widgets.components.feed import Item
from pages.widgets.components.labels import attachment_tags
from simulator.conversation.history import Entry, Secrets
from simulator.kernel import Choose, Meaning
from simulator.kernel import trace as h
from simulator.narratives.names import values_words
from simulator.workspace import Conversation

_MOST_ENTRIES = 600


def bubbles(conversation: Conversation, end: int | None = None) -> Iterator[tuple[int, Item]]:
    """Each with its place among the entries, up to `end`."""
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
            return Item(_gist(program.design, secrets, meaning), "user")
        case h.Took() if before.record != entry.record:
            chosen = history.records[entry.record].answer == Choose(happening.arrow)
            route = program.route(happening.source, happening.arrow)
            return Item(route.label, "user") if chosen and route else None
        case h.OperatorSaid():
            return Item(secrets.text(happening.text), "operator", tr("Operator"))
        case h.CameBack():
            return Item(tr("Later, the user comes back."), "note")
    return None


def _gist(design: Design, secrets: Secrets, meaning: Meaning) -> str:
    """A scenario may give a message's meaning, and no words."""
    lines = [f"({design.event_label(name)})" for name in (meaning.intent, *meaning.also) if name]
    lines += [
        values_words(design, {name: value})
        for name, value in secrets.values(meaning.unsure | meaning.values).items()
    ]
    return "\n".join(lines) or tr("(says something unclear)")


def _has_only_its_label(conversation: Conversation, entry: Entry) -> bool:
    """In a sketch the label is the reply. A box that routes, sets values or calls a tool is workings."""
    step = conversation.history.steps[entry.step - 1]
    node = conversation.program_at(entry.record).nodes.get(step.state)
    if node is None or any(said.text for said in step.all(h.Said)):
        return False
    is_plain = not (node.state.set or node.state.collect or any(arrow.when for arrow in node.state.next))
    return step.has(h.Said) or (is_plain and node.state.kind in ("step", "ask", "end"))
