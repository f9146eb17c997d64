"""Makes a tool's contract, and the variables that it needs, from one operation."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice
from typing import Any

from designer.edits.draft import RESERVED_IDS, id_for
from designer.expressions import formula_in
from designer.i18n import commas, sentences, tr, tr_noop
from designer.importers.api.credentials import is_key, is_secret
from designer.importers.api.fields import Field, fields_of
from designer.importers.api.limits import UNCHECKED, as_scalar, format_of, limits_of, type_of
from designer.importers.api.losses import CREDENTIALS, Losses
from designer.importers.api.mock_values import MockValues
from designer.importers.api.operations import LONGEST_LABEL, ApiOperation, Response, Signature
from designer.importers.api.schemas import Loss
from designer.importers.api.statuses import outcome_for
from designer.importers.api.texts import as_label, one_line, plain
from designer.values import Document, Value, show, to_json

MAX_FIELDS = 100
LONGEST_DESCRIPTION = 2000
# A file gives no odds, so the usual success gets this weight and every other outcome 1.
_USUAL_WEIGHT = Decimal(95)

_TOO_MANY = tr_noop("Inputs and outputs beyond what a tool can hold")
_SHORTENED = tr_noop("Long descriptions, which were shortened")
_ERROR_FIELDS = tr_noop("The fields of error responses")


@dataclass
class Variables:
    """Those of the whole design. Fields share one only if they agree in name, type and limits."""

    by_id: Document = field(default_factory=dict)
    _by_likeness: dict[str, str] = field(default_factory=dict)

    def id_of(self, variable: Document, likeness: list[Any], owner: str) -> str:
        key = to_json([variable["label"].lower(), variable["type"], variable.get("secret"), *likeness])
        if (name := self._by_likeness.get(key)) not in self.by_id:
            label = variable["label"]
            name = self._by_likeness[key] = id_for(label, {*self.by_id, *RESERVED_IDS["variables"]})
            labels = {each["label"].lower() for each in self.by_id.values()}
            choices = [label, f"{label} ({owner})", f"{label} ({name})"]
            self.by_id[name] = variable | {
                "label": next((each for each in choices if each.lower() not in labels), name)
            }
        self.by_id[name] = (
            self.by_id[name] | {"examples": variable["examples"]}
            if "examples" in variable and "examples" not in self.by_id[name]
            else self.by_id[name]
        )
        return name


class ContractWriter:
    def __init__(self, operation: ApiOperation, variables: Variables, losses: Losses) -> None:
        self._operation, self._variables, self._losses = operation, variables, losses
        self._required: list[str] = []
        self._takes: Document = {}
        self._gives: Document = {}
        # A value for each required input.
        self.sample: Document = {}

    def contract(self, signature: Signature) -> Document:
        operation = self._operation
        self._add_inputs(each for payload in signature.inputs for each in fields_of(payload, is_input=True))
        outcomes = self._outcomes(signature.responses)
        said = dict.fromkeys(self._description(each, "description") for each in operation.purpose)
        return given(
            label=operation.label,
            note=sentences(*map(tr, signature.hints))
            if operation.detail == operation.name
            else "\n".join([operation.detail, *map(tr, signature.hints)]),
            layer="action" if signature.writes else "perception",
            purpose="\n".join(filter(None, said)),
            inputs=self._required,
            takes=self._takes,
            gives=self._gives,
            outcomes=outcomes,
        )

    def _add_inputs(self, fields: Iterable[Field]) -> None:
        for each in self._within_limit(fields):
            name = self._name_of(each, tr("Content"))
            if is_key(name) and each.location != "path":
                self._lose([(CREDENTIALS, name)])
                continue
            mock = MockValues(each.schemas)
            examples = list(islice(mock.examples(name, each.schema, each.examples), 3))
            variable, terms = self._declared(each, name, examples, self._takes)
            default = each.schema.keywords.get("default")
            listed = default[:10] if isinstance(default, list) else [default]
            shown = commas(filter(None, (show(as_scalar(part, each.schema)) for part in listed)))
            if shown and not self._variables.by_id[variable].get("secret"):
                terms["meaning"] = "\n".join(
                    filter(None, [terms.get("meaning"), tr("By default: {value}", value=shown)])
                )
            self._takes[variable] = terms
            if each.required and each.schema.nullable is False:
                self._required.append(variable)
                self.sample[variable] = examples[0] if examples else mock.value(name, each.schema, [])
            elif each.schema.type in ("object", "array"):
                # Only a walk through it finds what it holds that a contract cannot.
                mock.value(name, each.schema, [])
            self._lose(mock.lost, name)

    def _outcomes(self, responses: list[Response]) -> Document:
        outcomes: Document = {}
        kept_promises: list[set[str]] = []
        for response in sorted(responses, key=lambda each: (not each.is_success, each.code)):
            name, kind, label = outcome_for(response.code)
            notes, values = [self._description(response.description, response.code)], {}
            if response.is_success:
                values, promised = self._add_outputs(response)
                kept_promises += [promised] if kind == "ok" else []
            elif response.body:
                notes += self._error_messages(response)
            outcomes[id_for(name, outcomes)] = given(
                label=label,
                note="\n".join(filter(None, dict.fromkeys(notes))),
                kind=kind,
                weight=None if outcomes else _USUAL_WEIGHT,
                code=response.code,
                set=values,
            )
        for variable, terms in self._gives.items():
            if not all(variable in promised for promised in kept_promises):
                terms["promised"] = "never"
        return outcomes

    def _add_outputs(self, response: Response) -> tuple[Document, set[str]]:
        """The mock's values, and which of them the response promises."""
        values: Document = {}
        promised = set()
        for each in self._within_limit(fields_of(response.body, is_input=False) if response.body else []):
            is_a_list = each.schema.type == "array"
            name, mock = (
                self._name_of(each, (is_a_list and self._operation.resource) or tr("Result")),
                MockValues(each.schemas),
            )
            value = mock.value(name, each.schema, each.examples)
            variable, terms = self._declared(each, name, [], values)
            self._gives.setdefault(variable, terms)
            self._lose(mock.lost, name)
            if value is None:
                self._lose([(UNCHECKED, "required")] if each.required else [], name)
                continue
            # What was sent comes back, so that the mock does not overwrite what the user said.
            values[variable] = f"= {variable}" if variable in self._required else as_written(value)
            if each.required and not each.schema.nullable:
                promised.add(variable)
        return values, promised

    def _error_messages(self, response: Response) -> list[str]:
        assert response.body
        schema = response.body.schemas.fold(response.body.schema)
        self._lose([(_ERROR_FIELDS, name) for name in islice(schema.properties, MAX_FIELDS)])
        self._lose(schema.lost)
        examples = [*response.body.examples, *schema.examples]
        messages = (each.get("message") if isinstance(each, dict) else each for each in examples)
        return [one_line(message, 200) for message in messages]

    def _within_limit(self, fields: Iterable[Field]) -> list[Field]:
        """In the file's order. Optional ones are the first to go."""
        every = list(fields)
        kept = set(sorted(range(len(every)), key=lambda number: not every[number].required)[:MAX_FIELDS])
        self._lose(
            (_TOO_MANY, ".".join(each.path)) for number, each in enumerate(every) if number not in kept
        )
        return [each for number, each in enumerate(every) if number in kept]

    @staticmethod
    def _name_of(each: Field, otherwise: str) -> str:
        return ".".join(each.path) or one_line(each.schema.name, LONGEST_LABEL) or otherwise

    def _declared(
        self, each: Field, name: str, examples: list[Value], beside: Document
    ) -> tuple[str, Document]:
        """The field's variable, which is none of those `beside` it, and its entry in the contract."""
        schema, kind = each.schema, type_of(each.schema)
        limits, lost = limits_of(schema, each.item)
        self._lose([*each.lost, *schema.lost, *each.item.lost, *lost], name)
        label = one_line(as_label(name), LONGEST_LABEL)
        pattern = limits.get("pattern", "")
        variable = given(
            label=label,
            type="choice" if "options" in limits and kind != "list" else kind,
            options=limits.get("options"),
            # A value is found in a message by its variable's pattern, which needs a definite shape.
            pattern="" if ".*" in pattern or "options" in limits else pattern,
            examples=examples if kind != "record" and "options" not in limits else None,
            secret=format_of(schema) == "password" or (is_secret(name) and kind in ("text", "number")),
        )
        # An order's "id" is not a customer's.
        likeness = [limits, self._operation.resource if name.lower() == "id" else ""]
        while (found := self._variables.id_of(variable, likeness, self._operation.label)) in beside or (
            beside is not self._takes and found in self._takes and found not in self._required
        ):
            likeness.append("")
        title = one_line(schema.keywords.get("title"), LONGEST_LABEL)
        described = (
            (each.description if each.path else None)
            or schema.keywords.get("description")
            or each.description
        )
        meaning = self._description(described, name) or (
            title if as_label(title).lower() not in label.lower() else ""
        )
        return found, given(meaning=meaning, field=".".join(each.path)) | limits

    def _description(self, text: Any, called: str) -> str:
        if isinstance(text, str) and len(text) > LONGEST_DESCRIPTION:
            self._lose([(_SHORTENED, called)])
        return plain(text, LONGEST_DESCRIPTION)

    def _lose(self, lost: Iterable[Loss], within: str = "") -> None:
        for kind, thing in lost:
            inner = f" › {one_line(within, 40)}" if within and within != thing else ""
            self._losses.add(kind, thing, self._operation.detail + inner)


def as_written(value: Value) -> Value:
    """A value as a `set` has it, where text that starts with `=` would be an expression."""
    return value if formula_in(value) is None else f"= {to_json(value)}"


def given(**fields: object) -> Document:
    return {key: value for key, value in fields.items() if value}
