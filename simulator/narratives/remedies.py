"""The fixes that are edits: offering them, and making them."""

from designer.edits import Draft, arrows_of, place_of
from designer.edits.goals import accept_ending
from designer.edits.mending import VISITS_BEFORE_LEAVING, known_handoff, mark_as_failure, words
from designer.edits.teaching import label_from, teach
from designer.errors import InputError
from designer.expressions import literal
from designer.layout.placing import placed
from designer.model import validate
from designer.model.vocabulary import BUILT_IN_INTENTS, OUTCOME_KINDS
from designer.translation import later, tr, trc
from simulator.history import Step
from simulator.kernel.happenings import Attempted, Heard, Took
from simulator.language.suggestions import GIBBERISH
from simulator.narratives.story import Remedy
from simulator.narratives.teller import Teller


def _source(teller: Teller, took: Took) -> str:
    route = teller.program.route(took.source, took.arrow)
    return (
        trc("story", "anywhere, which every box shares,")
        if route and route.anywhere
        else teller.state(took.source)
    )


def _to(teller: Teller, target: str | None) -> str:
    return trc("story", " to {state}", state=teller.state(target)) if target else ""


def offer_arrow(teller: Teller, state: str, event: str) -> Remedy:
    trouble = event in ("error", "gave_up", "timeout")
    target = known_handoff(teller.design, state) if trouble else None
    text = tr(
        "Add an arrow for {event} from {state}{to}.",
        event=teller.event(event, state),
        state=teller.state(state),
        to=_to(teller, target),
    )
    return Remedy("add_arrow", text, state, event=event, suggested=target)


def offer_plain_arrow(teller: Teller, state: str) -> Remedy:
    fix = (
        later("Add an arrow from {state} for when no other applies.")
        if teller.design.flow.states[state].next
        else later("Add an arrow from {state}.")
    )
    return Remedy("add_arrow", tr(fix, state=teller.state(state)), state)


def offer_teaching(teller: Teller, state: str, heard: Heard) -> list[Remedy]:
    """A message that holds a secret must not become an example in the design."""
    if not heard.text or heard.text in GIBBERISH.values() or teller.secrets.are_in(heard.text):
        return []
    text = tr(
        "Add an arrow for messages like {message} from {state}.",
        message=teller.quote(heard.text),
        state=teller.state(state),
    )
    return [Remedy("teach", text, state, message=heard.text)]


def offer_retarget(teller: Teller, took: Took) -> Remedy:
    text = tr(
        "Send the arrow from {source} somewhere other than {target}, for everyone who takes it.",
        source=_source(teller, took),
        target=teller.state(took.to),
    )
    return Remedy("retarget", text, took.source, arrow=took.arrow)


def offer_strengthening(teller: Teller, call: Step, took: Took) -> Remedy:
    failed = next((attempt.capability for attempt in call.all(Attempted) if attempt.result == "error"), None)
    if failed is None:
        return offer_retarget(teller, took)  # a planner that had no plan to begin with
    text = tr(
        "Give {tool} more tries or a backup, or send the arrow from {source} somewhere other than {target}.",
        tool=teller.name("capabilities", failed),
        source=_source(teller, took),
        target=teller.state(took.to),
    )
    return Remedy("retarget", text, took.source, arrow=took.arrow)


def offer_exit(teller: Teller, state: str) -> Remedy:
    target = known_handoff(teller.design, state)
    text = tr(
        "Add a way out of {state}{to}, taken on visit number {count}.",
        state=teller.state(state),
        to=_to(teller, target),
        count=VISITS_BEFORE_LEAVING,
    )
    return Remedy("exit_loop", text, state, suggested=target)


def offer_resume(teller: Teller) -> Remedy:
    return Remedy("resume", tr("Keep the user's progress for a day, so that they can come back to it."))


def offer_acceptance(teller: Teller, state: str, root: str) -> Remedy:
    text = tr("If {state} is a good ending too, make it a goal.", state=teller.state(state))
    return Remedy("accept_ending", text, state, goal=root)


def offer_failed_ending(teller: Teller, state: str) -> Remedy:
    text = tr("If {state} means that it did not work, mark it as a failure.", state=teller.state(state))
    return Remedy("failed_ending", text, state)


def advise_rewording(teller: Teller, state: str) -> str:
    return tr("Change what {state} says or does.", state=teller.state(state))


def make_remedy(draft: Draft, remedy: Remedy, target: str, everywhere: bool = False) -> None:
    """`target` is a state's id, or the label of a box to make. A correction is more than an edit."""
    if remedy.kind == "correct":
        raise InputError(tr("Say what the message meant first."))
    if remedy.kind == "resume":
        draft.put(("settings", "resume"), {"reminder": words(draft, "reminder")})
        return
    box = draft.need(place_of("states", remedy.state))
    if remedy.kind == "failed_ending":
        mark_as_failure(draft, remedy.state)
        return
    if remedy.kind == "accept_ending":
        accept_ending(draft, remedy.goal, remedy.state)
        draft.put(("layout",), placed(validate(draft.document), ("goals",)).document()["layout"])
        return
    if not target.strip():
        raise InputError(tr("Pick the box that the arrow should lead to, or type a name for a new one."))
    # At a dead state, only arrows from anywhere hear a message.
    deaf = box.get("kind") == "wait" and remedy.kind == "teach"
    source = None if everywhere or deaf else remedy.state
    to = draft.find_or_add("states", target.strip())
    match remedy.kind:
        case "add_arrow":
            # An arrow for one outcome must come before any for its whole kind.
            is_an_outcome = box.get("kind") == "call" and remedy.event not in ("", *OUTCOME_KINDS)
            _point(draft, source, to, 0 if is_an_outcome else None, [remedy.event] if remedy.event else None)
        case "teach":
            _teach_arrow(draft, source, remedy.message, to)
        case "retarget":
            draft.need(draft.arrow_places().get(remedy.arrow, (remedy.arrow,)))["to"] = to
        case "exit_loop":
            _point(draft, source, to, 0, when=f"visits({literal(remedy.state)}) >= {VISITS_BEFORE_LEAVING}")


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
    draft.add_arrow(source, position, to=to, event=event, when=when)


def _teach_arrow(draft: Draft, source: str | None, message: str, to: str) -> None:
    """If an intent already leads there, the message joins it. Otherwise it starts an intent and an arrow."""
    known = {*draft.design.intents, *BUILT_IN_INTENTS}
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
