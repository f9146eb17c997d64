"""Messages for a stand-in user: a meaning as it is, with words to show for it."""

from collections.abc import Iterable
from decimal import Decimal

from designer.translation import speaking, trc
from simulator import kernel
from simulator.kernel import Answer, Meaning, Message, Program
from simulator.kernel.program import Node, Route
from simulator.language import suggested_phrase
from simulator.language.suggestions import GIBBERISH


def saying(program: Program, intent: str, emotion: Decimal | None = None) -> Message:
    return Message(Meaning(intent, emotion=emotion), suggested_phrase(program, intent) or intent)


def gibberish(program: Program, emotion: Decimal | None = None) -> Message:
    return Message(Meaning(emotion=emotion), GIBBERISH[program.design.language])


def attaching(emotion: Decimal | None = None) -> Message:
    return Message(Meaning(emotion=emotion), attachment="photo.jpg")


def named_events(program: Program, node: Node) -> list[str]:
    """By the state's own arrows, and then by those from anywhere that apply there."""
    escapes = (route for route in program.anywhere if node.id not in route.skipped_in)
    return list(dict.fromkeys(event for route in (*node.guarded, *escapes) for event in route.arrow.event))


def going_along(program: Program, node: Node, route: Route, emotion: Decimal | None = None) -> Answer:
    """The reply at an ask that is meant for one of its plain arrows."""
    if node.offers:
        namesake = next(other for other in node.offers if other.label == route.label)
        by_label = Message(Meaning(route.label, emotion=emotion), route.label)
        return by_label if namesake is route else kernel.Choose(route.key)
    claimed = named_events(program, node)
    if "affirm" not in claimed:
        return saying(program, "affirm", emotion)
    with speaking(program.design.language):
        words = route.arrow.label or trc("mock customer", "All right")
    return Message(Meaning(_other_than(claimed, words), emotion=emotion), words)


def unnamed_event(program: Program, node: Node, label: str = "") -> kernel.OutsideEvent:
    """For an arrow out of a dead state that names no event."""
    with speaking(program.design.language):
        words = label or trc("unnamed event", "it happens")
    return kernel.OutsideEvent(_other_than([*named_events(program, node), "timeout"], words))


def _other_than(names: Iterable[str], name: str) -> str:
    taken = {*names, "deny", "quit", "dont_know"}
    while name in taken:
        name += "."
    return name
