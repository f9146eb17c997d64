"""The kernel's moves, joined so that a circle with no question in it comes back to a known situation."""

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
        self, moment: ConversationState, answer: Input | None, steps: int = 0, inputs: int = 0
    ) -> Transition:
        """None begins the conversation, or goes on after a pause.

        A situation does not hold how near `max_steps` it is, so a caller that cares gives the counts.
        """
        run = Context(self.program, moment.copy(), explain=False)
        run.moment.steps, run.moment.inputs_in_step = steps, inputs
        if answer is not None:
            apply(run, answer)
        elif moment.entering is None:
            begin(run, {})
        for _ in range(self._stride):
            if run.moment.entering is None:
                break
            enter_next(run)
        return Transition(run.moment, run.log)
