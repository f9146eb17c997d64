"""Contracts as the kernel holds tools to them, in conversations and in the sandbox."""

from decimal import Decimal

import pytest

from designer.model.contract import SampleCall
from designer.values import MASK
from simulator import kernel
from simulator.conversation.codec import RECORD
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Program
from simulator.kernel.trace import Attempted, Breach
from simulator.narratives import narrate
from simulator.runner import Runner
from simulator.runner.langgraph_engine import LangGraphEngine
from simulator.scenarios.tool_samples import Sandbox
from tests.building import DESIGN_FILES, design

TEXT = """
    variables:
      amount: {label: Amount, type: money}
      memo: {label: Memo}
      pin: {label: PIN, secret: true}
      receipt: {label: Receipt}
      days: {label: Days, type: number}
      paid: {initial: false}
    capabilities:
      refund:
        label: Refund
        inputs: [amount]
        takes:
          amount: {field: cents, min: 1, max: 100}
          memo: {max_length: 5}
          pin: {pattern: '\\d{4}'}
        gives:
          receipt: {field: ref, pattern: 'R\\d+', promised: always}
          days: {max: 7}
        outcomes:
          done: {weight: 9, seconds: 1, set: {paid: true, receipt: R1, days: 3}}
          queued: {kind: partial, set: {receipt: R2}}
          vague: {set: {paid: true, receipt: R3}}
          slow: {kind: error, seconds: 5}
        retry: {outcomes: [slow], waits: [2]}
      voucher: {outcomes: {issued: {set: {memo: gift}}}}
    flow:
      states:
        pay: {label: Pay, kind: call, use: [refund], next: [{to: done}]}
        done: {kind: end}
"""
BANK = design(TEXT)


def call(given, *answers, engine=KernelEngine, bank=BANK):
    runner = Runner(engine(Program(bank)), decide=lambda _: None)
    runner.start({"amount": Decimal(10)} | given)
    for answer in answers:
        runner.give(answer)
    return History(runner.records)


def sample(bank=BANK, **keys):
    return Sandbox(bank, "refund").run(SampleCall.model_validate({"given": {"amount": 10}} | keys))


@pytest.mark.parametrize(
    ("given", "why"),
    [({"amount": Decimal(101)}, "max"), ({"amount": Decimal(0)}, "min"), ({"memo": "sixsix"}, "length")],
)
def test_an_input_outside_its_limits_is_a_bad_input_with_no_attempt(given, why):
    history = call(given)
    [attempt], [(name, value)] = history.all(Attempted), given.items()
    assert (attempt.outcome, attempt.breaches, history.moment.calls) == (
        "bad_input",
        (Breach(name, why, value),),
        {},
    )


@pytest.mark.parametrize(
    ("name", "value", "why"),
    [
        ("amount", Decimal(0), "above"),
        ("amount", Decimal(100), "below"),
        ("amount", Decimal("0.07"), "multiple_of"),
        ("amount", Decimal("0.15"), None),
        ("memo", "a", "min_length"),
        ("memo", "ab", None),
    ],
)
def test_strict_bounds_steps_and_least_lengths_are_held(name, value, why):
    strict = TEXT.replace("min: 1, max: 100", "above: 0, below: 100, multiple_of: 0.05")
    history = call({name: value}, bank=design(strict.replace("max_length: 5", "min_length: 2")))
    breaches = [breach for attempt in history.all(Attempted) for breach in attempt.breaches]
    assert breaches == ([Breach(name, why, value)] if why else [])


def test_an_input_on_its_limit_and_an_optional_one_left_out_are_let_through():
    assert call({"amount": Decimal(100)}, kernel.ToolResult("done")).moment.outcome == "success"


@pytest.mark.parametrize(
    ("answer", "breach"),
    [
        (kernel.ToolResult("vague"), Breach("days", "missing")),
        (kernel.ToolResult("done", {"days": Decimal(8)}), Breach("days", "max", Decimal(8))),
        (kernel.ToolResult("done", {"days": "soon"}), Breach("days", "type", "soon")),
        (kernel.ToolResult("queued", {"receipt": None}), Breach("receipt", "missing")),
    ],
)
def test_a_bad_output_is_an_error_and_nothing_of_it_is_kept(answer, breach):
    history = call({"days": Decimal(1)}, answer)
    [attempt], variables = history.all(Attempted), history.moment.variables
    assert (attempt.outcome, attempt.result, attempt.breaches) == ("bad_output", "error", (breach,))
    assert (variables["paid"], variables["days"], history.moment.outcome) == (False, 1, "stuck")


