"""Makes a tool's contract from one operation."""

from collections.abc import Container, Iterable
from decimal import Decimal
from itertools import islice
from typing import Any

from designer.edits.draft import given, id_for
from designer.expressions import escape
from designer.i18n import commas, tr, tr_noop
from designer.importers.api.fields import Field, fields_of
from designer.importers.api.limits import UNCHECKED, as_scalar, limits_of, type_of
from designer.importers.api.losses import CREDENTIALS, Losses
from designer.importers.api.mock_values import MockValues, as_written
from designer.importers.api.operations import LONGEST_LABEL, ApiOperation, Payload, Response, Signature
from designer.importers.api.schemas import Loss
from designer.importers.api.statuses import outcome_for
from designer.importers.api.texts import as_label, one_line, plain
from designer.importers.api.variables import Variables
from designer.values import Document, show, to_json

MAX_FIELDS = 100
LONGEST_DESCRIPTION = 2000

_TOO_MANY = tr_noop("Inputs and outputs beyond what a tool can hold")
_SHORTENED = tr_noop("Long descriptions, which were shortened")
_ERROR_FIELDS = tr_noop("The fields of error responses")


class ContractWriter:
    def __init__(self, operation: ApiOperation, variables: Variables, losses: Losses) -> None:
        self._operation, self._variables, self._losses = operation, variables, losses
        self._takes: Document = {}
        self._gives: Document = {}
        # The required inputs, each with a value that fits.
        self.required: Document = {}

    def contract(self, signature: Signature) -> Document:
        fields = (each for payload in signature.inputs for each in fields_of(payload, tr("Content"), True))
        for field in self._within_limit(fields):
            self._add_input(field)
        outcomes = self._outcomes(signature.responses)
        return given(
            label=self._operation.label,
            note=_lines([self._operation.detail, *map(tr, signature.hints)]),
            layer="action" if signature.writes else "perception",
            purpose=_lines(self._description(each, "description") for each in self._operation.purpose),
            inputs=list(self.required),
            takes=self._takes,
            gives=self._gives,
            outcomes=outcomes,
        )

    def _add_input(self, field: Field) -> None:
        if field.is_key:
            self._lose([(CREDENTIALS, field.name)])
            return
        name, terms = self._declared(field, busy=self._takes)
        mock, schema = MockValues(field.schemas), field.schema
        fitting = islice(mock.examples(field.name, schema, field.examples), 5)
        examples = list({to_json(each): each for each in fitting}.values())
        value = examples[0] if examples else mock.value(field.name, schema, [])
        self._lose(mock.lost, field.name)
        self._takes[name] = terms | given(meaning=_lines([terms.get("meaning", ""), _default_of(field)]))
        # Simulated customers give a variable's examples, and know nothing of a contract's bounds.
        if not examples and value is not None and terms.keys() & {"min", "above", "below", "max"}:
            examples = [value]
        variable = self._variables.by_id[name]
        if examples and not field.is_secret and variable["type"] not in ("record", "choice"):
            variable.setdefault("examples", examples)
        if field.required and not schema.nullable:
            self.required[name] = value
            about = escape(one_line(as_label(field.name), LONGEST_LABEL).lower())
            variable["prompt"] = tr("What is the {about}?", about=about)

    def _outcomes(self, responses: list[Response]) -> Document:
        outcomes: Document = {}
        promises: list[set[str]] = []
        # A file gives no odds, so every other outcome gets 1%, and the first success the rest.
        usual_weight = Decimal(max(101 - len(responses), 50))
        for response in sorted(responses, key=lambda each: (not each.is_success, each.code)):
            name, kind, label = outcome_for(response.code)
            notes = [self._description(response.description, response.code)]
            values: Document = {}
            if response.is_success:
                values, promised = self._add_outputs(response.body)
                promises += [promised] if kind == "ok" else []
            elif response.body:
                notes += self._error_messages(response.body)
            outcomes[id_for(name, outcomes)] = given(
                label=label,
                note=_lines(notes),
                kind=kind,
                weight=None if outcomes else usual_weight,
                code=response.code,
                set=values,
            )
        for name, terms in self._gives.items():
            if not all(name in promised for promised in promises):
                terms["promised"] = "never"
        return outcomes

    def _add_outputs(self, body: Payload | None) -> tuple[Document, set[str]]:
        """The mock's values, and which of them the response promises."""
        values: Document = {}
        promised = set()
        # An optional input keeps its own variable, or the mock would answer for the user in the next call.
        busy = self._takes.keys() - self.required.keys()
        for field in self._within_limit(fields_of(body, self._name_of(body), False) if body else []):
            name, terms = self._declared(field, busy)
            busy.add(name)
            self._gives.setdefault(name, terms)
            mock = MockValues(field.schemas)
            value = mock.value(field.name, field.schema, field.examples)
            self._lose(mock.lost, field.name)
            if value is None:
                self._lose([(UNCHECKED, "required")] if field.required else [], field.name)
                continue
            # What was sent comes back, so that the mock does not overwrite what the user said.
            values[name] = f"= {name}" if name in self.required else as_written(value)
            if field.required and not field.schema.nullable:
                promised.add(name)
        return values, promised

    def _name_of(self, body: Payload) -> str:
        is_a_list = type_of(body.schemas.fold(body.schema)) == "list"
        return self._operation.resource if is_a_list and self._operation.resource else tr("Result")

    def _error_messages(self, body: Payload) -> list[str]:
        schema = body.schemas.fold(body.schema)
        self._lose([(_ERROR_FIELDS, name) for name in islice(schema.properties, MAX_FIELDS)])
        self._lose(schema.lost)
        examples = [*body.examples, *schema.examples]
        return [one_line(each.get("message") if isinstance(each, dict) else each, 200) for each in examples]

    def _within_limit(self, fields: Iterable[Field]) -> list[Field]:
        """In the file's order. Optional ones are the first to go."""
        every = list(fields)
        by_need = sorted(range(len(every)), key=lambda number: not every[number].required)
        self._lose((_TOO_MANY, every[number].name) for number in by_need[MAX_FIELDS:])
        return [every[number] for number in sorted(by_need[:MAX_FIELDS])]

    def _declared(self, field: Field, busy: Container[str]) -> tuple[str, Document]:
        """The field's variable, and its entry in the contract."""
        limits, lost = limits_of(field.schema, field.item)
        self._lose([*field.lost, *field.schema.lost, *field.item.lost, *lost], field.name)
        # Generated schemas repeat the name as the title.
        title = one_line(field.schema.keywords.get("title"), LONGEST_LABEL)
        title = "" if as_label(title).lower() in as_label(field.name).lower() else title
        terms = given(
            meaning=self._description(field.description, field.name) or title, field=".".join(field.path)
        )
        return self._variables.holding(field, limits, self._operation, busy), terms | limits

    def _description(self, text: Any, called: str) -> str:
        return description(text, called, self._losses, self._operation.detail)

    def _lose(self, lost: Iterable[Loss], within: str = "") -> None:
        for kind, thing in lost:
            inner = f" › {within[:40]}" if within and within != thing else ""
            self._losses.add(kind, thing, self._operation.detail + inner)


def description(text: Any, called: str, losses: Losses, place: str) -> str:
    if isinstance(text, str) and len(text) > LONGEST_DESCRIPTION:
        losses.add(_SHORTENED, called, place)
    return plain(text, LONGEST_DESCRIPTION)


def _default_of(field: Field) -> str:
    default = field.schema.keywords.get("default")
    listed = default[:10] if isinstance(default, list) else [default]
    shown = commas(filter(None, (show(as_scalar(each, field.schema)) for each in listed)))
    return tr("By default: {value}", value=shown) if shown and not field.is_secret else ""


def _lines(texts: Iterable[str]) -> str:
    return "\n".join(filter(None, dict.fromkeys(texts)))
