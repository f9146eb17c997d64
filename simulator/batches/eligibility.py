"""The rows, items and options for which a design turns a request down, found by trying each."""

from collections.abc import Callable, Iterator

from simulator.batches.customer import Customer
from simulator.batches.user_state import Decision, Held, Question, Recall, Replies, UserState, held
from simulator.kernel import ConversationState, Input, Message, Program
from simulator.statespace import Stepper, effect_of

# What is left untried counts as allowed.
_MOST_STEPS, _LONGEST_TRIAL = 3000, 150

Ask = Callable[[ConversationState, UserState], Question]


def turned_down(program: Program, customer: Customer, ask: Ask) -> frozenset[Held]:
    """The values with which every trial ended at a failure that the design draws, such as "Too late".

    Getting stuck, doing harm, breaking a constraint and handing over are no refusals, so they hide nothing.
    """
    trials = _Trials(program, customer, ask)
    for first in customer.first_states():
        trials.run(first)
    return frozenset(trials.tried - trials.allowed)


class _Trials:
    def __init__(self, program: Program, customer: Customer, ask: Ask) -> None:
        self._program, self._customer, self._ask = program, customer, ask
        self._stepper, self._steps, self._want = Stepper(program), 0, ""
        self.tried, self.allowed = set[Held](), set[Held]()

    def run(self, first: UserState) -> None:
        self._want = first.first_want
        self._is_allowed_after(self._stepper.blank, first, None, 0)

    def _is_allowed_after(
        self, before: ConversationState, user_state: UserState, answer: Input | None, depth: int
    ) -> bool:
        self._steps += 1
        moment, happenings = (move := self._stepper.move(before, answer)).moment, move.happenings
        effect = effect_of(self._program, before, happenings, moment)
        user_state = self._customer.after(user_state, before, happenings, effect)
        if user_state.harmed or moment.violations or effect.handed_off or effect.troubles:
            return True
        if ending := dict(effect.tasks_ended).get(self._want):
            return ending != "failure"
        return moment.outcome != "failure" if moment.over else self._is_allowed(moment, user_state, depth + 1)

    def _is_allowed(self, moment: ConversationState, user_state: UserState, depth: int) -> bool:
        if self._steps > _MOST_STEPS or depth > _LONGEST_TRIAL:
            return True
        if moment.entering is not None:
            return self._is_allowed_after(moment, user_state, None, depth)
        question, is_allowed = self._ask(moment, user_state), False
        likeliest_first = sorted(question.chances(), key=lambda each: -each[1])
        for rank, (option, _) in enumerate(likeliest_first):
            values = set(self._values_in(question, option, user_state))
            if rank and (not values or (is_allowed and values <= self.allowed)):
                continue
            then = user_state
            if isinstance(question, Recall | Decision | Replies):
                then = question.after(user_state, option)
            if isinstance(question, Recall | Decision):
                goes_well = self._is_allowed(moment, then, depth + 1)
            else:
                goes_well = self._is_allowed_after(moment, then, question.option(option), depth)
            self.tried |= values
            self.allowed |= values if goes_well else set()
            is_allowed |= goes_well
        return is_allowed

    def _values_in(self, question: Question, option: int, user_state: UserState) -> Iterator[Held]:
        """What the option takes from a row, a list or a variable's options."""
        program, before = self._program, user_state.agenda
        if isinstance(question, Decision) and before:
            after = question.option(option)
            yield from set(after.looked_up).difference(before.looked_up)
            for each in set(after.invented).difference(before.invented):
                if program.variables[each.name].options or each.name in program.item_lists:
                    yield each
        elif isinstance(question, Replies) and isinstance(answer := question.option(option), Message):
            yield from (
                held(*each) for each in answer.meaning.values.items() if each[0] in program.item_lists
            )
