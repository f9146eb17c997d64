from decimal import Decimal
from functools import partial

import pytest

from designer.editor.editor import changed_by
from designer.edits import rename
from designer.edits.measured import mark_measured
from designer.edits.outcomes import add_outcome
from designer.edits.personas import add_ready_persona
from designer.formats import read_design
from designer.formats.overrides import overridden
from designer.parameters import set_among, turned
from designer.patterns import builtin_patterns, insert_pattern
from simulator.batches import run_batch
from simulator.batches.assumptions import assumptions_of, notice_of
from simulator.batches.real_customers import adopt_ordinary_customers
from simulator.kernel import Program
from simulator.runner.compiled import compiled_design

DESIGN = read_design("""
capabilities:
  pay: {label: Pay, outcomes: {paid: {weight: 9}, down: {kind: error}}}
  note: {label: Note}
  spare: {label: Spare}
flow:
  states:
    works:
      label: Works
      kind: ask
      say: Is it broken?
      next: [{id: y, event: affirm, to: pay}, {id: n, event: deny, to: note}]
    pay: {kind: call, use: pay, next: [{id: a, when: "false", to: spare}, {id: b, to: done}]}
    note: {kind: call, use: note, next: [{id: c, to: done}]}
    spare: {kind: call, use: spare}
    done: {kind: end}
""")
ODDS, ANSWERS = "capabilities.pay.outcomes.*.weight", "flow.states.works.next.*.weight"
MEASURED = changed_by(partial(mark_measured, place=ODDS), DESIGN)


def listed(design, batch=None):
    return {each.place: each for each in assumptions_of(design, batch)}


def test_what_nobody_set_is_a_default_and_the_rest_a_guess():
    found = listed(DESIGN)
    assert (found[ANSWERS].basis, found[ANSWERS].value) == ("default", "Yes 50%, No 50%")
    assert (found[ODDS].basis, found[ODDS].value) == ("guess", "paid 90%, down 10%")
    assert found["capabilities.note.outcomes.*.weight"].value == "Never"
    assert [place for place in found if found[place].basis != "default"] == [ODDS]


def test_a_batch_lists_only_what_it_met_with_the_weightiest_first():
    found = assumptions_of(DESIGN, run_batch(Program(DESIGN), 100, 0))
    assert not any("spare" in each.place for each in found) and any(
        "spare" in each for each in listed(DESIGN)
    )
    assert notice_of(found) == "This rests on 5 untouched defaults, such as the answers to “Works”."
    assert notice_of([each for each in found if each.basis != "default"]) == ""


def test_what_the_editor_writes_by_itself_is_a_default():
    def work(draft):
        add_outcome(draft, "note", "Timed out")
        add_ready_persona(draft, "impatient")
        add_ready_persona(draft, "angry")
        insert_pattern(draft, builtin_patterns("en")[2], after="note")

    found = listed(changed_by(work, DESIGN))
    assert sum(each.topic == "odds" for each in found.values()) == 4
    assert [place for place in found if found[place].basis != "default"] == [ODDS]


def test_ordinary_customers_stay_defaults_as_personas():
    design = read_design("""
intents: {book: , person: {examples: [get me a human]}}
flow: {states: {hi: {kind: ask, next: [{event: book, to: done}]}, done: {kind: end}}}
""")
    found = listed(changed_by(adopt_ordinary_customers, design))
    assert "personas.*.weight" in found and {each.basis for each in found.values()} == {"default"}


def test_setting_a_share_makes_it_a_guess_and_the_batch_follows():
    shares = listed(DESIGN)[ANSWERS].parameters
    design = changed_by(lambda draft: set_among(draft, shares, shares[0], Decimal(1)), DESIGN)
    found = listed(design, run_batch(Program(design), 50, 0))
    assert (found[ANSWERS].basis, found[ANSWERS].value) == ("guess", "Yes 100%, No 0%")
    assert not any(".note." in place for place in found)


def test_a_mark_never_affects_a_run():
    assert listed(MEASURED)[ODDS].basis == "measured"
    assert compiled_design(MEASURED) is compiled_design(DESIGN)


@pytest.mark.parametrize(
    "change",
    [
        partial(
            changed_by, lambda draft: draft.put(("capabilities", "pay", "outcomes", "down", "weight"), 2)
        ),
        partial(changed_by, lambda draft: add_outcome(draft, "pay", "Refused")),
        partial(changed_by, lambda draft: draft.put(("capabilities", "pay"), None)),
        partial(turned, values={("capabilities", "pay", "outcomes", "down", "weight"): Decimal("0.5")}),
        partial(overridden, override="capabilities.pay.outcomes.paid.weight=8"),
    ],
)
def test_a_mark_lapses_with_its_value(change):
    assert change(MEASURED).measured == []


def test_a_mark_outlasts_a_rename_and_other_changes():
    assert overridden(MEASURED, "capabilities.pay.outcomes.paid.seconds=8").measured == [ODDS]
    renamed = changed_by(lambda draft: rename(draft, "capabilities", "pay", "pay.v2"), MEASURED)
    assert renamed.measured == ["capabilities.pay.v2.outcomes.*.weight"]
    assert overridden(renamed, "capabilities.pay.v2.outcomes.paid.weight=8").measured == []
