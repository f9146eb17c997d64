"""Making a task of some boxes, so that conversations go as they did.

A box that runs the new task takes their place. Each arrow that left them ends the task, and goes on from
that box.
"""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from designer.edits.draft import Draft, arrows_of, place_of
from designer.edits.tasks import declare_task
from designer.errors import InputError
from designer.expressions import literal
from designer.i18n import commas, speaking, tr
from designer.model import Arrow, Design
from designer.model.builtins import HERE

# After these, a box with no arrows is a failure, so the task fails too.
_BAD_EVENTS = {
    "error",
    "empty",
    "bad_input",
    "bad_output",
    "no_plan",
    "timeout",
    "gave_up",
    "failure",
    "dropped",
}


class _Exit(NamedTuple):
    outcome: str
    to: str
    return_to: str


def extract_task(draft: Draft, boxes: Collection[str], label: str) -> str:
    design = draft.design
    inside = _movable(design, boxes)
    home = design.task_of(inside[0])
    entries, exits = _entries(design, inside, home), _exits(design, inside, home)
    task = declare_task(draft, label)
    for name in inside:
        draft.put((*place_of("states", name), "group"), task)
    # A task begins afresh, so a last step cannot tell that it came after a failure.
    for name in _reached_badly(design).intersection(inside):
        if not design.flow.states[name].next:
            draft.need(place_of("states", name)).update(kind="end", outcome="failure")
    draft.put(("tasks", task, "start"), next(iter(entries), inside[0]))
    outside = [state for name, state in design.flow.states.items() if name not in inside]
    has_menu = any(s.kind == "ask" and not s.next and not s.collect for s in outside)
    # With nowhere to go back to, the conversation ends with the task, so arrows can lead straight into it.
    if entries and (home or exits or has_menu):
        if len(entries) > 1:
            names = commas(f"“{design.label_of('states', name)}”" for name in entries)
            raise InputError(
                tr(
                    "A task has one way in, but arrows lead to {boxes}. Select more boxes, or fewer.",
                    boxes=names,
                )
            )
        _lead_on(draft, task, _stand_in(draft, task, inside, entries[0]), inside, exits)
    return task


def _movable(design: Design, boxes: Collection[str]) -> list[str]:
    """The menu stays behind. So does a `return`, unless the detour that it ends begins among the boxes."""
    states = design.flow.states
    has_detour = any(at in boxes and a.to in boxes and a.return_to for at, a in design.flow.arrows())
    inside = [name for name in states if name in boxes and (has_detour or states[name].kind != "return")]
    inside = [name for name in inside if not design.is_menu(name)]
    if not inside:
        raise InputError(tr("Select one or more boxes first."))
    return inside


def _entries(design: Design, inside: list[str], home: str) -> list[str]:
    ways_in = [design.flow.first, design.start_of(home) if home else ""]
    for source, arrow in design.flow.arrows():
        ways_in += [] if source in inside else [arrow.to, arrow.return_to]
    return [name for name in dict.fromkeys(ways_in) if name in inside]


def _exits(design: Design, inside: list[str], home: str) -> dict[_Exit, list[tuple[str, Arrow]]]:
    """Detours that come back, and arrows that gave up the old task or the conversation, stay as they are."""
    exits: dict[_Exit, list[tuple[str, Arrow]]] = {}
    failing = _reached_badly(design)
    for source in inside:
        for arrow in design.flow.states[source].next:
            if arrow.to in inside or arrow.to not in design.flow.states:
                continue
            comes_back = arrow.return_to in (HERE, *inside)
            if comes_back and home and design.task_of(arrow.to) == home:
                box = design.label_of("states", arrow.to)
                raise InputError(
                    tr("A detour leads to “{box}” and comes back. Select its boxes too.", box=box)
                )
            if comes_back or (design.task_of(arrow.to) != home if home else arrow.event == ["quit"]):
                continue
            outcome = "failure" if source in failing or _is_bad(design, source, arrow) else "success"
            exits.setdefault(_Exit(outcome, arrow.to, arrow.return_to), []).append((source, arrow))
    return exits


def _is_bad(design: Design, source: str | None, arrow: Arrow) -> bool:
    tools = design.with_fallbacks(design.flow.states[source].use) if source else []
    kinds = {name: each.kind for tool in tools for name, each in design.capabilities[tool].outcomes.items()}
    return bool(arrow.event) and all(kinds.get(event, event) in _BAD_EVENTS for event in arrow.event)


def _reached_badly(design: Design) -> set[str]:
    """The plain steps that are only reached after something has gone wrong."""
    states, arrows = design.flow.states, list(design.flow.arrows())
    steps = {a.to for _, a in arrows if a.to in states and states[a.to].kind == "step"} - {design.flow.first}
    while well := steps & {a.to for at, a in arrows if at not in steps and not _is_bad(design, at, a)}:
        steps -= well
    return steps


def _stand_in(draft: Draft, task: str, inside: list[str], entry: str) -> str:
    """Adds the box that runs the task, where its first box was."""
    design = draft.design
    box = draft.add("states", draft.need(("tasks", task, "label")), kind="task", run=task)
    draft.put((*place_of("states", box), "group"), design.flow.states[entry].group or None)
    draft.put(("layout", "flow", box), draft.get(("layout", "flow", entry)))
    if design.flow.first == entry:
        draft.put(("flow", "start"), box)
    if (home := design.task_of(entry)) and design.start_of(home) == entry:
        draft.put(("tasks", home, "start"), box)
    for source, arrow in design.flow.arrows():
        for key in ("to", "return_to"):
            if source not in inside and getattr(arrow, key) == entry:
                draft.put((*arrows_of(source), arrow.id, key), box)
    return box


def _lead_on(
    draft: Draft, task: str, box: str, inside: list[str], exits: dict[_Exit, list[tuple[str, Arrow]]]
) -> None:
    """Where the task's ending does not tell which way to go on, a variable does."""
    design = draft.design
    ends = [
        state
        for state in map(design.flow.states.__getitem__, inside)
        if state.kind == "end" or not state.next
    ]
    # A box with no arrows may end either way.
    own = {
        o
        for s in ends
        for o in ([s.outcome] if s.kind == "end" else ["success", "failure"])
        if s.kind != "return"
    }
    ways = Counter([*(each.outcome for each in exits), *own])
    still_to_come, way_out = ways.copy(), ""
    with speaking(design.language):
        for each, arrows in exits.items():
            target = design.label_of("states", each.to)
            end = draft.add(
                "states", tr("On to “{box}”", box=target), kind="end", outcome=each.outcome, group=task
            )
            when = None
            if ways[each.outcome] > 1:
                name = tr("Way out of “{task}”", task=draft.need(("tasks", task, "label")))
                way_out = way_out or draft.add("variables", name, type="text")
                draft.put((*place_of("states", end), "set"), {way_out: end})
                still_to_come[each.outcome] -= 1
                when = f"{way_out} == {literal(end)}" if still_to_come[each.outcome] else None
            label = target if ways[each.outcome] > 1 else None
            draft.add_arrow(
                box,
                to=each.to,
                event=[each.outcome],
                when=when,
                label=label,
                return_to=each.return_to or None,
            )
            for source, arrow in arrows:
                draft.put((*arrows_of(source), arrow.id, "to"), end)
                draft.put((*arrows_of(source), arrow.id, "return_to"), None)
        if exits and "success" in own:
            group = {"group": group} if (group := draft.get((*place_of("states", box), "group"))) else {}
            draft.add_arrow(
                box, to=draft.add("states", tr("Finished"), kind="end", **group), event=["success"]
            )
