"""The pure transition function: a program, a state and an input give the next state and a trace.

It has no I/O, wall clock or random numbers. Other packages import only this module and `trace`.

The modules beside this one are the rules of conversation. They know an agent only through `definition`, and
every exported project runs a copy of them, so a new rule is written once, here. They may import only the
modules that are copied too (see `simulator.export.langgraph.shared_source`). `interpreter` compiles a
design to such a definition, and is not copied.
"""

from simulator.kernel.context import Context, Halt
from simulator.kernel.definition import TableOperation
from simulator.kernel.inputs import (
    MAX_MESSAGE_LENGTH,
    Choose,
    ComeBack,
    Input,
    Leave,
    Meaning,
    Message,
    NoEvent,
    NoOutcome,
    OperatorReply,
    OutsideEvent,
    Override,
    Plan,
    Silence,
    TimePasses,
    ToolResult,
)
from simulator.kernel.intake import offered_route
from simulator.kernel.interpreter.engine import Engine, KernelEngine, Transition, apply
from simulator.kernel.interpreter.migrate import Carried, carry_over
from simulator.kernel.interpreter.program import Node, Program, Result, Tool, goal_statuses, snapshot
from simulator.kernel.interpreter.questions import (
    WAITING_FOR,
    Attempt,
    open_attempt,
    open_choices,
    tool_result,
)
from simulator.kernel.interpreter.routes import Route
from simulator.kernel.interpreter.states import as_when_asked, blank_moment, moment_at, task_at
from simulator.kernel.interpreter.validation import refuse_if_too_long, untroubled_routes
from simulator.kernel.items import has_its_list, items_listed, items_on_offer, items_that_fit, shown_values
from simulator.kernel.lifecycle import CHANNEL, USUAL, remembered
from simulator.kernel.lookups import looked_up, still_to_collect, value_of
from simulator.kernel.masking import (
    DIGITS,
    FEWEST_DIGITS,
    GAP,
    LONGEST_CODE,
    Mask,
    asks_for_a_secret,
    without_columns,
)
from simulator.kernel.plan import flaw_of
from simulator.kernel.state import BuiltInQuestion, CallProgress, ConversationState, Frame, Mark, ReturnPoint
from simulator.kernel.task_values import is_left_over, paused_variables, with_needed
from simulator.kernel.transitions import begin, enter_next, fits
from simulator.kernel.wait import time_left

__all__ = [
    "CHANNEL",
    "DIGITS",
    "FEWEST_DIGITS",
    "GAP",
    "LONGEST_CODE",
    "MAX_MESSAGE_LENGTH",
    "USUAL",
    "WAITING_FOR",
    "Attempt",
    "BuiltInQuestion",
    "CallProgress",
    "Carried",
    "Choose",
    "ComeBack",
    "Context",
    "ConversationState",
    "Engine",
    "Frame",
    "Halt",
    "Input",
    "KernelEngine",
    "Leave",
    "Mark",
    "Mask",
    "Meaning",
    "Message",
    "NoEvent",
    "NoOutcome",
    "Node",
    "OperatorReply",
    "OutsideEvent",
    "Override",
    "Plan",
    "Program",
    "Result",
    "ReturnPoint",
    "Route",
    "Silence",
    "TableOperation",
    "TimePasses",
    "Tool",
    "ToolResult",
    "Transition",
    "apply",
    "as_when_asked",
    "asks_for_a_secret",
    "begin",
    "blank_moment",
    "carry_over",
    "enter_next",
    "fits",
    "flaw_of",
    "goal_statuses",
    "has_its_list",
    "is_left_over",
    "items_listed",
    "items_on_offer",
    "items_that_fit",
    "looked_up",
    "moment_at",
    "offered_route",
    "open_attempt",
    "open_choices",
    "paused_variables",
    "refuse_if_too_long",
    "remembered",
    "shown_values",
    "snapshot",
    "still_to_collect",
    "task_at",
    "time_left",
    "tool_result",
    "untroubled_routes",
    "value_of",
    "with_needed",
    "without_columns",
]
