"""Plans, handoffs, overrides, memory, knowledge, tasks and repairs, as the Play page shows them."""

from designer.analysis.planner import flaw_words
from designer.expressions.describe import describe
from designer.i18n import commas, current_language, tr, tr_noop, trc
from designer.model import Design
from designer.values import Value
from pages.widgets.components.feed import Item
from pages.widgets.play.value_tables import in_brief, safe_values
from simulator.conversation.event_words import repair_name, repair_words, task_event_words
from simulator.conversation.handoff_card import handoff_card
from simulator.conversation.history import Entry, Step
from simulator.conversation.step_progress import Progress, knowledge_found, plan_progress
from simulator.kernel import USUAL
from simulator.kernel import trace as h
from simulator.narratives.names import clauses, labelled
from simulator.workspace import Conversation

_PROGRESS: dict[Progress, tuple[str, str]] = {
    "done": ("✓", tr_noop("done")),
    "failed": ("✕", tr_noop("failed")),
    "running": ("▸", tr_noop("running")),
    "to come": ("○", tr_noop("to come")),
    "not run": ("–", tr_noop("not run")),
}  # not shown: the keys
_MOST_CHANGES = 4


def values_line(conversation: Conversation, record: int, values: dict[str, Value]) -> str:
    """Labelled values, in which a record or a list of rows is only counted."""
    design, nothing = conversation.program_at(record).design, trc("no value", "nothing")
    return clauses(
        labelled(describe(design, name, current_language()), nothing if value is None else in_brief(value))
        for name, value in safe_values(conversation, record, values).items()
    )


def plan_item(conversation: Conversation, entry: Entry, plan: h.Planned) -> Item:
    design = conversation.program_at(entry.record).design
    labels = {name: design.label_of("capabilities", name) for name in (*plan.steps, plan.after)}
    if plan.flaw:
        steps = " → ".join(labels[name] for name in plan.steps) or tr("(no steps)")
        lead = tr("Proposed plan refused:") if plan.proposed else tr("Plan refused:")
        return Item(f"{flaw_words(design, plan.flaw)}\n{steps}", "plan bad", lead)
    after = labels[plan.after] if plan.after else ""
    if not plan.steps:
        lead = tr("No plan after “{tool}”:", tool=after) if after else tr("No plan:")
        return Item(tr("the allowed tools cannot give all that is wanted"), "plan bad", lead)
    progress, text = plan_progress(conversation.history, entry, plan), ""
    for number, name in enumerate(plan.steps, 1):
        sign, word = _PROGRESS[progress[name]]
        text += f"\n{sign} {number}. {labelled(labels[name], tr(word))}"
    lead = tr("Planned again after “{tool}”", tool=after) if after else tr("Plan")
    return Item(text, "plan", tr("Proposed plan, accepted") if plan.proposed else lead)


def card_item(conversation: Conversation, entry: Entry, handoff: h.HandedOff) -> Item:
    history, program = conversation.history, conversation.program_at(entry.record)
    number = history.index_of(entry)
    rows = list(handoff_card(program, history, conversation.secrets, number).items())
    # The first row names the role, as the lead does.
    text = "".join(f"\n{labelled(heading, words)}" for heading, words in rows[bool(handoff.to) :])
    return Item(text, "card", tr("Handoff to {role}", role=handoff.to or tr("a person")))


def override_words(conversation: Conversation, entry: Entry, done: h.Overridden) -> str:
    design, history = conversation.program_at(entry.record).design, conversation.history
    parts = []
    if done.values:
        values = values_line(conversation, entry.record, done.values)
        parts.append(tr("set {values}", values=values))
    if done.skipped:
        order = history.records[entry.record].answer
        to = order.to if order and order.kind == "override" else ""
        box, target = (design.label_of("states", name) for name in (history.state_at(entry.step), to))
        parts.append(
            tr("skipped “{box}” for “{target}”", box=box, target=target)
            if to
            else tr("skipped “{box}”", box=box)
        )
    return trc("between clauses", ", and ").join(parts) or tr("changed nothing")


def proposal_words(design: Design, proposed: h.Proposed) -> str:
    names = commas(design.label_of("variables", name) for name in proposed.variables)
    if proposed.why == "usual":
        return tr("the usual {variables}", variables=names)
    if proposed.why == "unsure":
        return tr("{variables}, as just read back", variables=names)
    return tr("a change of {variables}", variables=names)


