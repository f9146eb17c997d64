"""The pure transition function: a program, a state and an input give the next state and a trace.

It has no I/O, wall clock or random numbers. Other packages import only this module and `trace`.
"""

from simulator.kernel.ask import offered_route
from simulator.kernel.confirm import PROPOSAL_WORDS
from simulator.kernel.context import Context, Halt
from simulator.kernel.engine import Engine, KernelEngine, Transition, apply, begin, enter_next
from simulator.kernel.goals import (
    as_when_asked,
    goal_statuses,
    looked_up,
    snapshot,
    still_to_collect,
    value_of,
)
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
    refuse_if_too_long,
)
from simulator.kernel.lifecycle import CHANNEL, USUAL, blank_moment, moment_at, remembered
from simulator.kernel.masking import DIGITS, FEWEST_DIGITS, GAP, LONGEST_CODE, Mask, asks_for_a_secret
from simulator.kernel.migrate import Carried, carry_over
from simulator.kernel.override import untroubled_routes
from simulator.kernel.plan import flaw_of, task_at
from simulator.kernel.program import Node, Program, Result, Route, Tool
from simulator.kernel.questions import WAITING_FOR, Attempt, fits, open_attempt, open_choices
from simulator.kernel.state import CallProgress, ConversationState, ReturnPoint
from simulator.kernel.wait import time_left

__all__ = [
    "CHANNEL",
    "DIGITS",
    "FEWEST_DIGITS",
    "GAP",
    "LONGEST_CODE",
    "MAX_MESSAGE_LENGTH",
    "PROPOSAL_WORDS",
    "USUAL",
    "WAITING_FOR",
    "Attempt",
    "CallProgress",
    "Carried",
    "Choose",
    "ComeBack",
    "Context",
    "ConversationState",
    "Engine",
    "Halt",
    "Input",
    "KernelEngine",
    "Leave",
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
    "looked_up",
    "moment_at",
    "offered_route",
    "open_attempt",
    "open_choices",
    "refuse_if_too_long",
    "remembered",
    "snapshot",
    "still_to_collect",
    "task_at",
    "time_left",
    "untroubled_routes",
    "value_of",
]
