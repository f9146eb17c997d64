"""The data model of a design, as frozen pydantic classes.

A new key is a field with a default on a `Part`, and a new type of variable starts in `data.VariableType`. The
docstring of a `Part` class is published as its description in the design file's JSON Schema.
"""

from designer.i18n import Language
from designer.model.data import Capability, Intent, Outcome, Variable
from designer.model.design import Design
from designer.model.extras import Task
from designer.model.flow import AnywhereArrow, Arrow, State
from designer.model.goals import Goal
from designer.model.kinds import Ending, GoalStatus, Section
from designer.model.scenarios import Cause, Expect, Scenario, ScriptLine
from designer.model.validation import InvalidDesignError, revalidate, validate

__all__ = [
    "AnywhereArrow",
    "Arrow",
    "Capability",
    "Cause",
    "Design",
    "Ending",
    "Expect",
    "Goal",
    "GoalStatus",
    "Intent",
    "InvalidDesignError",
    "Language",
    "Outcome",
    "Scenario",
    "ScriptLine",
    "Section",
    "State",
    "Task",
    "Variable",
    "revalidate",
    "validate",
]
