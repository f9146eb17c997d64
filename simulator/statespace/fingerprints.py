"""Short hashable stand-ins for lists, records and a table's changes."""

from collections.abc import Hashable
from hashlib import blake2b

from designer.expressions.tables import RowChange
from designer.values import Value
from simulator.kernel import ConversationState

_LONGEST_TEXT = 200
_MOST_ITEMS_HELD = 500_000


class Fingerprints:
    """Each is made once for an object, since states share their values and never change one in place."""

    def __init__(self) -> None:
        # The object is held so that no other can take its id.
        self._known: dict[int, tuple[object, str]] = {}
        self._items_held = 0

    def __call__(self, value: Value) -> Hashable:
        # `True` would otherwise be the same key as the number 1.
        return (self._text(value),) if isinstance(value, list | tuple | dict | bool) else value

    def of_values(self, moment: ConversationState) -> Hashable:
        """Stands for all of a conversation's variables, and its changes to tables."""
        values = tuple((name, self(value)) for name, value in moment.variables.items())
        return values, tuple((name, self(list(rows))) for name, rows in moment.table_changes.items())

    def _text(self, value: object) -> str:
        if known := self._known.get(id(value)):
            return known[1]
        if isinstance(value, list | tuple):
            text = f"[{','.join(map(self._text, value))}]"
        else:
            text = repr((value.position, value.after) if isinstance(value, RowChange) else value)
        if len(text) > _LONGEST_TEXT:
            text = blake2b(text.encode(errors="surrogatepass"), digest_size=16).hexdigest()
        if self._items_held > _MOST_ITEMS_HELD:
            self._known, self._items_held = {}, 0
        self._known[id(value)] = (value, text)
        self._items_held += 10 + (len(value) if isinstance(value, list | tuple) else 0)
        return text
