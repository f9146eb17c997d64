"""What an import gives, and what a person can decide about it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from designer.errors import InputError
from designer.model import Design

# What each heading of a sheet is taken for: a role, or "" for nothing.
ChosenRoles = Mapping[str, str]
# With any role, it says that the first row is data. The columns then go by their letters.
NO_HEADER = "(no header)"  # not shown


@dataclass(frozen=True)
class Column:
    # Unique in its sheet: an empty or repeated heading carries its column's letter.
    heading: str
    role: str
    sample: str


@dataclass(frozen=True)
class Header:
    """Which column of a sheet was taken for what."""

    sheet: str
    columns: list[Column]
    # The roles that a column can have, each with its name for `tr`.
    roles: Mapping[str, str]
    # Those that several columns can have.
    several: frozenset[str] = frozenset()
    # None if the first row was taken for headings although none of them is known.
    has_headings: bool | None = True


class UnknownColumnsError(InputError):
    """The headings do not say which column is what, so a person has to."""

    def __init__(self, message: str, headers: list[Header]) -> None:
        super().__init__(message)
        self.headers = headers


@dataclass(frozen=True)
class Operation:
    """One operation of an API or tool of an MCP server, which a person may pick."""

    id: str
    label: str
    # Such as "GET /pets".
    detail: str
    chosen: bool


@dataclass(frozen=True)
class Choices:
    # By the sheet's name. Those under "" hold for every sheet.
    columns: Mapping[str, ChosenRoles] = field(default_factory=dict)
    # None takes all.
    operations: Collection[str] | None = None

    def roles_in(self, sheet: str) -> ChosenRoles:
        return {**self.columns.get("", {}), **self.columns.get(sheet, {})}


@dataclass(frozen=True)
class Imported:
    design: Design
    # What could not be carried over, each in a sentence that names its place in the file.
    left_out: list[str] = field(default_factory=list)
    headers: list[Header] = field(default_factory=list)
    operations: list[Operation] = field(default_factory=list)
