"""The card that a person gets when the conversation is handed to them."""

from designer.analysis.labels import arrow_caption
from designer.analysis.planner import outputs_of
from designer.i18n import commas, speaking, tr, trc
from designer.model import Arrow, Design
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.kinds import BAD_KINDS, GOOD_KINDS, TaskStatus
from designer.values import Value, show
from simulator.conversation import failed_steps
from simulator.conversation.buttons import with_items_as_shown
from simulator.conversation.event_words import task_status_words
from simulator.conversation.history import Entry, History, Secrets, Step
from simulator.conversation.secret_columns import without_secret_columns
from simulator.kernel import Program
from simulator.kernel import trace as h

_TROUBLES = (*BAD_KINDS, "gave_up", "timeout")


def _headings() -> dict[str, str]:
    return {
        "to": trc("handoff card", "For"),
        "request": trc("handoff card", "Request"),
        "tasks": trc("handoff card", "Tasks"),
        "details": trc("handoff card", "Details"),
        "verified": trc("handoff card", "Verified"),
        "done": trc("handoff card", "Actions taken"),
        "ruled_out": trc("handoff card", "Ruled out"),
        "stuck": trc("handoff card", "Stuck at"),
        "attachments": trc("handoff card", "Attachments"),
        "emotion": trc("handoff card", "Anger"),
        "confidence": trc("handoff card", "Confidence"),
    }


def handoff_cards(program: Program, history: History) -> list[dict[str, str]]:
    secrets = Secrets(program, history)
    numbers = (n for n, entry in enumerate(history.entries) if isinstance(entry.happening, h.HandedOff))
    return [handoff_card(program, history, secrets, number) for number in numbers]


def handoff_card(program: Program, history: History, secrets: Secrets, number: int) -> dict[str, str]:
    """The card's texts by heading, in the design's language. `number` is the handoff's entry index."""
    with speaking(program.design.language):
        headings, between = _headings(), trc("between clauses", "; ")
        rows = _rows(program, history, secrets, number)
    texts = {key: between.join(dict.fromkeys(filter(None, parts))) for key, parts in rows.items()}
    return {headings[key]: secrets.text(text) for key, text in texts.items() if text}


def _rows(program: Program, history: History, secrets: Secrets, number: int) -> dict[str, list[str]]:
    design, entry = program.design, history.entries[number]
    began = next(n for n in reversed(range(number)) if isinstance(history.entries[n].happening, h.Began))
    earlier, moment = history.entries[began:number], history.records[entry.record].moment
    handoff = entry.happening if isinstance(entry.happening, h.HandedOff) else h.HandedOff("", {})
    attempts = (each.happening for each in earlier if isinstance(each.happening, h.Attempted))
    last_tries = {attempt.capability: attempt for attempt in attempts}.values()
    good = [attempt for attempt in last_tries if attempt.result in GOOD_KINDS]
    tools = (design.capabilities.get(attempt.capability) for attempt in good)
    checked = {name for tool in tools if tool for name in outputs_of(tool)}
    masked = secrets.values(without_secret_columns(program, handoff.values))
    values = with_items_as_shown(program, moment, masked)
    known = {name: value for name, value in values.items() if value not in (None, [])}
    done = [_tool_words(design, attempt) for attempt in good if _acts(design, attempt)]
    return {
        "to": [handoff.to],
        "request": _requests(design, earlier),
        "tasks": [task_status_words(design, *each) for each in _task_statuses(earlier).items()],
        "details": [
            _value_words(design, name, value) for name, value in known.items() if name not in checked
        ],
        "verified": [
            *(_value_words(design, n, v) for n, v in known.items() if n in checked),
            *(_tool_words(design, attempt) for attempt in good if not _acts(design, attempt)),
        ],
        "done": done or [trc("handoff card", "nothing")],
        "ruled_out": [
            *(_tool_words(design, attempt) for attempt in last_tries if attempt.result not in GOOD_KINDS),
            *(tr("the user said no to “{offer}”", offer=text) for text in _declined(earlier)),
        ],
        "stuck": _where_it_stuck(program, history, earlier[0], entry),
        "attachments": [e.happening.attachment or "" for e in earlier if isinstance(e.happening, h.Heard)],
        "emotion": [f"{moment.emotion:.0%}"],
        "confidence": [] if moment.confidence is None else [f"{moment.confidence:.0%}"],
    }


