"""The fixed sets of names that a design and a running conversation share."""

from typing import Literal

StateKind = Literal["step", "ask", "call", "wait", "task", "return", "end"]
OutcomeKind = Literal["ok", "partial", "empty", "error"]
GOOD_KINDS, BAD_KINDS = ("ok", "partial"), ("error", "empty")
Ending = Literal["success", "handoff", "abandoned", "failure", "stuck", "loop", "waiting"]
GoalStatus = Literal["inactive", "pending", "met", "failed", "unmet"]
TaskEnding = Literal["success", "failure", "dropped"]
TaskStatus = Literal[TaskEnding, "open"]
TableVerb = Literal["find", "add", "change", "remove"]
ChannelName = Literal["web", "sms", "voice", "wecom"]
# Those that a scenario can expect. `rephrase` is left out, because it is a miss.
ExpectedRepair = Literal["hold_on", "repeat", "why", "aside", "correction", "switch", "queue", "drop"]
RepairName = Literal[ExpectedRepair, "rephrase"]
Section = Literal[
    "states",
    "variables",
    "intents",
    "capabilities",
    "goals",
    "constraints",
    "rules",
    "scenarios",
    "tasks",
    "tables",
]
