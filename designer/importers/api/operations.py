"""An API as both readers give it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.api.losses import Losses
from designer.importers.api.schemas import Schemas
from designer.values import Document

MAX_OPERATIONS = 5000
LONGEST_LABEL = 60
LONGEST_NAME = 200


@dataclass(frozen=True)
class Payload:
    """A parameter, or a whole request or response."""

    # Those of the document that its references point into.
    schemas: Schemas
    schema: Any
    # A parameter's own. A whole request or response has none, and is taken apart into its properties.
    name: str = ""
    required: bool = False
    description: Any = ""
    examples: list[Any] = field(default_factory=list)
    # Such as "path" or "header".
    location: str = ""


@dataclass(frozen=True)
class Response:
    # An HTTP status, a range such as "4XX", "default", or for MCP "" and "isError".
    code: str
    description: Any = ""
    body: Payload | None = None

    @property
    def is_success(self) -> bool:
        return self.code[:1] in ("", "2", "3")


@dataclass(frozen=True)
class Signature:
    inputs: list[Payload]
    responses: list[Response]
    writes: bool
    # Messages for `tr`, about what a call does.
    hints: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ApiOperation:
    id: str
    # What the tool's id is made from.
    name: str
    label: str
    detail: str
    # Its summary and its description.
    purpose: list[Any]
    # What it works on, such as "pets", if that is known.
    resource: str
    # Only a chosen operation is read in full.
    read: Callable[[Losses], Signature]


@dataclass(frozen=True)
class Api:
    operations: list[ApiOperation]
    info: Document = field(default_factory=dict)


def within_limit(operations: Iterable[ApiOperation]) -> list[ApiOperation]:
    listed: list[ApiOperation] = []
    for operation in operations:
        if len(listed) == MAX_OPERATIONS:
            raise InputError(
                tr("The file has more than {most:,} operations. Split it into parts.", most=MAX_OPERATIONS)
            )
        listed.append(operation)
    if not listed:
        raise InputError(tr("The file describes no operation that could become a tool."))
    return listed
