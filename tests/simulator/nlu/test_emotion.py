from decimal import Decimal

import pytest

DESIGN = "flow: {states: {ask: {kind: ask}}}"


@pytest.mark.parametrize(
    "text",
    ["I am furious", "This is ridiculous, you are useless!", "WORST SERVICE EVER", "气死我了", "太过分了！"],
)
def test_furious_wording_passes_three_quarters(understand, text):
    assert Decimal("0.75") < understand(DESIGN, text).emotion <= 1


@pytest.mark.parametrize("text", ["Where is my order?", "I'm not angry", "Great, thanks!!", "我不生气"])
def test_a_calm_user_stays_calm(understand, text):
    assert understand(DESIGN, text).emotion == 0


def test_annoyance_builds_on_what_came_before(understand):
    first = understand(DESIGN, "this is annoying").emotion
    assert 0 < first < understand(DESIGN, "this is annoying", emotion=first).emotion < Decimal("0.75")


def test_thanks_calm_more_than_a_neutral_message(understand):
    thankful, neutral = (understand(DESIGN, text, emotion="0.8").emotion for text in ("谢谢", "it is blue"))
    assert thankful < neutral < Decimal("0.8")
