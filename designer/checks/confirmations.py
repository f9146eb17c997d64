"""Check for action tools that can run without the user's confirmation."""

import re
from collections.abc import Iterator
from functools import partial

from designer.analysis.reachability import Inbound, inbound_arrows
from designer.checks.finding import Finding, Fix, listed, named
from designer.edits import Draft, fixes, place_of
from designer.i18n import tr
from designer.model import Arrow, Design, State
from designer.model.consent import passes_on, question_kind
from designer.model.events import waited_for

_A_YES = re.compile(r"(yes|ok|okay|confirm\w*|approved?)\b|是|对|好|同意|确认|可以", re.IGNORECASE)

# An arrow with the state that it leaves, or None for the start of the conversation.
_Way = tuple[str, Arrow] | None


def unconfirmed_actions(design: Design) -> Iterator[Finding]:
    acting = [name for name, state in design.flow.states.items() if _actions(design, state)]
    inbound = inbound_arrows(design) if acting else {}
    for name in acting:
        if unconfirmed := [way for way in _last_inputs(design, inbound, name) if not _is_a_yes(design, way)]:
            tools = listed(design, "capabilities", _actions(design, design.flow.states[name]))
            message = tr(
                "{tools} can act at {box} without a clear yes before it.",
                tools=tools,
                box=named(design, "states", name),
            )
            fix = _fix(design, name, unconfirmed)
            yield Finding("unconfirmed_action", "warning", place_of("states", name), message, fix)


def _actions(design: Design, state: State) -> list[str]:
    tools = design.capabilities
    return [tool for tool in waited_for(design, state) if tool in tools and tools[tool].layer == "action"]


def _ways_into(design: Design, inbound: Inbound, state: str) -> list[_Way]:
    return [*inbound.get(state, []), *([None] if state == design.flow.first else [])]


def _is_an_input(design: Design, way: _Way) -> bool:
    return way is None or design.flow.states[way[0]].kind in ("ask", "wait")


def _last_inputs(design: Design, inbound: Inbound, state: str, *beyond: str) -> list[_Way]:
    """The nearest user input on each path into a state, searching backwards and not past `beyond`."""
    seen, waiting, found = {state, *beyond}, [state], []
    while waiting:
        for way in _ways_into(design, inbound, waiting.pop()):
            if way is None or _is_an_input(design, way):
                found.append(way)
            elif way[0] not in seen:
                seen.add(way[0])
                waiting.append(way[0])
    return found


def _is_a_yes(design: Design, way: _Way) -> bool:
    """Whether the arrow is taken on the user's yes, or on an outside approval."""
    if way is None:
        return False
    state, arrow = design.flow.states[way[0]], way[1]
    if state.kind == "wait":
        return "timeout" not in arrow.event
    if not arrow.plain:
        agrees = [event == "affirm" or _A_YES.match(design.event_label(event)) for event in arrow.event]
        return bool(agrees) and all(agrees)
    is_chosen = sum(other.plain for other in state.next) > 1 and _A_YES.match(arrow.label)
    return bool(is_chosen) or passes_on(state) == "yes"


def _follows_a_confirmation(design: Design, way: _Way) -> bool:
    if way is None:
        return False
    state = design.flow.states[way[0]]
    return state.kind == "ask" and not state.collect and question_kind(state.say or state.label) == "consent"


def _fix(design: Design, call: str, unconfirmed: list[_Way]) -> Fix | None:
    """Adds a confirmation. If one is asked already, makes its arrow require a yes instead."""
    asked = [way[1] for way in unconfirmed if way and _follows_a_confirmation(design, way)]
    if not asked:
        return Fix(tr("Ask for a yes first"), partial(_confirm_first, call=call))
    if all(arrow.when and not arrow.event and arrow not in design.flow.anywhere for arrow in asked):
        return Fix(tr("Go on only after a yes"), partial(_take_a_yes, arrows=asked))
    return None


def _take_a_yes(draft: Draft, arrows: list[Arrow]) -> None:
    for arrow in arrows:
        draft.need(draft.arrow_places().get(arrow.id, (arrow.id,)))["event"] = ["affirm"]


def _confirm_first(draft: Draft, call: str) -> None:
    """Inserts a confirmation on each path that lacks one, before the first of several actions."""
    design, inbound = draft.design, inbound_arrows(draft.design)
    seen, waiting, declined = {call}, [call], None
    while waiting:
        state, lacking = waiting.pop(), []
        for way in _ways_into(design, inbound, state):
            if way is None or _is_an_input(design, way):
                lacking += [] if _is_a_yes(design, way) else [way]
            elif (source := way[0]) not in seen:
                yeses = {_is_a_yes(design, each) for each in _last_inputs(design, inbound, source, *seen)}
                if yeses == {False} and not _comes_after_an_action(design, inbound, source, seen):
                    lacking.append(way)
                elif False in yeses:
                    seen.add(source)
                    waiting.append(source)
        if lacking:
            ask = fixes.add_box(draft, "confirm", design.label_of("states", call), kind="ask")
            _divert(draft, lacking, ask)
            declined = declined or fixes.add_box(draft, "declined", kind="end", outcome="abandoned")
            draft.add_arrow(ask, event=["affirm"], to=state)
            draft.add_arrow(ask, event=["deny"], to=declined, weight=fixes.UNWEIGHTED)


def _comes_after_an_action(design: Design, inbound: Inbound, state: str, beyond: set[str]) -> bool:
    """Whether this state, or one since the last user input, calls an action tool."""
    seen, waiting = {state, *beyond}, [state]
    while waiting:
        if _actions(design, design.flow.states[name := waiting.pop()]):
            return True
        earlier = {way[0] for way in inbound.get(name, []) if not _is_an_input(design, way)} - seen
        seen |= earlier
        waiting += earlier
    return False


def _divert(draft: Draft, ways: list[_Way], to: str) -> None:
    places = draft.arrow_places()
    for way in ways:
        if way is None:
            draft.put(("flow", "start"), to)
        else:
            draft.need(places.get(way[1].id, (way[1].id,)))["to"] = to
