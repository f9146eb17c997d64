"""Customers who want something: what they say, and whether they count as served or harmed."""

import json
import random
from collections import Counter

import pytest

from designer.errors import InputError
from designer.formats import load_design
from designer.model import validate
from simulator.batches import run_batch
from simulator.batches.ab_test import compare
from simulator.batches.alike_rows import first_alike
from simulator.batches.exact_odds import exact_odds
from simulator.batches.failures import failures_of
from simulator.batches.markov_chain import Chain
from simulator.batches.population import Population
from simulator.batches.random_walk import play_as_drawn, walk
from simulator.batches.rng import KeyedRandom
from simulator.batches.traffic import traffic_of
from simulator.cli.what_if import print_batch
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Message, Program
from simulator.kernel.trace import Repaired
from simulator.runner import Runner
from simulator.statespace import end_of
from tests.building import CASES, design
from tests.random_designs import random_design

CLINIC = load_design(CASES / "clinic.yaml")
THURSDAY, FRIDAY = "2026-01-08", "2026-01-09"


def clinic(down=0, **persona):
    """The clinic with one persona, and a diary that is never down unless `down` gives that a weight."""
    document = CLINIC.document()
    document["capabilities"]["take_slot"]["outcomes"]["down"]["weight"] = down
    return document | {"scenarios": {}, "personas": {"only": persona} if persona else {}}


def booking(**traits):
    return clinic(**{"wants": ["book"], "row": "patients"} | traits)


def exact(document):
    return exact_odds(Program(validate(document)), 5000)


def played(document, run=0):
    return History(run_batch(Program(validate(document)), 1, 0).records(run))


def meanings(history):
    return [r.answer.meaning for r in history.records if isinstance(r.answer, Message)]


def repairs(history):
    return [each.name for each, _ in history.find(Repaired)]


def test_a_customer_asks_gives_its_facts_picks_what_fits_agrees_and_wants_nothing_else():
    history = played(booking(facts={"doctor": "Dr Patel", "day": THURSDAY, "time": "15:15"}))
    said = meanings(history)
    assert [each.intent or sorted(each.values) for each in said] == [
        *("book", ["born", "name"], ["day", "doctor"], ["slot"], "affirm", "deny")
    ]
    assert said[1].values in CLINIC.tables["patients"]
    assert (said[3].values["slot"]["time"], history.moment.outcome) == ("15:15", "success")


def test_the_clinics_batch_and_exact_odds_agree_and_name_the_task_and_step_that_failed():
    batch, odds = run_batch(Program(CLINIC), 2000, 0), exact_odds(Program(CLINIC), 3000)
    assert (odds.verdicts, odds.served, odds.harmed) == ({"met": 0.99, "failure": 0.01}, 0.99, 0)
    assert batch.served.low < 0.99 < batch.served.high
    [failure] = failures_of(batch).ranked
    assert failure.setbacks_in_words(CLINIC).startswith("The task “Book a visit” failed at “take”.")
    lost = {name: each.lost for name, each in traffic_of(batch).states.items() if each.lost}
    assert lost == {"take": failure.rate.count}


def test_a_failed_requirement_is_named_and_not_the_task_that_needed_it():
    batch = run_batch(Program(validate(booking(facts={"name": "Eve Stranger"}))), 20, 0)
    [failure] = failures_of(batch).ranked
    assert (failure.failed_task, failure.state, batch.served.count) == (("verify", "failure"), "look_up", 0)


def test_the_command_gives_served_and_harmed(capsys):
    print_batch(validate(booking()), 30, 0, 1, typed=False, as_json=True)
    figures = json.loads(capsys.readouterr().out)
    assert (figures["served"]["count"], figures["harmed"]["rate"]) == (30, 0)
    assert figures["harmed"].keys() == {"count", "rate", "low", "high"}


def test_each_want_is_asked_for_in_turn_and_all_must_succeed():
    document = booking(wants=["cancel", "book", "book"], facts={"doctor": "Dr Patel", "day": THURSDAY})
    asked = [each.intent for each in meanings(played(document)) if each.intent in ("book", "cancel")]
    # Only one of the two patients has a visit to cancel.
    assert (asked, exact(document).served, exact(document).harmed) == (["cancel", "book", "book"], 0.5, 0)


def test_served_when_is_read_from_the_customers_own_tables():
    assert exact(booking(served_when="len(where(tables.visits, 'patient', name)) == 3")).served == 0.5


def test_a_list_that_is_made_from_a_table_follows_the_conversations_own_changes():
    document = booking(wants=["book", "book"], facts={"doctor": "Dr Green", "day": THURSDAY})
    document["variables"]["doctor"]["from"] = "where(tables.slots, 'free', true).doctor"
    batch = run_batch(Program(validate(document)), 1, 0)
    for run in (0, 1):
        doctors = [m.values["doctor"] for m in meanings(History(batch.records(run))) if "doctor" in m.values]
        assert doctors == ["Dr Green", "Dr Patel"]


