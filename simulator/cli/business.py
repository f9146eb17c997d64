"""What `business` prints, for people and as JSON."""

from math import isinf

from designer.model import Design
from designer.values import Document, to_json
from simulator.batches.usual_batch import usual_batch
from simulator.business import BusinessCase, business_case
from simulator.cli.what_if import progress_bar


def print_business_case(design: Design, as_json: bool) -> None:
    with progress_bar() as report:
        case = business_case(design, usual_batch(design, report))
    if as_json:
        print(to_json(_as_data(case)))
        return
    for line in filter(None, [case.headline, case.what_matters, case.rests_on_defaults, *case.notes]):
        print(line)
    print("Inputs:")
    for each in case.inputs.values():
        print(f"  {each.label}: {each.text} ({each.range_text}), {each.basis}")
    print("Figures:")
    for figure in case.figures.values():
        print(f"  {figure.label}: {figure.text} ({figure.range_text})\n    {figure.arithmetic}")
    print(case.how_ranges_are_made)


def _ends(low: float, value: float, high: float) -> Document:
    """JSON has no infinity, so a payback that never comes is null."""
    named = {"value": value, "low": low, "high": high}
    return {name: None if isinf(each) else round(each, 6) for name, each in named.items()}


def _as_data(case: BusinessCase) -> Document:
    return {
        "currency": case.units.currency,
        "runs": case.runs,
        "headline": case.headline,
        "pays_back": case.pays_back,
        "inputs": {
            name: {"label": each.label, **_ends(each.low, each.value, each.high), "basis": each.basis}
            for name, each in case.inputs.items()
        },
        "requests": {
            each.name: {key: getattr(each, key) for key in ("runs", "settled", "harmed", "model_calls")}
            for each in case.requests
        },
        "figures": {
            name: {"label": each.label, **_ends(each.low, each.value, each.high)}
            | {"formula": each.in_words, "arithmetic": each.arithmetic}
            for name, each in case.figures.items()
        },
        "matter_most": [each.input.name for each in case.matter_most],
        "sensitivity": [
            {"input": each.input.name, "at_low": round(each.at_low, 6), "at_high": round(each.at_high, 6)}
            for each in case.swings
        ],
        "notes": [*filter(None, [case.rests_on_defaults]), *case.notes],
    }
