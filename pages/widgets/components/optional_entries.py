"""Mappings of a design that exist only while they hold a field, such as a channel's own limits."""

from collections.abc import Callable
from dataclasses import dataclass

from designer.edits import Draft, Place


@dataclass(frozen=True)
class OptionalEntries:
    """The mappings between `owner` and a form's place: made with the first field, removed with the last."""

    owner: Place = ()
    # The names of mappings that mean something even when they are empty.
    kept: tuple[str, ...] = ()
    only_if: Callable[[Draft], bool] = lambda _: True

    def around(self, place: Place, work: Callable[[Draft], object], draft: Draft) -> None:
        draft.need(self.owner)
        depths = range(len(self.owner) + 1, len(place) + 1) if self.only_if(draft) else ()
        holders = [place[:depth] for depth in depths]
        for holder in holders:
            if draft.get(holder) is None:
                draft.put(holder, {})
        work(draft)
        for holder in reversed(holders):
            if draft.get(holder) == {} and holder[-1] not in self.kept:
                draft.put(holder, None)
