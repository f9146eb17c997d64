"""Gaps in plain words."""

from designer.captions import duration
from designer.checks.finding import listed, named
from designer.model import Design
from simulator import kernel
from simulator.history import History, Record, Secrets
from simulator.kernel import Program
from simulator.kernel.happenings import Attempted, Ended
from simulator.narratives.dead_ends import diagnose_stuck
from simulator.narratives.teller import Teller
from simulator.search.gaps import Exploration, Gap

_MOST_MOVES_TOLD = 12


def verdict(found: Exploration) -> str:
    count = len(found.gaps)
    gaps = f"{count or 'No'} gap{'' if count == 1 else 's'}"
    if found.complete:
        return f"{gaps}. Every answer was tried, in all {found.moments:,} situations."
    unseen = (
        f" It never reached {listed(found.program.design, 'states', found.unreached)}."
        if found.unreached
        else ""
    )
    cut_short = f"The search was cut short after {found.moments:,} situations, so there may be more."
    return f"{gaps} so far. {cut_short}{unseen}"


def headline(design: Design, gap: Gap) -> str:
    box = named(design, "states", gap.state)
    if gap.kind == "violation":
        return f"{named(design, 'constraints', gap.event or '')} can be broken at {box}."
    if gap.kind == "loop":
        if len(gap.circle) > 1:
            return f"The agent can go round {listed(design, 'states', gap.circle)} for ever."
        return f"The agent can stay at {box} for ever."
    kind = design.flow.states[gap.state].kind if gap.state in design.flow.states else None
    if (kind, gap.event) == ("ask", "gave_up"):
        return f"When the user cannot answer at {box}, the agent goes silent."
    if (kind, gap.event) == ("wait", "timeout"):
        return f"When time runs out at {box}, the agent goes silent."
    if gap.event:
        event = design.event_label(gap.event, gap.state)
        return f"After “{event}” at {box}, no arrow applies, and the agent goes silent."
    teller = Teller(Program(design), gap.history)
    return diagnose_stuck(teller, gap.history.all(Ended)[-1]).happened[-1].text


def script_words(program: Program, history: History) -> str:
    """A conversation on one line, by what was given to it."""
    secrets = Secrets(program, history)
    pairs = zip(history.records, history.records[1:], strict=False)
    moves = [secrets.text(words) for before, record in pairs if (words := _move(program, before, record))]
    if len(moves) > _MOST_MOVES_TOLD:
        moves[_MOST_MOVES_TOLD // 2 : -_MOST_MOVES_TOLD // 2] = ["…"]
    return " → ".join(moves) or "It happens before the user says anything."


def _move(program: Program, before: Record, record: Record) -> str:
    design, state = program.design, before.moment.state
    match record.answer:
        case kernel.Message(attachment=str()):
            return "an attachment"
        case kernel.Message(meaning=meaning, text=text):
            return f"“{text}”" + (
                " (angrily)" if meaning.emotion and meaning.emotion > before.moment.emotion else ""
            )
        case kernel.Choose(arrow=arrow) if route := program.route(state, arrow):
            return f"“{route.label}”"
        case kernel.Silence():
            return "silence"
        case kernel.TimePasses(seconds=seconds):
            return f"{duration(seconds)} pass"
        case kernel.OutsideEvent(name=name):
            return f"the event “{name}”"
        case kernel.ToolResult(outcome=outcome):
            tool = next(each for each in record.happenings if isinstance(each, Attempted)).capability
            if len(program.tools[tool].results) > 1:
                return f"{design.label_of('capabilities', tool)}: {design.outcome_label(tool, outcome)}"
    return ""
