"""Checks of sub-agents: empty ones, and reads or writes that bypass their declared inputs and outputs."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from designer.analysis.usage import names_in, uses
from designer.checks.finding import Finding, Fix, deleting, named, owner
from designer.edits import Draft, Place, place_of
from designer.i18n import tr, tr_noop
from designer.model import Design

_READS_FROM_OUTSIDE = tr_noop(
    "{part} reads {variable}, which comes from outside the sub-agent “{agent}” and is not one of its inputs."
)
_WRITES_TOO = tr_noop(
    "{part} writes {variable}, which is not an output of the sub-agent “{agent}”. {other} writes it too."
)
_READS_FROM_INSIDE = tr_noop(
    "{part} reads {variable}, which belongs to the sub-agent “{agent}” and is not one of its outputs."
)


class _Access(NamedTuple):
    # Empty outside every sub-agent.
    agent: str
    place: Place
    tool: str = ""


# By variable.
_Accesses = dict[str, list[_Access]]


def empty_agents(design: Design) -> Iterator[Finding]:
    groups = {state.group for state in design.flow.states.values()}
    for name in design.agents:
        if name not in groups:
            place = ("agents", name)
            message = tr("{part} has no boxes: none is in a group of that name.", part=owner(design, place))
            yield Finding("empty_agent", "warning", place, message, Fix(tr("Delete it"), deleting(place)))


def undeclared_accesses(design: Design) -> Iterator[Finding]:
    if not design.agents:
        return
    reads, writes = _accesses(design)
    for name, agent in design.agents.items():
        title = agent.label or name
        inside = _undeclared_reads(design, reads, name, True, agent.inputs)
        outside = _undeclared_reads(design, reads, name, False, agent.outputs)
        for variable, writers in writes.items():
            own = next((access for access in writers if access.agent == name), None)
            foreign = next((access for access in writers if access.agent != name), None)
            found = partial(_finding, design, name, variable)
            say = partial(tr, variable=named(design, "variables", variable), agent=title)
            if foreign and variable in inside:
                message = say(_READS_FROM_OUTSIDE, part=_subject(design, inside[variable]))
                yield found("undeclared_input", inside[variable], message, "inputs")
            if own and foreign and variable not in agent.outputs:
                message = say(_WRITES_TOO, part=_subject(design, own), other=_subject(design, foreign))
                yield found("foreign_write", own, message, "outputs")
            elif own and not foreign and variable in outside:
                message = say(_READS_FROM_INSIDE, part=_subject(design, outside[variable]))
                yield found("undeclared_output", outside[variable], message, "outputs")


def _finding(
    design: Design, agent: str, variable: str, code: str, at: _Access, message: str, side: str
) -> Finding:
    label = tr("Make it an input") if side == "inputs" else tr("Make it an output")
    fix = Fix(label, partial(_declare, place=("agents", agent, side), variable=variable))
    return Finding(code, "warning", at.place, message, fix, f"{agent} {variable}")


def _subject(design: Design, access: _Access) -> str:
    part = owner(design, access.place)
    if not access.tool:
        return part
    return tr("{part}, through {tool},", part=part, tool=named(design, "capabilities", access.tool))


def _declare(draft: Draft, place: Place, variable: str) -> None:
    draft.put(place, [*(draft.get(place) or []), variable])


def _accesses(design: Design) -> tuple[_Accesses, _Accesses]:
    """The reads and the writes of each variable. A tool's count at each state that uses it."""
    states = design.flow.states
    agent_at = {name: state.group if state.group in design.agents else "" for name, state in states.items()}
    callers: dict[str, list[_Access]] = defaultdict(list)
    for name, state in states.items():
        for tool in design.with_fallbacks(state.use) if state.kind == "call" else []:
            callers[tool].append(_Access(agent_at[name], place_of("states", name), tool))
    reads: _Accesses = defaultdict(list)
    writes: _Accesses = defaultdict(list)
    for use in uses(design):
        accesses = (writes if use.writes else reads)[use.variable]
        match use.place:
            case ("capabilities", _, "samples", *_) | ("variables", _, "formula"):
                pass
            case ("capabilities", tool, "gives", *_):
                writes[use.variable] += [] if design.variables[use.variable].formula else callers[tool]
            case ("capabilities", tool, *_):
                accesses += callers[tool]
            case ("variables", asked, *_):
                askers = (name for name, state in states.items() if asked in state.collect)
                accesses += [_Access(agent_at[name], place_of("states", name)) for name in askers]
            case ("flow", "states", name, *_):
                accesses.append(_Access(agent_at[name], place_of("states", name)))
            case _:
                accesses.append(_Access("", use.place[: 3 if use.place[0] == "flow" else 2]))
    return reads, writes


def _undeclared_reads(
    design: Design, reads: _Accesses, agent: str, inside: bool, declared: list[str]
) -> dict[str, _Access]:
    """What is read inside (or outside) a sub-agent, also through formulas, and is not `declared`."""
    found: dict[str, _Access] = {}
    waiting = [
        (name, t) for name, accesses in reads.items() for t in accesses if (t.agent == agent) == inside
    ]
    for name, access in waiting:
        if name not in found and name not in declared:
            found[name] = access
            waiting.extend((source, access) for source in names_in(design, design.variables[name].formula))
    return found
