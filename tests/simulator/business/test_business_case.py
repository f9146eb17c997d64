"""The business case, against figures worked by hand."""

import json
import re
from dataclasses import replace
from decimal import Decimal
from io import BytesIO
from math import inf

import pytest
from jsonschema import Draft202012Validator
from openpyxl import load_workbook
from pytest import approx
from typer.testing import CliRunner

from designer.diff import describe_changes
from designer.edits.rename import rename
from designer.edits.tasks import remove_task
from designer.errors import InputError
from designer.formats.schemas import design_schema
from designer.i18n import speaking
from designer.model import validate
from simulator.batches import run_batch
from simulator.batches.ab_test import Comparison, compare
from simulator.batches.tally import Tally, Totals
from simulator.batches.workload import Workload
from simulator.business import business_case, monthly_worth
from simulator.business.units import Units, currency_of
from simulator.cli.commands import app
from simulator.export.workbook import workbook
from simulator.kernel import Program
from simulator.runner.compiled import compiled_design
from tests.building import design

TEXT = """
tasks: {book: {label: Book, intent: book}, move: {label: Move, intent: move}}
intents: {book: {examples: [book a visit]}, move: {examples: [move my visit]}}
capabilities: {save: {outcomes: {saved: {weight: 3}, down: {kind: error, weight: 1}}}}
flow:
  states:
    hello: {kind: ask, say: How can I help?}
    save: {group: book, kind: call, use: [save], next: [{event: saved, to: booked}, {event: error, to: desk}]}
    booked: {group: book, kind: end}
    desk: {group: book, kind: end, outcome: handoff}
    moved: {group: move, kind: end}
"""
DESK = design(TEXT)
INPUTS = {
    "conversations": 6000,
    "minutes": 5,
    "hourly_cost": 24,
    "harm_cost": 40,
    "build_cost": 18_000,
    "running_cost": 656,
    "input_price": 2,
    "output_price": 10,
    "input_tokens": 1500,
    "output_tokens": 100,
}
EXACT = {name: {"value": n, "low": n, "high": n} for name, n in INPUTS.items()}


def priced(inputs=INPUTS, **more):
    return validate(DESK.document() | {"business": inputs | more})


@pytest.fixture(scope="module")
def batch():
    """100 who book and 100 who move, each of whom makes 6 model calls."""
    real = run_batch(Program(DESK), 1, 0)
    any_kind, tally = next(iter(real.tally.kinds)), Tally()
    for request, served, harmed, with_a_person, runs in [
        ("book", True, False, False, 70),
        ("book", True, False, True, 10),  # served, but with a person's help
        ("book", False, False, True, 12),  # handed over
        ("book", False, False, False, 6),  # left
        ("book", False, True, False, 2),  # harmed
        ("move", True, False, False, 50),
        ("move", False, False, False, 50),
    ]:
        service = any_kind.service._replace(served=served, harmed=harmed)
        kind = any_kind._replace(request=request, service=service, with_a_person=with_a_person)
        tally.kinds[kind] = Totals(0, runs, model_calls=6 * runs)
        tally.turns[1] += runs
    return replace(real, tally=tally)


def values(case):
    return {name: each.value for name, each in case.figures.items()}


def test_every_figure_is_as_worked_by_hand(batch):
    case = business_case(priced(), batch)
    assert values(case) == approx(
        {
            "settled": 0.6,  # (70 + 50) / 200
            "harmed": 0.01,  # 2 / 200
            "model_calls": 6,
            "call_price": 0.004,  # (1,500 × 2 + 100 × 10) / 1,000,000
            "hours_today": 500,  # 6,000 × 5 / 60
            "hours_with_agent": 200,  # the other 40%: helped, handed over, left and harmed
            "hours_saved": 300,
            "cost_today": 12_000,  # 500 × 24
            "people": 4800,  # 200 × 24
            "harm": 2400,  # 60 customers × 40
            "models": 144,  # 36,000 calls × 0.004
            "cost_with_agent": 8000,  # 4,800 + 2,400 + 144 + 656
            "each_today": 2,
            "each_with_agent": 4 / 3,  # 8,000 / 6,000
            "money_saved": 4000,
            "payback": 4.5,  # 18,000 / 4,000
            "first_year": 30_000,  # 48,000 − 18,000
        }
    )
    assert case.headline.startswith(
        "The agent saves about $4,000 a month, and pays back in about 4.5 months."
    )
    assert case.figures["cost_with_agent"].arithmetic == "$4,800 + $2,400 + $144 + $656 = $8,000"
    assert case.figures["hours_with_agent"].arithmetic == "500 hours × (1 − 60%) = 200 hours"
    working = [each.name for each in case.working(case.figures["hours_saved"])]
    assert working == ["settled", "hours_today", "hours_with_agent", "hours_saved"]
    assert [case.balances[month].value for month in (0, 12)] == approx([-18_000, 30_000])


