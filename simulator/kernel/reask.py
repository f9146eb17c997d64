"""When an arrow back to an answered ask puts its question again, and when the ask is passed in silence."""

from collections.abc import Set

from simulator.kernel.program import Node, Program
from simulator.kernel.state import ConversationState, Standing


def note_leaving(node: Node, moment: ConversationState, to_come_back: bool) -> None:
    """A question that is only interrupted stays open."""
    if to_come_back and moment.asks_again:
        return
    if all(moment.variables[name] is not None for name in node.asks_for):
        moment.answered = moment.answered | {node.id: "just_left"}


def note_arrow_to(moment: ConversationState, ask: str) -> None:
    standing = moment.answered.get(ask)
    if standing == "just_left" or (standing == "earlier" and moment.said_no):
        moment.answered = moment.answered | {ask: "open"}


def note_change(program: Program, moment: ConversationState, names: Set[str]) -> None:
    """An ask has something new to go on with, once one of its values is written by anything but a message."""
    moment.answered = {
        ask: standing
        for ask, standing in moment.answered.items()
        if names.isdisjoint(program.nodes[ask].asks_for)
    }


def note_message(
    program: Program,
    moment: ConversationState,
    given: Set[str],
    stored: Set[str],
    corrected: Set[str],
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
            answered[ask] = "earlier"
        elif not corrected.isdisjoint(own):
            # A new value that an arrow is taking on is not asked for again.
            answered[ask] = "earlier" if routed else "just_left"
    moment.answered = answered
