"""Reads an MCP server's `tools/list` result, or a list of functions as model services take them."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.importers.api.document import mapping, sequence
from designer.importers.api.losses import UNREADABLE, Losses
from designer.importers.api.operations import (
    LONGEST_LABEL,
    LONGEST_NAME,
    Api,
    ApiOperation,
    Payload,
    Response,
    Signature,
    within_limit,
)
from designer.importers.api.schemas import Budget, Schemas
from designer.importers.api.texts import as_label, one_line
from designer.values import Document

_INPUT_KEYS = ("inputSchema", "input_schema", "parameters")
_OUTPUT_KEYS = ("outputSchema", "output_schema")
_READ = ("name", "title", "description", "annotations", "type", *_INPUT_KEYS, *_OUTPUT_KEYS)
_HINTS = {
    ("destructiveHint", True): tr_noop("It may delete or overwrite something, which cannot be undone."),
    ("destructiveHint", False): tr_noop("It only adds, and deletes or overwrites nothing."),
    ("idempotentHint", True): tr_noop("It is safe to repeat."),
    ("idempotentHint", False): tr_noop("Repeating it has an effect each time."),
}
_READING_NAME = re.compile(  # not shown
    r"(get|list|search|find|read|fetch|look ?up|describe|show|view|count)\b(?!.*\b(and|or)\b)"
    r"|查询|查找|查看|获取|搜索"
)
_MORE_PAGES = tr_noop("The server has more tools than this page of its list shows")


def is_listing(document: Any) -> bool:
    if "jsonrpc" in _reply(document):
        return True
    tools = [_tool(entry) for entry in sequence(_result(document).get("tools"))[:100]]
    has_schemas = any("name" in tool and tool.keys() & set(_INPUT_KEYS) for tool in tools)
    is_bare = mapping(document).keys() <= {"tools", "nextCursor"} and "tools" in mapping(document)
    return "flow" not in mapping(document) and (has_schemas or is_bare)


def read_listing(document: Any, losses: Losses) -> Api:
    if error := _reply(document).get("error"):
        message = one_line(mapping(error).get("message", error), LONGEST_NAME)
        raise InputError(
            tr("This is an MCP server's error, not its list of tools: {message}", message=message)
        )
    result = _result(document)
    if not isinstance(result.get("tools"), list):
        raise InputError(tr("This is neither an OpenAPI file nor an MCP server's answer to “tools/list”."))
    if result.get("nextCursor"):
        losses.add(_MORE_PAGES, "nextCursor")
    losses.add_unread(result, ("tools", "nextCursor"))
    return Api(within_limit(_operations(result["tools"], losses)))


def _reply(document: Any) -> Document:
    """Over HTTP, the reply comes as the `data:` line of an event."""
    return mapping(mapping(document).get("data") or document)


def _result(document: Any) -> Document:
    if isinstance(document, list):
        return {"tools": document}
    return mapping(_reply(document).get("result")) or _reply(document)


def _tool(entry: Any) -> Document:
    return mapping(mapping(entry).get("function") or entry)


def _operations(entries: list[Any], losses: Losses) -> Iterator[ApiOperation]:
    names, budget = set(), Budget()
    for number, tool in enumerate(map(_tool, entries), 1):
        budget.spend(10 + len(tool) + len(mapping(tool.get("annotations"))))
        name = one_line(tool.get("name"), LONGEST_NAME)
        if not name or name in names:
            losses.add(UNREADABLE, name or "name", tr("tool {number}", number=number))
            continue
        names.add(name)
        title = one_line(tool.get("title") or mapping(tool.get("annotations")).get("title"), LONGEST_LABEL)
        read = partial(_signature, name, tool, budget)
        yield ApiOperation(name, name, title or as_label(name), name, [tool.get("description")], "", read)


def _signature(name: str, tool: Document, budget: Budget, losses: Losses) -> Signature:
    annotations = {key: value for key, value in mapping(tool.get("annotations")).items() if value is not None}
    losses.add_unread([key for key, value in tool.items() if value], _READ, name)
    losses.add_unread(annotations, ("title", "readOnlyHint", *(key for key, _ in _HINTS)), name)
    takes, gives = (
        next((tool[key] for key in keys if tool.get(key)), None) for keys in (_INPUT_KEYS, _OUTPUT_KEYS)
    )
    if takes is not None and not isinstance(takes, dict):
        losses.add(UNREADABLE, "inputSchema", name)
    if "readOnlyHint" in annotations or annotations.get("destructiveHint") is True:
        writes = annotations.get("readOnlyHint") is not True
    else:
        writes = not _READING_NAME.match(as_label(name).lower())
    return Signature(
        [Payload(Schemas(takes, budget), takes)] if isinstance(takes, dict) else [],
        [Response("", body=Payload(Schemas(gives, budget), gives) if gives else None), Response("isError")],
        writes,
        [hint for (key, value), hint in _HINTS.items() if writes and annotations.get(key) is value],
    )
