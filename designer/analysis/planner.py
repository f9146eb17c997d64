"""The tool planner: finds a sequence of capabilities that gives some variables, and validates a plan."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from designer.i18n import tr, tr_noop
from designer.model import Capability, Design, Section
from designer.model.data import GOOD_KINDS


@dataclass(frozen=True)
class Flaw:
    why: Literal["not_allowed", "repeated", "no_input", "too_early", "unmet", "bad_input"]
    capability: str = ""
    # The input, the capability that must come first, or the variable that is never given.
    subject: str = ""


@dataclass(frozen=True)
class Task:
    design: Design
    allowed: Sequence[str]
    wanted: Sequence[str]
    # The variables that have a value, and the capabilities that have gone well.
    known: Collection[str]
    succeeded: Collection[str]


def outputs_of(capability: Capability) -> list[str]:
    """The variables that a capability declares as outputs, or that its successful outcomes write."""
    good = (outcome for outcome in capability.outcomes.values() if outcome.kind in GOOD_KINDS)
    written = (re.split(r"[.\[]", key)[0] for o in good for key, value in o.set.items() if value is not None)
    return list(dict.fromkeys([*capability.gives, *capability.outputs, *written]))


def must_follow(design: Design, capability: str) -> list[str]:
    """The capabilities that the ordering rules put before this one."""
    return [rule.first for rule in design.ordering.values() if rule.then == capability and rule.first]


def make_plan(task: Task) -> list[str] | None:
    """A plan by forward chaining, or None.

    Each variable comes from the first allowed capability that can give it, and unneeded steps are dropped.
    """
    capabilities = task.design.capabilities
    waiting = [name for name in dict.fromkeys(task.allowed) if name in capabilities]
    giver: dict[str, str] = {}
    order: list[str] = []
    while ready := next((name for name in waiting if _is_ready(task, name, giver, order)), None):
        waiting.remove(ready)
        order.append(ready)
        giver = dict.fromkeys(outputs_of(capabilities[ready]), ready) | giver
    if any(name not in task.known and name not in giver for name in task.wanted):
        return None
    needed = {giver[name] for name in task.wanted if name not in task.known}
    for name in reversed(order):
        if name in needed:
            needed |= {giver[each] for each in capabilities[name].inputs if each not in task.known}
            needed |= {first for first in must_follow(task.design, name) if first not in task.succeeded}
    return [name for name in order if name in needed]


def _is_ready(task: Task, name: str, given: Collection[str], run: Collection[str]) -> bool:
    inputs, firsts = task.design.capabilities[name].inputs, must_follow(task.design, name)
    return all(each in task.known or each in given for each in inputs) and all(
        first in task.succeeded or first in run for first in firsts
    )


def flaw_in(task: Task, steps: Sequence[str]) -> Flaw | None:
    """The first reason why a proposed plan is invalid, if there is one."""
    known, done = set(task.known), list[str]()
    for name in steps:
        if name not in task.allowed or name not in task.design.capabilities:
            return Flaw("not_allowed", name)
        if name in done:
            return Flaw("repeated", name)
        capability = task.design.capabilities[name]
        if lacking := next((each for each in capability.inputs if each not in known), None):
            return Flaw("no_input", name, lacking)
        if first := next(
            (f for f in must_follow(task.design, name) if f not in (*task.succeeded, *done)), None
        ):
            return Flaw("too_early", name, first)
        known.update(outputs_of(capability))
        done.append(name)
    return next((Flaw("unmet", subject=name) for name in task.wanted if name not in known), None)


def flaw_words(design: Design, flaw: Flaw) -> str:
    tool, subject = (f"“{design.label_of(*part)}”" for part in _named(flaw))
    flaws = {
        "not_allowed": tr_noop("{tool} is not allowed here"),
        "repeated": tr_noop("{tool} is in it twice"),
        "no_input": tr_noop("{tool} would have no {subject}"),
        "bad_input": tr_noop("the contract of {tool} does not allow this {subject}"),
        "too_early": tr_noop("{subject} must come before {tool}"),
        "unmet": tr_noop("nothing in it gives {subject}"),
    }
    return tr(flaws[flaw.why], tool=tool, subject=subject)


def _named(flaw: Flaw) -> list[tuple[Section, str]]:
    return [
        ("capabilities", flaw.capability),
        ("capabilities" if flaw.why == "too_early" else "variables", flaw.subject),
    ]
