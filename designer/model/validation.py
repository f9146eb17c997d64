"""Validates plain data as a design, and rewords pydantic's errors in plain language."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from designer.errors import InputError
from designer.i18n import one_of, tr, tr_noop, trc
from designer.model.design import Design
from designer.model.error_messages import library_phrase
from designer.model.fields import as_text
from designer.model.flow import Flow
from designer.values import Document, from_json, to_json

_TAGS = ("<text>", "<meaning>", "<switch>", "<wording>", "[key]")
_SHOULD_BE = {
    "string_type": tr_noop(
        "{subject} should be text (put it in quotes if it holds braces, brackets or a colon)."
    ),
    "string_too_short": tr_noop("{subject} should be a name that is not empty."),
    "string_too_long": tr_noop("{subject} should be at most {max_length:,} characters long."),
    "list_type": tr_noop("{subject} should be a list."),
    "dict_type": tr_noop("{subject} should be a set of “name: value” entries."),
    "model_type": tr_noop("{subject} should be a set of “key: value” entries."),
    "bool": tr_noop("{subject} should be true or false."),
    "int": tr_noop("{subject} should be a whole number."),
    "decimal": tr_noop("{subject} should be a number."),
    "finite_number": tr_noop("{subject} should be a number."),
    "greater_than_equal": tr_noop("{subject} should be at least {ge}."),
    "less_than_equal": tr_noop("{subject} should be at most {le}."),
    "literal_error": tr_noop("{subject} should be one of {expected}."),
}


@dataclass(frozen=True)
class Problem:
    path: tuple[str | int, ...]
    cause: str

    def __str__(self) -> str:
        return tr(
            "{path}: {cause}",
            path=".".join(map(str, self.path)) or trc("place", "the design"),
            cause=self.cause,
        )


class InvalidDesignError(InputError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def validate(document: Any) -> Design:
    try:
        return Design.model_validate(document)
    except ValidationError as error:
        raise InvalidDesignError([_problem(details) for details in error.errors()]) from None


def revalidate(document: Document) -> Design:
    """For an edited or stored document. Its flow is most of the work, and is often one seen before."""
    # Any fault is left for `validate`, which names its place.
    with suppress(ValueError, TypeError, KeyError):
        document = document | {"flow": _valid_flow(to_json(document["flow"]))}
    return validate(document)


@lru_cache(maxsize=16)
def _valid_flow(text: str) -> Flow:
    return Flow.model_validate(from_json(text))


def _problem(details: ErrorDetails) -> Problem:
    path = tuple(part for part in details["loc"] if part not in _TAGS)
    kind, given, context = details["type"], as_text(details["input"]), details.get("ctx", {})
    if kind == "extra_forbidden":
        return Problem(path, tr("“{key}” is not a known key.", key=path[-1]) + str(given))
    if kind == "missing":
        return Problem(path, tr("this is needed but missing."))
    if kind == "value_error":
        return Problem(path, tr("{fault}.", fault=context["error"]))
    if kind == "too_long":
        return Problem(path, tr("there may be at most {most} of these.", most=context["max_length"]))
    wanted = _SHOULD_BE.get(kind) or _SHOULD_BE.get(kind.split("_")[0])
    if not wanted:
        return Problem(path, tr("{fault}.", fault=library_phrase(details["msg"])))
    if kind == "literal_error":
        context = {"expected": one_of(re.findall("'[^']*'", context["expected"]))}
    subject = (
        trc("value", "this") if isinstance(given, dict | list) or given == "" else f"“{str(given)[:60]}”"
    )
    return Problem(path, tr(wanted, subject=subject, **context))
