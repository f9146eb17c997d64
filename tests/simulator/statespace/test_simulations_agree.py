"""Batches, exact odds and the explorer take shortcuts, and must still do what the plain kernel does."""

from math import sqrt

import pytest
from hypothesis import assume, given, settings

from designer.model import Scenario
from simulator.batches import run_batch
from simulator.batches.exact_odds import exact_odds
from simulator.batches.markov_chain import Chain
from simulator.batches.random_walk import play_run, walk
from simulator.batches.tally import summary
from simulator.conversation.history import History
from simulator.explore.describe import headline
from simulator.explore.gaps import explore
from simulator.kernel import KernelEngine, Program
from simulator.kernel.trace import Violated
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario
from tests.random_designs import crowded_designs


@pytest.mark.slow
@settings(max_examples=60)
@given(crowded_designs(max_steps=12))
def test_a_run_of_a_batch_is_the_conversation_that_the_plain_kernel_gives(design):
    program = Program(design)
    chain = Chain(program)
    for run in range(25):
        quick, full = walk(chain, 7, run), History(play_run(program, 7, run))
        assert [state for n in quick.effects for state in chain.effects[n].entered] == full.path
        moment, met = full.moment, tuple(name for name, status in full.now.goals.items() if status == "met")
        assert (quick.end.outcome, quick.end.met, quick.end.violations) == (
            moment.outcome,
            met,
            moment.violations,
        )
        _, totals = summary(program, quick, chain.effects)
        assert (totals.steps, totals.turns, totals.seconds) == (moment.steps, moment.turns, moment.elapsed)


@pytest.mark.slow
@settings(max_examples=40)
@given(crowded_designs(max_steps=150))
def test_a_batch_agrees_with_the_exact_odds(design):
    exact = exact_odds(Program(design), budget=1500)
    assume(exact)
    batch = run_batch(Program(design), 600, seed=1)
    # What never ends is cut off in a batch, at no state or goal in particular.
    for part in ["outcomes"] if exact.mean_steps is None else ["outcomes", "ends", "goals"]:
        chances, rates = getattr(exact, part), getattr(batch, part)
        for name in {*chances, *rates}:
            chance, rate = chances.get(name, 0), rates[name].rate if name in rates else 0
            assert abs(rate - chance) <= 4.5 * sqrt(chance * (1 - chance) / 600) + 2 / 600, (part, name)


@pytest.mark.slow
@settings(max_examples=50)
@given(crowded_designs(max_steps=30))
def test_every_gap_has_a_scenario_that_shows_it(design):
    program = Program(design)
    for gap in explore(program, budget=300).gaps:
        scenario = Scenario.model_validate(gap.scenario)
        result = run_scenario(KernelEngine(program), OfflineLanguage(program), scenario)
        history = result.history
        assert result.failures == []
        assert headline(design, gap)
        if gap.kind == "stuck":
            assert (history.moment.outcome, history.moment.state) == ("stuck", gap.state)
        elif gap.kind == "loop":
            assert history.moment.outcome in ("loop", "waiting")
            assert gap.state in history.path or history.moment.outcome == "waiting"
        else:
            breaches = [(history.state_at(at.step), each.constraint) for each, at in history.find(Violated)]
            assert (gap.state, gap.event) in breaches


@pytest.mark.slow
@settings(max_examples=40)
@given(crowded_designs(max_steps=30))
def test_a_complete_search_knows_every_place_where_a_batch_gets_stuck(design):
    found = explore(Program(design), budget=600)
    assume(found.complete)
    ends = [kind.end for kind in run_batch(Program(design), 200, seed=2).tally.kinds]
    stuck = {end.state for end in ends if end.outcome == "stuck" and end.reason != "no_event"}
    assert stuck <= {gap.state for gap in found.gaps if gap.kind == "stuck"}
