"""Phone numbers and other codes that are typed in groups or in words, respelled to fit their pattern."""

import re
from collections.abc import Iterator
from itertools import pairwise

import regex

from designer.model.pattern_match import IN_TIME
from designer.text.lexicon import FUNCTION_WORDS
from designer.text.memo import memoised
from simulator.nlu.entities.currencies import CURRENCY_AFTER, CURRENCY_BEFORE
from simulator.nlu.entities.span import Mention

_DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SPELLED = {word: str(digit) for digit, word in enumerate(_DIGIT_WORDS)} | {"oh": "0"}
_HAN_DIGITS = str.maketrans("零〇洞幺一二两三四五六七八九", "00011223456789")
_A_DIGIT = re.compile(rf"[^\x00-\x7f]|\d|(?i:\b(?:{'|'.join(_SPELLED)})\b)|_")
_REPEATS = {"double": 2, "triple": 3}
_GROUP = re.compile(
    r"(?:(?i:double|triple) (?=\w))?[A-Za-z0-9]+|[零〇洞幺一二两三四五六七八九]+(?![十百千万个下位件])"
)
_GAP = re.compile(r"[ .()/_-]{0,3}| (?:dash|hyphen) |杠")
_GAP_OR_COMMA = re.compile(rf"{_GAP.pattern}|, ?")
_NO_CODE = re.compile(r"\d+\.\d\d?|\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}|(?:[0-3]?\d/){2}\d\d")
_COUNTRY_CODE = re.compile(r"(?:\+ ?|00)\d{1,3}|1|86")
_OPENING = re.compile(r"(?:\(?\+ ?\(?|\()$")
_JOINTS = ("-", " ", ".", "/", "(", ")", ") ", ")-", "+")
_MOST_GROUPS, _MOST_TRIES = 48, 600
_SHORTEST, _LONGEST, _UNMISTAKABLE, _NATIONAL = 3, 34, 7, 9


def find_grouped_codes(text: str, name: str, pattern: str, across_commas: bool) -> list[Mention]:
    """The grouped codes in narrowed text. Every digit of a run must be used, except a country code.

    May raise any of `PATTERN_FAILURES`.
    """
    if "@" in pattern:
        return []
    shape, found = _compiled(pattern), list[Mention]()
    groups = list(_GROUP.finditer(text))[:_MOST_GROUPS] if _A_DIGIT.search(text) else []
    for gap in (_GAP, _GAP_OR_COMMA) if across_commas else (_GAP,):
        for run in sorted(_runs(text, groups, gap, pattern), key=lambda run: run[0].start() - run[-1].end()):
            start, end = run[0].start(), run[-1].end()
            start -= len(opening[0]) if (opening := _OPENING.search(text, max(0, start - 4), start)) else 0
            if any(start < code.end and code.start < end for code in found):
                continue
            parts = [_characters(group[0]) for group in run]
            spelled = _respelled(parts, "+" in text[start : run[0].start()], shape)
            if spelled:
                is_faint = spelled.isdigit() and len(spelled) < _NATIONAL
                found.append(Mention(start, end, "code", spelled, {name: spelled}, is_faint))
        if found:
            break
    return found


@memoised
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern)


@memoised
def _characters(group: str) -> str:
    times, _, word = group.lower().rpartition(" ")
    return _SPELLED.get(word, group[-len(word) :].translate(_HAN_DIGITS)) * _REPEATS.get(times, 1)


def _runs(
    text: str, groups: list[re.Match[str]], gap: re.Pattern[str], pattern: str
) -> Iterator[list[re.Match[str]]]:
    """Each stretch of groups that could be one code and leaves no digits behind on either side."""
    joined = [gap.fullmatch(text, left.end(), right.start()) for left, right in pairwise(groups)]
    chains: list[list[re.Match[str]]] = [[]]
    for group, goes_on in zip(groups, [*joined, None], strict=False):
        fits = _could_be_part(group, text, pattern)
        chains[-1] += [group] if fits else []
        chains += [] if fits and goes_on else [[]]
    for chain in chains:
        numeric = [place for place, group in enumerate(chain) if re.search(r"\d", _characters(group[0]))]
        if numeric and chain[numeric[0]][0].lower() == "oh" and len(numeric) > 1:
            yield chain[numeric[1] :]
        for first in range(max(0, numeric[0] - 2), numeric[0] + 1) if numeric else ():
            for last in range(numeric[-1], min(len(chain), numeric[-1] + 3)):
                start, end = chain[first].start(), chain[last].end()
                is_priced = CURRENCY_BEFORE.search(text, max(0, start - 5), start) or CURRENCY_AFTER.match(
                    text, end
                )
                if not is_priced and not _NO_CODE.fullmatch(text, start, end):
                    yield chain[first : last + 1]


