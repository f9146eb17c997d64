"""What `batch`, `odds` and `explore` print, for people and as JSON."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import TYPE_CHECKING

from designer.model import Design, Section
from designer.values import to_json
from simulator.conversation.verdict import VERDICTS, best_verdict
from simulator.jobs import Report, unwatched
from simulator.kernel import Program

if TYPE_CHECKING:
    from simulator.batches.failures import Failure
    from simulator.batches.intervals import Rate

_HEADINGS: dict[str, tuple[str, Section | None]] = {
    "verdicts": ("How they went", None),
    "violations": ("Constraints broken", "constraints"),
    "goals": ("Goals met", "goals"),
    "ends": ("Last states", "states"),
}
_OF_AN_ASSUMPTION = ("place", "basis", "label", "value")
_VERDICTS: dict[str, str] = {name: each.words for name, each in VERDICTS.items()}


def print_batch(design: Design, runs: int, seed: int, jobs: int, typed: bool, as_json: bool) -> None:
    from simulator.batches import run_batch
    from simulator.batches.assumptions import assumptions_of, notice_of
    from simulator.batches.failures import failures_of
    from simulator.batches.fates import BLAME_NAMES, FATE_NAMES
    from simulator.batches.headline_metric import win_name

    with progress_bar() as report:
        batch = run_batch(Program(design), runs, seed, jobs, report, typed)
    rates: dict[str, dict[str, Rate]] = {part: getattr(batch, part) for part in _HEADINGS}
    assumptions, failures = assumptions_of(design, batch), failures_of(batch)
    if as_json:
        parts = {"outcomes": batch.outcomes} | rates
        figures = {part: {name: asdict(rate) for name, rate in parts[part].items()} for part in parts}
        figures |= {"served": asdict(batch.served), "harmed": asdict(batch.harmed)}
        figures["fates"] = {name: asdict(rate) for name, rate in batch.fates.items()}
        if typed:
            figures["misunderstood"] = asdict(batch.misunderstood)
            figures["causes"] = {name: asdict(rate) for name, rate in batch.blames.items()}
        listed = [{key: getattr(each, key) for key in _OF_AN_ASSUMPTION} for each in assumptions]
        totals = {"runs": runs, "seconds": batch.seconds, "mean_steps": batch.mean_steps}
        lists = {
            "failures": [_failure_as_json(design, each) for each in failures.ranked],
            "other_failures": failures.others,
            "choices": [_failure_as_json(design, each) for each in failures.choices],
        }
        print(to_json(totals | figures | lists | {"assumptions": listed}))
        return
    print(f"{runs:,} conversations, of {batch.mean_steps:.2f} steps on average, with 95% intervals.")
    print("Customers:")
    for fate, rate in batch.fates.items():
        print(f"  {_with_interval(rate)}  {FATE_NAMES[fate]}")
    if typed and batch.served.count < runs:
        print("Why they were not served:")
        for blame, rate in batch.blames.items():
            print(f"  {_with_interval(rate)}  {BLAME_NAMES[blame]}")
    if failures.ranked:
        print("Failures:")
    for each in failures.ranked:
        harmed = f", {each.harmed:,} harmed" if each.harmed else ""
        print(f"  {each.rate.rate:7.2%}  {each.headline(design)} ({BLAME_NAMES[each.blame]}{harmed})")
        print(f"           Fix: {each.narrative.fix}")
    if failures.others:
        print(f"  {failures.others / runs:7.2%}  In rarer ways")
    if failures.choices:
        print("Their own choice:")
    for each in failures.choices:
        print(f"  {each.rate.rate:7.2%}  {each.headline(design)}")
    print(f"{win_name(design)}: {batch.goal_rate.rate:.2%}")
    for part, named in rates.items():
        _print_part(design, part, {name: _with_interval(rate) for name, rate in named.items()})
    if notice := notice_of(assumptions):
        print(notice)


def _with_interval(rate: "Rate") -> str:
    return f"{rate.rate:7.2%} ({rate.low:.2%} to {rate.high:.2%})"


def _failure_as_json(design: Design, failure: "Failure") -> dict[str, object]:
    return asdict(failure.rate) | {
        "harmed": failure.harmed,
        "cause": failure.blame,
        "problem": failure.headline(design),
        "state": failure.state,
        "story": failure.narrative.summary,
        "fix": failure.narrative.fix,
        "run": failure.run,
    }


def print_odds(design: Design, budget: int, as_json: bool) -> None:
    from simulator.batches.exact_odds import RUNS_IN_ITS_PLACE, odds
    from simulator.batches.headline_metric import has_wanting_customers, win_name

    with progress_bar() as report:
        found = odds(Program(design), budget, report)
    if as_json:
        print(to_json(asdict(found)))
        return
    if found.complete:
        print("These odds are exact.")
    else:
        print(
            f"The design is too large to solve (its customers can reach over {budget:,} situations), "
            f"so these are from {RUNS_IN_ITS_PLACE:,} conversations."
        )
    steps = found.mean_steps
    print(
        "Some conversations never end."
        if steps is None
        else f"A conversation has {steps:.2f} steps on average."
    )
    print(f"{win_name(design)}: {found.verdicts.get(best_verdict(design), 0):.4%}")
    if found.harmed or has_wanting_customers(design):
        print(f"Customers served: {found.served:.4%}. Harmed: {found.harmed:.4%}.")
    for part in _HEADINGS:
        _print_part(design, part, {name: f"{chance:9.4%}" for name, chance in getattr(found, part).items()})


def print_gaps(design: Design, budget: int, as_json: bool) -> None:
    from simulator.explore.describe import headline, script_words, verdict
    from simulator.explore.gaps import explore

    with progress_bar() as report:
        found = explore(Program(design), budget, report)
    if as_json:
        gaps = [
            {"kind": g.kind, "state": g.state, "event": g.event, "scenario": g.scenario} for g in found.gaps
        ]
        untried = {"combinations": found.complete and found.has_more, "rows": found.left_rows_out}
        left_out = [name for name, is_so in untried.items() if is_so]
        print(
            to_json({"complete": found.complete, "gaps": gaps} | ({"left_out": left_out} if left_out else {}))
        )
        return
    for gap in found.gaps:
        print(f"{gap.kind}: {headline(design, gap)}\n  {script_words(found.program, gap.history)}")
    print(verdict(found))


def _print_part(design: Design, part: str, figures: Mapping[str, str]) -> None:
    heading, section = _HEADINGS[part]
    if figures:
        print(f"{heading}:")
    for name, figure in figures.items():
        print(f"  {figure}  {design.label_of(section, name) if section else _VERDICTS[name]}")


@contextmanager
def progress_bar() -> Iterator[Report]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=1)
        yield lambda share: bar.update(task, completed=share)
