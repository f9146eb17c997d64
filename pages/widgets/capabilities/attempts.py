"""How a tool's attempt and a contract's limits read, in the inspector and in the sandbox."""

from designer.captions import duration
from designer.model import Design
from designer.model.contract import Terms
from designer.values import Value
from pages.widgets.play.words import value_words
from simulator.history import Secrets
from simulator.kernel.happenings import Attempted, Breach


def attempt_words(design: Design, attempt: Attempted) -> str:
    tool = design.label_of("capabilities", attempt.capability) + (
        " (the backup)" if attempt.backup_for else ""
    )
    if attempt.missing:
        refused = {breach.variable for breach in attempt.breaches}
        needed = ", ".join(design.label_of("variables", n) for n in attempt.missing if n not in refused)
        return (
            f"{tool} was not called: {f'it needs {needed}' if needed else 'its contract does not allow it'}"
        )
    waited = f", after waiting {duration(attempt.waited)}" if attempt.waited else ""
    outcome = design.outcome_label(attempt.capability, attempt.claimed or attempt.outcome)
    broke = ", but broke its contract, so nothing of it was kept" if attempt.breaches else ""
    return f"{tool} gave “{outcome}” in {duration(attempt.seconds)}{waited}{broke}"


def breach_words(design: Design, secrets: Secrets, attempt: Attempted, breach: Breach) -> str:
    label = design.label_of("variables", breach.variable)
    if breach.why == "missing":
        return f"{label} was promised, and is missing"
    capability = design.capabilities.get(attempt.capability)
    declared = (capability.takes if attempt.missing else capability.gives) if capability else {}
    limit = limit_words(declared.get(breach.variable, Terms())).get(breach.why)
    value = value_words(secrets.value(breach.variable, breach.value))
    return f"{label} is {value}, but {f'must be {limit}' if limit else 'its variable cannot hold that'}"


def limit_words(terms: Terms) -> dict[str, str]:
    """By the check that each limit stands for."""
    limits: dict[str, tuple[str, Value]] = {
        "option": ("one of {}", terms.options or None),
        "pattern": ("of the form {}", terms.pattern or None),
        "min": ("at least {}", terms.min),
        "max": ("at most {}", terms.max),
        "length": ("no longer than {}", terms.max_length),
    }
    return {
        why: text.format(value_words(limit)) for why, (text, limit) in limits.items() if limit is not None
    }
