"""Transcripts in JSON or JSON Lines as a table, with a row for each turn and a column for each field."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.columns import MAX_COLUMNS, Role, quoted
from designer.importers.sheets import Rows
from designer.model.error_messages import library_phrase
from simulator.scenarios.transcripts.columns import CONVERSATION, SPEAKER

_TURNS = re.compile("turns|messages|conversations?|dialog(ue)?s?|utterances|对话|消息|轮次")  # not shown
_NAME = "conversation"
_DEEPEST = 5
# Each turn gets a cell for every field that any turn has.
_MOST_CELLS = 5_000_000


@dataclass(frozen=True)
class JsonTable:
    rows: Rows
    # Where each row stands in the file, by its number.
    places: list[str]
    left_out: list[str]


def json_table(text: str) -> JsonTable:
    finder, values = _TurnFinder(), list(_values(text))
    if len(values) == 1 and isinstance(items := values[0][1], list):
        finder.look_in_items(items, 0)
    else:
        for place, value in values:
            finder.look_in(value, place, "", 0)
    fields = list(dict.fromkeys(field for turn in finder.turns for field in turn))
    if not fields:
        raise InputError(tr("It is empty."))
    if len(fields) > MAX_COLUMNS or len(fields) * len(finder.turns) > _MOST_CELLS:
        raise InputError(tr("The turns have too many different fields: {count:,}.", count=len(fields)))
    rows = [fields, *([turn.get(field, "") for field in fields] for turn in finder.turns)]
    left_out = [
        tr("{place}: the field “{name}” is not used.", place=place, name=quoted(_storable(name)))
        for name, place in finder.unused.items()
    ]
    return JsonTable(list(enumerate(rows)), ["", *finder.places], left_out)


def _values(text: str) -> Iterator[tuple[str, Any]]:
    decoder, line, at = json.JSONDecoder(strict=False), 1, 0
    while start := re.compile(r"[^\s,]").search(text, at):
        line += text.count("\n", at, start.start())
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            cause = (
                library_phrase(error.msg)
                if isinstance(error, json.JSONDecodeError)
                else tr("it is too deep or too long")
            )
            raise InputError(
                tr("Line {line}: this is not valid JSON ({cause}).", line=line, cause=cause)
            ) from None
        yield tr("Line {line}", line=line), value
        line += text.count("\n", start.start(), at)


class _TurnFinder:
    """Goes down through whatever wraps the turns. The nearest list around a turn is its conversation."""

    def __init__(self) -> None:
        self.turns: list[dict[str, str]] = []
        self.places: list[str] = []
        # The first place of each field that stands beside a list of turns.
        self.unused: dict[str, str] = {}
        self._seen: Counter[str] = Counter()

    def look_in(self, value: Any, place: str, name: str, depth: int) -> None:
        if depth > _DEEPEST:
            raise InputError(tr("{place}: it is nested too deeply.", place=place))
        if isinstance(value, list):
            self._look_in_list(value, place, name, depth)
        elif not isinstance(value, dict):
            self._add(value, place, name)
        elif _is_an_index(value):
            for key, each in value.items():
                self.look_in(each, f"“{quoted(_storable(key))}”", key, depth + 1)
        elif (inner := _list_in(value)) is not None:
            own = _field(value, CONVERSATION)
            for key in value:
                if key not in (inner, own):
                    self.unused.setdefault(key, place)
            self._look_in_list(value[inner], place, name if own is None else _cell(value[own]), depth + 1)
        else:
            self._add(value, place, name)

    def _look_in_list(self, items: list[Any], place: str, name: str, depth: int) -> None:
        is_bare = not name and not any(_field(item, CONVERSATION, loosely=False) for item in items)
        if (name or is_bare) and all(map(_is_a_turn, items)):
            self._seen[name := name or place] += 1
            name += f" ({self._seen[name]})" if self._seen[name] > 1 else ""
            for item in items:
                self._add(item, place, name)
        else:
            self.look_in_items(items, depth + 1)

    def look_in_items(self, items: list[Any], depth: int) -> None:
        """Each is a conversation, or a turn that may name its own."""
        for number, item in enumerate(items, 1):
            place = tr("Item {number}", number=number)
            if _is_a_turn(item):
                self._add(item, place, "")
            else:
                self.look_in(item, place, "", depth)

    def _add(self, turn: Any, place: str, conversation: str) -> None:
        if not isinstance(turn, dict):
            turn = {str(n): each for n, each in enumerate(turn if isinstance(turn, list) else [turn], 1)}
        cells = dict(_cells(turn, "", 0))
        if conversation:
            others = {
                key: cell
                for key, cell in cells.items()
                if not re.fullmatch(CONVERSATION.headings[0], _plain(key))
            }
            cells = {_NAME: _storable(conversation), **others}
        self.turns.append(cells)
        self.places.append(place)


def _is_an_index(record: dict[str, Any]) -> bool:
    """Conversations under their ids."""
    return all(re.search(r"\d", key) and isinstance(value, list | dict) for key, value in record.items())


def _is_a_turn(item: Any) -> bool:
    if isinstance(item, list):
        return not any(isinstance(each, list | dict) for each in item)
    return not isinstance(item, dict) or _list_in(item) is None


def _list_in(record: dict[str, Any]) -> str | None:
    """The field that holds turns or conversations. A turn's own lists hold its parts or annotations."""
    lists = [key for key, value in record.items() if isinstance(value, list)]
    named = [key for key in lists if _TURNS.fullmatch(_plain(key))]
    if not named and not (lists and _field(record, SPEAKER)):
        named = [key for key in lists if any(isinstance(item, list | dict) for item in record[key])]
    return max(named, key=lambda key: len(record[key]), default=None)


def _field(record: Any, role: Role, loosely: bool = True) -> str | None:
    keys = (
        [k for k, value in record.items() if not isinstance(value, list)] if isinstance(record, dict) else []
    )
    patterns = role.headings if loosely else role.headings[:2]
    return next((key for pattern in patterns for key in keys if re.fullmatch(pattern, _plain(key))), None)


def _cells(record: dict[str, Any], prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict) and depth < 2:
            yield from _cells(value, f"{prefix}{key}.", depth + 1)
        else:
            yield _storable(prefix + key), _cell(value)


def _cell(value: Any) -> str:
    """A message may come in parts, of which those with a text count."""
    parts = value if isinstance(value, list) else [value]
    texts = (part.get("text", "") if isinstance(part, dict) else part for part in parts)
    return _storable(" ".join(str(text) for text in texts if isinstance(text, str | int | float))).strip()


def _storable(text: str) -> str:
    """The text in NFC, without the lone surrogates that JSON allows and nothing can store."""
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


@lru_cache(1024)
def _plain(key: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", key[:80])).casefold()
