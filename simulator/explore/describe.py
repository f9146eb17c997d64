"""Gaps in plain words."""

from itertools import pairwise

from designer.analysis.labels import duration
from designer.checks.finding import listed, named
from designer.i18n import sentences, tr, trc, trn
from designer.model import Design
from simulator import kernel
from simulator.conversation.history import History, Record, Secrets
from simulator.explore.gaps import Exploration, Gap
from simulator.kernel import Program
from simulator.kernel.trace import Attempted, Ended
from simulator.narratives.dead_ends import diagnose_stuck
from simulator.narratives.names import Names

_MOST_MOVES_TOLD = 12


def verdict(found: Exploration) -> str:
    count = len(found.gaps)
    if found.complete:
        told = trn("{count} gap.", "{count} gaps.", count) if count else tr("No gaps.")
    else:
        told = trn("{count} gap so far.", "{count} gaps so far.", count) if count else tr("No gaps so far.")
    return sentences(told, extent(found))


def extent(found: Exploration) -> str:
    """What the search tried, and what it did not."""
    situations = f"{found.moments:,}"
    if not found.complete:
        reach = tr(
            "The search was cut short after {situations} situations, so there may be more.",
            situations=situations,
        )
    elif found.has_more and not found.program.tasks:
        reach = tr(
            "Every answer was tried, in {situations} situations. "
            "Corrections were tried one at a time, but not in every combination.",
            situations=situations,
        )
    elif found.has_more:
        reach = tr(
            "Every answer was tried in each task, in {situations} situations. Corrections, switches and "
            "further requests were tried one at a time, but not in every combination.",
            situations=situations,
        )
    else:
        reach = tr("Every answer was tried, in all {situations} situations.", situations=situations)
    return sentences(reach, _left_out(found))


def extent_in_brief(found: Exploration) -> str:
    """As `extent`, without the size of the search."""
    if not found.complete:
        reach = tr("The search for gaps was cut short, so there may be more.")
    elif found.has_more:
        reach = tr("Every answer was tried, but not every combination of changes of mind.")
    else:
        reach = tr("Every answer was tried.")
    return sentences(reach, _left_out(found))


def _left_out(found: Exploration) -> str:
    left_some_out = not found.complete or found.has_more or found.left_rows_out
    unseen = listed(found.program.design, "states", found.unreached) if left_some_out else ""
    return sentences(
        tr("Of long tables and lists, only a few rows were tried.") if found.left_rows_out else "",
        unseen and tr("It never reached {boxes}.", boxes=unseen),
    )


def headline(design: Design, gap: Gap) -> str:
    box = named(design, "states", gap.state)
    if gap.kind == "violation":
        return tr(
            "{constraint} can be broken at {box}.",
            constraint=named(design, "constraints", gap.event or ""),
            box=box,
        )
    if gap.kind == "loop":
        if len(gap.circle) > 1:
            return tr("The agent can go round {boxes} for ever.", boxes=listed(design, "states", gap.circle))
        return tr("The agent can stay at {box} for ever.", box=box)
    kind = design.flow.states[gap.state].kind if gap.state in design.flow.states else None
    if (kind, gap.event) == ("ask", "gave_up"):
        return tr("When the user cannot answer at {box}, the agent goes silent.", box=box)
    if (kind, gap.event) == ("wait", "timeout"):
        return tr("When time runs out at {box}, the agent goes silent.", box=box)
    if gap.event:
        event = design.event_label(gap.event, gap.state)
        return tr(
            "After “{event}” at {box}, no arrow applies, and the agent goes silent.", event=event, box=box
        )
    names = Names(Program(design), gap.history)
    return diagnose_stuck(names, gap.history.all(Ended)[-1]).happened[-1].text


def script_words(program: Program, history: History) -> str:
    """A conversation's inputs, on one line."""
    secrets = Secrets(program, history)
    pairs = pairwise(history.records)
    moves = [secrets.text(words) for before, record in pairs if (words := _move(program, before, record))]
    if len(moves) > _MOST_MOVES_TOLD:
        moves[_MOST_MOVES_TOLD // 2 : -_MOST_MOVES_TOLD // 2] = ["…"]
    return " → ".join(moves) or tr("It happens before the user says anything.")


def _move(program: Program, before: Record, record: Record) -> str:
    design, state = program.design, before.moment.state
    match record.answer:
        case kernel.Message(attachment=str()):
            return trc("in a script", "an attachment")
        case kernel.Message(meaning=meaning, text=text):
            angrier = meaning.emotion and meaning.emotion > before.moment.emotion
            return tr("“{text}” (angrily)", text=text) if angrier else f"“{text}”"
        case kernel.Choose(arrow=arrow) if route := program.route(state, arrow):
            return f"“{route.label}”"
        case kernel.Silence():
            return trc("in a script", "silence")
        case kernel.TimePasses(seconds=seconds):
            return tr("{time} pass", time=duration(seconds))
        case kernel.OutsideEvent(name=name):
            return tr("the event “{name}”", name=name)
        case kernel.ToolResult(outcome=outcome):
            tool = next(each for each in record.happenings if isinstance(each, Attempted)).capability
            if len(program.tools[tool].results) > 1:
                return tr(
                    "{tool}: {outcome}",
                    tool=design.label_of("capabilities", tool),
                    outcome=design.outcome_label(tool, outcome),
                )
    return ""
