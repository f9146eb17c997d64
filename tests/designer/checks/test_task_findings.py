"""Each fault is the clinic with one part replaced."""

import re

import pytest

from designer.checks import check_design
from designer.formats import write_design
from designer.i18n import speaking
from tests.building import CASES, design, play
from tests.designer.checks.test_findings import fixed

CLINIC = (CASES / "clinic.yaml").read_text().partition("\npersonas:")[0]
MENU = "hello: {kind: ask, say: Riverside clinic. How can I help?}"
CANCEL = "intent: cancel, requires: [verify]}"
VERIFY = "verify: {label: Verify the patient}"
UNKNOWN = "unknown: {group: verify, kind: end, outcome: failure,"


def clinic(*replacements):
    text = CLINIC
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return design(text)


def faults(drawn):
    return [finding for finding in check_design(drawn) if finding.severity != "advice"]


def from_the_menu(target, boxes=""):
    arrow = f"anywhere: [{{id: x, event: small_talk, to: {target}}}]"
    return "  states:\n", f"  {arrow}\n  states:\n", MENU, f"{MENU}\n    {boxes}"


# The code, its place, and what to replace.
MENDED = [
    ("unknown_column", "capabilities.find_slots.find.where.fre", ("free: true}, into", "fre: true}, into")),
    ("unknown_column", "capabilities.take_slot.change.set.fre", ("{free: false}", "{fre: false}")),
    ("unknown_column", "capabilities.note_visit.add.row.doctr", ("name, doctor: = s", "name, doctr: = s")),
    ("unknown_column", "capabilities.note_visit.add.row.patient", ("= patient.name", "= patient.nme")),
    ("unknown_column", "capabilities.find_slots.find.only", ("into: free_s", "only: row.fre, into: free_s")),
    ("unknown_column", "variables.slot.show", ("{row.time}", "at {row['tme']}")),
    ("unknown_column", "variables.doctor.from", ("slots.doctor", "slots.doctors")),
    ("unknown_column", "flow.states.sure.say", ("{visit}", "{where(my_visits, 'dy', today)[0].time}")),
    ("unknown_column", "flow.states.sure.say", ("{visit}", "{tables.visits[-1].tim}")),
    ("dangling_reference", "capabilities.find_slots.find.table", ("table: slots", "table: slot")),
    ("dangling_reference", "tasks.book.requires", ("requires: [verify]", "requires: [verfy]")),
    ("type_mismatch", "capabilities.find_slots.find.into", ("free_slots: {type: list}", "free_slots: {}")),
    ("type_mismatch", "capabilities.find_patient.find.where.born", ("1962-11-20", "20 Nov 1962")),
    ("type_mismatch", "capabilities.find_patient.find.where.name", ("Tom Okafor", "5551234")),
    ("type_mismatch", "capabilities.find_slots.find.where.free", ("free: true}", "free: yes}")),
    ("nothing_to_offer", "variables.slot.from", (", into: free_slots", "")),
    ("unhandled_empty", "flow.states.search", ("{event: empty, to: full}", "{event: partial, to: full}")),
    ("unconfirmed_action", "flow.states.forget", ("[{to: sure}]", "[{event: deny, to: sure}, {to: forget}]")),
    ("empty_task", "tasks.pay", (VERIFY, f"{VERIFY}\n  pay: {{intent: small_talk}}")),
    ("start_outside_task", "tasks.verify.start", ("Verify the patient", "Verify, start: hello")),
    ("unreachable_task", "tasks.cancel", ("intent: cancel, ", "")),
    ("unused_intent", "intents.cancel", ("intent: cancel, ", "")),
    ("unused_intent", "intents.pay", ("intents:\n", "intents:\n  pay: {examples: [pay my bill]}\n")),
    ("shared_intent", "tasks.cancel.intent", ("intent: cancel", "intent: book")),
    ("requirement_cycle", "tasks.verify.requires", ("Verify the patient", "Verify, requires: [book]")),
    ("read_before_write", "flow.states.list_visits", (CANCEL, "intent: cancel}")),
    ("skipped_requirement", "flow.states.forget.use", (CANCEL, "intent: cancel}")),
    ("skipped_requirement", "flow.anywhere.x.to", from_the_menu("known")),
    ("skipped_requirement", "flow.anywhere.x.to", from_the_menu("sure")),
    ("skipped_requirement", "flow.states.x.use", from_the_menu("x", "x: {kind: call, use: [find_visits]}")),
    ("skipped_requirement", "flow.states.unknown", (UNKNOWN, "unknown: {group: verify, kind: end,")),
    ("skipped_requirement", "flow.states.known", ("empty, to: unknown", "empty, to: known")),
    ("skipped_requirement", "flow.states.known", ("[{to: look", "[{event: gave_up, to: known}, {to: look")),
]
FOR_THE_TEAM_TO_MEND = [
    ("type_mismatch", "capabilities.find_patient.find.where.born", ("1962-11-20", "1/2/1962")),
    ("no_task_to_run", "flow.states.x.run", from_the_menu("x", "x: {kind: task}")),
    ("dangling_reference", "capabilities.find_slots.find.table", ("table: slots, ", "")),
    ("dangling_reference", "variables.doctor.from", ("tables.slots", "tables.slts")),
    ("skipped_requirement", "flow.states.known", ("[{to: look", "[{event: dont_know, to: known}, {to: look")),
]


