import pytest

from designer.formats import load_design
from simulator.batches.markov_chain import Chain
from simulator.batches.random_walk import play_run, walk
from simulator.batches.rng import Spread
from simulator.conversation.history import History
from simulator.kernel import Program
from tests.building import ROOT

WIDE = ["personas.claimant.facts.claim={between: [10, 900000000]}", "rules.review_above=8e8"]
EXACT = "goals.settled.success=visited('done') and claim > paid * 400000"


def claims(*overrides):
    return Program(load_design(ROOT / "tests" / "benchmarks" / "claims.yaml", overrides))


def situations_with_a_claim(chain):
    return [node for node in chain.nodes.values() if node.user_state.facts and node.end is None]


@pytest.mark.parametrize("max_steps", [200, 7])
def test_customers_who_are_all_different_are_played_but_not_remembered(max_steps):
    program = claims(*WIDE, EXACT, f"settings.max_steps={max_steps}")
    chain, verdicts = Chain(program), set()
    for run in range(40):
        quick, full = walk(chain, 0, run), History(play_run(program, 0, run))
        assert [state for n in quick.effects for state in chain.effects[n].entered] == full.path
        assert quick.end.outcome == full.moment.outcome
        assert bool(quick.end.met) == (full.now.goals["settled"] == "met")
        verdicts.add(quick.end.verdict)
    assert verdicts >= ({"met", "missed"} if max_steps > 7 else {"loop"})
    assert not situations_with_a_claim(chain)
    assert all(edge.to.is_kept for node in chain.nodes.values() for edge in node.edges.values())


@pytest.mark.parametrize(
    ("overrides", "searching"), [(WIDE, False), ([EXACT], False), ([*WIDE, EXACT], True)]
)
def test_facts_that_come_again_are_remembered_and_a_search_remembers_all(overrides, searching):
    chain = Chain(claims(*overrides), searching)
    walk(chain, 0, 0)
    assert situations_with_a_claim(chain)


def test_the_chance_of_a_range_is_its_share():
    assert list(Spread(0, 10, [0, 1, 6]).chances()) == [(0, 0.1), (1, 0.5), (6, 0.4)]
    assert list(Spread(0, 2, range(2)).chances()) == [(0, 0.5), (1, 0.5)]
