"""A page for each state: what it says and does, and the ways in and out."""

from dataclasses import dataclass

from designer.i18n import trc
from designer.model import Arrow, State
from designer.model.builtins import HERE
from simulator.export.common import Words
from simulator.export.common.tables import Facts
from simulator.scenarios import ScenarioResult


@dataclass(frozen=True)
class WayOut:
    when: str
    to: str
    effect: str


@dataclass(frozen=True)
class StatePage:
    id: str
    look: str
    says: str
    facts: Facts
    sources: list[str]
    from_anywhere: bool
    ways_out: list[WayOut]


def state_pages(words: Words, results: dict[str, ScenarioResult]) -> list[StatePage]:
    design = words.design
    sources: dict[str, dict[str | None, None]] = {}
    for source, arrow in design.flow.arrows():
        sources.setdefault(arrow.to, {})[source] = None
    visited = {name: {step.state for step in result.history.steps} for name, result in results.items()}
    return [
        StatePage(
            name,
            state.outcome if state.kind == "end" else state.kind,
            words.line(state.say),
            _facts(words, name, state, sum(name in states for states in visited.values())),
            list(filter(None, sources.get(name, {}))),
            None in sources.get(name, {}),
            [_way_out(words, name, arrow) for arrow in state.next],
        )
        for name, state in design.flow.states.items()
    ]


def anywhere_of(words: Words) -> list[WayOut]:
    return [
        _way_out(words, None, arrow, words.labels("states", arrow.except_in))
        for arrow in words.design.flow.anywhere
    ]


def _facts(words: Words, name: str, state: State, rehearsals: int) -> Facts:
    design, handoff = words.design, state.handoff
    asked = [design.variables[each] for each in state.collect if each in design.variables]
    agent = design.agents.get(state.group)
    pinned = [remark for remark in design.review.remarks.values() if remark.state == name]
    prompts = [words.line(variable.prompt) for variable in asked if variable.prompt]
    remarks = [words.joined([each.label, each.answer], "dash") for each in pinned]
    requestable = [task for task, each in design.tasks.items() if each.intent]
    allowed = state.allow if state.allow != state.use else []
    rehearsed = trc("report", "{count} of {total}", count=rehearsals, total=len(design.scenarios))
    return {
        trc("report", "Note"): state.note,
        trc("of a group", "Part of"): (agent and agent.label) or design.label_of("tasks", state.group),
        trc("report", "Runs the task"): design.label_of("tasks", state.run) if state.kind == "task" else "",
        trc("report", "Waits for a request"): words.labels(
            "tasks", requestable if design.is_menu(name) else []
        ),
        trc("report", "For a model to word"): words.line(state.instruction),
        trc("report", "Collects"): words.labels("variables", state.collect),
        trc("report", "Asks with"): "\n".join(prompts),
        trc("report", "Asks again with"): "\n".join(map(words.line, state.reprompt)),
        trc("report", "Says why with"): words.line(state.why),
        trc("report", "Plans for"): words.labels("variables", state.achieve),
        trc("report", "Uses"): words.labels("capabilities", state.use),
        trc("report", "May only use"): words.labels("capabilities", allowed),
        trc("report", "Sets"): words.writes(state.set),
        trc("report", "Time limit"): "" if state.timeout is None else words.duration(state.timeout),
        trc("report", "Handed to"): handoff.to if handoff else "",
        trc("report", "With"): words.labels("variables", handoff.include) if handoff else "",
        trc("report", "Questions and decisions"): "\n".join(remarks),
        trc("report", "Scenarios through it"): rehearsed if design.scenarios else "",
    }


def _way_out(words: Words, source: str | None, arrow: Arrow, exceptions: str = "") -> WayOut:
    design = words.design
    events = " / ".join(design.event_label(event, source) for event in arrow.event)
    test = words.joined([events, words.condition(arrow.when)], "semicolon")
    only = source is not None and len(design.flow.states[source].next) == 1
    when = words.joined([arrow.label, test], "colon") or (
        trc("report", "Then") if only else trc("report", "Otherwise")
    )
    back = (
        trc("report", "where it was")
        if arrow.return_to == HERE
        else design.label_of("states", arrow.return_to)
    )
    effects = [
        words.writes(arrow.set),
        back and trc("report", "comes back to {box}", box=back),
        exceptions and trc("report", "except in {boxes}", boxes=exceptions),
        arrow.note,
    ]
    return WayOut(when, arrow.to, words.joined(effects, "semicolon"))
