"""The things that a condition can be about, for its drop-downs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from designer.analysis.channels import CHANNELS
from designer.analysis.columns import as_heading, column_type, columns_in, field_of, row_variables
from designer.edits.tasks import succeeded
from designer.expressions import formula_in, is_name, literal
from designer.expressions.dates import evident_kind
from designer.expressions.describe import describe
from designer.formats.form_values import write_typed
from designer.i18n import current_language, tr, tr_noop, trc
from designer.model import Design
from designer.model.data import type_of
from designer.values import Value

_BUILT_IN = {
    "turns": (tr_noop("Turns so far"), "number"),
    "misses": (tr_noop("Misses in a row"), "number"),
    "emotion": (tr_noop("Anger (0 to 1)"), "number"),
    "confidence": (tr_noop("Confidence (0 to 1)"), "number"),
    "elapsed": (tr_noop("Seconds passed"), "number"),
    "today": (tr_noop("Today's date"), "date"),
    "message": (tr_noop("The last message"), "text"),
    "attachment": (tr_noop("The last message's attachment"), "text"),
}


@dataclass(frozen=True)
class Subject:
    label: str
    # A variable's type, or None where it is not known.
    type: str | None = None
    options: tuple[Value, ...] = ()
    # What to show for options that are ids.
    option_labels: Mapping[str, str] = field(default_factory=dict)

    def words_for(self, option: Value) -> str:
        if isinstance(option, bool):
            return trc("a value", "yes") if option else trc("a value", "no")
        return self.option_labels.get(write_typed(option), write_typed(option))


def stored_subjects(design: Design) -> dict[str, Subject]:
    """Variables, the fields of rows and of records that the design sets, and rules, by their expressions."""
    found = {
        name: Subject(variable.label or name, variable.type, tuple(variable.options))
        for name, variable in design.variables.items()
        if is_name(name)
    }
    for path, value in _record_fields(design):
        known = found.get(path, Subject(describe(design, path, current_language()), type_of(value)))
        seen = (
            (value,)
            if isinstance(value, str) and formula_in(value) is None and value not in known.options
            else ()
        )
        found[path] = Subject(known.label, known.type, known.options + seen)
    for name, table in row_variables(design).items():
        for column in columns_in(design, table) if design.variables[name].type == "record" else ():
            label = f"{design.label_of('variables', name)} › {as_heading(column)}"
            found[field_of(name, column)] = Subject(label, column_type(design.tables.get(table, []), column))
    for name, value in design.rules.items():
        path = f"rules.{name}" if is_name(name) else f"rules[{literal(name)}]"
        kind = type_of(value) or evident_kind(value)
        found[path] = Subject(tr("Rule: {rule}", rule=name.replace("_", " ")), kind)
    return found


def subjects(design: Design) -> dict[str, Subject]:
    history = [
        *((succeeded(name), "boolean") for name in design.tasks),
        *((f"visited({literal(name)})", "boolean") for name in design.flow.states),
        *((f"asked({literal(name)})", "boolean") for name in design.intents),
        *((f"visits({literal(name)})", "number") for name in design.flow.states),
        *((f"calls({literal(name)})", "number") for name in design.capabilities),
    ]
    built_in = {
        name: Subject(tr(label), kind)
        for name, (label, kind) in _BUILT_IN.items()
        if name not in design.variables
    }
    channels = {str(name): tr(channel.label) for name, channel in CHANNELS.items()}
    built_in.setdefault("channel", Subject(tr("Channel"), "text", tuple(channels), channels))
    return (
        stored_subjects(design)
        | built_in
        | {text: Subject(describe(design, text, current_language()), kind) for text, kind in history}
    )


def _record_fields(design: Design) -> Iterator[tuple[str, Value]]:
    outcomes = [
        outcome for capability in design.capabilities.values() for outcome in capability.outcomes.values()
    ]
    sets = [outcome.set for outcome in outcomes] + [state.set for state in design.flow.states.values()]
    sets += [arrow.set for _, arrow in design.flow.arrows()]
    writes = [entry for entries in sets for entry in entries.items()]
    for target, value in [
        *((name, variable.initial) for name, variable in design.variables.items()),
        *writes,
    ]:
        if (formula_in(value) or "").startswith("answer_to("):
            yield from ((f"{target}.{key}", None) for key in ("answer", "source", "question", "id"))
        elif isinstance(value, dict):
            yield from ((f"{target}.{key}", part) for key, part in value.items() if is_name(key))
        elif "." in target and target not in design.variables:
            yield target, None if formula_in(value) is not None else value
