"""The goals, capabilities and states that the capability map warns of."""

from designer.contracts.links import unneeded_capabilities, unserved_goals
from designer.model import Design, Section


def loose_ends(design: Design) -> list[tuple[Section, str]]:
    calls = {name: state.use for name, state in design.flow.states.items() if state.kind == "call"}
    loose: dict[Section, list[str]] = {
        "goals": list(unserved_goals(design)),
        "capabilities": list(unneeded_capabilities(design)),
        "states": [name for name, use in calls.items() if not design.with_fallbacks(use)],
    }
    return [(section, name) for section, names in loose.items() for name in names]
