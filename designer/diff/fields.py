"""How the fields of one part have changed."""

from collections.abc import Iterator
from dataclasses import dataclass

from designer.analysis.columns import as_heading
from designer.analysis.labels import duration
from designer.diff.field_names import field_name, keyword_name
from designer.expressions import formula_in
from designer.expressions.describe import describe, describe_line
from designer.i18n import commas, current_language, tr, tr_noop, trc, trn
from designer.model import Capability, Design, Section, Variable
from designer.model.contract import Terms
from designer.model.fields import Part
from designer.model.tables import Operation
from designer.values import Document, Value, show, to_json

_NAMING: dict[str, Section] = {
    "achieve": "variables",
    "allow": "capabilities",
    "first": "capabilities",
    "then": "capabilities",
    "all": "goals",
    "any": "goals",
    "collect": "variables",
    "except_in": "states",
    "fallback": "capabilities",
    "include": "variables",
    "inputs": "variables",
    "needs": "capabilities",
    "outputs": "variables",
    "return_to": "states",
    "use": "capabilities",
    "path": "states",
    "visited": "states",
    "not_visited": "states",
    "state": "states",
    "goal": "goals",
    "violations": "constraints",
    "plan": "capabilities",
    "opens_with": "intents",
    "intent": "intents",
    "into": "variables",
    "start": "states",
    "run": "tasks",
    "requires": "tasks",
    "wants": "tasks",
}
_ENTRIES = {
    "outcomes": tr_noop("outcome “{name}”"),
    "takes": tr_noop("input “{name}”"),
    "gives": tr_noop("output “{name}”"),
    "samples": tr_noop("sample call “{name}”"),
}
_COLUMNS = {
    "where": tr_noop("value to match in “{name}”"),
    "set": tr_noop("value to write in “{name}”"),
    "row": tr_noop("value to write in “{name}”"),
}
_KEYWORDS = ("kind", "layer", "type", "promised", "channel", "language", "outcome", "cause")
_CONDITIONS = (
    "when",
    "trigger",
    "success",
    "failure",
    "always",
    "formula",
    "holds",
    "only",
    "served_when",
    "from",
)
_LINES = ("say", "prompt", "reprompt", "instruction", "why", "reminder", "show")
# They hold a picture, or ids that only their owner can name, so they are told as changed and not quoted.
_UNQUOTED = ("logo", "arrow", "outcomes", "omits", "signals", "repairs", "measured")


@dataclass(frozen=True)
class Fields:
    before: Design
    after: Design

    def changes(self, subject: str, was: Part, now: Part, *but: str) -> Iterator[str]:
        """A sentence about `subject` for each field that differs."""
        for field in type(now).model_fields:
            old, new = getattr(was, field, None), getattr(now, field, None)
            if field not in (*but, "taught") and old != new:  # it changes along with the examples
                if field in _ENTRIES and isinstance(was, Capability) and isinstance(now, Capability):
                    yield from self._entries(subject, field, was, now)
                elif isinstance(now, Operation) and isinstance(new, dict):
                    yield from self._cells(subject, field, getattr(was, field), new)
                else:
                    shown = "from" if isinstance(now, Variable) and field == "source" else field
                    yield from self._change(subject, shown, old, new)

    def _cells(self, subject: str, field: str, old: Document, new: Document) -> Iterator[str]:
        """A sentence for each column that a table tool matches or writes differently."""
        for column in old | new:
            called = tr(_COLUMNS[field], name=as_heading(column))
            if column not in new:
                yield _does(subject, _loses(called))
            elif column not in old or to_json(old[column]) != to_json(new[column]):
                formula, value = formula_in(new[column]), new[column]
                now = (
                    _quoted(self.after, "formula", formula)
                    if formula
                    else _quoted(self.after, "value", value)
                )
                yield tr(
                    "{subject}: sets the {field} to {now}.", subject=subject, field=called, now=now or "…"
                )

    def _change(self, subject: str, field: str, old: Value, new: Value) -> Iterator[str]:
        name = field_name(field)
        if field in ("examples", "options") and (moves := self._list_change(field, old, new)):
            yield _does(subject, moves)
        elif isinstance(old, Part) and isinstance(new, Part):
            yield from self.changes(_within(subject, name), old, new)
        else:
            was, now = _quoted(self.before, field, old), _quoted(self.after, field, new)
            if now and old in (None, "", []):
                yield tr("{subject}: sets the {field} to {now}.", subject=subject, field=name, now=now)
            elif was and now:
                yield tr(
                    "{subject}: changes the {field} from {was} to {now}.",
                    subject=subject,
                    field=name,
                    was=was,
                    now=now,
                )
            elif not old:
                yield tr("{subject}: adds the {field}.", subject=subject, field=name)
            elif new:
                yield tr("{subject}: changes the {field}.", subject=subject, field=name)
            else:
                yield tr("{subject}: removes the {field}.", subject=subject, field=name)

    def _list_change(self, field: str, old: list[Value], new: list[Value]) -> str:
        def called(values: list[Value]) -> str:
            items = _quoted(self.after, field, values) or "…"
            if field == "examples":
                return trn("example {items}", "examples {items}", len(values), items=items)
            return trn("option {items}", "options {items}", len(values), items=items)

        gained, lost = [v for v in new if v not in old], [v for v in old if v not in new]
        moves = [move(called(values)) for move, values in ((_gains, gained), (_loses, lost)) if values]
        return trc("between clauses", " and ").join(moves)

    def _entries(self, subject: str, field: str, was: Capability, now: Capability) -> Iterator[str]:
        old, new = _entries_of(was, field), _entries_of(now, field)
        for name, entry in (old | new).items():
            design = self.after if name in new else self.before
            label = design.label_of("variables", name) if isinstance(entry, Terms) else entry.label or name
            called = tr(_ENTRIES[field], name=label)
            if name in old and name in new:
                yield from self.changes(_within(subject, called), old[name], entry)
            else:
                yield _does(subject, _gains(called) if name in new else _loses(called))


def _does(subject: str, change: str) -> str:
    return trc("change", "{subject} {change}.", subject=subject, change=change)


def _gains(part: str) -> str:
    return tr("gains the {part}", part=part)


def _loses(part: str) -> str:
    return tr("loses the {part}", part=part)


def _within(subject: str, part: str) -> str:
    return trc("change", "{subject}, {part}", subject=subject, part=part)


def _quoted(design: Design, field: str, value: Value) -> str | None:
    """None for a value with too much in it to quote."""
    values = value if isinstance(value, list) else [value]
    if field in _UNQUOTED or any(isinstance(each, Part | dict) for each in values):
        return None
    if isinstance(value, bool):
        return trc("value", "on") if value else trc("value", "off")
    if value in (None, "", []):
        return trc("value", "none")
    if field == "timeout":
        return duration(value)
    return commas(f"“{_words(design, field, each)}”" for each in values)


def _words(design: Design, field: str, value: Value) -> str:
    if field in _CONDITIONS:
        return describe(design, value, current_language())
    if field in _LINES:
        return describe_line(design, value, current_language())
    if field in _KEYWORDS:
        return keyword_name(value)
    return design.label_of(_NAMING[field], value) if field in _NAMING else show(value)


def _entries_of(capability: Capability, field: str) -> dict[str, Part]:
    """The entries of one field, with empty terms for each required input that has none."""
    implied = dict.fromkeys(capability.inputs if field == "takes" else [], Terms())
    return {**implied, **getattr(capability, field)}
