from decimal import Decimal
from pathlib import Path

import pytest

from designer.editor.editor import changed_by
from designer.formats import read_design
from designer.model import validate
from designer.model.value_checks import value_error
from simulator.batches import run_batch
from simulator.batches.made_up_facts import made_up_facts
from simulator.batches.markov_chain import Chain
from simulator.batches.ordinary_customers import ordinary_customers
from simulator.batches.population import Population
from simulator.batches.random_walk import walk
from simulator.batches.real_customers import adopt_ordinary_customers
from simulator.kernel import Program

SHOP = Path(__file__).parents[3] / "samples" / "retail.yaml"
DESK = """
intents:
  dispute: {examples: [my order arrived broken, I want my money back]}
  complain: {examples: [I want to complain, let me speak to a manager]}
  by_card: {examples: [to my card]}
variables: {order: {pattern: 'A\\d{4}'}}
flow:
  states:
    greet: {kind: ask, say: "How can I help?", next: [{to: which}]}
    which: {kind: ask, say: "Which order is it?", collect: order, next: [{to: how}]}
    how: {kind: ask, say: "How shall I pay?", next: [{event: by_card, to: done}]}
    done: {kind: end}
"""
ORDERS = """
tables:
  people: [{phone: "111"}, {phone: "222"}]
  orders:
    - {number: A1, phone: "111", status: shipped}
    - {number: A2, phone: "111", status: pending}
    - {number: A3, phone: "222", status: shipped}
variables: {phone: , mine: {type: list}, order: {type: record, from: mine, show: "{row.number}"}}
intents: {cancel: {examples: [cancel my order]}}
capabilities:
  who: {find: {table: people, where: {phone: = phone}}}
  fetch: {find: {table: orders, where: {phone: = phone}, into: mine}}
tasks: {cancel: {intent: cancel}}
flow:
  states:
    menu: {kind: ask, say: "How can I help?"}
    ask: {group: cancel, kind: ask, collect: phone, next: [{to: fetch}]}
    fetch: {group: cancel, kind: call, use: fetch, next: [{to: which}]}
    which:
      group: cancel
      kind: ask
      collect: order
      next: [{when: "order and order.status != 'pending'", to: late}, {to: done}]
    late: {group: cancel, kind: end, outcome: failure}
    done: {group: cancel, kind: end}
"""


def mix(text):
    return {name: each.weight for name, each in ordinary_customers(Program(read_design(text))).items()}


def understood(design, runs=60):
    """The customers of a typed batch, with every message read as meant."""
    program = Program(design)
    chain = Chain(program, population=Population(program, typed=True))
    return [walk(chain, 0, run) for run in range(runs)]


def test_they_want_the_declared_requests_but_no_answer_to_a_later_question():
    assert mix(DESK) == {"dispute": 1, "complain": Decimal("0.05")}


def test_the_opening_asks_arrows_give_the_mix():
    arrows = "[{event: dispute, weight: 3, to: which}, {event: complain, to: done}]"
    assert mix(DESK.replace("[{to: which}]", arrows)) == {"dispute": 3, "complain": 1}


def test_a_fix_that_names_a_request_leaves_the_mix_as_it_was():
    assert mix(DESK.replace("[{to: which}]", "[{event: complain, weight: 0, to: done}, {to: which}]")) == mix(
        DESK
    )


def test_a_request_that_the_flow_passes_over_is_not_served():
    walks = understood(read_design(DESK), 200)
    assert {(each.request, each.end.state, each.service.served) for each in walks} == {
        ("dispute", "done", True),
        ("complain", "done", False),
    }


def test_a_batch_in_meanings_has_one_customer_who_wants_nothing():
    batch = run_batch(Program(read_design(DESK)), 50, 0)
    assert {(kind.persona, kind.request) for kind in batch.tally.kinds} == {("", "")}
    assert batch.served.count == 50


def test_they_ask_only_for_what_their_rows_allow():
    assert all(each.service.served for each in understood(read_design(ORDERS)))
    anyone = read_design(ORDERS + "personas: {anyone: {wants: cancel}}")
    assert {each.service.served for each in understood(anyone)} == {True, False}


@pytest.mark.parametrize(
    "fault", [("{to: done}]", "{when: 'false', to: done}]"), ("outcome: failure", "outcome: handoff")]
)
def test_they_do_not_steer_round_a_fault_or_a_handover(fault):
    assert not all(each.service.served for each in understood(read_design(ORDERS.replace(*fault))))


def test_the_shop_turns_none_of_them_down():
    shop = validate({k: v for k, v in read_design(SHOP.read_bytes()).document().items() if k != "personas"})
    walks = understood(shop)
    assert len({each.request for each in walks}) == 8
    assert {each.end.state for each in walks if not each.service.served} <= {"handed_over", "follow_up"}


@pytest.mark.parametrize("text", [DESK, ORDERS])
def test_made_into_personas_they_fare_the_same(text):
    before, after = (design := read_design(text)), changed_by(adopt_ordinary_customers, design)
    assert after.personas
    assert [(w.request, w.service) for w in understood(before)] == [
        (w.request, w.service) for w in understood(after)
    ]


def test_they_are_rows_of_a_table_that_a_condition_identifies_them_by():
    design = read_design("""
tables: {members: [{card: X1}, {card: X2}]}
variables: {card: }
flow:
  states:
    ask: {kind: ask, collect: card, next: [{when: card in tables.members.card, to: in}, {to: out}]}
    in: {kind: end}
    out: {kind: end, outcome: failure}
""")
    assert ordinary_customers(Program(design))[""].row == "members"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_made_up_facts_are_valid_varied_and_lifelike(language):
    design = read_design(f"""
language: {language}
variables:
  name:
  origin_city:
  destination_city:
  email: {{pattern: '\\S+@\\S+'}}
  reference: {{pattern: 'R-\\d{{3}}'}}
  reason:
  gadget:
  day: {{type: date}}
  birthday: {{type: date}}
  amount: {{type: money, min: 1000, max: 5000}}
  toppings: {{type: list, options: [ham, egg, corn, leek]}}
flow:
  states:
    ask: {{kind: ask, collect: [name, origin_city, destination_city, email, reference, reason, gadget]}}
""")
    drawn = {}
    for name, variable in design.variables.items():
        values, count = made_up_facts(design, name)
        drawn[name] = values[:count]
        assert len(drawn[name]) >= 4 and not any(value_error(variable, each) for each in values), name
        assert "something" not in values
    assert set(drawn["origin_city"]).isdisjoint(drawn["destination_city"])
    assert max(drawn["birthday"]) < "2005" < design.settings.today < min(drawn["day"])
    assert all("@example." in each for each in drawn["email"])
