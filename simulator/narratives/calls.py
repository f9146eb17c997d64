"""Sentences on tool calls that failed, came back empty or broke their contract."""

from decimal import Decimal

from designer.analysis.labels import duration
from designer.i18n import tr, tr_noop
from designer.model.kinds import BAD_KINDS
from designer.values import show
from simulator.conversation.failed_steps import unrecovered
from simulator.conversation.history import Step
from simulator.kernel.trace import Attempted, Planned
from simulator.narratives.names import Names
from simulator.narratives.story import Sentence


def unrecovered_calls(names: Names, kinds: tuple[str, ...]) -> list[Step]:
    return unrecovered(names.history.latest_steps, kinds)


def may_be_retried(names: Names, attempt: Attempted) -> bool:
    """Whether more tries may be advised. A contract's retry list or stated response rules out the rest.

    Where it says nothing, a tool that changes something is not retried, since a second try could pay or
    book twice. An outage lasts through any number of tries.
    """
    tool = names.design.capabilities.get(attempt.capability)
    outcome = tool.outcomes.get(attempt.outcome) if tool else None
    if tool is None or outcome is None or outcome.lasts:
        return False
    if attempt.outcome in tool.retry.outcomes:
        return True
    return not (tool.retry.outcomes or outcome.response or tool.changes_something)


def tool_trouble(names: Names, *steps: Step) -> list[Sentence]:
    """One sentence for each bad outcome at these steps, with its count over the whole conversation."""
    latest: dict[tuple[object, ...], tuple[Attempted, int]] = {}
    for step in steps:
        for each in step.all(Attempted):
            if each.result in BAD_KINDS and not each.background:
                latest[each.capability, each.outcome] = each, step.number
    told, tool_before = [], None
    for attempt, number in sorted(latest.values(), key=lambda each: each[1]):
        if attempt.missing or attempt.breaches:
            texts = _broken_terms(names, attempt)
        else:
            texts = [_how_often(names, attempt, bool(tool_before) and attempt.backup_for == tool_before)]
        told += [Sentence(text, number) for text in texts]
        tool_before = attempt.capability
    planless = (step for step in steps if any(not plan.steps for plan in step.all(Planned)[-1:]))
    return [*told, *(Sentence(_no_plan(names, step), step.number) for step in planless)]


def _how_often(names: Names, attempt: Attempted, as_backup: bool) -> str:
    alike = [
        each
        for each, _ in names.history.find(Attempted)
        if (each.capability, each.outcome) == (attempt.capability, attempt.outcome)
    ]
    seconds = sum((each.seconds + each.waited for each in alike), Decimal(0))
    return tr(
        tr_noop("Its backup {tool} gave {outcome} {times}{time}.")
        if as_backup
        else tr_noop("{tool} gave {outcome} {times}{time}."),
        tool=names.name("capabilities", attempt.capability),
        outcome=f"“{names.design.outcome_label(attempt.capability, attempt.outcome)}”",
        times=names.times(len(alike)),
        time=names.aside(duration(seconds) if seconds else ""),
    )


def _no_plan(names: Names, step: Step) -> str:
    state = names.design.flow.states.get(step.state)
    lacking = [name for name in (state.achieve if state else ()) if step.after.variables.get(name) is None]
    wanted = names.listed(names.name("variables", name) for name in lacking)
    return tr("{state} found no plan that gives {wanted}.", state=names.state(step.state), wanted=wanted)


def _broken_terms(names: Names, attempt: Attempted) -> list[str]:
    """What was wrong with the inputs or the outputs of an attempt."""
    tool = names.name("capabilities", attempt.capability)
    set_but_refused = {breach.variable for breach in attempt.breaches}
    unset = [names.name("variables", name) for name in attempt.missing if name not in set_but_refused]
    texts = (
        [tr("{tool} could not be called without {inputs}.", tool=tool, inputs=names.listed(unset))]
        if unset
        else []
    )
    for breach in attempt.breaches:
        name = names.name("variables", breach.variable)
        if breach.why == "missing":
            texts.append(
                tr("{tool} answered without {output}, which its contract promises.", tool=tool, output=name)
            )
            continue
        value = names.aside(names.quote(show(names.secrets.value(breach.variable, breach.value))))
        breach_words = (
            tr_noop("{tool} was not called, because its contract does not allow {input}{value}: {why}.")
            if attempt.missing
            else tr_noop("{tool} answered, but its contract does not allow {output}{value}: {why}.")
        )
        why = names.words(f"misfit_{breach.why}")
        texts.append(tr(breach_words, tool=tool, input=name, output=name, value=value, why=why))
    return texts
