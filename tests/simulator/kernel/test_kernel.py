"""The rules of the format that the cases leave out."""

import pytest

from designer.values import MASK
from simulator.kernel.trace import Ended
from tests.building import play


def holds(text, script="[]", **scenario):
    """The failures of a scenario, so that a test can show them."""
    return play(text, script, **scenario).failures


@pytest.mark.parametrize(
    ("state", "reason"),
    [
        ("{next: [{to: missing}]}", "no_target"),
        ("{next: [{when: 1 +, to: a}]}", "fault"),
        ("{next: [{when: 'false', to: a}]}", "no_match"),
        ("{say: '{missing}'}", "unknown_name"),
        ("{kind: ask, collect: [missing]}", "unknown_name"),
        ("{kind: call, use: [missing]}", "unknown_name"),
        ("{kind: call, use: [never]}", "no_outcome"),
        ("{kind: return}", "no_return"),
        ("{set: {n: text}}", "bad_write"),
        ("{set: {'items[3]': 1}}", "bad_write"),
    ],
)
def test_a_design_plays_up_to_its_fault(state, reason):
    history = play(f"""
        variables: {{n: {{type: number}}, items: {{initial: [1]}}}}
        capabilities: {{never: {{outcomes: {{x: {{when: 'false'}}}}}}}}
        flow: {{states: {{first: {{next: [{{to: a}}]}}, a: {state}}}}}
    """).history
    assert history.path == ["first", "a"]
    assert [(ended.outcome, ended.reason) for ended, _ in history.find(Ended)] == [("stuck", reason)]


def test_entries_apply_in_order_until_one_fails():
    text = """
        variables: {a: {initial: 1, max: 5}, b: {type: number},
                    legs: {initial: [{cabin: low}]}, order: {type: record}}
        flow: {states: {s: {set: {'legs[0].cabin': high, order.paid: = a + 1, a: 9, b: 1}}}}
    """
    variables = "{legs: [{cabin: high}], order: {paid: 2}, a: 1, b: null}"
    assert holds(text, expect=f"{{outcome: stuck, variables: {variables}}}") == []


@pytest.mark.parametrize(
    ("variable", "good", "bad"),
    [
        ("{type: date, min: 2026-01-01}", "2026-02-28", "2025-12-31"),
        ("{type: date}", "2028-02-29", "2026-02-29"),
        ("{type: time}", "'09:30'", "'9.30'"),
        ("{type: datetime}", "'2026-01-05T09:30'", "'2026-01-05T09:30+08:00'"),
        ("{type: boolean}", "false", "1"),
        ("{type: number}", "0", "true"),
        ("{type: text, pattern: '[A-Z]'}", "A", "AB"),
        ("{type: list, options: [a, b]}", "[a]", "[a, c]"),
    ],
)
def test_every_write_is_checked(variable, good, bad):
    text = f"variables: {{v: {variable}}}\nflow: {{states: {{s: {{set: {{v: VALUE}}}}}}}}"
    assert [play(text.replace("VALUE", v)).history.moment.outcome for v in (good, bad)] == [
        "success",
        "stuck",
    ]


@pytest.mark.slow
def test_a_value_that_doubles_in_a_loop_is_stopped():
    text = "variables: {v: {initial: [1]}}\nflow: {states: {s: {set: {v: '= [v, v]'}, next: [{to: s}]}}}"
    assert holds(text, expect="{outcome: stuck, holds: [\"visits('s') < 20\"]}") == []


def test_an_arrow_from_anywhere_fires_again_only_after_it_was_false():
    text = """
        flow:
          states: {ask: {kind: ask, next: [{to: ask}]}, calm: {kind: return}}
          anywhere: [{when: emotion > 0.5, to: calm, return_to: here}]
    """
    script = (
        "[{user: {emotion: 0.9}}, {user: {emotion: 0.9}}, {user: {emotion: 0.1}}, {user: {emotion: 0.9}}]"
    )
    assert holds(text, script, expect="{path: [ask, calm, ask, ask, ask, calm, ask]}") == []


def test_an_arrow_from_anywhere_is_skipped_in_its_exceptions():
    text = "flow: {states: {a: {kind: ask}, b: }, anywhere: [{event: quit, to: b, except: [a]}]}"
    assert holds(text, "[{user: {intent: quit}}]", expect="{path: [a], holds: [misses == 1]}") == []


def test_always_ask_clears_what_it_collects():
    text = "variables: {n: {initial: 1}}\nflow: {states: {a: {kind: ask, collect: [n], always_ask: true}}}"
    assert holds(text, expect="{outcome: waiting, variables: {n: null}}") == []


LABELLED = """
    variables: {n: {initial: 1}}
    flow:
      states:
        a: {kind: ask, next: [{label: "Yes", to: b}, {label: 不要, to: c}]}
        b: {kind: ask, collect: [n], always_ask: true}
        c:
"""


@pytest.mark.parametrize(
    ("line", "path"),
    [
        ("{user: {intent: affirm}}", "[a, b]"),
        ("{user: {intent: deny}}", "[a, c]"),
        ("{choose: c}", "[a, c]"),
        ("{user: {intent: affirm, values: {n: 2}}}", "[a]"),
        ("{user: {intent: 'Yes', values: {n: 2}}}", "[a]"),
    ],
)
def test_a_yes_takes_the_arrow_labelled_yes_unless_it_changes_something(line, path):
    assert holds(LABELLED, f"[{line}]", expect=f"{{path: {path}, holds: [turns == 1]}}") == []


