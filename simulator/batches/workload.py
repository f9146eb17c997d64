"""What a conversation costs the business, before any price is put on it."""

from typing import NamedTuple

from simulator.batches.tally import Kind


class Workload(NamedTuple):
    request: str
    # Served with no person's help. Every other conversation takes a person's time, then or later.
    settled: bool
    harmed: bool
    model_calls: int


def workload_of(kind: Kind, model_calls: int) -> Workload:
    return Workload(
        kind.request, kind.fate == "served" and not kind.with_a_person, kind.fate == "harmed", model_calls
    )
