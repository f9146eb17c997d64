"""An imported flow as a task of a design. A source that has a menu of tasks brings those."""

import re
from collections.abc import Iterable, Sequence

from designer.analysis.tasks import first_menu
from designer.edits import Draft, arrows_of, id_for, place_of
from designer.edits.draft import RESERVED_IDS
from designer.edits.tasks import add_task_goal, ensure_menu
from designer.errors import InputError
from designer.expressions.labels import label_key
from designer.i18n import commas, speaking, tr
from designer.importers.charts.chart import quoted
from designer.importers.merge.parts import add_intents, add_parts, fitted, free_label, intents_by_label
from designer.model import Design, validate
from designer.model.flow import MAX_STATES
from designer.patterns.extract import with_needs
from designer.values import Document

_OFFERS_HELP = re.compile(  # not shown
    r"(?i)(?:\b(?:how|what) (?:can|may) (?:i|we) (?:help|assist|do for)(?: you)?(?: with)?(?: today)?"
    r"|(?:可以|能|需要)帮[到助]?[您你](?:的|什么)?吗?)\W{0,3}$"
)


def has_own_requests(source: Design) -> bool:
    """Whether its customers ask for tasks at a menu, so that it needs no name or phrases."""
    return bool(first_menu(source)) and any(task.intent for task in source.tasks.values())


def suggested_name(design: Design, source: Design) -> str:
    with speaking(design.language):
        name = " ".join(source.name.replace("_", " ").split()) or tr("New task")
    phrases = (text for intent in design.intents.values() for text in intent.examples)
    return free_label(name, {*_names_in_use(design), *map(label_key, phrases)})


def add_tasks(
    design: Design, source: Design, name: str, phrases: Sequence[str], left_out: list[str], notes: list[str]
) -> tuple[Design, Design]:
    """Gives the design with the tasks, and what was taken of the source."""
    name = name.strip() or suggested_name(design, source)
    if has_own_requests(source):
        taken = _without_its_opening(source)
    elif label_key(name) in _names_in_use(design):
        raise InputError(tr("The design answers “{name}” already. Give the task another name.", name=name))
    else:
        taken = _as_one_task(source, name, left_out)
    if len(design.flow.states) + len(taken.flow.states) >= MAX_STATES:
        raise InputError(
            tr("A design can have at most {most} boxes, so these were not added.", most=f"{MAX_STATES:,}")
        )
    ours, draft = fitted(taken, design, notes), Draft(_ready_for_tasks(design, notes))
    add_parts(draft, ours, left_out)
    _add_boxes(draft, ours)
    if not has_own_requests(source):
        draft = Draft(validate(draft.document))
        _give_phrases(draft, list(ours.tasks)[-1], phrases, left_out)
    merged = validate(draft.document)
    # A first goal would count every conversation of the old flow as a miss.
    gets_goals = bool(design.goals) or not design.flow.states
    for task in (task for task in ours.tasks if merged.tasks[task].intent):
        merged = _on_offer(merged, task, gets_goals)
    notes += [
        tr(
            "“{task}” has no phrases of its own, as they ask for something else here.",
            task=task.label or name,
        )
        for name, task in ours.tasks.items()
        if task.intent and not merged.tasks[name].intent
    ]
    notes += [
        tr("The goal “{goal}” counts in every conversation, so this task alone may not meet it.", goal=label)
        for label in (design.label_of("goals", goal) for goal in _always_active(design, merged))
    ]
    return merged, taken


def _always_active(design: Design, merged: Design) -> list[str]:
    """The root goals with no trigger, where the task's goal stands beside them and not among their ways."""
    if len(merged.root_goals) < 2:
        return []
    return [goal for goal in design.root_goals if not design.goals[goal].trigger]


def _answered(design: Design) -> set[str]:
    """The intents that start a task, or that an arrow takes before they could."""
    arrows = [*design.flow.anywhere, *(design.flow.states[_opening(design)].next if _opening(design) else [])]
    return {*(task.intent for task in design.tasks.values()), *(e for arrow in arrows for e in arrow.event)}


