"""Writes plain data as readable YAML that round-trips."""

import io
from decimal import Decimal
from itertools import groupby
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from designer.formats.table_lines import respelled, write_tables
from designer.formats.yaml_reader import TAG
from designer.values import Document, show_number, to_json

_SHORT_ENOUGH_FOR_ONE_LINE = 100


def write_yaml(document: Document) -> str:
    sections = groupby(document.items(), key=lambda entry: entry[0] == "tables")
    return "".join(
        write_tables(document["tables"]) if are_tables else _serialized(dict(entries))
        for are_tables, entries in sections
    )


def _serialized(data: Document) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.allow_unicode, yaml.width = True, 10_000
    out = io.StringIO()
    yaml.serialize(_node(data, 0), out)
    return out.getvalue()


def _node(data: Any, depth: int) -> Node:
    if isinstance(data, dict | list):
        numbers = isinstance(data, list) and all(isinstance(item, Decimal) for item in data)
        one_line = not data or numbers or (depth > 2 and _is_short(data))
        if isinstance(data, list):
            return SequenceNode(TAG + "seq", [_node(item, depth + 1) for item in data], flow_style=one_line)
        entries = [(_node(key, depth), _node(value, depth + 1)) for key, value in data.items()]
        return MappingNode(TAG + "map", entries, flow_style=one_line)
    if data is None:
        return ScalarNode(TAG + "null", "null")
    if isinstance(data, bool):
        return ScalarNode(TAG + "bool", str(data).lower())
    if isinstance(data, Decimal | int):
        text = show_number(Decimal(data))
        return ScalarNode(TAG + ("int" if text.lstrip("-").isdigit() else "float"), text)
    # Only double quotes carry every line break and control character through unchanged.
    return ScalarNode(
        TAG + "str", data, style=None if data.isprintable() and respelled(data) == data else '"'
    )


def _is_short(data: Any) -> bool:
    text = to_json(data)
    return len(text) < _SHORT_ENOUGH_FOR_ONE_LINE and "[{" not in text
