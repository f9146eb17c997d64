"""Every change to a design is an edit: a place, the value expected there, and the value to put there."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from designer.errors import InputError
from designer.i18n import tr, tr_noop, trc
from designer.model import Design, validate
from designer.values import Document, Value, show

Place = tuple[str, ...]

_SECTIONS = (
    "rules",
    "variables",
    "intents",
    "capabilities",
    "goals",
    "constraints",
    "personas",
    "scenarios",
    "ordering",
    "knowledge",
    "channels",
    "agents",
    "tasks",
)
_TABLE = ("tables", "*")
_ARROW_LISTS = [("flow", "anywhere"), ("flow", "states", "*", "next")]
# Holders appear with their first entry and go with their last.
_HOLDERS = [
    *((name,) for name in (*_SECTIONS, "charter", "settings", "repair", "tables", "review", "layout")),
    *_ARROW_LISTS,
    ("capabilities", "*", "outcomes"),
    ("capabilities", "*", "retry"),
    *(("capabilities", "*", name) for name in ("takes", "gives", "samples")),
    *(("capabilities", "*", "samples", "*", name) for name in ("given", "force", "returns")),
    ("look",),
    ("business",),
    ("business", "mix"),
    ("review", "*"),
    ("layout", "flow"),
    ("layout", "goals"),
    ("layout", "routes"),
    ("layout", "notes"),
]
# Parts are made and deleted on purpose, and their fields are edited one by one.
_PARTS = [
    (),
    ("flow",),
    ("flow", "states"),
    ("flow", "states", "*"),
    ("settings", "resume"),
    ("review", "remarks", "*"),
    ("layout", "notes", "*"),
    *(("capabilities", "*", name, "*") for name in ("outcomes", "takes", "gives", "samples")),
    *((name, "*") for name in _SECTIONS if name != "rules"),
    *((*arrows, "*") for arrows in _ARROW_LISTS),
]


@dataclass(frozen=True)
class Edit:
    """A compare-and-set at one place.

    None means absent, and an arrow is addressed by its id. `position` orders a new entry among its siblings.
    In a table, `old` and `new` are only the rows that differ, and `position` is that of the first.
    """

    place: Place
    old: Value
    new: Value
    position: int | None = None

    @property
    def is_splice(self) -> bool:
        return _is(self.place, [_TABLE]) and None not in (self.old, self.new, self.position)


class ClashError(InputError):
    """An edit conflict: the design is not as the edit expects."""


def value_at(document: Document, place: Place) -> Value:
    value: Any = document
    for key in place:
        value = _entries(value).get(key)
    return value


def apply_edits(design: Design, edits: Sequence[Edit]) -> Design:
    """All of the edits or none: a clash or an invalid result raises, and `design` is never changed."""
    document = design.document()
    for edit in edits:
        apply_edit(document, edit)
    return validate(document)


def apply_edit(document: Document, edit: Edit) -> None:
    found = value_at(document, edit.place)
    if edit.is_splice and found is not None:
        found = found[edit.position :][: len(edit.old)]
    if found != edit.old and (edit.is_splice or found != edit.new):
        if found is None:
            raise removed_meanwhile()
        message = (
            tr_noop("Someone changed {part} meanwhile, so this change was not made.")
            if isinstance(found, dict | list)
            else tr_noop(
                "Something in {part} was changed to “{value}” meanwhile, so this change was not made."
            )
        )
        raise ClashError(tr(message, part=_labelled_part(document, edit.place), value=show(found)[:80]))
    overwrite(document, edit)


def overwrite(document: Document, edit: Edit) -> None:
    """Makes an edit without looking at what is there."""
    if edit.is_splice:
        first = edit.position or 0
        value_at(document, edit.place)[first : first + len(edit.old)] = deepcopy(edit.new)
    else:
        put(document, edit.place, deepcopy(edit.new), edit.position)


def removed_meanwhile() -> ClashError:
    """The conflict for a deleted part. It names nothing: the label is gone, and users do not know ids."""
    return ClashError(tr("What this change is about was removed meanwhile, so it was not made."))


def _labelled_part(document: Document, place: Place) -> str:
    holders = (value_at(document, place[:depth]) for depth in range(len(place), 0, -1))
    labels = (holder.get("label") for holder in holders if isinstance(holder, dict))
    return next(
        (f"“{label}”" for label in labels if label and isinstance(label, str)), trc("place", "the design")
    )


def put(document: Document, place: Place, value: Value, position: int | None = None) -> None:
    above, key = place[:-1], place[-1]
    holder = value_at(document, above)
    if holder is None:
        if value is None:
            return
        if not _is(above, _HOLDERS):
            raise removed_meanwhile()
        holder = [] if _is(above, _ARROW_LISTS) else {}
        put(document, above, holder)
    if isinstance(holder, dict) and value is not None and (position is None or key in holder):
        holder[key] = value
        return
    entries = _entries(holder)
    if position is None or key in entries:
        position = list(entries).index(key) if key in entries else len(entries)
    pairs = [pair for pair in entries.items() if pair[0] != key]
    if value is not None:
        pairs.insert(position, (key, value))
    holder.clear()
    if isinstance(holder, list):
        holder.extend(arrow for _, arrow in pairs)
    else:
        holder.update(pairs)
    if not holder and _is(above, _HOLDERS):
        put(document, above, None)


def difference(before: Document, after: Document) -> list[Edit]:
    """The smallest edits that turn one document into the other."""
    return list(_difference((), before, after))


def _difference(place: Place, before: Value, after: Value) -> Iterator[Edit]:
    old, new = _entries(before), _entries(after)
    yield from (Edit((*place, key), value, None) for key, value in old.items() if _gone(place, key, new))
    keeps_order = _is(place, _ARROW_LISTS)
    order = [key for key in old if key in new] if keeps_order else []
    emptied = {key: None for key in old if key not in new and _is((*place, key), _HOLDERS)}
    for position, key in enumerate(new | emptied):
        here, was, now = (*place, key), old.get(key), new.get(key)
        if keeps_order and was is not None and order[0] != key:
            yield from (Edit(here, was, None), Edit(here, None, now, position))
        elif was == now:
            pass
        elif _is(here, [_TABLE]) and was is not None and now is not None:
            yield _splice(here, was, now)
        elif _is(here, _HOLDERS) or (_is(here, _PARTS) and was is not None):
            yield from _difference(here, was, now)
        else:
            yield Edit(here, was, now, position if was is None else None)
        if key in order:
            order.remove(key)


def _splice(place: Place, old: list[Value], new: list[Value]) -> Edit:
    """Every edit is stored twice, so one to a cell must not hold its whole table."""
    first = _rows_in_common(old, new)
    last = _rows_in_common(old[first:][::-1], new[first:][::-1])
    return Edit(place, old[first : len(old) - last], new[first : len(new) - last], first)


def _rows_in_common(old: list[Value], new: list[Value]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((count for count, (was, now) in pairs if was != now), min(len(old), len(new)))


def _gone(place: Place, key: str, remaining: dict[str, Value]) -> bool:
    return key not in remaining and not _is((*place, key), _HOLDERS)


def _entries(holder: Value) -> dict[str, Value]:
    if isinstance(holder, list):
        return {arrow.get("id") or str(n): arrow for n, arrow in enumerate(holder) if isinstance(arrow, dict)}
    return holder if isinstance(holder, dict) else {}


def _is(place: Place, patterns: Sequence[Place]) -> bool:
    return any(
        len(place) == len(pattern) and all(p in ("*", key) for p, key in zip(pattern, place, strict=True))
        for pattern in patterns
    )
