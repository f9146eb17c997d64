"""The wording of repairs, tasks and table operations, wherever a conversation is shown."""

from designer.analysis.columns import as_heading
from designer.checks.finding import listed, named
from designer.i18n import tr, tr_noop, trc, trn
from designer.model import Design
from designer.model.kinds import TaskStatus
from designer.model.repair import repair_label
from simulator.conversation.verdict import Wording
from simulator.kernel.trace import Attempted, PushReason, Repaired, TaskEnded, TaskStarted

# None is the status of a task that never started.
TASK_STATUSES: dict[TaskStatus | None, Wording] = {
    "success": Wording("✓", tr_noop("{task} succeeded"), "good"),
    "failure": Wording("✕", tr_noop("{task} failed"), "bad"),
    "dropped": Wording("–", tr_noop("{task} was dropped"), ""),
    "open": Wording("…", tr_noop("{task} is not finished"), ""),
    None: Wording("", tr_noop("{task} never started"), ""),
}
_STARTS: dict[PushReason, str] = {
    "request": tr_noop("{task} starts"),
    "requirement": tr_noop("{task} is required, so it starts first"),
    "run": tr_noop("{task} starts, run by a box"),
    "digression": tr_noop("{task} starts, as a detour"),
}


def task_status_words(design: Design, task: str, status: TaskStatus | None) -> str:
    return tr(TASK_STATUSES[status].words, task=named(design, "tasks", task))


def task_event_words(design: Design, event: TaskStarted | TaskEnded) -> tuple[str, str, str]:
    """Its sign, its words and its look."""
    if isinstance(event, TaskStarted):
        return "▶", tr(_STARTS[event.why], task=named(design, "tasks", event.task)), ""
    sign, _, look = TASK_STATUSES[event.ending]
    return sign, task_status_words(design, event.task, event.ending), look


def repair_name(repaired: Repaired) -> str:
    return tr("Too late for a correction") if repaired.too_late else repair_label(repaired.name)


def repair_words(design: Design, repaired: Repaired) -> str:
    """Its name, with the values or the tasks that it concerns."""
    if not repaired.subjects:
        return repair_name(repaired)
    subjects = listed(design, "variables" if repaired.name == "correction" else "tasks", repaired.subjects)
    if repaired.back_to:
        box = named(design, "states", repaired.back_to)
        subjects = tr("{variables}, so back to {box}", variables=subjects, box=box)
    return tr("{label}: {text}", label=repair_name(repaired), text=subjects)


def operation_words(design: Design, attempt: Attempted) -> str:
    """What an attempt did to its table. Empty if it did not get that far, or if it was undone."""
    tool = design.capabilities.get(attempt.capability)
    if not (tool and attempt.table) or attempt.breaches:
        return ""
    count, table = attempt.matched, as_heading(attempt.table)
    match tool.verb if count else None:
        case "find":
            return trn(
                "found {count} row in “{table}”", "found {count} rows in “{table}”", count, table=table
            )
        case "add":
            return trc("of a tool", "added a row to “{table}”", table=table)
        case "change":
            return trn(
                "changed {count} row in “{table}”", "changed {count} rows in “{table}”", count, table=table
            )
        case "remove":
            return trn(
                "removed {count} row from “{table}”",
                "removed {count} rows from “{table}”",
                count,
                table=table,
            )
    return tr("no row of “{table}” matched", table=table)


def result_words(design: Design, attempt: Attempted) -> str:
    """An attempt's outcome, with what it did to its table."""
    outcome = design.outcome_label(attempt.capability, attempt.outcome)
    operation = operation_words(design, attempt)
    return outcome + tr(" ({text})", text=operation) if operation else outcome
