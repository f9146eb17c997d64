"""Plans, handoffs, overrides, memory, knowledge and sub-agents, for the chat and the inspector."""

from designer.model import Design
from designer.planning import flaw_words
from designer.values import Value
from pages.widgets.feed import Item
from pages.widgets.play.words import values_words
from simulator.handoff import handoff_card
from simulator.history import Entry, Step
from simulator.kernel import happenings as h
from simulator.kernel.lifecycle import USUAL
from simulator.workspace import Conversation
from simulator.workspace.progress import Progress, knowledge_found, plan_progress

_SIGNS: dict[Progress, str] = {"done": "✓", "failed": "✕", "running": "▸", "to come": "○", "not run": "–"}
_MOST_CHANGES = 4


def plan_item(conversation: Conversation, entry: Entry, plan: h.Planned) -> Item:
    design = conversation.program_at(entry.record).design
    labels = {name: design.label_of("capabilities", name) for name in (*plan.steps, plan.after)}
    if plan.flaw:
        steps = " → ".join(labels[name] for name in plan.steps) or "(no steps)"
        lead = "Proposed plan refused:" if plan.proposed else "Plan refused:"
        return Item(f"{flaw_words(design, plan.flaw)}\n{steps}", "plan bad", lead)
    after = f" after “{labels[plan.after]}”" if plan.after else ""
    if not plan.steps:
        return Item("the allowed tools cannot give all that is wanted", "plan bad", f"No plan{after}:")
    progress = plan_progress(conversation.history, entry, plan)
    lines = (
        f"\n{_SIGNS[progress[name]]} {number}. {labels[name]}: {progress[name]}"
        for number, name in enumerate(plan.steps, 1)
    )
    lead = "Proposed plan, accepted" if plan.proposed else f"Planned again{after}" if after else "Plan"
    return Item("".join(lines), "plan", lead)


def card_item(conversation: Conversation, entry: Entry, handoff: h.HandedOff) -> Item:
    history, design = conversation.history, conversation.program_at(entry.record).design
    number = next(number for number, each in enumerate(history.entries) if each is entry)
    rows = list(handoff_card(design, history, conversation.secrets, number).items())
    # The first row names the role, as the lead does.
    text = "".join(f"\n{heading}: {words}" for heading, words in rows[bool(handoff.to) :])
    return Item(text, "card", f"Handoff to {handoff.to or 'a person'}")


def override_words(conversation: Conversation, entry: Entry, done: h.Overridden) -> str:
    design, history = conversation.program_at(entry.record).design, conversation.history
    parts = []
    if done.values:
        parts.append(f"set {values_words(design, conversation.secrets.values(done.values))}")
    if done.skipped:
        order = history.records[entry.record].answer
        to = order.to if order and order.kind == "override" else ""
        onward = f" for “{design.label_of('states', to)}”" if to else ""
        parts.append(f"skipped “{design.label_of('states', history.state_at(entry.step))}”{onward}")
    return ", and ".join(parts) or "changed nothing"


def proposal_words(design: Design, proposed: h.Proposed) -> str:
    names = ", ".join(design.label_of("variables", name) for name in proposed.variables)
    return f"the usual {names}" if proposed.why == "usual" else f"a change of {names}"


def memory_items(conversation: Conversation) -> list[Item]:
    design, given = conversation.program_at(0).design, conversation.history.records[0].given
    kept = {n: value for n, value in given.items() if n in design.variables and design.variables[n].keep}
    usual = ", ".join(design.label_of("variables", name) for name in given.get(USUAL, {}))
    parts = [values_words(design, conversation.secrets.values(kept)), usual and f"past choices of {usual}"]
    return [Item("; ".join(filter(None, parts)), "note", "Remembered:")] if any(parts) else []


def change_items(conversation: Conversation, entry: Entry) -> list[Item]:
    """For the first entry that ran on an edited design."""
    sentences = conversation.changes.get(entry.record)
    if not sentences or conversation.history.records[entry.record].happenings[0] is not entry.happening:
        return []
    more = [f"And {len(sentences) - _MOST_CHANGES} more."] if len(sentences) > _MOST_CHANGES else []
    return [Item("\n".join([*sentences[:_MOST_CHANGES], *more]), "edit", "✎ Design changed:")]


def knowledge_items(conversation: Conversation, entry: Entry) -> list[Item]:
    """They follow the last thing in the step that could have found them."""
    design = conversation.program_at(entry.record).design
    if not design.knowledge or not entry.step:
        return []
    step = conversation.history.steps[entry.step - 1]
    finders = [each for each in step.entries if isinstance(each.happening, h.Entered | h.Heard | h.Attempted)]
    found = {n: design.knowledge[n] for n in knowledge_found(design, step)} if entry is finders[-1] else {}
    return [
        Item(
            f"“{next(iter(known.questions), known.label or name)}” (source: {known.source or 'none given'})",
            "note",
            "Knowledge:",
            title=known.answer,
        )
        for name, known in found.items()
    ]


def sub_agent_of(design: Design, state: str) -> str:
    group = design.flow.states[state].group if state in design.flow.states else ""
    return group if group in design.agents else ""


def sub_agent_items(conversation: Conversation, design: Design, step: Step) -> list[Item]:
    if not (name := sub_agent_of(design, step.state)):
        return []
    agent = design.agents[name]
    return [
        Item(f"Sub-agent: {agent.label or name}", "heading"),
        Item(_held(conversation, design, agent.inputs, step.before.variables), lead="Inputs:"),
        Item(_held(conversation, design, agent.outputs, step.after.variables), lead="Outputs so far:"),
    ]


def crossing_items(conversation: Conversation, entry: Entry) -> list[Item]:
    """Where a step leaves one sub-agent or enters another."""
    if not isinstance(entry.happening, h.Entered):
        return []
    design, history = conversation.program_at(entry.record).design, conversation.history
    left, entered = (sub_agent_of(design, history.state_at(step)) for step in (entry.step - 1, entry.step))
    values, items = history.steps[entry.step - 1].before.variables, []
    for name, verb in ((left, "gives"), (entered, "takes")):
        if name and left != entered:
            agent = design.agents[name]
            held = _held(conversation, design, agent.outputs if verb == "gives" else agent.inputs, values)
            items.append(Item(held, "note", f"Sub-agent “{agent.label or name}” {verb}:"))
    return items


def _held(conversation: Conversation, design: Design, names: list[str], values: dict[str, Value]) -> str:
    return values_words(design, conversation.secrets.values({n: values.get(n) for n in names})) or "nothing"
