"""Why a customer was not served, found by replaying its draws with one thing after another put right."""

from functools import cached_property
from typing import Literal

from designer.model.scenarios import BREAKDOWNS
from simulator.batches.markov_chain import Chain
from simulator.batches.population import Population
from simulator.batches.random_walk import Step, walk
from simulator.batches.user_state import CHOSE_TO_STOP, Replies
from simulator.kernel import Message, Program

Blame = Literal["design", "tools", "understanding", "customer"]


class Blamer:
    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def _understood(self) -> Chain:
        return Chain(self._program, population=Population(self._program, typed=True))

    @cached_property
    def _with_sound_tools(self) -> Chain:
        return Chain(self._program, population=Population(self._program, typed=True, tools_fail=False))

    def blame(self, seed: int, run: int) -> Blame:
        """For a run that was not served."""
        understood = walk(self._understood, seed, run, path := list[Step]())
        if understood.service.served:
            return "understanding"
        end = understood.end
        # No tool's failure and no customer's choice excuses these.
        if understood.service.harmed or end.violations or end.outcome in BREAKDOWNS:
            return "design"
        if _chose_to_stop(path):
            return "customer"
        sound = walk(self._with_sound_tools, seed, run, path := list[Step]())
        return "tools" if sound.service.served or _chose_to_stop(path) else "design"


def _chose_to_stop(path: list[Step]) -> bool:
    """Whether the customer turned away by its own choice, and did not carry on afterwards."""
    reluctance = 0
    for node, option, _ in path:
        if isinstance(node.question, Replies):
            reply = node.question.replies[option]
            meaning = reply.answer.meaning if isinstance(reply.answer, Message) else None
            if reply.reluctance:
                reluctance += reply.reluctance
            elif meaning and (meaning.values or meaning.intent not in (None, "deny", "quit", "hold_on")):
                reluctance = 0
    return reluctance >= CHOSE_TO_STOP
