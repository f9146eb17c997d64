"""The flow and the goals lighting up, and the timeline of steps."""

import streamlit as st

from designer.model import GoalStatus
from pages.widgets.canvas import Mark, show_diagram
from pages.widgets.feed import Item, feed
from pages.widgets.play import place
from pages.widgets.play.place import Detail
from pages.widgets.play.words import STATUSES, status_word
from pages.widgets.session import workspace
from simulator.history import Step
from simulator.kernel import observing
from simulator.kernel.happenings import Attempted, Began, Ended, Missed, Took, Violated
from simulator.workspace import Conversation

_BAD_ENDS = ("stuck", "loop", "failure")


def _statuses(conversation: Conversation, detail: Detail | None) -> dict[str, GoalStatus]:
    """As they were after the step in the inspector, or else as they are under the design as it is now."""
    if detail and detail.step:
        return conversation.history.steps[detail.step - 1].after.goals
    return observing.goal_statuses(conversation.current.program, conversation.carried.moment)


def goal_statuses(conversation: Conversation, detail: Detail | None) -> None:
    design, statuses = conversation.current.program.design, _statuses(conversation, detail)
    roots = design.root_goals
    # Those in play come first, so that a large tree keeps what matters in view.
    order = sorted(statuses, key=lambda name: (name not in roots, statuses[name] == "inactive"))
    items = []
    for name in order:
        sign, _, look = STATUSES[statuses[name]]
        text = f"{design.label_of('goals', name)}: {status_word(design, name, statuses[name]).lower()}"
        items.append(Item(text, look + (" root" if name in roots else ""), sign))
    feed("statuses", "chips", items or [Item("No goals yet. Draw them on the Goals page.", "quiet")])


def diagram(conversation: Conversation, detail: Detail | None) -> None:
    design = workspace().library.open(conversation.heading.design).design
    with st.container(key="diagram", gap=None):
        which = st.segmented_control(
            "Diagram",
            ["Flow", "Goal tree"],
            default="Flow",
            required=True,
            key="which-diagram",
            label_visibility="collapsed",
            size="small",
        )
        if which == "Goal tree":
            statuses = _statuses(conversation, detail)
            marks = {n: Mark(s, f"{STATUSES[s][0]} {status_word(design, n, s)}") for n, s in statuses.items()}
            show_diagram(design, "goals", marks, [], "")
            return
        steps = _path_so_far(conversation, detail)
        marks = {step.state: Mark("visited", str(step.number)) for step in steps}
        if steps:
            stopped = any(ended.outcome in _BAD_ENDS for ended in steps[-1].all(Ended))
            marks[steps[-1].state] = Mark(
                "stopped" if stopped else "active", f"{'✕' if stopped else '●'} {steps[-1].number}"
            )
        lit = list(dict.fromkeys(took.arrow for step in steps for took in step.all(Took)))
        show_diagram(design, "flow", marks, lit, steps[-1].state if steps else "")


def _path_so_far(conversation: Conversation, detail: Detail | None) -> list[Step]:
    history = conversation.history
    last = detail.step if detail and detail.step else len(history.steps)
    starts = [
        entry.step for entry in history.entries if isinstance(entry.happening, Began) and entry.step < last
    ]
    return history.steps[max(starts, default=0) : last]


def timeline(conversation: Conversation, detail: Detail | None) -> None:
    items, changes = [], dict(conversation.changes)
    for step in conversation.history.steps:
        label = conversation.program_at(step.entries[0].record).design.label_of("states", step.state)
        failed = [attempt for attempt in step.all(Attempted) if attempt.result == "error"]
        trouble = failed or step.has(Missed, Violated) or any(e.outcome in _BAD_ENDS for e in step.all(Ended))
        look = ("bad" if trouble else "") + (" current" if detail and detail.step == step.number else "")
        lead = f"{step.number}{' !' if trouble else ''}"
        items.append(Item(label, look, lead, str(step.number), title=f"Inspect step {step.number}: {label}"))
        for told in filter(None, (changes.pop(entry.record, None) for entry in step.entries)):
            items.append(Item("Design changed", "edit", "✎", str(step.number), title="\n".join(told)))
    feed("timeline", "timeline", items, place.show_step)
