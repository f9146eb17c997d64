"""How tasks fit together: what each requires, where it can be requested, and where it succeeds."""

from designer.model import Arrow, Design, State
from designer.model.kinds import BAD_KINDS, RepairName


def card_id(task: str) -> str:
    """What the layout calls the task's card in the overview."""
    return f"*task*{task}"


def is_on(design: Design, repair: RepairName) -> bool:
    return bool(design.repair.get(repair, True))


def required_by(design: Design, task: str) -> list[str]:
    """The tasks that must succeed before this one, directly or not. In a circle, it is among them."""
    found = list(dict.fromkeys(design.tasks[task].requires)) if task in design.tasks else []
    for name in found:
        further = design.tasks[name].requires if name in design.tasks else []
        found += [each for each in dict.fromkeys(further) if each not in found]
    return [name for name in found if name in design.tasks]


def requested_at(design: Design, name: str) -> list[str]:
    """The tasks that a message at a state can start or queue."""
    state, inside = design.flow.states[name], design.task_of(name)
    if state.kind != "ask" or (inside and not is_on(design, "switch") and not is_on(design, "queue")):
        return []
    named = {event for arrow in design.flow.arrows_open_at(name) for event in arrow.event}
    return [
        task
        for task, each in design.tasks.items()
        if each.intent and each.intent not in named and task != inside
    ]


def first_menu(design: Design) -> str:
    return next(filter(design.is_menu, design.flow.states), "")


def successful_ends(design: Design, task: str, start: str = "") -> list[str]:
    """The states at which a task can succeed. One with no arrows ends as it was reached."""
    states, inside = design.flow.states, set(design.states_in(task))
    seen, waiting = set(), [(start or design.start_of(task), True)]
    while waiting:
        name, well = here = waiting.pop()
        if here not in seen and name in inside:
            seen.add(here)
            state = states[name]
            for arrow in design.flow.arrows_open_at(name) if state.leads_on else []:
                goes_well = well if state.kind == "step" else not is_for_a_setback(design, state, arrow)
                waiting += [(arrow.to, goes_well), (arrow.return_to, True)]
    return [
        name
        for name, state in states.items()
        if name in inside
        and (state.outcome == "success" if state.kind == "end" else state.leads_on and not state.next)
        and ((name, True) in seen or (state.kind == "end" and (name, False) in seen))
    ]


def is_for_a_setback(design: Design, state: State, arrow: Arrow) -> bool:
    """Whether an arrow is taken only when something has gone badly."""
    setbacks = {"quit", "gave_up", "timeout"}
    if state.kind == "task":
        setbacks = {"failure", "dropped"}
    elif state.kind == "call":
        tools = (design.capabilities[name] for name in design.with_fallbacks(state.use))
        setbacks = {key for tool in tools for key, each in tool.outcomes.items() if each.kind in BAD_KINDS}
        setbacks |= {*BAD_KINDS, "bad_input", "bad_output", "no_plan"}
    return bool(arrow.event) and setbacks.issuperset(arrow.event)


def only_after_success(state: State, arrow: Arrow) -> bool:
    """Whether an arrow out of a `task` state is taken only when the task has succeeded."""
    if arrow.plain or arrow.event == ["success"]:
        return True
    earlier = state.next[: state.next.index(arrow)] if arrow in state.next else []
    caught = {event for other in earlier if not other.when for event in other.event}
    return not arrow.event and caught >= {"failure", "dropped"}
