"""Patterns, and boxes taken from one design into another."""

from itertools import combinations

import pytest

from designer.checks import check_design
from designer.edits import Draft
from designer.errors import InputError
from designer.layout import scene_of
from designer.layout.geometry import Rect
from designer.model import validate
from designer.patterns import builtin_patterns, extract, insert, insert_pattern
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario
from tests.building import design

NAMES = [pattern.name for pattern in builtin_patterns("en")]
HOST = """
    flow:
      states:
        hello: {label: Hello, kind: ask, say: Hello, next: [{to: bye}]}
        bye: {label: Bye, kind: end}
    layout: {flow: {hello: [0, 0], bye: [0, 150]}}
"""
SHOP = design("""
    rules: {limit: 50, unused: 1}
    variables: {price: {type: number}, total: {formula: price * 2}, order: {label: Order}, spare: {}}
    intents: {refund: {examples: [money back]}, other: {examples: [something else]}}
    capabilities: {pay: {inputs: [order], fallback: post}, post: {}, idle: {}}
    flow:
      states:
        start: {kind: ask, next: [{event: other, to: ask}]}
        ask: {kind: ask, say: "{total}?",
              next: [{event: refund, when: total < rules.limit, to: act}, {to: start}]}
        act: {kind: call, use: [pay], next: [{when: "visited('ask')", to: ask}]}
""")


def with_pattern(host, name, after=None):
    draft = Draft(host)
    insert_pattern(draft, next(each for each in builtin_patterns(host.language) if each.name == name), after)
    return validate(draft.document)


def pasted(host, fragment):
    draft = Draft(host)
    boxes = insert(draft, fragment)
    return validate(draft.document), boxes


def errors(checked):
    return [finding.message for finding in check_design(checked) if finding.severity == "error"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("name", NAMES)
def test_a_pattern_gives_no_errors_wherever_it_goes(name, language):
    host, blank = (
        design(f"{HOST}    language: {language}"),
        design(f"{{language: {language}, flow: {{states: {{}}}}}}"),
    )
    for where, after in ((blank, None), (host, None), (host, "hello"), (host, "bye")):
        if (name, after) != ("Escalate with a timeout", "bye"):
            assert errors(with_pattern(where, name, after)) == []
    labels = "".join(state.label for state in with_pattern(blank, name).flow.states.values())
    assert labels.isascii() == (language == "en")


@pytest.mark.parametrize(
    ("language", "name", "script", "force", "ending"),
    [
        ("en", NAMES[0], [{"user": "a new request"}], {}, "bye"),
        ("en", NAMES[0], [{"user": "blorp"}, {"user": "yes"}], {}, "bye"),
        ("en", NAMES[0], [{"user": "blorp"}] * 3, {}, "colleague"),
        ("zh", NAMES[0], [{"user": "之前的申请"}], {}, "bye"),
        ("en", NAMES[1], [{"user": "yes"}], {}, "bye"),
        ("zh", NAMES[1], [{"user": "不"}], {}, "not_done"),
        ("en", NAMES[1], [{"user": "yes"}], {"submit_request": ["down"]}, "act_failed"),
        ("en", NAMES[2], [], {"fetch_record": ["timed_out"] * 3}, "from_backup"),
        (
            "en",
            NAMES[2],
            [],
            {"fetch_record": ["timed_out"] * 3, "read_backup": ["backup_down"]},
            "both_down",
        ),
        ("en", NAMES[3], [{"wait": 120}], {}, "promise_call_back"),
        ("zh", NAMES[3], [{"event": "专员接入"}], {}, "specialist_takes_over"),
        ("en", NAMES[5], [{"event": "approved"}], {}, "bye"),
        ("en", NAMES[5], [{"wait": 3600}], {}, "no_decision"),
        ("en", NAMES[6], [], {"check_answer": ["flawed", "good"]}, "bye"),
        ("en", NAMES[6], [], {"check_answer": ["flawed"] * 3}, "person_answers"),
    ],
)
def test_a_pattern_plays_at_once(language, name, script, force, ending):
    host = design(HOST.replace("kind: ask, say: Hello, ", "") + f"    language: {language}")
    if name == "Escalate with a timeout":
        host = design(f"{{language: {language}, flow: {{states: {{hello: {{}}}}}}}}")
    scenario = {"script": script, "force": force, "expect": {"visited": [ending]}}
    assert failures(with_pattern(host, name, "hello"), scenario) == []


def failures(played, scenario):
    program = Program(validate(played.document() | {"scenarios": {"it": scenario}}))
    result = run_scenario(KernelEngine(program), OfflineLanguage(program), program.design.scenarios["it"])
    return list(result.failures)


def test_quit_and_resume_comes_back_to_the_ask_and_is_only_added_once():
    once = with_pattern(design(HOST), "Quit and resume")
    script = [{"user": "forget it"}, {"come_back": 3}, {"user": "hello again"}]
    assert failures(once, {"script": script, "expect": {"outcome": "success", "said": ["24 hours"]}}) == []
    with pytest.raises(InputError, match="already answers"):
        with_pattern(once, "Quit and resume")


def test_every_pattern_twice_gets_fresh_ids_and_free_space():
    grown = design(HOST)
    for name in [*NAMES, *(name for name in NAMES if name != "Quit and resume")]:
        grown = with_pattern(grown, name, "hello")
    rects = [Rect(box["x"], box["y"], box["w"], box["h"]) for box in scene_of(grown, "flow")["boxes"]]
    arrows = [arrow.id for _, arrow in grown.flow.arrows()]
    assert not any(one.overlap(other) for one, other in combinations(rects, 2))
    assert len(set(arrows)) == len(arrows)
    assert grown.flow.states["check_draft_2"].next[1].when == "visits('write_draft_2') < rules.most_drafts"
    assert grown.flow.states["act_2"].use == ["submit_request_2"]
    assert errors(grown) == []


def test_a_pattern_with_no_loose_end_cannot_go_before_an_end():
    with pytest.raises(InputError, match="Nothing can come after “Bye”"):
        with_pattern(design(HOST), "Escalate with a timeout", "bye")


def test_copied_boxes_bring_what_they_need_and_nothing_else():
    after, boxes = pasted(design(HOST), extract(SHOP, ["ask", "act"]))
    assert boxes == ["ask", "act"]
    assert [set(after.section(name)) for name in ("rules", "variables", "intents", "capabilities")] == [
        {"limit"},
        {"price", "total", "order"},
        {"refund"},
        {"pay", "post"},
    ]
    assert [arrow.to for arrow in after.flow.states["ask"].next] == ["act"]


def test_boxes_pasted_into_their_own_design_share_its_parts():
    after, boxes = pasted(SHOP, extract(SHOP, ["ask", "act"]))
    assert boxes == ["ask_2", "act_2"]
    assert (after.variables, after.capabilities, after.rules) == (
        SHOP.variables,
        SHOP.capabilities,
        SHOP.rules,
    )
    assert after.flow.states["act_2"].next[0].when == "visited('ask_2')"


def test_a_namesake_that_means_something_else_is_left_alone():
    host = design(f"{HOST}    rules: {{limit: 9}}\n    variables: {{price: {{type: text}}}}")
    after, _ = pasted(host, extract(SHOP, ["ask", "act"]))
    assert (after.rules, after.variables["price"].type) == ({"limit": 9, "limit_2": 50}, "text")
    assert after.variables["total"].formula == "price_2 * 2"
    assert after.flow.states["ask"].next[0].when == "total < rules.limit_2"
