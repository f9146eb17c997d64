"""Tables, and the tools that are made for them from guesses."""

from decimal import Decimal

import pytest

from designer.analysis.columns import columns_in
from designer.checks import check_design
from designer.editor.editor import changed_by
from designer.edits.choices import offer_results, set_source
from designer.edits.flow import connect, remove_state
from designer.edits.table_guesses import guess_verb, key_columns
from designer.edits.table_tools import (
    add_table_tool,
    ask_before,
    keep_found,
    set_cells,
    set_operation,
    unasked_inputs,
)
from designer.edits.tables import add_column, add_table, remove_column, rename_column, rename_table
from designer.errors import InputError
from designer.formats import read_design, write_design
from designer.model.tables import MAX_ROWS
from tests.building import CASES, design, play

CLINIC = design((CASES / "clinic.yaml").read_text(encoding="utf-8"))
SKETCH = design("""
    tables:
      patients: [{name: Maria Lopez, born: 1985-03-03}, {name: Tom Okafor, born: 1962-11-20}]
      slots:
        - {day: 2026-01-08, time: "09:00", free: true}
        - {day: 2026-01-08, time: "11:30", free: true}
      visits: [{patient: Tom Okafor, day: 2026-01-12, time: "08:30"}]
    variables:
      full_name: {label: Full name}
      date_of_birth: {label: Date of birth, examples: [last spring]}
      day: {label: Day of the visit}
    flow:
      states:
        who: {kind: ask, collect: [full_name, date_of_birth], next: [{to: look}]}
        look: {label: Look up the patient, next: [{to: when}]}
        when: {kind: ask, collect: [day], next: [{to: search}]}
        search: {label: Find slots, next: [{to: take}]}
        take: {label: Take the slot, next: [{to: note}]}
        note: {label: Note the visit, next: [{to: done}]}
        done: {kind: end}
""")


def after(start, *steps):
    for edit, *details in steps:
        start = changed_by(lambda draft, edit=edit, details=details: edit(draft, *details), start)
    return start


SEARCHING = after(SKETCH, (add_table_tool, "look", "patients"), (add_table_tool, "search", "slots"))


def errors(drawn):
    return [finding.message for finding in check_design(drawn) if finding.severity == "error"]


def test_guesses_alone_make_a_sketch_book_a_visit():
    built = after(
        SEARCHING,
        (offer_results, "find_slots"),
        (add_table_tool, "take", "slots"),
        (add_table_tool, "note", "visits"),
    )
    assert errors(built) == []
    assert {name: tool.inputs for name, tool in built.capabilities.items()} == {
        "look_up_the_patient": ["full_name", "date_of_birth"],
        "find_slots": ["day"],
        "take_the_slot": ["slot"],
        "note_the_visit": ["patient", "slot"],
    }
    assert (built.variables["date_of_birth"].type, built.variables["date_of_birth"].examples) == ("date", [])
    assert built.variables["slot"].show == "{row.time}"
    script = """[{user: {values: {full_name: maria lopez, date_of_birth: 1985-03-03, day: 2026-01-08}}},
        {user: {values: {slot: "11:30"}}}]"""
    holds = """["tables.slots.free == [true, false]", "tables.visits[1].patient == 'Maria Lopez'",
        "tables.visits[1].time == '11:30'"]"""
    assert play(write_design(built), script, expect=f"{{outcome: success, holds: {holds}}}").passed


def test_finding_nothing_has_a_way_on_that_goes_when_the_tool_cannot_miss():
    script = "[{user: {values: {full_name: Eve, date_of_birth: 1990-01-01}}}]"
    assert play(write_design(SEARCHING), script, expect="{outcome: failure, said: [could not find]}").passed
    for table, verb in (("patients", "add"), ("", None)):
        changed = after(SEARCHING, (set_operation, "look_up_the_patient", table, verb))
        assert [arrow.to for arrow in changed.flow.states["look"].next] == ["when"]
        assert "patient" not in changed.variables
    assert changed.capabilities["look_up_the_patient"].inputs == []


def test_a_last_box_still_ends_well_until_something_is_drawn_after_it():
    last = after(SKETCH, (remove_state, "when"), (add_table_tool, "look", "patients"))
    script = "[{user: {values: {full_name: Maria Lopez, date_of_birth: 1985-03-03}}}]"
    assert play(write_design(last), script, expect="{outcome: success}").passed
    for step, onward in (
        ((connect, "look", "done"), "done"),
        ((offer_results, "look_up_the_patient"), "choose_patient"),
    ):
        drawn = after(last, step).flow.states
        assert [arrow.to for arrow in drawn["look"].next] == ["nothing_found", onward]
        assert "it_worked" not in drawn


def test_only_what_is_known_at_the_box_is_matched():
    made = after(CLINIC, (set_operation, "find_visits", "visits", "find"))
    assert made.capabilities["find_visits"].find.where == {"patient": "= patient.name"}


