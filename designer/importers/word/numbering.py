"""The numbers and bullets that Word puts before paragraphs. They are not in the text, so they are counted."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from designer.importers.word.markup import Element, children, find, number_at, value_at

_LEVELS = range(9)
_ROMAN = (("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))


def _letter(count: int) -> str:
    return chr(ord("a") + (count - 1) % 26) * min((count - 1) // 26 + 1, 4)


def _roman(count: int) -> str:
    sign, worth = next(((sign, worth) for sign, worth in _ROMAN if worth <= count), ("", 0))
    return sign + _roman(count - worth) if sign else ""


def _han(count: int) -> str:
    tens, units = ("零一二三四五六七八九"[digit] for digit in divmod(count, 10))
    return units if count < 10 else f"{tens.strip('一')}十{units.strip('零')}"


# Any other format is shown in digits, which is also how a jump such as “step four” is read.
_FORMATS: tuple[tuple[str, Callable[[int], str]], ...] = (
    ("none", lambda _: ""),
    ("lowerLetter", _letter),
    ("upperLetter", lambda count: _letter(count).upper()),
    ("lowerRoman", _roman),
    ("upperRoman", lambda count: _roman(count).upper()),
    ("decimalEnclosedCircle", lambda count: chr(ord("①") + count - 1) if count <= 20 else f"({count})"),
    ("decimalEnclosedParen", lambda count: f"({count})"),
    ("chinese|taiwanese|japanese|ideographDigital|ideographLegal", _han),
)


@dataclass(frozen=True)
class Mark:
    level: int
    # Such as “2.1” or “第三步”. Empty for a bullet.
    text: str


class Numbering:
    def __init__(self, definitions: Element | None) -> None:
        self._lists = {value_at(each, attribute="numId"): each for each in children(definitions, "num")}
        self._abstracts = {
            value_at(each, attribute="abstractNumId"): each for each in children(definitions, "abstractNum")
        }
        self._by_list_style = {value_at(each, "styleLink"): name for name, each in self._abstracts.items()}
        # Lists with the same abstract definition count as one, unless they say to start again.
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def level_of_style(self, list_id: str, style: str) -> int | None:
        levels = (level for level in _LEVELS if value_at(self._level(list_id, level), "pStyle") == style)
        return next(levels, None)

    def next_mark(self, list_id: str, level: int) -> Mark | None:
        """Counts a paragraph. None if Word shows nothing before it."""
        if (definition := self._level(list_id, level)) is None:
            return None
        counts = self._counts.setdefault(self._abstract_id(list_id), {})
        restart = number_at(self._override(list_id, level), "startOverride")
        if restart is not None and (list_id, level) not in self._begun:
            counts[level] = restart
        else:
            counts[level] = counts[level] + 1 if level in counts else self._start(list_id, level)
        self._begun.add((list_id, level))
        for other in _LEVELS:
            restarts_after = number_at(self._level(list_id, other), "lvlRestart")
            if other < level:
                counts.setdefault(other, self._start(list_id, other))
            elif other > level and (restarts_after is None or level < restarts_after):
                counts.pop(other, None)
        if value_at(definition, "numFmt") == "bullet":
            return Mark(level, "")

        def shown(hole: re.Match[str]) -> str:
            of = int(hole[1]) - 1
            in_digits = find(definition, "isLgl") is not None
            written_as = "" if in_digits else value_at(self._level(list_id, of), "numFmt")
            count = counts.get(of, 1)
            write = next((write for name, write in _FORMATS if re.match(name, written_as)), str)
            return write(count) if 0 < count < 100 else str(count)

        text = re.sub(r"%([1-9])", shown, value_at(definition, "lvlText")[:100]).strip()
        return Mark(level, text) if text else None

    def _abstract_id(self, list_id: str) -> str:
        name = value_at(self._lists.get(list_id), "abstractNumId")
        list_style = value_at(self._abstracts.get(name), "numStyleLink")
        return self._by_list_style.get(list_style, name) if list_style else name

    def _override(self, list_id: str, level: int) -> Element | None:
        return _at_level(children(self._lists.get(list_id), "lvlOverride"), level)

    def _level(self, list_id: str, level: int) -> Element | None:
        if (own := find(self._override(list_id, level), "lvl")) is not None:
            return own
        return _at_level(children(self._abstracts.get(self._abstract_id(list_id)), "lvl"), level)

    def _start(self, list_id: str, level: int) -> int:
        overridden = number_at(self._override(list_id, level), "startOverride")
        start = number_at(self._level(list_id, level), "start") if overridden is None else overridden
        return 1 if start is None else start


def _at_level(elements: list[Element], level: int) -> Element | None:
    return next(
        (each for each in elements[: len(_LEVELS)] if value_at(each, attribute="ilvl") == str(level)), None
    )
