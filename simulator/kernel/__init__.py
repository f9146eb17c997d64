"""The one pure kernel: a program, a moment and an answer give the next moment and what happened.

It has no I/O, no wall clock and no random numbers.
"""

from simulator.kernel.engine import Engine, KernelEngine, Transition
from simulator.kernel.goals import snapshot
from simulator.kernel.inputs import (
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
from simulator.kernel.program import Program
from simulator.kernel.questions import fits, open_attempt, open_choices
from simulator.kernel.state import ConversationState

__all__ = [
    "Choose",
    "ComeBack",
    "ConversationState",
    "Engine",
    "Input",
    "KernelEngine",
    "Leave",
    "Meaning",
    "Message",
    "NoEvent",
    "NoOutcome",
    "OperatorReply",
    "OutsideEvent",
    "Override",
    "Plan",
    "Program",
    "Silence",
    "TimePasses",
    "ToolResult",
    "Transition",
    "fits",
    "open_attempt",
    "open_choices",
    "snapshot",
]
