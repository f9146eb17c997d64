"""The words beside a partial match that show it to be of no item: “Mary Smith” is not John Smith."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import date

from designer.text.lexicon import stem
from designer.text.normalize import any_of, has_han
from designer.values import show
from simulator.nlu.entities.dates import find_dates
from simulator.nlu.entities.free_text.surface_patterns import DESCRIBING, GLUE, GLUE_ZH, NAME_ZH
from simulator.nlu.entities.numerals import find_numbers
from simulator.nlu.entities.picks.descriptions import Description, is_titled
from simulator.nlu.entities.picks.offers import Cell, Offer

LEADS_TO_DIGITS = re.compile(r"(?:\bend(?:s|ing)(?: in| with)? |(?:尾号|结尾)[是为]? ?)$")
# Said of an item or done to it, without naming another.
_REMARK = re.compile(
    any_of(
        r"\w{3,}(?:ed|ing|ly)|broken|faulty|defective|stolen|old|new|big|large|medium|small|little|whole|plain"
        r"|(?:dollar|buck|pound|euro)s?|quid|pay|keep|pick|choose|select|swap|add|remove|drop|skip|hate|avoid"
        r"|mate|friend|brother|sister|first|second|third|today|tonight|asap|thx|nah|plus|minus|(?:ca|do|wo|is)nt",
        "[付还]",
    )
)
_ARTICLE = re.compile(r"\b(?:the|an?|my) $")


def with_mismatch(
    text: str, typed: str, part: Description, offer: Offer, known: Collection[str]
) -> Description:
    """The part of a value, or no item if an unknown word stands where the value has another.

    The stems in `known` are the design's own words.
    """
    said = str(part.value)
    is_chinese = has_han(said)
    before = re.search(r"\w$" if is_chinese else r"(?<![\w'])[a-z]{2,}(?= $)", text[: part.start])
    after = re.match(r"\w" if is_chinese else r" [a-z]{2,}(?![\w'])", text[part.end :])
    if before and _is_unknown(before[0], offer, known):
        is_an_adjective = _ARTICLE.search(text[: before.start()]) is not None
        is_a_surname = NAME_ZH.fullmatch(before[0] + said) is not None
        if (is_a_surname or not is_chinese) and all(
            _has_word_beside(cell, said, 0) and (is_an_adjective or _is_a_name(cell)) for cell in part.cells
        ):
            return replace(part, start=before.start(), cells=(), value=typed[before.start() : part.end])
    goes_on = after and _is_unknown(after[0].strip(), offer, known)
    if after and goes_on and all(_has_word_beside(c, said, 2) and _is_a_name(c) for c in part.cells):
        end = part.end + after.end()
        return replace(part, end=end, cells=(), value=typed[part.start : end])
    return part


def find_unknown_digits(text: str, offer: Offer, asked: bool) -> list[Description]:
    """Numbers that no item has: after “ending”, or, if `asked`, as long as those that the items show."""
    shown = " ".join(show(cell.key) for cell in [*offer.cells["text"][:200], *offer.cells["number"][:200]])
    runs = set(re.findall(r"\d{3,}", shown))
    return [
        Description(*match.span(), "word", (), match[0])
        for match in re.finditer(r"(?<![\da-z.,:/-])\d{3,}(?![\da-z]|[.,:/-]\d)", text)
        if runs
        and match[0] not in runs | offer.by_word.keys()
        and (LEADS_TO_DIGITS.search(text[: match.start()]) or (asked and len(match[0]) in map(len, runs)))
    ]


def _is_unknown(word: str, offer: Offer, known: Collection[str]) -> bool:
    if word in GLUE or word in GLUE_ZH or word in DESCRIBING or _REMARK.fullmatch(word) or is_titled(word):
        return False
    if stem(word) in known or (stem(word) in offer.by_word and not has_han(word)):
        return False
    return not (find_numbers(word) or find_dates(word, date(2000, 1, 1), asked=False))


def _has_word_beside(cell: Cell, said: str, side: int) -> bool:
    """Whether the value has a word other than a title before (0) or after (2) the part that was said."""
    parts = str(cell.key).partition(said)
    return bool(parts[1] and re.search(r"[^\W\d]", parts[side])) and not is_titled(parts[side])


def _is_a_name(cell: Cell) -> bool:
    return bool(NAME_ZH.fullmatch(str(cell.key))) or (str(cell.value).istitle() and " " in str(cell.key))
