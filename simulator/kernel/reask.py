"""When an arrow back to an answered ask puts its question again, and when the ask is passed in silence."""

from collections.abc import Set as AbstractSet

from simulator.kernel.definition import (
    AgentDefinition,
    StateDefinition,
)
from simulator.kernel.state import ConversationState, Standing


def note_leaving(node: StateDefinition, moment: ConversationState, to_come_back: bool) -> None:
    """Marks an ask as answered. One that is asking again, and is only interrupted, stays open."""
    if to_come_back and moment.asks_again:
        return
    if all(moment.variables[name] is not None for name in node.asks_for):
        moment.answered = moment.answered | {node.id: "just_left"}


def note_arrow_to(moment: ConversationState, ask: str) -> None:
    standing = moment.answered.get(ask)
    if standing == "just_left" or (standing in ("earlier", "stands") and moment.said_no):
        moment.answered = moment.answered | {ask: "open"}


def note_change(program: AgentDefinition, moment: ConversationState, names: AbstractSet[str]) -> None:
    """Forgets the answered asks for these variables, which something other than a message has written."""
    moment.answered = {
        ask: standing
        for ask, standing in moment.answered.items()
        if names.isdisjoint(program.nodes[ask].asks_for)
    }


def note_message(
    program: AgentDefinition,
    moment: ConversationState,
    given: AbstractSet[str],
    stored: AbstractSet[str],
    corrected: AbstractSet[str],
    routed: bool,
) -> None:
    """Of the values `given`, `stored` were new. `routed` is whether an arrow names what the message did."""
    answered: dict[str, Standing] = {}
    for ask, standing in moment.answered.items():
        own = program.nodes[ask].asks_for
        if standing == "open":
            if given.isdisjoint(own):
                answered[ask] = "open"
        elif stored.isdisjoint(own):
            answered[ask] = "stands" if standing == "stands" else "earlier"
        elif not corrected.isdisjoint(own):
            # A new value that an arrow is taking on is not asked for again.
            answered[ask] = "earlier" if routed else "just_left"
    moment.answered = answered
