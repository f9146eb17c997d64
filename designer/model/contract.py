"""What a capability asks of its inputs and promises of its outputs, and the calls that try that out."""

from typing import Annotated, Literal

from pydantic import Field

from designer.model.fields import AnyValue, Count, Id, Keyword, Number, Part, Several, Text, Values
from designer.model.safe_regex import Pattern

Promised = Literal["ok", "always", "never"]


class Terms(Part):
    """One input or output. Its limits hold on top of its variable's own."""

    meaning: Text = ""
    field: Text = ""
    options: Several[AnyValue] = []
    pattern: Pattern = ""
    min: AnyValue = None
    max: AnyValue = None
    above: Number | None = None
    below: Number | None = None
    multiple_of: Annotated[Number, Field(gt=0)] | None = None
    min_length: Count | None = None
    max_length: Count | None = None


class OutputTerms(Terms):
    promised: Keyword[Promised] = "ok"

    def is_due(self, kind: str) -> bool:
        """Whether an outcome of this kind must give it."""
        return kind in {"ok": ["ok"], "always": ["ok", "partial"], "never": []}[self.promised]


class SampleCall(Part):
    given: Values = {}
    force: dict[Id, Several[Id]] = {}
    returns: Values = {}
    omits: Several[Id] = []
    expect: Text = ""
