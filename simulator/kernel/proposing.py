"""Values that a yes would store: a regular's usual choices, a change of an old value, or a doubtful one."""

from collections import Counter

from designer.model.fitting import misfit
from designer.translation import later, speaking, tr, trc
from designer.values import Value, to_json
from simulator.kernel.happenings import ProposalKind, Proposed
from simulator.kernel.moment import Moment
from simulator.kernel.program import Program
from simulator.kernel.run import Run

_CHOICES_REMEMBERED = 5
# The question, and the words for each value in it.
WORDS = {
    "usual": (later("The same as usual? {values}."), later("{name}: {new}")),
    "change": (
        later("{values}. Shall I change it?"),
        later("For {name} I have {old}, and now you say {new}"),
    ),
    "unsure": (later("Just to check: {values}. Is that right?"), later("{name}: {new}")),
}


def choices_so_far(program: Program, moment: Moment) -> dict[str, list[Value]]:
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


def offer_the_usual(run: Run, missing: list[str]) -> None:
    """The commonest of the latest choices, and among equals the most recent."""
    usual, variables = {}, run.program.design.variables
    for name in missing:
        past = [
            value for value in reversed(run.moment.usual.get(name, [])) if not misfit(variables[name], value)
        ]
        if past and variables[name].usual and name in run.program.collected:
            counts = Counter(map(to_json, past))
            usual[name] = max(past, key=lambda value: counts[to_json(value)])
    if usual:
        propose(run, "usual", usual)


def propose(run: Run, why: ProposalKind, values: dict[str, Value]) -> None:
    run.moment.proposal, run.moment.proposal_kind = values, why
    run.log.append(Proposed(why, tuple(values)))
    propose_again(run)


def propose_again(run: Run) -> None:
    design, moment = run.program.design, run.moment
    if not run.explain:
        return
    question, one_value = WORDS[moment.proposal_kind]
    parts = (
        tr(
            one_value,
            name=design.label_of("variables", n),
            old=run.shown(n, moment.variables[n]),
            new=run.shown(n, value),
        )
        for n, value in (moment.proposal or {}).items()
    )
    with speaking(design.language):
        run.say_text(tr(question, values=trc("between values", "; ").join(parts)))
