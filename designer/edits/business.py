"""Setting the inputs of the business case."""

from decimal import Decimal

from designer.edits.core import Place
from designer.edits.draft import Draft
from designer.edits.measured import mark_measured


def set_value(draft: Draft, place: Place, value: Decimal | None) -> None:
    """None goes back to the default. A range that does not hold the new value goes."""
    old = draft.get(place) or {}
    if value is None:
        draft.put(place, None)
    elif old.get("low", value) <= value <= old.get("high", value):
        draft.put(place, old | {"value": value})
    else:
        draft.put(
            place, {key: each for key, each in old.items() if key not in ("low", "high")} | {"value": value}
        )


def set_end(draft: Draft, place: Place, end: str, number: Decimal | None, shown: dict[str, Decimal]) -> None:
    """`shown` has the value and both ends as they stand, which stay so. A measured value stays measured."""
    estimate = shown | (draft.get(place) or {}) | {end: number}
    draft.put(place, {key: each for key, each in estimate.items() if each is not None})
    draft.still_measured.add(".".join(place))


def set_measured(draft: Draft, place: Place, is_measured: bool, shown: Decimal) -> None:
    """A default that is marked becomes the design's own value."""
    draft.put(place, draft.get(place) or {"value": shown})
    mark_measured(draft, ".".join(place), is_measured)