def test_default_customers_want_each_task_and_come_from_rows_that_suit_it():
    assert exact(clinic()).goals == {"helped": 1, "booked": 0.5, "cancelled": 0.5}


def test_a_second_variable_for_the_same_column_is_made_up_from_another_row():
    bank = design("""
        tables: {accounts: [{number: A1}, {number: B2}]}
        variables: {payer: {}, payee: {}}
        capabilities:
          ours: {find: {table: accounts, where: {number: = payer}}}
          theirs: {find: {table: accounts, where: {number: = payee}}}
        constraints: {two: {always: payer == null or payer != payee}}
        flow:
          states:
            who: {kind: ask, collect: [payer, payee], next: [{to: check}]}
            check: {kind: call, use: [ours, theirs], next: [{to: done}]}
            done: {kind: end}
    """)
    assert exact(bank.document()).verdicts == {"ended": 1}


def test_a_persona_with_no_wants_gets_one_from_its_opening():
    assert exact(clinic(opens_with="cancel")).goals["cancelled"] == 1


def test_a_customer_whose_day_is_full_tries_another_or_gives_up():
    either = {"doctor": "Dr Green", "day": {"one_of": [FRIDAY, THURSDAY]}}
    assert exact(booking(facts=either)).served == 1
    history = played(booking(facts={"doctor": "Dr Green", "day": FRIDAY}))
    assert (history.moment.endings["book"], history.moment.calls["find_slots"]) == ("dropped", 2)
    assert exact(booking(facts={"doctor": "Dr Green", "day": FRIDAY})).outcomes == {"abandoned": 1}


def test_a_slip_is_put_right_and_harms_only_if_the_agent_ignores_that():
    document = booking(facts={"doctor": "Dr Patel", "day": THURSDAY}, habits={"correct": 1})
    assert "correction" in repairs(played(document))
    assert (exact(document).served, exact(document).harmed) == (1, 0)
    stale = exact(document | {"repair": {"correction": False}})
    assert (stale.served, stale.harmed, stale.verdicts) == (0, 1, {"met": 1})


def test_a_read_back_that_does_not_match_gets_a_correction_and_no_yes():
    document = booking(facts={"doctor": "Dr Patel", "day": THURSDAY})
    document["flow"]["states"]["search"]["set"] = {"day": f"= '{FRIDAY}' if visits('search') == 1 else day"}
    assert ("deny", {"day": THURSDAY}) in [(m.intent, m.values) for m in meanings(played(document))]
    assert exact(document).served == 1


def test_an_item_that_is_knowingly_picked_in_place_of_the_wanted_one_is_no_harm():
    assert exact(booking(facts={"doctor": "Dr Patel", "day": FRIDAY, "time": "07:00"})).served == 1


def test_a_request_carries_the_facts_of_a_customer_who_volunteers():
    [first, *_] = meanings(played(booking(facts={"doctor": "Dr Patel"}, habits={"volunteer": 1})))
    assert (first.intent, sorted(first.values)) == ("book", ["born", "doctor", "name"])


def test_side_questions_and_pauses_get_their_repairs_and_cost_only_turns():
    batch = run_batch(Program(validate(booking(habits={"digress": "0.2", "hold_on": "0.3"}))), 300, 0)
    made = Counter()
    for effect, count in batch.tally.effects.items():
        made.update(dict.fromkeys(effect.repairs, count))
    turns = sum(each.turns for each in batch.tally.kinds.values())
    assert batch.served.rate == 1
    assert (made["aside"] / turns, made["hold_on"] / turns) == pytest.approx((0.2, 0.3), abs=0.03)


def test_with_no_menu_the_later_wants_are_queued():
    document = booking(wants=["book", "cancel"])
    del document["flow"]["states"]["hello"]
    document["flow"]["start"] = "who"
    assert exact(document).served == 1


def crowded_clinic():
    document = booking(wants=["book", "cancel"], habits={"correct": "0.3"}, facts={"doctor": "Dr Green"})
    more = [{"name": f"P{n}", "born": f"19{50 + n // 2}-01-01", "vip": n % 4 == 0} for n in range(20)]
    document["tables"]["patients"] += more
    return document


def _reads(condition):
    return lambda document: document.update(constraints={"c": {"always": condition}})


