"""Check for action tools and table writes that can run without the user's confirmation."""

import re
from collections.abc import Iterator
from functools import cached_property, partial

from designer.analysis.reachability import Inbound, inbound_arrows
from designer.analysis.tasks import only_after_success, successful_ends
from designer.checks.finding import Finding, Fix, listed, named
from designer.edits import Draft, fixes, place_of
from designer.i18n import tr
from designer.model import Arrow, Design, State
from designer.model.consent import passes_on, question_kind
from designer.model.events import waited_for

_A_YES = re.compile(r"(yes|ok|okay|confirm\w*|approved?)\b|是|对|好|同意|确认|可以", re.IGNORECASE)

# An arrow with the state that it leaves, or None for the start of the conversation or of a task.
_Way = tuple[str, Arrow] | None


def unconfirmed_actions(design: Design) -> Iterator[Finding]:
    acting = [name for name, state in design.flow.states.items() if _actions(design, state)]
    paths = _Paths(design)
    for name in acting:
        if unconfirmed := [way for way in paths.last_inputs(name) if not paths.is_a_yes(way)]:
            tools = listed(design, "capabilities", _actions(design, design.flow.states[name]))
            message = tr(
                "{tools} can act at {box} without a clear yes before it.",
                tools=tools,
                box=named(design, "states", name),
            )
            fix = _fix(design, name, unconfirmed)
            yield Finding("unconfirmed_action", "warning", place_of("states", name), message, fix)


def _actions(design: Design, state: State) -> list[str]:
    tools = design.capabilities
    return [tool for tool in waited_for(design, state) if tool in tools and tools[tool].changes_something]


class _Paths:
    """Searches backwards from a state for what the user last said."""

    def __init__(self, design: Design) -> None:
        self._design = design
        # The states whose answer is being worked out, since tasks can run each other in a circle.
        self._open: set[str] = set()

    @cached_property
    def _inbound(self) -> Inbound:
        return inbound_arrows(self._design)

    def ways_into(self, state: str) -> list[_Way]:
        begins = state == self._design.flow.first or self._starts_without_a_yes(state)
        return [*self._inbound.get(state, []), *([None] if begins else [])]

    def _starts_without_a_yes(self, state: str) -> bool:
        design, task = self._design, self._design.task_of(state)
        if not task or design.start_of(task) != state:
            return False
        is_required = any(task in other.requires for other in design.tasks.values())
        callers = (n for n, each in design.flow.states.items() if each.kind == "task" and each.run == task)
        return bool(design.tasks[task].intent) or is_required or not all(map(self._follows_a_yes, callers))

    def _follows_a_yes(self, state: str) -> bool:
        if state in self._open:
            return True
        self._open.add(state)
        follows = all(map(self.is_a_yes, self.last_inputs(state)))
        self._open.remove(state)
        return follows

    def is_an_input(self, way: _Way) -> bool:
        if way is None:
            return True
        design, state = self._design, self._design.flow.states[way[0]]
        inner = (
            [design.flow.states[name] for name in design.states_in(state.run)] if state.kind == "task" else []
        )
        return any(each.kind in ("ask", "wait") for each in (state, *inner))

    def is_a_yes(self, way: _Way) -> bool:
        design = self._design
        if way is None or (state := design.flow.states[way[0]]).kind != "task":
            return _is_a_yes(design, way)
        # A task that succeeds only on a yes is a confirmation.
        ends = successful_ends(design, state.run) if state.run in design.tasks else []
        return only_after_success(state, way[1]) and all(
            passes_on(last) == "yes"
            if (last := design.flow.states[end]).kind == "ask"
            else self._follows_a_yes(end)
            for end in ends
        )

    def last_inputs(self, state: str, *beyond: str) -> list[_Way]:
        """The nearest user input on each path into a state, not past `beyond`."""
        seen, waiting, found = {state, *beyond}, [state], []
        while waiting:
            for way in self.ways_into(waiting.pop()):
                if way is None or self.is_an_input(way):
                    found.append(way)
                elif way[0] not in seen:
                    seen.add(way[0])
                    waiting.append(way[0])
        return found

    def comes_after_an_action(self, state: str, beyond: set[str]) -> bool:
        """Whether this state, or one since the last user input, calls an action tool."""
        seen, waiting = {state, *beyond}, [state]
        while waiting:
            if _actions(self._design, self._design.flow.states[name := waiting.pop()]):
                return True
            earlier = {way[0] for way in self._inbound.get(name, []) if not self.is_an_input(way)} - seen
            seen |= earlier
            waiting += earlier
        return False


