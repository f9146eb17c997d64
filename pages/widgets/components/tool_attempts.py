"""The wording of a tool's attempt and a contract's limits, for the inspector and the sandbox."""

from designer.analysis.labels import duration
from designer.i18n import commas, current_language, tr, tr_noop
from designer.model import Design
from designer.model.contract import Terms
from designer.values import Value
from simulator.conversation.event_words import operation_words
from simulator.conversation.history import Secrets
from simulator.kernel.trace import Attempted, Breach
from simulator.narratives.names import value_words


def attempt_words(design: Design, attempt: Attempted) -> str:
    tool, language = design.label_of("capabilities", attempt.capability), current_language()
    if attempt.backup_for:
        tool = tr("{tool} (the backup)", tool=tool)
    if attempt.missing:
        refused = {breach.variable for breach in attempt.breaches}
        if needed := commas(design.label_of("variables", n) for n in attempt.missing if n not in refused):
            return tr("{tool} was not called: it needs {inputs}", tool=tool, inputs=needed)
        return tr("{tool} was not called: its contract does not allow it", tool=tool)
    outcome = design.outcome_label(attempt.capability, attempt.claimed or attempt.outcome)
    words = tr(
        "{tool} gave “{outcome}” in {time}",
        tool=tool,
        outcome=outcome,
        time=duration(attempt.seconds, language),
    )
    if attempt.waited:
        words = tr("{attempt}, after waiting {time}", attempt=words, time=duration(attempt.waited, language))
    if operation := operation_words(design, attempt):
        words += tr(" ({text})", text=operation)
    if attempt.breaches:
        words = tr("{attempt}, but broke its contract, so nothing of it was kept", attempt=words)
    return words


def breach_words(design: Design, secrets: Secrets, attempt: Attempted, breach: Breach) -> str:
    label = design.label_of("variables", breach.variable)
    if breach.why == "missing":
        return tr("{variable} was promised, and is missing", variable=label)
    capability = design.capabilities.get(attempt.capability)
    declared = (capability.takes if attempt.missing else capability.gives) if capability else {}
    value = value_words(secrets.value(breach.variable, breach.value))
    if limit := limit_words(declared.get(breach.variable, Terms())).get(breach.why):
        return tr("{variable} is {value}, but must be {limit}", variable=label, value=value, limit=limit)
    return tr("{variable} is {value}, but its variable cannot hold that", variable=label, value=value)


def limit_words(terms: Terms) -> dict[str, str]:
    """Each limit in words, by the name of its check."""
    limits: dict[str, tuple[str, Value]] = {
        "option": (tr_noop("one of {bound}"), terms.options or None),
        "pattern": (tr_noop("of the form {bound}"), terms.pattern or None),
        "min": (tr_noop("at least {bound}"), terms.min),
        "max": (tr_noop("at most {bound}"), terms.max),
        "above": (tr_noop("more than {bound}"), terms.above),
        "below": (tr_noop("less than {bound}"), terms.below),
        "multiple_of": (
            tr_noop("a whole number") if terms.multiple_of == 1 else tr_noop("a multiple of {bound}"),
            terms.multiple_of,
        ),
        "min_length": (tr_noop("no shorter than {bound}"), terms.min_length),
        "length": (tr_noop("no longer than {bound}"), terms.max_length),
    }
    return {
        why: tr(text, bound=value_words(bound)) for why, (text, bound) in limits.items() if bound is not None
    }