def test_the_mix_reweights_the_batch(batch):
    case = business_case(priced(mix={"book": 80}), batch)
    # Settled: 80% × 0.7 + 20% × 0.5 = 66%. Harmed: 80% × 0.02 = 1.6%.
    # Saved: 66% × 12,000 − 96 × 40 − 144 − 656 = 3,280.
    assert [values(case)[name] for name in ("settled", "harmed", "money_saved")] == approx(
        [0.66, 0.016, 3280]
    )
    assert case.notes == []


def test_a_request_with_no_simulated_customers_is_left_to_people(batch):
    case = business_case(priced(mix={"pay": 50}), batch)
    assert values(case)["settled"] == approx(0.3)
    assert case.notes == ["No simulated customer asks for “pay”, so its 50% counts as left to people."]


@pytest.mark.parametrize(
    ("mix", "settled", "note"), [((90, 30), 0.65, "add up to 120%"), ((0, 0), 0.6, "own mix is used")]
)
def test_a_mix_that_does_not_add_up_says_so(batch, mix, settled, note):
    case = business_case(priced(mix=dict(zip(("book", "move"), mix, strict=True))), batch)
    assert values(case)["settled"] == approx(settled)
    assert note in case.notes[0]


def test_a_case_that_never_pays_back_says_so(batch):
    case = business_case(priced(running_cost=20_656), batch)
    assert (case.pays_back, case.figures["payback"].value, case.figures["payback"].text) == (
        False,
        inf,
        "never",
    )
    assert case.headline == "The agent costs about $16,000 a month more than today, so it never pays back."


def test_the_assumptions_are_ranked_by_the_first_years_gain(batch):
    ranges = {
        "minutes": {"value": 5, "low": 4, "high": 7},  # a minute is 12 × 60% × 100 hours × 24 = 17,280
        "build_cost": {"value": 18_000, "low": 8000, "high": 38_000},
        "harm_cost": {"value": 40, "low": 30, "high": 60},  # a dollar is 12 × 60 = 720
    }
    case = business_case(priced(EXACT | ranges), batch)
    assert [each.input.name for each in case.matter_most] == ["minutes", "build_cost", "harm_cost"]
    ends = [end for each in case.matter_most for end in (each.at_low, each.at_high)]
    assert ends == approx([12_720, 64_560, 40_000, 10_000, 37_200, 15_600])


def test_a_range_holds_the_batchs_own_chance_and_the_inputs_ranges(batch):
    half = {"value": 50, "low": 50, "high": 50}
    exact = business_case(priced(EXACT, mix={"book": half, "move": half}), batch).figures
    # The standard error is √(0.7 × 0.3 + 0.5 × 0.5) / 20 = 0.034, and nine in ten lie within 1.645 of them.
    assert (exact["settled"].low, exact["settled"].high) == approx((0.544, 0.656), abs=0.006)
    assert exact["cost_today"].range_text == "$12,000"
    # A twentieth of a triangle lies beyond 1 − √0.1 = 68% of the way to each end.
    wide = business_case(priced(EXACT, hourly_cost={"value": 24, "low": 14, "high": 44}), batch).figures
    assert (wide["cost_today"].low, wide["cost_today"].high) == approx((8580, 18_840), rel=0.03)


def test_an_answer_says_which_defaults_it_rests_on(batch):
    assert business_case(DESK, batch).rests_on_defaults.startswith("Every input is still a default")
    but_one = {name: each for name, each in INPUTS.items() if name != "minutes"}
    case = business_case(priced(but_one, mix={"book": 50, "move": 50}), batch)
    assert (
        case.rests_on_defaults == "This rests on an input that is still a default: “Minutes a person takes”."
    )
    assert business_case(priced(mix={"book": 50}), batch).rests_on_defaults == ""


