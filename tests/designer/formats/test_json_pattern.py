"""A design's pattern in a JSON Schema: valid there, and never stricter than in the design."""

import random
import re

import pytest
import regex
from jsonschema import Draft202012Validator

from designer.formats.json_pattern import json_pattern
from designer.formats.schemas import state_schema
from designer.model import validate
from designer.model.safe_regex import pattern_error

# What Python's `re` takes and ECMAScript does not, or reads in another way.
PYTHON_ONLY = re.compile(r"\(\?[^:=]|\\[AZbBdDwWpPU]|[*+?}]\+|\{,")


def schema_of(**variable):
    return state_schema(validate({"variables": {"v": variable}, "flow": {"states": {}}}))


@pytest.mark.parametrize(
    ("pattern", "fitting", "unfit"),
    [
        (r"(?i)[a-z]{2}\d{4}", ["ab1234", "Ab１２３４"], ["ab123", "xab1234", "121234"]),
        (r"(?i:sku)-(?P<n>\d+)x", ["SkU-1x"], ["sku-1X"]),
        (r"\A\w++\Z", ["张三", "a_1"], ["a b", ""]),
        (r"\p{Han}{2,4}", ["张三", "𠮷田"], ["张", "ab"]),
        (r"\p{Lu}[[:digit:]]{,2}", ["É", "A12"], ["a1", "A123"]),
        ("(?x) a [ ] b  # spaced", ["a b"], ["ab"]),
        (r"(?s)a.b|c", ["a\nb", "c"], ["a\nbc"]),
        (r"(?a)\d\-\d", ["1-2"], ["１-２"]),
        (r"(?=.*\d)(?>\S{3})", ["ab1"], ["abc"]),
        (r"^a{x}]$", ["a{x}]"], ["a"]),
    ],
)
def test_the_state_schema_is_valid_and_agrees_with_the_design(pattern, fitting, unfit):
    Draft202012Validator.check_schema(schema := schema_of(pattern=pattern))
    accepted = [text for text in fitting + unfit if Draft202012Validator(schema).is_valid({"v": text})]
    assert accepted == [text for text in fitting + unfit if regex.fullmatch(pattern, text)] == fitting
    assert not PYTHON_ONLY.search(json_pattern(pattern))


@pytest.mark.parametrize("pattern", [r"(a)\1", "(?:cat){e<=1}", "(?V1)[[a-z]--[b]]", "(", r"(a)?(?(1)b|c)"])
def test_what_cannot_be_translated_is_left_out(pattern):
    assert schema_of(pattern=pattern)["properties"]["v"]["anyOf"][0] == {"type": "string"}


def test_a_secrets_pattern_is_left_out_if_it_spells_the_secret():
    assert "4821" not in str(schema_of(pattern="4821|7712", secret=True))
    assert "{4}" in str(schema_of(pattern=r"\d{4}", secret=True))


def test_no_random_pattern_refuses_what_the_design_accepts():
    pieces = [
        *("a", "B", "1", "张", "😀", ".", r"\d", r"\W", r"\p{Lu}", "[^a]", r"[\w-]", "{", "^", "$", r"\b"),
        *("(", ")", ")", "(?i)", "(?-i:", "(?x)", "(?>", "(?=", "(?!", "(?<=", "|", "*", "+?", "*+", "{,2}"),
    ]
    letters, rng, matched = "aAbB1１张😀-{", random.Random(0), 0
    texts = ["", *letters, *(first + second for first in letters for second in letters)]
    for pattern in ("".join(rng.choices(pieces, k=rng.randint(1, 5))) for _ in range(1500)):
        if not pattern_error(pattern) and (translated := json_pattern(pattern)):
            accepted = [text for text in texts if regex.fullmatch(pattern, text)]
            assert [text for text in accepted if not re.search(translated, text)] == [], pattern
            assert not PYTHON_ONLY.search(translated.replace(r"\{", "")), pattern
            matched += bool(accepted)
    assert matched > 200
