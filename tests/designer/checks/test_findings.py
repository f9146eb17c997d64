"""Each finding has a design with the fault, and a near twin: the same text with one part replaced."""

import pytest
from hypothesis import given

from designer.checks import all_findings, check_design
from designer.edits import Draft, rename
from designer.model import validate
from tests.building import CASES, design
from tests.random_designs import DESIGNS

TOOL = "capabilities: {look_up: {outcomes: {fine: , down: {kind: error}, none: {kind: empty}}}}\n"
PAY = "capabilities: {send_money: {layer: action}}\n"
NUMBER = "variables: {n: {type: number}}\n"
ONE = "flow: {states: {a: }}\n"


def call(arrows):
    return f"{TOOL}flow: {{states: {{a: {{kind: call, use: look_up, next: [{arrows}]}}, b: , c: , d: }}}}"


def flow(states, anywhere=""):
    return f"flow: {{states: {{{states}}}, anywhere: [{anywhere}]}}"


# The code, the faulty design, and what to replace in it to get the twin.
TWINS = [
    ("unknown_fact", ONE + "variables: {name: }\npersonas: {p: {facts: {nmae: Ann}}}", "nmae", "name"),
    ("dangling_reference", flow("a: {next: [{to: gone}]}"), "gone", "a"),
    ("goal_cycle", ONE + "goals: {g: {all: [h]}, h: {any: [g]}, i: }", "[g]", "[i]"),
    (
        "unreachable_state",
        flow("a: {next: [{to: c}]}, b: {next: [{to: c}]}, c: "),
        "a: {next: [{to: c",
        "a: {next: [{to: b",
    ),
    ("unused_arrow", flow("a: {kind: end, next: [{to: b}]}, b: "), "end", "step"),
    (
        "no_way_to_end",
        flow("a: {kind: ask, next: [{to: b}]}, b: {next: [{to: a}]}, c: "),
        "{to: a}",
        "{to: a}, {to: c}",
    ),
    (
        "unbounded_loop",
        flow("a: {next: [{when: emotion > 0, to: b}, {to: a}]}, b: "),
        "emotion",
        "visits('a')",
    ),
    (
        "unbounded_loop",
        NUMBER + flow("a: {set: {n: = 1}, next: [{when: n > 2, to: b}, {to: a}]}, b: "),
        "= 1",
        "= n + 1",
    ),
    (
        "no_revival",
        flow("a: {kind: wait, timeout: 5, next: [{event: timeout, to: b}]}, b: "),
        "timeout, to",
        "[timeout, paid], to",
    ),
    ("no_timeout", flow("a: {kind: wait, next: [{event: paid, to: b}]}, b: "), "wait,", "wait, timeout: 5,"),
    (
        "unhandled_timeout",
        flow("a: {kind: wait, timeout: 5, next: [{to: b}]}, b: "),
        "{to: b}",
        "{event: timeout, to: b}",
    ),
    ("unhandled_error", call("{event: empty, to: b}, {to: c}"), "empty, to", "down, to"),
    ("unhandled_error", call("{to: c}") + "\n", "}}}}\nflow", "}}, fallback: spare}, spare: }\nflow"),
    ("unhandled_empty", call("{event: error, to: b}, {to: c}"), "error, to", "none, to"),
    ("empty_taken_for_error", call("{event: [error, empty], to: b}, {to: c}"), "[error, empty]", "error"),
    (
        "unused_intent",
        "intents: {refund: }\n" + flow("a: {kind: ask, next: [{event: deny, to: b}]}, b: "),
        "deny",
        "refund",
    ),
    (
        "hidden_arrow",
        flow("a: {kind: ask, next: [{event: deny, to: b}, {event: deny, when: turns > 1, to: b}]}, b: "),
        "deny, when",
        "affirm, when",
    ),
    (
        "hidden_arrow",
        flow("a: {kind: ask, next: [{event: deny, to: b}, {event: deny, to: a}]}, b: "),
        "deny, to: a",
        "quit, to: a",
    ),
    (
        "hidden_arrow",
        flow("a: {kind: ask, next: [{event: quit, to: b}]}, b: , c: ", "{event: quit, to: c}"),
        "to: c",
        "to: c, except: a",
    ),
    (
        "no_otherwise",
        flow("a: {next: [{when: turns > 1, to: b}, {when: turns < 1, to: b}]}, b: "),
        "< 1",
        "<= 1",
    ),
    ("no_otherwise", call("{event: partial, to: b}"), "partial", "ok"),
    (
        "no_otherwise",
        NUMBER + flow("a: {kind: ask, collect: n, next: [{when: n > 1, to: b}]}, b: "),
        "> 1",
        "!= null",
    ),
    (
        "read_before_write",
        NUMBER + flow("a: {kind: ask, collect: n, next: [{event: deny, to: b}]}, b: {say: '{n}'}"),
        "deny",
        "filled",
    ),
    (
        "read_before_write",
        NUMBER
        + "capabilities: {t: {inputs: n}}\n"
        + flow("a: {next: [{to: b}, {to: c}]}, b: {set: {n: 1}, next: [{to: c}]}, c: {kind: call, use: t}"),
        "{to: b}, {to: c}",
        "{to: b}, {to: c, when: n != null}",
    ),
    ("unused_variable", NUMBER + flow("a: {set: {n: = n + 1}, say: Hi}"), "Hi", "'{n}'"),
    (
        "parallel_clash",
        "variables: {r: {type: record}}\n"
        "capabilities: {t: {outcomes: {ok: {set: {r.a: 1}}}}, u: {outcomes: {ok: {set: {r.a: 2}}}}}\n"
        + flow("a: {kind: call, use: [t, u]}"),
        "r.a: 2",
        "r.b: 2",
    ),
    ("type_mismatch", NUMBER + flow("a: {set: {n: '5'}}"), "'5'", "5"),
    ("type_mismatch", NUMBER + flow("a: {set: {n: = message}}"), "message", "turns"),
    (
        "type_mismatch",
        "rules: {r: '5'}\n" + NUMBER + flow("a: {next: [{when: n > rules.r, to: a}]}"),
        "'5'",
        "5",
    ),
    (
        "type_mismatch",
        "variables: {c: {options: [x]}}\n" + flow("a: {next: [{when: c == 'y', to: a}]}"),
        "'y'",
        "'x'",
    ),
    (
        "unconfirmed_action",
        PAY + flow("a: {kind: ask, next: [{to: b}]}, b: {next: [{to: c}]}, c: {kind: call, use: send_money}"),
        "{to: b}",
        "{event: affirm, to: b}",
    ),
    ("no_goals", ONE + "goals: {}", "goals: {}", "goals: {g: }"),
    ("goal_without_criterion", ONE + "goals: {g: {label: x}}", "label", "success"),
    ("goal_without_threshold", ONE + "goals: {g: {success: turns, kpi: turns}}", "kpi", "failure"),
    ("goal_without_kpi", ONE + "goals: {g: {success: turns, failure: turns}}", "failure", "kpi"),
    ("vague_capability", ONE + "capabilities: {c: {label: Call the LLM}}", "Call the LLM", "Find the order"),
    ("vague_capability", ONE + "capabilities: {处理数据: }", "处理数据", "查询订单"),
    (
        "unhelpful_error_line",
        call("{event: error, to: e}").replace(" d: ", " e: {say: Something went wrong.}"),
        "Something went wrong.",
        "The lookup is down. Please try again in an hour.",
    ),
]
WITHOUT_AN_EDIT_THAT_MENDS = {"goal_without_kpi", "vague_capability"}