def found(drawn, code, place):
    return [each for each in faults(drawn) if (each.code, ".".join(each.place)) == (code, place)]


def test_the_clinic_has_no_fault_and_no_loop_to_speak_of():
    codes = {finding.code for finding in check_design(clinic())}
    assert {code for code in codes if not code.startswith("goal_without")} == {"unhelpful_error_line"}


@pytest.mark.parametrize(("code", "place", "replacements"), MENDED + FOR_THE_TEAM_TO_MEND)
def test_a_fault_is_found_in_both_languages_and_its_fix_mends_it(code, place, replacements):
    drawn = clinic(*replacements)
    with speaking("zh"):
        [finding] = found(drawn, code, place)
    told = finding.message + (finding.fix.label if finding.fix else "")
    assert not re.search("[A-Za-z]", re.sub("“.*?”", "", told))
    assert (finding.fix is not None) == ((code, place, replacements) in MENDED)
    if finding.fix:
        mended = fixed(drawn, finding)
        assert found(mended, code, place) == []
        assert {each.key for each in faults(mended)} <= {each.key for each in faults(drawn)}
        assert mended.is_menu("hello")


def test_a_misspelt_column_is_named_with_the_one_that_was_meant():
    [finding] = faults(clinic("= patient.name", "= patient.nme"))
    assert finding.message.endswith("the table “patients” has no column “nme”. Did you mean “name”?")


@pytest.mark.parametrize(
    "replacements",
    [
        (UNKNOWN, "unknown: {group: verify,"),
        ("{free: false}", "{free: false, held: true}", "free: true}, into", "held: false}, into"),
        (
            *(CANCEL, "intent: cancel, start: check}"),
            *(
                MENU,
                f"{MENU}\n    check: {{group: cancel, kind: task, run: verify, next: [{{to: list_visits}}]}}",
            ),
        ),
        (
            *(VERIFY, f"{VERIFY}\n  agree: {{}}"),
            *("sure: {group: cancel, kind: ask,", "sure: {group: cancel, kind: task, run: agree,"),
            *("{event: affirm, to: forget}, {event: deny, to: which}", "{to: forget}"),
            *(MENU, f"{MENU}\n    leave: {{group: agree, kind: ask, say: 'Shall I go ahead?'}}"),
        ),
    ],
    ids=["a box that ends as reached", "a new column", "a box that verifies", "a task that confirms"],
)
def test_a_sound_variant_has_no_fault(replacements):
    assert faults(clinic(*replacements)) == []


def test_a_loop_is_advised_against_where_it_cannot_be_dropped_or_lets_a_stranger_guess():
    def loops(*replacements):
        return [
            each.place[2] for each in check_design(clinic(*replacements)) if each.code == "unbounded_loop"
        ]

    assert sorted(loops("tasks:", "repair: {drop: false}\ntasks:")) == ["pick", "when", "which"]
    assert loops("empty, to: unknown", "empty, to: who") == ["who"]


WRITES_AT_ONCE = """
    tables: {notes: []}
    intents: {note: }
    capabilities: {add_note: {add: {table: notes, row: {text: hi}}}}
    tasks: {note: {intent: note}}
    flow: {states: {hello: {kind: ask}, write: {group: note, kind: call, use: [add_note]}}}
"""


@pytest.mark.parametrize(("answer", "rows", "ending"), [("affirm", 1, "success"), ("deny", 0, "failure")])
def test_a_confirmation_joins_the_task_and_becomes_its_start(answer, rows, ending):
    drawn = design(WRITES_AT_ONCE)
    [finding] = faults(drawn)
    script = f"[{{user: {{intent: note}}}}, {{user: {{intent: {answer}}}}}]"
    expect = f"{{outcome: waiting, tasks: {{note: {ending}}}, holds: ['len(tables.notes) == {rows}']}}"
    assert play(write_design(fixed(drawn, finding)), script, expect=expect).passed


def test_the_first_goals_are_the_tasks_that_people_ask_for():
    drawn = design(re.sub(r"goals:\n(  .*\n)+", "", CLINIC))
    [finding] = [each for each in check_design(drawn) if each.code == "no_goals"]
    assert [goal.success for goal in fixed(drawn, finding).goals.values()] == [
        "",
        "done('book')",
        "done('cancel')",
    ]


def test_a_detour_that_returns_into_a_task_still_has_its_requirements():
    aside = "x: {next: [{to: y}]}\n    y: {kind: return}"
    drawn = clinic(*from_the_menu("x, return_to: list_visits", aside))
    assert faults(drawn) == []
