import csv
import io
from decimal import Decimal

import pytest

from designer.errors import InputError
from designer.formats import load_design
from designer.model import Variable
from designer.parameters import parameters_of, turned
from simulator.batches import run_batch, tables
from simulator.batches.ab_test import WIN, compare
from simulator.batches.exact_odds import odds
from simulator.batches.failures import failures_of
from simulator.batches.intervals import wilson
from simulator.batches.llm_batch import MOST_TURNS, calls_a_turn, run_llm_batch
from simulator.batches.sensitivity import costs, sweep, sweep_values
from simulator.batches.summaries import effort
from simulator.batches.traffic import traffic_of
from simulator.conversation.history import History
from simulator.jobs import Progress
from simulator.kernel import Program
from simulator.llm import Model, Service
from simulator.runner.mock_values import mock_values
from tests.building import CASES, HELP_DESK, ROOT, design
from tests.model_service import says

DESK = """
    rules: {limit: 100}
    variables: {amount: {type: money}}
    intents: {refund: {}, complain: {}}
    capabilities:
      pay: {outcomes: {sent: {weight: 3, seconds: 1}, down: {kind: error, seconds: 9}}}
      mail: {outcomes: {sent: {weight: 1}, lost: {kind: error}}}
    goals: {paid: {success: "visited('done')"}}
    flow:
      states:
        hello:
          kind: ask
          say: Hi
          next: [{event: refund, to: amount, weight: 3}, {event: complain, to: person}]
        amount: {kind: ask, collect: [amount], next: [{when: amount > rules.limit, to: person}, {to: pay}]}
        pay: {kind: call, use: [pay], next: [{to: mail}]}
        mail: {kind: call, use: [mail], next: [{event: error, to: done}, {to: done}]}
        person: {kind: end, outcome: handoff}
        done: {kind: end}
        bye: {kind: end, outcome: abandoned}
      anywhere: [{event: quit, to: bye}, {when: emotion > 0.7, to: person}]
"""
PAY_DOWN = ("capabilities", "pay", "outcomes", "down", "weight")


def desk(personas="{}"):
    return Program(design(f"{DESK}\n    personas: {personas}"))


@pytest.mark.parametrize(
    ("personas", "outcomes"),
    [
        ("{}", {"success": 9 / 16, "stuck": 3 / 16, "handoff": 1 / 4}),
        ("{a: {prefers: {refund: 0}}}", {"handoff": 1}),
        ("{a: {opens_with: complain, habits: {quit: 1}}}", {"handoff": 1}),
        ("{a: {opens_with: refund, patience: 1}}", {"abandoned": 1}),
        (
            "{a: {opens_with: refund, habits: {no_input: 0.5, quit: 0.5}}}",
            {"abandoned": 7 / 8, "stuck": 1 / 8},
        ),
        ("{a: {habits: {no_match: 1}, emotion: {start: 0.4, per_miss: 0.2}}}", {"handoff": 1}),
        ("{a: {habits: {no_match: 1}, emotion: {start: 0.3, per_miss: 0.2}}}", {"stuck": 1}),
        (
            "{a: {opens_with: refund, facts: {amount: {between: [1, 400000]}}}}",
            {"handoff": 1 - 1 / 4000, "success": 3 / 16000, "stuck": 1 / 16000},
        ),
        (
            "{a: {weight: 3, opens_with: refund, facts: {amount: {one_of: [101, 500]}}}, b: {patience: 0}}",
            {"handoff": 3 / 4, "abandoned": 1 / 4},
        ),
    ],
)
def test_personas_answer_as_the_format_says(personas, outcomes):
    exact = odds(desk(personas))
    assert (exact.complete, exact.outcomes) == (True, pytest.approx(outcomes))


@pytest.mark.parametrize(
    ("wait", "outcomes"),
    [
        (
            "timeout: 9, next: [{event: [a, b], to: won, weight: 3}, {event: timeout, to: lost}]",
            {"success": 0.75, "failure": 0.25},
        ),
        ("next: [{to: won}, {to: lost}]", {"success": 0.5, "failure": 0.5}),
        ("timeout: 9", {"stuck": 1}),
        ("next: [{event: timeout, to: lost}]", {"stuck": 1}),
        ("next: [{event: a, when: 'false', to: won}]", {"loop": 1}),
    ],
)
def test_a_wait_draws_among_its_arrows(wait, outcomes):
    ends = "won: {}, lost: {kind: end, outcome: failure}"
    program = Program(design(f"flow: {{states: {{w: {{kind: wait, {wait}}}, {ends}}}}}"))
    assert odds(program).outcomes == pytest.approx(outcomes)
    assert run_batch(program, 50, seed=0).outcomes.keys() == outcomes.keys()


