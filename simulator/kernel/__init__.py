"""The one pure kernel: a program, a moment and an answer give the next moment and what happened.

It has no I/O, no wall clock and no random numbers.
"""

from simulator.kernel.answers import (
    Answer,
    Choose,
    ComeBack,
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
from simulator.kernel.moment import Moment
from simulator.kernel.observing import snapshot
from simulator.kernel.program import Program
from simulator.kernel.questions import fits, open_attempt, open_choices
from simulator.kernel.stepping import Engine, KernelEngine, Transition

__all__ = [
    "Answer",
    "Choose",
    "ComeBack",
    "Engine",
    "KernelEngine",
    "Leave",
    "Meaning",
    "Message",
    "Moment",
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
