"""Values in plain words."""

from collections.abc import Iterable

from designer.expressions.describing import describe
from designer.formats.typed import write_typed
from designer.model import Design
from designer.translation import current_language, tr, trc
from designer.values import Value, shortened

_LONGEST_VALUE = 1000


def labelled(label: str, text: str) -> str:
    return tr("{label}: {text}", label=label, text=text)


def clauses(parts: Iterable[str]) -> str:
    return trc("between clauses", "; ").join(filter(None, parts))


def value_words(value: Value) -> str:
    return shortened(_spelled_out(value), _LONGEST_VALUE)


def _spelled_out(value: Value) -> str:
    if isinstance(value, dict) and value:
        fields = (f"{str(name).replace('_', ' ')}: {_spelled_out(part)}" for name, part in value.items())
        return f"({', '.join(fields)})"
    if isinstance(value, list | dict):
        return ", ".join(map(_spelled_out, value)) or tr("an empty list")
    return write_typed(value) or trc("no value", "nothing")


def values_words(design: Design, values: dict[str, Value]) -> str:
    return clauses(
        labelled(describe(design, name, current_language()), value_words(value))
        for name, value in values.items()
    )
