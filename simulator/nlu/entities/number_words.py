"""English number words as digits: “two hundred and first” is 201st."""

import re

_ONES = (  # not shown
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"  # not shown
_CARDINALS = {word: value for value, word in enumerate(_ONES.split())}
_CARDINALS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)} | {"fourty": 40}
_IRREGULAR = {1: "first", 2: "second", 3: "third", 5: "fifth", 8: "eighth", 9: "ninth", 12: "twelfth"}
_ORDINALS = {  # not shown
    _IRREGULAR.get(value, f"{re.sub('y$', 'ie', word)}th"): value
    for word, value in _CARDINALS.items()
    if value
}
_VALUES = _CARDINALS | _ORDINALS
_SCALES = (("billion", 10**9), ("million", 10**6), ("thousand", 1000), ("hundred", 100))

_WORD = rf"(?:{'|'.join([*_VALUES, *dict(_SCALES)])})\b"
_RUN = re.compile(rf"\b(?<!\w-){_WORD}(?:(?:[ -]| and | point ){_WORD})*(?!-\w)")


def in_digits(text: str) -> str:
    """Rewrites each number in lower-case text. Words that make no one number become several: “4 1 1”."""
    return _RUN.sub(lambda run: " ".join(_numbers(re.split("[ -]", run[0]))), text)


def _numbers(words: list[str]) -> list[str]:
    found, at = [], 0
    while at < len(words):
        start = at
        while words[at : at + 1] == ["zero"]:
            at += 1
        zeros = "0" * (at - start)
        value, at = _read(words, at, _SCALES)
        number = f"{zeros}{value or ''}"
        if not number:
            number, at = words[at], at + 1
        elif words[at - 1] in _ORDINALS:
            number += words[at - 1][-2:]
        elif words[at : at + 1] == ["point"]:
            decimals = ""
            while (digit := _CARDINALS.get("".join(words[at + 1 : at + 2]), 10)) < 10:
                decimals, at = f"{decimals}{digit}", at + 1
            number, at = (f"{number}.{decimals}", at + 1) if decimals else (number, at)
        found.append(number)
    return found


def _read(words: list[str], at: int, scales: tuple[tuple[str, int], ...]) -> tuple[int, int]:
    """The longest number from `at` that uses only these scales, and where it ends. 0 if there is none."""
    if not scales:
        value, unit = (_VALUES.get("".join(words[place : place + 1]), 0) for place in (at, at + 1))
        if value >= 20 and words[at] in _CARDINALS and 0 < unit < 10:
            return value + unit, at + 2
        return value, at + bool(value)
    (name, scale), smaller = scales[0], scales[1:]
    count, at = _read(words, at, smaller)
    if words[at : at + 1] != [name] or (count and words[at - 1] in _ORDINALS):
        return count, at
    rest, end = _read(words, at + 1 + (words[at + 1 : at + 2] == ["and"]), smaller)
    return (count or 1) * scale + rest, end if rest else at + 1
