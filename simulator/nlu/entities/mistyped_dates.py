"""Reads dates whose weekday or month has a typo: “Fridya”, “8 Jnuary”."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from designer.model.date_format import MONTHS, WEEKDAYS
from designer.text.normalize import one_slip_apart
from simulator.nlu.entities.span import Mention

_DATE_WORDS = [w.lower() for w in (*WEEKDAYS["en"], *MONTHS["en"], "tomorrow", "yesterday") if len(w) > 4]
_LONG_WORD = re.compile(r"(?<![\w@.-])[a-z]{5,10}(?![\w@])")
# Up to this length, a changed letter is likely to make a name: Frida, Munday, Marcy.
_SHORT = 6


def despite_typos(find: Callable[[str], list[Mention]], text: str) -> list[Mention]:
    """What `find` finds once the date words of a folded text are spelled right, at their places in it."""
    slips = [(word, meant) for word in _LONG_WORD.finditer(text) if (meant := _date_word(word[0]))]
    if not slips:
        return find(text)
    places = list(range(len(text) + 1))
    for word, meant in reversed(slips):
        text = text[: word.start()] + meant + text[word.end() :]
        places[word.start() : word.end()] = [word.start()] * len(meant)
    return [replace(found, start=places[found.start], end=places[found.end]) for found in find(text)]


@lru_cache(maxsize=4096)
def _date_word(typed: str) -> str:
    for meant in _DATE_WORDS:
        is_near = typed[0] == meant[0] and not typed.startswith(meant) and one_slip_apart(typed, meant)
        if is_near and (len(meant) > _SHORT or set(typed) == set(meant)):
            return meant
    return ""
