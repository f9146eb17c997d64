"""How a scenario's failures read: what it expected, against what happened."""

from dataclasses import dataclass

from designer.expressions.describing import describe
from designer.model import Design
from designer.values import Value
from pages.widgets.play.words import ENDINGS, STATUSES, value_words, values_words
from pages.widgets.what_if.interventions import SIGNALS
from simulator.kernel.questions import WAITING_FOR
from simulator.runs import ScenarioResult
from simulator.runs.failures import Failure

CAUSES = {
    None: "Nothing went wrong",
    "design": "The design is at fault",
    "tool": "A tool is at fault",
    "model": "The model is at fault",
    "user": "It is down to the user",
    "simulator": "The simulator is at fault",
}


@dataclass(frozen=True)
class Parting:
    where: str
    expected: str
    actual: str


def parting_sentence(design: Design, result: ScenarioResult) -> str:
    if result.parting is None:
        return "The scenario passes."
    told = in_words(design, result, result.parting)
    return f"The scenario fails {told.where}. Expected: {told.expected}. Actual: {told.actual}."


def step_to_open(result: ScenarioResult) -> int:
    """The step to inspect in Play, or 0 for the conversation as a whole."""
    return min((result.parting and result.parting.step) or 0, len(result.history.steps))


def in_words(design: Design, result: ScenarioResult, failure: Failure) -> Parting:
    where = {None: "at its end", 0: "before it starts"}.get(failure.step, f"at step {failure.step}")
    return Parting(where, *_sides(design, result, failure))


def _sides(design: Design, result: ScenarioResult, failure: Failure) -> tuple[str, str]:
    name, wanted, got, moment = failure.name, failure.wanted, failure.got, result.history.moment

    def box(state: str) -> str:
        return f"“{design.label_of('states', state)}”"

    halt = (
        f"it is over at {box(moment.state)} ({ENDINGS[moment.outcome][1].lower()})"
        if moment.over
        else f"{box(moment.state)} waits for {WAITING_FOR[moment.awaiting]}"
    )
    match failure.key:
        case "path":
            return f"it goes to {box(wanted)}" if wanted else "no further step", (
                f"it goes to {box(got)}" if got else halt
            )
        case "script":
            return f"line {wanted} of the script comes next", halt
        case "nothing":
            return "nothing yet, so it proves nothing", halt
        case "force" if wanted:
            tool = design.label_of("capabilities", name)
            return f"“{tool}” comes out as “{wanted}”", "it has no such outcome"
        case "force" | "unknown":
            return f"something about “{name}”", "the design has nothing of that name"
        case "visited":
            return f"it passes through {box(name)}", f"it never gets there, and {halt}"
        case "not_visited":
            return f"it never goes to {box(name)}", "it goes there"
        case "said":
            return f"the agent says “{name}”", "it never does"
        case "not_said":
            return f"the agent never says “{name}”", f"it says “{got}”"
        case "handoff":
            return f"the handoff card says “{name}”", f"it reads “{got}”" if got else "there is no card"
        case "holds" if got is None:
            return name, "that condition cannot be worked out"
        case "holds":
            return describe(design, name, "en"), values_words(design, got) or "it is not so"
    return _value(design, failure, wanted), _value(design, failure, got)


def _value(design: Design, failure: Failure, value: Value) -> str:
    match failure.key:
        case "outcome" if value in ENDINGS:
            return ENDINGS[value][1].lower()
        case "cause" if value in CAUSES:
            return CAUSES[value].lower()
        case "elapsed":
            return f"it takes {value_words(value)} seconds"
        case "violations":
            broken = ", ".join(f"“{design.label_of('constraints', name)}”" for name in value)
            return f"it breaks {broken or 'no constraint'}"
        case "goals" if value in STATUSES:
            return f"“{design.label_of('goals', failure.name)}” is {STATUSES[value][1].lower()}"
        case "calls":
            tool = design.label_of("capabilities", failure.name)
            return f"“{tool}” is called {'once' if value == 1 else f'{value} times'}"
        case "plan":
            steps = ", ".join(design.label_of("capabilities", name) for name in value)
            return f"the planner runs {steps or 'nothing'}"
        case "signals":
            return "; ".join(SIGNALS[kind].lower() for kind in value) or "no sign of a poor reply"
        case "overrides":
            return f"overrides: {value}"
        case "fits":
            return "every reply fits the channel" if value else "some reply does not fit the channel"
        case "variables":
            return f"{describe(design, failure.name, 'en')} is {value_words(value)}"
    return value_words(value)
