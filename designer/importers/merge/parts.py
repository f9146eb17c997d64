"""Fitting one design's parts into another: which are shared, and which get a new id."""

import re
from collections.abc import Container
from itertools import chain, count

from designer.edits import Draft, id_for, place_of, rename
from designer.edits.draft import RESERVED_IDS
from designer.expressions.labels import label_key
from designer.i18n import tr
from designer.model import Design, Section, validate
from designer.model.builtins import BUILT_IN_INTENTS
from designer.values import Document, Value

# A variable is shared whatever these say, since they do not change what it can hold.
_ONLY_DESCRIBE = ("label", "note", "examples", "taught", "prompt", "synonyms")
_REFERRED_TO_FIRST: tuple[Section, ...] = ("rules", "tables", "variables", "capabilities")
_NUMBERED = re.compile(r" \(\d+\)$")


def free_label(label: str, taken: Container[str]) -> str:
    """`taken` holds `label_key`s."""
    labels = chain([label], (f"{label} ({number})" for number in count(2)))
    return next(each for each in labels if label_key(each) not in taken)


def intents_by_label(design: Design) -> dict[str, str]:
    """By `label_key`. An intent also goes by its id, and by the name of the task that it starts."""
    tasks = {design.label_of("tasks", name): task.intent for name, task in design.tasks.items()}
    known = [
        *((name, name) for name in design.intents),
        *((label, intent) for label, intent in tasks.items() if intent in design.intents),
        *((design.event_label(name), name) for name in design.intents),
    ]
    return {label_key(label): name for label, name in known}


def fitted(source: Design, design: Design, notes: list[str]) -> Design:
    """The source with new ids, so that a part has one of the design's ids only if it is that part."""
    draft, theirs = Draft(source), Draft(design)
    _match_intents(draft, design)
    groups = {state.group for state in design.flow.states.values()}
    own: dict[Section, set[str]] = {"states": set(design.flow.states), "tasks": {*design.tasks, *groups}}
    for section, taken in own.items():
        for name in [name for name in draft.parts(section) if name in taken]:
            _rename_away(draft, section, name, taken)
    for section in _REFERRED_TO_FIRST:
        # A new id changes the parts that refer to it, and then they may differ too.
        while clashes := _clashes(draft, theirs, section):
            for name in clashes:
                if twin := _twin(draft, theirs, section, name):
                    _change_id(draft, section, name, twin)
                else:
                    _rename_away(draft, section, name, set(theirs.parts(section)))
    _tell_apart(draft, design, "tasks", notes)
    _tell_apart(draft, design, "capabilities", notes)
    return validate(draft.document)


def add_parts(draft: Draft, source: Design, left_out: list[str]) -> None:
    """All but the boxes and tasks of a source that has been `fitted`."""
    document = source.document()
    for section in _REFERRED_TO_FIRST:
        for name, part in document.get(section, {}).items():
            draft.document.setdefault(section, {}).setdefault(name, part)
    for key in ("ordering", "knowledge"):
        for name, part in document.get(key, {}).items():
            if part not in (ours := draft.document.setdefault(key, {})).values():
                ours[id_for(name, ours)] = part
    add_intents(draft, document.get("intents", {}), left_out)


def add_intents(draft: Draft, intents: Document, left_out: list[str]) -> None:
    """An intent that the design has gets the new phrases. A phrase of another intent stays with that one."""
    design = draft.design
    owners = {label_key(text): name for name, intent in design.intents.items() for text in intent.examples}
    for name, intent in intents.items():
        ours = draft.document.setdefault("intents", {}).setdefault(name, intent | {"examples": []})
        known = set(map(label_key, ours.get("examples", [])))
        for text in intent.get("examples", []):
            if (key := label_key(text)) in known:
                continue
            if key in owners:
                owner = design.event_label(owners[key])
                left_out.append(tr("“{phrase}” already means “{intent}”.", phrase=text, intent=owner))
                continue
            known.add(key)
            ours.setdefault("examples", []).append(text)
            if text in intent.get("taught", []) and text not in ours.setdefault("taught", []):
                ours["taught"].append(text)


def _match_intents(draft: Draft, design: Design) -> None:
    source, by_label = draft.design, intents_by_label(design)
    matches: dict[str, str] = {}
    for name in (name for name in source.intents if name not in BUILT_IN_INTENTS):
        match = by_label.get(label_key(source.event_label(name)))
        if match in (*BUILT_IN_INTENTS, *matches.values()):
            match = None
        if match != name and name in design.intents:
            name = _rename_away(draft, "intents", name, set(design.intents))
        if match:
            matches[name] = match
    for name, match in matches.items():
        rename(draft, "intents", name, match)


def _clashes(draft: Draft, theirs: Draft, section: Section) -> list[str]:
    known = theirs.parts(section)
    return [
        name
        for name, part in draft.parts(section).items()
        if name in known and _essence(section, name, part) != _essence(section, name, known[name])
    ]


def _twin(draft: Draft, theirs: Draft, section: Section, name: str) -> str:
    """The id that an earlier import gave the same part."""
    ours, stem = draft.parts(section), id_for(name, ())
    essence = _essence(section, name, ours[name])
    twins = (
        other
        for other, part in theirs.parts(section).items()
        if other.rpartition("_")[0] == stem and other not in ours and _essence(section, name, part) == essence
    )
    return next(twins, "")


def _essence(section: Section, name: str, part: Value) -> Value:
    if section in ("rules", "tables"):
        return part
    label = {"label": label_key(_NUMBERED.sub("", part.get("label") or name))}
    if section == "variables":
        return {"type": "text"} | {key: v for key, v in part.items() if key not in _ONLY_DESCRIBE} | label
    return part | label


def _rename_away(draft: Draft, section: Section, name: str, taken: set[str]) -> str:
    fresh = id_for(name, {*taken, *draft.parts(section), *RESERVED_IDS.get(section, ())})
    _change_id(draft, section, name, fresh)
    return fresh


def _change_id(draft: Draft, section: Section, old: str, new: str) -> None:
    """People go on seeing the old one."""
    if section not in ("rules", "tables"):
        draft.need(place_of(section, old)).setdefault("label", old)
    rename(draft, section, old, new)


def _tell_apart(draft: Draft, design: Design, section: Section, notes: list[str]) -> None:
    """People pick tasks and tools by their labels."""
    taken = {label_key(design.label_of(section, name)) for name in design.section(section)}
    for name, part in draft.parts(section).items():
        label = part.get("label") or name
        if name not in design.section(section) and label_key(label) in taken:
            part["label"] = free_label(label, taken)
            taken.add(label_key(part["label"]))
            notes.append(
                tr(
                    "The design has a “{name}” already, so this one is “{new}”.",
                    name=label,
                    new=part["label"],
                )
            )
