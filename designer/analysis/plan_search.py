"""Finding a sequence of capabilities that gives some variables, and validating a proposed one."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Flaw:
    why: Literal["not_allowed", "repeated", "no_input", "too_early", "unmet", "bad_input"]
    capability: str = ""
    # The input, the capability that must come first, or the variable that is never given.
    subject: str = ""


@dataclass(frozen=True)
class Step:
    """What the planner knows of a capability. `after` are the capabilities that must go first."""

    inputs: Sequence[str]
    outputs: Sequence[str]
    after: Sequence[str]


@dataclass(frozen=True)
class Problem:
    # The capabilities that may be used, in order of preference.
    steps: Mapping[str, Step]
    wanted: Sequence[str]
    # The variables that have a value, and the capabilities that have gone well.
    known: Collection[str]
    succeeded: Collection[str]


def find_plan(problem: Problem) -> list[str] | None:
    """A plan by forward chaining, or None.

    Each variable comes from the first allowed capability that can give it, and unneeded steps are dropped.
    """
    steps, waiting = problem.steps, list(problem.steps)
    giver: dict[str, str] = {}
    order: list[str] = []
    while ready := next((name for name in waiting if _is_ready(problem, name, giver, order)), None):
        waiting.remove(ready)
        order.append(ready)
        giver = dict.fromkeys(steps[ready].outputs, ready) | giver
    if any(name not in problem.known and name not in giver for name in problem.wanted):
        return None
    needed = {giver[name] for name in problem.wanted if name not in problem.known}
    for name in reversed(order):
        if name in needed:
            needed |= {giver[each] for each in steps[name].inputs if each not in problem.known}
            needed |= {first for first in steps[name].after if first not in problem.succeeded}
    return [name for name in order if name in needed]


def _is_ready(problem: Problem, name: str, given: Collection[str], run: Collection[str]) -> bool:
    inputs, firsts = problem.steps[name].inputs, problem.steps[name].after
    return all(each in problem.known or each in given for each in inputs) and all(
        first in problem.succeeded or first in run for first in firsts
    )


def flaw_in(problem: Problem, steps: Sequence[str]) -> Flaw | None:
    """The first reason why a proposed plan is invalid, if there is one."""
    known, done = set(problem.known), list[str]()
    for name in steps:
        if name not in problem.steps:
            return Flaw("not_allowed", name)
        if name in done:
            return Flaw("repeated", name)
        step = problem.steps[name]
        if lacking := next((each for each in step.inputs if each not in known), None):
            return Flaw("no_input", name, lacking)
        if first := next((f for f in step.after if f not in (*problem.succeeded, *done)), None):
            return Flaw("too_early", name, first)
        known.update(step.outputs)
        done.append(name)
    return next((Flaw("unmet", subject=name) for name in problem.wanted if name not in known), None)
