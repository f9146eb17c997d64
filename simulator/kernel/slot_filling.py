"""Slot filling: each value in a message is stored, held for a yes, kept as half a datetime, or refused."""

from dataclasses import dataclass, field

from designer.model.kinds import RepairName
from designer.model.value_checks import value_error
from designer.values import Value
from simulator.kernel.context import Context
from simulator.kernel.datetimes import half_of, joined
from simulator.kernel.definition import (
    ChoiceDefinition,
)
from simulator.kernel.inputs import Meaning


@dataclass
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


def store_values(context: Context, meaning: Meaning, confirmed: dict[str, Value]) -> Intake:
    moment = context.moment
    intake, variables, events = Intake(), moment.variables, set()
    carried, asked_again = False, _asked_again(context)
    for name, given in meaning.values.items():
        if given is None:
            continue
        if name not in context.program.collected:
            intake.dropped[name] = "not_asked"
            continue
        carried, variable, value = (
            True,
            context.program.variables[name],
            _completed(context, name, given),
        )
        if isinstance(value, list) and variable.type != "list":
            events.add("ambiguous")
            intake.dropped[name], intake.refused[name] = "ambiguous", value
        elif half_of(variable, value):
            intake.dropped[name] = "half"
            if value != moment.partial.get(name):
                moment.partial, intake.progressed = moment.partial | {name: value}, True
        elif failed := value_error(variable, value):
            events.add("invalid")
            intake.dropped[name], intake.refused[name] = failed, value
        elif (
            variable.confirm_change
            and variables[name] is not None
            and name not in asked_again
            and value not in (variables[name], confirmed.get(name))
        ):
            intake.held[name], intake.dropped[name] = value, "to_confirm"
        else:
            intake.given.add(name)
            if value != variables[name]:
                intake.stored.add(name)
                if variables[name] is not None:
                    intake.replaced.add(name)
                variables[name], intake.progressed = value, True
                moment.drop_halves([name])
    intake.corrected = intake.replaced.difference(asked_again)
    if intake.corrected:
        events.add("changed")
    if meaning.unsure:
        intake.unsure = _worth_reading_back(context, meaning)
    intake.events = sorted(events) if carried or meaning.intent or intake.unsure else ["no_match"]
    return intake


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
