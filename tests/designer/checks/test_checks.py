import pytest

from designer.checks import check_design
from designer.formats import read_design
from tests.building import DESIGN_FILES

ONE = "flow: {states: {a: }}\n"


def findings(text):
    """The errors and warnings."""
    return [
        (f.code, f.severity, ".".join(f.place))
        for f in check_design(read_design(text))
        if f.severity != "advice"
    ]


def errors(text):
    return [finding for finding in findings(text) if finding[1] == "error"]


@pytest.mark.parametrize("path", DESIGN_FILES, ids=lambda path: path.stem)
def test_a_sound_design_has_no_errors(path):
    assert errors(path.read_bytes()) == []


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("flow: {start: b, states: {a: }}", "flow.start"),
        ("flow: {states: {a: {next: [{to: b}]}}}", "flow.states.a.next.0.to"),
        ("flow: {states: {a: {next: [{id: x, label: Onward}]}}}", "flow.states.a.next.x"),
        ("flow: {states: {a: {next: [{to: a, return_to: b}]}}}", "flow.states.a.next.0.return_to"),
        ("flow: {states: {a: {kind: ask, collect: [x]}}}", "flow.states.a.collect"),
        ("flow: {states: {a: {kind: ask, next: [{event: refund, to: a}]}}}", "flow.states.a.next.0.event"),
        ("flow: {states: {a: {kind: call, use: [x]}}}", "flow.states.a.use"),
        ("flow: {states: {a: {set: {x.y: 1}}}}", "flow.states.a.set.x.y"),
        ("flow: {states: {a: {say: 'Hi {name}'}}}", "flow.states.a.say"),
        ("flow: {states: {a: }, anywhere: [{event: quit, to: a, except: b}]}", "flow.anywhere.0.except"),
        (ONE + "capabilities: {c: {fallback: d}}", "capabilities.c.fallback"),
        (ONE + "capabilities: {c: {retry: {outcomes: [slow]}}}", "capabilities.c.retry.outcomes"),
        (ONE + "goals: {g: {all: [h]}}", "goals.g.all"),
        (ONE + "goals: {g: {success: visited('b')}}", "goals.g.success"),
    ],
)
def test_a_name_that_leads_nowhere_is_an_error(text, place):
    assert errors(text) == [("dangling_reference", "error", place)]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("flow: {states: {a: {next: [{when: 1 +, to: a}]}}}", "flow.states.a.next.0.when"),
        ("flow: {states: {a: {say: 'Hi {'}}}", "flow.states.a.say"),
        ("flow: {states: {a: {set: {turns: 1}}}}", "flow.states.a.set.turns"),
        (ONE + "constraints: {c: {always: turns = 1}}", "constraints.c.always"),
        (ONE + "variables: {v: {formula: v + 1}}", "variables.v.formula"),
        (ONE + "variables: {v: {pattern: '('}}", "variables.v.pattern"),
    ],
)
def test_a_bad_expression_is_an_error(text, place):
    assert errors(text) == [("bad_expression", "error", place)]


def test_a_starting_value_that_does_not_fit_is_an_error():
    assert findings(ONE + "variables: {v: {initial: 5, max: 3}}") == [
        ("bad_initial", "error", "variables.v.initial")
    ]


def test_a_state_behind_an_end_is_unreachable_but_one_from_anywhere_is_not():
    text = """flow: {anywhere: [{event: quit, to: d}],
        states: {a: {next: [{to: b}]}, b: {kind: end, next: [{to: c}]}, c: , d: }}"""
    assert findings(text) == [
        ("unreachable_state", "warning", "flow.states.c"),
        ("unused_arrow", "warning", "flow.states.b.next"),
    ]


def test_a_circle_of_goals_is_reported_once():
    assert findings(ONE + "goals: {g: {all: [h]}, h: {any: [g]}}") == [("goal_cycle", "error", "goals.g")]
