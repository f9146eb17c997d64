"""Plain data becomes a design, or a list of what is wrong with it in plain words."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from designer.errors import InputError
from designer.model.design import Design
from designer.model.fields import as_text

_SHOULD_BE = {
    "string_type": "text (put it in quotes if it holds braces, brackets or a colon)",
    "string_too_short": "a name that is not empty",
    "list_type": "a list",
    "dict_type": "a set of “name: value” entries",
    "model_type": "a set of “key: value” entries",
    "bool": "true or false",
    "int": "a whole number",
    "decimal": "a number",
    "finite_number": "a number",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le}",
    "literal_error": "one of {expected}",
}


@dataclass(frozen=True)
class Problem:
    path: tuple[str | int, ...]
    cause: str

    def __str__(self) -> str:
        return f"{'.'.join(map(str, self.path)) or 'the design'}: {self.cause}"


class InvalidDesignError(InputError):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def validate(document: Any) -> Design:
    try:
        return Design.model_validate(document)
    except ValidationError as error:
        raise InvalidDesignError([_problem(details) for details in error.errors()]) from None


def _problem(details: ErrorDetails) -> Problem:
    path = tuple(part for part in details["loc"] if part not in ("<text>", "<meaning>", "[key]"))
    kind, given, context = details["type"], as_text(details["input"]), details.get("ctx", {})
    if kind == "extra_forbidden":
        return Problem(path, f"“{path[-1]}” is not a known key.{given}")
    if kind == "missing":
        return Problem(path, "this is needed but missing.")
    if kind == "value_error":
        return Problem(path, f"{context['error']}.")
    if kind == "too_long":
        return Problem(path, f"there may be at most {context['max_length']} of these.")
    wanted = _SHOULD_BE.get(kind) or _SHOULD_BE.get(kind.split("_")[0])
    if not wanted:
        return Problem(path, f"{details['msg']}.")
    subject = "this" if isinstance(given, dict | list) or given == "" else f"“{str(given)[:60]}”"
    return Problem(path, f"{subject} should be {wanted.format(**context)}.")
