"""What an agent knows and can use: variables, intents and capabilities."""

from decimal import Decimal
from typing import Any, Literal, Self, get_args

from pydantic import Field, model_validator

from designer.i18n import tr
from designer.model.contract import OutputTerms, SampleCall, Terms
from designer.model.fields import (
    Amount,
    AnyValue,
    Flag,
    Id,
    Keyword,
    Part,
    Several,
    Text,
    Values,
    as_text,
    as_value,
)
from designer.model.kinds import OutcomeKind, TableVerb
from designer.model.safe_regex import Pattern
from designer.model.tables import Add, Change, Find, Operation, Remove
from designer.values import Value, shortened

VariableType = Literal[
    "text", "number", "money", "boolean", "date", "time", "datetime", "choice", "list", "record"
]
Layer = Literal["perception", "reasoning", "action", "metacognition"]


_LONGEST_LABEL = 40
_EVIDENT_TYPES = {Decimal: "number", bool: "boolean", list: "list", dict: "record"}


def type_of(value: Any) -> str | None:
    """The variable type that a value implies. None for text, which could be any of several types."""
    return _EVIDENT_TYPES.get(type(value))


class Variable(Part):
    type: Keyword[VariableType] = "text"
    initial: AnyValue = None
    options: Several[AnyValue] = []
    # An expression for the items on offer, and how one of them reads.
    source: Text = Field(default="", alias="from")
    show: Text = ""
    synonyms: dict[Id, Several[Text]] = {}
    pattern: Pattern = ""
    min: AnyValue = None
    max: AnyValue = None
    examples: Several[AnyValue] = []
    # Those of the examples that came from a real message. They are never shown to another user.
    taught: Several[AnyValue] = []
    prompt: Text = ""
    whole_message: Flag | None = None
    formula: Text = ""
    secret: Flag = False
    keep: Flag = False
    usual: Flag = False
    confirm_change: Flag = False

    @classmethod
    def tidy(cls, keys: dict[str, Any]) -> dict[str, Any]:
        keys = super().tidy(keys)
        evident = "choice" if keys.keys() & {"options", "from"} else type_of(as_value(keys.get("initial")))
        if evident:
            keys.setdefault("type", evident)
        if str(keys.get("type", "text")).lower() == "text":
            for key in keys.keys() & {"initial", "examples", "taught"}:
                given = keys[key]
                keys[key] = list(map(as_text, given)) if isinstance(given, list) else as_text(given)
        return _without_stale_taught(keys)

    @property
    def public_examples(self) -> list[Value]:
        return [example for example in self.examples if example not in self.taught]


class Intent(Part):
    examples: Several[Text] = []
    # The real messages that it has as examples or is named after. They are never shown to another user.
    taught: Several[Text] = []
    hidden_goal: Text = ""

    @classmethod
    def tidy(cls, keys: dict[str, Any]) -> dict[str, Any]:
        return _without_stale_taught(super().tidy(keys))

    @property
    def public_examples(self) -> list[str]:
        return [example for example in self.examples if example not in self.taught]

    @property
    def is_named_after_a_message(self) -> bool:
        return self.label in map(label_from, self.taught)


def label_from(message: str) -> str:
    return shortened(message, _LONGEST_LABEL)


def _without_stale_taught(keys: dict[str, Any]) -> dict[str, Any]:
    """Drops from `taught` each message that is neither an example nor the label, so it leaves the file."""
    taught, examples = keys.get("taught"), keys.get("examples", [])
    if not isinstance(taught, list) or not isinstance(examples, list):
        return keys
    known, label = list(map(as_text, examples)), as_text(keys.get("label"))
    kept = [each for each in taught if as_text(each) in known or label_from(str(as_text(each))) == label]
    return keys | {"taught": kept} if kept else {key: keys[key] for key in keys if key != "taught"}


class Outcome(Part):
    kind: Keyword[OutcomeKind] = "ok"
    weight: Amount = Decimal(1)
    lasts: Flag = False
    seconds: Amount = Decimal(0)
    when: Text = ""
    set: Values = {}
    code: Text = ""
    response: Text = ""


class Retry(Part):
    outcomes: Several[Id] = []
    waits: Several[Amount] = []


class Capability(Part):
    layer: Keyword[Layer] | None = None
    purpose: Text = ""
    owner: Text = ""
    version: Text = ""
    inputs: Several[Id] = []
    takes: dict[Id, Terms] = {}
    gives: dict[Id, OutputTerms] = {}
    prompt: Text = ""
    outputs: Several[Id] = []
    outcomes: dict[Id, Outcome] = {}
    retry: Retry = Retry()
    fallback: Text = ""
    background: Flag = False
    samples: dict[Id, SampleCall] = {}
    find: Find | None = None
    add: Add | None = None
    change: Change | None = None
    remove: Remove | None = None

    @model_validator(mode="after")
    def _has_one_operation(self) -> Self:
        if sum(getattr(self, verb) is not None for verb in get_args(TableVerb)) > 1:
            raise ValueError(tr("a tool can have only one of find, add, change and remove"))
        return self

    @property
    def verb(self) -> TableVerb | None:
        return next((verb for verb in get_args(TableVerb) if getattr(self, verb) is not None), None)

    @property
    def operation(self) -> Operation | None:
        return self.find or self.add or self.change or self.remove

    @property
    def changes_something(self) -> bool:
        return self.layer == "action" or self.verb not in (None, "find")

    @property
    def all_inputs(self) -> list[str]:
        """The required ones, then the optional ones, which only `takes` names."""
        return list(dict.fromkeys([*self.inputs, *self.takes]))
