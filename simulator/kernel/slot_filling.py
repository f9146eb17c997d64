"""Slot filling: each value in a message is stored, held for a yes, kept as half a datetime, or refused."""

from dataclasses import dataclass, field

from designer.model.kinds import RepairName
from designer.model.value_checks import value_error
from designer.values import Value
from simulator.kernel.context import Context
from simulator.kernel.correction import is_too_late, tasks_that_relied_on
from simulator.kernel.datetimes import half_of, joined
from simulator.kernel.definition import (
    ChoiceDefinition,
)
from simulator.kernel.inputs import Meaning
from simulator.kernel.items import has_its_list, resolve_pick
from simulator.kernel.marks import marks_of_this_run
from simulator.kernel.task_values import is_left_over, paused_variables, unspend


@dataclass(slots=True)
class Intake:
    """The effects of one message."""

    intent: str | None = None
    events: list[str] = field(default_factory=list)
    dropped: dict[str, str] = field(default_factory=dict)
    progressed: bool = False
    picked: ChoiceDefinition | None = None
    # New values that wait for the user's yes, and doubtful ones to read back.
    held: dict[str, Value] = field(default_factory=dict)
    unsure: dict[str, Value] = field(default_factory=dict)
    # Values that failed their check, or of which there were several.
    refused: dict[str, Value] = field(default_factory=dict)
    # Whether it was a no to values that the agent had proposed.
    declined: bool = False
    repair: RepairName | None = None
    # The variables that it gave a valid value, those whose value is new, and those that had another.
    given: set[str] = field(default_factory=set)
    stored: set[str] = field(default_factory=set)
    replaced: set[str] = field(default_factory=set)
    # Those of `replaced` that are corrections, and not the answer to a question that was asked again.
    corrected: set[str] = field(default_factory=set)
    is_a_no: bool = False
    # The old values of `stored`.
    before: dict[str, Value] = field(default_factory=dict)
    # Whether a replaced value gets the built-in repair, and the variables for which that comes too late.
    may_correct: bool = False
    too_late: set[str] = field(default_factory=set)
    # The variables whose old value is from a finished run of the task that this reply leads to.
    for_next_run: set[str] = field(default_factory=set)
    # The task that it starts or resumes, and its further intents.
    request: str = ""
    also: tuple[str, ...] = ()
    # A yes or no to a built-in question, and the answer to a side question.
    reply: str | None = None
    aside: str = ""

    @property
    def is_a_correction(self) -> bool:
        return self.may_correct and bool(self.corrected or self.too_late)


def store_values(context: Context, meaning: Meaning, confirmed: dict[str, Value], intake: Intake) -> None:
    program, moment, values = context.program, context.moment, meaning.values
    asked_again, events, carried = _asked_again(context), set[str](), False
    paused = paused_variables(program, moment, intake.request) if moment.frames else ()
    if program.item_lists:
        values = _with_picks_last(context, values)
    for name, given in values.items():
        if given is None:
            continue
        if name not in program.collected or name in paused:
            intake.dropped[name] = "paused" if name in paused else "not_asked"
            continue
        carried = carried or name in meaning.values
        events.add(_take_value(context, intake, name, given, confirmed.get(name), name in asked_again))
    if moment.spent:
        unspend(moment, intake.given)
    intake.corrected = intake.replaced.difference(asked_again)
    if intake.corrected:
        events.add("changed")
    if meaning.unsure:
        intake.unsure = {n: v for n, v in _worth_reading_back(context, meaning).items() if n not in paused}
    intake.events = sorted(events - {""}) if carried or meaning.intent or intake.unsure else ["no_match"]


def _take_value(
    context: Context, intake: Intake, name: str, given: Value, confirmed: Value, asked_again: bool
) -> str:
    """Gives the event `invalid` or `ambiguous` if the value is refused, and otherwise ""."""
    moment, variable = context.moment, context.program.variables[name]
    value, refusal, old = _completed(context, name, given), "", moment.variables[name]
    if name in context.program.item_lists:
        moment.early_picks = {each: pick for each, pick in moment.early_picks.items() if each != name}
        if _comes_before_its_list(context, intake, name):
            moment.early_picks, intake.progressed = moment.early_picks | {name: given}, True
            intake.dropped[name] = "early"
            return ""
        value, refusal = resolve_pick(context, name, given)
    elif isinstance(value, list) and variable.type != "list":
        refusal = "ambiguous"
    elif half_of(variable, value):
        intake.dropped[name] = "half"
        if value != moment.partial.get(name):
            moment.partial, intake.progressed = moment.partial | {name: value}, True
        return ""
    if refusal := refusal or value_error(variable, value) or "":
        intake.dropped[name], intake.refused[name] = refusal, value
        return "ambiguous" if refusal == "ambiguous" else "invalid"
    replaces = old is not None and value != old and name not in intake.for_next_run
    replaces = replaces and not _can_be_overwritten(context, name)
    if replaces and not asked_again and intake.may_correct and is_too_late(context, name):
        intake.too_late.add(name)
        intake.dropped[name] = "too_late"
    elif replaces and not asked_again and variable.confirm_change and value != confirmed:
        intake.held[name], intake.dropped[name] = value, "to_confirm"
    else:
        intake.given.add(name)
        if value != old:
            intake.stored.add(name)
            if replaces:
                intake.replaced.add(name)
            intake.before[name], moment.variables[name], intake.progressed = old, value, True
            moment.drop_halves([name])
    return ""


def _with_picks_last(context: Context, values: dict[str, Value]) -> dict[str, Value]:
    """A list may depend on the message's other values. This ask's early picks get another try with them."""
    lists, early = context.program.item_lists, context.moment.early_picks
    values = {name: early[name] for name in context.node.asks_for if name in early and values} | values
    return {name: values[name] for name in sorted(values, key=lambda n: n in lists and bool(lists[n].reads))}


def _comes_before_its_list(context: Context, intake: Intake, name: str) -> bool:
    """Whether the list is still to come, or will be made again from a value that this message replaced."""
    program, moment = context.program, context.moment
    reads = program.item_lists[name].reads
    if not has_its_list(program, moment, name) and intake.given.isdisjoint(reads):
        return True
    return bool(reads) and any(
        mark.variable in intake.replaced and mark.point and mark.point.state != moment.state
        for mark in marks_of_this_run(moment)
    )


def _can_be_overwritten(context: Context, name: str) -> bool:
    """Whether the variable's value is from a finished task, and nothing rests on it any more."""
    moment = context.moment
    return (
        is_left_over(context.program, moment, name)
        and not any(mark.variable == name for mark in marks_of_this_run(moment))
        and not tasks_that_relied_on(context, name)
    )


def _asked_again(context: Context) -> tuple[str, ...]:
    return context.node.asks_for if context.moment.asks_again else ()


def _worth_reading_back(context: Context, meaning: Meaning) -> dict[str, Value]:
    found, moment = {}, context.moment
    for name, given in meaning.unsure.items():
        if name in context.program.collected and meaning.values.get(name) is None:
            variable, value = context.program.variables[name], _completed(context, name, given)
            known = None if name in _asked_again(context) else moment.variables[name]
            is_new = value not in (None, known, moment.partial.get(name))
            if is_new and (half_of(variable, value) or not value_error(variable, value)):
                found[name] = value
    return found


def _completed(context: Context, name: str, value: Value) -> Value:
    known = context.moment.partial.get(name, context.moment.variables[name])
    return joined(context.program.variables[name], value, known)
