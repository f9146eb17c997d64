"""The highlighted flow and goals beside the chat, and the timeline of steps."""

from collections.abc import Iterable

import streamlit as st

from designer.i18n import tr, tr_noop
from designer.model import GoalStatus
from pages.widgets.components.canvas import Mark, show_diagram
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.labels import status_word
from pages.widgets.play.step_details import timeline_marks
from pages.widgets.shell import play_url
from pages.widgets.shell.play_url import Detail
from pages.widgets.shell.session import workspace
from simulator.conversation.history import Entry, Step
from simulator.conversation.verdict import STATUSES, is_bad, verdict_of
from simulator.kernel.trace import Attempted, Began, Ended, Missed, TaskEnded, Took, Violated
from simulator.narratives.names import labelled
from simulator.presentation.open_tasks import open_tasks
from simulator.workspace import Conversation

_DIAGRAMS = {"flow": tr_noop("Flow"), "goals": tr_noop("Goal tree")}
# However long the conversation, only this many steps are looked at.
_MOST_LIT, _MOST_IN_TIMELINE = 100, 40


def _statuses(conversation: Conversation, detail: Detail | None) -> dict[str, GoalStatus]:
    """The goals' statuses after the inspected step, or else now, under the current design."""
    if detail and detail.step:
        return conversation.history.steps[detail.step - 1].after.goals
    return conversation.goal_statuses


def goal_chips(conversation: Conversation, detail: Detail | None) -> None:
    design, statuses = conversation.current.program.design, _statuses(conversation, detail)
    roots = design.root_goals
    # Those in play come first, so that a large tree keeps what matters in view.
    order = sorted(statuses, key=lambda name: (name not in roots, statuses[name] == "inactive"))
    items = []
    for name in order:
        sign, _, look = STATUSES[statuses[name]]
        text = labelled(design.label_of("goals", name), status_word(design, name, statuses[name]).lower())
        items.append(Item(text, look + (" root" if name in roots else ""), sign))
    feed("statuses", "chips", items or [Item(tr("No goals yet. Draw them on the Goals page."), "quiet")])


def diagram(conversation: Conversation, detail: Detail | None) -> None:
    design = workspace().designs.open(conversation.listing.design).design
    with st.container(key="diagram", gap=None):
        which = st.segmented_control(
            tr("Diagram"),
            list(_DIAGRAMS),
            default="flow",
            format_func=lambda name: tr(_DIAGRAMS[name]),
            required=True,
            key="which-diagram",
            label_visibility="collapsed",
            size="small",
        )
        if which == "goals":
            statuses = _statuses(conversation, detail)
            marks = {
                n: Mark(s, f"{STATUSES[s].sign} {status_word(design, n, s)}") for n, s in statuses.items()
            }
            show_diagram(design, "goals", marks, [], "")
            return
        steps = path_so_far(conversation, detail)
        marks, lit = path_marks(conversation, steps)
        history = conversation.history
        is_earlier = bool(steps) and steps[-1].number < len(history.steps)
        seen = history.entries_before_step(steps[-1].number - 1) + 1 if is_earlier else len(history.entries)
        here = steps[-1].state if steps else ""
        show_diagram(design, "flow", marks, lit, here, open_tasks(design, history, seen))


def path_marks(conversation: Conversation, steps: list[Step]) -> tuple[dict[str, Mark], list[str]]:
    """The marks of the boxes that the steps visited, and the arrows that they took."""
    marks = {step.state: Mark("visited", str(step.number)) for step in steps}
    if steps:
        failed = any(each.ending == "failure" for each in steps[-1].all(TaskEnded))
        stopped = failed or ends_badly(conversation, steps[-1].entries)
        marks[steps[-1].state] = Mark(
            "stopped" if stopped else "active", f"{'✕' if stopped else '●'} {steps[-1].number}"
        )
    return marks, list(dict.fromkeys(took.arrow for step in steps for took in step.all(Took)))


def ends_badly(conversation: Conversation, entries: Iterable[Entry]) -> bool:
    records = conversation.history.records
    endings = (entry.record for entry in entries if isinstance(entry.happening, Ended))
    return any(is_bad(verdict_of(conversation.program_at(n), records[n].moment)) for n in endings)


def path_so_far(conversation: Conversation, detail: Detail | None) -> list[Step]:
    history = conversation.history
    # The story of a task is shown where that task ended.
    last = (detail and (detail.step or (detail.story and detail.story.until))) or len(history.steps)
    first = max(last - _MOST_LIT, 0)
    entries = history.entries[history.entries_before_step(first) : history.entries_before_step(last)]
    starts = [entry.step for entry in entries if isinstance(entry.happening, Began)]
    return history.steps[max(starts, default=first) : last]


def timeline(conversation: Conversation, detail: Detail | None) -> None:
    """The latest steps, or those around the inspected one. Each end leads on to the steps beyond it."""
    steps, changes = conversation.history.steps, dict(conversation.changes)
    middle = detail.step if detail and detail.step else len(steps)
    last = min(max(middle + _MOST_IN_TIMELINE // 2, _MOST_IN_TIMELINE), len(steps))
    first = max(last - _MOST_IN_TIMELINE, 0)
    items = []
    if first:
        items.append(Item(tr("First step"), lead="«", value="1"))
        items.append(Item(tr("Earlier steps"), lead="←", value=str(first)))
        for entry in steps[first - 1].entries:
            changes.pop(entry.record, None)
    for step in steps[first:last]:
        label = conversation.program_at(step.entries[0].record).design.label_of("states", step.state)
        failed = [attempt for attempt in step.all(Attempted) if attempt.result == "error"]
        trouble = failed or step.has(Missed, Violated) or ends_badly(conversation, step.entries)
        look = ("bad" if trouble else "") + (" current" if detail and detail.step == step.number else "")
        lead = f"{step.number}{' !' if trouble else ''}"
        title = tr("Inspect step {number}: {box}", number=step.number, box=label)
        items.append(Item(label, look, lead, str(step.number), title=title))
        items += timeline_marks(conversation, step)
        for told in filter(None, (changes.pop(entry.record, None) for entry in step.entries)):
            items.append(Item(tr("Design changed"), "edit", "✎", str(step.number), title="\n".join(told)))
    if last < len(steps):
        items.append(Item(tr("Later steps"), lead="→", value=str(last + 1)))
        items.append(Item(tr("Latest step"), lead="»", value=str(len(steps))))
    feed("timeline", "timeline", items, play_url.show_step)
