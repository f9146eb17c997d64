"""The pieces that fixes are built from. What they add to a design is in the design's language."""

from decimal import Decimal

from designer.edits.draft import Draft, arrows_of, place_of
from designer.expressions import escape, literal
from designer.model import Design
from designer.values import Value

VISITS_BEFORE_LEAVING = 3
HANDOFF_SECONDS = Decimal(120)

_WORDS = {
    "person": ("Wait for a person", "等待人工"),
    "role": ("Duty colleague", "值班同事"),
    "person_says": (
        "I can't finish this myself, so I'm fetching a colleague. Please hold for up to two minutes.",
        "我没法办完这件事，正在为您转接同事。请稍等，两分钟内会有人接手。",
    ),
    "joins": ("colleague joins", "同事接入"),
    "taken_over": ("A person takes over", "人工接手"),
    "plan_b": ("Promise to follow up", "稍后回访"),
    "plan_b_says": (
        "Nobody is free just now, so please leave it with us. A colleague will contact you within a day.",
        "暂时没有同事有空，请您不必再等。我们会在一天内联系您。",
    ),
    "goodbye": ("Keep it for later", "保留进度"),
    "goodbye_says": (
        "No problem. I'll keep this for a day, in case you come back.",
        "好的，进度为您保留一天，随时可以回来继续。",
    ),
    "reminder": ("You can pick up where you left off.", "您可以从上次停下的地方继续。"),
    "otherwise": ("Otherwise", "其他情况"),
    "nothing_found": ("Say that nothing was found", "告知没有结果"),
    "nothing_found_says": (
        "I couldn't find a match. Please check the details and ask again, and I will look straight away.",
        "没有找到匹配的结果。请核对信息后再试，我会马上重新查询。",
    ),
    "failed_says": (
        "I couldn't finish this, because {} did not work. Please try again in an hour, when it will be back.",
        "由于{}未能完成，这次没有办成。请一小时后再试，届时我们会继续为您办理。",
    ),
    "confirm": ("Confirm: {}", "确认：{}"),
    "confirm_says": ("Next: {}. Shall I go ahead?", "接下来：{}。确认继续吗？"),
    "declined": ("Leave it as it is", "保持不变"),
    "declined_says": ("All right, I have changed nothing.", "好的，没有做任何改动。"),
    "gate": ("Allowed? {}", "是否允许：{}"),
    "ask_for": ("Ask for {}", "询问{}"),
    "ask_for_says": ("What is the {}?", "请问{}是什么？"),
    "happens": ("it is done", "已处理"),
    "most_turns": ("most turns", "最多轮数"),
    "most_visits": ("most visits", "最多次数"),
    "limit": ("{} limit", "{}界限"),
    "served": ("The user gets what they came for", "用户办成了事"),
}


def words(draft: Draft, key: str, *parts: str) -> str:
    return _WORDS[key][draft.design.language == "zh"].format(*parts)


def add_box(draft: Draft, key: str, *parts: str, **fields: Value) -> str:
    says = {"say": escape(words(draft, f"{key}_says", *parts))} if f"{key}_says" in _WORDS else {}
    return draft.add("states", words(draft, key, *parts), **says, **fields)


def known_handoff(design: Design, other_than: str = "") -> str | None:
    """Only a state that is known to lead to a person: a guess would be applied with one click."""
    others = {name: state for name, state in design.flow.states.items() if name != other_than}
    ends = [name for name, state in others.items() if state.kind == "end" and state.outcome == "handoff"]
    waits = [
        name
        for name, state in others.items()
        if state.kind == "wait"
        and (state.handoff or any(a.to in ends and a.event != ["timeout"] for a in state.next))
    ]
    return next(iter(waits + ends), None)


def add_handoff(draft: Draft) -> str:
    """A named role, a time limit and a second plan."""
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
    draft.add_arrow(state, event=[event], to=way_to_a_person(draft))


def answer_empty(draft: Draft, call: str, position: int | None = None) -> None:
    draft.add_arrow(
        call, position, event=["empty"], to=add_box(draft, "nothing_found", kind="end", outcome="failure")
    )


def add_otherwise(draft: Draft, state: str) -> None:
    draft.add_arrow(state, to=add_box(draft, "otherwise"))


def add_second_plan(draft: Draft, wait: str) -> None:
    state = draft.need(place_of("states", wait))
    if state.get("timeout") is None:
        state["timeout"] = HANDOFF_SECONDS
    if not any(
        "timeout" in arrow.get("event", []) and not arrow.get("when") for arrow in state.get("next", [])
    ):
        draft.add_arrow(wait, event=["timeout"], to=add_box(draft, "plan_b", kind="end", outcome="failure"))


def add_way_out(draft: Draft, state: str) -> None:
    when = f"visits({literal(state)}) >= {_rule(draft, 'most_visits', VISITS_BEFORE_LEAVING)}"
    person = known_handoff(draft.design, state)
    # A handoff that leads back into the flow may be part of the very circle.
    is_final = person and all(
        draft.design.flow.states[a.to].kind == "end"
        for a in draft.design.flow.states[person].next
        if a.to in draft.design.flow.states
    )
    draft.add_arrow(state, 0, when=when, to=person if is_final else add_handoff(draft))


def insert_before(draft: Draft, state: str, new: str) -> None:
    """Send all that led to a state to another instead."""
    for source in [*draft.design.flow.states, None]:
        for arrow in draft.get(arrows_of(source)) or []:
            if arrow.get("to") == state and source != state:
                arrow["to"] = new
    if draft.design.flow.first == state:
        draft.put(("flow", "start"), new)


def _rule(draft: Draft, key: str, value: int) -> str:
    """A named rule, made if need be: a bare number in a condition would fail the third question."""
    name = words(draft, key).replace(" ", "_")
    if draft.get(("rules", name)) is None:
        draft.put(("rules", name), Decimal(value))
    return f"rules.{name}"


def turn_limit(draft: Draft) -> str:
    """The condition that a conversation has gone on too long."""
    return f"turns > {_rule(draft, 'most_turns', 12)}"
