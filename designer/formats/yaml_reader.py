"""Parses YAML within size limits, keeping line numbers and the source text of bare scalars."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from itertools import islice
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import MaxDepthExceededError
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.resolver import VersionedResolver

from designer.errors import InputError, file_too_large, too_deep
from designer.formats.table_lines import ROWS_TAG, Lifted, lift_rows, respelled
from designer.i18n import current_language, tr
from designer.model.error_messages import library_phrase
from designer.model.fields import Written

MAX_BYTES = 2_000_000
MAX_DEPTH = 40
# The parser's time and memory go by the entries, and not by the bytes.
MAX_WRITTEN_ENTRIES = 100_000
# Counted with every alias written out.
MAX_ENTRIES = 500_000
MAX_CHARACTERS = 10 * MAX_BYTES

Path = tuple[str | int, ...]

TAG = "tag:yaml.org,2002:"
_ENTRY = re.compile(rb"[,:\[{]|[-?]\s")
_NUMBER = re.compile(r"[-+]?(\d{1,100}+\.?\d{0,100}+|\.\d{1,100}+)([eE][-+]?\d{1,3})?")
_STRAY_COLON = "mapping values are not allowed"  # not shown


@dataclass
class Parsed:
    data: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    # Rows that were taken out of the text, until they are put back into the data.
    runs: dict[int, list[list[tuple[str, str]]]] = field(default_factory=dict)

    def line_of(self, path: Path) -> int:
        """The line of this place, or of the nearest one around it."""
        return next((self.lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self.lines), 1)


def parse_yaml(content: bytes | str) -> Parsed:
    if len(content) > MAX_BYTES:
        raise file_too_large(MAX_BYTES)
    lifted = _lifted(content)
    if lifted.runs:
        parsed = _parse(lifted.rest, Parsed(runs=lifted.runs))
        # Any that are left only looked like rows, such as lines of a long text.
        if not parsed.runs:
            return parsed
    return _parse(content, Parsed())


def _lifted(content: bytes | str) -> Lifted:
    try:
        return lift_rows(content if isinstance(content, str) else content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        return Lifted("", {})


def _parse(content: bytes | str, parsed: Parsed) -> Parsed:
    if is_too_dense(content):
        raise InputError(tr("The file has more than {most:,} entries.", most=MAX_WRITTEN_ENTRIES))
    yaml = YAML(typ="safe", pure=True)
    yaml.max_depth = MAX_DEPTH
    try:
        root = yaml.compose(content)
    except MaxDepthExceededError as error:
        raise too_deep(error.problem_mark.line + 1, MAX_DEPTH) from None
    except MarkedYAMLError as error:
        raise InputError(_syntax_message(error)) from None
    except ReaderError as error:
        before = content[: error.position]
        line = 1 + (before.count("\n") if isinstance(before, str) else before.count(b"\n"))
        raise InputError(
            tr("Line {line}: this is not readable text. Save the file as UTF-8.", line=line)
        ) from None
    except (YAMLError, AssertionError, ValueError) as error:
        raise InputError(tr("Line 1: this is not valid YAML: {error}", error=library_phrase(error))) from None
    if root is not None:
        _measure(root, 0, {})
        parsed.data = _read(root, (), parsed)
    return parsed


def is_too_dense(content: bytes | str) -> bool:
    """Whether the text has too many entries, estimated from its punctuation without parsing it."""
    signs = _ENTRY.finditer(content if isinstance(content, bytes) else content.encode(errors="replace"))
    return any(islice(signs, MAX_WRITTEN_ENTRIES, None))


def _syntax_message(error: MarkedYAMLError) -> str:
    mark, opened = error.problem_mark or error.context_mark, error.context_mark
    problem = str(error.problem)
    if "'\\t'" in problem:
        problem = tr("it is indented with a tab; use spaces")
    elif "'`'" in problem:
        problem = tr("remove the ``` lines around the design, or put text that starts with ` in quotes")
    elif _STRAY_COLON in problem:
        problem = tr(
            "a colon is out of place; check the indentation and that an ordinary space follows "
            "each key here and above, or put text that has a colon in quotes"
        )
    elif current_language() != "en":
        problem = library_phrase(f"{problem} {error.context}")
    if opened and opened.line != mark.line:
        inside = error.context if current_language() == "en" else tr("the part")
        problem = tr(
            "{problem} ({inside} from line {line})", problem=problem, inside=inside, line=opened.line + 1
        )
    return tr("Line {line}: this is not valid YAML: {problem}.", line=mark.line + 1, problem=problem)


def _measure(node: Node, depth: int, known: dict[int, tuple[int, int]]) -> tuple[int, int]:
    """Counts a node's entries and characters as if aliases were expanded, and refuses an alias bomb."""
    line = node.start_mark.line + 1
    if depth > MAX_DEPTH:
        raise too_deep(line, MAX_DEPTH)
    if isinstance(node, ScalarNode):
        return 1, len(node.value)
    if id(node) not in known:
        entries, characters = 1, 0
        for item in node.value:
            key, value = item if isinstance(node, MappingNode) else (None, item)
            more_entries, more_characters = _measure(value, depth + 1, known)
            entries += more_entries
            characters += more_characters + (len(key.value) if key else 0)
        if entries > MAX_ENTRIES or characters > MAX_CHARACTERS:
            raise InputError(
                tr("Line {line}: with its aliases written out, the file is too large.", line=line)
            )
        known[id(node)] = entries, characters
    return known[id(node)]


