"""A file's names and descriptions as text that a design can hold."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Any

from designer.importers.api.credentials import without_keys
from designer.importers.charts.markup import printable
from designer.values import shortened

# A long text is first cut with room to spare, so that no key is cut in two and so missed.
_SPARE = 200
_WORD_BREAK = re.compile(r"[\W_]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def plain(data: Any, most: int) -> str:
    """Text or a number as printable text with no key in it. Anything else is nothing."""
    if not isinstance(data, str | Decimal):
        return ""
    return _cleaned(str(data)[: most + _SPARE], most)


@lru_cache(maxsize=2048)
def _cleaned(text: str, most: int) -> str:
    return shortened(without_keys(printable(text)).strip(), most)


def one_line(data: Any, most: int) -> str:
    return " ".join(plain(data, most).split())


def as_label(name: str) -> str:
    """`findPetByID` as “Find pet by ID”."""
    words = [word for word in _WORD_BREAK.split(name) if word]
    label = " ".join(word if word.isupper() and not name.isupper() else word.lower() for word in words)
    return label[:1].upper() + label[1:] or name
