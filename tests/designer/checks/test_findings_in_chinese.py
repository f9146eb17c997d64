"""A room that reads Chinese meets no English in a review, and stores the same things as any other."""

import re

import pytest

from designer.checks import all_findings
from designer.diff import describe_changes
from designer.edits import Draft
from designer.expressions.scope import BUILT_INS
from designer.i18n import speaking
from designer.model import validate
from designer.parameters import parameters_of
from designer.patterns import builtin_patterns
from simulator.explore.describe import headline, script_words, verdict
from simulator.explore.fixes import fix_for
from simulator.explore.gaps import explore
from simulator.kernel import Program
from simulator.review import three_questions, twelve_pitfalls
from tests.building import design
from tests.designer.checks.test_findings import TWINS

FAULTY = design("""
    language: zh
    settings: {channel: voice}
    variables:
      金额: {type: number, prompt: 多少钱？}
      单号: {}
      闲置: {}
    intents: {退款: {examples: [我要退款]}, 投诉: {examples: [我要投诉]}}
    capabilities:
      查订单: {outcomes: {查到: , 故障: {kind: error}, 没有: {kind: empty}}}
      处理退款: {layer: action}
    goals: {满意: {}, 办成: {success: "visited('完成')"}}
    knowledge: {运费: {questions: [运费多少]}}
    agents: {售后: {}}
    flow:
      states:
        问候: {kind: ask, say: 请上传照片, next: [{event: 退款, to: 问金额}, {event: 退款, to: 等主管}]}
        问金额: {kind: ask, collect: [金额], next: [{when: 金额 > 500, to: 等主管}, {when: 金额 > 9, to: 查}]}
        查: {kind: call, use: [查订单], next: [{event: ok, to: 退}]}
        退: {kind: call, use: [处理退款], say: "{单号}", next: [{to: 完成}]}
        等主管: {kind: wait}
        完成: {kind: end, next: [{to: 问候}]}
        孤岛: {next: [{to: 孤岛}]}
""")


def english_in(lines):
    return [line for line in lines if re.search("[A-Za-z]", line)]


def words_of(findings):
    return [each.message for each in findings] + [each.fix.label for each in findings if each.fix]


def mended(fix):
    fix.work(draft := Draft(FAULTY))
    return validate(draft.document)


def test_findings_hold_no_english_and_keep_their_keys():
    in_english = all_findings(FAULTY)
    with speaking("zh"):
        in_chinese = all_findings(FAULTY)
    assert len({each.code for each in in_chinese}) >= 20
    assert english_in(words_of(in_chinese)) == []
    assert english_in(words_of(in_english)) == words_of(in_english)
    assert [each.key for each in in_chinese] == [each.key for each in in_english]


FAULTS = [twin[:2] for twin in TWINS]


@pytest.mark.parametrize(("code", "faulty"), FAULTS, ids=[code for code, _ in FAULTS])
def test_every_kind_of_finding_is_english_only_where_it_quotes(code, faulty):
    drawn = design(faulty)
    with speaking("zh"):
        findings = [each for each in all_findings(drawn) if each.code == code]
    assert [each.key for each in findings] == [each.key for each in all_findings(drawn) if each.code == code]
    assert english_in(re.sub("“.*?”", "", line) for line in words_of(findings)) == []


def test_a_fix_does_the_same_for_any_reader_and_is_described_in_chinese():
    for fix in filter(None, (each.fix for each in all_findings(FAULTY))):
        for_an_english_reader = mended(fix)
        with speaking("zh"):
            assert mended(fix) == for_an_english_reader
            changes = describe_changes(FAULTY, for_an_english_reader)
        assert changes
        assert english_in(changes) == []


def test_built_in_names_and_fixed_values_are_described_in_chinese_whatever_the_design_speaks():
    before = design("{variables: {甲: }, capabilities: {乙: }, goals: {丙: }, flow: {states: {丁: }}}")
    draft = Draft(before)
    draft.put(("variables", "甲", "type"), "boolean")
    draft.put(("capabilities", "乙", "layer"), "action")
    draft.put(("channels", "sms"), {})
    draft.put(("goals", "丙", "success"), " or ".join([*BUILT_INS, "甲 == true", "visited('丁')"]))
    with speaking("zh"):
        changes = describe_changes(before, validate(draft.document))
    assert (len(changes), english_in(changes)) == (4, [])


def test_the_questions_the_pitfalls_and_the_gaps_hold_no_english():
    program = Program(FAULTY)
    with speaking("zh"):
        questions, found = three_questions(program), explore(program)
        pitfalls = twelve_pitfalls(FAULTY, all_findings(FAULTY), named_versions=0)
        lines = [
            *(each.question for each in questions),
            *(trial.told for each in questions for trial in each.trials),
            *(each.fix.label for each in questions),
            *(line for each in pitfalls for line in (each.title, each.told)),
            verdict(found),
            *(headline(FAULTY, gap) for gap in found.gaps),
            *(script_words(program, gap.history) for gap in found.gaps),
            *(fix.label for gap in found.gaps if (fix := fix_for(FAULTY, gap))),
            *(parameter.label for parameter in parameters_of(FAULTY)),
        ]
    assert len(found.gaps) >= 3
    assert english_in(lines) == []


def test_patterns_are_listed_for_the_reader_and_speak_as_the_design_does():
    for_english = [(each.name, each.fragment) for each in builtin_patterns("en")]
    with speaking("zh"):
        patterns = builtin_patterns("en")
        assert english_in(line for each in patterns for line in (each.title, each.purpose)) == []
    assert [(each.name, each.fragment) for each in patterns] == for_english