def timeline_marks(conversation: Conversation, step: Step) -> list[Item]:
    """A step's repairs, and the tasks that start or end in it, each once."""
    marks, number = [], str(step.number)
    for entry in step.entries:
        design = conversation.program_at(entry.record).design
        match event := entry.happening:
            case h.Repaired(name=name) if name != "rephrase":
                marks.append(Item(repair_name(event), "edit", "↻", number, title=repair_words(design, event)))
            case h.TaskStarted() | h.TaskEnded():
                sign, words, look = task_event_words(design, event)
                label = design.label_of("tasks", event.task)
                marks.append(Item(label, f"task {look}", sign, number, title=words))
    return list(dict.fromkeys(marks))


def memory_items(conversation: Conversation) -> list[Item]:
    design, given = conversation.program_at(0).design, conversation.history.records[0].given
    kept = {n: value for n, value in given.items() if n in design.variables and design.variables[n].keep}
    usual = commas(design.label_of("variables", name) for name in given.get(USUAL, {}))
    parts = [
        values_line(conversation, 0, kept),
        usual and tr("past choices of {variables}", variables=usual),
    ]
    return [Item(clauses(parts), "note", tr("Remembered:"))] if any(parts) else []


def change_items(conversation: Conversation, entry: Entry) -> list[Item]:
    """A note of design edits, for the first entry that ran on them."""
    sentences = conversation.changes.get(entry.record)
    if not sentences or conversation.history.records[entry.record].happenings[0] is not entry.happening:
        return []
    left_out = len(sentences) - _MOST_CHANGES
    more = [tr("And {count} more.", count=left_out)] if left_out > 0 else []
    return [Item("\n".join([*sentences[:_MOST_CHANGES], *more]), "edit", tr("✎ Design changed:"))]


def knowledge_items(conversation: Conversation, entry: Entry) -> list[Item]:
    """The knowledge that a step found, shown after its last entry that could have found it."""
    design = conversation.program_at(entry.record).design
    if not design.knowledge or not entry.step:
        return []
    step = conversation.history.steps[entry.step - 1]
    finders = [each for each in step.entries if isinstance(each.happening, h.Entered | h.Heard | h.Attempted)]
    found = {n: design.knowledge[n] for n in knowledge_found(design, step)} if entry is finders[-1] else {}
    return [
        Item(
            tr(
                "“{question}” (source: {source})",
                question=next(iter(known.questions), known.label or name),
                source=known.source or tr("none given"),
            ),
            "note",
            tr("Knowledge:"),
            title=known.answer,
        )
        for name, known in found.items()
    ]


def _sub_agent_of(design: Design, state: str) -> str:
    group = design.flow.states[state].group if state in design.flow.states else ""
    return group if group in design.agents else ""


def sub_agent_items(conversation: Conversation, design: Design, step: Step) -> list[Item]:
    if not (name := _sub_agent_of(design, step.state)):
        return []
    agent, record = design.agents[name], step.entries[0].record
    return [
        Item(tr("Sub-agent: {name}", name=agent.label or name), "heading"),
        Item(_values_text(conversation, record, agent.inputs, step.before.variables), lead=tr("Inputs:")),
        Item(
            _values_text(conversation, record, agent.outputs, step.after.variables),
            lead=tr("Outputs so far:"),
        ),
    ]


def crossing_items(conversation: Conversation, entry: Entry) -> list[Item]:
    """The values passed where a step leaves one sub-agent or enters another."""
    if not isinstance(entry.happening, h.Entered):
        return []
    design, history = conversation.program_at(entry.record).design, conversation.history
    left, entered = (_sub_agent_of(design, history.state_at(step)) for step in (entry.step - 1, entry.step))
    values, items = history.steps[entry.step - 1].before.variables, []
    if left and left != entered:
        held = _values_text(conversation, entry.record, design.agents[left].outputs, values)
        lead = tr("Sub-agent “{name}” gives:", name=design.agents[left].label or left)
        items.append(Item(held, "note", lead))
    if entered and left != entered:
        held = _values_text(conversation, entry.record, design.agents[entered].inputs, values)
        lead = tr("Sub-agent “{name}” takes:", name=design.agents[entered].label or entered)
        items.append(Item(held, "note", lead))
    return items


def _values_text(conversation: Conversation, record: int, names: list[str], values: dict[str, Value]) -> str:
    return values_line(conversation, record, {n: values.get(n) for n in names}) or trc("no value", "nothing")
