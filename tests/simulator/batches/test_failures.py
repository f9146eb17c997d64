"""What a batch says about the customers that it did not serve."""

import json
import random
from copy import deepcopy

import pytest

from designer.editor.editor import changed_by
from designer.formats import load_design
from designer.model import validate
from designer.values import MASK
from simulator.batches import run_batch
from simulator.batches.failures import failures_of
from simulator.batches.markov_chain import Chain
from simulator.batches.random_walk import play_run, walk
from simulator.batches.sample_rows import SampleRows
from simulator.cli.what_if import print_batch
from simulator.conversation.codec import RECORD
from simulator.conversation.history import History
from simulator.jobs import unwatched
from simulator.kernel import Program, blank_moment
from simulator.narratives import narrate
from simulator.workspace.misunderstood import Lesson
from simulator.workspace.what_if import batch_report
from tests.building import CASES, ROOT, design, play
from tests.random_designs import random_design

CLINIC = load_design(CASES / "clinic.yaml")
MARIA = {"name": "Maria Lopez", "born": "1985-03-03"}
BOOKS = {"wants": ["book"], "facts": MARIA | {"doctor": "Dr Patel", "day": "2026-01-08"}}
CANCELS = {"wants": ["cancel"], "facts": MARIA}


def planted(path, value, persona=BOOKS, source=CLINIC):
    document = deepcopy(source.document()) | {"scenarios": {}, "personas": {"only": persona}}
    *parents, key = path.split(".")
    place = document
    for name in parents:
        place = place.setdefault(name, {})
    place[key] = value
    return Program(validate(document))


def test_with_corrections_off_fewer_are_served_and_the_failure_says_so_and_its_fix_mends_it():
    off = validate(CLINIC.document() | {"repair": {"correction": False}})
    usual, batch = (run_batch(Program(each), 60, 0, typed=True) for each in (CLINIC, off))
    assert batch.served.count <= usual.served.count - 5
    failures = failures_of(batch)
    worst = failures.ranked[0]
    assert worst.headline(off) == "The customer tries to correct a value, and corrections are switched off."
    assert (worst.blame, worst.harmed) == ("design", batch.harmed.count)
    assert "but corrections are switched off" in worst.narrative.summary
    assert not changed_by(worst.narrative.remedies[0].work, off).repair
    counted = sum(each.rate.count for each in (*failures.ranked, *failures.choices))
    assert (counted, len(failures.ranked) <= 4) == (batch.runs - batch.served.count, True)


def test_a_planted_write_harms_customers_who_type_and_the_stored_conversation_tells_of_it():
    program = planted("capabilities.note_visit.add.row.doctor", "Dr Green")
    batch = run_batch(program, 8, 0, typed=True)
    worst = failures_of(batch).ranked[0]
    assert (batch.served.count, worst.harmed, worst.verdict) == (0, batch.harmed.count, "met")
    story = narrate(program, History([RECORD.read(RECORD.write(each)) for each in batch.records(worst.run)]))
    told = "“note_visit” wrote “Dr Green” as “doctor” in “visits”, but the customer wanted “Dr Patel”."
    assert (story.sentences[1].text, story.ending.words) == (told, "The wrong thing was done")


@pytest.mark.parametrize(
    ("path", "value", "persona", "told"),
    [
        ("capabilities.note_visit.add.row.day", "= born", BOOKS, "wrote “1985-03-03” as “day”"),
        ("capabilities.note_visit.add.row.patient", "Tom Okafor", BOOKS, "the customer wanted “Maria Lopez”"),
        ("capabilities.note_visit.add.row.time", "= free_slots[0].time", BOOKS, "wrote “09:00” as “time”"),
        ("flow.states.note.set", {"doctor": "Dr Green"}, BOOKS, "At “note” the design itself set “Doctor”."),
        ("flow.states.take.set", {"slot": "= free_slots[0]"}, BOOKS, "went ahead with “09:00” as “Time”"),
        ("capabilities.take_slot.change.where", {"day": "= slot.day"}, BOOKS, "changed a row of “slots”"),
        ("capabilities.take_slot.change.where.time", "09:00", BOOKS, "whose “time” is “09:00”"),
        ("capabilities.forget_visit.remove.where", {"patient": "= visit.patient"}, CANCELS, "removed a row"),
    ],
)
def test_each_kind_of_wrong_write_is_one_harm_on_the_chain_and_in_a_replay(path, value, persona, told):
    program = planted(path, value, persona)
    chain, worst = Chain(program), failures_of(run_batch(program, 12, 0)).ranked[0]
    replayed = [next((r.harm for r in play_run(program, 0, run) if r.harm), None) for run in range(12)]
    assert [walk(chain, 0, run).service.harm for run in range(12)] == replayed
    assert worst.harmed == sum(map(bool, replayed)) > 0
    assert told in worst.narrative.summary


def test_a_column_need_not_be_named_like_a_variable():
    source = load_design(ROOT / "samples" / "clinic_zh.yaml")
    program = planted("capabilities.note_visit.add.row.患者", "别人", {"wants": ["book"]}, source)
    assert "把“患者”写成了“别人”" in failures_of(run_batch(program, 6, 0)).ranked[0].narrative.summary


