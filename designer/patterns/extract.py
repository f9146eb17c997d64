"""Taking some boxes out of a design, with all that they need."""

from collections.abc import Collection

from designer.analysis.references import references
from designer.edits import Draft
from designer.edits.rename import refers_to
from designer.errors import InputError
from designer.i18n import tr
from designer.layout import ANYWHERE
from designer.layout.free_spot import placed_boxes
from designer.layout.stored import as_numbers
from designer.layout.task_views import views_of
from designer.model import Design, Section, validate
from designer.model.builtins import HERE
from designer.values import Document

NEEDS: tuple[Section, ...] = ("intents", "variables", "capabilities", "rules", "tables")


def extract(design: Design, boxes: Collection[str]) -> Design:
    """The boxes as a fragment, with the parts that they refer to.

    Arrows that leave them are dropped. Arrows from anywhere are kept if the “From anywhere” box is among
    them. A task comes along if all its boxes do.
    """
    source = design.document()
    states = {name: state for name, state in source["flow"]["states"].items() if name in boxes}
    if not states:
        raise InputError(tr("Select one or more boxes first."))
    whole = (
        name for name in design.tasks if (inside := design.states_in(name)) and states.keys() >= {*inside}
    )
    tasks = {name: source["tasks"][name] for name in whole}
    for name, state in states.items():
        if design.task_of(name) not in ("", *tasks):
            del state["group"]
        if arrows := _arrows_within(state.pop("next", []), states):
            state["next"] = arrows
    flow = {"start": _entry(design, list(states)), "states": states}
    if ANYWHERE in boxes:
        flow["anywhere"] = _arrows_within(source["flow"].get("anywhere", []), states)
    views = views_of(design, "flow")
    rects = {task: placed_boxes(design, views[task]) for task in set(map(design.task_of, states))}
    layout = {"flow": {name: as_numbers([rects[design.task_of(name)][name].centre]) for name in states}}
    parts = {"language": design.language, "flow": flow, "layout": layout}
    draft = Draft(validate(parts | ({"tasks": tasks} if tasks else {})))
    return with_needs(draft, source)


def with_needs(draft: Draft, source: Document) -> Design:
    """The draft with the parts of the source that it refers to."""
    while needed := _still_needed(draft, source):
        for section, name in needed:
            draft.document.setdefault(section, {})[name] = source[section][name]
    tools = draft.document.get("capabilities", {})
    ordering = {
        n: r
        for n, r in source.get("ordering", {}).items()
        if r.get("first") in tools and r.get("then") in tools
    }
    return validate(draft.document | ({"ordering": ordering} if ordering else {}))


def _arrows_within(arrows: list[Document], states: Collection[str]) -> list[Document]:
    kept = [arrow for arrow in arrows if arrow.get("to") in states]
    for arrow in kept:
        if arrow.get("return_to", HERE) not in (HERE, *states):
            del arrow["return_to"]
        if "except" in arrow:
            arrow["except"] = [name for name in arrow["except"] if name in states]
    return kept


def _entry(design: Design, states: list[str]) -> str:
    """Where a conversation would come in: the start, or else a box that none of the others leads to."""
    if design.flow.first in states:
        return design.flow.first
    if starts := [start for start in map(design.start_of, design.tasks) if start in states]:
        return starts[0]
    from_inside = {a.to for source, a in design.flow.arrows() if source in states and a.to != source}
    from_outside = {a.to for source, a in design.flow.arrows() if source not in states}
    return min(states, key=lambda name: (name in from_inside, name not in from_outside))


def _still_needed(draft: Draft, source: Document) -> list[tuple[Section, str]]:
    found = list(references(draft.document))
    return [
        (section, name)
        for section in NEEDS
        for name in source.get(section, {})
        if name not in draft.document.get(section, {})
        and any(refers_to(draft, reference, section, name) for reference in found)
    ]
