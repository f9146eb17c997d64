"""Finding past messages that a fix's new arrow would wrongly catch, because they share words with it."""

from collections.abc import Iterator
from itertools import pairwise

from designer.edits import Draft
from designer.model import Design, validate
from simulator.kernel import ConversationState, Message, carry_over
from simulator.kernel.trace import Took
from simulator.narratives import StoryFix
from simulator.runner.compiled import compiled_design
from simulator.workspace.conversation_view import Conversation

_MOST_TRIED, _MOST_SHOWN = 20, 3


def also_caught(design: Design, remedy: StoryFix, earlier: list[Conversation]) -> list[str]:
    """The affected messages among those that took the catch-all arrow with no thumbs down, latest first."""
    node = compiled_design(design).program.nodes.get(remedy.state)
    if node is None or node.catch_all is None:
        return []
    replies = [reply for seen in earlier for reply in _replies_along(node.catch_all.key, seen)]
    wrong = {remedy.message.casefold(), *(text.casefold() for text, _, marked in replies if marked)}
    ordinary = {text: moment for text, moment, _ in replies if text.casefold() not in wrong}
    if not ordinary:
        return []
    remedy.leading_to(remedy.message).work(draft := Draft(design))
    fixed = compiled_design(validate(draft.document))
    caught = []
    for text, moment in list(ordinary.items())[:_MOST_TRIED]:
        if (carried := carry_over(fixed.program, moment)).can_go_on:
            intent = fixed.language.understand(text, carried.moment).intent
            if intent == fixed.language.understand(remedy.message, carried.moment).intent:
                caught.append(text)
    return caught[:_MOST_SHOWN]


def _replies_along(arrow: str, seen: Conversation) -> Iterator[tuple[str, ConversationState, bool]]:
    """The messages that took an arrow, each with the state before it and whether it got a thumbs down."""
    marked = {seen.history.entries[place].record for place in seen.objections}
    for number, (before, record) in enumerate(pairwise(seen.history.records), 1):
        text = record.answer.text if isinstance(record.answer, Message) else None
        taken = [happening.arrow for happening in record.happenings if isinstance(happening, Took)]
        if text and taken[:1] == [arrow] and not seen.secrets.are_in(text):
            yield text, before.moment, number in marked
