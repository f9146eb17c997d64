"""What Review and a sign-off say about running a design, and the job that finds it out."""

import threading
from dataclasses import replace

import pytest

from designer.errors import InputError
from simulator.batches.usual_batch import usual_batch
from simulator.review.evidence import Evidence
from tests.building import design

SKETCH = design("flow: {states: {hello: {kind: ask, next: [{to: done}]}, done: {kind: end}}}")


def evidence(served, harmed, handed_over, left, won=None):
    fates = {"served": served, "harmed": harmed, "handed_over": handed_over, "left": left}
    return Evidence(2, (), True, sum(fates.values()), served if won is None else won, fates=fates)


def texts(lines):
    return [line.text for line in lines]


def test_it_leads_with_the_four_fates_and_one_harmed_customer_is_a_concern():
    assert evidence(900, 0, 60, 40).concerns == []
    harming = evidence(899, 1, 60, 40)
    assert harming.lines[0].text == (
        "Of 1,000 simulated customers, 89.9% are served, 0.1% are harmed, "
        "6.0% are handed over and 4.0% leave."
    )
    assert texts(harming.concerns) == ["1 customer is harmed: a tool acts on a value that they did not mean."]


def test_a_goal_that_is_never_met_is_a_doubt_although_customers_are_served():
    assert evidence(900, 0, 60, 40, won=0).doubts == [
        "The goal is met in 0% of 1,000 simulated conversations."
    ]


def test_a_sign_off_that_recorded_only_the_goal_reads_as_it_did(workspace):
    workspace.versions.sign(design_id := workspace.designs.add(SKETCH), "Ready", "Ana")
    signed = workspace.versions.sign_off(design_id)
    stored = '{"scenarios":2,"failing":[],"has_goal":true,"runs":5000,"won":2100,"breaches":50}'
    assert texts(replace(signed, version=replace(signed.version, evidence=stored)).evidence.lines) == [
        "All 2 scenarios pass.",
        "The goal is met in 42.0% of 5,000 simulated conversations.",
        "1.0% break a constraint.",
    ]


@pytest.fixture
def held_batch(monkeypatch, small_usual_batch):
    """The usual batch waits until this event is set."""
    release = threading.Event()

    def held(drawn, report):
        release.wait(60)
        report(0)
        return usual_batch(drawn, report)

    monkeypatch.setattr("simulator.workspace.review.usual_batch", held)
    monkeypatch.setattr("simulator.workspace.experiments._SECONDS_TO_WAIT", 0)
    yield release
    release.set()


def job_on(workspace, design_id):
    return workspace.review.evidence_job(design_id, workspace.designs.open(design_id).design)


def test_a_page_does_not_wait_for_the_batch_and_a_sign_off_does(workspace, held_batch):
    running = job_on(workspace, design_id := workspace.designs.add(SKETCH))
    signing = threading.Thread(target=workspace.versions.sign, args=(design_id, "Ready", "Ana"))
    signing.start()
    assert (running.result, workspace.versions.sign_off(design_id)) == (None, None)
    held_batch.set()
    signing.join()
    assert workspace.versions.sign_off(design_id).evidence == running.result
    assert running.result.fates["served"] > 0


def test_a_new_scenario_cancels_the_job_and_a_new_name_does_not(workspace, held_batch):
    first = job_on(workspace, design_id := workspace.designs.add(SKETCH))
    workspace.editor.rename_design(design_id, "Another name")
    assert job_on(workspace, design_id) is first
    workspace.editor.change(design_id, lambda draft: draft.put(("scenarios", "one"), {"label": "One"}))
    second = job_on(workspace, design_id)
    held_batch.set()
    for each in (first, second):
        each.job.wait()
    assert (first.result, second.result.scenarios) == (None, 1)


def test_nothing_is_signed_if_the_job_fails(workspace, monkeypatch):
    monkeypatch.setattr("simulator.workspace.review.usual_batch", lambda *_: 1 / 0)
    with pytest.raises(InputError, match="failed to finish"):
        workspace.versions.sign(design_id := workspace.designs.add(SKETCH), "Ready", "Ana")
    assert workspace.versions.sign_off(design_id) is None
