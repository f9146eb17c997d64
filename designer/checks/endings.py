"""Boxes that end a failed conversation as a success, only because no arrow leaves them."""

from collections.abc import Iterator
from functools import partial

from designer.checks.finding import Finding, Fix, named
from designer.checks.goals import boxes_in_criterion
from designer.checks.paths import inbound_arrows
from designer.checks.results import results_at
from designer.edits import place_of
from designer.edits.mending import mark_as_failure
from designer.model import Arrow, Design
from designer.model.data import BAD_KINDS
from designer.translation import tr

_TROUBLES = frozenset({*BAD_KINDS, "no_plan", "timeout", "gave_up"})


def unmarked_endings(design: Design) -> Iterator[Finding]:
    """An ending that a goal names is meant as a good one."""
    meant = {box for goal in design.goals.values() for box in boxes_in_criterion(design, goal)}
    for name, arrows in inbound_arrows(design).items():
        state = design.flow.states.get(name)
        if state is None or state.kind != "step" or state.next or name in meant or name == design.flow.first:
            continue
        if all(_is_only_for_trouble(design, source, arrow) for source, arrow in arrows):
            message = tr(
                "Only trouble leads to {box}. It has no arrows, so ending there counts as a success.",
                box=named(design, "states", name),
            )
            fix = Fix(tr("Mark it as a failure"), partial(mark_as_failure, state=name))
            yield Finding("unmarked_ending", "warning", place_of("states", name), message, fix)


def _is_only_for_trouble(design: Design, source: str, arrow: Arrow) -> bool:
    results = results_at(design, design.flow.states[source])
    troubles = _TROUBLES.union(*(result.events for result in results if result.kind in BAD_KINDS))
    return bool(arrow.event) and troubles.issuperset(arrow.event)