def test_a_change_is_worth_what_its_customers_save():
    def worth(pairs):
        return monthly_worth(Comparison(Program(DESK), Program(priced()), 1000, {}, {}, 0, workloads=pairs))

    alone, lost, harmed = (
        Workload("book", *each, 6) for each in ((True, False), (False, False), (False, True))
    )
    # A tenth more settled saves 600 × $2, and a hundredth fewer harmed saves 60 × $40.
    better = worth({(alone, alone): 890, (lost, alone): 100, (harmed, lost): 10})
    assert (better.value, better.sentence) == (approx(3600), "This change is worth about $3,600 a month.")
    assert better.arithmetic == "$4,520 a month before − $920 after = $3,600"
    assert (
        worth({(alone, alone): 843, (alone, lost): 157}).sentence == "This change costs about $1,900 a month."
    )
    assert "within the noise" in worth({(alone, alone): 991, (alone, lost): 4, (lost, alone): 5}).sentence
    assert "no difference" in worth({(alone, alone): 1000}).sentence


def test_a_comparison_agrees_with_the_two_cases():
    before = priced(mix={"book": 70})
    document = before.document()
    document["capabilities"]["save"]["outcomes"]["down"]["weight"] = 0
    sides = [Program(before), Program(validate(document))]
    was, now = (values(business_case(before, run_batch(each, 60, 0, typed=True))) for each in sides)
    assert now["settled"] > was["settled"] and was["model_calls"] > 1
    assert monthly_worth(compare(*sides, 60, 0, typed=True)).value == approx(
        now["money_saved"] - was["money_saved"]
    )


@pytest.mark.parametrize(
    ("text", "currency"),
    [
        ("flow: {states: {a: }}", "USD"),
        ("{language: zh, flow: {states: {a: }}}", "CNY"),
        ("flow: {states: {a: {say: That is £5 for 2 pounds.}}}", "GBP"),
        ("{variables: {sum: {type: money, prompt: How many euros?}}, flow: {states: {a: }}}", "EUR"),
        ("{business: {currency: jpy}, flow: {states: {a: {say: $5}}}}", "JPY"),
    ],
)
def test_the_currency_is_the_designs(text, currency):
    assert currency_of(design(text)) == currency


def test_defaults_suit_the_currency_or_say_that_they_do_not(batch):
    with speaking("zh"):
        case = business_case(validate(DESK.document() | {"language": "zh"}), batch)
    assert (case.inputs["hourly_cost"].text, case.notes) == ("¥50", [])
    assert "sized for US dollars, not JPY" in business_case(priced({}, currency="JPY"), batch).notes[0]


def test_money_is_rounded_to_what_an_estimate_deserves():
    amounts = [1873.2, -18_732, 12.5001, 1.5, 0.4321, 0.0019, 0, 9.999]
    shown = ["$1,900", "−$19,000", "$13", "$1.50", "$0.43", "$0.0019", "$0", "$10"]
    assert list(map(Units("USD", "$").money, amounts)) == shown


@pytest.mark.parametrize(
    ("business", "message"),
    [
        ("minutes: -5", "business.minutes.value: “-5” should be at least 0"),
        ("minutes: soon", "business.minutes.value: “soon” should be a number"),
        (
            "minutes: {value: 5, low: 9, high: 6}",
            "business.minutes: the low end, 9, is above the high end, 6",
        ),
        ("minutes: {value: 5, high: 4}", "the high end, 4, is below the value, 5"),
        ("minutes: {low: 4}", "business.minutes.value: this is needed"),
        ("conversations: 0", "business.conversations: there must be at least one conversation a month"),
        ("mix: {book: 120}", "business.mix.book: a share of the conversations can be 100% at most"),
        ("currency: dollars", "“dollars” is not the code of a currency"),
    ],
)
def test_bad_input_in_a_file_is_named(business, message):
    with pytest.raises(InputError, match=re.escape(message)):
        design(f"{TEXT}business: {{{business}}}")


def test_the_schema_allows_a_bare_number():
    written = {"flow": {"states": {}}, "business": {"minutes": 5, "mix": {"book": {"value": 5, "low": 1}}}}
    assert list(Draft202012Validator(design_schema()).iter_errors(written)) == []


