"""Keeping the values of secret variables out of what is said and shown."""

import re
from collections.abc import Container, Iterable, Sequence
from typing import Protocol

from designer.values import MASK, Value, leaves, show

# The ways to write each digit, from 0 up, and what may stand between the groups of a code.
DIGITS = [  # not shown
    f"(?:[{signs}]|(?<![a-z])(?:{words})(?![a-z]))"
    for signs, words in (
        ("0０零〇洞", "zero|oh"),
        ("1１一幺壹", "one"),
        ("2２二两贰", "two"),
        ("3３三叁", "three"),
        ("4４四肆", "four"),
        ("5５五伍", "five"),
        ("6６六陆", "six"),
        ("7７七柒", "seven"),
        ("8８八捌", "eight"),
        ("9９九玖", "nine"),
    )
]
GAP = r"[\s,./_\-–，、。．－]{0,3}"
# With fewer digits a value could be any count, and with more characters it is no code.
FEWEST_DIGITS, LONGEST_CODE = 3, 64


class Mask:
    """Replaces each of some secret values, however it is spelled, in texts and values."""

    def __init__(self, secret_values: Iterable[Value]) -> None:
        words = {
            show(leaf) for value in secret_values for leaf in leaves(value) if not isinstance(leaf, bool)
        }
        longest_first = sorted(words - {""}, key=lambda word: (-len(word), word))
        self._secret = (
            re.compile("|".join(map(_pattern_for, longest_first)), re.IGNORECASE) if longest_first else None
        )

    def text(self, text: str) -> str:
        return self._secret.sub(MASK, text) if self._secret else text

    def value(self, value: Value) -> Value:
        if isinstance(value, list):
            return [self.value(part) for part in value]
        if isinstance(value, dict):
            return {name: self.value(part) for name, part in value.items()}
        masked = self.text(show(value))
        return value if masked == show(value) else masked


class _Question(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def collect(self) -> Sequence[str]: ...
    @property
    def say(self) -> object: ...


def asks_for_a_secret(state: _Question, variables: dict[str, Value], secrets: Container[str]) -> bool:
    """Whether the open question is for a secret. An ask with no `say` asks for one variable at a time."""
    missing = [name for name in state.collect if variables.get(name) is None] or state.collect
    return state.kind == "ask" and any(name in secrets for name in (missing if state.say else missing[:1]))


def _pattern_for(word: str) -> str:
    """Matches a secret in either width, and a code also grouped, spelled out or with leading zeros."""
    digits = len(re.findall("[0-9]", word))
    if digits < FEWEST_DIGITS or len(word) > LONGEST_CODE:
        return f"(?<![a-z0-9]){''.join(map(_either_width, word))}(?![a-z0-9])"
    parts = [DIGITS[int(c)] if "0" <= c <= "9" else _either_width(c) for c in re.sub(GAP, "", word)]
    edge = "[0-9]" if digits > FEWEST_DIGITS else "[a-z0-9]"
    return f"(?<!{edge})(?:{DIGITS[0]}{GAP}){{0,8}}{GAP.join(parts)}(?!{edge})"


def _either_width(character: str) -> str:
    wide = chr(ord(character) + 0xFEE0) if "!" <= character <= "~" else ""
    return f"[{re.escape(character)}{wide}]"


def without_columns(
    hidden: Container[str], variables: Container[str], values: dict[str, Value]
) -> dict[str, Value]:
    """Masks the `hidden` fields of records. The keys are variables, or lookups such as `customer.code`."""

    def masked(value: Value, name: str = "") -> Value:
        if name in hidden and value is not None:
            return MASK
        if isinstance(value, dict):
            return {field: masked(part, field) for field, part in value.items()}
        return list(map(masked, value)) if isinstance(value, list) else value

    def field_read(key: str) -> str:
        return "" if key in variables else re.split(r"\W+", key.rstrip("'\"]"))[-1]

    return {key: masked(value, field_read(key)) for key, value in values.items()}
