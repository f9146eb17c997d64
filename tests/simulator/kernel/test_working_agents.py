from decimal import Decimal

import pytest

from designer.errors import InputError
from simulator.conversation.handoff_card import handoff_cards
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Override, Program
from simulator.kernel.trace import ModelCall, Planned
from simulator.llm import Consultation, Model, Service
from simulator.nlu import OfflineLanguage
from simulator.runner import LlmRunner
from simulator.runner.langgraph_engine import LangGraphEngine
from simulator.runner.replay import replay
from simulator.scenarios import run_scenario, scenario_from
from tests.building import design, play
from tests.model_service import says

ROOMS = """
    variables:
      people: {label: People, type: number, confirm_change: true}
      floor: {label: Floor, options: [ground, top], usual: true, prompt: Which floor?}
      name: {keep: true}
    flow:
      states:
        size: {kind: ask, say: How many?, collect: [people], next: [{to: where}]}
        where: {kind: ask, collect: [floor], next: [{to: sure}]}
        sure:
          kind: ask
          say: Book for {people}?
          next: [{event: changed, to: sure}, {event: affirm, to: done}, {event: deny, to: no_thanks}]
        done: {kind: end, set: {name: Kim}}
        no_thanks: {kind: end, outcome: failure}
"""
BOOKING = "{user: six}, {user: top}"


def state_of(result):
    moment = result.history.moment
    return moment.state, moment.variables["people"], moment.misses


@pytest.mark.parametrize(
    ("reply", "people"), [("yes", 8), ("eight", 8), ("no", 6), ("no, keep it", 6), ("no, leave it", 6)]
)
def test_a_contradiction_is_confirmed_and_that_yes_or_no_answers_nothing_else(reply, people):
    result = play(ROOMS, f"[{BOOKING}, {{user: 'yes, but make it 8'}}, {{user: '{reply}'}}]")
    assert "For People I have 6, and now you say 8. Shall I change it?" in result.history.said
    assert state_of(result) == ("sure", people, 0)


def test_a_regular_is_offered_the_usual_and_a_stranger_gets_nothing_of_theirs():
    later = "{come_back: 48, someone_else: STRANGER}, {user: two}, {user: 'yes'}"
    again = f"[{BOOKING}, {{user: 'yes'}}, {later}]"
    regular, stranger = (play(ROOMS, again.replace("STRANGER", word)).history for word in ("false", "true"))
    assert "The same as usual? Floor: top." in regular.said
    assert regular.now.variables == {"people": 2, "floor": "top", "name": "Kim"}
    assert stranger.now.variables == {"people": 2, "floor": None, "name": None}


def test_the_usual_is_the_commonest_and_can_be_turned_down():
    result = play(ROOMS, "[{user: two}, {user: 'no'}]", usual="{floor: [top, top, ground]}")
    assert result.history.said[-2:] == ["The same as usual? Floor: top.", "Which floor?"]
    assert state_of(result) == ("where", 2, 0)


DESK = """
    rules: {limit: 50}
    variables: {amount: {type: money, max: 900}, pin: {secret: true, initial: "4711"}, photo: {}}
    intents: {refund: {label: Refund, examples: [I want my money back]}}
    capabilities:
      look: {label: Look up, layer: perception}
      pay: {label: Pay, outcomes: {down: {kind: error, seconds: 3}}}
      mail: {background: true, outcomes: {bounced: {kind: error, seconds: 60}}}
    flow:
      states:
        hello:
          kind: ask
          say: See https://example.com
          next: [{event: refund, to: how_much}, {event: attachment, set: {photo: = attachment}, to: how_much}]
        how_much: {kind: ask, say: How much?, collect: [amount], next: [{to: look}]}
        look: {kind: call, use: [look, mail], next: [{when: amount > rules.limit, to: person}, {to: offer}]}
        offer: {kind: ask, say: A voucher?, next: [{event: deny, to: pay}]}
        pay: {label: Pay out, kind: call, use: [pay], next: [{event: error, to: person}, {to: done}]}
        person:
          kind: wait
          timeout: 9
          handoff: {to: Finance, include: [amount, pin]}
          next: [{event: timeout, to: hello}, {event: approved, to: done}]
        done: {kind: end}
"""
ASKING = "{user: I want my money back}, {user: '40'}"


def test_the_card_tells_the_person_all_that_happened_and_no_secret():
    result = play(DESK, f"[{ASKING}, {{user: 'no'}}, {{operator: On it}}]")
    [card] = handoff_cards(Program(design(DESK)), result.history)
    assert card == {
        "For": "Finance",
        "Request": "Refund",
        "Details": "amount: 40; pin: ••••",
        "Verified": "Look up (Worked)",
        "Actions taken": "nothing",
        "Ruled out": "mail (bounced); Pay (down); the user said no to “A voucher?”",
        "Stuck at": "Pay out (down)",
        "Anger": "0%",
        "Confidence": card["Confidence"],
    }


def test_a_background_send_takes_no_time_and_its_failure_stops_nothing():
    moment = play(DESK, f"[{ASKING}]").history.moment
    assert (moment.state, moment.elapsed, moment.calls["mail"]) == ("offer", 0, 1)


