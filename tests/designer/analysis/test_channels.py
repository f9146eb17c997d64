"""How long a reply is on each channel."""

import pytest

from designer.analysis.channels import limit_violations, sms_size, sms_size_words
from tests.building import design

PLAIN = design("flow: {states: {}}")


@pytest.mark.parametrize(
    ("text", "length", "messages"),
    [
        ("a" * 160, 160, 1),
        ("é" * 161, 161, 2),
        ("a" * 306, 306, 2),
        ("a" * 307, 307, 3),
        ("€[]{}\\^~|\f" * 8, 160, 1),
        ("a" * 159 + "€", 161, 2),
        ("a" * 152 + "€" + "a" * 152, 306, 3),
        ("好" * 70, 70, 1),
        ("好" * 134, 134, 2),
        ("好" * 135, 135, 3),
        ("€" * 69 + "’", 70, 1),
        ("a" * 69 + "😀", 71, 2),
        ("😀" * 67, 134, 3),
    ],
    ids=lambda given: ascii(given[-2:]) if isinstance(given, str) else None,
)
def test_an_sms_counts_septets_or_code_units(text, length, messages):
    assert (sms_size(text).length, sms_size(text).messages) == (length, messages)
    assert bool(limit_violations(PLAIN, "sms", text)) == (messages > 1)


def test_what_people_are_told():
    assert limit_violations(PLAIN, "sms", "a" * 69 + "😀") == ["71 characters, and SMS takes 70"]
    assert [sms_size_words("5€"), sms_size_words("€" * 81)] == [
        "3 characters",
        "162 characters in 2 messages",
    ]


def test_only_a_length_of_the_designs_own_replaces_the_standard_ones():
    renamed, longer = (
        design(f"{{channels: {{sms: {limits}}}, flow: {{states: {{}}}}}}")
        for limits in ("{label: Text, links: false}", "{max_length: 134}")
    )
    assert limit_violations(renamed, "sms", "好" * 71) == ["71 characters, and Text takes 70"]
    assert limit_violations(longer, "sms", "好" * 134) == []
    assert limit_violations(longer, "sms", "€" * 68) == ["136 characters, and SMS takes 134"]


def test_a_wecom_card_holds_160_characters_and_six_buttons():
    assert limit_violations(PLAIN, "wecom", "好" * 160, list("abcdef")) == []
    assert len(limit_violations(PLAIN, "wecom", "好" * 161, list("abcdefg"))) == 2
