"""The fixes for a task that failed, or that a request did not start. None makes a required task succeed."""

from functools import partial

from designer.edits import Draft, place_of
from designer.edits.fixes import VISITS_BEFORE_LEAVING, add_box, way_to_a_person
from designer.expressions import literal
from designer.i18n import tr
from designer.model.kinds import RepairName
from designer.model.repair import repair_label
from simulator.conversation.failed_steps import failed_attempts
from simulator.conversation.history import Entry, Step
from simulator.kernel import Message
from simulator.kernel.trace import Heard, Took
from simulator.narratives.alternative_readings import closest_tasks
from simulator.narratives.corrections import Correction
from simulator.narratives.fixes import can_be_taught, offer_correction
from simulator.narratives.names import Names
from simulator.narratives.story import StoryFix

_MOST_TASKS_OFFERED = 3


def offer_requests(names: Names, heard: Heard, entry: Entry, likely_only: bool) -> list[StoryFix]:
    """Teaching that a typed message asks for a task, the closest in wording first."""
    message, state = names.history.records[entry.record].answer, names.history.state_at(entry.step)
    node = names.program.nodes.get(state)
    if not (node and node.kind == "ask" and isinstance(message, Message) and can_be_taught(names, heard)):
        return []
    before = names.history.records[entry.record - 1].moment
    if before.frames and "switch" not in names.program.repairs:
        return []
    running = {frame.task for frame in before.running}
    return [
        offer_correction(
            tr(
                "Teach the agent that {message} asks for {task}.",
                message=names.quote(heard.text or ""),
                task=names.name("tasks", task),
            ),
            state,
            Correction(entry.record, names.design.tasks[task].intent),
        )
        for task in closest_tasks(names.program, node, heard.text or "", likely_only)
        if task not in running and names.design.tasks[task].intent not in heard.events
    ][:_MOST_TASKS_OFFERED]


def repair_for(names: Names, state: str, intent: str) -> RepairName | None:
    """The repair that deals with an intent at a state, whether it is on or off."""
    if not names.design.task_of(state):
        return None
    is_a_request = any(task.intent == intent for task in names.design.tasks.values())
    return "switch" if is_a_request else "drop" if intent == "quit" else None


def offer_repair(names: Names, repair: RepairName) -> StoryFix:
    text = tr("Switch on this built-in repair: {repair}.", repair=repair_label(repair))
    return StoryFix(text, partial(_switch_on, repair=repair), "repair")


def offers_after_nothing_found(names: Names, call: Step, end: Step) -> list[StoryFix]:
    """For a task that failed at `end` because a tool that only looks had found nothing at `call`."""
    design, failed = names.design, failed_attempts(call, ("empty",))
    tools = [design.capabilities.get(each.capability) for each in failed]
    if not failed or any(tool is None or tool.changes_something for tool in tools):
        return []
    offers, tool = [], names.name("capabilities", failed[0].capability)
    asked = names.history.state_at(call.number - 1)
    ask, task = design.flow.states.get(asked), design.task_of(call.state)
    inputs = {name for each in tools if each for name in each.all_inputs}
    is_tried_once = sum(step.state == call.state for step in names.history.latest_steps) == 1
    if ask and design.task_of(asked) == task and inputs.intersection(ask.collect) and is_tried_once:
        text = tr(
            "When {tool} finds nothing, ask {ask} again, for up to {count} tries.",
            tool=tool,
            ask=names.state(asked),
            count=VISITS_BEFORE_LEAVING,
        )
        offers.append(
            StoryFix(text, partial(_ask_again, call=call.state, ask=asked), "ask_again", call.state)
        )
    last = design.flow.states.get(end.state)
    if last and last.kind == "step" and not last.next and not names.is_required(design.task_of(end.state)):
        text = tr(
            "If {state} is a good answer too, let the task succeed there.", state=names.state(end.state)
        )
        offers.append(StoryFix(text, partial(_succeed_at, state=end.state), "accept_ending", end.state))
    return offers


def offer_handover(names: Names, call: Step, event: str) -> list[StoryFix]:
    if not call.has(Took):
        return []
    text = tr(
        "On {event} at {state}, hand the user to a person.",
        event=names.event(event),
        state=names.state(call.state),
    )
    return [StoryFix(text, partial(_hand_over, call=call.state, event=event), "hand_over", call.state)]


def _switch_on(draft: Draft, repair: RepairName) -> None:
    rest = {name: setting for name, setting in (draft.get(("repair",)) or {}).items() if name != repair}
    draft.put(("repair",), rest or None)


def _ask_again(draft: Draft, call: str, ask: str) -> None:
    state, when = draft.need(place_of("states", call)), f"visits({literal(call)}) < {VISITS_BEFORE_LEAVING}"
    draft.need(place_of("states", ask))
    if not any(arrow.get("when") == when for arrow in state.get("next", [])):
        again = add_box(draft, "try_again", **({"group": state["group"]} if state.get("group") else {}))
        draft.add_arrow(again, to=ask)
        draft.add_arrow(call, 0, event=["empty"], when=when, to=again)


def _succeed_at(draft: Draft, state: str) -> None:
    draft.need(place_of("states", state)).update(kind="end", outcome="success")


def _hand_over(draft: Draft, call: str, event: str) -> None:
    """The arrow comes after those with a condition, such as one for another try, and before the rest."""
    arrows, person = draft.need(place_of("states", call)).get("next", []), way_to_a_person(draft)
    place = next((n for n, arrow in enumerate(arrows) if not arrow.get("when")), None)
    if own := next((a for a in arrows if a.get("event") == [event] and not a.get("when")), None):
        own["to"] = person
    else:
        draft.add_arrow(call, place, event=[event], to=person)
