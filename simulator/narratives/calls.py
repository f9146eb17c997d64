"""What a story tells of calls that went badly."""

from decimal import Decimal
from itertools import groupby

from designer.captions import duration
from designer.model.data import BAD_KINDS
from designer.translation import later, tr
from designer.values import show
from simulator.history import Step
from simulator.kernel.happenings import Attempted, Planned, Tried
from simulator.narratives.story import Sentence
from simulator.narratives.teller import Teller


def tool_failed(step: Step, kinds: tuple[str, ...] = ("error",)) -> bool:
    """Whether the step's call came out badly after all its retries and backups."""
    return step.has(Attempted, Planned) and any(set(kinds) & set(tried.events) for tried in step.all(Tried))


def unrecovered_calls(teller: Teller, kinds: tuple[str, ...]) -> list[Step]:
    """A call that failed and went well on a later visit has recovered."""
    last_visits = {step.state: step for step in teller.history.latest_steps}
    return sorted((s for s in last_visits.values() if tool_failed(s, kinds)), key=lambda step: step.number)


def tool_trouble(teller: Teller, step: Step) -> list[Sentence]:
    bad = [each for each in step.all(Attempted) if each.result in BAD_KINDS and not each.background]
    runs = groupby(bad, key=lambda attempt: (attempt.capability, attempt.outcome))
    texts = [text for _, run in runs for text in _same_outcome(teller, list(run))]
    if any(not plan.steps for plan in step.all(Planned)[-1:]):
        texts.append(_no_plan(teller, step))
    return [Sentence(text, step.number) for text in texts]


def _same_outcome(teller: Teller, attempts: list[Attempted]) -> list[str]:
    first = attempts[0]
    if first.missing or first.breaches:
        return _broken_terms(teller, first)
    seconds = sum((attempt.seconds + attempt.waited for attempt in attempts), Decimal(0))
    text = tr(
        later("Its backup {tool} gave {outcome} {times}{time}.")
        if first.backup_for
        else later("{tool} gave {outcome} {times}{time}."),
        tool=teller.name("capabilities", first.capability),
        outcome=f"“{teller.design.outcome_label(first.capability, first.outcome)}”",
        times=teller.times(len(attempts)),
        time=teller.aside(duration(seconds) if seconds else ""),
    )
    return [text]


def _no_plan(teller: Teller, step: Step) -> str:
    state = teller.design.flow.states.get(step.state)
    lacking = [name for name in (state.achieve if state else ()) if step.after.variables.get(name) is None]
    wanted = teller.listed(teller.name("variables", name) for name in lacking)
    return tr("{state} found no plan that gives {wanted}.", state=teller.state(step.state), wanted=wanted)


def _broken_terms(teller: Teller, attempt: Attempted) -> list[str]:
    """What was wrong with the inputs or the outputs of an attempt."""
    tool = teller.name("capabilities", attempt.capability)
    set_but_refused = {breach.variable for breach in attempt.breaches}
    unset = [teller.name("variables", name) for name in attempt.missing if name not in set_but_refused]
    texts = (
        [tr("{tool} could not be called without {inputs}.", tool=tool, inputs=teller.listed(unset))]
        if unset
        else []
    )
    for breach in attempt.breaches:
        name = teller.name("variables", breach.variable)
        if breach.why == "missing":
            texts.append(
                tr("{tool} answered without {output}, which its contract promises.", tool=tool, output=name)
            )
            continue
        value = teller.aside(teller.quote(show(teller.secrets.value(breach.variable, breach.value))))
        breach_words = (
            later("{tool} was not called, because its contract does not allow {input}{value}: {why}.")
            if attempt.missing
            else later("{tool} answered, but its contract does not allow {output}{value}: {why}.")
        )
        why = teller.words(f"misfit_{breach.why}")
        texts.append(tr(breach_words, tool=tool, input=name, output=name, value=value, why=why))
    return texts
