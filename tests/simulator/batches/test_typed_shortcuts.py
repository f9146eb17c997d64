"""A typed batch keeps and shares what it has worked out, and must still do what the plain kernel does."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import pytest

from designer.errors import InputError
from designer.formats import load_design
from designer.model import validate
from designer.text.memo import Recent
from simulator.batches import run_batch
from simulator.batches.random_walk import play_run
from simulator.batches.simulation import Simulation
from simulator.batches.usual_batch import usual_batch
from simulator.conversation.history import History
from simulator.jobs import Progress
from simulator.kernel import Message, Program, moment_at
from simulator.nlu import OfflineLanguage
from tests.random_designs import random_design
from tests.simulator.batches.test_typed import desk

CLINIC = Path(__file__).parents[2] / "cases" / "clinic.yaml"


def assert_walks_are_the_kernels(program, runs):
    simulation, order = Simulation(program, typed=True), random.Random(0).sample(range(runs), runs)
    walks = {run: simulation.walk(7, run) for run in order}
    for run, quick in sorted(walks.items()):
        records = play_run(program, 7, run, typed=True)
        full, effects = History(records), [simulation.effects[number] for number in quick.effects]
        assert [state for effect in effects for state in effect.entered] == full.path
        assert (quick.end.outcome, quick.end.violations) == (full.moment.outcome, full.moment.violations)
        assert sum(effect.steps for effect in effects) == full.moment.steps
        assert quick.service.served == (records[-1].unserved is None)


def test_a_typed_run_of_the_clinic_is_the_plain_kernels_whatever_came_before():
    assert_walks_are_the_kernels(Program(load_design(CLINIC)), runs=15)


@pytest.mark.parametrize("seed", range(8))
def test_a_typed_run_of_a_generated_design_is_the_plain_kernels(seed):
    assert_walks_are_the_kernels(Program(random_design(random.Random(seed), 12)), runs=10)


@pytest.mark.slow
def test_a_seed_gives_one_typed_tally_on_one_core_and_on_two():
    program, shares = Program(validate(desk(down=1))), []
    alone, shared = (run_batch(program, 300, 3, jobs, shares.append, typed=True) for jobs in (1, 2))
    assert alone.tally == shared.tally and len(alone.tally.kinds) > 1
    assert shares[-6:] == [done / 300 for done in range(50, 301, 50)]


def test_designs_that_differ_in_a_tools_odds_share_their_readings(monkeypatch):
    monkeypatch.setattr("simulator.batches.readings._shared", Recent(4))
    read, understand = [], OfflineLanguage.understand
    monkeypatch.setattr(OfflineLanguage, "understand", lambda *args: read.append(args) or understand(*args))

    def readings_for(document):
        read.clear()
        run_batch(Program(validate(document)), 10, 0, typed=True)
        return len(read)

    taught = desk()
    taught["intents"]["track"]["examples"].append("any news of my box")
    assert [readings_for(each) > 0 for each in (desk(), desk(down=1), taught)] == [True, False, True]


def test_leaving_an_example_out_reads_as_the_design_without_it():
    program = Program(load_design(CLINIC))
    records = [record for run in range(3) for record in play_run(program, 0, run, typed=True)]
    moments = [before.moment for before, after in pairwise(records) if isinstance(after.answer, Message)]
    language, differs = OfflineLanguage(program), False
    for name in ("book", "cancel"):
        document = program.design.document()
        example = document["intents"][name]["examples"].pop(0)
        expected, variant = (
            OfflineLanguage(Program(validate(document))),
            language.leaving_out(frozenset([example])),
        )
        for text in (example, f"I'm Maria Lopez, {example} on Friday"):
            for moment in moments[:8]:
                assert variant.understand(text, moment) == expected.understand(text, moment)
                differs |= variant.understand(text, moment) != language.understand(text, moment)
    assert differs


def test_an_intent_whose_only_example_is_left_out_is_known_by_its_name():
    document = desk()
    document["intents"]["track"] = {"examples": ["where is my parcel"]}
    program = Program(validate(document))
    language = OfflineLanguage(program).leaving_out(frozenset(["where is my parcel"]))
    assert language.understand("track it", moment_at(program, "hello")).intent == "track"


@pytest.fixture
def held_batches(monkeypatch):
    """Batches that stop at 40% until they are let go."""
    begun, go_on, played = threading.Event(), threading.Event(), []

    def held(program, _runs, seed, report, typed):
        played.append(program)
        report(0.4)
        begun.set()
        assert go_on.wait(30)
        return run_batch(program, 2, seed, report=report, typed=typed)

    monkeypatch.setattr("simulator.batches.usual_batch.run_batch", held)
    monkeypatch.setattr("simulator.batches.usual_batch._batches", Recent(4))
    return begun, go_on, played


def test_the_usual_batch_is_played_once_while_others_wait_or_give_up(held_batches):
    (begun, go_on, played), design = held_batches, validate(desk())
    impatient, shares = Progress(), []
    impatient.cancelled = True
    with ThreadPoolExecutor() as threads:
        first = threads.submit(usual_batch, design)
        assert begun.wait(30)
        with pytest.raises(InputError, match="cancelled"):
            usual_batch(design, impatient.report)
        second = usual_batch(design, lambda share: (shares.append(share), go_on.set()))
    assert (len(played), shares[0]) == (1, 0.4)
    assert second.tally is first.result().tally


def test_a_waiter_takes_the_usual_batch_over_when_its_player_is_cancelled(held_batches):
    (begun, go_on, played), design, player = held_batches, validate(desk()), Progress()
    with ThreadPoolExecutor() as threads:
        first = threads.submit(usual_batch, design, player.report)
        assert begun.wait(30)
        player.cancelled = True
        assert usual_batch(design, lambda _: go_on.set()).runs == 2
    assert isinstance(first.exception(), InputError) and len(played) == 2
