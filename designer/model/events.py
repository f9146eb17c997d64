"""Which events can happen where."""

from designer.model.builtins import (
    ASK_EVENTS,
    BUILT_IN_EVENTS,
    BUILT_IN_INTENTS,
    CALL_EVENTS,
    OUTPUT_EVENTS,
    PLAN_EVENTS,
    TASK_EVENTS,
    WAIT_EVENTS,
)
from designer.model.design import Design
from designer.model.flow import State


def waited_for(design: Design, state: State) -> list[str]:
    """The tools whose results a state sees. A planner waits for every step."""
    known = design.capabilities
    tools = state.use if state.kind == "call" else []
    return [tool for tool in tools if state.plans or tool not in known or not known[tool].background]


def events_at(design: Design, state_id: str) -> list[str]:
    """The events that can occur at a state.

    At a wait, they are the timeout and those that its arrows name.
    """
    state = design.flow.states[state_id]
    match state.kind:
        case "ask":
            labels = [design.choice_label(arrow) for arrow in state.next if arrow.plain]
            on_offer = labels if len(labels) > 1 and not state.collect else []
            events = [*design.intents, *BUILT_IN_INTENTS, *ASK_EVENTS, *on_offer]
        case "call":
            used = design.with_fallbacks(waited_for(design, state))
            events = [
                *(outcome for name in used for outcome in design.capabilities[name].outcomes),
                *CALL_EVENTS,
                *(PLAN_EVENTS if state.plans else ()),
                *(OUTPUT_EVENTS if any(design.capabilities[name].gives for name in used) else ()),
            ]
        case "wait":
            events = [*(event for arrow in state.next for event in arrow.event), *WAIT_EVENTS]
        case "task":
            events = list(TASK_EVENTS)
        case _:
            events = []
    return list(dict.fromkeys(events))


def events_from_anywhere(design: Design) -> list[str]:
    everywhere = (event for state in design.flow.states for event in events_at(design, state))
    return list(dict.fromkeys([*design.intents, *BUILT_IN_EVENTS, *everywhere]))
