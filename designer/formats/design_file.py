"""Reading and writing design files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from designer.errors import InputError, did_you_mean
from designer.formats.yaml_text import MAX_BYTES, parse_yaml, write_yaml
from designer.model import Design, InvalidDesignError, validate
from designer.model.design import FORMAT
from designer.model.library_phrases import library_phrase
from designer.translation import tr

_PROBLEMS_SHOWN = 20


def load_design(path: str | Path, overrides: Sequence[str] = ()) -> Design:
    """Read a design file, with any `PATH=VALUE` overrides applied."""
    try:
        with Path(path).open("rb") as file:
            design = read_design(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"{path}: {library_phrase(error.strerror)}.") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for override in overrides:
        try:
            design = overridden(design, override)
        except InputError as error:
            raise InputError(f"--set {override}: {error}") from None
    return design


def read_design(content: bytes | str) -> Design:
    parsed = parse_yaml(content)
    if not isinstance(parsed.data, dict):
        raise InputError(
            tr("Line 1: this is not a design. A design has at least “flow”, with “states” in it.")
        )
    try:
        return validate(parsed.data)
    except InvalidDesignError as error:
        problems = sorted(error.problems, key=lambda problem: parsed.line_of(problem.path))
        lines = [tr("Line {line}: {what}", line=parsed.line_of(each.path), what=each) for each in problems]
        more = (
            [tr("… and {count} more.", count=len(lines) - _PROBLEMS_SHOWN)]
            if len(lines) > _PROBLEMS_SHOWN
            else []
        )
        raise InputError("\n".join(lines[:_PROBLEMS_SHOWN] + more)) from None


def write_design(design: Design) -> str:
    return write_yaml({"format": FORMAT} | design.document())


def overridden(design: Design, override: str) -> Design:
    dotted, equals, text = override.partition("=")
    if not equals:
        raise InputError(tr("write it as PATH=VALUE, such as rules.max_share=0.5."))
    document = design.document()
    # The full form has every key that may be set, so a slip in a name cannot pass as a new part.
    known: Any = design.model_dump()
    holder: Any = document
    rest = dotted.strip()
    while True:
        key, rest = _next_key(known, rest)
        if not rest:
            break
        known = known[key]
        if known is None:
            holder[key] = {rest: parse_yaml(text).data}
            return validate(document)
        holder = holder[key] if isinstance(holder, list) else holder.setdefault(key, {})
    holder[key] = parse_yaml(text).data
    return validate(document)


def _next_key(known: Any, dotted: str) -> tuple[Any, str]:
    """The key that a dotted path starts with, and the rest. An id may hold a dot itself."""
    keys: dict[str, Any] = {}
    if isinstance(known, dict):
        keys = {key: key for key in known}
    elif isinstance(known, list):
        keys = {item["id"]: n for n, item in enumerate(known) if isinstance(item, dict) and item.get("id")}
        keys |= {str(n): n for n in range(len(known))}
    for name in sorted(keys, key=len, reverse=True):
        if f"{dotted}.".startswith(f"{name}."):
            return keys[name], dotted[len(name) + 1 :]
    first = dotted.split(".")[0]
    raise InputError(tr("the design has no “{key}” there.", key=first) + did_you_mean(first, keys))
