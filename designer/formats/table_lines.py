"""The rows of tables in a design file, one to a line.

The YAML library needs seconds for thousands of rows. So they are written here, and lines of that simple form
are taken out before the library parses the rest.
"""

import json
import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from designer.values import Value, show_number

# Stands where a run of rows was taken out.
ROWS_TAG = "!rows"

_BARE = r"[\w+.-](?:[\w.+/@'()-]|:(?=\w)| (?=[\w(]))*+"
_SCALAR = rf"""(?![.-](?!\w)){_BARE}|"[^"\\]*+"|'[^']*+'"""
_CELL = re.compile(rf"({_SCALAR}): +({_SCALAR})")
_ROW = re.compile(rf"( +)- \{{ *((?:{_CELL.pattern}(?:, +| *(?=\}})))++)\}} *\r?")
_SECTION = re.compile(r"^tables: *\r?\n((?:[ #\r].*\n?|\n)*+)", re.MULTILINE)
# Text that every YAML reader takes for text, or for the date that it spells.
_NEEDS_NO_QUOTES = re.compile(
    r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[^\W\d_][\w.@/-]*+(?: \w[\w.@/-]*+)*+|\d{4}-\d\d-\d\d"
)
_YEAR_FIRST = re.compile(r"(\d{4})([-/.年])(\d\d?)(?:\2|月)(\d\d?)日?")
_SHORT_TIME = re.compile(r"\d:[0-5]\d")


def respelled(text: str) -> str:
    """A bare cell such as 2026/1/8 or 9:00 in the one spelling that dates and times have."""
    if parts := _YEAR_FIRST.fullmatch(text):
        try:
            return date(int(parts[1]), int(parts[3]), int(parts[4])).isoformat()
        except ValueError:
            return text
    return f"0{text}" if _SHORT_TIME.fullmatch(text) else text


def write_tables(tables: dict[str, list[dict[str, Value]]]) -> str:
    lines = ["tables:" if tables else "tables: {}"]
    for name, rows in tables.items():
        lines += [f"  {_inline(name)}:{'' if rows else ' []'}", *(f"  - {_inline(row)}" for row in rows)]
    return "\n".join(lines) + "\n"


def _inline(value: Value) -> str:
    match value:
        case str() if _NEEDS_NO_QUOTES.fullmatch(value):
            return value
        case str():
            quoted = json.dumps(value, ensure_ascii=False)
            return quoted if quoted.isprintable() else json.dumps(value)
        case Decimal():
            return show_number(value)
        case dict():
            return "{" + ", ".join(f"{_inline(key)}: {_inline(part)}" for key, part in value.items()) + "}"
        case list():
            return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value)


@dataclass(frozen=True)
class Lifted:
    """A file with its simple rows taken out. Every line keeps its number."""

    rest: str
    # By the number of the line that stands for it, each run of rows, as the source text of keys and cells.
    runs: dict[int, list[list[tuple[str, str]]]]


def lift_rows(text: str) -> Lifted:
    section = _SECTION.search(text)
    # A directive can change how scalars read.
    if not section or re.search("^%", text, re.MULTILINE):
        return Lifted(text, {})
    runs: dict[int, list[list[tuple[str, str]]]] = {}
    lines, run, indent = section[1].split("\n"), [], ""
    first = text.count("\n", 0, section.start(1)) + 1
    for number, line in enumerate(lines):
        row = _ROW.fullmatch(line) if line.rstrip("\r").isprintable() else None
        cells = _CELL.findall(row[2]) if row else []
        if not row or len({key.strip("'\"") for key, _ in cells}) < len(cells):
            indent = ""
        elif row[1] == indent:
            run.append(cells)
            lines[number] = ""
        else:
            run, indent = runs.setdefault(first + number, [cells]), row[1]
            lines[number] = f"{indent}- {ROWS_TAG} {{}}"
    rest = "\n".join(lines)
    # An alias would need the rows a second time.
    if re.search(r"^[^{\n]*?(?<!\S)&\S", rest, re.MULTILINE):
        return Lifted(text, {})
    return Lifted(text[: section.start(1)] + rest + text[section.end(1) :], runs)
