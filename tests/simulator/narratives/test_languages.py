"""Whose language a story and an export are in."""

import pytest

from designer.i18n import speaking
from simulator.export.formats import FORMATS
from simulator.nlu.example_phrases import OFF_TOPIC
from tests.building import design, play

ASKING = """
    variables: {n: {type: number}}
    flow: {states: {a: {kind: ask, collect: [n], next: [{to: b}]}, b: {kind: end}}}
"""
FAILING = "    flow: {states: {a: {kind: end, outcome: failure}}}"


@pytest.mark.parametrize(
    ("reader", "drawn_in", "told"),
    [("en", "en", "ended in failure"), ("zh", "en", "以失败告终"), ("en", "zh", "以失败告终")],
)
def test_a_story_is_chinese_if_the_reader_or_the_design_is(reader, drawn_in, told):
    with speaking(reader):
        assert told in play(f"    language: {drawn_in}\n{FAILING}").narrative.summary


def test_a_story_quotes_an_off_topic_sentence():
    script = ", ".join([f"{{user: {OFF_TOPIC['en'][0]}}}"] * 3)
    summary = play(ASKING, f"[{script}]").narrative.summary
    assert f"The user said “{OFF_TOPIC['en'][0]}”." in summary


@pytest.mark.slow
@pytest.mark.parametrize("to", ["html", "svg", "capabilities-svg", "mermaid", "langgraph"])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_export_is_the_same_whoever_reads_the_app(to, language):
    made = []
    for reader in ("en", "zh"):
        with speaking(reader):
            made.append(FORMATS[to].make(design(f"    language: {language}{ASKING}")))
    assert made[0] == made[1]