def found(drawn, code):
    return [finding for finding in check_design(drawn) if finding.code == code]


def fixed(drawn, finding):
    finding.fix.work(draft := Draft(drawn))
    return validate(draft.document)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("code", "faulty", "old", "new"), TWINS, ids=[twin[0] for twin in TWINS])
def test_a_fault_is_found_its_twin_is_not_and_its_fix_removes_it(code, faulty, old, new, language):
    drawn = design(f"language: {language}\n{faulty}")
    [finding] = found(drawn, code)
    assert old in faulty
    assert found(design(faulty.replace(old, new)), code) == []
    if finding.fix is None:
        assert code in WITHOUT_AN_EDIT_THAT_MENDS or code == "type_mismatch"
        return
    mended = fixed(drawn, finding)
    assert found(mended, code) == []
    assert [each.message for each in check_design(mended) if each.severity == "error"] == []
    assert len(found(mended, "unhelpful_error_line")) <= len(found(drawn, "unhelpful_error_line"))


@pytest.mark.slow
@given(DESIGNS)
def test_any_design_can_be_checked_and_any_fix_changes_it(drawn):
    for finding in check_design(drawn):
        assert finding.fix is None or fixed(drawn, finding) != drawn


def test_a_five_minute_sketch_gets_no_wall_of_warnings():
    assert [finding.code for finding in check_design(design((CASES / "sketch.yaml").read_text()))] == [
        "no_goals"
    ]


