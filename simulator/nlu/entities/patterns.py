"""Extraction of codes, such as order numbers: whole tokens that match a variable's regular expression."""

import re
import time
from collections.abc import Iterator

import regex

from designer.model.pattern_match import IN_TIME, PATTERN_FAILURES, PATTERN_SECONDS
from designer.text.lexicon import FUNCTION_WORDS
from designer.text.memo import memoised, memoised_list
from designer.text.normalize import has_han
from simulator.nlu.entities.grouped_codes import find_grouped_codes
from simulator.nlu.entities.span import CLAIMED, Mention

_TOKEN_START = r"(?<![A-Za-z0-9$€£¥])(?<![A-Za-z0-9][-_@/])(?<!\d[.:])"
_TOKEN_END = r"(?![A-Za-z0-9])(?![-_@/][A-Za-z0-9])(?![.:]\d)"
_ASCII_RUN = re.compile(r"[!-~]+")
_CODE_LIKE = re.compile(r"[A-Za-z0-9]+(?:[-_@./][A-Za-z0-9]+)*")
_UNMISTAKABLE_DIGITS = 7


def find_codes(text: str, name: str, pattern: str, across_commas: bool = False) -> list[Mention]:
    """The tokens of narrowed text that fit the pattern. One that is broken or too slow finds nothing."""
    try:
        return _codes(text, name, pattern, across_commas)
    except PATTERN_FAILURES:
        return []


@memoised_list
def _codes(text: str, name: str, pattern: str, across_commas: bool) -> list[Mention]:
    found: dict[int, Mention] = {}
    for flags in (0, regex.IGNORECASE):
        for match in _matches(_as_whole_token(pattern, flags), text):
            mention = _fitted(match[0], match.start(), name, pattern)
            # Any word fits `[A-Z]{3}` once case is ignored, so that is a last resort.
            if mention and not (flags and found and mention.faint):
                found.setdefault(mention.start, mention)
    for code in find_grouped_codes(text, name, pattern, across_commas and not found):
        # It gives way to a token that fits as typed, unless that is only one of its groups.
        parts = [other for other in found.values() if other.overlaps(code)]
        if all(other.faint and other.value != code.value and other.value.isdigit() for other in parts):
            found = {at: other for at, other in found.items() if other not in parts} | {code.start: code}
    codes = list(found.values())
    return [code for code in codes if text[code.start : code.end].lower() not in FUNCTION_WORDS] or (
        codes if len(text.split()) == 1 else []
    )


@memoised
def _as_whole_token(pattern: str, flags: int) -> regex.Pattern[str]:
    body = re.sub(r"^(\(\?[a-z]+\))?(?:\^|\\A|\\b)|(?<!\\)(?:\$|\\[Zzb])$", r"\1", pattern)
    return regex.compile(f"{_TOKEN_START}(?:{body}){_TOKEN_END}", flags)


def _matches(pattern: regex.Pattern[str], text: str) -> Iterator[regex.Match[str]]:
    """Like `finditer`, whose timeout would count the time of other threads between its matches."""
    start, deadline = 0, time.thread_time() + PATTERN_SECONDS
    while start <= len(text) and (match := pattern.search(text, start, **IN_TIME)):
        if time.thread_time() > deadline:
            raise TimeoutError
        yield match
        start = max(match.end(), match.start() + 1)


def near_miss(text: str) -> str | None:
    """The one token in narrowed text that was plainly meant as a code, though it fits no pattern."""
    codes = [code for code in _CODE_LIKE.findall(text) if re.search(r"[\d@]", code)]
    return codes[0] if len(codes) == 1 and (len(codes[0]) > 2 or codes[0] == text.strip()) else None


def _fitted(token: str, start: int, name: str, pattern: str) -> Mention | None:
    # `\S+` and `\w+` also take in the punctuation and the Chinese around a code.
    runs = [run for run in _ASCII_RUN.finditer(token) if re.search(r"\d|@", run[0])] if has_han(token) else []
    for offset, piece in [*((run.start(), run[0]) for run in runs), (0, token)]:
        for cut in (piece.rstrip(".,;!?) "), piece):
            for spelling in (cut, cut.upper(), cut.lower()):
                if cut and CLAIMED not in cut and regex.fullmatch(pattern, spelling, **IN_TIME):
                    at = start + offset
                    return Mention(at, at + len(cut), "code", spelling, {name: spelling}, _is_ordinary(cut))
    return None


def _is_ordinary(token: str) -> bool:
    """Whether it could as well be a word or a number."""
    if re.fullmatch(r"[\d.,]+", token):
        return len(token) < _UNMISTAKABLE_DIGITS
    return not re.search(r"\d|@", token) or len(re.findall(r"[a-z]{2,} ", token)) > 1
