"""A slide's caption: what happens in it, in a few plain sentences."""

from collections.abc import Iterator

from designer.analysis.labels import duration
from designer.expressions.describe import describe
from designer.i18n import all_of, current_language, sentences, tr, trn
from designer.values import show
from simulator.conversation.event_words import operation_words, repair_words, task_event_words
from simulator.kernel import Program
from simulator.kernel import trace as h
from simulator.presentation.slides import Slide
from simulator.workspace.conversation_view import Conversation

# With more tools than this in one slide, they are counted, and only those that failed are named.
_MOST_TOOLS_NAMED = 2


def caption(conversation: Conversation, slide: Slide) -> str:
    happenings = [entry.happening for entry in conversation.history.entries[slide.start : slide.end]]
    return sentences(*dict.fromkeys(_sentences(conversation.program_at(slide.record), happenings)))


def _quoted(labels: list[str]) -> str:
    return all_of(f"“{label}”" for label in labels)


def _sentences(program: Program, happenings: list[h.TraceEvent]) -> Iterator[str]:
    design = program.design
    for happening in happenings:
        match happening:
            case h.Entered():
                yield _entering(program, happening, happenings)
            case h.Heard():
                yield from _hearing(program, happening, happenings)
            case h.Attempted():
                yield _calling(program, happening, happenings)
            case h.Took():
                yield _because(program, happening, happenings)
            case h.Arrived(event="timeout"):
                yield tr("The agent has waited long enough.")
            case h.Arrived():
                yield tr("News arrives: “{event}”.", event=design.event_label(happening.event))
            case h.Waited():
                yield tr("Time passes: {time}.", time=duration(happening.seconds))
            case h.CameBack():
                yield tr("The customer comes back after {hours} h.", hours=show(happening.hours))
            case h.Repaired(name=name) if name != "rephrase":
                yield tr("The agent adapts. {repair}.", repair=repair_words(design, happening))
            case h.TaskStarted() | h.TaskEnded():
                yield tr("{clause}.", clause=task_event_words(design, happening)[1])
            case h.Ended(reason="tasks_over"):
                yield tr("Nothing is left to do, so the conversation ends.")
            case h.Proposed(why="unsure"):
                yield tr("The agent is not sure, so it reads back what it heard.")
            case h.HandedOff():
                yield tr("It passes the case to a person, with a summary.")
            case h.OperatorSaid():
                yield tr("A person replies.")
            case h.Overridden():
                yield tr("A person steps in, and overrides the agent.")
            case h.Planned():
                yield _planning(happening)
            case h.Violated():
                rule = design.label_of("constraints", happening.constraint)
                yield tr("This breaks the rule “{rule}”.", rule=rule)
            case h.Ended(outcome="stuck"):
                yield tr("Nobody has decided yet what the agent does next.")
            case h.Ended(outcome="loop"):
                yield tr("The conversation is going round in circles.")


def _entering(program: Program, entered: h.Entered, happenings: list[h.TraceEvent]) -> str:
    box, node = program.design.label_of("states", entered.state), program.nodes.get(entered.state)
    if entered.after_task:
        return tr("The agent comes back to “{box}”.", box=box)
    speaks = any(isinstance(each, h.Said) for each in happenings)
    match node.state.kind if node else "":
        case "ask" if not speaks and any(
            isinstance(e, h.Took | h.TaskStarted | h.TaskEnded) for e in happenings
        ):
            return tr("There is no need to ask, so the agent skips “{box}”.", box=box)
        case "ask":
            return tr("The agent asks, and waits for the customer to answer.")
        case "wait":
            return tr("The agent waits at “{box}”.", box=box)
        case "end" if not any(isinstance(each, h.TaskEnded) for each in happenings):
            return tr("The conversation ends at “{box}”.", box=box)
        case "call" if any(isinstance(each, h.Attempted) for each in happenings):
            return ""
    return tr("The agent goes on to “{box}”.", box=box)


