"""The pieces that fixes are built from. What they add to a design is in the design's language."""

from decimal import Decimal

from designer.edits.draft import Draft, arrows_of, place_of
from designer.expressions import escape, literal
from designer.i18n import speaking, tr, tr_noop
from designer.model import Design, validate
from designer.values import Value

VISITS_BEFORE_LEAVING = 3
HANDOFF_SECONDS = Decimal(120)
# For a new arrow out of a question. Any other weight would invent customers who give that answer.
UNWEIGHTED = Decimal(0)

_WORDS = {
    "person": tr_noop("Wait for a person"),
    "role": tr_noop("Duty colleague"),
    "person_says": tr_noop(
        "I can't finish this myself, so I'm fetching a colleague. Please hold for up to two minutes."
    ),
    "joins": tr_noop("colleague joins"),
    "taken_over": tr_noop("A person takes over"),
    "plan_b": tr_noop("Promise to follow up"),
    "plan_b_says": tr_noop(
        "Nobody is free just now, so please leave it with us. A colleague will contact you within a day."
    ),
    "goodbye": tr_noop("Keep it for later"),
    "goodbye_says": tr_noop("No problem. I'll keep this for a day, in case you come back."),
    "reminder": tr_noop("You can pick up where you left off."),
    "try_again": tr_noop("Nothing found, so ask again"),
    "try_again_says": tr_noop("I couldn't find a match. Let's check the details."),
    "nothing_found": tr_noop("Say that nothing was found"),
    "nothing_found_says": tr_noop(
        "I couldn't find a match. Please check the details and ask again, and I will look straight away."
    ),
    "failed_says": tr_noop(
        "I couldn't finish this ({about}). Please try again later, and I will start afresh."
    ),
    "confirm": tr_noop("Confirm: {about}"),
    "confirm_says": tr_noop("Next: {about}. Shall I go ahead?"),
    "declined": tr_noop("Leave it as it is"),
    "declined_says": tr_noop("All right, I have changed nothing."),
    "not_passed": tr_noop("Not passed"),
    "not_passed_says": tr_noop(
        "I couldn't confirm that, so I can't go on. Please try again later, and I will start afresh."
    ),
    "gate": tr_noop("Allowed? {about}"),
    "ask_for": tr_noop("Ask for {about}"),
    "ask_for_says": tr_noop("What is the {about}?"),
    "happens": tr_noop("it is done"),
    "most_turns": tr_noop("most turns"),
    "most_visits": tr_noop("most visits"),
    "limit": tr_noop("{about} limit"),
    "served": tr_noop("The user gets what they came for"),
}


def words(draft: Draft, key: str, about: str = "") -> str:
    with speaking(draft.design.language):
        return tr(_WORDS[key], about=about)


def add_box(draft: Draft, key: str, about: str = "", **fields: Value) -> str:
    says = {"say": escape(words(draft, f"{key}_says", about))} if f"{key}_says" in _WORDS else {}
    given = {name: value for name, value in fields.items() if value is not None}
    return draft.add("states", words(draft, key, about), **says, **given)


def task_at(draft: Draft, state: str | None) -> str | None:
    """The task of a box, which may be one that the same fix has just added."""
    group = draft.get((*place_of("states", state), "group")) if state else None
    return group if group in draft.parts("tasks") else None


def add_first_box(draft: Draft, task: str) -> None:
    """Gives an empty task a box. It leads to a person, so the task cannot count as passed."""
    label = draft.get(("tasks", task, "label")) or task
    draft.put(("tasks", task, "start"), None)
    lead_to_a_person(draft, draft.add("states", label, group=task))


def known_handoff(design: Design, other_than: str = "") -> str | None:
    """An existing state that certainly leads to a person. It never guesses: a fix is one click away."""
    # An arrow to a box of another task would start that task in the middle.
    others = {
        name: state
        for name, state in design.flow.states.items()
        if name != other_than
        and design.task_of(name) in ("", design.task_of(other_than) if state.kind == "end" else "")
    }
    ends = [name for name, state in others.items() if state.kind == "end" and state.outcome == "handoff"]
    waits = [
        name
        for name, state in others.items()
        if state.kind == "wait"
        and (state.handoff or any(a.to in ends and a.event != ["timeout"] for a in state.next))
    ]
    return next(iter(waits + ends), None)


def add_handoff(draft: Draft) -> str:
    """Adds a wait for a person, with a named role, a timeout and a fallback."""
    handoff = {"to": words(draft, "role"), "include": sorted(draft.design.collected)}
    wait = add_box(draft, "person", kind="wait", timeout=HANDOFF_SECONDS, handoff=handoff)
    draft.add_arrow(
        wait, event=[words(draft, "joins")], to=add_box(draft, "taken_over", kind="end", outcome="handoff")
    )
    add_second_plan(draft, wait)
    return wait


def way_to_a_person(draft: Draft, other_than: str = "") -> str:
    return known_handoff(draft.design, other_than) or add_handoff(draft)


def hand_over_on(draft: Draft, state: str, event: str) -> None:
    draft.add_arrow(state, event=[event], to=way_to_a_person(draft, state))


