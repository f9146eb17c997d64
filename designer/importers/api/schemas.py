"""Follows local `$ref`s, and folds a JSON Schema's `allOf`, `oneOf` and `anyOf` into one `Schema`."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from time import thread_time
from typing import Any
from urllib.parse import unquote

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.importers.api.document import bare_value, mapping, sequence
from designer.importers.api.losses import NO_PLACE, UNREADABLE
from designer.values import Document

MAX_STEPS = 1_000_000
# Steps do not measure a slow pattern.
MAX_SECONDS = 10
MAX_REFERENCE_DEPTH = 50

# Of one schema. Only a few of each kind are ever shown.
_MOST_LOST = 20

_OUTSIDE = tr_noop("References to other files or addresses, which are never opened")
_BROKEN = tr_noop("References that lead nowhere, in a circle or too deep")
_ALTERNATIVES = tr_noop("Choices between several forms, which were read as one")

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
LIMITS = (*_LOWER_BOUNDS, *_UPPER_BOUNDS, "multipleOf", "enum", "pattern")
_DESCRIPTIVE = ("title", "description", "format", "default", "example", "examples", "readOnly", "writeOnly")
_STRUCTURAL = (
    "$ref",
    "allOf",
    "oneOf",
    "anyOf",
    "type",
    "nullable",
    "const",
    "properties",
    "required",
    "items",
)
# These say nothing about a value.
_HOUSEKEEPING = ("$schema", "$id", "$defs", "definitions", "$comment", "$anchor")
_READ = {*LIMITS, *_DESCRIPTIVE, *_STRUCTURAL, *_HOUSEKEEPING}

# A kind of loss, and the thing that was lost.
Loss = tuple[str, str]


@dataclass(frozen=True)
class Schema:
    type: str = ""
    nullable: bool = False
    # Its name among the file's shared schemas.
    name: str = ""
    keywords: Document = field(default_factory=dict)
    # These two are not folded yet, since a schema may contain itself.
    properties: Document = field(default_factory=dict)
    items: Any = None
    required: frozenset[str] = frozenset()
    lost: tuple[Loss, ...] = ()

    @property
    def examples(self) -> list[Any]:
        given = self.keywords.get
        return [each for each in (given("example"), *sequence(given("examples"))[:5]) if each is not None]


class Budget:
    """The work that one file may cause, however its references and aliases multiply."""

    def __init__(self) -> None:
        self._left, self._deadline = MAX_STEPS, thread_time() + MAX_SECONDS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0 or (steps > 1 and thread_time() > self._deadline):
            raise InputError(
                tr("With its references written out, the file is too large. Split it into parts.")
            )


class Schemas:
    """The schemas of one document."""

    def __init__(self, root: Any, budget: Budget) -> None:
        self._root, self.budget = root, budget
        # By the source's identity. The source is held too, so that its identity is not reused.
        self._folded: dict[int, tuple[Any, Schema]] = {}
        self._open: set[int] = set()

    def follow(self, node: Any) -> tuple[Document, Loss | None]:
        """The end of a chain of references. Keys beside a reference win over its target's."""
        found = mapping(node)
        for _ in range(MAX_REFERENCE_DEPTH):
            self.budget.spend(1 + len(found))
            if "$ref" not in found:
                return found, None
            target = self._target(found["$ref"])
            if target is None:
                break
            found = target | {key: value for key, value in found.items() if key != "$ref"}
        return {}, _unfollowed(mapping(node)["$ref"] if "$ref" not in found else found["$ref"])

    def fold(self, source: Any) -> Schema:
        self.budget.spend(1)
        if not isinstance(source, dict):
            return Schema()
        if id(source) not in self._folded:
            if id(source) in self._open or len(self._open) > MAX_REFERENCE_DEPTH:
                return Schema(lost=(_unfollowed(source.get("$ref", "#")),))
            self._open.add(id(source))
            self._folded[id(source)] = source, self._fold(source)
            self._open.remove(id(source))
        return self._folded[id(source)][1]

    def _fold(self, source: Document) -> Schema:
        parts = [self._referred_to(source["$ref"])] if "$ref" in source else []
        parts += map(self.fold, sequence(source.get("allOf")))
        for keyword in ("oneOf", "anyOf"):
            if forms := [self.fold(form) for form in sequence(source.get(keyword))]:
                self.budget.spend(sum(map(_size, forms)))
                parts.append(_either(forms, keyword))
        folded = _own(source)
        self.budget.spend(len(source) + _size(folded))
        for part in parts:
            self.budget.spend(_size(folded) + _size(part))
            folded = _both(folded, part)
        return folded

    def _referred_to(self, reference: Any) -> Schema:
        if (target := self._target(reference)) is None or id(target) in self._open:
            return Schema(lost=(_unfollowed(reference),))
        *path, name = _tokens(reference) or [""]
        is_shared = path[-1:] in (["schemas"], ["$defs"], ["definitions"])
        return replace(self.fold(target), name=name if is_shared else "")

    def _target(self, reference: Any) -> Document | None:
        if not isinstance(reference, str) or not (reference == "#" or reference.startswith("#/")):
            return None
        self.budget.spend(len(reference) // 100)
        node = self._root
        for token in _tokens(reference):
            if isinstance(node, list) and token.isdecimal() and len(token) < 9 and int(token) < len(node):
                node = node[int(token)]
            else:
                node = mapping(node).get(token)
        return {} if node is True else node if isinstance(node, dict) else None


def is_number(value: Any) -> bool:
    """Whether it is a number of a size that a design can work with."""
    return isinstance(value, Decimal) and abs(value.adjusted()) < 28


def _tokens(reference: str) -> list[str]:
    return [unquote(token).replace("~1", "/").replace("~0", "~") for token in reference.split("/")[1:]]


def _unfollowed(reference: Any) -> Loss:
    if not isinstance(reference, str):
        return UNREADABLE, "$ref"
    return _BROKEN if reference.startswith("#") else _OUTSIDE, reference


def _size(schema: Schema) -> int:
    return (
        len(schema.properties)
        + len(schema.required)
        + len(schema.lost)
        + len(schema.keywords.get("enum", ()))
    )


def _own(source: Document) -> Schema:
    """What a schema says apart from the schemas that it is made of."""
    keywords = {key: source[key] for key in (*LIMITS, *_DESCRIPTIVE) if source.get(key) is not None}
    lost = [(NO_PLACE, key) for key, value in source.items() if key not in _READ and not _is_idle(key, value)]
    for key in (*_LOWER_BOUNDS, *_UPPER_BOUNDS, "multipleOf"):
        if isinstance(keywords.get(key), str):
            keywords[key] = bare_value(keywords[key])
    # Many files mark a property itself, as an early draft of JSON Schema did.
    if source.get("required") is True:
        keywords["required"] = True
    for inclusive, exclusive in (_LOWER_BOUNDS[:2], _UPPER_BOUNDS[:2]):
        # OpenAPI 3.0 has a flag beside the bound, where 3.1 has the bound itself.
        if isinstance(keywords.get(exclusive), bool) and keywords.pop(exclusive) and inclusive in keywords:
            keywords[exclusive] = keywords.pop(inclusive)
    if "const" in source:
        keywords["enum"] = [source["const"]]
    for key in [key for key in LIMITS if key in keywords and not _is_sound(key, keywords[key])]:
        del keywords[key]
        lost.append((UNREADABLE, key))
    named = [
        each for each in sequence(source.get("type"))[:9] or [source.get("type")] if isinstance(each, str)
    ]
    types = list(dict.fromkeys(each.lower() for each in named if each != "null"))
    if len(types) > 1:
        lost.append((_ALTERNATIVES, "type"))
    properties = mapping(source.get("properties"))
    implied = "object" if properties else "array" if "items" in source else "null" if named else ""
    return Schema(
        type=_widest(types) or implied,
        nullable="null" in named or source.get("nullable") is True,
        keywords=keywords,
        properties=properties,
        items=source.get("items"),
        required=frozenset(each for each in sequence(source.get("required")) if isinstance(each, str)),
        lost=_distinct(lost),
    )


def _is_idle(key: str, value: Any) -> bool:
    """Whether it only says what holds for every tool: that it is sent the declared inputs and no others."""
    return value is False or (key == "additionalProperties" and value in (True, {}))


def _is_sound(key: str, value: Any) -> bool:
    if key in ("enum", "pattern"):
        return isinstance(value, list if key == "enum" else str)
    if key in (*_LOWER_BOUNDS[2:], *_UPPER_BOUNDS[2:]):
        return is_number(value) and value >= 0
    return is_number(value) and (key != "multipleOf" or value > 0)


def _widest(types: list[str]) -> str:
    """Of several types, the one to keep. An amount may be sent as text, and an id as an integer."""
    return next((each for each in ("number", "string", *types) if each in types), "")


def _both(first: Schema, second: Schema) -> Schema:
    keywords, lost = second.keywords | first.keywords, [*first.lost, *second.lost]
    for key in [key for key in LIMITS if key in first.keywords and key in second.keywords]:
        one, other = first.keywords[key], second.keywords[key]
        if key == "enum":
            allowed = set(_scalars(other))
            keywords[key] = [each for each in _scalars(one) if each in allowed]
        elif key in (*_LOWER_BOUNDS, *_UPPER_BOUNDS):
            keywords[key] = (max if key in _LOWER_BOUNDS else min)(one, other)
        elif one != other:
            lost.append((NO_PLACE, key))
    shared = {
        name: {"allOf": [own, second.properties[name]]}
        for name, own in first.properties.items()
        if name in second.properties
    }
    has_both_items = first.items is not None and second.items is not None
    return Schema(
        type="integer" if "integer" in (first.type, second.type) else first.type or second.type,
        nullable=first.nullable or second.nullable,
        name=first.name or second.name,
        keywords=keywords,
        properties=first.properties | second.properties | shared,
        items={"allOf": [first.items, second.items]} if has_both_items else first.items or second.items,
        required=first.required | second.required,
        lost=_distinct(lost),
    )


def _either(every_form: list[Schema], keyword: str) -> Schema:
    """One schema that allows what any of the forms of one type allows."""
    forms = [form for form in every_form if form.type != "null"] or every_form
    nullable = any(form.nullable for form in every_form)
    if len(forms) == 1:
        return replace(forms[0], nullable=nullable)
    lost = [loss for form in forms for loss in form.lost]
    kind = _widest([form.type for form in forms if form.type])
    if all("enum" in form.keywords for form in forms):
        options = [each for form in forms for each in _scalars(form.keywords["enum"])]
        kind = kind if len({form.type for form in forms}) == 1 else ""
        return Schema(kind, nullable, keywords={"enum": options}, lost=_distinct(lost))
    alike = [form for form in forms if form.type in (kind, "", "integer" if kind == "number" else "")]
    by_name: dict[str, list[Any]] = {}
    for form in alike:
        for name, source in form.properties.items():
            by_name.setdefault(name, []).append(source)
    limits = {key for form in alike for key in form.keywords if key in (*LIMITS, "format")}
    differing = {key for key in limits if not _agree([form.keywords.get(key) for form in alike])}
    if differing or by_name or len(alike) < len(forms) or any(form.required for form in alike):
        lost.append((_ALTERNATIVES, keyword))
    return Schema(
        type=kind,
        nullable=nullable,
        keywords={key: value for key, value in alike[0].keywords.items() if key not in differing},
        properties={name: {"anyOf": sources} for name, sources in by_name.items()},
        items={"anyOf": [form.items for form in alike]} if kind == "array" else None,
        required=frozenset.intersection(*(form.required for form in alike)),
        lost=_distinct(lost),
    )


def _agree(values: list[Any]) -> bool:
    return len(values) == 1 or (len(_scalars(values)) == len(values) and len(set(values)) == 1)


def _distinct(lost: list[Loss]) -> tuple[Loss, ...]:
    return tuple(dict.fromkeys(lost))[:_MOST_LOST]


def _scalars(values: list[Any]) -> list[Any]:
    return [each for each in values if not isinstance(each, list | dict)]
