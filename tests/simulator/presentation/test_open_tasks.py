from designer.formats import load_design
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.presentation.open_tasks import open_tasks
from simulator.scenarios import run_scenario
from tests.building import CASES

CLINIC = load_design(CASES / "clinic.yaml")


def history_of(scenario):
    program = Program(CLINIC)
    return run_scenario(KernelEngine(program), OfflineLanguage(program), CLINIC.scenarios[scenario]).history


def at_each_box(history):
    return {
        step.state: open_tasks(CLINIC, history, history.index_of(step.entries[0]) + 1)
        for step in history.steps
    }


def test_each_step_has_the_tasks_that_were_open_then():
    switched = at_each_box(history_of("switches_and_comes_back"))
    assert switched["look_up"] == [("book", "running"), ("verify", "running")]
    assert switched["forget"] == [("book", "paused"), ("cancel", "running")]
    assert (switched["take"], switched["hello"]) == ([("book", "running")], [])
    queued = at_each_box(history_of("two_requests_in_one"))
    assert (queued["list_visits"], queued["when"]) == (
        [("cancel", "running"), ("book", "queued")],
        [("book", "running")],
    )


def test_replaying_a_record_gives_the_state_that_was_stored_after_it():
    for history in map(history_of, CLINIC.scenarios):
        for count in range(1, len(history.records)):
            shorter = History(history.records[:count])
            entries = len(shorter.entries)
            assert open_tasks(CLINIC, history, entries) == open_tasks(CLINIC, shorter, entries)
