"""Check for a persona's facts that nothing in the design can ask for."""

from collections.abc import Iterator
from functools import partial

from designer.analysis.record_fields import field_names
from designer.checks.finding import Finding, Fix
from designer.edits import Draft
from designer.errors import did_you_mean
from designer.i18n import tr
from designer.model import Design


def unknown_facts(design: Design) -> Iterator[Finding]:
    facts = [(name, fact) for name, persona in design.personas.items() for fact in persona.facts]
    unknown = [(name, fact) for name, fact in facts if fact not in design.variables]
    fields = field_names(design) if unknown else set()
    for name, fact in unknown:
        if fact not in fields:
            message = tr(
                "The persona “{who}” knows “{fact}”, which is no variable or column, so it is never used.",
                who=design.personas[name].label or name,
                fact=fact,
            )
            place, hint = ("personas", name, "facts", fact), did_you_mean(fact, [*design.variables, *fields])
            fix = Fix(tr("Remove the fact"), partial(Draft.put, place=place, value=None))
            yield Finding("unknown_fact", "warning", place, message + hint, fix)