def test_odds_pass_the_step_limit_and_count_what_never_ends_as_a_loop():
    counting = """
        settings: {max_steps: 20}
        variables: {n: {initial: 0}, unread: {initial: []}}
        flow:
          states:
            count:
              set: {n: = n + 1, unread: "= unread + [turns]"}
              next: [{when: n >= 900, to: fork}, {to: count}]
            fork: {next: [{to: done}, {to: round, weight: WEIGHT}]}
            round: {set: {n: = n + 1}, next: [{to: round}]}
            done: {}
    """
    ending, looping = (odds(Program(design(counting.replace("WEIGHT", weight)))) for weight in "03")
    assert (ending.complete, ending.mean_steps, ending.ends) == (True, 902, {"done": 1})
    assert (looping.mean_steps, looping.outcomes) == (None, {"loop": 0.75, "success": 0.25})


def test_a_design_too_large_to_solve_gets_a_batch_in_its_place():
    found = odds(desk(), budget=2)
    assert (found.complete, found.outcomes["success"]) == (False, pytest.approx(9 / 16, abs=0.02))


@pytest.mark.slow
def test_a_seed_gives_the_same_batch_on_any_number_of_cores():
    program = Program(load_design(CASES / "dispute.yaml"))
    one, two, other = (run_batch(program, 11_000, seed, jobs) for seed, jobs in ((5, 1), (5, 2), (6, 1)))
    assert one.tally == two.tally != other.tally


@pytest.mark.parametrize(
    ("personas", "runs", "jobs", "told"),
    [
        ("{}", 0, 1, "from 1 to 10,000,000, not 0"),
        ("{}", -5, 1, "not -5"),
        ("{}", 10**12, 1, "not 1,000,000,000,000"),
        ("{}", 9, 0, "jobs must be from 1"),
        ("{a: {weight: 0}}", 9, 1, "every weight is 0"),
        ("{a: {weight: -1}}", 9, 1, "personas.a.weight"),
        ("{a: {habits: {quit: 0.6, no_input: 0.6}}}", 9, 1, "personas.a.habits"),
        ("{a: {facts: {amount: {between: [9, 1]}}}}", 9, 1, "no whole number from 9 to 1"),
        ("{a: {facts: {amount: {between: [1, 1e30]}}}}", 9, 1, "at most 15 digits"),
        ("{a: {facts: {amount: {one_of: []}}}}", 9, 1, "personas.a.facts.amount"),
    ],
)
def test_absurd_counts_and_weights_are_refused_with_their_place(personas, runs, jobs, told):
    with pytest.raises(InputError, match=told):
        run_batch(desk(personas), runs, 0, jobs)


def test_a_batch_stops_when_it_is_cancelled():
    progress = Progress()
    progress.cancelled = True
    with pytest.raises(InputError, match="cancelled"):
        run_batch(desk(), 10_000_000, 0, report=progress.report)


def test_the_interval_is_wilsons():
    assert (wilson(81, 263).low, wilson(81, 263).high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize(
    "pattern", [r"A-\d{4}", r"[\w.]+@[a-z]+\.(com|org)", r"1[3-9]\d{9}", r"[\u4e00-\u9fff]{2,4}"]
)
def test_a_value_is_made_up_for_a_pattern_without_examples(pattern):
    assert next(mock_values(desk().design, Variable(pattern=pattern)))


def test_the_figures_of_each_state_add_up():
    batch = run_batch(desk(), 2000, seed=1)
    stuck, row = (
        batch.outcomes["stuck"].count,
        tables.states_table(batch, traffic_of(batch)).set_index("State").loc["pay"],
    )
    assert row["Visits"] == batch.outcomes["success"].count + stuck
    assert (row["Lost here"], row["Error rate"], row["p95 seconds"]) == (stuck, stuck / row["Visits"], 9)
    assert row["State bytes"] == len('{"amount": 1}')
    routes = tables.routes_table(batch).set_index("Route")
    assert routes.loc["A person was called", "Conversations"] == batch.outcomes["handoff"].count


def test_failures_are_ranked_and_each_opens_a_conversation_that_fails_that_way():
    batch = run_batch(desk("{a: {opens_with: refund, habits: {quit: 0.1}}}"), 1000, seed=1)
    failures = failures_of(batch)
    ranked = [*failures.ranked, *failures.choices]
    assert [each.blame for each in failures.choices] == ["customer"]
    assert [(each.verdict, each.narrative.state, each.narrative.cause) for each in ranked] == [
        ("stuck", "pay", "design"),
        ("abandoned", "amount", "user"),
    ]
    assert [each.rate for each in ranked] == [batch.outcomes["stuck"], batch.outcomes["abandoned"]]
    assert [History(batch.records(each.run)).moment.outcome for each in ranked] == ["stuck", "abandoned"]


def test_a_label_does_not_become_a_formula_in_a_spreadsheet():
    batch = run_batch(Program(design("flow: {states: {a: {label: '=SUM(1)'}}}")), 3, seed=0)
    written = tables.as_csv(tables.states_table(batch, traffic_of(batch))).decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(written)))[1][:2] == ["'=SUM(1)", "3"]