def _read(node: Node, path: Path, parsed: Parsed) -> Any:
    line = parsed.lines.setdefault(path, node.start_mark.line + 1)
    if len(path) > MAX_DEPTH:
        raise too_deep(line, MAX_DEPTH)
    if isinstance(node, SequenceNode):
        items: list[Any] = []
        for item in node.value:
            is_a_table = len(path) == 2 and path[0] == "tables"
            if is_a_table and item.tag == ROWS_TAG and item.start_mark.line + 1 in parsed.runs:
                items += _read_rows(item.start_mark.line + 1, path, len(items), parsed)
            else:
                items.append(_read(item, (*path, len(items)), parsed))
        return items
    if isinstance(node, MappingNode):
        return _read_mapping(node, path, parsed)
    return _read_cell(node) if isinstance(node, ScalarNode) and _is_a_cell(path) else _read_scalar(node)


def _is_a_cell(path: Path) -> bool:
    match path:
        case ("tables", _, int(), _) | ("capabilities", _, _, "where" | "set" | "row", _):
            return True
    return False


def _read_cell(node: ScalarNode) -> Any:
    value = _read_scalar(node)
    return respelled(value) if isinstance(value, str) and not node.style else value


def _read_rows(line: int, table: Path, first: int, parsed: Parsed) -> list[dict[str, Any]]:
    resolver = VersionedResolver()

    @cache
    def cell(source: str) -> Any:
        if source[0] in "'\"":
            return source[1:-1]
        return _read_cell(ScalarNode(resolver.resolve(ScalarNode, source, (True, False)), source))

    run = parsed.runs.pop(line)
    parsed.lines.update({(*table, first + number): line + number for number in range(len(run))})
    return [{key[1:-1] if key[0] in "'\"" else key: cell(text) for key, text in row} for row in run]


def _read_mapping(node: MappingNode, path: Path, parsed: Parsed) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    entries: dict[str, Any] = {}
    for key, value in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, ScalarNode):
            raise InputError(
                tr("Line {line}: a key should be a name. Put text that has braces in quotes.", line=line)
            )
        name = _whole_characters(key)
        if name in entries:
            first = parsed.lines[(*path, name)]
            raise InputError(
                tr(
                    "Line {line}: “{name}” is there twice; the first is on line {first}.",
                    line=line,
                    name=name,
                    first=first,
                )
            )
        if _is_a_cell((*path, name)) and not value.value and value.start_mark.index == key.end_mark.index:
            raise InputError(
                tr(
                    "Line {line}: “{name}” belongs to no column. Put a cell that has a comma in quotes, "
                    "and a space after each column's colon.",
                    line=line,
                    name=name,
                )
            )
        parsed.lines[(*path, name)] = line
        read = _read(value, (*path, name), parsed)
        if key.tag != TAG + "merge":
            entries[name] = read
            continue
        for inherited in read if isinstance(read, list) else [read]:
            if not isinstance(inherited, dict):
                raise InputError(tr("Line {line}: “<<” can only bring in a set of keys.", line=line))
            merged = inherited | merged
    return merged | entries


def _read_scalar(node: Node) -> Any:
    text, kind = _whole_characters(node), str(node.tag).removeprefix(TAG)
    if kind == "null":
        return Written(text, None)
    if kind == "bool":
        return Written(text, text.lower() in ("true", "yes", "on", "y"))
    if kind in ("int", "float") and _NUMBER.fullmatch(digits := text.replace("_", "")):
        return Written(text, Decimal(digits))
    return text


def _whole_characters(node: Node) -> str:
    """A scalar's text with surrogate pairs joined. JSON writes an emoji as two escapes."""
    return str(node.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
