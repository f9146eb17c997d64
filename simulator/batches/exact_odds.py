"""Exact odds: builds the whole absorbing Markov chain, and solves for its expected visits."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import splu

from simulator.batches import run_batch
from simulator.batches.intervals import Rate
from simulator.batches.markov_chain import Chain, Node
from simulator.conversation.verdict import verdict_of
from simulator.jobs import Report, part_of, unwatched
from simulator.kernel import Program, goal_statuses
from simulator.search_budget import ODDS_BUDGET, check_budget

RUNS_IN_ITS_PLACE = 20_000
# The probabilities of all ends must sum to 1 within this, or rounding has spoilt the result.
_TOLERANCE = 1e-5


@dataclass(frozen=True)
class Odds:
    # False if the figures come from a batch, because the chain was too large or could not be solved.
    complete: bool
    mean_steps: float | None
    outcomes: dict[str, float]
    ends: dict[str, float]
    goals: dict[str, float]
    violations: dict[str, float]
    verdicts: dict[str, float]
    served: float
    harmed: float


@dataclass
class _Matrix:
    """Row 0 is the draw of the persona, and row n + 1 is `nodes[n]`."""

    nodes: list[Node]
    chances: sparse.csr_array
    # The steps that one move from each row is expected to make.
    steps: list[float]


def odds(program: Program, budget: int = ODDS_BUDGET, report: Report = unwatched) -> Odds:
    if exact := exact_odds(program, budget, part_of(report, 0, 2)):
        return exact
    batch = run_batch(program, RUNS_IN_ITS_PLACE, seed=0, report=part_of(report, 1, 2))
    parts: list[Mapping[Any, Rate]] = [
        batch.outcomes,
        batch.ends,
        batch.goals,
        batch.violations,
        batch.verdicts,
    ]
    outcomes, ends, goals, violations, verdicts = (
        {n: rate.rate for n, rate in each.items()} for each in parts
    )
    return Odds(
        False,
        batch.mean_steps,
        outcomes,
        ends,
        goals,
        violations,
        verdicts,
        batch.served.rate,
        batch.harmed.rate,
    )


def exact_odds(program: Program, budget: int, report: Report = unwatched) -> Odds | None:
    check_budget(budget)
    matrix = _work_out(Chain(program, searching=True), budget, report)
    return _solve(program, matrix) if matrix else None


def _work_out(chain: Chain, budget: int, report: Report) -> _Matrix | None:
    mix = chain.population.mix
    nodes = [chain.start(mix.option(number)) for number in range(mix.size)]
    rows = {node: row for row, node in enumerate(nodes, 1)}
    cells, steps = [(0, number + 1, chance) for number, chance in mix.chances()], [0.0]
    for row, node in enumerate(nodes, 1):
        if len(nodes) > budget or (node.question and node.question.size > budget):
            return None
        report(len(nodes) / budget)
        steps.append(0.0)
        for option, chance in node.question.chances() if node.question else [] if node.end else [(0, 1.0)]:
            edge = chain.work_out(node, option)
            if edge.to not in rows:
                nodes.append(edge.to)
                rows[edge.to] = len(nodes)
            steps[-1] += chance * edge.steps
            if edge.to is not node:
                cells.append((row, rows[edge.to], chance))
    sources, targets, chances = zip(*cells, strict=True)
    return _Matrix(nodes, sparse.csr_array((chances, (sources, targets)), shape=(len(steps),) * 2), steps)


def _solve(program: Program, matrix: _Matrix) -> Odds | None:
    """A closed class of the chain is an end, or else an endless loop."""
    chances = matrix.chances
    _, group = connected_components(chances, connection="strong")
    sources, targets = chances.nonzero()
    passing = np.isin(group, group[sources[group[sources] != group[targets]]])
    onward = chances[passing]
    # Summing what leaves each row, in place of 1 minus what stays, keeps the digits of a rare way out.
    balance = sparse.diags_array(onward.sum(axis=1)) - onward[:, passing]
    try:
        visits = splu(balance.T.tocsc()).solve(np.eye(1, balance.shape[0])[0])
    except RuntimeError:
        return None
    arrivals = onward.T @ visits
    total = arrivals[~passing].sum()
    if not abs(total - 1) < _TOLERANCE:
        return None
    arrivals, visits = arrivals / total, visits / total
    members = defaultdict(list)
    for row in np.flatnonzero(~passing):
        members[group[row]].append(row)
    outcomes, ends = defaultdict[str, float](float), defaultdict[str, float](float)
    goals = dict.fromkeys(program.goals, 0.0)
    violations, verdicts = dict.fromkeys(program.design.constraints, 0.0), defaultdict[str, float](float)
    service = dict.fromkeys(("served", "harmed"), 0.0)
    for rows in members.values():
        chance, node = float(arrivals[rows].sum()), matrix.nodes[rows[0] - 1]
        end = node.end
        service["served"] += chance * bool(node.service and node.service.served)
        service["harmed"] += chance * node.user_state.harmed
        verdicts[end.verdict if end else verdict_of(program, replace(node.moment, outcome="loop"))] += chance
        for constraint in node.moment.violations:
            violations[constraint] += chance
        outcomes[end.outcome if end else "loop"] += chance
        if end and end.state:
            ends[end.state] += chance
        for goal in end.met if end else _always_met(program, [matrix.nodes[row - 1] for row in rows]):
            goals[goal] += chance
    mean_steps = None if "loop" in outcomes else float(visits @ np.array(matrix.steps)[passing])
    return Odds(
        True,
        mean_steps,
        _likeliest_first(outcomes),
        _likeliest_first(ends),
        _trimmed(goals),
        _trimmed(violations),
        _likeliest_first(verdicts),
        **_trimmed(service),
    )


def _always_met(program: Program, circle: list[Node]) -> list[str]:
    statuses = [goal_statuses(program, node.moment) for node in circle]
    return [goal for goal in program.goals if all(each[goal] == "met" for each in statuses)]


def _trimmed(chances: dict[str, float]) -> dict[str, float]:
    return {name: min(max(float(f"{chance:.13g}"), 0.0), 1.0) for name, chance in chances.items()}


def _likeliest_first(chances: dict[str, float]) -> dict[str, float]:
    return _trimmed(dict(sorted(chances.items(), key=lambda pair: -pair[1])))
