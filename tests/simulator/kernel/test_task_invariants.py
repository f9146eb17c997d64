"""What holds in every conversation with tasks and tables, tried on random designs and random inputs."""

import random
from collections import Counter
from contextlib import suppress
from itertools import pairwise

import pytest

from designer.errors import InputError
from simulator import kernel
from simulator.conversation.codec import RECORD
from simulator.kernel import KernelEngine, Program
from simulator.kernel import trace as h
from simulator.runner import Runner
from simulator.runner.langgraph_engine import LangGraphEngine
from tests.random_designs import random_design
from tests.simulator.random_scripts import random_input

SEEDS, INPUTS = 60, 24


def next_input(program, moment, rng):
    attempt = kernel.open_attempt(program, moment)
    if attempt is None:
        return random_input(program, moment, rng)
    if not attempt.odds:
        return kernel.NoOutcome()
    return kernel.ToolResult(*rng.choices(list(attempt.odds), map(float, attempt.odds.values())))


def played(program, rng):
    runner = Runner(KernelEngine(program), decide=lambda _: None)
    runner.start({})
    for _ in range(INPUTS):
        with suppress(InputError):
            runner.give(next_input(program, runner.moment, rng))
    return runner.records


def check_the_other_engine(program, records):
    engine = LangGraphEngine(program)
    for before, record in pairwise(records):
        moved = engine.advance(before.moment, record.answer)
        assert (moved.moment, moved.happenings) == (record.moment, record.happenings)


def check_requirements(program, records):
    """No state of a task is entered before all that the task requires has succeeded."""
    succeeded = set()
    for event in (event for record in records for event in record.happenings):
        if isinstance(event, h.Began):
            succeeded.clear()
        elif isinstance(event, h.TaskEnded) and event.ending == "success":
            succeeded.add(event.task)
        elif isinstance(event, h.Entered) and (task := program.nodes[event.state].task):
            assert succeeded.issuperset(program.tasks[task].requires), event.state


def check_the_stack(program, records):
    for moment in (record.moment for record in records if record.moment.awaiting):
        assert program.nodes[moment.state].task in ("", moment.task)
        assert all(mark.depth <= len(moment.frames) for mark in moment.marks)
        assert len(set(moment.queued)) == len(moment.queued)


def check_corrections(program, records):
    """A correction never goes back to or past a tool that changed something in this run of a request."""
    runs, place, state = [{"entered": {}, "changed": -1}], 0, ""
    for record in records:
        for event in record.happenings:
            place += 1
            if isinstance(event, h.Began):
                runs = [{"entered": {}, "changed": -1}]
            elif isinstance(event, h.TaskStarted) and event.why == "request":
                runs.append({"entered": {}, "changed": -1, "task": event.task})
            elif isinstance(event, h.TaskEnded) and runs[-1].get("task") == event.task:
                runs.pop()
            elif isinstance(event, h.Entered):
                runs[-1]["entered"][state := event.state] = place
            elif isinstance(event, h.Attempted) and event.result == "ok":
                required = any(frame.why == "requirement" for frame in record.moment.frames)
                is_own = program.nodes[state].task == runs[-1].get("task", "") and not required
                if is_own and program.tools[event.capability].changes_something:
                    runs[-1]["changed"] = place
            elif isinstance(event, h.Repaired) and event.back_to in runs[-1]["entered"]:
                assert runs[-1]["entered"][event.back_to] > runs[-1]["changed"], event


def check_without_explanations(program, records):
    quiet = KernelEngine(program, explain=False)
    for before, record in pairwise(records):
        assert quiet.advance(before.moment, record.answer).moment == record.moment


def check_carrying_over(other, records, rng):
    for record in records[::3]:
        carried = kernel.carry_over(other, record.moment)
        moment = carried.moment
        for _ in range(4 if carried.can_go_on else 0):
            with suppress(InputError):
                moment = KernelEngine(other).advance(moment, next_input(other, moment, rng)).moment


def check_seed(seed):
    rng = random.Random(seed)
    program, other = (Program(random_design(rng, max_steps=40, tables=True)) for _ in range(2))
    records = played(program, rng)
    check_requirements(program, records)
    check_the_stack(program, records)
    check_corrections(program, records)
    check_without_explanations(program, records)
    check_carrying_over(other, records, rng)
    if seed % 10 == 0:
        check_the_other_engine(program, records)
    assert RECORD.read(RECORD.write(last := records[rng.randrange(len(records))])) == last
    return records


def kinds_in(records):
    for event in (event for record in records for event in record.happenings):
        if isinstance(event, h.Repaired):
            yield event.name + (" too late" if event.too_late else " back" if event.back_to else "")
        elif isinstance(event, h.TaskStarted | h.TaskEnded):
            yield event.why if isinstance(event, h.TaskStarted) else event.ending
        elif isinstance(event, h.Attempted) and event.rows:
            yield "added" if event.rows[0].before is None else "changed" if event.rows[0].after else "removed"
        elif isinstance(event, h.Heard):
            yield from event.dropped.values()


@pytest.mark.slow
def test_the_rules_of_tasks_hold_in_random_conversations():
    seen = Counter(kind for seed in range(SEEDS) for kind in kinds_in(check_seed(seed)))
    reached = {
        "request",
        "requirement",
        "run",
        "success",
        "failure",
        "dropped",
        "added",
        "changed",
        "removed",
    }
    reached |= {"switch", "queue", "drop", "aside", "correction back", "early", "ambiguous", "option"}
    assert reached - seen.keys() == set()
