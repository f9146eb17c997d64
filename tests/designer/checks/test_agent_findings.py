"""The findings on planners, sub-agents, knowledge, memory and channels, each with a sound twin."""

import pytest

from designer.checks import check_design
from designer.contracts.impact import broken_inputs, handlings
from designer.contracts.schema import state_schema
from designer.edits import Draft, rename
from designer.model import validate
from tests.building import design

TRIP = """
variables: {city: {initial: Oslo}, fare: , seat: }
capabilities:
  quote: {inputs: [city], outcomes: {fine: {set: {fare: low}}, down: {kind: error}}}
  book: {inputs: [fare], outcomes: {fine: {set: {seat: 4A, fare: paid}}}}
  spare:
flow:
  states:
    plan: {kind: call, use: [quote, book], achieve: [seat], next: [{event: no_plan, to: sorry}, {to: done}]}
    done: {kind: end, say: "{seat} for {fare}"}
    sorry: {kind: end, say: "I could not book. Please try later, when it will work."}
"""
ORDER = """
capabilities: {vet: {outcomes: {fine: , down: {kind: error}}}, pay: }
ordering: {safe: {first: vet, then: pay}}
flow:
  states:
    a: {kind: call, use: [vet], next: [{event: error, to: stop}, {to: b}]}
    b: {kind: call, use: [pay]}
    stop: {kind: end}
"""
TEAM = """
variables: {order: , price: , scratch: , twice: {formula: price + price}}
capabilities: {look_up: {inputs: [order], outcomes: {fine: {set: {price: low, scratch: x}}}}}
agents: {Desk: {inputs: [order], outputs: [price]}}
goals: {told: {success: price}}
flow:
  states:
    a: {kind: ask, collect: [order], next: [{to: b}]}
    b: {kind: call, group: Desk, use: [look_up], next: [{to: c}]}
    c: {group: Desk, say: "{scratch}", next: [{to: d}]}
    d: {kind: end, say: "It is {price}."}
"""
NOTIFY = """
capabilities: {notify: {layer: action, background: true, outcomes: {fine: , down: {kind: error}}}}
flow: {states: {a: {kind: call, use: [notify], next: [{to: b}]}, b: }}
"""
ANSWERS = (
    "knowledge: {k: {questions: [Why], answer: Because}}\nflow: {states: {a: {say: '{answer_to(message)}'}}}"
)
ASKED = """
variables: {n: {usual: true}, m: {confirm_change: true}}
flow: {states: {a: {kind: ask, collect: [n, m]}}}
"""
SMS = f"settings: {{channel: sms}}\nflow: {{states: {{a: {{say: '{'x' * 158}{{message}}.'}}}}}}"
ALLOWED = ORDER.replace("use: [pay]", "use: [pay], allow: [pay]")
BLANK = TRIP.replace("{initial: Oslo}", "")
PLANNED_ORDER = TRIP.replace("done: {kind: end,", "done: {kind: call, use: [spare],") + (
    "ordering: {o: {first: quote, then: spare}}"
)

# The code, a sound design, and what to replace in it to get the fault.
TWINS = [
    ("tool_not_allowed", ALLOWED, "allow: [pay]", "allow: [vet]"),
    ("tool_not_allowed", ALLOWED, "pay: }", "pay: {fallback: vet}}"),
    ("undeclared_input", TEAM, "{inputs: [order], outputs", "{outputs"),
    ("undeclared_output", TEAM, "It is {price}", "It is {scratch}"),
    ("undeclared_output", TEAM, "success: price", "success: scratch"),
    ("undeclared_output", TEAM + "constraints: {c: {always: twice}}", "price + price", "scratch"),
    ("foreign_write", TEAM, "c: {group: Desk,", "c: {group: Desk, set: {order: x},"),
    ("empty_agent", TEAM, "agents: {", "agents: {Till: , "),
    ("impossible_plan", TRIP, "[quote, book]", "[quote]"),
    ("impossible_plan", TRIP, "[quote, book]", "[book]"),
    ("impossible_plan", TRIP, "{initial: Oslo}", ""),
    ("impossible_plan", TRIP + "ordering: {o: {first: quote, then: book}}", "first: quote", "first: spare"),
    ("ordering_cycle", ORDER, "then: pay}", "then: pay}, back: {first: pay, then: vet}"),
    ("out_of_order", ORDER, "error, to: stop", "error, to: b"),
    ("out_of_order", ORDER, "use: [vet]", "use: [vet, pay]"),
    (
        "out_of_order",
        ORDER.replace("fine: ,", "fine: , none: {kind: empty},"),
        "error, to: stop",
        "error, to: b",
    ),
    ("out_of_order", PLANNED_ORDER, "no_plan, to: sorry", "no_plan, to: done"),
    ("unfit_reply", SMS, "}.", "}..."),
    ("unfit_reply", SMS, "}.", "}。"),
    ("no_knowledge", ANSWERS, "{k: {questions: [Why], answer: Because}}", "{}"),
    ("no_answer", ANSWERS, ", answer: Because", ""),
    ("never_asked", ASKED, "[n, m]", "[m]"),
    ("never_asked", ASKED, "[n, m]", "[n]"),
    ("parallel_clash", TRIP, " achieve: [seat],", ""),
    ("read_before_write", TRIP, " achieve: [seat],", ""),
    ("read_before_write", TRIP, "no_plan, to: sorry", "no_plan, to: done"),
    ("read_before_write", TRIP, "{initial: Oslo}", ""),
    ("unhandled_error", TRIP, "{event: no_plan, to: sorry}, ", ""),
    ("unconfirmed_action", TRIP, "book: {", "book: {layer: action, background: true, "),
    ("unhelpful_error_line", TRIP, "I could not book. ", ""),
    ("unhandled_error", NOTIFY, "background: true, ", ""),
    ("unconfirmed_action", NOTIFY, "background: true, ", ""),
    ("no_otherwise", NOTIFY, "{to: b}", "{event: fine, to: b}"),
]
WITHOUT_A_FIX = ("unfit_reply", "no_knowledge", "impossible_plan")


