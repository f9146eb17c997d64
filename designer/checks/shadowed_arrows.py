"""Check for shadowed arrows: those that are never taken, because an earlier one always is."""

from collections.abc import Iterator
from functools import partial

from designer.analysis.reachability import escapes_at
from designer.checks.finding import Finding, Fix, named
from designer.edits import Draft, Place, arrows_of
from designer.i18n import tr
from designer.model import Arrow, Design


def hidden_arrows(design: Design) -> Iterator[Finding]:
    for name, state in design.flow.states.items():
        if not state.leads_on or not state.next:
            continue
        # One with only a condition fires once, and so hides nothing for good.
        escapes = [arrow for arrow in escapes_at(design, name) if arrow.event or not arrow.when]
        for position, arrow in enumerate(state.next):
            place = (*arrows_of(name), arrow.id or str(position))
            source, target = (named(design, "states", end) for end in (name, arrow.to))
            before = (
                n for n, other in enumerate(state.next[:position]) if not other.plain and _hides(other, arrow)
            )
            if escape := next((other for other in escapes if _hides(other, arrow)), None):
                at = (*arrows_of(None), escape.id or str(design.flow.anywhere.index(escape)))
                message = tr(
                    "The arrow from {source} to {target} is never taken: the one from anywhere to "
                    "{other} comes first.",
                    source=source,
                    target=target,
                    other=named(design, "states", escape.to),
                )
                fix = Fix(
                    tr("Make this box an exception to that arrow"), partial(_exempt, escape=at, state=name)
                )
                yield Finding("hidden_arrow", "warning", place, message, fix)
            elif not arrow.plain and (first := next(before, None)) is not None:
                other = state.next[first]
                message = tr(
                    "The arrow from {source} to {target} is never taken: the one to {other} comes first.",
                    source=source,
                    target=target,
                    other=named(design, "states", other.to),
                )
                narrower = not _hides(arrow, other)
                fix = Fix(
                    tr("Try it first") if narrower else tr("Delete it"),
                    partial(_move, place=place, to=first if narrower else None),
                )
                yield Finding("hidden_arrow", "warning", place, message, fix)


def _hides(earlier: Arrow, later: Arrow) -> bool:
    events_covered = not earlier.event or (bool(later.event) and set(later.event) <= set(earlier.event))
    return events_covered and earlier.when in ("", later.when)


def _exempt(draft: Draft, escape: Place, state: str) -> None:
    draft.put((*escape, "except"), [*draft.need(escape).get("except", []), state])


def _move(draft: Draft, place: Place, to: int | None) -> None:
    arrow = draft.need(place)
    draft.put(place, None)
    if to is not None:
        draft.put(place, arrow, to)