def _names_in_use(design: Design) -> set[str]:
    answered = _answered(design)
    requests = {label for label, intent in intents_by_label(design).items() if intent in answered}
    return requests | {label_key(design.label_of("tasks", name)) for name in design.tasks}


def _reached(design: Design, starts: Iterable[str], but: str = "") -> list[str]:
    """The nearest first."""
    found = dict.fromkeys(name for name in starts if name in design.flow.states and name != but)
    for name in (waiting := list(found)):
        for target in (each for a in design.flow.states[name].next for each in (a.to, a.return_to)):
            if target in design.flow.states and target not in found and target != but:
                found[target] = None
                waiting.append(target)
    return list(found)


def _opening(design: Design) -> str:
    """The ask at which customers say what they want."""
    states = design.flow.states
    reached = _reached(design, [design.flow.first])
    asks = (name for name in reached if states[name].kind == "ask" and not design.task_of(name))
    return first_menu(design) or next(asks, "")


def _with_needs(source: Design, flow: Document, tasks: Document) -> Design:
    document = source.document()
    places = source.layout.get("flow")
    kept = {"flow": flow, "tasks": tasks, "layout": {"flow": places if isinstance(places, dict) else {}}}
    return with_needs(Draft(validate(kept | {"knowledge": document.get("knowledge", {})})), document)


def _without_its_opening(source: Design) -> Design:
    """Without its menu and what only the start leads to. An arrow to the menu leads to "" for now."""
    document, menu = source.document(), first_menu(source)
    flow, escapes = document["flow"], [arrow.to for arrow in source.flow.anywhere]
    kept = set(_reached(source, [*filter(source.task_of, source.flow.states), *escapes], but=menu))
    states = {name: state for name, state in flow["states"].items() if name in kept}
    for arrow in [
        *flow.get("anywhere", []),
        *(a for state in states.values() for a in state.get("next", [])),
    ]:
        arrow.update({key: "" for key in ("to", "return_to") if arrow.get(key) == menu})
    return _with_needs(source, {"states": states, "anywhere": flow.get("anywhere", [])}, document["tasks"])


def _as_one_task(source: Design, name: str, left_out: list[str]) -> Design:
    """The boxes outside its tasks become one more task, which comes last."""
    draft, first = Draft(source), source.flow.first
    outside = [box for box in source.flow.states if not source.task_of(box)]
    if groups := [*dict.fromkeys(filter(None, (source.flow.states[box].group for box in outside)))]:
        left_out.append(
            tr("A task holds no groups, so these are dissolved: {groups}", groups=commas(map(quoted, groups)))
        )
    if inner := source.task_of(first):
        outside.append(first := draft.add("states", name, kind="task", run=inner))
    task = id_for(name, source.tasks)
    for box in outside:
        draft.put((*place_of("states", box), "group"), task)
    if _only_awaits_the_request(source, first):
        state = source.flow.states[first]
        note = "\n".join(filter(None, [state.note, state.say]))
        for key, value in {"kind": None, "say": None, "note": note or None}.items():
            draft.put((*place_of("states", first), key), value)
    tasks = draft.parts("tasks") | {task: {"label": name, "start": first}}
    return _with_needs(source, draft.document["flow"], tasks)


def _only_awaits_the_request(source: Design, box: str) -> bool:
    """A customer who starts a task has answered “How can I help?” already."""
    state = source.flow.states.get(box)
    if not state or state.kind != "ask" or state.collect or state.instruction:
        return False
    is_stock = not state.say or _OFFERS_HELP.search(state.say) is not None
    return is_stock and len(state.next) == 1 and state.next[0].plain


