"""Serialising results made of this program's dataclasses, as JSON tagged with their types.

Unlike pickle, reading imports nothing and calls nothing that the text names: it only fills in the fields
of a dataclass or a named tuple of this program.
"""

import json
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from decimal import Decimal
from typing import Any, get_args

from designer.i18n import Language, current_language, speaking
from designer.model import Design
from designer.store import design_from_json
from designer.values import to_json
from simulator.kernel import Program
from simulator.scenarios.lazy_text import LazyText

_OUR_PACKAGES = ("designer.", "simulator.")
_COLLECTIONS: dict[str, Callable[[Any], object]] = {
    "list": list,
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
}
_MAPPINGS: dict[str, Callable[[Any], object]] = {"dict": dict, "Counter": Counter}  # not shown


def dumps(value: object) -> str:
    """Raises TypeError for what is not data, such as a function."""
    return json.dumps(_tagged(value), separators=(",", ":"))


def loads(text: str) -> object:
    """Raises ValueError if the text is damaged, or its types are no longer as they were."""
    try:
        return _untagged(json.loads(text))
    except (LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ValueError(error) from None


def _tagged(value: Any) -> Any:
    kind = type(value)
    if value is None or kind in (bool, int, str) or isinstance(value, float):  # numpy's too
        return value
    if kind is Decimal:
        return ["decimal", str(value)]
    if kind is Design:
        return ["design", to_json(value.document())]
    if kind is Program:
        return ["program", _tagged(value.design)]
    if kind is LazyText:
        return ["worded", {language: _tagged(_said_in(language, value)) for language in get_args(Language)}]
    if kind in _COLLECTIONS.values():
        return [kind.__name__, list(map(_tagged, value))]
    if kind in _MAPPINGS.values():
        return [kind.__name__, [[_tagged(key), _tagged(each)] for key, each in value.items()]]
    content = {name: _tagged(getattr(value, name)) for name in _fields_of(kind)}
    return [f"{kind.__module__}:{kind.__name__}", content]


def _said_in(language: Language, words: LazyText[object]) -> object:
    with speaking(language):
        return words()


def _untagged(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    tag, content = data
    match tag:
        case "decimal":
            return Decimal(content)
        case "design":
            return design_from_json(content)
        case "program":
            return Program(_untagged(content))
        case "worded":
            said = {language: _untagged(content[language]) for language in get_args(Language)}
            return LazyText(lambda: said[current_language()])
    if tag in _COLLECTIONS:
        return _COLLECTIONS[tag](map(_untagged, content))
    if tag in _MAPPINGS:
        return _MAPPINGS[tag]({_untagged(key): _untagged(each) for key, each in content})
    module, name = tag.split(":")
    return _filled(vars(sys.modules[module])[name], content)


def _filled(kind: Any, content: dict[str, Any]) -> object:
    if list(content) != _fields_of(kind):
        raise TypeError(kind)
    if issubclass(kind, tuple):
        return tuple.__new__(kind, map(_untagged, content.values()))
    made = object.__new__(kind)
    for name, value in content.items():
        object.__setattr__(made, name, _untagged(value))
    return made


def _fields_of(kind: Any) -> list[str]:
    if isinstance(kind, type) and kind.__module__.startswith(_OUR_PACKAGES):
        if is_dataclass(kind):
            return [field.name for field in fields(kind)]
        if issubclass(kind, tuple) and hasattr(kind, "_fields"):
            return list(kind._fields)
    raise TypeError(kind)
