"""The mix of requests, and how the simulated customers with each request fared."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from designer.i18n import tr
from designer.model import Design
from simulator.batches.workload import Workload
from simulator.business.inputs import USUAL_REACH, Input, basis_at, ends_of
from simulator.business.units import Units


@dataclass(frozen=True)
class Request:
    # A task or an intent, or "" for customers who came for nothing in particular.
    name: str
    label: str
    share: Input
    runs: int
    # Served with no person's help.
    settled: int
    harmed: int
    model_calls: int


def requests_of(design: Design, workloads: Mapping[Workload, int], units: Units) -> list[Request]:
    """Those that customers came with, that the mix names, or that can be asked for. The commonest first."""
    counts = defaultdict[str, Counter[str]](Counter)
    for each, runs in workloads.items():
        counts[each.request].update(
            runs=runs, settled=runs * each.settled, harmed=runs * each.harmed, calls=runs * each.model_calls
        )
    simulated = sorted(counts, key=lambda name: (-counts[name]["runs"], name))
    names = dict.fromkeys(
        [*simulated, *(n for n, t in design.tasks.items() if t.intent), *design.business.mix]
    )
    shares, found = _shares(design, {name: counts[name]["runs"] for name in names}), []
    for name, share in shares.items():
        place, given = ("business", "mix", name), design.business.mix.get(name)
        label = design.request_label(name) if name else tr("No particular request")
        basis = basis_at(design, place, given)
        low, value, high = ends_of(given, basis) if given else (1 - USUAL_REACH, 1, 1 + USUAL_REACH)
        low, high = (share * low / value, share * high / value) if value else (share, max(share, high / 100))
        if share == 1:
            low = 1  # no other request could take up what it lost
        called, count = tr("Share of “{request}”", request=label), counts[name]
        share_input = Input(place, called, "share", low, share, min(high, 1), basis, units)
        found.append(
            Request(
                name, label, share_input, count["runs"], count["settled"], count["harmed"], count["calls"]
            )
        )
    return found


def _shares(design: Design, runs: dict[str, int]) -> dict[str, float]:
    """Requests with no share of their own divide what is left as the customers do. The sum is always 1."""
    given = {name: float(each.value) / 100 for name, each in design.business.mix.items()}
    others = sum(count for name, count in runs.items() if name not in given)
    left = max(1 - sum(given.values()), 0)
    weights = {name: given.get(name, left * count / (others or 1)) for name, count in runs.items()}
    if not any(weights.values()):
        weights = dict(runs)
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}
