"""A designer's `pattern`, checked so that it compiles in bounded memory."""

import re
from typing import Annotated

import regex
from pydantic import AfterValidator

from designer.i18n import tr
from designer.model.error_messages import library_phrase
from designer.model.fields import Text
from designer.model.pattern_match import PATTERN_FAILURES

MAX_PATTERN_LENGTH = 2000
# The library writes out every repeat when it compiles, and has no timeout for that.
MAX_PATTERN_SIZE = 20_000
MAX_PATTERN_DEPTH = 30


_PIECE = re.compile(
    r"\\.|\[\^?\]?(?:\\.|[^\]\\])*+\]|\{(?P<times>[\d\s]++)(?P<or_more>,[\d\s]*+)?\}|.", re.DOTALL
)


def _is_too_large(pattern: str) -> bool:
    if len(pattern) > MAX_PATTERN_LENGTH:
        return True
    # The size of each open group, and of the piece that a repeat would apply to.
    groups, last = [0], 0
    for piece in _PIECE.finditer(pattern):
        if piece[0] == "(":
            groups.append(0)
        elif piece[0] == ")" and len(groups) > 1:
            last = groups.pop()
            groups[-1] += last
        elif piece["times"] or piece[0] == "+":
            least = int("".join((piece["times"] or "1").split()) or 0)
            groups[-1] += last * max(least - (not piece["or_more"] and piece[0] != "+"), 0)
        elif not piece[0].isspace():
            groups[-1], last = groups[-1] + 1, 1
        if groups[-1] > MAX_PATTERN_SIZE or len(groups) - 1 > MAX_PATTERN_DEPTH:
            return True
    return False


def _within_limits(pattern: str) -> str:
    if _is_too_large(pattern):
        raise ValueError(tr("the pattern is too long, too deeply nested or repeats too often"))
    return pattern


Pattern = Annotated[Text, AfterValidator(_within_limits)]


def pattern_error(pattern: str) -> str | None:
    try:
        _within_limits(pattern)
    except ValueError as error:
        return str(error)
    try:
        regex.compile(pattern)
    except PATTERN_FAILURES as error:
        return library_phrase(error)
    return None
