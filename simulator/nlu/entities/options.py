"""Matching a variable's options in text: by name, synonym, fuzzy match, or position in the list."""

import re
from collections.abc import Iterator

from designer.model import Variable
from designer.text.folding import fold
from designer.text.lexicon import FUNCTION_WORDS, stem
from designer.text.memo import memoised
from designer.text.normalize import HAN, has_han, name_as_words, one_slip_apart, words
from designer.values import Value, show
from simulator.nlu.builtin_intents import idioms
from simulator.nlu.entities.asides import without_set_phrases
from simulator.nlu.entities.number_words import in_digits
from simulator.nlu.entities.numerals import CHINESE_SMALL, ENGLISH_SMALL, ORDINAL, small_number
from simulator.nlu.entities.span import Mention, claim

_PLACE = re.compile(
    rf"(?:\b(?:option|number|choice) |#)(?P<number>{ENGLISH_SMALL})\b|第(?P<chinese>{CHINESE_SMALL})"
    rf"(?:[个项种条]|\W*$)"
    rf"|(?:(?P<ordinal>{ORDINAL})|\blast|最后)(?: (?:one|option|choice)\b|[一那][个项种]"
    r"|(?=(?:,? please)?\W*$|,| (?:and|or) ))|选择?(?P<picked>[1-9一二三四五六七八九])吧?\W*$"
)
# An ordinal with no noun is a place only after words such as these: not in “I must ask my wife first”.
_PICKS = re.compile(
    r"(?:^\W*|,|(?<!\bon )\bthe|\b(?:and|or|with|take|pick|choose|ok|okay|um)) ?$|[\u3400-\u9fff]$"
)
_TURNS_DOWN = re.compile(r"(?:\bnot (?:the |an? )?|不[是要用]|别[用选])\x00")
_SHORTEST_CORRECTED = 5
_SAYS_LITTLE = FUNCTION_WORDS | {"not", "don", "dont", "never", "不", "没"}


def find_options(text: str, name: str, variable: Variable, asked: bool) -> list[Mention]:
    """The options named in folded text. If the variable was `asked` for, a typo or part of one will do."""
    spellings = _spellings(variable)
    found: list[Mention] = []
    for spelling, option in sorted(spellings, key=lambda pair: -len(pair[0])):
        if _first_word(spelling) not in text:
            continue
        faint = _is_everyday(spelling)
        more = [
            Mention(*match.span(), "option", option, {name: option}, faint)
            for match in re.finditer(_as_expression(spelling), text)
            if not _is_just_grammar(spelling, match)
        ]
        found += more
        text = claim(text, more)
    # In “not the suite, a single” the option that is named in full is not the answer.
    is_settled = bool(found) and not _TURNS_DOWN.search(text)
    if not asked or (is_settled and variable.type != "list"):
        return found
    # The “mind” of “never mind” and the “order” of “which order” point at no option.
    idle = idioms(text) + " " + fold(f"{name_as_words(name)} {variable.label}")
    found += _approximate(text, name, spellings, idle, parts=not is_settled)
    if found and not _TURNS_DOWN.search(text):
        return found
    places = ((span, variable.options[place]) for span, place in _places(text, len(variable.options)))
    return found + [Mention(*span, "option", option, {name: option}) for span, option in places]


def place_in_list(text: str, length: int, bare_digit: bool) -> int | None:
    """The index that “the second one” picks."""
    if bare_digit and re.fullmatch(r"[1-9]\W*", text.strip()):
        place = int(text.strip()[0])
        return place - 1 if place <= length else None
    places = [place for _, place in _places(without_set_phrases(text, asks_for_minutes=False), length)]
    return places[0] if len(places) == 1 else None


def _places(text: str, length: int) -> Iterator[tuple[tuple[int, int], int]]:
    if length and (top := re.search(r"头一?个|最前面|\btop one", text)):
        yield top.span(), 0
    if length % 2 and (middle := re.search(r"中间[的那]个?|\bmiddle one", text)):
        yield middle.span(), length // 2
    for match in _PLACE.finditer(text):
        is_bare = re.fullmatch(rf"{ORDINAL}|last", match[0])
        is_loose = (
            is_bare and text.startswith(",", match.end()) and not text.endswith("the ", 0, match.start())
        )
        if is_loose and not re.match(r", (?:please|thanks)", text[match.end() :]):
            continue
        try:
            place = small_number(match[match.lastgroup]) if match.lastgroup else length
        except ValueError:
            continue
        if 1 <= place <= length and (not is_bare or _PICKS.search(text, 0, match.start())):
            yield match.span(), place - 1


def _spellings(variable: Variable) -> list[tuple[str, Value]]:
    return [
        (form, option)
        for option in variable.options
        for text in (show(option), *variable.synonyms.get(show(option), []))
        for form in _forms(text)
    ]


@memoised
def _forms(text: str) -> tuple[str, ...]:
    spoken = fold(text).strip()
    forms = dict.fromkeys([spoken, fold(name_as_words(text)), in_digits(spoken)])
    return tuple(filter(None, forms))


@memoised
def _first_word(spelling: str) -> str:
    return "".join(words(spelling)[:1])


@memoised
def _as_expression(spelling: str) -> str:
    body = r"[ _-]?".join(map(re.escape, re.split(r"[ _-]+|(?<=[a-z])(?=\d{3})", spelling)))
    plural = "(?:e?s)?" if len(spelling) > 2 and spelling[-1].isalpha() else ""
    start = "" if has_han(spelling[0]) else r"(?<![a-z\d'])(?<!\d[.:])"
    end = "" if has_han(spelling[-1]) else rf"{plural}(?![a-z\d'])(?![.:]\d)"
    return start + body + end


def _is_everyday(spelling: str) -> bool:
    common = spelling in FUNCTION_WORDS or spelling in ("no", "other", "none", "all")
    return common or len(spelling) == 1 or re.fullmatch(rf"{ORDINAL}|[\d.]+", spelling) is not None


def _is_just_grammar(spelling: str, match: re.Match[str]) -> bool:
    """Whether a match is only the “a” of “a room” or the pronoun “I”, where an option has that name."""
    return (
        spelling in ("a", "i")
        and re.match(r" (?!or\b|and\b|please|is\b)[a-z]", match.string[match.end() :]) is not None
    )


def _approximate(
    text: str, name: str, spellings: list[tuple[str, Value]], idle: str, parts: bool
) -> list[Mention]:
    fits: dict[tuple[int, int], list[Value]] = {}
    for match in re.finditer(rf"(?=([{HAN}]{{2}}))|([a-z]{{3,}})", text):
        group = match.lastindex or 0
        piece = match[group]
        is_idle = piece in (idle if has_han(piece) else words(idle))
        if is_idle or _SAYS_LITTLE.issuperset(words(piece)):
            continue
        for spelling, option in spellings:
            if (parts or " " not in spelling) and _is_part(piece, spelling):
                options = fits.setdefault(match.span(group), [])
                options += [] if option in options else [option]
    fewest = min(map(len, fits.values()), default=0)
    return [
        Mention(*span, "option", options, {name: options[0] if fewest == 1 else options})
        for span, options in fits.items()
        if len(options) == fewest
    ]


def _is_part(piece: str, spelling: str) -> bool:
    if has_han(piece):
        return piece in spelling
    return any(
        stem(piece) == stem(word)
        or (len(word) >= _SHORTEST_CORRECTED and piece[0] == word[0] and one_slip_apart(piece, word))
        for word in words(spelling)
    )
