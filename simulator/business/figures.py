"""The formula of each figure of a business case."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

import numpy as np

from designer.i18n import tr, tr_noop
from simulator.business.formula import Constant, Formula, Named
from simulator.business.mix import Request
from simulator.business.units import Unit

# The fields of a `Request` that formulas use, each as `FIELD.REQUEST`.
COUNTS = {
    "runs": tr_noop("its simulated customers"),
    "settled": tr_noop("those settled"),
    "harmed": tr_noop("those harmed"),
    "model_calls": tr_noop("their model calls"),
}


@dataclass(frozen=True)
class Definition:
    label: str
    unit: Unit
    formula: Formula


def definitions(requests: list[Request]) -> dict[str, Definition]:
    """Each uses only inputs, a request's counts, and the figures before it."""
    n, c = Named, Constant

    def over_the_mix(count: str) -> Formula:
        # A request with no simulated customers adds nothing, so it is left wholly to people.
        terms = [
            n(each.share.name) * n(f"{count}.{each.name}") / n(f"runs.{each.name}")
            for each in requests
            if each.runs
        ]
        return reduce(add, terms)

    tokens = n("input_tokens") * n("input_price") + n("output_tokens") * n("output_price")
    rows: list[tuple[str, str, Unit, Formula]] = [
        ("settled", tr("Settled without a person"), "share", over_the_mix("settled")),
        ("harmed", tr("Customers harmed"), "share", over_the_mix("harmed")),
        ("model_calls", tr("Model calls in a conversation"), "number", over_the_mix("model_calls")),
        ("call_price", tr("Price of a model call"), "money", tokens / c(1_000_000)),
        (
            "hours_today",
            tr("People's hours a month, today"),
            "hours",
            n("conversations") * n("minutes") / c(60),
        ),
        (
            "hours_with_agent",
            tr("People's hours a month, with the agent"),
            "hours",
            n("hours_today") * (c(1) - n("settled")),
        ),
        ("hours_saved", tr("Hours saved a month"), "hours", n("hours_today") - n("hours_with_agent")),
        ("cost_today", tr("Cost a month, today"), "money", n("hours_today") * n("hourly_cost")),
        ("people", tr("People a month, with the agent"), "money", n("hours_with_agent") * n("hourly_cost")),
        ("harm", tr("Harm a month"), "money", n("conversations") * n("harmed") * n("harm_cost")),
        (
            "models",
            tr("Cost of model calls a month"),
            "money",
            n("conversations") * n("model_calls") * n("call_price"),
        ),
        (
            "cost_with_agent",
            tr("Cost a month, with the agent"),
            "money",
            n("people") + n("harm") + n("models") + n("running_cost"),
        ),
        ("each_today", tr("Cost of a conversation, today"), "money", n("cost_today") / n("conversations")),
        (
            "each_with_agent",
            tr("Cost of a conversation, with the agent"),
            "money",
            n("cost_with_agent") / n("conversations"),
        ),
        ("money_saved", tr("Money saved a month"), "money", n("cost_today") - n("cost_with_agent")),
        ("payback", tr("Payback"), "months", n("build_cost") / n("money_saved")),
        ("first_year", tr("Gain in the first year"), "money", c(12) * n("money_saved") - n("build_cost")),
    ]
    return {name: Definition(label, unit, formula) for name, label, unit, formula in rows}


def worked_out(figures: Mapping[str, Definition], given: Mapping[str, Any]) -> dict[str, Any]:
    """The given numbers, or arrays of trials, and every figure. A payback that never comes is infinite."""
    known = {name: np.asarray(value, float) for name, value in given.items()}
    with np.errstate(divide="ignore", invalid="ignore"):
        for name, each in figures.items():
            known[name] = each.formula.value(known)
    # Rounding errors must not turn a saving of nothing into a payback after aeons.
    known["payback"] = np.where(known["money_saved"] > 1e-6, known["payback"], np.inf)
    return known


def counts_of(requests: list[Request]) -> dict[str, int]:
    """By the names that the formulas use."""
    return {f"{count}.{each.name}": getattr(each, count) for each in requests for count in COUNTS}
