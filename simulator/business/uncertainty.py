"""How far the figures move: over trials that vary everything at once, and with one input at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import numpy as np

from simulator.business.figures import Definition, worked_out
from simulator.business.inputs import Input
from simulator.business.mix import Request

TRIALS = 4000
_MIDDLE = (0.05, 0.95)
# Jeffreys' prior: half a conversation of each kind, so that a harm that was never seen is not ruled out.
_PRIOR = 0.5


@dataclass(frozen=True)
class Swing:
    """The first year's gain with one input at each end of its range, and the others as they are."""

    input: Input
    at_low: float
    at_high: float

    @property
    def size(self) -> float:
        return abs(self.at_high - self.at_low)


def _random(name: str) -> np.random.Generator:
    """Each name has its own stream, so that editing one input leaves the others' draws alone."""
    return np.random.default_rng(crc32(name.encode()))


def trials(inputs: Mapping[str, Input], requests: list[Request]) -> dict[str, Any]:
    """An array of draws for each input, and for the counts that the batch could as well have given."""
    drawn: dict[str, Any] = {}
    for name, each in inputs.items():
        reach = _random(name).triangular(-1, 0, 1, TRIALS)
        drawn[name] = each.value + reach * np.where(reach < 0, each.value - each.low, each.high - each.value)
    total, runs = sum(drawn[each.share.name] for each in requests), sum(each.runs for each in requests)
    for request in requests:
        drawn[request.share.name] = drawn[request.share.name] / total
        if request.runs:
            seen = np.array(
                [request.settled, request.harmed, request.runs - request.settled - request.harmed]
            )
            # Gamma draws over their sum are a Dirichlet draw.
            weights = _random(f"runs.{request.name}").gamma(
                seen + _PRIOR * request.runs / runs, size=(TRIALS, 3)
            )
            counts = request.runs * weights / weights.sum(axis=1, keepdims=True)
            drawn[f"settled.{request.name}"], drawn[f"harmed.{request.name}"] = counts[:, 0], counts[:, 1]
    return drawn


def middle(draws: Any, value: float) -> tuple[float, float]:
    """The range of nine trials in ten, widened if need be to hold the figure itself."""
    low, high = np.quantile(draws, _MIDDLE, method="nearest")
    return min(float(low), value), max(float(high), value)


def swings(
    figures: Mapping[str, Definition], given: Mapping[str, float], inputs: Mapping[str, Input]
) -> list[Swing]:
    """The largest first. Inputs that move nothing are left out."""
    shares = [name for name, each in inputs.items() if each.unit == "share"]

    def gain(name: str, value: float) -> float:
        moved = {name: value}
        if name in shares and given[name] < 1:
            moved = {each: given[each] * (1 - value) / (1 - given[name]) for each in shares} | moved
        return float(worked_out(figures, {**given, **moved})["first_year"])

    found = (Swing(each, gain(name, each.low), gain(name, each.high)) for name, each in inputs.items())
    return sorted((each for each in found if each.size > 1e-6), key=lambda each: -round(each.size, 6))
