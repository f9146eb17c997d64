"""What can be derived about a step: how far its plan got, and which knowledge entries it found."""

from typing import Literal

from designer.model import Design
from designer.model.kinds import GOOD_KINDS
from designer.values import Value
from simulator.conversation.history import Entry, History, Step
from simulator.kernel.trace import Attempted, Planned

Progress = Literal["done", "failed", "running", "to come", "not run"]  # not shown


def plan_progress(history: History, entry: Entry, plan: Planned) -> dict[str, Progress]:
    """Each step of a plan, as it stands now or stood when another plan took over."""
    progress: dict[str, Progress] = dict.fromkeys(plan.steps, "not run")  # not shown
    if plan.flaw:
        return progress
    entries, lane = history.steps[entry.step - 1].entries, ""
    place = next(number for number, each in enumerate(entries) if each is entry)
    for later in (each.happening for each in entries[place + 1 :]):
        if isinstance(later, Planned) and not later.flaw:
            return progress
        if isinstance(later, Attempted):
            lane = lane if later.backup_for else later.capability
            progress[lane] = "done" if later.result in GOOD_KINDS else "failed"
    if entry.step == len(history.steps) and (call := history.moment.call):
        progress |= dict.fromkeys(call.plan, "to come")  # not shown
        progress[call.chain[0]] = "running"
    return progress


def knowledge_found(design: Design, step: Step) -> list[str]:
    """The entries that the step wrote to a variable, whole or as their answer."""
    before, after = step.before.variables, step.after.variables
    written = {name for name, value in after.items() if before.get(name) != value}
    for attempt in step.all(Attempted):
        # The same entry, found twice running, changes no variable.
        tool = design.capabilities.get(attempt.capability)
        if tool and attempt.outcome in tool.outcomes:
            written.update(tool.outcomes[attempt.outcome].set)
    values = [after.get(name) for name in written]
    return [
        name
        for name, entry in design.knowledge.items()
        if any(_is_entry(value, name, entry.answer) for value in values)
    ]


def _is_entry(value: Value, name: str, answer: str) -> bool:
    if isinstance(value, dict):
        return value.get("id") == name and "answer" in value
    return bool(answer) and value == answer