def answer_empty(draft: Draft, call: str, position: int | None = None) -> None:
    """Handles a call's empty result. If the user has just given its input, they get more tries first."""
    task = task_at(draft, call)
    if ask := _ask_before(validate(draft.document), call):
        again = add_box(draft, "try_again", group=task)
        draft.add_arrow(again, to=ask)
        when = f"visits({literal(call)}) < {_rule(draft, 'most_visits', VISITS_BEFORE_LEAVING)}"
        draft.add_arrow(call, position, event=["empty"], when=when, to=again)
        position = None if position is None else position + 1
    end = add_box(draft, "nothing_found", kind="end", outcome="failure", group=task)
    draft.add_arrow(call, position, event=["empty"], to=end)


def _ask_before(design: Design, call: str) -> str | None:
    """The only box that leads to a call, if it collects an input and nothing is done twice by going back."""
    if call not in design.flow.states:  # the same fix has just added it
        return None
    tools = [
        design.capabilities[name] for name in design.flow.states[call].use if name in design.capabilities
    ]
    sources = {source for source, arrow in design.flow.arrows() if arrow.to == call}
    if len(sources) != 1 or (source := sources.pop()) is None or any(t.changes_something for t in tools):
        return None
    ask = design.flow.states[source]
    gives_an_input = any(name in tool.inputs for tool in tools for name in ask.collect)
    is_near = design.task_of(source) == design.task_of(call)
    return source if ask.kind == "ask" and gives_an_input and is_near else None


def mark_as_failure(draft: Draft, state: str) -> None:
    draft.put(("flow", "states", state, "kind"), "end")
    draft.put(("flow", "states", state, "outcome"), "failure")


def add_otherwise(draft: Draft, state: str) -> None:
    draft.add_arrow(state, to=way_to_a_person(draft, state))


def lead_to_a_person(draft: Draft, state: str) -> None:
    """Gives a new, empty state an arrow to a handoff, so that it does not end the conversation in silence."""
    draft.add_arrow(state, to=way_to_a_person(draft))


def add_second_plan(draft: Draft, wait: str) -> None:
    """Gives a wait a timeout and an arrow for it, where it lacks them."""
    state = draft.need(place_of("states", wait))
    if state.get("timeout") is None:
        state["timeout"] = HANDOFF_SECONDS
    if not any(
        "timeout" in arrow.get("event", []) and not arrow.get("when") for arrow in state.get("next", [])
    ):
        end = add_box(draft, "plan_b", kind="end", outcome="failure", group=task_at(draft, wait))
        draft.add_arrow(wait, event=["timeout"], to=end)


def add_way_out(draft: Draft, state: str) -> None:
    """Bounds a loop: after too many visits, the state leads to a person."""
    when = f"visits({literal(state)}) >= {_rule(draft, 'most_visits', VISITS_BEFORE_LEAVING)}"
    person = known_handoff(draft.design, state)
    # A handoff that leads back into the flow may be part of the same loop.
    is_final = person and all(
        draft.design.flow.states[a.to].kind == "end"
        for a in draft.design.flow.states[person].next
        if a.to in draft.design.flow.states
    )
    draft.add_arrow(state, 0, when=when, to=person if is_final else add_handoff(draft))


def insert_before(draft: Draft, state: str, new: str) -> None:
    """Redirects the arrows into `state`, and the start if it is that, to `new`, which joins its task."""
    if task := draft.design.task_of(state):
        draft.put((*place_of("states", new), "group"), task)
    for source in [*draft.design.flow.states, None]:
        for arrow in draft.get(arrows_of(source)) or []:
            if arrow.get("to") == state and source != state:
                arrow["to"] = new
    move_starts(draft, state, new)


def move_starts(draft: Draft, state: str, new: str) -> None:
    """Lets the conversation, or the task, that starts at `state` start at `new`."""
    design = draft.design
    if design.flow.first == state:
        draft.put(("flow", "start"), new)
    if (task := design.task_of(state)) and design.start_of(task) == state:
        draft.put(("tasks", task, "start"), new)


def call_before(draft: Draft, call: str, tool: str) -> str:
    """Adds a call state for one tool in front of `call`, in the same group. It has no arrows out yet."""
    state = draft.need(place_of("states", call))
    state["use"] = [each for each in state["use"] if each != tool] or state["use"]
    earlier = draft.add("states", draft.design.label_of("capabilities", tool), kind="call", use=[tool])
    draft.put((*place_of("states", earlier), "group"), state.get("group"))
    insert_before(draft, call, earlier)
    return earlier


def _rule(draft: Draft, key: str, value: int) -> str:
    """A reference to a named rule, added if missing. The review flags bare numbers in conditions."""
    name = words(draft, key).replace(" ", "_")
    if draft.get(("rules", name)) is None:
        draft.put(("rules", name), Decimal(value))
    return f"rules.{name}"


def turn_limit(draft: Draft) -> str:
    """The condition that a conversation has gone on too long."""
    return f"turns > {_rule(draft, 'most_turns', 12)}"