def _hearing(program: Program, heard: h.Heard, happenings: list[h.TraceEvent]) -> Iterator[str]:
    meaning = heard.meaning
    if meaning is None:
        yield tr("The customer says nothing.")
        return
    routes = [program.route(took.source, took.arrow) for took in happenings if isinstance(took, h.Took)]
    acted_on = {event for route in routes if route for event in route.events}
    started = (each.task for each in happenings if isinstance(each, h.TaskStarted))
    acted_on.update(program.tasks[task].intent for task in started)
    is_missed = any(isinstance(each, h.Missed) for each in happenings)
    intents = [name for name in heard.events if name in (meaning.intent, *meaning.also)]
    details = list(_details(program, heard, list(meaning.values)))
    if details:
        # An intent that took no arrow is often a stray guess, so it is left out.
        intents = [name for name in intents if name in acted_on]
    if intents:
        labels = [program.design.event_label(name, None, current_language()) for name in intents]
        yield tr("The agent recognises what the customer means: {intents}.", intents=_quoted(labels))
    yield from details
    if intents and is_missed:
        yield tr("The agent has no use for that answer.")
    if intents or details or (meaning.unsure and "no_match" not in heard.events):
        return
    if h.Repaired("aside") in happenings:
        yield tr("The customer asks about something else.")
    elif meaning.intent in ("affirm", "deny") and not is_missed:
        yield tr("The customer says yes.") if meaning.intent == "affirm" else tr("The customer says no.")
    elif routes and "no_match" not in acted_on and not is_missed:
        yield tr("The agent hears the customer out.")
    else:
        yield tr("The agent finds nothing that it knows in this message.")


def _details(program: Program, heard: h.Heard, names: list[str]) -> Iterator[str]:
    """What became of the values in a message, and of its file."""
    fates: dict[str, list[str]] = {}
    for name in names:
        label = describe(program.design, name, current_language())
        fates.setdefault(heard.dropped.get(name, ""), []).append(label)
    for fate, labels in fates.items():
        values = _quoted(labels)
        if not fate:
            yield tr("The agent notes {values}.", values=values)
        elif fate == "to_confirm":
            yield tr("The agent checks with the customer before it changes {values}.", values=values)
        elif fate == "ambiguous":
            yield tr("More than one {values} would fit.", values=values)
        elif fate == "half":
            yield tr("The agent notes half of {values}.", values=values)
        elif fate == "early":
            yield tr("The agent holds {values} until it has the list.", values=values)
        elif fate == "paused":
            yield tr("The agent leaves {values} as it is, for the task that is paused.", values=values)
        elif fate not in ("not_asked", "repair", "too_late"):
            yield tr("The agent cannot accept this as {values}.", values=values)
    if heard.attachment:
        yield tr("The customer sends a file.")


def _planning(plan: h.Planned) -> str:
    if plan.flaw:
        return tr("A proposed plan is refused.")
    if not plan.steps:
        return tr("The agent finds no plan that would work.")
    if plan.after:
        return tr("It makes a new plan.")
    return trn("The agent plans {count} step.", "The agent plans {count} steps.", len(plan.steps))


def _calling(program: Program, attempt: h.Attempted, happenings: list[h.TraceEvent]) -> str:
    tool = program.design.label_of("capabilities", attempt.capability)
    if attempt.missing:
        return tr("“{tool}” lacks what it needs, and is not used.", tool=tool)
    attempts = [each for each in happenings if isinstance(each, h.Attempted)]
    routine = [each for each in attempts if each.result == "ok" and not each.backup_for]
    if len(routine) > _MOST_TOOLS_NAMED and attempt in routine:
        if attempt is not routine[-1]:
            return ""
        return tr("{count} tools do their work, ending with “{tool}”.", count=len(routine), tool=tool)
    times = sum((each.capability, each.outcome) == (attempt.capability, attempt.outcome) for each in attempts)
    outcome = program.design.outcome_label(attempt.capability, attempt.outcome)
    worked = times == 1 and attempt.result == "ok"
    if worked and attempt.matched and (operation := operation_words(program.design, attempt)):
        return tr("Behind the scenes, “{tool}” {operation}.", tool=tool, operation=operation)
    if worked and len(_successes(program, attempt.capability)) < 2:
        return tr("Behind the scenes, “{tool}” succeeds.", tool=tool)
    if times == 1:
        return tr("Behind the scenes, “{tool}” reports: {outcome}.", tool=tool, outcome=outcome)
    return tr(
        "The agent tries “{tool}” {count} times, with the same result: {outcome}.",
        tool=tool,
        count=times,
        outcome=outcome,
    )


def _successes(program: Program, tool: str) -> list[str]:
    """With only one, its name adds nothing."""
    return [name for name, each in program.design.capabilities[tool].outcomes.items() if each.kind == "ok"]


def _because(program: Program, took: h.Took, happenings: list[h.TraceEvent]) -> str:
    """An arrow is named only if its words add something."""
    design, route = program.design, program.route(took.source, took.arrow)
    if route is None or not (route.arrow.label or route.arrow.when):
        return ""
    reason = route.arrow.label or describe(design, route.arrow.when, current_language())
    known = [design.event_label(event, took.source) for event in route.events]
    known += [design.outcome_label(e.capability, e.outcome) for e in happenings if isinstance(e, h.Attempted)]
    if reason.casefold() in map(str.casefold, known):
        return ""
    return tr("So it takes the path “{arrow}”.", arrow=reason)
