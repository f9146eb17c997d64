"""Proposals: values that a yes would store, namely the user's usual ones, changed ones or doubtful ones."""

from collections import Counter

from designer.model.value_checks import value_error
from designer.values import Value, to_json
from simulator.kernel.context import Context
from simulator.kernel.definition import (
    AgentDefinition,
)
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import ProposalKind, Proposed

_CHOICES_REMEMBERED = 5


def choices_so_far(program: AgentDefinition, moment: ConversationState) -> dict[str, list[Value]]:
    """The user's latest values of each `usual` variable. Only a success or a handoff adds to them."""
    counts = moment.outcome in ("success", "handoff")
    choices = {
        name: [
            *moment.usual.get(name, []),
            *([moment.variables[name]] if counts and moment.variables.get(name) is not None else []),
        ]
        for name, variable in program.variables.items()
        if variable.usual
    }
    return {name: values[-_CHOICES_REMEMBERED:] for name, values in choices.items() if values}


def offer_the_usual(context: Context, missing: list[str]) -> None:
    """Proposes the commonest of the latest values, and among equals the most recent."""
    usual, variables = {}, context.program.variables
    for name in missing:
        past = [
            value
            for value in reversed(context.moment.usual.get(name, []))
            if not value_error(variables[name], value)
        ]
        if past and variables[name].usual and name in context.program.collected:
            counts = Counter(map(to_json, past))
            usual[name] = max(past, key=lambda value: counts[to_json(value)])
    if usual:
        propose(context, "usual", usual)


def propose(context: Context, why: ProposalKind, values: dict[str, Value]) -> None:
    context.moment.proposal, context.moment.proposal_kind = values, why
    context.log.append(Proposed(why, tuple(values)))
    propose_again(context)


def propose_again(context: Context) -> None:
    if not context.explain:
        return
    words, moment = context.program.lines, context.moment
    question, one_value = words.proposals[moment.proposal_kind]
    parts = (
        one_value.format(
            name=words.labels.get(name, name),
            old=context.shown(name, moment.variables[name]),
            new=context.shown(name, value),
        )
        for name, value in (moment.proposal or {}).items()
    )
    context.say_text(question.format(values=words.between_values.join(parts)))
