"""Where a conversation differs from what its scenario expects."""

from collections.abc import Iterator

from designer.errors import did_you_mean
from designer.model import Expect, Section
from designer.values import Value, to_json
from simulator.history import History, Secrets
from simulator.kernel import Program
from simulator.kernel.observing import looked_up
from simulator.narratives import Narrative


def unmet_expectations(
    program: Program, expect: Expect, history: History, narrative: Narrative | None
) -> list[str]:
    given = {key: getattr(expect, key) for key in expect.model_fields_set - {"label", "note"}}
    if not any(value not in ([], {}) or key in ("path", "violations") for key, value in given.items()):
        return ["expect: the scenario expects nothing, so it proves nothing."]
    secrets = Secrets(program, history)
    failures = [
        f"{what}: expected {to_json(secrets.value(name, wanted))}, got {to_json(secrets.value(name, got))}."
        for what, name, wanted, got in _comparisons(program, expect, history, narrative)
        if wanted != got or isinstance(wanted, bool) != isinstance(got, bool)
    ]
    return [*_unknown_names(program, expect), *failures, *_claims(program, expect, history, secrets)]


def _comparisons(
    program: Program, expect: Expect, history: History, narrative: Narrative | None
) -> Iterator[tuple[str, str, Value, Value]]:
    """Each is its place in `expect`, the variable if it is one, and the two values."""
    moment, now = history.moment, history.now
    actual = {
        "outcome": moment.outcome,
        "path": history.path,
        "elapsed": moment.elapsed,
        "violations": list(moment.violations),
        "cause": narrative.cause if narrative else None,
    }
    yield from (
        (key, "", getattr(expect, key), got) for key, got in actual.items() if key in expect.model_fields_set
    )
    for name, wanted in expect.variables.items():
        path = program.compiler.expression(name)
        if name in now.variables or not path.error:
            got = now.variables[name] if name in now.variables else path.evaluate(moment)
            yield f"variables.{name}", name, wanted, got
    yield from (
        (f"goals.{n}", "", status, now.goals[n]) for n, status in expect.goals.items() if n in now.goals
    )
    yield from (
        (f"calls.{name}", "", count, moment.calls.get(name, 0)) for name, count in expect.calls.items()
    )


def _unknown_names(program: Program, expect: Expect) -> Iterator[str]:
    """A slip in a name must not pass as “never visited” or “never called”."""
    named: list[tuple[str, Section, list[str]]] = [
        ("not_visited", "states", expect.not_visited),
        ("goals", "goals", list(expect.goals)),
        ("calls", "capabilities", list(expect.calls)),
        ("variables", "variables", [n for n in expect.variables if program.compiler.expression(n).error]),
    ]
    for key, section, names in named:
        known = program.design.section(section)
        yield from (
            f"{key}: the design has no “{n}”.{did_you_mean(n, known)}" for n in names if n not in known
        )


def _claims(program: Program, expect: Expect, history: History, secrets: Secrets) -> Iterator[str]:
    path, said = history.path, history.said
    yield from (f"visited: “{state}” was never entered." for state in expect.visited if state not in path)
    yield from (f"not_visited: “{state}” was entered." for state in expect.not_visited if state in path)
    for words in expect.said:
        if not any(words in line for line in said):
            yield f"said: the agent never said “{secrets.text(words)}”."
    for words in expect.not_said:
        if any(words in line for line in said):
            yield f"not_said: the agent said “{secrets.text(words)}”."
    for source in expect.holds:
        claim = program.compiler.expression(source)
        if claim.error:
            yield f"holds: “{source}” cannot be worked out: {claim.error}"
        elif not claim.evaluate(history.moment):
            values = secrets.values(looked_up(claim, history.moment))
            yield f"holds: “{secrets.text(source)}” is false, with {to_json(values)}."
