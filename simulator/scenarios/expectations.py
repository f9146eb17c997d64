"""Where a conversation differs from what its scenario expects."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from designer.errors import did_you_mean
from designer.i18n import tr
from designer.model import Expect, Section
from designer.model.kinds import TaskStatus
from designer.values import MASK, Document, Value, shortened, to_json
from simulator.conversation.handoff_card import handoff_cards
from simulator.conversation.history import History, Secrets
from simulator.conversation.quality_signals import channel_violations, signals_in
from simulator.kernel import Program, looked_up
from simulator.kernel.trace import Attempted, Entered, Overridden, Planned, Said, TaskEnded, Violated
from simulator.narratives import Narrative
from simulator.scenarios.mismatch import Mismatch

# A condition may read a whole table.
_LONGEST_VALUES = 1000


def unmet_expectations(
    program: Program, expect: Expect, history: History, narrative: Narrative | None
) -> list[Mismatch]:
    given = {key: getattr(expect, key) for key in expect.model_fields_set - {"label", "note"}}
    if not any(
        value not in ([], {}) or key in ("path", "violations", "plan", "signals", "repairs")
        for key, value in given.items()
    ):
        return [Mismatch(tr("expect: the scenario expects nothing, so it proves nothing."), "nothing")]
    secrets, failures = Secrets(program, history), []
    for key, name, wanted, got in _comparisons(program, expect, history, narrative):
        if wanted != got or isinstance(wanted, bool) != isinstance(got, bool):
            wanted, got = (secrets.value(name if key == "variables" else "", v) for v in (wanted, got))
            text = tr(
                "{key}: expected {wanted}, got {got}.",
                key=f"{key}.{name}" if name else key,
                wanted=_quoted(wanted),
                got=_quoted(got),
            )
            failures.append(_placed(Mismatch(text, key, name, wanted, got), expect, history))
    return [*_unknown_names(program, expect), *failures, *_claims(program, expect, history, secrets)]


def _quoted(value: object) -> str:
    """JSON would put a backslash before each quote in a text."""
    return f'"{value}"' if isinstance(value, str) else to_json(value)


def expecting_what_happened(expect: Expect, history: History, failures: list[Mismatch]) -> Document:
    """An `expect` updated to the actual result. A failed claim that cannot be updated is dropped."""
    now = expect.model_dump(exclude_unset=True)
    for failure in failures:
        key, name = failure.wanted if failure.key == "unknown" else failure.key, failure.name
        if key in (
            "elapsed",
            "cause",
            "plan",
            "overrides",
            "signals",
            "repairs",
            "fits",
            "variables",
            "calls",
            "tasks",
        ):
            holder = now[key] if name else now
            holder[name or key] = failure.got
            if failure.key == "unknown" or MASK in to_json(failure.got):
                del holder[name or key]
        elif key in ("visited", "not_visited", "said", "not_said", "handoff", "holds"):
            # A failure's name is masked, so an entry goes by its place.
            wrong = {getattr(expect, key)[failure.wanted]} if failure.key != "unknown" else {name}
            now[key] = [each for each in now[key] if each not in wrong]
    moment = history.moment
    now |= {"goals": history.now.goals, "tasks": now.get("tasks", {}) | task_statuses(history)}
    kept = {key: value for key, value in now.items() if value not in ([], {})}
    return kept | {"outcome": moment.outcome, "path": history.path, "violations": list(moment.violations)}


def task_statuses(history: History) -> dict[str, TaskStatus | None]:
    """Those of the tasks that were started or queued."""
    moment = history.moment
    tasks = (*moment.endings, *(frame.task for frame in moment.frames), *moment.queued)
    return {task: moment.status_of(task) for task in tasks}


def _comparisons(
    program: Program, expect: Expect, history: History, narrative: Narrative | None
) -> Iterator[tuple[str, str, Value, Value]]:
    """Each comparison: its key in `expect`, any name under that key, and the wanted and actual values."""
    moment, now = history.moment, history.now
    actual = {
        "outcome": moment.outcome,
        "path": history.path,
        "elapsed": moment.elapsed,
        "violations": list(moment.violations),
        "cause": narrative.cause if narrative else None,
        "plan": _steps_taken(history),
        "overrides": len(list(history.find(Overridden))),
        "signals": [signal.kind for signal in signals_in(history)],
        "repairs": history.repairs,
        "fits": not any(channel_violations(program, history)),
    }
    yield from (
        (key, "", getattr(expect, key), got) for key, got in actual.items() if key in expect.model_fields_set
    )
    for name, wanted in expect.variables.items():
        path = program.compiler.expression(name)
        if name in now.variables or not path.error:
            got = now.variables[name] if name in now.variables else path.evaluate(moment)
            yield "variables", name, wanted, got
    yield from (("goals", n, status, now.goals[n]) for n, status in expect.goals.items() if n in now.goals)
    yield from (
        ("tasks", n, status, moment.status_of(n)) for n, status in expect.tasks.items() if n in program.tasks
    )
    yield from (("calls", name, count, moment.calls.get(name, 0)) for name, count in expect.calls.items())


def _steps_taken(history: History) -> list[str]:
    """The capabilities that planners ran, in order, without their retries and backups."""
    planning = {entry.step for _, entry in history.find(Planned)}
    tries = (
        (entry.step, each.capability)
        for each, entry in history.find(Attempted)
        if entry.step in planning and not each.backup_for
    )
    return [name for (_, name), _ in groupby(tries)]


def _placed(failure: Mismatch, expect: Expect, history: History) -> Mismatch:
    """The mismatch with its step.

    A path is narrowed to the two states where it diverges, which may be None.
    """
    if failure.key == "path":
        numbers = [entry.step for entered, entry in history.find(Entered) if not entered.after_task]
        pairs = zip_longest(expect.path or [], history.path, numbers)
        wanted, got, step = next(each for each in pairs if each[0] != each[1])
        return replace(failure, wanted=wanted, got=got, step=step or len(history.steps) + 1)
    if failure.key == "tasks" and failure.got in ("failure", "dropped"):
        endings = [entry.step for each, entry in history.find(TaskEnded) if each.task == failure.name]
        return replace(failure, step=endings[-1] if endings else None)
    if failure.key == "violations":
        allowed = expect.violations or []
        steps = (entry.step for each, entry in history.find(Violated) if each.constraint not in allowed)
        return replace(failure, step=next(steps, None))
    return failure


def _unknown_names(program: Program, expect: Expect) -> Iterator[Mismatch]:
    """Mismatches for misspelt names, which must not pass as “never visited”. Their `wanted` is the key."""
    named: list[tuple[str, Section, list[str]]] = [
        ("not_visited", "states", expect.not_visited),
        ("goals", "goals", list(expect.goals)),
        ("tasks", "tasks", list(expect.tasks)),
        ("calls", "capabilities", list(expect.calls)),
        ("variables", "variables", [n for n in expect.variables if program.compiler.expression(n).error]),
    ]
    for key, section, names in named:
        known = program.design.section(section)
        for name in (name for name in names if name not in known):
            text = tr("{key}: the design has no “{name}”.", key=key, name=name) + did_you_mean(name, known)
            yield Mismatch(text, "unknown", name, key, step=0)


def _claims(program: Program, expect: Expect, history: History, secrets: Secrets) -> Iterator[Mismatch]:
    """Mismatches for the list-valued expectations, such as `said`.

    Their `wanted` is the index in the list.
    """
    entered = {each.state: entry.step for each, entry in reversed(list(history.find(Entered)))}
    said = [(e.happening.text, e.step) for e in history.entries if isinstance(e.happening, Said)]
    for place, state in enumerate(expect.visited):
        if state not in entered:
            yield Mismatch(tr("visited: “{state}” was never entered.", state=state), "visited", state, place)
    for place, state in enumerate(expect.not_visited):
        if state in entered:
            text = tr("not_visited: “{state}” was entered.", state=state)
            yield Mismatch(text, "not_visited", state, place, step=entered[state])
    for place, words in enumerate(expect.said):
        if not any(words in line for line in history.said):
            shown = secrets.text(words)
            yield Mismatch(tr("said: the agent never said “{words}”.", words=shown), "said", shown, place)
    for place, words in enumerate(expect.not_said):
        for line, step in [each for each in said if each[0] and words in each[0]][:1]:
            shown = secrets.text(words)
            text = tr("not_said: the agent said “{words}”.", words=shown)
            yield Mismatch(text, "not_said", shown, place, secrets.text(line), step)
    cards = handoff_cards(program, history) if expect.handoff else []
    card = "\n".join(f"{heading}: {text}" for each in cards[-1:] for heading, text in each.items())
    for place, words in enumerate(expect.handoff):
        if words not in card:
            shown = secrets.text(words)
            text = tr("handoff: the card does not say “{words}”.", words=shown)
            yield Mismatch(text, "handoff", shown, place, card)
    for place, source in enumerate(expect.holds):
        claim, shown = program.compiler.expression(source), secrets.text(source)
        if claim.error:
            text = tr(
                "holds: “{claim}” cannot be worked out: {why}",
                claim=shown,
                why=secrets.text(str(claim.error)),
            )
            yield Mismatch(text, "holds", shown, place)
        elif not claim.evaluate(history.moment):
            values = secrets.values(looked_up(claim, history.moment))
            text = tr(
                "holds: “{claim}” is false, with {values}.",
                claim=shown,
                values=shortened(to_json(values), _LONGEST_VALUES),
            )
            yield Mismatch(text, "holds", shown, place, values)
