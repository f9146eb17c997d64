"""A value as it is typed into a form, and as it is shown there for editing."""

import re
import unicodedata
from decimal import Decimal

from designer.errors import InputError
from designer.expressions.dates import EXAMPLES, evident_kind, read_date
from designer.formats.yaml_reader import parse_yaml
from designer.i18n import tr, tr_noop, trc
from designer.model.fields import as_value
from designer.values import Value, show, to_json

_NUMBER = re.compile(r"[-+]?((\d{1,3}(,\d{3})+|\d+)(\.\d+)?|\.\d+)")
_WITH_A_UNIT = re.compile(r"(?=.*[^\d.,])[$¥£€]? ?(\d[\d.,]*) ?(?:%|[^\W\d]{1,8})?")
_YES_OR_NO = {"yes": True, "true": True, "是": True, "no": False, "false": False, "否": False}
_SHOULD_BE = {
    "number": tr_noop("“{text}” should be a number."),
    "money": tr_noop("“{text}” should be an amount."),
    "boolean": tr_noop("“{text}” should be yes or no."),
    "record": tr_noop("“{text}” should be like {{status: paid}}."),
}


def read_typed(text: str, kind: str | None = None) -> Value:
    """Parses typed text as a value of the variable type `kind`, or of whatever type it looks like."""
    text = text.strip()
    plain = unicodedata.normalize("NFKC", text).lower()
    if not text:
        return None
    if kind in (None, "list", "record") and text.startswith(("[", "{")):
        return as_value(parse_yaml(text).data)
    if (
        kind in (None, "number", "money")
        and _NUMBER.fullmatch(plain)
        and (kind or not re.match(r"0\d", plain))
    ):
        return Decimal(plain.replace(",", ""))
    if kind in (None, "boolean") and plain in _YES_OR_NO:
        return _YES_OR_NO[plain]
    if kind in EXAMPLES:
        return read_date(text, kind)
    if kind == "list":
        return [read_typed(item) for item in re.split("[,，、]", text) if item.strip()]
    if kind in _SHOULD_BE:
        raise InputError(tr(_SHOULD_BE[kind], text=text))
    return text


def read_rule(text: str, kind: str | None = None) -> Value:
    """Parses a rule's value, and refuses a number with a unit, which as text would fail every comparison.

    `kind` is that of the date or time that the design compares the rule with, if it does.
    """
    value = read_typed(text, kind or evident_kind(text.strip()))
    if isinstance(value, str) and (amount := _WITH_A_UNIT.fullmatch(unicodedata.normalize("NFKC", value))):
        raise InputError(
            tr(
                "Write “{value}” as a plain number, such as {amount}, so that conditions can compare it.",
                value=value,
                amount=amount[1],
            )
        )
    return value


def write_typed(value: Value) -> str:
    if isinstance(value, bool):
        return trc("typed", "yes") if value else trc("typed", "no")
    return to_json(value) if isinstance(value, dict | list) else show(value)