def _task_statuses(earlier: list[Entry]) -> dict[str, TaskStatus]:
    """A task that an arrow cut short, such as the one to this handoff, is still to be finished."""
    statuses: dict[str, TaskStatus] = {}
    left_by_arrow = {entry.step for entry in earlier if isinstance(entry.happening, h.Took)}
    for entry in earlier:
        match event := entry.happening:
            case h.TaskStarted():
                statuses[event.task] = "open"
            case h.Repaired(name="queue"):
                statuses |= dict.fromkeys(event.subjects, "open")
            case h.TaskEnded() if event.ending != "dropped" or entry.step not in left_by_arrow:
                statuses[event.task] = event.ending
    return statuses


def _acts(design: Design, attempt: h.Attempted) -> bool:
    tool = design.capabilities.get(attempt.capability)
    return tool is not None and (tool.changes_something or (tool.layer is None and not tool.find))


def _tool_words(design: Design, attempt: h.Attempted) -> str:
    outcome = design.outcome_label(attempt.capability, attempt.outcome)
    return f"{design.label_of('capabilities', attempt.capability)} ({outcome})"


def _value_words(design: Design, name: str, value: Value) -> str:
    words = show(value)
    if isinstance(value, bool):
        words = trc("handoff card", "yes") if value else trc("handoff card", "no")
    return f"{design.label_of('variables', name)}: {words[:200]}"


def _requests(design: Design, earlier: list[Entry]) -> list[str]:
    """The first and last intents acted on, as those between are mostly answers; else the first message."""
    moved = {entry.record for entry in earlier if isinstance(entry.happening, h.Took | h.TaskStarted)}
    heard = [(entry.happening, entry.record) for entry in earlier if isinstance(entry.happening, h.Heard)]
    intents = [
        design.event_label(name)
        for message, record in heard
        for name in message.events[:1]
        if record in moved and name in design.intents and name not in BUILT_IN_INTENTS
    ]
    return intents[:1] + intents[-1:] or [f"“{message.text}”" for message, _ in heard if message.text][:1]


def _declined(earlier: list[Entry]) -> list[str]:
    declined, offer = [], ""
    for happening in (entry.happening for entry in earlier):
        if isinstance(happening, h.Said) and not happening.items:
            offer = happening.text
        elif isinstance(happening, h.Heard) and "deny" in happening.events and offer:
            declined.append(offer)
    return declined


def _where_it_stuck(program: Program, history: History, began: Entry, handoff: Entry) -> list[str]:
    """The failure that led to the handoff, or else the last real branch taken on the way to it."""
    design, steps = program.design, history.steps[began.step : handoff.step - 1]
    failed_calls = {step.number for step in failed_steps.unrecovered(steps, BAD_KINDS)}
    last_visits = {step.state: step.number for step in steps}
    troubles = [
        step
        for step in steps
        if step.number in failed_calls
        or (
            last_visits[step.state] == step.number
            and (failed_steps.gave_up(step) or failed_steps.timed_out(step))
        )
    ]
    for step in troubles[-1:]:
        if not failed_steps.moved_on(steps, step):
            return [_box_words(design, step, _trouble_words(design, step))]
    for step in reversed(steps):
        for took in step.all(h.Took):
            route = program.route(step.state, took.arrow)
            if route and _is_a_branch(design, step, route.arrow):
                return [_box_words(design, step, arrow_caption(design, step.state, route.arrow))]
    return [_box_words(design, step, "") for step in steps if step.has(h.Heard)][-1:]


def _is_a_branch(design: Design, step: Step, arrow: Arrow) -> bool:
    """Whether the box has another destination besides its arrows for failures."""
    state = design.flow.states.get(step.state)
    others = {each.to for each in state.next if not set(each.event) & set(_TROUBLES)} if state else set()
    return others != {arrow.to}


def _trouble_words(design: Design, step: Step) -> str:
    if failed := failed_steps.failed_attempts(step):
        return commas(design.outcome_label(each.capability, each.outcome) for each in failed)
    return commas(
        design.event_label(e, step.state) for tried in step.all(h.Tried)[-1:] for e in tried.events[:1]
    )


def _box_words(design: Design, step: Step, why: str) -> str:
    return design.label_of("states", step.state) + (f" ({why})" if why else "")