@pytest.mark.parametrize("engine", [KernelEngine, LangGraphEngine])
@pytest.mark.parametrize(
    ("lines", "expect"),
    [
        (
            "{override: skip}, {override: {set: {amount: 70}}}, {override: skip}",
            "overrides: 3, outcome: success",
        ),
        ("{override: {to: done}}", "path: [hello, done]"),
        (
            "{user: I want my money back}, {change: {rules.limit: 10}}, {user: '40'}",
            "handoff: ['For: Finance']",
        ),
        ("{user: {}, attachment: box.jpg}", "variables: {photo: box.jpg}"),
        ("{user: I want my money back, speech: 0.4}", "path: [hello], holds: [misses == 1]"),
        ("{user: blah blah}, {user: Blah blah!}", "signals: [repeated], fits: true"),
        ("{user: let me talk to a real person}", "signals: [wanted_a_person]"),
    ],
)
def test_a_scenario_can_step_in_and_assert_it(engine, lines, expect):
    program = Program(design(f"{DESK}\n    scenarios: {{it: {{script: [{lines}], expect: {{{expect}}}}}}}"))
    result = run_scenario(engine(program), OfflineLanguage(program), program.design.scenarios["it"])
    assert result.failures == []


@pytest.mark.parametrize("engine", [KernelEngine, LangGraphEngine])
def test_an_override_that_does_not_fit_is_refused(engine):
    running = engine(Program(design(DESK)))
    with pytest.raises(InputError, match="“amount” cannot hold “5000”"):
        running.advance(running.start({}).moment, Override({"amount": Decimal(5000)}))


def test_a_link_does_not_fit_a_voice_call():
    assert play(DESK, channel="voice", expect="{fits: false, holds: [channel == 'voice']}").failures == []


PLANNER = """
    variables: {order: {initial: A1}, parcel: {}, place: {}, risk: {}, receipt: {}, weather: {}}
    capabilities:
      pay: {inputs: [place], outcomes: {paid: {set: {receipt: R1}}}}
      forecast: {outcomes: {ok: {set: {weather: rain}}}}
      find: {inputs: [order], outcomes: {found: {set: {parcel: P1}}, none: {kind: empty, weight: 0}}}
      track:
        inputs: [parcel]
        outcomes: {seen: {seconds: 2, set: {place: Hub}}, down: {kind: error, weight: 0}}
      cache: {inputs: [parcel], outcomes: {old: {kind: partial, seconds: 1, set: {place: Depot}}}}
      check: {outcomes: {low: {seconds: 1, set: {risk: low}}, high: {kind: error, weight: 0}}}
    ordering: {safe: {first: check, then: pay}}
    flow:
      states:
        plan:
          kind: call
          use: [pay, forecast, find, track, cache, check]
          achieve: [receipt]
          next: [{event: empty, to: unknown}, {to: done}]
        unknown: {kind: end, outcome: failure}
        done: {kind: end}
"""


@pytest.mark.parametrize(
    ("scenario", "expect"),
    [
        ({}, "plan: [find, track, check, pay], elapsed: 3, outcome: success"),
        ({"given": "{place: Hub}"}, "plan: [check, pay]"),
        ({"force": "{track: [down]}"}, "plan: [find, track, cache, check, pay], variables: {place: Depot}"),
        ({"force": "{check: [high]}"}, "calls: {pay: 0}, outcome: stuck, cause: design"),
        ({"force": "{find: [none]}"}, "path: [plan, unknown]"),
        ({"plans": "{plan: [check, find, cache, pay]}"}, "plan: [check, find, cache, pay]"),
        ({"plans": "{plan: [find, cache, pay, check]}"}, "plan: [find, track, check, pay]"),
    ],
)
def test_a_planner_runs_only_what_is_needed_in_a_lawful_order_and_goes_on_after_a_failure(scenario, expect):
    assert play(PLANNER, expect=f"{{{expect}}}", **scenario).failures == []


def test_a_models_unlawful_plan_is_sent_back_and_its_next_is_run_replayed_and_saved(service):
    service.will(
        says({"steps": ["find", "cache", "pay"]}), says({"steps": ["check", "find", "cache", "pay"]})
    )
    program = Program(design(PLANNER))
    consultation = Consultation(Model(Service(service.url, "small")), {"plan"})
    runner = LlmRunner(KernelEngine(program), consultation=consultation)
    runner.start({})
    history = History(runner.records)
    assert "“check” must come before “pay”" in history.all(ModelCall)[0].failure
    assert history.all(Planned)[-1] == Planned(("check", "find", "cache", "pay"), proposed=True)
    again = replay(KernelEngine(program), OfflineLanguage(program), history)
    assert (again[-1].moment.variables["place"], again[-1].moment.elapsed) == ("Depot", Decimal(2))
    assert scenario_from(program, OfflineLanguage(program), history)["plans"] == {
        "plan": ["check", "find", "cache", "pay"]
    }


def test_a_planner_with_no_plan_at_all_is_told_as_the_designs_fault():
    hopeless = PLANNER.replace("{initial: A1}", "{}").replace("event: empty", "event: no_plan")
    story = play(hopeless).narrative
    assert story.cause == "design"
    assert "“plan” found no plan that gives “receipt”." in story.summary
