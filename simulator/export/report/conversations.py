"""The report's conversations, step by step, with what the diagrams highlight at each step."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from designer.i18n import sentences, tr, trc
from designer.model import Arrow, Design
from designer.model.kinds import BAD_KINDS
from designer.values import Value, show
from simulator.conversation.buttons import with_items_as_shown
from simulator.conversation.event_words import repair_words, result_words, task_event_words
from simulator.conversation.history import Entry, History, Secrets
from simulator.conversation.verdict import Verdict, is_bad, verdict_of
from simulator.export.common import Words
from simulator.export.common.scenario_results import why_it_fails
from simulator.export.common.words import verdict_label
from simulator.kernel import Choose, Program
from simulator.kernel import trace as h
from simulator.narratives import MisreadingEvidence, Narrative, narrate
from simulator.scenarios import ScenarioResult

# Of a longer conversation, the middle is left out.
FIRST_STEPS, LAST_STEPS = 100, 20

_BAD_NOTE = "note bad"  # not shown


@dataclass(frozen=True)
class Shown:
    title: str
    program: Program
    history: History
    secrets: Secrets
    evidence: MisreadingEvidence | None = None


@dataclass(frozen=True)
class Line:
    look: str
    lead: str
    text: str


@dataclass(frozen=True)
class ToldStep:
    number: int
    label: str
    lines: list[Line]
    # For `report.js`: the state, the arrows to it, each goal's status, and whether it failed or began anew.
    lights: dict[str, object]
    skipped_before: int


@dataclass(frozen=True)
class Conversation:
    title: str
    verdict: Verdict
    steps: list[ToldStep]
    narrative: Narrative | None
    secrets: Secrets
    # None unless it is a scenario.
    passed: bool | None = None
    notes: list[str] = field(default_factory=list)


def given_conversation(words: Words, shown: Shown) -> Conversation:
    told = _told(words, shown, narrate(shown.program, shown.history, shown.evidence))
    then, now = (
        {name: [arrow.to for arrow in state.next] for name, state in design.flow.states.items()}
        for design in (shown.program.design, words.design)
    )
    return (
        told
        if then == now
        else replace(told, notes=[tr("This was played on an earlier flow, so some steps may not light up.")])
    )


def scenario_conversation(words: Words, program: Program, name: str, result: ScenarioResult) -> Conversation:
    title, history = words.design.label_of("scenarios", name), result.history
    told = _told(words, Shown(title, program, history, Secrets(program, history)), result.narrative)
    notes = [words.design.scenarios[name].note, *why_it_fails(result)]
    return replace(told, passed=result.passed, notes=list(filter(None, notes)))


def _told(words: Words, shown: Shown, narrative: Narrative | None) -> Conversation:
    history, design = shown.history, shown.program.design
    # Parts keep the labels that they had when it was played, in the language of the report.
    own_words = Words(design.model_copy(update={"language": words.design.language}))
    by_step = {step: list(entries) for step, entries in groupby(history.entries, lambda entry: entry.step)}
    arrow_ids, steps, previous = _arrow_ids(words.design), [], 0
    for step in history.steps:
        if FIRST_STEPS < step.number <= len(history.steps) - LAST_STEPS:
            continue
        before = [entry.happening for entry in by_step.get(step.number - 1, [])]
        lights = {
            "state": step.state,
            "arrows": [arrow_ids.get(each.arrow, each.arrow) for each in before if isinstance(each, h.Took)],
            "goals": step.after.goals,
            "stopped": any(
                is_bad(_verdict_at(shown, e)) for e in step.entries if isinstance(e.happening, h.Ended)
            ),
            "fresh": any(isinstance(each, h.Began) for each in before),
        }
        lines = [line for entry in by_step[step.number] if (line := _line(own_words, shown, entry))]
        label = design.label_of("states", step.state)
        steps.append(ToldStep(step.number, label, lines, lights, step.number - previous - 1))
        previous = step.number
    return Conversation(
        shown.title, verdict_of(shown.program, history.moment), steps, narrative, shown.secrets
    )


def _verdict_at(shown: Shown, entry: Entry) -> Verdict:
    return verdict_of(shown.program, shown.history.records[entry.record].moment)


def _arrow_ids(design: Design) -> dict[str, str]:
    """Arrow ids, by the key that the kernel gives to an arrow without an id."""
    own = {name: state.next for name, state in design.flow.states.items()}
    owners = {**own, "*": list[Arrow](design.flow.anywhere)}
    return {f"{name}#{n}": arrow.id for name, arrows in owners.items() for n, arrow in enumerate(arrows)}


def _values(words: Words, shown: Shown, values: dict[str, Value]) -> str:
    pairs = with_items_as_shown(shown.program, shown.history.moment, shown.secrets.values(values)).items()
    told = (words.condition(name) + trc("after a label", ": ") + words.value(value) for name, value in pairs)
    return words.joined(told, "semicolon")


def _heard(words: Words, shown: Shown, heard: h.Heard) -> str:
    if heard.meaning is None:
        return trc("report", "(says nothing)")
    intents = (words.design.event_label(name) for name in (heard.meaning.intent, *heard.meaning.also) if name)
    meant = words.joined(
        [words.joined(intents), _values(words, shown, heard.meaning.unsure | heard.meaning.values)],
        "semicolon",
    )
    attached = trc("report", "(attached: {file})", file=heard.attachment) if heard.attachment else ""
    return (
        sentences(heard.text or "", attached)
        or tr(" ({text})", text=meant or tr("something off topic")).strip()
    )


def _line(words: Words, shown: Shown, entry: Entry) -> Line | None:
    design, happening = words.design, entry.happening
    match happening:
        case h.Said(text=""):
            return Line("note", trc("report", "For a model to word"), happening.instruction)
        case h.Said():
            return Line("agent", trc("report", "Agent"), happening.text)
        case h.Heard():
            return Line("user", trc("report", "User"), _heard(words, shown, happening))
        case h.OperatorSaid():
            return Line("operator", trc("report", "Operator"), happening.text)
        case h.Took() if shown.history.records[entry.record].answer == Choose(happening.arrow):
            route = shown.program.route(happening.source, happening.arrow)
            return Line("note", trc("report", "Chosen"), route.label if route else "")
        case h.Attempted():
            outcome = result_words(design, happening)
            look = _BAD_NOTE if happening.result in BAD_KINDS else "note"
            return Line(look, design.label_of("capabilities", happening.capability), outcome)
        case h.TaskStarted() | h.TaskEnded():
            _, text, look = task_event_words(design, happening)
            return Line(_BAD_NOTE if look == "bad" else "note", trc("report", "Task"), text)
        case h.Repaired(name=name) if name != "rephrase":
            return Line("note", trc("report", "Repair"), repair_words(design, happening))
        case h.Arrived():
            return Line("note", trc("report", "Event"), design.event_label(happening.event))
        case h.Waited():
            return Line("note", trc("report", "Time passes"), words.duration(happening.seconds))
        case h.CameBack():
            how = (
                trc("report", "comes back after {hours} h, and goes on")
                if happening.resumed
                else trc("report", "comes back after {hours} h, to a new conversation")
            )
            return Line("note", trc("report", "User"), how.format(hours=show(happening.hours)))
        case h.HandedOff():
            card = words.joined([happening.to, _values(words, shown, happening.values)], "dash")
            return Line("note", trc("report", "Handed to"), card or trc("report", "a person"))
        case h.Planned():
            plan = " → ".join(design.label_of("capabilities", name) for name in happening.steps)
            lead = trc("report", "Plan refused") if happening.flaw else trc("report", "Plan")
            return Line("note", lead, plan or design.event_label("no_plan"))
        case h.Overridden():
            return Line(
                "note",
                trc("report", "Override"),
                _values(words, shown, happening.values) or trc("report", "moved on by hand"),
            )
        case h.ModelCall(fell_back=True):
            return Line(_BAD_NOTE, trc("report", "Model"), tr("failed, and the offline layer stood in"))
        case h.Violated():
            return Line(
                _BAD_NOTE,
                trc("report", "Constraint broken"),
                design.label_of("constraints", happening.constraint),
            )
        case h.Ended():
            verdict = _verdict_at(shown, entry)
            look = _BAD_NOTE if is_bad(verdict) else "note"
            return Line(look, trc("how a conversation ends", "Outcome"), verdict_label(verdict))
    return None
