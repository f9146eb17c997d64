"""Messages for a simulated user: a fixed meaning, with text to show for it."""

from collections.abc import Iterable
from decimal import Decimal

from designer.i18n import speaking, trc
from designer.model import Design
from designer.model.builtins import ASK_EVENTS, BUILT_IN_EVENTS, BUILT_IN_INTENTS
from designer.model.scenarios import OTHER_REQUEST
from designer.values import Value, show
from simulator import kernel
from simulator.kernel import Context, ConversationState, Input, Meaning, Message, Node, Program, Route
from simulator.nlu import suggested_phrase
from simulator.nlu.example_phrases import off_topic_phrase


def can_be_said(design: Design, event: str) -> bool:
    """Whether a message can have the event as its intent. No user says a tool's error, or a timeout."""
    is_intent = event in design.intents or event in BUILT_IN_INTENTS
    return event not in (ASK_EVENTS if is_intent else BUILT_IN_EVENTS)


def saying(program: Program, intent: str, emotion: Decimal | None = None) -> Message:
    if intent == OTHER_REQUEST:
        return off_topic(program, emotion)
    return Message(Meaning(intent, emotion=emotion), suggested_phrase(program, intent) or intent)


def off_topic(program: Program, emotion: Decimal | None = None) -> Message:
    return Message(Meaning(emotion=emotion), off_topic_phrase(program))


def giving(values: dict[str, Value], emotion: Decimal | None = None) -> Message:
    return Message(Meaning(values=values, emotion=emotion), ", ".join(map(show, values.values())))


def giving_at(program: Program, moment: ConversationState, values: dict[str, Value]) -> Message:
    """As `giving`, with each picked item in the words in which it is offered."""
    if program.item_lists.keys().isdisjoint(values):
        return giving(values)
    context = Context(program, moment)
    words = (
        context.shown(n, value) if n in program.item_lists else show(value) for n, value in values.items()
    )
    return Message(Meaning(values=values), ", ".join(words))


def requesting(
    program: Program,
    moment: ConversationState,
    intent: str,
    values: dict[str, Value] | None = None,
    also: str = "",
) -> Message:
    """A request that comes with values, or with a second request."""
    parts = [saying(program, name) for name in (intent, also) if name]
    parts += [giving_at(program, moment, values)] if values else []
    meaning = Meaning(intent, (also,) if also else (), values or {})
    return Message(meaning, ", ".join(part.text or "" for part in parts))


def attaching(emotion: Decimal | None = None) -> Message:
    return Message(Meaning(emotion=emotion), attachment="photo.jpg")


def going_along(program: Program, node: Node, route: Route, emotion: Decimal | None = None) -> Input:
    """The reply at an ask that is meant for one of its plain arrows."""
    if node.offers:
        namesake = next(other for other in node.offers if other.label == route.label)
        by_label = Message(Meaning(route.label, emotion=emotion), route.label)
        return by_label if namesake is route else kernel.Choose(route.key)
    if node.passes_on == "no":
        return saying(program, "deny", emotion)
    if node.needs_a_yes or "affirm" not in node.named_events:
        return saying(program, "affirm", emotion)
    with speaking(program.design.language):
        words = route.arrow.label or trc("mock customer", "All right")
    return Message(Meaning(_other_than(node.named_events, words), emotion=emotion), words)


def unnamed_event(program: Program, node: Node, label: str = "") -> kernel.OutsideEvent:
    """An outside event that takes a wait's plain arrow, since no other arrow names it."""
    with speaking(program.design.language):
        words = label or trc("unnamed event", "it happens")
    return kernel.OutsideEvent(_other_than([*node.named_events, "timeout"], words))


def _other_than(names: Iterable[str], name: str) -> str:
    taken = {*names, "deny", "quit", "dont_know"}
    while name in taken:
        name += "."
    return name
