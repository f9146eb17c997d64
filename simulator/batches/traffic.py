"""Where a batch's conversations went, and what each state cost."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from designer.values import to_json
from simulator.batches.batch import Batch
from simulator.conversation.history import History

_RUNS_MEASURED = 20


@dataclass
class StateTraffic:
    visits: int = 0
    # Visits whose work failed for good, or that got stuck.
    errors: int = 0
    # Conversations that ended here with the customer neither served nor handed over.
    lost: int = 0
    model_calls: int = 0
    seconds: Counter[Decimal] = field(default_factory=Counter)
    largest_bytes: int = 0


@dataclass(frozen=True)
class Traffic:
    states: dict[str, StateTraffic]
    arrows: Counter[str]


def traffic_of(batch: Batch) -> Traffic:
    states, arrows = defaultdict[str, StateTraffic](StateTraffic), Counter[str]()
    for effect, count in batch.tally.effects.items():
        for state in effect.entered:
            states[state].visits += count
        for state in effect.troubles:
            states[state].errors += count
        for state in effect.model_calls:
            states[state].model_calls += count
        for state, seconds in effect.visits:
            states[state].seconds[seconds] += count
        for arrow in effect.arrows:
            arrows[arrow] += count
    for kind, totals in batch.tally.kinds.items():
        if kind.fate in ("harmed", "left") and kind.last_turning:
            states[kind.last_turning].lost += totals.runs
    # A batch does not keep values, so sizes come from its first runs and the first to reach each state.
    for run in {*range(min(_RUNS_MEASURED, batch.runs)), *batch.tally.first_run_in.values()}:
        for step in History(batch.records(run)).steps:
            size = len(to_json(step.after.variables).encode())
            states[step.state].largest_bytes = max(states[step.state].largest_bytes, size)
    return Traffic({name: states[name] for name in batch.program.nodes if name in states}, arrows)
