"""Values that a yes would store: a regular's usual choices, a change of an old value, or a doubtful one."""

from collections import Counter

from designer.i18n import speaking, tr, tr_noop, trc
from designer.model.value_checks import value_error
from designer.values import Value, to_json
from simulator.kernel.context import Context
from simulator.kernel.program import Program
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import ProposalKind, Proposed

_CHOICES_REMEMBERED = 5
# The question, and the words for each value in it.
PROPOSAL_WORDS = {
    "usual": (tr_noop("The same as usual? {values}."), tr_noop("{name}: {new}")),
    "change": (
        tr_noop("{values}. Shall I change it?"),
        tr_noop("For {name} I have {old}, and now you say {new}"),
    ),
    "unsure": (tr_noop("Just to check: {values}. Is that right?"), tr_noop("{name}: {new}")),
}


def choices_so_far(program: Program, moment: ConversationState) -> dict[str, list[Value]]:
    """What is remembered after this conversation. One that came to nothing teaches nothing."""
    counts = moment.outcome in ("success", "handoff")
    choices = {
        name: [
            *moment.usual.get(name, []),
            *([moment.variables[name]] if counts and moment.variables.get(name) is not None else []),
        ]
        for name, variable in program.design.variables.items()
        if variable.usual
    }
    return {name: values[-_CHOICES_REMEMBERED:] for name, values in choices.items() if values}


def offer_the_usual(context: Context, missing: list[str]) -> None:
    """The commonest of the latest choices, and among equals the most recent."""
    usual, variables = {}, context.program.design.variables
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
    design, moment = context.program.design, context.moment
    if not context.explain:
        return
    question, one_value = PROPOSAL_WORDS[moment.proposal_kind]
    parts = (
        tr(
            one_value,
            name=design.label_of("variables", n),
            old=context.shown(n, moment.variables[n]),
            new=context.shown(n, value),
        )
        for n, value in (moment.proposal or {}).items()
    )
    with speaking(design.language):
        context.say_text(tr(question, values=trc("between values", "; ").join(parts)))
