"""The structured output of a drafting model, and its JSON Schema. Null leaves a field as it is."""

from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError

from designer.model.flow import EndOutcome
from designer.model.kinds import OutcomeKind, TableVerb
from designer.values import Document
from simulator.llm import schemas
from simulator.llm.client import InvalidReplyError

_PROBLEMS_REPORTED = 6


class Closed(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Named(Closed):
    id: str
    label: str | None = None


class Intent(Named):
    examples: list[str] | None = None


class Variable(Named):
    type: Literal["text", "number", "money", "boolean", "date", "time", "choice", "record", "list"] | None = (
        None
    )
    options: list[str] | None = None
    prompt: str | None = None
    items_from: str | None = None
    show: str | None = None


class Task(Named):
    intent: str | None = None
    requires: list[str] | None = None


class Table(Closed):
    id: str
    columns: list[str]
    rows: list[list[str | bool | None]] = []


class Cell(Closed):
    column: str
    value: str | bool | None


class Operation(Closed):
    verb: TableVerb
    table: str
    where: list[Cell] | None = None
    cells: list[Cell] | None = None
    into: str | None = None


class Outcome(Named):
    kind: OutcomeKind | None = None


class Capability(Named):
    inputs: list[str] | None = None
    outcomes: list[Outcome] | None = None
    operation: Operation | None = None


class Goal(Named):
    all: list[str] | None = None
    any: list[str] | None = None
    met_at: list[str] | None = None
    met_by: list[str] | None = None
    needs: list[str] | None = None


class Box(Named):
    kind: Literal["ask", "step", "call", "wait", "task", "end"] | None = None
    group: str | None = None
    say: str | None = None
    why: str | None = None
    run: str | None = None
    collect: list[str] | None = None
    use: list[str] | None = None
    outcome: EndOutcome | None = None


class Arrow(Closed):
    source: str | None
    to: str
    event: str | None = None
    when: str | None = None
    label: str | None = None


class Removal(Closed):
    section: Literal["intents", "variables", "capabilities", "goals", "tasks", "tables", "boxes", "arrows"]
    id: str


class Proposal(Closed):
    title: str
    remove: list[Removal] = []
    intents: list[Intent] = []
    tasks: list[Task] = []
    tables: list[Table] = []
    variables: list[Variable] = []
    capabilities: list[Capability] = []
    boxes: list[Box] = []
    arrows: list[Arrow] = []
    goals: list[Goal] = []
    left_out: list[str] = []


def schema_of(kind: Any) -> Document:
    """A strict JSON Schema for a type: every key required and no `$ref`, as some services demand."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return schemas.nullable(*(schema_of(each) for each in inner if each is not NoneType))
    if origin is Literal:
        return schemas.one_of(inner)
    if origin is list:
        return {"type": "array", "items": schema_of(inner[0])}
    if kind in (str, bool):
        return {"type": "string" if kind is str else "boolean"}
    return schemas.closed_object({name: schema_of(f.annotation) for name, f in kind.model_fields.items()})


def read_proposal(reply: Document) -> Proposal:
    try:
        return Proposal.model_validate({key: value for key, value in reply.items() if value is not None})
    except ValidationError as error:
        raise invalid([f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()]) from None


def invalid(problems: list[str]) -> InvalidReplyError:
    return InvalidReplyError(
        "; ".join(problem[:300].rstrip(".") for problem in problems[:_PROBLEMS_REPORTED])
    )