def test_a_partial_result_may_leave_out_what_only_a_full_one_promises():
    assert call({}, kernel.ToolResult("queued")).moment.outcome == "success"


def test_a_bad_output_goes_to_the_backup_or_down_its_own_arrow():
    backed_up = design(TEXT.replace("retry:", "fallback: voucher\n        retry:"))
    routed = design(TEXT.replace("[{to: done}]", "[{event: bad_output, to: done}]"))
    vague = kernel.ToolResult("vague")
    assert call({}, vague, kernel.ToolResult("issued"), bank=backed_up).moment.variables["memo"] == "gift"
    assert call({}, vague, bank=routed).path == ["pay", "done"]


def test_outputs_alone_promise_nothing():
    plain = design("""
        variables: {amount: {type: money}, summary: {}}
        capabilities: {sum_up: {prompt: Sum it up, outputs: [summary]}}
        flow: {states: {work: {kind: call, use: [sum_up]}}}
    """)
    assert call({}, kernel.ToolResult("ok"), bank=plain).moment.outcome == "success"


@pytest.mark.parametrize(
    ("given", "answers"),
    [
        ({"amount": Decimal(101)}, []),
        ({}, [kernel.ToolResult("slow"), kernel.ToolResult("done", {"days": Decimal(8)})]),
    ],
)
def test_both_engines_agree_on_a_breach_and_its_record_can_be_stored(given, answers):
    records = call(given, *answers).records
    assert call(given, *answers, engine=LangGraphEngine).records == records
    assert [RECORD.read(RECORD.write(record)) for record in records] == records


@pytest.mark.parametrize(
    ("given", "answers", "sentence"),
    [
        ({"amount": Decimal(101)}, [], "does not allow “Amount” (“101”): that is above its maximum."),
        ({"pin": "hunter2"}, [], f"does not allow “PIN” (“{MASK}”)"),
        ({}, [kernel.ToolResult("vague")], "“Refund” answered without “Days”, which its contract promises."),
    ],
)
def test_the_story_tells_which_term_was_broken(given, answers, sentence):
    story = narrate(Program(BANK), call(given, *answers))
    assert sentence in " ".join(told.text for told in story.sentences)


def test_the_sandbox_shows_a_call_in_the_tools_own_field_names_with_secrets_masked():
    result = sample(given={"amount": 10, "pin": "1234"}, force={"refund": ["slow"]}, expect="done")
    assert [attempt.outcome for attempt in result.attempts] == ["slow", "done"]
    assert (result.sent, result.passed) == ({"cents": 10, "PIN": MASK}, True)
    assert result.received == {"ref": "R1", "Days": 3, "paid": True}


@pytest.mark.parametrize(
    ("keys", "passed"),
    [
        ({}, True),
        ({"given": {}}, False),
        ({"given": {}, "expect": "bad_input"}, True),
        ({"expect": "error"}, False),
        ({"returns": {"days": 9}, "expect": "bad_output"}, True),
        ({"returns": {"days": "= 1"}, "expect": "bad_output"}, True),
        ({"omits": ["receipt"], "expect": "bad_output"}, True),
    ],
)
def test_a_sample_passes_when_it_ends_as_expected(keys, passed):
    assert sample(**keys).passed is passed


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"given": {"amount": "lots"}}, "“Amount” could not be set to “lots”"),
        ({"given": {"gone": 1}}, "There is no variable “gone”."),
        ({"force": {"refund": ["gone"]}}, "“Refund” has no outcome “gone”."),
        ({"expect": "gone"}, "It expects “gone”, which cannot happen."),
    ],
)
def test_a_sample_that_cannot_run_says_why(keys, fault):
    result = sample(**keys)
    assert (fault in result.fault, result.passed) == (True, False)


def test_every_sample_call_of_the_shipped_designs_passes():
    designs = [design(path.read_text(encoding="utf-8")) for path in DESIGN_FILES]
    passed = {
        (name, key): Sandbox(each, name).run(sample_call).passed
        for each in designs
        for name, capability in each.capabilities.items()
        for key, sample_call in capability.samples.items()
    }
    assert passed
    assert [which for which, ok in passed.items() if not ok] == []
