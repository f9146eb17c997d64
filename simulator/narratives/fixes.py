"""The fixes that narratives offer: their labels, and the edits that they make."""

from functools import partial

from designer.edits import Draft, arrows_of, place_of
from designer.edits.fixes import (
    UNWEIGHTED,
    VISITS_BEFORE_LEAVING,
    known_handoff,
    lead_to_a_person,
    mark_as_failure,
    words,
)
from designer.edits.goals import accept_ending
from designer.edits.intent_examples import teach
from designer.errors import InputError
from designer.expressions import literal
from designer.i18n import tr, tr_noop, trc
from designer.layout.initial_layout import placed
from designer.model import validate
from designer.model.builtins import ASK_EVENTS, BUILT_IN_INTENTS, OUTCOME_KINDS
from designer.model.data import label_from
from simulator.kernel.trace import Attempted, Heard, Took
from simulator.narratives.corrections import Correction
from simulator.narratives.names import Names
from simulator.narratives.story import StoryFix
from simulator.nlu.builtin_intents import read_builtin
from simulator.nlu.example_phrases import is_off_topic


def _source(names: Names, took: Took) -> str:
    route = names.program.route(took.source, took.arrow)
    return (
        trc("story", "anywhere, which every box shares,")
        if route and route.anywhere
        else names.state(took.source)
    )


def _to(names: Names, target: str | None) -> str:
    return trc("story", " to {state}", state=names.state(target)) if target else ""


def _from(names: Names, state: str) -> str:
    return trc("story", "anywhere") if names.is_menu(state) else names.state(state)


def _a_person(names: Names, state: str) -> str | None:
    """A handoff that an arrow can lead to without starting another task."""
    target = known_handoff(names.design, state)
    return target if names.design.task_of(target or "") in ("", names.design.task_of(state)) else None


def offer_arrow(names: Names, state: str, event: str) -> StoryFix:
    """A menu with an arrow of its own would be no menu, so its arrows are from anywhere."""
    trouble = event in ("error", "gave_up", "timeout")
    target = _a_person(names, state) if trouble else None
    text = tr(
        "Add an arrow for {event} from {state}{to}.",
        event=names.event(event, state),
        state=_from(names, state),
        to=_to(names, target),
    )
    work = partial(_add_arrow, source=None if names.is_menu(state) else state, event=event)
    return StoryFix(text, work, "add_arrow", state, event=event, suggested=target)


def offer_plain_arrow(names: Names, state: str) -> StoryFix:
    fix = (
        tr_noop("Add an arrow from {state} for when no other applies.")
        if names.design.flow.states[state].next
        else tr_noop("Add an arrow from {state}.")
    )
    return StoryFix(tr(fix, state=names.state(state)), partial(_add_arrow, source=state), "add_arrow", state)


def can_be_taught(names: Names, heard: Heard) -> bool:
    """Not a secret, which must stay out of the design, nor a yes or no, whose arrow would catch all."""
    if heard.meaning and heard.meaning.intent in ("affirm", "deny") and read_builtin(heard.text or "").whole:
        return False
    return bool(heard.text and not is_off_topic(heard.text) and not names.secrets.are_in(heard.text))


def offer_teaching(names: Names, state: str, heard: Heard) -> list[StoryFix]:
    if not heard.text or not can_be_taught(names, heard):
        return []
    text = tr(
        "Add an arrow for messages like {message} from {state}.",
        message=names.quote(heard.text),
        state=_from(names, state),
    )
    # At a wait state, only arrows from anywhere hear a message.
    source = None if names.design.flow.states[state].kind == "wait" or names.is_menu(state) else state
    work = partial(_teach_arrow, source=source, message=heard.text)
    return [StoryFix(text, work, "teach", state, message=heard.text)]


def offer_correction(text: str, state: str, meant: Correction | None) -> StoryFix:
    """A correction also replays the conversation, so the workspace applies it, and `work` only refuses."""
    return StoryFix(text, _say_what_it_meant, "correct", state, correction=meant)


def offer_retarget(names: Names, took: Took) -> StoryFix:
    text = tr(
        "Send the arrow from {source} somewhere other than {target}, for everyone who takes it.",
        source=_source(names, took),
        target=names.state(took.to),
    )
    return StoryFix(text, partial(_retarget, arrow=took.arrow), "retarget", took.source)


def offer_strengthening(names: Names, failed: Attempted, took: Took) -> StoryFix:
    text = tr(
        "Give {tool} more tries or a backup, or send the arrow from {source} somewhere other than {target}.",
        tool=names.name("capabilities", failed.capability),
        source=_source(names, took),
        target=names.state(took.to),
    )
    return StoryFix(text, partial(_retarget, arrow=took.arrow), "retarget", took.source)


def offer_exit(names: Names, state: str) -> StoryFix:
    target = _a_person(names, state)
    text = tr(
        "Add a way out of {state}{to}, taken on visit number {count}.",
        state=names.state(state),
        to=_to(names, target),
        count=VISITS_BEFORE_LEAVING,
    )
    return StoryFix(text, partial(_exit_loop, state=state), "exit_loop", state, suggested=target)


