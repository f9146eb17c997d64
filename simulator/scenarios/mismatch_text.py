"""How a scenario's failures read: what it expected, against what happened."""

from dataclasses import asdict, dataclass

from designer.expressions.describe import describe
from designer.i18n import commas, current_language, tr, tr_noop, trn
from designer.model import Design, Ending
from designer.model.repair import repair_label
from designer.values import Value
from simulator.conversation.event_words import task_status_words
from simulator.conversation.verdict import STATUSES
from simulator.kernel import WAITING_FOR
from simulator.narratives.names import clauses, value_words, values_words
from simulator.scenarios.mismatch import Mismatch
from simulator.scenarios.run import ScenarioResult

# The kinds of ending that a scenario can expect. How a conversation went is `simulator.conversation.verdict`.
ENDINGS: dict[Ending, str] = {
    "success": tr_noop("Ended in success"),
    "handoff": tr_noop("Handed to a person"),
    "abandoned": tr_noop("The user left"),
    "failure": tr_noop("Ended in failure"),
    "stuck": tr_noop("Stuck: the agent has no way on"),
    "loop": tr_noop("Caught in a loop"),
    "waiting": tr_noop("Not over yet"),
}
SIGNALS = {
    "repeated": tr_noop("The user repeats themselves"),
    "wanted_a_person": tr_noop("The user asks for a person"),
}
CAUSES = {
    None: tr_noop("Nothing went wrong"),
    "design": tr_noop("The design is at fault"),
    "tool": tr_noop("A tool is at fault"),
    "model": tr_noop("The model is at fault"),
    "user": tr_noop("It is down to the user"),
    "simulator": tr_noop("The simulator is at fault"),
}


@dataclass(frozen=True)
class MismatchText:
    where: str
    expected: str
    actual: str


def mismatch_sentence(design: Design, result: ScenarioResult) -> str:
    if result.first_mismatch is None:
        return tr("The scenario passes.")
    told = in_words(design, result, result.first_mismatch)
    return tr("The scenario fails {where}. Expected: {expected}. Actual: {actual}.", **asdict(told))


def step_to_open(result: ScenarioResult) -> int:
    """The step to inspect in Play, or 0 for the conversation as a whole."""
    return min((result.first_mismatch and result.first_mismatch.step) or 0, len(result.history.steps))


def in_words(design: Design, result: ScenarioResult, failure: Mismatch) -> MismatchText:
    where = {None: tr("at its end"), 0: tr("before it starts")}.get(
        failure.step, tr("at step {step}", step=failure.step)
    )
    return MismatchText(where, *_sides(design, result, failure))


def _sides(design: Design, result: ScenarioResult, failure: Mismatch) -> tuple[str, str]:
    name, wanted, got, moment = failure.name, failure.wanted, failure.got, result.history.moment

    def goes_to(state: str) -> str:
        return tr("it goes to “{box}”", box=design.label_of("states", state))

    here = design.label_of("states", moment.state)
    halt = (
        tr("it is over at “{box}” ({ending})", box=here, ending=tr(ENDINGS[moment.outcome]).lower())
        if moment.over
        else tr("“{box}” waits for {what}", box=here, what=tr(WAITING_FOR[moment.awaiting]))
    )
    match failure.key:
        case "path":
            return goes_to(wanted) if wanted else tr("no further step"), goes_to(got) if got else halt
        case "script":
            return tr("line {number} of the script comes next", number=wanted), halt
        case "nothing":
            return tr("nothing yet, so it proves nothing"), halt
        case "force" if wanted:
            tool = design.label_of("capabilities", name)
            return tr("“{tool}” comes out as “{outcome}”", tool=tool, outcome=wanted), tr(
                "it has no such outcome"
            )
        case "force" | "unknown":
            return tr("something about “{name}”", name=name), tr("the design has nothing of that name")
        case "visited":
            return tr("it passes through “{box}”", box=design.label_of("states", name)), tr(
                "it never gets there, and {instead}", instead=halt
            )
        case "not_visited":
            return tr("it never goes to “{box}”", box=design.label_of("states", name)), tr("it goes there")
        case "said":
            return tr("the agent says “{text}”", text=name), tr("it never does")
        case "not_said":
            return tr("the agent never says “{text}”", text=name), tr("it says “{text}”", text=got)
        case "handoff":
            card = tr("it reads “{text}”", text=got) if got else tr("there is no card")
            return tr("the handoff card says “{text}”", text=name), card
        case "holds" if got is None:
            return name, tr("that condition cannot be worked out")
        case "holds":
            return describe(design, name, current_language()), values_words(design, got) or tr("it is not so")
    return _value(design, failure, wanted), _value(design, failure, got)


def _value(design: Design, failure: Mismatch, value: Value) -> str:
    match failure.key:
        case "outcome" if value in ENDINGS:
            return tr(ENDINGS[value]).lower()
        case "cause" if value in CAUSES:
            return tr(CAUSES[value]).lower()
        case "elapsed":
            return tr("it takes {seconds} s", seconds=value_words(value))
        case "violations":
            broken = commas(f"“{design.label_of('constraints', name)}”" for name in value)
            return (
                tr("it breaks {constraints}", constraints=broken) if broken else tr("it breaks no constraint")
            )
        case "goals" if value in STATUSES:
            goal = design.label_of("goals", failure.name)
            return tr("“{goal}” is {status}", goal=goal, status=tr(STATUSES[value].words).lower())
        case "tasks":
            return task_status_words(design, failure.name, value)
        case "calls":
            tool = design.label_of("capabilities", failure.name)
            return trn("“{tool}” is called once", "“{tool}” is called {count} times", int(value), tool=tool)
        case "plan":
            steps = commas(design.label_of("capabilities", name) for name in value)
            return tr("the planner runs {steps}", steps=steps) if steps else tr("the planner runs nothing")
        case "signals":
            return clauses(tr(SIGNALS[kind]).lower() for kind in value) or tr("no sign of a poor reply")
        case "repairs":
            return commas(f"“{repair_label(name)}”" for name in value) or tr("no repair")
        case "overrides":
            return tr("overrides: {count}", count=value)
        case "fits":
            return tr("every reply fits the channel") if value else tr("some reply does not fit the channel")
        case "variables":
            variable = describe(design, failure.name, current_language())
            return tr("{variable} is {value}", variable=variable, value=value_words(value))
    return value_words(value)
