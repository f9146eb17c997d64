"""Two versions of a design in one, so that a diagram can show both."""

from designer.diff.change import REMOVED
from designer.diff.flow import arrows_by_id
from designer.edits.flow import with_arrow_ids
from designer.model import Design, validate
from designer.values import Value


def overlaid(before: Design, after: Design) -> Design:
    """`after` with the boxes and arrows that it has lost put back, only to be drawn."""
    before, after = with_arrow_ids(before), with_arrow_ids(after)
    old, document = before.document(), after.document()
    for section in ("intents", "variables", "capabilities", "goals", "tasks"):
        document[section] = old.get(section, {}) | document.get(section, {})
    states = document["flow"]["states"]
    for name, state in old["flow"]["states"].items():
        states.setdefault(name, state | {"next": []})
    kept = arrows_by_id(after)
    for (source, arrow_id), arrow in arrows_by_id(before).items():
        if (source, arrow_id) not in kept:
            holder, key = (states[source], "next") if source else (document["flow"], "anywhere")
            ghost = arrow.model_dump(exclude_unset=True) | {"id": REMOVED + arrow_id}
            holder.setdefault(key, []).append(ghost)
    for name in before.goals.keys() & after.goals.keys():
        was, now = before.goals[name], after.goals[name]
        link = "any" if (now if now.children else was).any else "all"
        document["goals"][name][link] = list(dict.fromkeys([*now.children, *was.children]))
    for diagram in ("flow", "goals"):
        _keep_old_places(document.setdefault("layout", {}), before.layout.get(diagram), diagram)
    return validate(document)


def _keep_old_places(layout: dict[str, Value], old: Value, diagram: str) -> None:
    """A removed box whose place has been taken gets a free one instead."""
    new = layout.get(diagram, {})
    if not isinstance(old, dict) or not isinstance(new, dict):
        return
    try:
        free = {
            box: (x, y)
            for box, (x, y) in old.items()
            if box not in new and not any(abs(x - a) < 110 and abs(y - b) < 50 for a, b in new.values())
        }
    except (TypeError, ValueError):
        return  # a layout that cannot be read is drawn afresh
    layout[diagram] = free | new
