"""What a contract means for the flow: where an input may be lacking, and where each error leads."""

from dataclasses import dataclass
from decimal import Decimal

from designer.analysis.definite_assignment import (
    after_entry,
    after_set,
    known_on_arrival,
    lacking,
    lacking_inputs,
)
from designer.analysis.reachability import escapes_at, outcomes_of, takers
from designer.checks import is_accepted
from designer.checks.dataflow import read_too_early
from designer.contracts.links import states_using
from designer.model import Design
from designer.model.events import waited_for


def broken_inputs(design: Design) -> dict[str, dict[str, list[str]]]:
    """By capability and required input, the states that some path reaches without a value for it.

    Those that the team has accepted in its review are left out.
    """
    broken: dict[str, dict[str, list[str]]] = {}
    for name, arriving in known_on_arrival(design).items():
        state = design.flow.states[name]
        known = after_entry(design, arriving, state)
        for capability, inputs in lacking_inputs(design, known, state).items():
            for variable in inputs:
                missing = lacking(design, known, [variable])
                if not all(is_accepted(design, read_too_early(design, name, each)) for each in missing):
                    broken.setdefault(capability, {}).setdefault(variable, []).append(name)
    return broken


def unkept_promises(design: Design, name: str) -> dict[str, list[str]]:
    """By promised output, the outcomes that should set it and do not."""
    capability, unkept = design.capabilities[name], dict[str, list[str]]()
    for key, outcome in outcomes_of(design, name):
        written = after_set(design, frozenset(), outcome.set)
        for variable, terms in capability.gives.items():
            settable = variable in design.variables and not design.variables[variable].formula
            if settable and terms.is_due(outcome.kind) and variable not in written:
                unkept.setdefault(variable, []).append(key)
    return unkept


@dataclass(frozen=True)
class Handling:
    """What the design does after one way of failing."""

    outcome: str
    waits: list[Decimal]
    backup: str
    # By calling state, where it may go on to. None stands for no arrow. Empty when a backup takes over.
    onward: dict[str, list[str | None]]


def handlings(design: Design, name: str) -> list[Handling]:
    capability = design.capabilities[name]
    kinds = {key: o.kind for key, o in outcomes_of(design, name) if o.kind in ("error", "empty")}
    checks = {"bad_input": capability.all_inputs, "bad_output": capability.gives}
    kinds |= {event: "error" for event, checked in checks.items() if checked}
    found = []
    for key, kind in kinds.items():
        retried = key in capability.outcomes and key in capability.retry.outcomes
        backup = capability.fallback if kind == "error" and capability.fallback != name else ""
        callers = [] if backup else states_using(design, name)
        onward = {state: _next_states(design, state, name, {key, kind}) for state in callers}
        found.append(Handling(key, capability.retry.waits if retried else [], backup, onward))
    return found


def _next_states(design: Design, state: str, tool: str, events: set[str]) -> list[str | None]:
    caller = design.flow.states[state]
    arrows = [*escapes_at(design, state), *caller.next]
    # Nobody waits for a tool in the background, so the flow goes on as if all went well.
    unseen = tool not in design.with_fallbacks(waited_for(design, caller))
    events = {"ok"} if unseen else events | {"no_plan"} if caller.plans else events
    # An escape with only a condition answers something other than this failure.
    meant = [arrow for arrow in arrows if arrow.event or arrow in caller.next]
    might, sure = takers(meant, events, went_well=unseen)
    return [*dict.fromkeys(arrow.to for arrow in might), *([] if sure else [None])]
