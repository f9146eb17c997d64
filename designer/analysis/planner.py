"""The tool planner on a design: its capabilities as the steps of `plan_search`, and flaws in words."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from designer.analysis.plan_search import Flaw, Problem, Step, find_plan
from designer.i18n import tr, tr_noop
from designer.model import Capability, Design, Section
from designer.model.kinds import GOOD_KINDS


@dataclass(frozen=True)
class PlanRequest:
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
    found = [capability.find.into] if capability.find and capability.find.into else []
    return list(dict.fromkeys([*capability.gives, *capability.outputs, *found, *written]))


def must_follow(design: Design, capability: str) -> list[str]:
    """The capabilities that the ordering rules put before this one."""
    return [rule.first for rule in design.ordering.values() if rule.then == capability and rule.first]


def step_of(design: Design, name: str) -> Step:
    capability = design.capabilities[name]
    return Step(capability.inputs, outputs_of(capability), must_follow(design, name))


def make_plan(request: PlanRequest) -> list[str] | None:
    steps = {
        name: step_of(request.design, name) for name in request.allowed if name in request.design.capabilities
    }
    return find_plan(Problem(steps, request.wanted, request.known, request.succeeded))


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