def _is_a_yes(design: Design, way: _Way) -> bool:
    """Whether the arrow is taken on the user's yes, or on an outside approval."""
    if way is None:
        return False
    state, arrow = design.flow.states[way[0]], way[1]
    if state.kind == "wait":
        return "timeout" not in arrow.event
    if not arrow.plain:
        agrees = [event == "affirm" or _A_YES.match(design.event_label(event)) for event in arrow.event]
        return bool(agrees) and all(agrees)
    is_chosen = sum(other.plain for other in state.next) > 1 and _A_YES.match(arrow.label)
    return bool(is_chosen) or passes_on(state) == "yes"


def _follows_a_confirmation(design: Design, way: _Way) -> bool:
    if way is None:
        return False
    state = design.flow.states[way[0]]
    return state.kind == "ask" and not state.collect and question_kind(state.say or state.label) == "consent"


def _fix(design: Design, call: str, unconfirmed: list[_Way]) -> Fix | None:
    """Adds a confirmation. If one is asked already, makes its arrow require a yes instead."""
    asked = [way[1] for way in unconfirmed if way and _follows_a_confirmation(design, way)]
    if not asked:
        return Fix(tr("Ask for a yes first"), partial(_confirm_first, call=call))
    if all(arrow.when and not arrow.event and arrow not in design.flow.anywhere for arrow in asked):
        return Fix(tr("Go on only after a yes"), partial(_take_a_yes, arrows=asked))
    return None


def _take_a_yes(draft: Draft, arrows: list[Arrow]) -> None:
    for arrow in arrows:
        draft.need(draft.arrow_places().get(arrow.id, (arrow.id,)))["event"] = ["affirm"]


def _confirm_first(draft: Draft, call: str) -> None:
    """Inserts a confirmation on each path that lacks one, before the first of several actions."""
    design, paths = draft.design, _Paths(draft.design)
    seen, waiting, declined = {call}, [call], dict[str | None, str]()
    while waiting:
        state, lacking = waiting.pop(), []
        for way in paths.ways_into(state):
            if way is None or paths.is_an_input(way):
                lacking += [] if paths.is_a_yes(way) else [way]
            elif (source := way[0]) not in seen:
                yeses = set(map(paths.is_a_yes, paths.last_inputs(source, *seen)))
                if yeses == {False} and not paths.comes_after_an_action(source, seen):
                    lacking.append(way)
                elif False in yeses:
                    seen.add(source)
                    waiting.append(source)
        if lacking:
            task = fixes.task_at(draft, state)
            ask = fixes.add_box(draft, "confirm", design.label_of("states", call), kind="ask", group=task)
            _divert(draft, lacking, state, ask)
            if task not in declined:
                # A no ends only its task, and `abandoned` would end the conversation.
                outcome = "failure" if task else "abandoned"
                declined[task] = fixes.add_box(draft, "declined", kind="end", outcome=outcome, group=task)
            draft.add_arrow(ask, event=["affirm"], to=state)
            draft.add_arrow(ask, event=["deny"], to=declined[task], weight=fixes.UNWEIGHTED)


def _divert(draft: Draft, ways: list[_Way], state: str, to: str) -> None:
    places = draft.arrow_places()
    for way in ways:
        if way is None:
            fixes.move_starts(draft, state, to)
        else:
            draft.need(places.get(way[1].id, (way[1].id,)))["to"] = to
