"""Putting a fragment into a design: fresh ids, free space, and arrows to join it on."""

from designer.edits import Draft, arrows_of, id_for, place_of, rename
from designer.edits.draft import RESERVED_IDS, free_arrow_ids
from designer.edits.fixes import insert_before
from designer.errors import InputError
from designer.i18n import tr
from designer.layout import ANYWHERE
from designer.layout.geometry import Point
from designer.model import Design, Section, validate
from designer.model.flow import MAX_STATES
from designer.model.tables import columns_of
from designer.patterns.extract import NEEDS, extract
from designer.patterns.position import place
from designer.values import Value


def insert(
    draft: Draft,
    fragment: Design,
    after: str | None = None,
    near: Point | None = None,
    share: bool = True,
    task: str = "",
) -> list[str]:
    """Inserts a fragment and returns the new boxes. With `share`, matching variables and tools are reused.

    The boxes join the `task`. Without one they stay outside the design's tasks, and bring their own.
    """
    if len(draft.design.flow.states) + len(fragment.flow.states) > MAX_STATES:
        raise InputError(
            tr("A design can have at most {most} boxes, so these were not added.", most=f"{MAX_STATES:,}")
        )
    task = task or draft.design.task_of(after or "")
    fragment = _with_free_ids(_without_tasks(fragment) if task else fragment, draft.design, share)
    document = fragment.document()
    for section in NEEDS:
        for name, part in document.get(section, {}).items():
            draft.document.setdefault(section, {}).setdefault(name, part)
    heard = {each.intent for each in draft.design.tasks.values()}
    for name, part in document.get("tasks", {}).items():
        # An intent can start only one task.
        draft.put(("tasks", name), {key: v for key, v in part.items() if key != "intent" or v not in heard})
    for name, rule in document.get("ordering", {}).items():
        if rule not in (ours := draft.document.setdefault("ordering", {})).values():
            ours[id_for(name, ours)] = rule
    states, arrow_ids = document["flow"]["states"], free_arrow_ids(draft.arrow_places())
    for name, state in states.items():
        for arrow in state.get("next", []):
            arrow["id"] = next(arrow_ids)
        draft.put(place_of("states", name), state)
        if task or state.get("group") in draft.design.tasks:
            draft.put((*place_of("states", name), "group"), task or None)
    answered = [(arrow.event, arrow.when) for arrow in draft.design.flow.anywhere]
    for arrow in document["flow"].get("anywhere", []):
        if (arrow.get("event", []), arrow.get("when", "")) not in answered:
            draft.add_arrow(None, **arrow | {"id": next(arrow_ids)})
    if not draft.design.flow.states:
        draft.put(("flow", "start"), fragment.flow.first)
    place(draft, fragment, after, near, task)
    if after is not None:
        _join(draft, fragment, after)
    return list(states)


def _without_tasks(fragment: Design) -> Design:
    """Its boxes alone, with no intent that only started one of its tasks."""
    plain = validate({key: part for key, part in fragment.document().items() if key != "tasks"})
    return extract(plain, {ANYWHERE, *plain.flow.states}) if fragment.tasks else fragment


def _with_free_ids(fragment: Design, design: Design, share: bool) -> Design:
    draft = Draft(fragment)
    sections: tuple[Section, ...] = ("states", "tasks", *NEEDS)
    for section in sections:
        theirs = design.section(section)
        taken = {*theirs, *fragment.section(section), *RESERVED_IDS.get(section, ())}
        groups = {state.group for state in design.flow.states.values() if section == "tasks"}
        taken |= groups | {state.group for state in fragment.flow.states.values() if section == "tasks"}
        for name, part in fragment.section(section).items():
            if _stands_for(section, theirs[name], part, share) if name in theirs else name not in groups:
                continue
            taken.add(fresh := id_for(name, taken))
            if section not in ("rules", "tables") and not part.label:
                draft.put((*place_of(section, name), "label"), name)
            rename(draft, section, name, fresh)
    return validate(draft.document)


def _stands_for(section: Section, theirs: Value, ours: Value, share: bool) -> bool:
    """Whether the design's part of the same id can do the job of the fragment's."""
    match section:
        case "rules":
            return bool(theirs == ours)
        case "tables":
            return share and (not theirs or {*columns_of(theirs)} >= {*columns_of(ours)})
        case "intents":
            return bool(theirs.label == ours.label)
        case "variables":
            return share and (theirs.label, theirs.type) == (ours.label, ours.type)
        case "capabilities":
            is_alike = (theirs.label, theirs.operation) == (ours.label, ours.operation)
            return share and is_alike and theirs.outcomes.keys() >= ours.outcomes.keys()
    return False


def _join(draft: Draft, fragment: Design, box: str) -> None:
    """Connects the fragment to a box. One with a single exit is spliced in after it, or before an end."""
    draft.need(place_of("states", box))
    state, entry = draft.design.flow.states[box], fragment.flow.first
    loose = [name for name, each in fragment.flow.states.items() if each.leads_on and not each.next]
    plain = [arrow for arrow in state.next if arrow.plain]
    if not state.leads_on:
        if len(loose) != 1:
            label = draft.design.label_of("states", box)
            raise InputError(
                tr("Nothing can come after “{label}”. Select another box, or none.", label=label)
            )
        insert_before(draft, box, entry)
        draft.add_arrow(loose[0], to=box)
    elif len(loose) == len(plain) == 1:
        draft.put((*arrows_of(box), plain[0].id, "to"), entry)
        draft.add_arrow(loose[0], to=plain[0].to)
    else:
        draft.add_arrow(box, to=entry)
