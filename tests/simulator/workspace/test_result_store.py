"""What if's results outlast a restart, for the design and the code that they were worked out by."""

import json
import sqlite3
from contextlib import closing
from decimal import Decimal
from functools import partial

import pytest

from designer.formats import load_design
from designer.i18n import speaking
from designer.parameters import parameters_of, turned
from designer.store.deltas import delta
from simulator.batches.ab_test import Comparison, compare
from simulator.batches.intervals import Rate, wilson
from simulator.batches.sensitivity import Costs, Sweep, costs, sweep
from simulator.explore.gaps import Exploration, explore
from simulator.kernel import Program
from simulator.workspace import Workspace, experiments, result_store, tagged_json
from simulator.workspace.what_if import BatchReport, batch_report
from tests.building import HELP_DESK, ROOT

DRAFT = load_design(ROOT / "samples/dispute_first_draft.yaml")
PARAMETER = next(parameter for parameter in parameters_of(DRAFT) if parameter.kind == "share")
HALF = Decimal("0.5")


def told(failures):
    return [(each, each.narrative.summary) for each in failures.ranked]


# How each is worked out, and what a page reads of it.
KINDS = {
    BatchReport: (
        partial(batch_report, DRAFT, 40, 3, None),
        lambda found: (
            found.batch.tally,
            found.batch.records(7),
            found.traffic,
            found.sankey,
            told(found.failures),
        ),
    ),
    Comparison: (
        partial(compare, Program(DRAFT), Program(turned(DRAFT, {PARAMETER.place: HALF})), 200, 0),
        lambda found: (found.rates, found.means, found.pairs[0].after.steps, found.after.design),
    ),
    Costs: (partial(costs, DRAFT, 10, 0), lambda found: [(words, each.rates) for words, each in found.gains]),
    Sweep: (
        partial(sweep, DRAFT, PARAMETER, [HALF], {}, 20, 0),
        lambda found: (found.points, found.parameter),
    ),
    Exploration: (
        partial(explore, Program(DRAFT), 300),
        lambda found: (found.gaps[0], found.gaps, found.moments),
    ),
}


def run(workspace, shape, work, kind="kind", design=DRAFT):
    experiment = workspace.experiments.slot("d", kind, shape, stored=True).start(design, work)
    experiment.job.wait()
    return experiment.result


def after_a_restart(workspace, shape, kind="kind"):
    experiments._experiments.clear()
    return Workspace(workspace.folder).experiments.slot("d", kind, shape, stored=True).latest


@pytest.mark.parametrize("shape", KINDS, ids=lambda shape: shape.__name__)
def test_a_result_reads_the_same_after_a_restart_and_knows_its_design(workspace, shape):
    work, read = KINDS[shape]
    fresh, restored = run(workspace, shape, work), after_a_restart(workspace, shape)
    assert restored.result is not fresh
    for language in ("en", "zh"):
        with speaking(language):
            assert read(restored.result) == read(fresh)
    assert not restored.is_outdated(DRAFT)
    assert restored.is_outdated(turned(DRAFT, {PARAMETER.place: HALF}))


def test_a_result_of_other_code_or_of_another_type_is_absent(workspace, monkeypatch):
    run(workspace, Rate, lambda _: wilson(1, 2))
    assert after_a_restart(workspace, Rate).result == wilson(1, 2)
    assert after_a_restart(workspace, Sweep) is None
    monkeypatch.setattr(result_store, "code_fingerprint", lambda: "later")
    assert after_a_restart(workspace, Rate) is None


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: delta("", text)[:-9],
        lambda text: delta("", text[:-9]),
        lambda text: delta("", text.replace('"low"', '"lowest"')),
        lambda text: delta("", text.replace(":Rate", ":Gone")),
        lambda text: delta("", text.replace("flow", "flaw")),
    ],
)
def test_a_result_that_no_longer_decodes_is_absent(workspace, spoil):
    run(workspace, Rate, lambda _: wilson(1, 2))
    with closing(sqlite3.connect(workspace.folder / "tableread.db")) as db, db:
        db.execute("update results set content = ?", [spoil(tagged_json.dumps((DRAFT, wilson(1, 2))))])
    assert after_a_restart(workspace, Rate) is None


@pytest.mark.parametrize(
    "name", ["os:getcwd", "pathlib:Path", "simulator.jobs:Job", "simulator.jobs:part_of", "this:s"]
)
def test_reading_makes_nothing_but_our_own_data(name):
    with pytest.raises(ValueError, match=r"."):
        tagged_json.loads(json.dumps([name, {}]))


@pytest.mark.parametrize(("limit", "most"), [("MOST_RESULTS", 2), ("MOST_BYTES", None)])
def test_the_oldest_results_make_room(workspace, monkeypatch, limit, most):
    one = len(delta("", tagged_json.dumps((HELP_DESK, 1))))
    monkeypatch.setattr(result_store, limit, most or one * 2.5)
    for kind in "abac":
        run(workspace, int, lambda _: 1, kind, HELP_DESK)
    assert [kind for kind in "abc" if after_a_restart(workspace, int, kind)] == ["a", "c"]


def test_a_result_that_is_too_large_to_store_is_still_shown(workspace, monkeypatch):
    monkeypatch.setattr(result_store, "MOST_CHARACTERS", 100)
    assert run(workspace, int, lambda _: 1) == 1
    assert after_a_restart(workspace, int) is None
