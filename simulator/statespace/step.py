"""Runs the kernel a bounded number of steps at a time, so that a loop with no input revisits a known key."""

from designer.values import Value
from simulator.kernel import (
    Context,
    ConversationState,
    Input,
    Program,
    Transition,
    apply,
    begin,
    blank_moment,
    enter_next,
)

_STEPS_BETWEEN_PAUSES = 24


class Stepper:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.blank = blank_moment(program)
        self._stride = min(_STEPS_BETWEEN_PAUSES, program.design.settings.max_steps)

    def move(
        self,
        moment: ConversationState,
        answer: Input | None,
        steps: int = 0,
        inputs: int = 0,
        given: dict[str, Value] | None = None,
    ) -> Transition:
        """An `answer` of None begins the conversation with the `given` values, or continues after a pause.

        The key leaves out the counts that `max_steps` limits, so a caller that needs the limit gives them.
        """
        run = Context(self.program, moment.copy(), explain=False)
        run.moment.steps, run.moment.inputs_in_step = steps, inputs
        if answer is not None:
            apply(run, answer)
        elif moment.entering is None:
            begin(run, given or {})
        for _ in range(self._stride):
            if run.moment.entering is None:
                break
            enter_next(run)
        return Transition(run.moment, run.log)