def _ready_for_tasks(design: Design, notes: list[str]) -> Design:
    """With an ask that takes requests. What its first task would change is put right."""
    draft, states = Draft(design), design.flow.states
    asks = [name for name, state in states.items() if state.kind == "ask"]
    ensure_menu(draft)
    if design.tasks or not states:
        return validate(draft.document)
    if not asks:
        draft.put(arrows_of(draft.get(("flow", "start"))), [{"to": design.flow.first}])
    # In a design with tasks, a last question would be a menu, and never end the conversation.
    last = [
        box for box in asks if not states[box].next and not states[box].collect and box != _opening(design)
    ]
    if last:
        with speaking(design.language):
            end = draft.add("states", tr("Finished"), kind="end")
        for box in last:
            draft.put(arrows_of(box), [{"to": end}])
    # These name intents, and from here on they would have to name tasks.
    for persona in draft.document.get("personas", {}).values():
        if wanted := [each for each in persona.pop("wants", []) if each in design.intents]:
            persona.setdefault("opens_with", wanted[0])
    draft.put(("business", "mix"), None)
    notes.append(
        tr(
            "This is the design's first task, and simulated customers ask only for tasks. "
            "To have them try the other boxes too, select those and make a task of them."
        )
    )
    return validate(draft.document)


def _add_boxes(draft: Draft, source: Design) -> None:
    design, document = draft.design, source.document()
    opening, answered = _opening(design) or design.flow.first, _answered(design)
    for name, task in document["tasks"].items():
        draft.put(("tasks", name), {k: v for k, v in task.items() if k != "intent" or v not in answered})
    for name, state in document["flow"]["states"].items():
        if state.get("group") in design.tasks:
            del state["group"]
        state |= {"next": [_led_to(a, opening) for a in state["next"]]} if "next" in state else {}
        draft.put(place_of("states", name), state)
        if source.task_of(name):
            draft.put(("layout", "flow", name), source.layout.get("flow", {}).get(name))
    # Each holds in the new boxes only, and there before the design's own.
    escapes = [
        _led_to(arrow, opening)
        | {
            "except": [
                *(box for box in arrow.get("except", []) if box in source.flow.states),
                *design.flow.states,
            ]
        }
        for arrow in document["flow"].get("anywhere", [])
    ]
    if escapes:
        draft.put(arrows_of(None), [*escapes, *(draft.get(arrows_of(None)) or [])])


def _led_to(arrow: Document, opening: str) -> Document:
    """With no id, since the design may have it."""
    ends = {key: opening for key in ("to", "return_to") if arrow.get(key) == ""}
    return {key: value for key, value in arrow.items() if key != "id"} | ends


def _give_phrases(draft: Draft, task: str, phrases: Sequence[str], left_out: list[str]) -> None:
    """An intent of the task's name that leads nowhere yet becomes the one that starts it."""
    design, label = draft.design, draft.design.label_of("tasks", task)
    intent = intents_by_label(design).get(label_key(label), "")
    if not intent or intent in {*_answered(design), *RESERVED_IDS["intents"]}:
        intent = draft.free_id("intents", label)
    examples = [phrase.strip() for phrase in phrases if phrase.strip()] or [label]
    add_intents(draft, {intent: {"label": label, "examples": examples}}, left_out)
    if not draft.get(("intents", intent, "examples")):
        raise InputError(tr("{why} Give the task another phrase.", why=left_out[-1]))
    draft.put(("tasks", task, "intent"), intent)


def _on_offer(design: Design, task: str, gets_a_goal: bool) -> Design:
    draft, intent, opening = Draft(design), design.tasks[task].intent, _opening(design)
    if gets_a_goal:
        add_task_goal(draft, design.label_of("tasks", task), task, intent)
    # By an arrow, the conversation ends with the task. Otherwise the opening question would come again.
    if opening and not design.is_menu(opening):
        arrow = {"event": [intent], "to": design.start_of(task)}
        draft.put(arrows_of(opening), [arrow, *(draft.get(arrows_of(opening)) or [])])
    return validate(draft.document)
