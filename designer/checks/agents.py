"""Reaches across the edge of a sub-agent."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from designer.checks.finding import Finding, Fix, deleting, named, owner
from designer.edits import Draft, Place, place_of
from designer.model import Design
from designer.usage import names_in, uses


class _Touch(NamedTuple):
    # Empty outside every sub-agent.
    agent: str
    place: Place
    tool: str = ""


# By variable.
_Touches = dict[str, list[_Touch]]


def empty_agents(design: Design) -> Iterator[Finding]:
    groups = {state.group for state in design.flow.states.values()}
    for name in design.agents:
        if name not in groups:
            place = ("agents", name)
            message = f"{owner(design, place)} has no boxes: none is in a group of that name."
            yield Finding("empty_agent", "warning", place, message, Fix("Delete it", deleting(place)))


def reaches(design: Design) -> Iterator[Finding]:
    if not design.agents:
        return
    reads, writes = _touches(design)
    for name, agent in design.agents.items():
        title = f"the sub-agent “{agent.label or name}”"
        inside = _behind(design, reads, name, True, agent.inputs)
        outside = _behind(design, reads, name, False, agent.outputs)
        for variable, writers in writes.items():
            own = next((touch for touch in writers if touch.agent == name), None)
            foreign = next((touch for touch in writers if touch.agent != name), None)
            found, what = partial(_finding, design, name, variable), named(design, "variables", variable)
            if foreign and variable in inside:
                does = f"reads {what}, which comes from outside {title} and is not one of its inputs"
                yield found("undeclared_input", inside[variable], does, "inputs")
            if own and foreign and variable not in agent.outputs:
                other = _subject(design, foreign)
                does = f"writes {what}, which is not an output of {title}. {other} writes it too"
                yield found("foreign_write", own, does, "outputs")
            elif own and not foreign and variable in outside:
                does = f"reads {what}, which belongs to {title} and is not one of its outputs"
                yield found("undeclared_output", outside[variable], does, "outputs")


def _finding(
    design: Design, agent: str, variable: str, code: str, at: _Touch, does: str, side: str
) -> Finding:
    fix = Fix(f"Make it an {side[:-1]}", partial(_declare, place=("agents", agent, side), variable=variable))
    return Finding(code, "warning", at.place, f"{_subject(design, at)} {does}.", fix, f"{agent} {variable}")


def _subject(design: Design, touch: _Touch) -> str:
    through = f", through {named(design, 'capabilities', touch.tool)}," if touch.tool else ""
    return owner(design, touch.place) + through


def _declare(draft: Draft, place: Place, variable: str) -> None:
    draft.put(place, [*(draft.get(place) or []), variable])


def _touches(design: Design) -> tuple[_Touches, _Touches]:
    """The reads and the writes. A tool acts at each state that uses it."""
    states = design.flow.states
    agent_at = {name: state.group if state.group in design.agents else "" for name, state in states.items()}
    callers: dict[str, list[_Touch]] = defaultdict(list)
    for name, state in states.items():
        for tool in design.with_fallbacks(state.use) if state.kind == "call" else []:
            callers[tool].append(_Touch(agent_at[name], place_of("states", name), tool))
    reads: _Touches = defaultdict(list)
    writes: _Touches = defaultdict(list)
    for use in uses(design):
        touches = (writes if use.writes else reads)[use.variable]
        match use.place:
            case ("capabilities", _, "samples", *_) | ("variables", _, "formula"):
                pass
            case ("capabilities", tool, "gives", *_):
                writes[use.variable] += [] if design.variables[use.variable].formula else callers[tool]
            case ("capabilities", tool, *_):
                touches += callers[tool]
            case ("variables", asked, *_):
                askers = (name for name, state in states.items() if asked in state.collect)
                touches += [_Touch(agent_at[name], place_of("states", name)) for name in askers]
            case ("flow", "states", name, *_):
                touches.append(_Touch(agent_at[name], place_of("states", name)))
            case _:
                touches.append(_Touch("", use.place[: 3 if use.place[0] == "flow" else 2]))
    return reads, writes


def _behind(
    design: Design, reads: _Touches, agent: str, inside: bool, declared: list[str]
) -> dict[str, _Touch]:
    """What one side of the edge reads, also through formulas, up to where a declared variable covers it."""
    found: dict[str, _Touch] = {}
    waiting = [(name, t) for name, touches in reads.items() for t in touches if (t.agent == agent) == inside]
    for name, touch in waiting:
        if name not in found and name not in declared:
            found[name] = touch
            waiting.extend((source, touch) for source in names_in(design, design.variables[name].formula))
    return found
