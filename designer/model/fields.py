"""The annotated field types of a design, and `Part`, the base class of its models."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from designer.errors import did_you_mean
from designer.i18n import commas, tr
from designer.values import MAX_VALUE_DEPTH, MAX_VALUE_SIZE, is_oversized

T = TypeVar("T")

LARGEST_AMOUNT = 10**9


@dataclass(frozen=True)
class Written:
    """A bare YAML scalar, such as 1.10 or true, as both text and value. The field's type picks one."""

    text: str
    value: Any


def as_value(raw: Any) -> Any:
    match raw:
        case Written(text=text) if re.fullmatch(r"0\d+", text):
            return text  # a postcode or a PIN, which would lose its zeros as a number
        case Written():
            return raw.value
        case bool():
            return raw
        case int() | float():
            return Decimal(str(raw))
        case list() | tuple():
            return [as_value(part) for part in raw]
        case dict():
            return {name: as_value(part) for name, part in raw.items()}
    return raw


def _as_bounded_value(raw: Any) -> Any:
    if is_oversized(raw):
        raise ValueError(
            tr(
                "a value can have at most {size:,} characters and items, nested {depth} deep",
                size=MAX_VALUE_SIZE,
                depth=MAX_VALUE_DEPTH,
            )
        )
    return as_value(raw)


def is_blank(raw: Any) -> bool:
    return raw is None or (isinstance(raw, Written) and raw.value is None)


def as_text(raw: Any) -> Any:
    return raw.text if isinstance(raw, Written) else raw


def _as_number(raw: Any) -> Any:
    return raw.value if isinstance(raw, Written) else raw


def _as_list(raw: Any) -> Any:
    return raw if isinstance(raw, list | tuple) else [raw]


def _as_keyword(raw: Any) -> Any:
    if is_blank(raw):
        return None
    return unicodedata.normalize("NFKC", raw).strip().lower() if isinstance(raw, str) else as_text(raw)


Text = Annotated[str, Field(max_length=MAX_VALUE_SIZE), BeforeValidator(as_text)]
Id = Annotated[str, Field(min_length=1, max_length=MAX_VALUE_SIZE), BeforeValidator(as_text)]
Flag = Annotated[bool, BeforeValidator(_as_number)]
Number = Annotated[Decimal, BeforeValidator(_as_number)]
Amount = Annotated[Decimal, Field(ge=0, le=LARGEST_AMOUNT), BeforeValidator(_as_number)]
Share = Annotated[Decimal, Field(ge=0, le=1), BeforeValidator(_as_number)]
Count = Annotated[int, Field(ge=0, le=LARGEST_AMOUNT), BeforeValidator(_as_number)]
AnyValue = Annotated[Any, BeforeValidator(_as_bounded_value)]
Values = dict[Id, AnyValue]
Keyword = Annotated[T, BeforeValidator(_as_keyword)]
Several = Annotated[list[T], BeforeValidator(_as_list)]


class Part(BaseModel):
    """Anything in a design that has keys."""

    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True)

    label: Text = ""
    note: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, raw: Any) -> Any:
        if is_blank(raw):
            return {}
        return cls.tidy(raw) if isinstance(raw, dict) else raw

    @classmethod
    def tidy(cls, keys: dict[str, Any]) -> dict[str, Any]:
        """Prepares keys for validation: drops those with no value, and gives unknown ones a suggestion."""
        known = [field.alias or name for name, field in cls.model_fields.items()]
        return {
            key: value if key in known else Suggestion(did_you_mean(str(key), known), known)
            for key, value in keys.items()
            if key not in known or not is_blank(value)
        }


@dataclass(frozen=True)
class Suggestion:
    """Stands in for the value of an unknown key, so that the error for that key can offer help."""

    nearest: str
    known: list[str]

    def __str__(self) -> str:
        return self.nearest or tr(" The keys here are: {keys}.", keys=commas(self.known))
