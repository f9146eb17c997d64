"""Checks for unknown names and invalid expressions."""

from collections.abc import Iterator, Sequence
from functools import partial

from designer.analysis.references import Reference, references_in
from designer.checks.finding import Finding, Fix, Severity, owner, quoted_value
from designer.edits import Draft, Place, arrows_of, fixes, place_of
from designer.errors import did_you_mean, nearest
from designer.expressions import (
    NOUNS,
    Compiler,
    UnknownNameError,
    compile_assignment,
    compile_template,
)
from designer.i18n import tr, trc
from designer.model import Arrow, Design, Section
from designer.model.events import events_at, events_from_anywhere
from designer.model.safe_regex import pattern_error
from designer.model.value_checks import value_error

# Scenarios report their own faults when they are played, and the others never stop a conversation.
_NOT_CHECKED = ("scenarios", "personas", "business", "review", "layout")


def broken_references(design: Design) -> Iterator[Finding]:
    compiler = Compiler(design)
    for reference in references_in(design):
        if reference.place[0] in _NOT_CHECKED:
            continue
        subject = owner(design, reference.place)
        for error in reference_errors(compiler, reference):
            cause = (
                str(error)
                if str(error).endswith(("?", "？"))
                else trc("whole sentence", "{cause}.", cause=error)
            )
            if isinstance(error, UnknownNameError):
                fix = _make_missing(design, reference, error.name)
                yield Finding(
                    "dangling_reference",
                    "error",
                    reference.place,
                    tr("{part}: {cause}", part=subject, cause=cause),
                    fix,
                    error.name,
                )
            else:
                message = tr(
                    "{part}: “{text}” cannot be worked out: {cause}",
                    part=subject,
                    text=reference.text[:80],
                    cause=cause,
                )
                yield Finding("bad_expression", "error", reference.place, message)


def _make_missing(design: Design, reference: Reference, name: str) -> Fix | None:
    """A fix that adds the missing part. None inside an expression, where its kind and value are unknown."""
    # An empty table or task beside the one that was meant would only hide the slip.
    if reference.role in ("tables", "tasks") and (meant := nearest(name, getattr(design, reference.role))):
        label = tr("Use “{name}”", name=design.label_of(reference.role, meant))
        return Fix(label, partial(_correct, place=reference.place, name=name, meant=meant))
    sections: list[Section] = [section for section in NOUNS if section == reference.role]
    section = (
        "variables" if reference.role == "target" and name == reference.text else next(iter(sections), None)
    )
    return section and Fix(
        tr("Add the {noun} “{name}”", noun=tr(NOUNS[section]), name=name),
        partial(_add, section=section, name=name),
    )


def _correct(draft: Draft, place: Place, name: str, meant: str) -> None:
    held = draft.need(place)
    draft.put(place, [meant if each == name else each for each in held] if isinstance(held, list) else meant)


def _add(draft: Draft, section: Section, name: str) -> None:
    draft.put(place_of(section, name), [] if section == "tables" else {})
    if section == "states":
        fixes.lead_to_a_person(draft, name)
    elif section == "tasks" and not draft.design.states_in(name):
        fixes.add_first_box(draft, name)


def reference_errors(compiler: Compiler, reference: Reference) -> list[Exception]:
    match reference.role:
        case "event":
            return []
        case "template":
            return compile_template(compiler, reference.text).errors
        case "row_template":
            return compile_template(compiler.for_rows, reference.text).errors
        case "row_expression":
            error = compiler.for_rows.expression(reference.text).error
        case "expression":
            error = compiler.expression(reference.text).error
        case "target":
            error = compile_assignment(compiler, reference.text, None).value.error
        case section:
            error = compiler.unknown(section, reference.text)
    return [error] if error else []


def unknown_events(design: Design) -> Iterator[Finding]:
    flow = design.flow
    for name, state in flow.states.items():
        yield from _dangling_arrows(design, arrows_of(name), state.next, events_at(design, name), "error")
    # Where there is a wait, an arrow from anywhere may mean an outside event.
    severity: Severity = "warning" if any(s.kind == "wait" for s in flow.states.values()) else "error"
    yield from _dangling_arrows(
        design, arrows_of(None), flow.anywhere, events_from_anywhere(design), severity
    )


def _dangling_arrows(
    design: Design, above: Place, arrows: Sequence[Arrow], known: list[str], severity: Severity
) -> Iterator[Finding]:
    for position, arrow in enumerate(arrows):
        place = (*above, arrow.id or str(position))
        subject = owner(design, place)
        if not arrow.to:
            yield Finding(
                "dangling_reference", "error", place, tr("{part} does not lead anywhere.", part=subject)
            )
        for event in arrow.event:
            if event not in known:
                message = tr(
                    "{part} waits for “{event}”, which cannot happen there.", part=subject, event=event
                )
                hint = did_you_mean(event, known)
                yield Finding(
                    "dangling_reference", severity, (*place, "event"), message + hint, subject=event
                )


def unknown_retries(design: Design) -> Iterator[Finding]:
    for name, capability in design.capabilities.items():
        place, known = ("capabilities", name, "retry", "outcomes"), capability.outcomes or ["ok"]
        for outcome in capability.retry.outcomes:
            if outcome not in known:
                message = tr(
                    "{part} retries “{outcome}”, which is not one of its outcomes.",
                    part=owner(design, place),
                    outcome=outcome,
                )
                yield Finding("dangling_reference", "error", place, message + did_you_mean(outcome, known))


def unusable_variables(design: Design) -> Iterator[Finding]:
    for name, variable in design.variables.items():
        subject = owner(design, ("variables", name))
        if error := pattern_error(variable.pattern):
            message = tr("{part} has a pattern that cannot be read: {error}.", part=subject, error=error)
            yield Finding("bad_expression", "error", ("variables", name, "pattern"), message)
        elif not variable.formula and value_error(variable, variable.initial):
            message = tr(
                "{part} starts as {value}, which it does not allow.",
                part=subject,
                value=quoted_value(variable, variable.initial, 80),
            )
            yield Finding("bad_initial", "error", ("variables", name, "initial"), message)


def unresolved(design: Design) -> set[tuple[Place, str]]:
    """Every dangling reference, as the place that holds it and the unknown name."""
    compiler = Compiler(design)
    parts = {
        (reference.place, error.name)
        for reference in references_in(design)
        if reference.place[0] != "layout"
        for error in reference_errors(compiler, reference)
        if isinstance(error, UnknownNameError)
    }
    events = {(each.place, each.subject) for each in (*unknown_events(design), *unknown_retries(design))}
    forced = {
        (("scenarios", name, "force", tool), attempt.outcome)
        for name, scenario in design.scenarios.items()
        for tool, attempts in scenario.force.items()
        for attempt in attempts
        if tool in design.capabilities
        and attempt.outcome not in (design.capabilities[tool].outcomes or ["ok"])
    }
    return parts | events | forced
