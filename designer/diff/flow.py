"""How the boxes and arrows of the flow have changed."""

from collections.abc import Iterator

from designer.analysis.labels import arrow_caption
from designer.diff.change import REMOVED, Change
from designer.diff.fields import Fields
from designer.expressions.describe import describe_line
from designer.i18n import current_language, tr, tr_noop, trc
from designer.model import Arrow, Design, State

# The box that an arrow leaves, and the arrow's id.
_ArrowKey = tuple[str | None, str]

_KINDS = {
    "step": tr_noop("is a step"),
    "ask": tr_noop("asks the user"),
    "call": tr_noop("uses a tool"),
    "wait": tr_noop("waits"),
    "task": tr_noop("runs a task"),
    "return": tr_noop("goes back to where the user was"),
    "success": tr_noop("ends in success"),
    "handoff": tr_noop("ends with a person taking over"),
    "abandoned": tr_noop("ends with the user leaving"),
    "failure": tr_noop("ends in failure"),
}


def boxes(before: Design, after: Design) -> Iterator[Change]:
    old, new = before.flow.states, after.flow.states
    for name, state in new.items():
        box = _box(after, name)
        if name not in old:
            yield Change(
                "added", tr("Adds the box {box}, which {does}.", box=box, does=_kind(state)), "flow", name
            )
        elif old[name] != state:
            for sentence in _state_sentences(before, after, name):
                yield Change("changed", sentence, "flow", name)
    for name in old:
        if name not in new:
            yield Change("removed", tr("Removes the box {box}.", box=_box(before, name)), "flow", name)
    first = after.flow.first
    if old and new and before.flow.first != first:
        yield Change(
            "changed", tr("The conversation now starts at {box}.", box=_box(after, first)), "flow", first
        )


def _state_sentences(before: Design, after: Design, name: str) -> Iterator[str]:
    was, now, box = before.flow.states[name], after.flow.states[name], _box(after, name)
    if _box(before, name) != box:
        yield tr("Renames the box {was} to {box}.", was=_box(before, name), box=box)
    if _kind(was) != _kind(now):
        yield tr("{box} now {does}.", box=box, does=_kind(now))
    if was.say != now.say:
        yield (
            tr("{box} now says “{line}”", box=box, line=describe_line(after, now.say, current_language()))
            if now.say
            else tr("{box} no longer says anything.", box=box)
        )
    told = ["label", "kind", "outcome", "say", "next"]
    if was.group != now.group and (task := after.task_of(name) or before.task_of(name)):
        told.append("group")
        if after.task_of(name):
            yield tr("{box} joins the task “{task}”.", box=box, task=after.label_of("tasks", task))
        else:
            yield tr("{box} leaves the task “{task}”.", box=box, task=before.label_of("tasks", task))
    yield from Fields(before, after).changes(box, was, now, *told)


def arrows(before: Design, after: Design) -> Iterator[Change]:
    old, new = arrows_by_id(before), arrows_by_id(after)
    for (source, link), arrow in new.items():
        was, route = old.get((source, link)), _route(after, source, arrow)
        if was is None:
            yield Change("added", tr("Adds an arrow {route}.", route=route), "flow", link=link)
        elif was != arrow:
            for sentence in _arrow_sentences(before, after, source, was, arrow):
                yield Change("changed", sentence, "flow", link=link)
    for (source, link), arrow in old.items():
        if (source, link) not in new:
            sentence = tr("Removes the arrow {route}.", route=_route(before, source, arrow))
            yield Change("removed", sentence, "flow", link=REMOVED + link)
    orders = zip(*(_order_of(one, other) for one, other in ((old, new), (new, old))), strict=True)
    for source in dict.fromkeys(now[0] for was, now in orders if was != now):
        sentence = tr("The arrows from {box} are tried in another order.", box=_box(after, source))
        yield Change("changed", sentence, "flow", source or "")


def _arrow_sentences(
    before: Design, after: Design, source: str | None, was: Arrow, now: Arrow
) -> Iterator[str]:
    if was.to != now.to:
        yield tr(
            "The arrow {route} now leads to {box}.",
            route=_route(before, source, was),
            box=_box(after, now.to),
        )
    arrow = tr("The arrow from {start} to {end}", start=_box(after, source), end=_box(after, now.to))
    if was.event != now.event:
        events = trc("between two or more", " or ").join(
            f"“{after.event_label(event, source)}”" for event in now.event
        )
        yield (
            tr("{arrow} is now for {events}.", arrow=arrow, events=events)
            if events
            else tr("{arrow} is now for anything.", arrow=arrow)
        )
    yield from Fields(before, after).changes(arrow, was, now, "to", "event")


def arrows_by_id(design: Design) -> dict[_ArrowKey, Arrow]:
    return {(source, arrow.id): arrow for source, arrow in design.flow.arrows()}


def _kind(state: State) -> str:
    return tr(_KINDS[state.outcome if state.kind == "end" else state.kind])


def _box(design: Design, state_id: str | None) -> str:
    return (
        trc("where an arrow starts", "anywhere")
        if state_id is None
        else f"“{design.label_of('states', state_id)}”"
    )


def _route(design: Design, source: str | None, arrow: Arrow) -> str:
    start, end = _box(design, source), _box(design, arrow.to)
    if caption := arrow_caption(design, source, arrow):
        return trc("arrow", "from {start} to {end} for “{caption}”", start=start, end=end, caption=caption)
    return trc("arrow", "from {start} to {end}", start=start, end=end)


def _order_of(arrows: dict[_ArrowKey, Arrow], other: dict[_ArrowKey, Arrow]) -> list[_ArrowKey]:
    """The arrows that both have, by the box that they leave and then in the order that they are tried."""
    return sorted((key for key in arrows if key in other), key=lambda key: key[0] or "")
