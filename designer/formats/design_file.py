"""Reading and writing design files."""

from collections.abc import Sequence
from pathlib import Path

from designer.edits.wordings import with_wordings_stored
from designer.errors import InputError
from designer.formats.overrides import overridden
from designer.formats.yaml_reader import MAX_BYTES, parse_yaml
from designer.formats.yaml_writer import write_yaml
from designer.i18n import tr
from designer.model import Design, InvalidDesignError, validate
from designer.model.design import FORMAT
from designer.model.error_messages import library_phrase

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
        return with_wordings_stored(validate(parsed.data))
    except InvalidDesignError as error:
        problems = sorted(error.problems, key=lambda problem: parsed.line_of(problem.path))
        shown, others = problems[:_PROBLEMS_SHOWN], problems[_PROBLEMS_SHOWN:]
        lines = [tr("Line {line}: {what}", line=parsed.line_of(each.path), what=each) for each in shown]
        if others:
            lines.append(tr("… and {count} more.", count=len(others)))
        raise InputError("\n".join(lines)) from None


def write_design(design: Design) -> str:
    return write_yaml({"format": FORMAT} | design.document())
