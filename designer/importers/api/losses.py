"""What a file holds that its design does not, grouped by kind."""

from collections.abc import Container, Iterable
from itertools import islice

from designer.i18n import commas, tr, tr_noop
from designer.importers.api.texts import one_line

NO_ROOM = tr_noop("Operations that did not fit into one design, so pick those that you need")
NO_PLACE = tr_noop("Details that a tool has no place for")
UNREADABLE = tr_noop("Entries that could not be read")
CREDENTIALS = tr_noop("Sign-in details, which never go into a design")

# What matters most is told first, and what nearly every file has last.
_RANKS = {NO_ROOM: -1, CREDENTIALS: 1, NO_PLACE: 2}
_SHOWN, _PLACES_SHOWN = 10, 2


class Losses:
    def __init__(self) -> None:
        # By kind, which is a message for `tr`, each thing with the places where it stands.
        self._lost: dict[str, dict[str, dict[str, None]]] = {}

    def add(self, kind: str, thing: str, place: str = "") -> None:
        places = self._lost.setdefault(kind, {}).setdefault(one_line(thing, 80), {})
        if place:
            places[place] = None

    def add_unread(self, keys: Iterable[str], read: Container[str], place: str = "") -> None:
        for key in keys:
            if key not in read:
                self.add(NO_PLACE, key, place)

    def extend(self, other: "Losses") -> None:
        for kind, things in other._lost.items():
            for thing, places in things.items():
                self._lost.setdefault(kind, {}).setdefault(thing, {}).update(places)

    def sentences(self) -> list[str]:
        told = []
        for kind, things in sorted(self._lost.items(), key=lambda entry: _RANKS.get(entry[0], 0)):
            named = [_placed(thing, places) for thing, places in islice(things.items(), _SHOWN)]
            told.append(tr("{loss}: {places}.", loss=tr(kind), places=_some(named, len(things))))
        return told


def _placed(thing: str, places: dict[str, None]) -> str:
    listed = _some(list(islice(places, _PLACES_SHOWN)), len(places))
    return tr("“{thing}” ({places})", thing=thing, places=listed) if places else f"“{thing}”"


def _some(shown: list[str], total: int) -> str:
    more = total - len(shown)
    return tr("{places} and {count} more", places=commas(shown), count=more) if more else commas(shown)
