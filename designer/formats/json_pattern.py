"""Translates a design's `pattern` into one for JSON Schema.

A design's pattern is in the `regex` library's syntax, knows Unicode and must match the whole text. A schema's
is ECMAScript, and is searched for. The translation uses only what ECMAScript and Python's `re` read alike,
and leaves out what they cannot say, so it may accept more than the design does, but never less.
"""

import re
import sys
from collections.abc import Iterator
from functools import cache, lru_cache

import regex

from designer.model.safe_regex import pattern_error

_PIECE = re.compile(
    r"""(?P<anchor> [$^] | \\[AZzbBmM] )
    | (?P<character>
        \[\^?+\]?+ (?: \[:\^?\w+:\] | \\. | (?!\[:)[^\]\\] )*+ \]
        | \\ (?: [pPN]\{[^}]*\} | [pP][A-Z] | x[0-9A-Fa-f]{2} | u[0-9A-Fa-f]{4} | U[0-9A-Fa-f]{8}
                | [dDsSwWhtnrfva] | [^0-9A-Za-z] )
        | \{(?![\d\s,\#deis]) | [^\\\[{()|*+?] )
    | (?P<repeat> [*+?] | \{\d+\} | \{\d*,\d*\} ) [?+]?
    | (?P<comment> \(\?\# [^)\\]* \) )
    | \(\? (?P<on>[aimsux]*) (?: -(?P<off>[imsx]+) )? (?P<scope>[:)])
    | (?P<open> \( (?: \? (?: <?[=!] | [>|] | P?<\w+> ) | (?![?*]) ) )
    | [|)]""",
    re.VERBOSE | re.DOTALL,
)
_BEYOND_ASCII = r"[^\x00-\x7F]"
# Beyond ASCII, a class with more ranges than this stands for every character there.
_MOST_RANGES = 8

_Ranges = list[tuple[int, int]]


class _UntranslatableError(Exception):
    """The pattern has a backreference, a condition, recursion, fuzzy matching or the like."""


def json_pattern(pattern: str) -> str | None:
    """None if there is no pattern, or it is broken or cannot be translated."""
    if not pattern or pattern_error(pattern):
        return None
    try:
        return f"^(?:{_Translator(pattern).group(frozenset())})$"
    except (_UntranslatableError, regex.error):
        return None


class _Translator:
    def __init__(self, pattern: str) -> None:
        self._pattern = self._rest = pattern

    def group(self, flags: frozenset[str]) -> str:
        """Translates up to the end of the current group."""
        parts, can_repeat = [""], False
        while (piece := self._next("x" in flags)) and piece[0] != ")":
            if piece["repeat"]:
                if not can_repeat:
                    raise _UntranslatableError
                parts[-1] += piece["repeat"].replace("{,", "{0,")
                can_repeat = False
                continue
            inner = flags.union(piece["on"] or "").difference(piece["off"] or "")
            if {"a", "u"} & set(piece["on"] or "") and (piece["scope"] == ":" or not self._is_first(piece)):
                # Anywhere else, these two flags can reach beyond their group.
                raise _UntranslatableError
            if piece["scope"] == ")":
                flags, part = inner, ""
            elif piece["open"] or piece["scope"]:
                part = self._nested(piece[0], inner)
            elif piece["character"]:
                part = _character(piece[0], "".join(sorted(flags & set("ais"))))
            else:
                part = "|" if piece[0] == "|" else ""
            parts.append(part)
            can_repeat = part not in ("", "|") and not part.startswith("(?=")
        return "".join(parts)

    def _is_first(self, piece: re.Match[str]) -> bool:
        return piece.string == self._pattern

    def _nested(self, opening: str, flags: frozenset[str]) -> str:
        inside = self.group(flags)
        # Widening what must not follow would narrow the pattern.
        if opening in ("(?!", "(?<!", "(?<="):
            return ""
        return f"(?={inside})" if opening == "(?=" else f"(?:{inside})"

    def _next(self, is_verbose: bool) -> re.Match[str] | None:
        if is_verbose:
            self._rest = re.sub(r"\A(?:\s|#[^\n]*)+", "", self._rest)
        if not self._rest:
            return None
        if (piece := _PIECE.match(self._rest)) is None:
            raise _UntranslatableError
        self._rest = self._rest[piece.end() :]
        return piece


@cache
def _every_character() -> str:
    return "".join(map(chr, range(sys.maxunicode + 1)))


@lru_cache(maxsize=1024)
def _character(source: str, flags: str) -> str:
    """One character or class. The library itself is asked what it matches."""
    if len(source) == 1 and source != "." and not ("i" in flags and regex.match(r"\p{Cased}", source)):
        return _literal(ord(source))
    if flags.startswith("ai") and re.search(r"\\[pP]|\[:", source):
        # The library reads such a class in one way alone, and in another in a repeat.
        raise _UntranslatableError
    runs = regex.finditer(f"(?{flags or 'u'})(?:{source})+", _every_character())
    ranges = [(run.start(), run.end() - 1) for run in runs]
    if len(ranges) == 1 and ranges[0][0] == ranges[0][1]:
        return _literal(ranges[0][0])
    if _is_short(ranges):
        return f"[{_members(ranges)}]"
    if not (gaps := list(_gaps(ranges))):
        return r"[\s\S]"
    if _is_short(gaps):
        return f"[^{_members(gaps)}]"
    in_ascii = [(first, min(last, 0x7F)) for first, last in ranges if first <= 0x7F]
    return f"(?:[{_members(in_ascii)}]|{_BEYOND_ASCII})" if in_ascii else _BEYOND_ASCII


def _is_short(ranges: _Ranges) -> bool:
    """The two dialects share no escape for a character beyond U+FFFF, and differ on lone surrogates."""
    ends = [end for each in ranges for end in each]
    is_portable = all(end < 0xD800 or 0xE000 <= end <= 0xFFFF for end in ends)
    return bool(ranges) and is_portable and sum(last > 0x7F for _, last in ranges) <= _MOST_RANGES


def _gaps(ranges: _Ranges) -> Iterator[tuple[int, int]]:
    start = 0
    for first, last in [*ranges, (sys.maxunicode + 1, 0)]:
        if first > start:
            yield start, first - 1
        start = last + 1


def _members(ranges: _Ranges) -> str:
    def member(code: int) -> str:
        return _escaped(code, r"\]-[^") if code <= 0x7F else f"\\u{code:04X}"

    return "".join(
        member(first) + "-" * (last > first + 1) + member(last) * (last > first) for first, last in ranges
    )


def _literal(code: int) -> str:
    return f"(?:{chr(code)})" if code > 0xFFFF else _escaped(code, r"\^$.*+?()[]{}|")


def _escaped(code: int, special: str) -> str:
    if not chr(code).isprintable():
        return f"\\u{code:04X}"
    return f"\\{chr(code)}" if chr(code) in special else chr(code)
