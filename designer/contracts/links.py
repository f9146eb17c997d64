"""Links between goals, capabilities and states, and the ones that are missing."""

from designer.checks import is_accepted
from designer.checks.goals import without_a_capability
from designer.model import Design, Section


def goals_needing(design: Design, capability: str) -> list[str]:
    """The goals that need the capability, directly or as a fallback."""
    return [name for name, goal in design.goals.items() if capability in design.with_fallbacks(goal.needs)]


def states_using(design: Design, capability: str) -> list[str]:
    """The states that call the capability, directly or as a fallback."""
    calls = ((name, state) for name, state in design.flow.states.items() if state.kind == "call")
    return [name for name, state in calls if capability in design.with_fallbacks(state.use)]


def unserved_goals(design: Design) -> list[str]:
    """Leaf goals with no capability, unless a person meets them or the team has accepted that."""
    return [finding.place[1] for finding in without_a_capability(design) if not is_accepted(design, finding)]


def unneeded_capabilities(design: Design) -> list[str]:
    needed = set(design.with_fallbacks([name for goal in design.goals.values() for name in goal.needs]))
    return [name for name in design.capabilities if name not in needed]


def loose_ends(design: Design) -> list[tuple[Section, str]]:
    """The goals, capabilities and call states that lack a link."""
    calls = {name: state.use for name, state in design.flow.states.items() if state.kind == "call"}
    loose: dict[Section, list[str]] = {
        "goals": list(unserved_goals(design)),
        "capabilities": list(unneeded_capabilities(design)),
        "states": [name for name, use in calls.items() if not design.with_fallbacks(use)],
    }
    return [(section, name) for section, names in loose.items() for name in names]