@pytest.mark.parametrize(
    ("change", "kinds"),
    [
        (lambda _: None, 4),
        (_reads("not patient.vip"), 4),
        (lambda d: d["tables"]["visits"][0].update(patient="P7"), 5),
        (lambda d: d["variables"]["name"].update(pattern=r"\D+\d?"), 6),
        (lambda d: d["capabilities"]["find_patient"]["find"]["where"].update(name="P3"), 5),
        (_reads("born == null or born < '1955-01-01'"), 17),
        (_reads("'P5' not in tables.visits.patient"), 22),
        (_reads("patient != tables.patients[-1]"), 22),
        (lambda d: d["capabilities"]["find_patient"]["find"]["where"].pop("name"), 22),
    ],
)
def test_rows_that_the_design_cannot_tell_apart_are_played_as_one_with_the_same_results(change, kinds):
    change(document := crowded_clinic())
    program = Program(validate(document))
    assert len(set(first_alike(program.design, "patients"))) == kinds
    grouped, apart = Chain(program), Chain(program)
    apart.population = Population(program)
    for run in range(30):
        ours, theirs = walk(grouped, 0, run), walk(apart, 0, run)
        assert (ours.end, ours.service) == (theirs.end, theirs.service)
        assert [grouped.effects[n] for n in ours.effects] == [apart.effects[n] for n in theirs.effects]


DESK = """
    variables: {amount: {type: money}, due: {type: record}}
    intents: {refund: {}, complain: {}}
    capabilities: {pay: {layer: action, inputs: [INPUT]}}
    goals: {paid: {success: "calls('pay') > 0"}}
    flow:
      states:
        hello: {kind: ask, say: Hello, next: [{event: refund, to: sum}, {event: complain, to: more}]}
        sum: {kind: ask, collect: [amount], next: [{to: pay}]}
        pay: {kind: call, use: [pay], set: SET, next: [{to: more}]}
        more: {kind: ask, say: "Anything else?", next: [{event: affirm, to: hello}, {event: deny, to: bye}]}
        bye: {kind: end}
    personas: {only: PERSONA}
"""


def desk(persona, writes="{}", tool_input="amount"):
    return design(DESK.replace("PERSONA", persona).replace("SET", writes).replace("INPUT", tool_input))


def test_without_tasks_the_wants_are_intents():
    history = played(desk("{wants: [complain, refund]}").document())
    assert [each.intent for each in meanings(history)] == ["complain", "affirm", "refund", None, "deny"]
    assert exact(desk("{wants: [complain]}").document()).served == 0


@pytest.mark.parametrize(
    ("writes", "tool_input"),
    [("{amount: '= min(amount, 30)'}", "amount"), ("{due.amount: '= min(amount, 30)'}", "due")],
)
@pytest.mark.parametrize("purpose", ["wants: [refund]", "prefers: {complain: 0, affirm: 0}"])
def test_an_input_or_a_field_that_contradicts_a_fact_is_harm(writes, tool_input, purpose):
    odds = exact(
        desk(f"{{{purpose}, facts: {{amount: {{between: [1, 40]}}}}}}", writes, tool_input).document()
    )
    assert (odds.harmed, odds.served) == (0.25, 0.75)


def test_columns_that_only_share_a_name_are_no_contradiction():
    document = booking()
    for row in document["tables"]["slots"]:
        row["name"] = "Room 1"
    assert exact(document).served == 1


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        ({"wants": ["bok"]}, "personas.only.wants: there is no task “bok”.*book"),
        ({"row": "patient"}, "personas.only.row: there is no table “patient”"),
        ({"served_when": "1 +"}, "personas.only.served_when"),
        ({"habits": {"digress": "0.6", "hold_on": "0.6"}}, "personas.only.habits"),
    ],
)
def test_a_persona_that_cannot_be_played_is_refused(traits, words):
    with pytest.raises(InputError, match=words):
        run_batch(Program(validate(booking(**traits))), 1, 0)


def test_mending_a_breach_adds_nothing_to_the_stuck():
    text = """
        constraints: {never: {always: "CONDITION"}}
        flow: {states: {a: {next: [{to: b}, {to: done}]}, b: {next: [{to: missing}]}, done: {kind: end}}}
    """
    before, after = (
        Program(design(text.replace("CONDITION", each))) for each in ("not visited('b')", "true")
    )
    rates = compare(before, after, 200, 0).rates
    assert rates["outcome", "stuck"].change == 0
    assert rates["outcome", "stuck"].before == rates["outcome", "breach"].before > 0.3


def test_a_walk_serves_and_harms_as_the_plain_kernel_does_in_random_designs():
    served = Counter()
    for seed in range(20):
        program = Program(random_design(random.Random(seed), max_steps=20, tables=True))
        chain, population = Chain(program), Population(program)
        for run in range(6):
            runner = Runner(KernelEngine(program, explain=False), decide=lambda _: None)
            last = play_as_drawn(runner, population, KeyedRandom(0, run))
            end = end_of(program, runner.records[-1].happenings, runner.moment)
            service = population.customers[last.persona].service(runner.moment, end, last)
            assert walk(chain, 0, run).service == service, (seed, run)
            served[service.served] += 1
    assert min(served[True], served[False]) > 10