def offer_resume(names: Names) -> StoryFix:
    text = tr("Keep the user's progress for a day, so that they can come back to it.")
    return StoryFix(text, _keep_progress, "resume")


def offer_acceptance(names: Names, state: str, root: str) -> StoryFix:
    text = tr("If {state} is a good ending too, make it a goal.", state=names.state(state))
    return StoryFix(text, partial(_accept_ending, root=root, state=state), "accept_ending", state)


def offer_failed_ending(names: Names, state: str) -> StoryFix:
    text = tr("If {state} means that it did not work, mark it as a failure.", state=names.state(state))
    return StoryFix(text, partial(_fail_ending, state=state), "failed_ending", state)


def advise_rewording(names: Names, state: str) -> str:
    return tr("Change what {state} says or does.", state=names.state(state))


def _say_what_it_meant(_: Draft) -> None:
    raise InputError(tr("Say what the message meant first."))


def _keep_progress(draft: Draft) -> None:
    draft.put(("settings", "resume"), {"reminder": words(draft, "reminder")})


def _fail_ending(draft: Draft, state: str) -> None:
    draft.need(place_of("states", state))
    mark_as_failure(draft, state)


def _accept_ending(draft: Draft, root: str, state: str) -> None:
    draft.need(place_of("states", state))
    accept_ending(draft, root, state)
    draft.put(("layout",), placed(validate(draft.document), ("goals",)).document()["layout"])


def _box(draft: Draft, target: str, source: str | None) -> str:
    """The id of the target box, which is added if need be. A new one that is no question hands off.

    It joins the task of the arrow's source. In a required task a question hands off too, because with no
    arrows it would make the task succeed.
    """
    if not target.strip():
        raise InputError(tr("Pick the box that the arrow should lead to, or type a name for a new one."))
    box = draft.find_or_add("states", target.strip())
    if box not in draft.design.flow.states:
        state, task = draft.need(place_of("states", box)), draft.design.task_of(source or "")
        is_required = any(task in other.requires for other in draft.design.tasks.values())
        if task:
            state["group"] = task
        if "say" not in state or is_required:
            lead_to_a_person(draft, box)
    return box


def _kind_of(draft: Draft, source: str | None) -> str | None:
    return None if source is None else str(draft.need(place_of("states", source)).get("kind", "step"))


def _add_arrow(draft: Draft, source: str | None, event: str = "", target: str = "") -> None:
    # An arrow for one outcome must come before any for its whole kind.
    is_an_outcome = _kind_of(draft, source) == "call" and event not in ("", *OUTCOME_KINDS)
    _point(
        draft, source, _box(draft, target, source), 0 if is_an_outcome else None, [event] if event else None
    )


def _retarget(draft: Draft, arrow: str, target: str = "") -> None:
    source = next((source for source, each in draft.design.flow.arrows() if each.id == arrow), None)
    draft.need(draft.arrow_places().get(arrow, (arrow,)))["to"] = _box(draft, target, source)


def _exit_loop(draft: Draft, state: str, target: str = "") -> None:
    when = f"visits({literal(state)}) >= {VISITS_BEFORE_LEAVING}"
    _point(draft, state, _box(draft, target, state), 0, when=when)


def _point(
    draft: Draft,
    source: str | None,
    to: str,
    position: int | None = None,
    event: list[str] | None = None,
    when: str | None = None,
) -> None:
    """If the fix was applied before, its arrow is moved: a second one would never be taken."""
    for arrow in draft.get(arrows_of(source)) or []:
        if (arrow.get("event") or None, arrow.get("when") or None) == (event, when):
            arrow["to"] = to
            return
    is_an_answer = _kind_of(draft, source) == "ask" and event and event[0] not in ASK_EVENTS
    weight = UNWEIGHTED if is_an_answer else None
    draft.add_arrow(source, position, to=to, event=event, when=when, weight=weight)


def _teach_arrow(draft: Draft, source: str | None, message: str, target: str = "") -> None:
    """If an intent already leads there, the message joins it. Otherwise it starts an intent and an arrow."""
    to, known = _box(draft, target, source), {*draft.design.intents, *BUILT_IN_INTENTS}
    arrows = [*(draft.get(arrows_of(source)) or []), *(draft.get(arrows_of(None)) or [])]
    leading = (
        a for a in arrows if a.get("to") == to and not a.get("when") and source not in a.get("except", [])
    )
    intent = next((event for arrow in leading for event in arrow.get("event", []) if event in known), None)
    if intent is None:
        label = label_from(message)
        its_own = (
            name
            for name, other in draft.design.intents.items()
            if (other.label, other.examples) == (label, [message])
        )
        intent = next(its_own, None) or draft.add("intents", label)
        _point(draft, source, to, 0, event=[intent])
    teach(draft, intent, message)
