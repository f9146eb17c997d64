"""Applies a model's proposal to a draft, and summarises a design for the prompt."""

import re

from designer.edits import Draft, arrows_of, place_of
from designer.edits.flow import remove_state
from designer.errors import InputError
from designer.expressions import escape, literal
from designer.i18n import tr
from designer.model import Design, Section
from designer.values import Document
from simulator.drafting.shape import Arrow, Named, Proposal, Removal

# No starting value, mock result or scenario is sent, since those may hold secrets.
_SENT_FIELDS: dict[Section, tuple[str, ...]] = {
    "intents": ("label",),
    "variables": ("label", "type"),
    "capabilities": ("label", "inputs"),
    "goals": ("label", "all", "any", "needs"),
    "states": ("label", "kind", "say", "collect", "use", "outcome"),
}


def described(draft: Draft) -> Document:
    design, summary = draft.design, Document()
    for section, keys in _SENT_FIELDS.items():
        parts = {name: draft.get(place_of(section, name)) or {} for name in design.section(section)}
        summary["boxes" if section == "states" else section] = [
            {"id": name}
            | {key: part[key] for key in keys if key in part}
            | ({"outcomes": list(part["outcomes"])} if "outcomes" in part else {})
            for name, part in parts.items()
        ]
    summary["arrows"] = [
        {"id": arrow.id, "source": source, "to": arrow.to}
        | {key: value for key in ("event", "when", "label") if (value := getattr(arrow, key))}
        for source, arrow in design.flow.arrows()
    ]
    return summary | {"start": design.flow.first, "rules": list(design.rules)}


def apply_proposal(proposal: Proposal, draft: Draft) -> None:
    for removal in proposal.remove:
        _remove(draft, removal)
    variables = {*draft.design.variables, *(variable.id for variable in proposal.variables)}
    for intent in proposal.intents:
        known = draft.get(("intents", intent.id, "examples")) or []
        _merge(draft, "intents", intent, examples=list(dict.fromkeys([*known, *(intent.examples or [])])))
    for variable in proposal.variables:
        _merge(draft, "variables", variable, prompt=_as_template(variable.prompt, variables))
    for tool in proposal.capabilities:
        outcomes = dict(draft.get(("capabilities", tool.id, "outcomes")) or {})
        for outcome in tool.outcomes or []:
            outcomes[outcome.id] = (outcomes.get(outcome.id) or {}) | _fields(outcome)
        _merge(draft, "capabilities", tool, outcomes=outcomes)
    for box in proposal.boxes:
        _merge(draft, "states", box, say=_as_template(box.say, variables))
    for goal in proposal.goals:
        success = " or ".join(f"visited({literal(box)})" for box in goal.met_at or [])
        _merge(draft, "goals", goal, met_at=None, success=success or None)
    for arrow in proposal.arrows:
        _add_arrow(draft, arrow)


def _fields(part: Named) -> Document:
    return part.model_dump(exclude={"id"}, exclude_none=True)


def _merge(draft: Draft, section: Section, part: Named, **worked_out: object) -> None:
    place = place_of(section, part.id)
    given = {key: value for key, value in (_fields(part) | worked_out).items() if value is not None}
    draft.put(place, (draft.get(place) or {}) | given)


def _as_template(text: str | None, variables: set[str]) -> str | None:
    """A model's text as a template, in which only a variable's name in braces is a placeholder."""
    if text is None:
        return None
    return re.sub(r"\{\{(\w+)\}\}", lambda m: f"{{{m[1]}}}" if m[1] in variables else m[0], escape(text))


def _remove(draft: Draft, removal: Removal) -> None:
    section = removal.section
    if section == "arrows":
        place = draft.arrow_places().get(removal.id)
        if place is None and any(arrow.id == removal.id for _, arrow in draft.design.flow.arrows()):
            return
    else:
        place = place_of("states" if section == "boxes" else section, removal.id)
    if place is None or draft.get(place) is None:
        raise InputError(
            tr("there is no “{id}” among the {section} to remove", id=removal.id, section=section)
        )
    if section == "boxes":
        remove_state(draft, removal.id)
    else:
        draft.put(place, None)


def _add_arrow(draft: Draft, arrow: Arrow) -> None:
    source, event = arrow.source or None, [arrow.event] if arrow.event else None
    if source is None and not (event or arrow.when):
        raise InputError(tr("the arrow from anywhere to “{to}” needs an event", to=arrow.to))
    if source and draft.get(place_of("states", source)) is None:
        raise InputError(tr("an arrow leaves “{source}”, which is not a box", source=source))
    fields = {"to": arrow.to, "event": event, "when": arrow.when or None}
    siblings = draft.get(arrows_of(source)) or []
    plain_choice = {} if event or arrow.when else {"label": arrow.label or None}
    if any(all(old.get(key) == value for key, value in (fields | plain_choice).items()) for old in siblings):
        return
    # Arrows are tried in order, so one with a condition must come before those without.
    position = next((n for n, old in enumerate(siblings) if arrow.when and not old.get("when")), None)
    draft.add_arrow(source, position, label=arrow.label or None, **fields)
