"""Tools from an OpenAPI file or an MCP `tools/list` result.

`openapi` and `mcp` each read a document into `ApiOperation`s, and `to_design` makes contracts of those.
"""

import re
from collections.abc import Collection, Sequence

from designer.errors import InputError, did_you_mean
from designer.i18n import tr
from designer.importers.api import mcp, openapi
from designer.importers.api.document import parse
from designer.importers.api.losses import Losses
from designer.importers.api.operations import ApiOperation
from designer.importers.api.to_design import design_of
from designer.importers.result import Imported, Operation

_YAML_VERSION = re.compile(r"""^\ufeff?["']?(openapi|swagger)["']? *:[ \t\xa0]*["']?\d""", re.MULTILINE)
_TELLING_KEY = re.compile(r"""(openapi|swagger|input_?[sS]chema)["']? *:|"(tools|jsonrpc|parameters)" *:""")
_JSON_OPENING = re.compile(r"\ufeff?\s*[{\[]")
_TELLING_JSON_KEY = re.compile(r'"(openapi|swagger)"\s*:\s*"\d|"inputSchema"\s*:')


def describes_tools(text: str) -> bool:
    """Whether the text is OpenAPI or an MCP listing. A damaged one counts, so that its fault is named."""
    if _YAML_VERSION.search(text):
        return True
    if not _TELLING_KEY.search(text):
        return False
    try:
        document = parse(text)
    except InputError:
        return bool(_JSON_OPENING.match(text) and _TELLING_JSON_KEY.search(text)) and '"flow":' not in text
    return openapi.is_openapi(document) or mcp.is_listing(document)


def read_tools(text: str, chosen: Collection[str] | None = None) -> Imported:
    """A design with a tool for each chosen operation, or for as many as it can hold."""
    document, losses = parse(text), Losses()
    api = (openapi.read_openapi if openapi.is_openapi(document) else mcp.read_listing)(document, losses)
    design, taken = design_of(api, _picked(api.operations, chosen), losses)
    listed = [Operation(each.id, each.label, each.detail, each.id in taken) for each in api.operations]
    return Imported(design, losses.sentences(), operations=listed)


def _picked(operations: Sequence[ApiOperation], chosen: Collection[str] | None) -> list[ApiOperation]:
    if chosen is None:
        return list(operations)
    ids = {each.detail: each.id for each in operations} | {each.id: each.id for each in operations}
    for name in chosen:
        if name not in ids:
            raise InputError(tr("The file has no operation “{name}”.", name=name) + did_you_mean(name, ids))
    wanted = {ids[name] for name in chosen}
    return [each for each in operations if each.id in wanted]
