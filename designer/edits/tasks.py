"""Making, changing and deleting tasks."""

from collections.abc import Sequence

from designer.analysis.references import references
from designer.edits import goals
from designer.edits.draft import Draft, id_for
from designer.edits.fixes import words
from designer.edits.flow import remove_state
from designer.edits.personas import forget_deleted
from designer.edits.rename import refers_to
from designer.errors import InputError
from designer.expressions import escape, literal
from designer.expressions.syntax import tokenize
from designer.i18n import speaking, tr
from designer.model import Design


def succeeded(task: str) -> str:
    return f"done({literal(task)})"


def goals_of(design: Design, task: str) -> list[str]:
    """The goals whose success mentions that the task is done."""

    def mentions(source: str) -> bool:
        try:
            values = [token.value for token in tokenize(source)]
        except InputError:
            return False
        return ("done", "(", task) in zip(values, values[1:], values[2:], strict=False)

    return [name for name, goal in design.goals.items() if "done" in goal.success and mentions(goal.success)]


def declare_task(draft: Draft, label: str) -> str:
    """Adds a task that has no boxes yet."""
    label = _name_for(draft, label)
    task = id_for(
        label, {*draft.parts("tasks"), *(state.group for state in draft.design.flow.states.values())}
    )
    draft.put(("tasks", task), {"label": label})
    return task


def _name_for(draft: Draft, label: str, task: str = "") -> str:
    label = label.strip()
    if not label:
        raise InputError(tr("Give the task a name, such as “Book a visit”."))
    if any(label == draft.design.label_of("tasks", other) for other in draft.design.tasks if other != task):
        raise InputError(tr("There is a task “{name}” already.", name=label))
    return label


def add_task(draft: Draft, label: str, phrases: Sequence[str]) -> str:
    """A task that plays at once. With no phrases only other tasks start it, and it is no goal."""
    task = declare_task(draft, label)
    ensure_menu(draft)
    draft.add("states", label.strip(), group=task)
    set_phrases(draft, task, phrases)
    return task


def ensure_menu(draft: Draft) -> None:
    """Any ask outside the tasks takes requests, so a menu is only made where there is none."""
    design = draft.design
    if any(state.kind == "ask" and not design.task_of(name) for name, state in design.flow.states.items()):
        return
    with speaking(design.language):
        question = tr("How can I help?")
    menu = draft.add("states", question, kind="ask", say=escape(question))
    if not design.task_of(design.flow.first):
        draft.put(("flow", "start"), menu)


def set_phrases(draft: Draft, task: str, phrases: Sequence[str]) -> None:
    """Sets what people say to start a task. The first phrases also make its intent and its goal."""
    part, examples = draft.need(("tasks", task)), [phrase.strip() for phrase in phrases if phrase.strip()]
    label, intent = part.get("label", task), part.get("intent")
    if not examples:
        part.pop("intent", None)
        _remove_unused_intent(draft, intent)
    elif intent in draft.parts("intents"):
        draft.put(("intents", intent, "examples"), examples)
    else:
        part["intent"] = draft.add("intents", label, examples=examples)
        if not goals_of(draft.design, task):
            add_task_goal(draft, label, task, part["intent"])


def _remove_unused_intent(draft: Draft, intent: str | None) -> None:
    uses = (each for each in references(draft.document) if each.place[:3:2] != ("personas", "says"))
    if intent and not any(refers_to(draft, each, "intents", intent) for each in uses):
        draft.put(("intents", intent), None)


def add_task_goal(draft: Draft, label: str, task: str, intent: str) -> None:
    """One more way for a conversation to go well. It never makes one that does another job fail."""
    design, roots = draft.design, draft.design.root_goals
    if len(roots) > 1 or any(design.goals[root].trigger for root in roots):
        draft.add("goals", label, trigger=f"asked({literal(intent)})", success=succeeded(task))
        return
    if roots and design.goals[roots[0]].any:
        root = roots[0]
    else:
        root = draft.add("goals", words(draft, "served"), any=list(roots))
        # There may be no room above the old root, so the tree is drawn afresh.
        draft.put(("layout", "goals"), None)
    draft.need(("goals", root, "any")).append(draft.add("goals", label, success=succeeded(task)))


def rename_task(draft: Draft, task: str, label: str) -> None:
    """Its intent and goals follow, if they had its name."""
    part, label = draft.need(("tasks", task)), _name_for(draft, label, task)
    old = part.get("label", task)
    places = [
        ("intents", part.get("intent", "")),
        *(("goals", goal) for goal in goals_of(draft.design, task)),
    ]
    for place in places:
        if draft.get((*place, "label")) == old:
            draft.put((*place, "label"), label)
    part["label"] = label


def set_required(draft: Draft, task: str, required: str, wanted: bool) -> None:
    before = draft.need(("tasks", task)).get("requires", [])
    if not wanted:
        draft.put(("tasks", task, "requires"), [name for name in before if name != required] or None)
    elif task in _with_requirements(draft, required):
        one, other = (draft.design.label_of("tasks", name) for name in (task, required))
        raise InputError(tr("“{one}” cannot require “{other}”, which needs it first.", one=one, other=other))
    elif required not in before:
        draft.need(("tasks", required))
        draft.put(("tasks", task, "requires"), [*before, required])


def _with_requirements(draft: Draft, task: str) -> set[str]:
    found, waiting = set(), [task]
    while waiting:
        found.add(name := waiting.pop())
        waiting += [each for each in draft.get(("tasks", name, "requires")) or [] if each not in found]
    return found


def remove_task(draft: Draft, task: str) -> None:
    """Deletes it with its boxes, intent and goal. A box that runs it stays, for a check to find."""
    design, intent = draft.design, draft.need(("tasks", task)).get("intent")
    for state in design.states_in(task):
        remove_state(draft, state)
    for name in goals_of(design, task):
        if [token.value for token in tokenize(design.goals[name].success)] == ["done", "(", task, ")"]:
            goals.remove_goal(draft, name)
    for name, goal in design.goals.items():
        if goal.children and set(draft.get(("goals", name)) or ()) == {"label"}:
            goals.remove_goal(draft, name)
    for section in ("tasks", "agents"):
        draft.put((section, task), None)
    draft.put(("business", "mix", task), None)
    for other in draft.parts("tasks"):
        set_required(draft, other, task, False)
    # Before, since a want of the last task would read as a use of its intent; and after, for that intent.
    forget_deleted(draft)
    _remove_unused_intent(draft, intent)
    forget_deleted(draft)