@pytest.mark.parametrize("name", ["retail", "clinic", "clinic_zh"])
def test_no_sample_harms_a_customer_who_is_understood(name):
    assert run_batch(Program(load_design(ROOT / "samples" / f"{name}.yaml")), 60, 0).harmed.count == 0


MOVE = """
tables: {visits: [{ref: A1, day: 2026-01-08, fee: 40, status: booked}], moves: []}
variables:
  ref: {type: text}
  day: {type: date}
  new_day: {type: date}
  fee: {type: number}
capabilities:
  move:
    inputs: [ref, day, new_day, fee]
    change: {table: visits, where: {ref: = ref, day: = day}, set: {day: = new_day, status: moved}}
  note:
    inputs: [ref, day, new_day, fee]
    add: {table: moves, row: {ref: = ref, was: = day, day: = new_day, fee: = fee * 2, status: open}}
flow:
  states:
    ask: {kind: ask, collect: [ref, day, new_day, fee], next: [{to: move}]}
    move: {kind: call, use: [move], next: [{to: note}]}
    note: {kind: call, use: [note], next: [{to: done}]}
    done: {kind: end}
personas: {only: {facts: {ref: A1, day: 2026-01-08, new_day: 2026-01-09, fee: 5}}}
"""


def test_a_new_day_a_status_and_a_sum_are_no_harm():
    assert run_batch(Program(design(MOVE)), 1, 0).served.count == 1


def test_a_wrong_secret_is_named_without_its_value():
    wrong = MOVE.replace("ref: {type: text}", "ref: {type: text, secret: true}")
    batch = run_batch(Program(design(wrong.replace("row: {ref: = ref", "row: {ref: B2"))), 1, 0)
    story = failures_of(batch).ranked[0].narrative.summary
    assert f"wanted “{MASK}”" in story
    assert "A1" not in story


def test_a_personas_condition_that_fails_has_a_story():
    program = planted("personas.only.served_when", "len(tables.visits) == 4", dict(BOOKS))
    [failure] = failures_of(run_batch(program, 3, 0)).ranked
    assert "“number of visits = 4”, and that did not hold (number of visits: 3)" in failure.narrative.summary


CANCEL = """
flow:
  states:
    sure:
      kind: ask
      say: Shall I cancel?
      next: [{event: affirm, to: done, weight: 3}, {event: deny, to: kept}]
    done: {kind: end}
    kept: {kind: end, outcome: failure}
"""


@pytest.mark.parametrize("typed", [False, True])
def test_a_no_to_shall_i_is_counted_apart_from_the_faults(typed):
    failures = failures_of(run_batch(Program(design(CANCEL)), 20, 0, typed=typed))
    assert {each.blame for each in failures.ranked} <= {"understanding"}
    assert {each.narrative.cause for each in failures.choices} == {"user"}


def test_in_play_a_no_is_a_choice_only_where_the_agent_asked_for_leave():
    story = play(CANCEL, "[{user: 'no'}]").narrative
    assert (story.cause, story.remedies, story.ending.look) == ("user", [], "")
    story = play(CANCEL.replace("Shall I cancel?", "Is the light on?"), "[{user: 'no'}]").narrative
    assert (story.cause, story.ending) == ("design", None)


def test_the_command_ranks_the_failures(capsys):
    wrong = planted("capabilities.note_visit.add.row.doctor", "Dr Green").design
    print_batch(wrong, 3, 0, 1, typed=False, as_json=True)
    [failure] = json.loads(capsys.readouterr().out)["failures"]
    assert (failure["count"], failure["harmed"], failure["cause"]) == (3, 3, "design")
    print_batch(wrong, 3, 0, 1, typed=False, as_json=False)
    assert f"100.00%  {failure['problem']} (The design, 3 harmed)" in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(6))
def test_every_unserved_customer_of_a_random_design_is_in_one_row_with_a_story(seed):
    drawn = random_design(random.Random(seed))
    batch = run_batch(Program(drawn), 8, 0, typed=seed % 3 == 0)
    failures = failures_of(batch)
    rows = [*failures.ranked, *failures.choices]
    assert sum(each.rate.count for each in rows) == batch.runs - batch.served.count
    assert sum(each.harmed for each in failures.ranked) == batch.harmed.count
    assert all(each.headline(drawn) and each.narrative.sentences for each in rows)


def test_an_opened_harm_keeps_its_story_after_an_edit_and_its_fix_applies(workspace):
    off = planted("repair.correction", False, BOOKS | {"habits": {"correct": 1}}).design
    design_id = workspace.designs.add(off)
    found = batch_report(off, 4, 0, None, unwatched)
    workspace.what_if.teach(design_id, Lesson("pencil me in", "book"))
    seen = workspace.play.open(workspace.what_if.store_run(design_id, found, found.failures.ranked[0].run))
    story = seen.narrative()
    assert (story.because, "Cancel a visit" in story.sentences[0].text) == ("correction_off", False)
    workspace.play.fix_and_replay(seen, story.remedies[0])
    assert not workspace.designs.open(design_id).design.repair


def test_a_customer_who_knows_its_email_makes_up_the_rest_from_its_own_row():
    program = Program(load_design(ROOT / "samples" / "retail.yaml"))
    rows, facts = SampleRows(program), {"email": "dana@example.com"}
    assert rows.positions(rows.lookup_of("zip", ()), blank_moment(program), facts, {}, frozenset(), ()) == [2]