def test_a_row_is_told_by_a_column_that_identifies_it_and_not_by_one_that_happens_to_differ():
    rows = "[{zip: '10001', email: a@example.org}, {zip: '10002', email: b@example.org}]"
    assert key_columns(design(f"{{tables: {{people: {rows}}}, flow: {{states: {{}}}}}}"), "people") == [
        "email"
    ]
    assert key_columns(CLINIC, "slots") == ["doctor", "day", "time"]


def test_a_slot_is_released_by_the_fields_of_the_visit_that_was_picked():
    def sketch(draft):
        draft.need(("flow", "states", "is_cancelled"))["label"] = "Release the slot"

    made = after(CLINIC, (sketch,), (add_table_tool, "is_cancelled", "slots"))
    change = made.capabilities["release_the_slot"].change
    assert change.where == {"doctor": "= visit.doctor", "day": "= visit.day", "time": "= visit.time"}
    assert change.set == {"free": True}


def test_a_question_that_was_sketched_after_the_call_becomes_the_choice():
    def sketch(draft):
        draft.need(("flow", "states", "take")).update(kind="ask", say="Which time?")

    offered = after(SEARCHING, (sketch,), (offer_results, "find_slots"))
    assert offered.flow.states.keys() == SEARCHING.flow.states.keys()
    assert offered.flow.states["take"].collect == ["slot"]


def test_the_row_that_was_kept_becomes_the_row_that_is_picked():
    first = after(SEARCHING, (keep_found, "find_slots", False))
    assert "slots_found" not in first.variables
    offered = after(first, (offer_results, "find_slots"))
    assert offered.variables["slot"].source == offered.capabilities["find_slots"].find.into == "slots_found"


def test_a_variable_that_is_made_for_a_column_gets_its_type_and_a_question():
    def match_time(draft):
        set_cells(draft, "find_slots", "find", "where", {"time": f"= {draft.add('variables', 'Time')}"})

    matched = after(SEARCHING, (match_time,))
    assert (matched.variables["time"].type, matched.capabilities["find_slots"].inputs) == ("time", ["time"])
    asked = after(matched, (ask_before, "search", unasked_inputs(matched, "find_slots")))
    ask = asked.flow.states[asked.flow.states["when"].next[0].to]
    assert (ask.collect, ask.next[0].to, unasked_inputs(asked, "find_slots")) == (["time"], "search", [])


@pytest.mark.parametrize(
    ("label", "verb"),
    [("Find the booking to cancel", "find"), ("Cancel it", "remove"), ("登记预约", "add"), ("Slots", "find")],
)
def test_the_verb_is_guessed_from_the_label(label, verb):
    assert guess_verb(label) == verb


def test_options_can_come_from_a_column_and_be_listed_again():
    listed = after(CLINIC, (set_source, "doctor", ""))
    assert (listed.variables["doctor"].type, listed.variables["doctor"].source) == ("choice", "")
    assert after(listed, (set_source, "doctor", "tables.slots.doctor")).variables == CLINIC.variables


def test_a_renamed_table_and_column_are_renamed_wherever_they_are_read_and_nowhere_else():
    renamed = after(
        CLINIC,
        (rename_column, "slots", "time", "Starts at"),
        (rename_column, "slots", "free", "Open"),
        (rename_column, "slots", "doctor", "Who"),
        (rename_table, "slots", "Diary"),
    )
    assert errors(renamed) == []
    assert renamed.variables["doctor"].source == "tables.diary.who"
    assert renamed.variables["slot"].show == "{row.starts_at}"
    assert renamed.variables["visit"].show == "{row.doctor} on {row.day}"
    assert renamed.capabilities["take_slot"].change.set == {"open": False}
    assert renamed.capabilities["note_visit"].add.row["time"] == "= slot.starts_at"
    assert renamed.scenarios["books_in_own_words"].expect.holds == [
        "tables.visits[-1].time == '11:30'",
        "len(where(tables.diary, 'open', false)) == 1",
    ]


def test_a_table_with_no_rows_keeps_its_columns():
    steps = [(add_table, "Notes", ["who"], []), (add_column, "notes", "When"), (rename_table, "notes", "Log")]
    assert columns_in(read_design(write_design(after(SKETCH, *steps))), "log") == ["who", "when"]


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ((remove_column, "slots", "free"), "Take “Free” out of “find_slots” and “take_slot” first"),
        ((rename_column, "slots", "free", "DAY"), "“DAY” is taken"),
        ((rename_table, "slots", "Visits"), "“visits” is taken"),
        ((add_table, "Big", ["n"], [{"n": Decimal(1)}] * MAX_ROWS), "10,010 rows in all"),
    ],
)
def test_an_edit_that_would_break_the_tables_is_refused(step, told):
    with pytest.raises(InputError, match=told):
        after(CLINIC, step)
