"""Changes to the state flow that touch more than one field."""

from designer.analysis.references import references
from designer.edits.core import Place
from designer.edits.draft import Draft, arrows_of, free_arrow_ids, place_of, sketched_state
from designer.edits.rename import refers_to
from designer.expressions import escape
from designer.i18n import speaking, tr
from designer.model import Design, validate
from designer.model.builtins import BUILT_IN_INTENTS
from designer.values import Document


def with_arrow_ids(design: Design) -> Design:
    """The design with an id on every arrow that no other arrow has."""
    document = design.document()
    flow = document["flow"]
    arrows = [arrow for state in flow["states"].values() for arrow in state.get("next", [])]
    arrows += flow.get("anywhere", [])
    fresh = free_arrow_ids({arrow.get("id") for arrow in arrows})
    seen = {"", None}
    for arrow in arrows:
        if arrow.get("id") in seen:
            arrow["id"] = next(fresh)
        seen.add(arrow["id"])
    return validate(document)


def relabel_state(draft: Draft, state_id: str, label: str) -> None:
    """Sets a state's label. A line that repeated the label follows it, and a bare question becomes an ask."""
    place = place_of("states", state_id)
    state = draft.need(place)
    if state.get("say") == escape(state.get("label", state_id)):
        state["say"] = escape(label)
    elif "kind" not in state and "say" not in state:
        state.update(sketched_state(label, first=False))
    state["label"] = label


def remove_state(draft: Draft, state_id: str) -> None:
    """Deletes a state and the arrows to it. A goal or condition that names it stays, for a check to find."""
    draft.put(place_of("states", state_id), None)
    draft.put(("layout", "flow", state_id), None)
    if draft.get(("flow", "start")) == state_id:
        draft.put(("flow", "start"), None)
    for task in draft.parts("tasks").values():
        if task.get("start") == state_id:
            del task["start"]
    for place in draft.arrow_places().values():
        arrow = draft.get(place)
        if arrow.get("to") == state_id:
            draft.put(place, None)
        elif state_id in arrow.get("except", []):
            draft.put((*place, "except"), [name for name in arrow["except"] if name != state_id] or None)


def find_or_add_box(draft: Draft, name: str, beside: str | None) -> str:
    """The box with this id or label. A new one joins the task of the box that it comes `beside`."""
    box, task = draft.find_or_add("states", name), draft.design.task_of(beside or "")
    if task and box not in draft.design.flow.states:
        draft.put((*place_of("states", box), "group"), task)
    return box


def worked_end(design: Design) -> Document:
    """Where a call goes until something is drawn after it, if its only other arrow is for a setback."""
    with speaking(design.language):
        return {"label": tr("It worked"), "kind": "end"}


def remove_stock_end(draft: Draft, source: str, stock: Document, unless: str = "") -> None:
    """Deletes the end that an edit put after a box, while it is as it was made and nothing else names it."""
    for target in [arrow.get("to", "") for arrow in draft.get(arrows_of(source)) or []]:
        end = {key: value for key, value in draft.parts("states").get(target, {}).items() if key != "group"}
        if end == stock and target != unless:
            mentions = (each for each in references(draft.document) if each.place[0] != "layout")
            if sum(refers_to(draft, each, "states", target) for each in mentions) == 1:
                remove_state(draft, target)


def connect(draft: Draft, source: str | None, target: str, arrow_id: str | None = None) -> Place:
    label = draft.need(place_of("states", target)).get("label", target)
    if source is not None:
        remove_stock_end(draft, source, worked_end(draft.design), unless=target)
        return draft.add_arrow(source, id=arrow_id, to=target)
    # An arrow from anywhere with no event would take over at every step.
    escapes = [event for arrow in draft.get(arrows_of(None)) or [] for event in arrow.get("event", [])]
    event = draft.find_or_add("intents", label) if "quit" in escapes else "quit"
    return draft.add_arrow(None, id=arrow_id, to=target, event=[event])


def reconnect(draft: Draft, place: Place, source: str | None, target: str) -> None:
    arrow = draft.need(place)
    draft.need(place_of("states", target))
    arrow["to"] = target
    if place[:-1] == arrows_of(source):
        return
    draft.put(place, None)
    arrow.pop("except", None)
    if source is None and not arrow.get("event") and not arrow.get("when"):
        arrow["event"] = [draft.find_or_add("intents", arrow["label"]) if arrow.get("label") else "quit"]
    draft.add_arrow(source, **arrow)


def label_arrow(draft: Draft, place: Place, label: str) -> None:
    """Sets an arrow's label. On a new arrow from anywhere, the label also becomes its intent."""
    arrow = draft.need(place)
    fresh = place[1] == "anywhere" and not arrow.get("label") and not arrow.get("when")
    if label and fresh and _has_placeholder_event(draft, arrow.get("event", []), arrow.get("to", "")):
        built_in = [
            n
            for n, words in BUILT_IN_INTENTS.items()
            if label.casefold() in (n, *map(str.lower, words.values()))
        ]
        arrow["event"] = built_in or [draft.find_or_add("intents", label)]
    draft.put((*place, "label"), label or None)


def _has_placeholder_event(draft: Draft, events: list[str], target: str) -> bool:
    """Whether the events are only what `connect` put there."""
    named_after_target = {"label": (label := draft.design.label_of("states", target)), "examples": [label]}
    return events == ["quit"] or [draft.get(("intents", event)) for event in events] == [named_after_target]
