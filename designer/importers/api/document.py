"""Parses another program's JSON or YAML as plain data: text keys, decimal numbers, and dates left as text.

The design file's reader is too slow for the megabytes that a real API takes, and refuses repeated keys.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

import simplejson

from designer.errors import InputError, too_deep
from designer.i18n import tr
from designer.model.error_messages import library_phrase
from designer.values import Document, from_json

MAX_DEPTH = 100
MAX_ENTRIES = 1_000_000

_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
# These leave an empty line, so that later lines keep their numbers.
_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*+//.*", re.MULTILINE)
_NUMBER = re.compile(r"[-+]?((0|[1-9]\d{0,99})(\.\d{0,99})?|\.\d{1,99})([eE][-+]?\d{1,3})?", re.ASCII)


@lru_cache(maxsize=1)
def parse(text: str) -> Any:
    """Cached, because each pick in the preview reads the file again. The result must not be changed."""
    text = _FENCE.sub("", text.removeprefix("\ufeff"))
    if not text.lstrip().startswith(("{", "[", "//")):
        return _from_yaml(text)
    text = _COMMENT.sub("", text)
    try:
        return from_json(text)
    except RecursionError:
        raise too_deep(1, MAX_DEPTH) from None
    except ArithmeticError:
        raise InputError(tr("The file has a number that is too large to read.")) from None
    except simplejson.JSONDecodeError as error:
        # JSON that was edited by hand, with a comma too many or a bare key, is often still YAML.
        with suppress(InputError):
            return _from_yaml(text)
        raise _invalid(error.lineno, "JSON", library_phrase(error.msg.replace(" %r", ""))) from None


def mapping(data: Any) -> Document:
    return data if isinstance(data, dict) else {}


def sequence(data: Any) -> list[Any]:
    return data if isinstance(data, list) else []


@dataclass
class _OpenNode:
    anchor: str | None
    is_mapping: bool
    # A mapping's keys and values take turns.
    items: list[Any]


def _from_yaml(text: str) -> Any:
    import yaml

    try:
        return _built(text)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        has_a_tab = re.match(r" *\t", "".join(text.split("\n", line)[line - 1 : line]))
        problem = tr("it is indented with a tab; use spaces") if has_a_tab else library_phrase(error.problem)
        raise _invalid(line, "YAML", problem) from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError(tr("This is not readable text. Save the file as UTF-8.")) from None


def _built(text: str) -> Any:
    """Builds the first document from the parser's events, since the library's own builder has no limits."""
    import yaml

    anchors: Document = {}
    stack, entries = [_OpenNode(None, False, [])], 0
    for event in yaml.parse(text, Loader=yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader):
        line, node = event.start_mark.line + 1 if event.start_mark else 1, stack[-1]
        if isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > MAX_DEPTH:
                raise too_deep(line, MAX_DEPTH)
            stack.append(_OpenNode(event.anchor, isinstance(event, yaml.MappingStartEvent), []))
            continue
        if isinstance(event, yaml.ScalarEvent):
            is_text = event.style or event.tag or (node.is_mapping and len(node.items) % 2 == 0)
            anchor, value = event.anchor, event.value if is_text else bare_value(event.value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise InputError(
                    tr(
                        "Line {line}: “*{name}” names nothing that ends above it.",
                        line=line,
                        name=event.anchor,
                    )
                )
            anchor, value = None, anchors[event.anchor]
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, value = stack.pop().anchor, node.items
            if node.is_mapping:
                value, copied = _merged(node.items, MAX_ENTRIES - entries)
                entries += copied
        else:
            continue
        if (entries := entries + 1) > MAX_ENTRIES:
            raise InputError(tr("The file has more than {most:,} entries.", most=MAX_ENTRIES))
        if anchor:
            anchors[anchor] = value
        if len(stack) == 1:
            return value
        stack[-1].items.append(value)
    return None


def bare_value(text: str) -> Any:
    """What the text means without quotes."""
    return Decimal(text) if _NUMBER.fullmatch(text) else _WORDS.get(text.lower(), text)


def _merged(items: list[Any], most: int) -> tuple[Document, int]:
    """The mapping, and how many entries `<<` brings in. If that is over `most`, none is copied."""
    own = {key: value for key, value in zip(items[::2], items[1::2], strict=True) if isinstance(key, str)}
    if "<<" not in own:
        return own, 0
    inherited, merged = own.pop("<<"), {}
    sources = [mapping(each) for each in sequence(inherited) or [inherited]]
    count = len(sources) + sum(map(len, sources))
    for source in reversed(sources if count <= most else []):
        merged.update(source)
    return merged | own, count


def _invalid(line: int, kind: str, problem: str) -> InputError:
    return InputError(
        tr(
            "Line {line}: this is not valid {kind}: {problem}.",
            line=line,
            kind=kind,
            problem=problem,
        )
    )