def _could_be_part(group: re.Match[str], text: str, pattern: str) -> bool:
    """Whether a group can be in a code: digits, a short non-word, or what the pattern or a dash implies."""
    word = group[0]
    if re.search(r"\d", _characters(word)):
        return not re.match(r"[@:]\w", text[group.end() : group.end() + 2])
    is_literal = re.search(rf"(?<![A-Za-z\\\[-]){word.upper()}(?![A-Za-z]|-[A-Z]\])", pattern) is not None
    if is_literal or "-" in (text[group.end() : group.end() + 1], text[group.start() - 1 : group.start()]):
        return True
    is_capitals = word.isupper() and word != "I" and (len(word) == 1 or not text.isupper())
    is_short = len(word) <= 2 or (word.isupper() and len(word) <= 4)
    is_a_word = word.lower() in FUNCTION_WORDS or word.lower() in ("no", "id", "um", "uh", "er")
    return is_short and (not is_a_word or (is_capitals and word != "ID")) and text[group.start() - 1] != "'"


def _respelled(parts: list[str], has_plus: bool, shape: regex.Pattern[str]) -> str | None:
    whole = "".join(parts)
    if not _SHORTEST <= len(whole) <= _LONGEST:
        return None
    if len(parts) > 1 and all(shape.fullmatch(part, **IN_TIME) for part in parts):
        return None
    attempts = [["+" + parts[0], *parts[1:]]] if has_plus else []
    attempts += [parts] if not has_plus or shape.match("+", partial=True, **IN_TIME) else []
    for national in _without_country_code(parts, has_plus):
        # Abroad, the 0 that leads a national number is left off.
        attempts += [national, ["0" + national[0], *national[1:]]] if has_plus else [national]
    attempts += [parts] if has_plus else []
    for groups in attempts:
        for case in (str, str.upper, str.lower):
            cased = [case(group) for group in groups]
            spellings = (joint.join(cased) for joint in ("", "-", " "))
            fitting = next((each for each in spellings if shape.fullmatch(each, **IN_TIME)), None)
            if fitting := fitting or _punctuated("".join(cased), shape):
                return fitting
    return None


def _without_country_code(parts: list[str], has_plus: bool) -> Iterator[list[str]]:
    whole = "".join(parts)
    if len(parts) > 1 and _COUNTRY_CODE.fullmatch("+" * has_plus + parts[0]):
        if len(whole) - len(parts[0]) >= (_UNMISTAKABLE if has_plus else 10):
            yield parts[1:]
    elif run_on := re.fullmatch(
        r"(?:1(?=\d{10}$)|44|(?:00)?86)(\d{10,11})" if has_plus else r"(?:00)?86(1\d{10})", whole
    ):
        yield [run_on[1]]


def _punctuated(characters: str, shape: regex.Pattern[str]) -> str | None:
    """The one way to put the pattern's own dashes, spaces and brackets among the characters."""
    joints = ["", *(joint for joint in _JOINTS if joint[0] in shape.pattern.replace(r"\s", " "))]
    beginnings, tries = [""], 0
    for character in characters:
        grown = [beginning + joint + character for beginning in beginnings for joint in joints]
        tries += len(grown)
        if tries > _MOST_TRIES:
            return None
        beginnings = [each for each in grown if shape.fullmatch(each, partial=True, **IN_TIME)]
    whole = [each for each in beginnings if shape.fullmatch(each, **IN_TIME)]
    return whole[0] if len(whole) == 1 else None