def test_a_warning_can_be_accepted_but_an_error_cannot():
    text = flow("a: {kind: wait, next: [{event: paid, to: gone}]}")
    reasons = {finding.key: "We know" for finding in check_design(design(text))}
    accepting = validate(design(text).document() | {"review": {"accepted": reasons}})
    assert [finding.code for finding in check_design(accepting)] == ["dangling_reference"]
    assert len(all_findings(accepting)) == len(reasons)


@pytest.mark.parametrize(
    ("section", "old"), [("states", "a"), ("variables", "n"), ("goals", "a"), ("capabilities", "t")]
)
def test_an_accepted_finding_stays_accepted_when_an_id_changes(section, old):
    drawn = design(
        "variables: {n: , nn: }\ngoals: {a: }\n"
        "capabilities: {t: {inputs: [n, nn], outcomes: {ok: {set: {n: x}}}},"
        " u: {outcomes: {ok: {set: {n: y}}}}}\n" + flow("a: {kind: call, use: [t, u]}, ab: ")
    )
    draft = Draft(drawn)
    draft.put(("review", "accepted"), {finding.key: "We know" for finding in check_design(drawn)})
    rename(draft, section, old, "other")
    assert check_design(validate(draft.document)) == []


def test_the_first_goals_count_every_successful_end():
    sketch = design((CASES / "sketch.yaml").read_text())
    root, *leaves = fixed(sketch, *found(sketch, "no_goals")).goals.values()
    assert [leaf.success for leaf in leaves] == ["visited('track')", "visited('label')"]
    assert len(root.any) == 2


def test_the_way_out_of_a_circle_counts_to_a_named_rule():
    drawn = design(flow("a: {kind: ask, next: [{to: a}]}"))
    mended = fixed(drawn, *found(drawn, "no_way_to_end"))
    assert mended.flow.states["a"].next[0].when == "visits('a') >= rules.most_visits"
    assert mended.rules == {"most_visits": 3}


def test_a_person_who_does_not_come_is_not_told_as_a_tool_that_is_down():
    drawn = design(
        flow("a: {kind: wait, handoff: {to: Ana}, timeout: 9, next: [{event: timeout, to: b}]}, b: ")
    )
    assert "Nobody is free" in fixed(drawn, *found(drawn, "unhelpful_error_line")).flow.states["b"].say


def test_a_tool_that_may_find_nothing_can_be_put_first():
    drawn = design("""
        capabilities: {look: {outcomes: {found: {}, none: {kind: empty}}}, pay: {}}
        ordering: {rule: {first: look, then: pay}}
        flow: {states: {paying: {kind: call, use: [pay]}}}
    """)
    [finding] = [each for each in check_design(drawn) if each.code == "out_of_order"]
    after = fixed(drawn, finding)
    assert [arrow.event for arrow in after.flow.states["look"].next] == [["empty"], []]
    assert "out_of_order" not in [each.code for each in check_design(after)]
