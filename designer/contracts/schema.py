"""The state schema: who writes each variable, who reads it, and which goal needs it."""

from dataclasses import dataclass, field

from designer.analysis.usage import behind_formulas, uses
from designer.checks.finding import owner
from designer.edits import Place
from designer.i18n import tr, tr_noop
from designer.model import Design, Section

_OWNERS: dict[Section, str] = {
    "capabilities": tr_noop("{name} (tool)"),
    "goals": tr_noop("{name} (goal)"),
    "constraints": tr_noop("{name} (constraint)"),
    "variables": tr_noop("{name} (variable)"),
}


@dataclass
class SchemaRow:
    writers: list[str] = field(default_factory=list)
    readers: list[str] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)


def state_schema(design: Design) -> dict[str, SchemaRow]:
    """A row of labels for each variable. A goal needs what it reads, and what its capabilities read."""
    rows = {name: SchemaRow() for name in design.variables}
    for name, variable in design.variables.items():
        if variable.formula or variable.initial is not None:
            rows[name].writers.append(tr("Its formula") if variable.formula else tr("Its starting value"))
    read_by: dict[Place, list[str]] = {}
    for use in uses(design):
        within_capability = use.place[2] if use.place[0] == "capabilities" else ""
        if within_capability in ("samples", "gives"):
            continue
        users = rows[use.variable].writers if use.writes else rows[use.variable].readers
        if (user := _user(design, use.place)) not in users:
            users.append(user)
        if not use.writes:
            read_by.setdefault(use.place[:2], []).append(use.variable)
    for name, goal in design.goals.items():
        parts = [("goals", name), *(("capabilities", each) for each in design.with_fallbacks(goal.needs))]
        for needed in behind_formulas(design, (read for part in parts for read in read_by.get(part, []))):
            rows[needed].goals.append(design.label_of("goals", name))
    return rows


def _user(design: Design, place: Place) -> str:
    if place[:2] == ("flow", "states"):
        return design.label_of("states", place[2])
    for section, called in _OWNERS.items():
        if place[0] == section:
            return tr(called, name=design.label_of(section, place[1]))
    return owner(design, place)
