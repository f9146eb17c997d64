"""Renaming, copying, undoing and describing changes, on the clinic."""

import pytest

from designer.checks import check_design
from designer.checks.references import unresolved
from designer.contracts.edits import add_sample
from designer.contracts.impact import handlings, unkept_promises
from designer.diff import describe_changes
from designer.editor.editor import changed_by
from designer.edits import ClashError, Draft, apply_edits, difference, rename
from designer.errors import InputError
from designer.layout import ANYWHERE
from designer.model import validate
from designer.patterns import builtin_patterns, extract, insert, insert_pattern
from tests.building import CASES, design

CLINIC = design((CASES / "clinic.yaml").read_text())
BLANK = design("flow: {states: {}}")


def changed(work, drawn=CLINIC):
    work(draft := Draft(drawn))
    return validate(draft.document)


def faults(drawn):
    return [finding.code for finding in check_design(drawn) if finding.severity != "advice"]


@pytest.mark.parametrize("section", ["tasks", "tables", "variables", "intents"])
def test_every_part_can_be_renamed_and_renamed_back(section):
    for name in CLINIC.section(section):
        renamed = changed(lambda draft, name=name: rename(draft, section, name, "other"))
        assert (unresolved(renamed), faults(renamed)) == (set(), [])
        assert changed(lambda draft, name=name: rename(draft, section, "other", name), renamed) == CLINIC


def test_a_renamed_task_keeps_its_sub_agent_and_card_and_takes_no_other_boxes():
    drawn = design("""
        tasks: {a: }
        agents: {a: {label: A}}
        flow: {states: {x: {group: a}, y: {group: plain}}}
        layout: {flow: {'*task*a': [1, 2]}}
    """)
    after = changed(lambda draft: rename(draft, "tasks", "a", "b"), drawn)
    assert (after.states_in("b"), list(after.agents), after.layout) == (
        ["x"],
        ["b"],
        {"flow": {"*task*b": [1, 2]}},
    )
    with pytest.raises(InputError, match="taken"):
        rename(Draft(drawn), "tasks", "a", "plain")


def pasted(host, boxes, task=""):
    return changed_by(lambda draft: insert(draft, extract(CLINIC, boxes), task=task), host)


def test_a_whole_design_is_pasted_with_its_tasks_and_tables():
    after = pasted(BLANK, {ANYWHERE, *CLINIC.flow.states})
    assert (after.tasks, after.tables, faults(after)) == (CLINIC.tasks, CLINIC.tables, [])
    assert list(map(after.states_in, after.tasks)) == list(map(CLINIC.states_in, CLINIC.tasks))


def test_a_copy_of_a_task_keeps_its_requirement_and_shares_the_tables_but_not_the_intent():
    after = pasted(CLINIC, CLINIC.states_in("cancel"))
    assert (after.tasks["cancel_2"].requires, after.tasks["cancel_2"].intent) == (["verify"], "")
    assert (after.start_of("cancel_2"), after.states_in("cancel")) == (
        "list_visits_2",
        CLINIC.states_in("cancel"),
    )
    assert (after.tables, after.capabilities) == (CLINIC.tables, CLINIC.capabilities)


@pytest.mark.parametrize(("boxes", "task"), [(["search"], ""), (CLINIC.states_in("book"), "cancel")])
def test_other_boxes_belong_where_they_are_pasted(boxes, task):
    after = pasted(CLINIC, boxes, task)
    assert (after.tasks, after.flow.states["search_2"].group) == (CLINIC.tasks, task)


def test_a_table_with_other_columns_is_not_mistaken_for_the_one_that_is_pasted():
    after = pasted(design("tables: {slots: [{coin: 1}]}\nflow: {states: {}}"), ["search"])
    assert after.tables[after.capabilities["find_slots"].find.table] == CLINIC.tables["slots"]