def test_endless_small_talk_is_a_loop():
    text = "settings: {max_steps: 2}\nflow: {states: {a: {kind: ask, next: [{event: affirm, to: a}]}}}"
    chat = "{user: {intent: small_talk}}"
    assert holds(text, f"[{chat}, {chat}]", expect="{outcome: waiting, holds: [misses == 0]}") == []
    assert holds(text, f"[{chat}, {chat}, {chat}]", expect="{outcome: loop}") == []


SIDE_BY_SIDE = """
    variables: {n: {initial: 1}, seen: {type: number}, r: {type: record}}
    capabilities:
      one: {outcomes: {fine: {seconds: 5, set: {n: 10, r.a: 1}}, gone: {kind: empty}}}
      two: {outcomes: {fine: {seconds: 2, set: {seen: = n, n: = n + 1, r.b: 2}}, ok: {kind: partial}}}
    flow: {states: {both: {kind: call, use: [one, two], next: [{event: ok, to: a}, {to: b}]}, a: , b: }}
"""


def test_capabilities_side_by_side_start_from_the_same_values_and_the_last_wins():
    expect = "{path: [both, a], elapsed: 5, variables: {seen: 1, n: 2, r: {a: 1, b: 2}}}"
    assert holds(SIDE_BY_SIDE, expect=expect) == []


def test_capabilities_side_by_side_give_their_worst_kind():
    assert holds(SIDE_BY_SIDE, force="{two: ok}", expect="{path: [both, b]}") == []
    assert holds(SIDE_BY_SIDE, force="{one: gone}", expect="{path: [both], outcome: stuck}") == []


def test_a_missing_input_makes_no_attempt_and_fallbacks_do_not_go_round():
    text = """
        variables: {v: }
        capabilities:
          main: {inputs: [v], fallback: spare}
          spare: {outcomes: {down: {kind: error}}, fallback: main}
        flow: {states: {a: {kind: call, use: [main], next: [{event: down, to: b}]}, b: }}
    """
    assert holds(text, expect="{path: [a, b], calls: {main: 0, spare: 1}}") == []


def test_an_outcomes_condition_does_not_count_the_attempt_that_it_decides():
    text = """
        capabilities:
          t: {outcomes: {fine: , busy: {kind: error, when: calls('t') < 2}},
              retry: {outcomes: busy, waits: [1, 2, 4]}}
        flow: {states: {a: {kind: call, use: t}}}
    """
    assert holds(text, expect="{outcome: success, calls: {t: 3}, elapsed: 3}") == []


def test_a_timeout_never_slips_down_a_plain_arrow():
    text = "flow: {states: {a: {kind: wait, timeout: 60, next: [{to: b}]}, b: }}"
    assert holds(text, "[{wait: 40}, {wait: 40}]", expect="{outcome: stuck, elapsed: 60}") == []
    assert holds(text, "[{wait: 40}, {event: anything}]", expect="{outcome: success}") == []


def test_goals_ignore_what_is_undefined_missing_or_circular():
    text = """
        goals:
          root: {all: [done, vague, missing, root]}
          done: {success: 'true'}
          vague:
          broken: {success: 1 +}
        flow: {states: {a: }}
    """
    assert holds(text, expect="{goals: {root: met, vague: inactive, broken: unmet}}") == []


def test_after_a_success_coming_back_starts_afresh_at_a_later_time():
    text = "settings: {resume: {}}\nflow: {states: {a: {kind: ask}}}"
    expect = "{path: [a], holds: [turns == 0, elapsed == 0, today == '2026-01-06']}"
    assert holds(text, "[{user: {}}, {come_back: 13}]", expect=expect) == []


def test_a_secret_is_masked_in_what_is_said_but_can_be_tested():
    said = play(
        """
        variables: {pin: {secret: true, pattern: '\\d{4}'}, copy: , double: {formula: pin + pin}}
        flow:
          states:
            a: {kind: ask, collect: [pin], next: [{to: b, set: {copy: = pin}}]}
            b: {say: "{pin} {copy} {double} {pin[0]} {message} {'right' if pin == '4321' else 'wrong'}"}
        """,
        "[{user: it is 4321}]",
    ).history.said
    assert said == [f"{MASK} {MASK} {MASK} {MASK} {MASK} right"]


@pytest.mark.parametrize(
    ("scenario", "failure"),
    [
        ({"script": "[{event: x}]"}, "script line 1: it does not fit: “a” waits for a message"),
        ({"script": "[{user: {}}, {user: {}}]"}, "script line 2: it is left over"),
        ({"expect": "{}"}, "expects nothing"),
        ({"expect": "{not_visited: [b]}"}, "not_visited: the design has no “b”"),
        ({"expect": "{cause: user}"}, 'cause: expected "user", got null'),
        ({"expect": "{holds: [turns > 0]}"}, 'is false, with {"turns": 0}'),
        ({"force": "{tool: x}"}, "there is no tool “tool”"),
    ],
)
def test_a_scenario_says_why_it_fails(scenario, failure):
    [message] = holds("flow: {states: {a: {kind: ask}}}", **scenario)
    assert failure in message