@pytest.fixture
def typing(workspace, batch):
    """Types into a field of the tab, and gives the inputs as they then are."""
    design_id = workspace.designs.add(DESK)

    def inputs():
        return business_case(workspace.designs.open(design_id).design, batch).inputs

    def type_in(name, text, which="value"):
        of, business = inputs()[name], workspace.business
        if which == "measured":
            workspace.editor.change(design_id, lambda draft: business.mark(draft, of, text))
        else:
            workspace.editor.change(design_id, lambda draft: business.type_in(draft, of, which, text))
        now = inputs()[name]
        return now.low, now.value, now.high, now.basis

    return type_in, design_id


def test_an_input_goes_from_default_to_guess_to_measured_and_back(workspace, typing):
    type_in, design_id = typing
    was = workspace.designs.open(design_id).design
    assert type_in("build_cost", "$40,000") == (30_000, 40_000, 50_000, "guess")
    now = workspace.designs.open(design_id).design
    assert describe_changes(was, now) == [
        "In the business case, “Cost to build” is now 40000; it was the default."
    ]
    assert compiled_design(now).text == compiled_design(was).text
    assert type_in("build_cost", True, "measured") == (40_000, 40_000, 40_000, "measured")
    assert type_in("build_cost", "45000", "high") == (40_000, 40_000, 45_000, "measured")
    assert type_in("build_cost", "80000") == (60_000, 80_000, 100_000, "guess")
    assert type_in("build_cost", "") == (20_000, 30_000, 60_000, "default")
    assert "business" not in workspace.designs.open(design_id).design.document()
    assert type_in("harm_cost", "10", "low") == (10, 50, 150, "guess")
    workspace.editor.undo(design_id)
    assert workspace.designs.open(design_id).design.business.harm_cost is None


@pytest.mark.parametrize(
    ("name", "which", "text", "message"),
    [
        ("minutes", "value", "-1", "Minutes a person takes: “-1” should be at least 0."),
        ("minutes", "value", "ten", "Minutes a person takes: “ten” should be a number."),
        ("minutes", "low", "9", "Minutes a person takes: the low end, 9, is above the high end, 8."),
        (
            "conversations",
            "value",
            "0",
            "Conversations a month: there must be at least one conversation a month.",
        ),
        ("mix.book", "value", "101%", "Share of “Book”: a share of the conversations can be 100% at most."),
    ],
)
def test_bad_input_in_a_field_is_named_by_its_label(typing, name, which, text, message):
    with pytest.raises(InputError) as refusal:
        typing[0](name, text, which)
    assert str(refusal.value) == message


def test_the_mix_follows_a_task(workspace, typing):
    type_in, design_id = typing
    type_in("mix.book", "80")
    type_in("mix.book", True, "measured")
    workspace.editor.change(design_id, lambda draft: rename(draft, "tasks", "book", "reserve"))
    now = workspace.designs.open(design_id).design
    assert (now.business.mix["reserve"].value, now.measured) == (Decimal(80), ["business.mix.reserve"])
    workspace.editor.change(design_id, lambda draft: remove_task(draft, "reserve"))
    assert workspace.designs.open(design_id).design.business.mix == {}


def test_the_workbooks_formulas_give_the_same_figures(batch, monkeypatch):
    monkeypatch.setattr("simulator.export.business_sheet.usual_batch", lambda *_: batch)
    drawn = priced(mix={"book": 80})
    sheet = load_workbook(BytesIO(workbook(drawn)))["Business case"]
    cells, results = {"IF": lambda test, then, otherwise: then if test else otherwise}, []
    for cell in sheet["B"][1:]:
        if cell.data_type == "f":
            results.append(eval(cell.value[1:], {}, cells))
        cells[cell.coordinate] = results[-1] if cell.data_type == "f" else cell.value
    assert results == approx(list(values(business_case(drawn, batch)).values()))


def test_the_command_prints_the_case(tmp_path, small_usual_batch):
    (file := tmp_path / "desk.yaml").write_text(f"{TEXT}business: {json.dumps(INPUTS)}", encoding="utf-8")
    command = ["business", str(file), "--set", "business.running_cost=50000"]
    printed = json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout)
    assert (printed["currency"], printed["runs"], printed["pays_back"]) == ("USD", small_usual_batch, False)
    assert (printed["figures"]["cost_today"]["value"], printed["figures"]["payback"]["value"]) == (
        12_000,
        None,
    )
    assert (printed["inputs"]["minutes"]["basis"], len(printed["matter_most"])) == ("guess", 3)
    assert "so it never pays back" in CliRunner().invoke(app, command).stdout
