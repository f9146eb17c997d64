"""The inspector: one sentence, tables of what changed, and one level of folds."""

from dataclasses import replace

import pytest

from designer.values import MASK
from pages.widgets.play import chat, inspector
from simulator.conversation.history import History
from simulator.kernel import Meaning
from simulator.narratives.names import Names
from tests.building import design, talk
from tests.simulator.narratives.test_task_stories import means

BANK = design("""
    intents: {pay: {label: Pay a bill, examples: [pay my bill]}, close: {label: Close the account}}
    variables:
      name: {label: Name}
      pin: {label: PIN, secret: true}
      customer: {label: Customer, type: record}
      everyone: {label: Everyone, type: list}
    tables:
      customers:
        - {name: Ann, code: '7391', city: Leeds}
        - {name: Bob, code: '5520', city: York}
    capabilities:
      look: {label: Find the customer, find: {table: customers, where: {name: = name}, into: customer}}
      all: {label: List them, find: {table: customers, into: everyone}}
    flow:
      states:
        hi: {label: Welcome, kind: ask, next: [{event: pay, to: who}, {event: close, to: person}]}
        who: {label: Ask who, kind: ask, collect: [name], next: [{to: find}]}
        find: {label: Look up, kind: call, use: [look, all], next: [{to: check}]}
        check: {label: Check, next: [{when: pin == customer.code, to: hi}, {to: person}]}
        person: {label: Desk, kind: end, outcome: handoff, handoff: {to: Desk, include: [customer]}}
""")


def items_at(seen, state):
    step = next(step for step in seen.history.steps if step.state == state)
    return list(inspector._Report(seen, step, seen.current.program.design).items())


@pytest.fixture
def seen(workspace):
    workspace.play.likeliest_outcomes = True
    return talk(workspace, workspace.designs.add(BANK), "pay my bill", means(name="Ann"))


@pytest.mark.parametrize(
    ("state", "sentence"),
    [
        (
            "hi",
            "The agent understood “pay my bill” as “Pay a bill”, so the conversation went on to “Ask who”.",
        ),
        ("who", "The agent took “Name” from the message, and the only arrow from here led to “Look up”."),
        ("find", "“List them” found 2 rows in “Customers”, and the only arrow"),
        ("check", "the conversation went on to “Desk”, as no other arrow's condition held."),
        ("person", "the conversation was handed to a person."),
    ],
)
def test_it_opens_on_what_happened_and_where_that_led(seen, state, sentence):
    assert sentence in items_at(seen, state)[0].text


def test_values_records_and_lists_are_tables_and_no_fold_holds_another(seen):
    assert items_at(seen, "who")[1].table == (("", "Before", "After"), ("Name", "–", "Ann"))
    tables = [item.table for item in items_at(seen, "find") if item.table]
    assert (("Name", "Code", "City"), ("Ann", MASK, "Leeds"), ("Bob", MASK, "York")) in tables
    assert tables[-1][:2] == (("Customer", "Before", "After"), ("Name", "–", "Ann"))
    folds = [item for item in items_at(seen, "check") if item.folded]
    assert len(folds) == 3
    assert not any(inner.folded for fold in folds for inner in fold.folded)


def test_a_secret_column_that_nobody_typed_is_masked_everywhere(seen):
    shown = repr([items_at(seen, state) for state in BANK.flow.states]) + repr(list(chat._items(seen)))
    assert "Leeds" in shown
    assert "7391" not in shown
    assert "5520" not in shown


def test_a_story_masks_it_too(seen):
    told = Names(seen.current.program, seen.history).values(seen.history.moment.variables)
    assert ("Leeds" in told, "7391" in told, "5520" in told) == (True, False, False)


def test_a_misread_customer_has_both_meanings_told(seen):
    first, misread, *rest = seen.history.records
    assert not [item for item in items_at(seen, "hi") if "meant" in item.lead]
    history = History([first, replace(misread, meant=Meaning("close", values={"name": "Bob"})), *rest])
    assert [(item.lead, item.text) for item in items_at(replace(seen, history=history), "hi")[1:3]] == [
        ("The customer meant:", "“Close the account”; Name: Bob"),
        ("The agent understood:", "“Pay a bill”"),
    ]