def found(made, code):
    return [finding for finding in check_design(made) if finding.code == code]


def mended(made, finding):
    draft = Draft(made)
    finding.fix.work(draft)
    return validate(draft.document)


@pytest.mark.parametrize(("code", "sound", "old", "new"), TWINS)
def test_a_fault_is_found_and_its_twin_is_not(code, sound, old, new):
    assert old in sound
    assert not found(design(sound), code)
    faulty = design(sound.replace(old, new))
    before = found(faulty, code)
    assert before
    assert before[0].fix or code in WITHOUT_A_FIX
    if before[0].fix:
        assert before[0].key not in [finding.key for finding in found(mended(faulty, before[0]), code)]


@pytest.mark.parametrize("text", [TRIP, ORDER, TEAM, NOTIFY, ANSWERS])
def test_the_sound_designs_have_nothing_worse_than_advice(text):
    assert [f.message for f in check_design(design(text)) if f.severity != "advice"] == []


@pytest.mark.parametrize(
    ("text", "section", "old"),
    [
        (BLANK, "variables", "seat"),
        (TEAM.replace("It is {price}", "It is {scratch}"), "variables", "scratch"),
        (ORDER.replace("error, to: stop", "error, to: b"), "capabilities", "vet"),
    ],
    ids=["impossible_plan", "undeclared_output", "out_of_order"],
)
def test_an_accepted_finding_stays_accepted_when_its_subject_is_renamed(text, section, old):
    draft = Draft(design(text))
    draft.put(("review", "accepted"), {finding.key: "We know" for finding in check_design(draft.design)})
    rename(draft, section, old, "other_part")
    assert check_design(validate(draft.document)) == []


def test_a_tool_that_is_made_to_run_earlier_stays_in_its_sub_agent():
    made = design(TRIP.replace(" achieve: [seat],", " group: Desk,"))
    assert mended(made, *found(made, "parallel_clash")).flow.states["quote"].group == "Desk"


def test_an_impossible_plan_says_why_and_offers_the_missing_tool():
    (finding,) = found(design(TRIP.replace("[quote, book]", "[book]")), "impossible_plan")
    assert "“book” needs “fare”" in finding.message
    assert finding.fix.label == "Let it use “quote”"


def test_a_planner_with_a_tool_that_cannot_fail_needs_no_arrow_for_no_plan():
    text = TRIP.replace("{event: no_plan, to: sorry}, ", "").replace("[quote, book]", "[quote, spare, book]")
    sure = text.replace("spare:", "spare: {outcomes: {fine: {set: {fare: high}}}}")
    assert found(design(text), "unhandled_error")
    assert not found(design(sure), "unhandled_error")


def test_an_unconnected_fragment_is_one_finding_at_its_head():
    made = design("flow: {states: {a: , c: {next: [{to: d}]}, b: {next: [{to: c}]}, d: , alone: }}")
    fragment, alone = found(made, "unreachable_state")
    assert (fragment.place[-1], alone.place[-1]) == ("b", "alone")
    assert list(mended(made, fragment).flow.states) == ["a", "alone"]


def test_contracts_follow_a_plan_and_a_background_tool():
    assert broken_inputs(design(TRIP)) == {}
    assert broken_inputs(design(BLANK)) == {"quote": {"city": ["plan"]}}
    assert handlings(design(TRIP), "quote")[0].onward == {"plan": ["sorry"]}
    assert handlings(design(NOTIFY), "notify")[0].onward == {"a": ["b"]}


def test_declaring_a_variable_on_a_sub_agent_is_no_use_of_it():
    row = state_schema(design(TEAM))["price"]
    assert row.writers == ["look_up (tool)"]
    made = design(TEAM.replace("[order], outputs", "[order, twice], outputs"))
    (unused,) = found(made, "unused_variable")
    assert mended(made, unused).agents["Desk"].inputs == ["order"]


def test_a_return_comes_back_only_from_its_own_detour():
    text = """
        variables: {n: }
        flow:
          states:
            a: {next: [{to: first, return_to: b}]}
            b: {next: [{to: second, return_to: c}]}
            c: {say: "{n}"}
            first: {kind: return}
            second: {kind: return, set: {n: x}}
    """
    assert [finding.code for finding in check_design(design(text))] == ["no_goals"]
    assert found(design(text.replace("to: second", "to: first")), "read_before_write")