def test_patterns_leave_a_no_and_forget_it_to_the_task():
    patterns = {each.name: each for each in builtin_patterns("en")}
    after = changed(lambda draft: insert_pattern(draft, patterns["Confirm before acting"], "when"))
    assert (after.task_of("not_done"), after.flow.states["not_done"].outcome) == ("book", "failure")
    after = changed(lambda draft: insert_pattern(draft, patterns["Quit and resume"]))
    assert (after.flow, after.settings.resume.hours) == (CLINIC.flow, 24)


def slots(draft):
    return draft.need(("tables", "slots"))


FIND = ("capabilities", "find_slots", "find")
TOOL = "The tool “find_slots”, finding of rows"
CHANGES = [
    (lambda d: slots(d)[2].update(free=False), "The table “Slots”: 1 row changed."),
    (lambda d: slots(d).extend(slots(d)[:2]), "The table “Slots”: 2 rows added."),
    (lambda d: slots(d).pop(0), "The table “Slots”: 1 row removed."),
    (lambda d: slots(d).reverse(), "The table “Slots”: rows in another order."),
    (lambda d: slots(d)[0].update(room=1), "The table “Slots”: column “Room” added."),
    (lambda d: d.put(("tables", "rooms"), []), "Adds the table “Rooms”, with 0 rows."),
    (lambda d: d.put(("tables", "slots"), None), "Removes the table “Slots”."),
    (lambda d: d.put(("tasks", "pay"), {"label": "Pay"}), "Adds the task “Pay”."),
    (
        lambda d: d.put(("tasks", "book", "requires"), None),
        "The task “Book a visit”: changes the tasks required from “Verify the patient” to none.",
    ),
    (lambda d: d.put(("flow", "states", "hello", "group"), "book"), "“hello” joins the task “Book a visit”."),
    (lambda d: d.put(("flow", "states", "x"), {"kind": "task"}), "Adds the box “x”, which runs a task."),
    (lambda d: d.put((*FIND, "where", "free"), None), f"{TOOL} loses the value to match in “Free”."),
    (
        lambda d: d.put((*FIND, "where", "day"), "= born"),
        f"{TOOL}: sets the value to match in “Day” to “Date of birth”.",
    ),
    (
        lambda d: d.put(("variables", "doctor", "from"), "tables.visits.doctor"),
        "The variable “Doctor”: changes the items on offer from “slots › doctor” to “visits › doctor”.",
    ),
]


@pytest.mark.parametrize(("work", "sentence"), CHANGES, ids=[sentence for _, sentence in CHANGES])
def test_one_change_is_one_sentence_and_can_be_undone(work, sentence):
    after = changed(work)
    assert describe_changes(CLINIC, after) == [sentence]
    assert apply_edits(CLINIC, difference(CLINIC.document(), after.document())) == after
    assert apply_edits(after, difference(after.document(), CLINIC.document())) == CLINIC


def test_an_edit_to_a_cell_holds_only_its_row_and_clashes_only_with_a_change_to_that():
    def booking(position, free=False):
        return changed(lambda draft: slots(draft)[position].update(free=free))

    [edit] = difference(CLINIC.document(), booking(2).document())
    assert edit.old == [CLINIC.tables["slots"][2]]
    assert [row["free"] for row in apply_edits(booking(0), [edit]).tables["slots"][:3]] == [
        False,
        True,
        False,
    ]
    with pytest.raises(ClashError):
        apply_edits(booking(2, "maybe"), [edit])


def test_a_table_tool_has_a_contract_and_a_sample_call_that_finds_a_row():
    after = changed(lambda draft: draft.put(("capabilities", "find_patient", "gives", "patient"), {}))
    assert unkept_promises(after, "find_patient") == {}
    assert {h.outcome: h.onward for h in handlings(CLINIC, "find_patient")}["empty"] == {
        "look_up": ["unknown"]
    }
    sampled = changed(lambda draft: add_sample(draft, "find_patient", "Usual")).capabilities["find_patient"]
    assert sampled.samples["usual"].given == CLINIC.tables["patients"][0]
