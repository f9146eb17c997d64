"""Filling in the `%name%` placeholders of draw.io's labels and tooltips."""

import re
from collections.abc import Mapping

_PLACEHOLDER = re.compile(r"(%?)%(date\{[^{}%]{0,60}\}|[^%{}\"'=;<>\n]{1,80})%")
_NAME = re.compile(r"[^\W\d][\w.:-]*|date\{.*")
# Far more than a box can show. Without it, a short file could fill to gigabytes.
_MOST_FILLED = 2_000


class Placeholders:
    """The values that one cell can see, and a record of the names that it asked for."""

    def __init__(self, values: Mapping[str, str]) -> None:
        self.values = values
        self.used: set[str] = set()
        self.unfilled: list[str] = []
        self.room = _MOST_FILLED

    def fill(self, text: str) -> str:
        return _PLACEHOLDER.sub(self._replace, text)

    def value(self, name: str) -> str | None:
        found = None if name in ("label", "tooltip") else self.values.get(name)
        if found is None or len(found) > self.room:
            self.unfilled += [f"%{name}%"] if _NAME.fullmatch(name) else []
            return None
        self.used.add(name)
        self.room -= len(found)
        return found

    def _replace(self, match: re.Match[str]) -> str:
        escaped, name = match.groups()
        found = None if escaped else self.value(name)
        return f"%{name}%" if found is None else found