def test_a_comparison_is_paired_so_that_a_worse_tool_helps_nobody():
    before = desk()
    found = compare(before, Program(turned(before.design, {PAY_DOWN: Decimal("0.3")})), 4000, seed=0)
    win = found.rates[WIN]
    assert win.low < -0.75 * 0.05 < win.high < 0
    assert found.parted == round(-win.change * 4000)
    [pair] = found.pairs
    assert (pair.before.steps[pair.step - 1].state, pair.after.moment.outcome) == ("pay", "stuck")


def test_the_first_pair_shows_the_commonest_change_of_result():
    before = design((ROOT / "samples" / "dispute.yaml").read_text(encoding="utf-8"))
    slow = ("capabilities", "find_order", "outcomes", "slow", "weight")
    first = compare(Program(before), Program(turned(before, {slow: Decimal("0.33")})), 1000, seed=0).pairs[0]
    assert (first.before.moment.outcome, first.after.moment.outcome) == ("success", "handoff")


def test_a_change_that_is_only_noise_or_only_wording_is_known_as_such():
    before = desk()
    slight = compare(before, Program(turned(before.design, {PAY_DOWN: Decimal("0.251")})), 1000, seed=0)
    worded = compare(
        before, Program(turned(before.design, {("flow", "states", "hello", "say"): "Hey"})), 1000, seed=0
    )
    assert slight.rates[WIN].is_noise
    assert (worded.parted, [(pair.step, pair.after.said[0]) for pair in worded.pairs]) == (0, [(1, "Hey")])


def test_shares_that_are_turned_together_must_fit():
    sent = (*PAY_DOWN[:3], "sent", "weight")
    with pytest.raises(InputError, match="add up to 100%"):
        turned(desk().design, {PAY_DOWN: Decimal("0.5"), sent: Decimal("0.7")})


def test_a_sweep_follows_its_value_and_the_ranking_puts_the_dearest_first():
    drawn = desk("{a: {habits: {quit: 0.02}}}").design
    parameter = next(parameter for parameter in parameters_of(drawn) if parameter.place == PAY_DOWN)
    rates = [
        point.fates["served"].rate
        for point in sweep(drawn, parameter, sweep_values(parameter, parameter.value), {}, 100, 0).points
    ]
    assert (len(rates), rates[-1], sorted(rates, reverse=True)) == (11, 0, rates)
    gains = costs(drawn, 1000, seed=0).gains
    assert [(words, found.rates[WIN].is_noise) for words, found in gains] == [
        ("“pay” never failed", False),
        ("No customer ever said “forget it”", False),
        ("“mail” never failed", True),
        ("Every message was understood", True),
    ]


@pytest.mark.parametrize(
    ("lines", "outcome"), [(["I want my money back", "A-7777"] * 2, "success"), (["hello"] * 24, "abandoned")]
)
def test_a_model_plays_the_customer_within_the_calls_that_were_announced(service, lines, outcome):
    service.will(*(says({"message": line}) for line in lines))
    model = Model(Service(service.url, "small"), jobs=set())
    batch = run_llm_batch(Program(HELP_DESK), model, runs=2, seed=0)
    assert {name: rate.count for name, rate in batch.outcomes.items()} == {outcome: 2}
    assert model.calls_made == len(lines) <= 2 * MOST_TURNS * calls_a_turn(model)
    assert batch.records(1)[1].answer.text == lines[0]


def test_a_success_that_misses_the_goal_is_counted_as_missed():
    drawn = """
        goals: {g: {success: visited('done')}}
        flow: {states: {a: {kind: ask, next: [{to: done}, {to: sorry}]}, done: , sorry: {label: Sorry}}}
    """
    batch = run_batch(Program(design(drawn)), 200, 1)
    missed = 1 - batch.goals["g"].rate
    assert 0 < missed < batch.outcomes["success"].rate == 1
    assert batch.verdicts["missed"].rate == pytest.approx(missed)
    assert "at most 1 turn and" in effort(batch)


@pytest.mark.parametrize("event", ["error", "empty", "timeout", "no_plan", "gave_up"])
def test_no_simulated_user_says_an_event_that_is_no_intent(event):
    ask = f"{{kind: ask, next: [{{event: {event}, to: lost}}, {{to: won}}]}}"
    drawn = design(
        f"flow: {{states: {{a: {ask}, won: {{kind: end}}, lost: {{kind: end, outcome: failure}}}}}}"
    )
    assert odds(Program(drawn)).outcomes == {"success": 1}
