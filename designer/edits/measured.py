"""The design's `measured` list: places whose values come from real data. A mark lapses when they change.

A place is a path with dots, in which `*` stands for every entry of a list or mapping.
"""

from collections.abc import Iterator

from designer.edits.draft import Draft
from designer.values import Document, Value

# The places for the customers as a whole.
MIX, WORDING = "personas.*.weight", "personas.*.says"

_MARKS = ("measured",)


def mark_measured(draft: Draft, place: str, is_measured: bool = True) -> None:
    others = [each for each in draft.get(_MARKS) or [] if each != place]
    draft.put(_MARKS, sorted([*others, place]) if is_measured else others or None)
    draft.still_measured.add(place)


def lapse_marks(draft: Draft) -> None:
    """Drops the marks on what the draft has changed or deleted, unless it marked them itself."""
    marks = draft.get(_MARKS) or []
    earlier = set(draft.design.measured).intersection(marks) - draft.still_measured
    before = draft.design.document() if earlier else {}
    lapsed = {mark for mark in earlier if _marked(before, mark) != _marked(draft.document, mark)}
    if lapsed:
        draft.put(_MARKS, [mark for mark in marks if mark not in lapsed] or None)


def move_marks(draft: Draft, old: str, new: str) -> None:
    """After the part at the place `old` was renamed. That changes no figure, so every mark stays."""
    if marks := draft.get(_MARKS):
        moved = [new + mark[len(old) :] if f"{mark}.".startswith(f"{old}.") else mark for mark in marks]
        draft.put(_MARKS, moved)
        draft.still_measured.update(moved)


def _marked(document: Document, mark: str) -> list[Value]:
    """The mix is a measure of requests, so it covers what the personas want."""
    return [*_values(document, mark), *(_values(document, "personas.*.wants") if mark == MIX else ())]


def _values(holder: Value, path: str) -> Iterator[Value]:
    """Where the path leads nowhere it gives the rest of the path, so that a deleted part is a change."""
    if not path:
        yield holder
        return
    entries = dict(enumerate(holder)) if isinstance(holder, list) else holder
    entries = entries if isinstance(entries, dict) else {}
    if path.partition(".")[0] == "*":
        for entry in entries.values():
            yield from _values(entry, path[2:])
        return
    # An id may have a dot in it.
    key = max((str(key) for key in entries if f"{path}.".startswith(f"{key}.")), key=len, default="")
    yield from _values(entries[key], path[len(key) + 1 :]) if key in entries else [path]
