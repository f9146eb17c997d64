import pytest

from designer.formats import load_design
from simulator.explore.describe import verdict
from simulator.explore.fixes import fix_for
from simulator.explore.gaps import explore
from simulator.kernel import Program
from simulator.workspace.fixes import Fixes
from tests.building import CASES, design

SAFE_ASKS = "anywhere: [{event: gave_up, to: done}]"


def flow(states, top="", anywhere=SAFE_ASKS):
    return design(f"{top}\nflow: {{states: {{{states}, done: {{kind: end}}}}, {anywhere}}}")


def gaps(drawn):
    found = explore(Program(drawn))
    assert found.complete
    return {(gap.kind, gap.state, gap.event): len(gap.scenario.get("script", [])) for gap in found.gaps}


AMOUNT = "variables: {x: {type: money}, y: {type: money}}"
TOOL = "capabilities: {t: {outcomes: {fine: {}, none: {kind: empty}, down: {kind: error, weight: 0}}}}"
ASK = "a: {kind: ask, collect: [x], next: [{to: b}]}"
CONFIRM = (
    "b: {next: [{when: x > 50, to: done}, {to: c}]}, "
    "c: {kind: ask, next: [{event: affirm, to: pay}]}, pay: {}"
)
CAPPED = f"{AMOUNT}\nconstraints: {{cap: {{always: \"not (visited('pay') and x > 50)\"}}}}"
FAULTY = {
    "giving up": (
        flow("a: {kind: ask, next: [{event: affirm, to: done}]}", anywhere=""),
        {("stuck", "a", "gave_up"): 1},
    ),
    "three misses": (
        flow("a: {kind: ask, next: [{event: [affirm, dont_know], to: done}]}", anywhere=""),
        {("stuck", "a", "gave_up"): 3},
    ),
    "outcomes": (
        flow("a: {kind: call, use: [t], next: [{to: done}]}", TOOL),
        {("stuck", "a", "none"): 0, ("stuck", "a", "down"): 0},
    ),
    "a timeout": (
        flow("a: {kind: wait, timeout: 5, next: [{event: go, to: done}]}"),
        {("stuck", "a", "timeout"): 1},
    ),
    "the threshold itself": (
        flow(ASK + ", b: {next: [{when: x > 50, to: done}, {when: x < 50, to: done}]}", AMOUNT),
        {("stuck", "b", None): 1},
    ),
    "a narrow band": (
        flow(ASK + ", b: {next: [{when: x >= 0.6, to: done}, {when: x <= 0.5, to: done}]}", AMOUNT),
        {("stuck", "b", None): 1},
    ),
    "a threshold in a sum": (
        flow(
            ASK + ", b: {set: {y: = x * 3}, next: [{to: done}]}",
            AMOUNT + "\nconstraints: {cap: {always: not y > 90000}}",
        ),
        {("violation", "b", "cap"): 1},
    ),
    "a date": (
        flow(
            ASK + ", b: {next: [{when: 'days_between(x, today) <= 30', to: done}]}",
            "variables: {x: {type: date}}",
        ),
        {("stuck", "b", None): 1},
    ),
    "anger": (
        flow("a: {kind: ask, next: [{to: b}]}, b: {next: [{when: emotion < 0.8, to: done}]}"),
        {("stuck", "b", None): 1},
    ),
    "a value changed after its check": (
        flow(f"{ASK}, {CONFIRM}", CAPPED + "\nrepair: {correction: false}"),
        {("violation", "pay", "cap"): 3},
    ),
    "a circle of steps": (
        flow("a: {next: [{to: done}, {to: b}]}, b: {next: [{to: c}]}, c: {next: [{to: b}]}"),
        {("loop", "b", None): 1},
    ),
    "a circle of asks": (
        flow("a: {kind: ask, next: [{to: b}, {event: gave_up, to: b}]}, b: {next: [{to: a}]}", anywhere=""),
        {("loop", "a", None): 0},
    ),
    "a sum that runs away": (
        flow("a: {set: {x: = (x or 1) * 2}, next: [{when: x + 1 < 0, to: done}, {to: a}]}", AMOUNT),
        {("loop", "a", None): 0},
    ),
    "a wait that nothing ends": (
        flow("a: {kind: wait, next: [{event: go, when: 'false', to: done}]}"),
        {("loop", "a", None): 0},
    ),
}


@pytest.mark.parametrize(("drawn", "expected"), FAULTY.values(), ids=FAULTY)
def test_each_gap_is_found_with_its_fewest_lines_and_its_fix_closes_it(drawn, expected):
    assert gaps(drawn) == expected
    for gap in explore(Program(drawn)).gaps:
        assert (gap.kind, gap.state, gap.event) not in gaps(Fixes.preview(drawn, fix_for(drawn, gap)))


def test_a_circle_with_a_way_out_and_counts_that_only_grow_leave_the_search_complete():
    arrows = "[{event: deny, to: a}, {when: x > 4 and turns > 6, to: done}]"
    asking = f"a: {{kind: ask, set: {{x: = x + 1}}, next: {arrows}}}"
    assert gaps(flow(asking, "variables: {x: {initial: 0}}")) == {}


def test_what_is_never_read_again_does_not_multiply_the_situations():
    forks = (
        f"s{n}: {{next: [{{to: t{n}, set: {{v{n}: 1}}}}, {{to: t{n}}}]}}, "
        f"t{n}: {{next: [{{when: v{n} == 1, to: s{n + 1}}}, {{to: s{n + 1}}}]}}"
        for n in range(40)
    )
    variables = f"variables: {{{', '.join(f'v{n}: {{type: number}}' for n in range(40))}}}"
    assert gaps(flow(f"{', '.join(forks)}, s40: {{}}", variables)) == {}


def test_a_correction_is_no_gap_because_it_goes_back_to_the_check():
    assert gaps(flow(f"{ASK}, {CONFIRM}", CAPPED)) == {}


def test_a_search_that_is_cut_short_says_so():
    found = explore(Program(load_design(CASES / "dispute.yaml")), budget=5)
    assert not found.complete
    assert "cut short" in verdict(found)
    assert "It never reached" in verdict(found)
