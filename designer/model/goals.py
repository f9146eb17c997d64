"""What counts as success: the charter, goals and constraints."""

from typing import Self

from pydantic import model_validator

from designer.i18n import tr
from designer.model.fields import Id, Part, Several, Text


class Charter(Part):
    audience: Text = ""
    value: Text = ""
    worst_loss: Text = ""
    human_decides: Text = ""


class Goal(Part):
    all: Several[Id] = []
    any: Several[Id] = []
    trigger: Text = ""
    success: Text = ""
    failure: Text = ""
    needs: Several[Id] = []
    kpi: Text = ""

    @model_validator(mode="after")
    def _is_and_or_or(self) -> Self:
        if self.all and self.any:
            raise ValueError(tr("a goal has “all” or “any”, not both; put one of them in a goal of its own"))
        return self

    @property
    def children(self) -> list[str]:
        return self.all or self.any

    @property
    def undefined(self) -> bool:
        return not (self.children or self.success or self.failure)


class Constraint(Part):
    always: Text = ""
