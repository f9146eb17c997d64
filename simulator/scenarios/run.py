"""Playing a scenario's script, and comparing what happened with what it expects."""

from collections import deque
from dataclasses import dataclass, field, replace

from designer.errors import InputError, did_you_mean
from designer.formats.overrides import overridden
from designer.i18n import commas, sentences, tr
from designer.model import Design, Scenario, ScriptLine
from designer.values import Value, to_json
from simulator import kernel
from simulator.conversation.history import History
from simulator.conversation.verdict import Verdict, verdict_of
from simulator.kernel import (
    CHANNEL,
    USUAL,
    WAITING_FOR,
    ConversationState,
    Engine,
    Input,
    Program,
    carry_over,
)
from simulator.llm import Consultation, Model
from simulator.narratives import MisreadingEvidence, Narrative, narrate
from simulator.nlu import OfflineLanguage
from simulator.runner.llm_runner import LlmRunner
from simulator.runner.runner import Runner
from simulator.scenarios.expectations import unmet_expectations
from simulator.scenarios.lazy_text import LazyText
from simulator.scenarios.mismatch import Mismatch, in_order
from simulator.scenarios.misreading_evidence import misreading_evidence


@dataclass(frozen=True)
class ScenarioResult:
    unmet: list[Mismatch]
    history: History
    _narrative: LazyText[Narrative | None] = field(compare=False)
    # The design that each record ran on, which a `change` line replaces.
    designs: list[Design]
    evidence: MisreadingEvidence = field(default_factory=MisreadingEvidence, compare=False)

    @property
    def narrative(self) -> Narrative | None:
        return self._narrative()

    @property
    def failures(self) -> list[str]:
        return [failure.text for failure in self.unmet]

    @property
    def verdict(self) -> Verdict:
        """By the design that the run ended on, which a line of its script may have changed."""
        return verdict_of(Program(self.designs[-1]), self.history.moment)

    @property
    def first_mismatch(self) -> Mismatch | None:
        """Where the conversation first diverges from the scenario."""
        return next(iter(in_order(self.unmet)), None)

    @property
    def passed(self) -> bool:
        return not self.unmet


def run_scenario(
    engine: Engine, language: OfflineLanguage, scenario: Scenario, model: Model | None = None
) -> ScenarioResult:
    program, first_language = engine.program, language
    failures = _unknown_forces(program, scenario)
    force = {} if failures else scenario.force
    forced = {name: deque(kernel.ToolResult(a.outcome, a.set) for a in force[name]) for name in force}
    runner = (
        LlmRunner(engine, forced, consultation=Consultation(model, {"understand"}))
        if model
        else Runner(engine, forced)
    )
    runner.plans = {state: deque([kernel.Plan(tuple(steps))]) for state, steps in scenario.plans.items()}
    runner.start(
        scenario.given
        | ({CHANNEL: scenario.channel} if scenario.channel else {})
        | ({USUAL: scenario.usual} if scenario.usual else {})
    )
    designs = [program.design] * len(runner.records)
    for number, line in enumerate(scenario.script, 1):
        try:
            if line.change is None:
                runner.give(_fitting_input(runner, language, line))
            else:
                program = _change(runner, line.change)
                language = OfflineLanguage(program)
        except InputError as error:
            step = len(History(runner.records).steps)
            text = tr("script line {number}: {why}", number=number, why=error)
            failures.append(Mismatch(text, "script", wanted=number, step=step))
            break
        designs += [program.design] * (len(runner.records) - len(designs))
    history = History(runner.records)
    narrative = LazyText(lambda: narrate(program, history))
    failures += unmet_expectations(program, scenario.expect, history, narrative())

    def run_again(changed: Scenario) -> list[Mismatch]:
        return run_scenario(kernel.KernelEngine(engine.program), first_language, changed).unmet

    evidence = misreading_evidence(scenario, history, failures, run_again)
    if evidence.unmet:
        narrative = LazyText(lambda: narrate(program, history, evidence))
    return ScenarioResult(failures, history, narrative, designs, evidence)


def _change(runner: Runner, values: dict[str, Value]) -> Program:
    """Applies a `change` line: edits the design, and migrates the running conversation to it."""
    design = runner.engine.program.design
    for path, value in values.items():
        design = overridden(design, f"{path}={to_json(value)}")
    program = Program(design)
    carried = carry_over(program, runner.moment)
    if not carried.can_go_on:
        raise InputError(tr("it changes the box where the conversation waits."))
    runner.engine = runner.engine.on(program)
    runner.records[-1] = replace(runner.records[-1], moment=carried.moment)
    return program


def _unknown_forces(program: Program, scenario: Scenario) -> list[Mismatch]:
    failures = []
    for name, attempts in scenario.force.items():
        if name not in program.tools:
            text = tr("force: there is no tool “{name}”.", name=name) + did_you_mean(name, program.tools)
            failures.append(Mismatch(text, "force", name, step=0))
            continue
        known = program.tools[name].results
        for outcome in (attempt.outcome for attempt in attempts if attempt.outcome not in known):
            text = tr("force: “{name}” has no outcome “{outcome}”.", name=name, outcome=outcome)
            failures.append(Mismatch(text + did_you_mean(outcome, known), "force", name, outcome, step=0))
    return failures


def _fitting_input(runner: Runner, language: OfflineLanguage, line: ScriptLine) -> Input:
    program, moment = runner.engine.program, runner.moment
    typed = isinstance(line.user, str) and moment.awaiting in ("message", "event")
    answer = runner.hear(language, str(line.user)) if typed else _scripted_input(program, moment, line)
    if answer is None or not kernel.fits(program, moment, answer):
        raise InputError(_unexpected_line(program, moment))
    if isinstance(answer, kernel.Message):
        return replace(answer, attachment=line.attachment or None, speech=line.speech)
    return answer


def _scripted_input(program: Program, moment: ConversationState, line: ScriptLine) -> Input | None:
    if isinstance(line.user, str):
        return None
    if user := line.user:
        meaning = kernel.Meaning(
            user.intent, tuple(user.also), user.values, user.emotion, user.confidence, user.unsure
        )
        return kernel.Message(meaning, user.text)
    if line.choose is not None:
        return choice_named(program, moment, line.choose)
    if line.wait is not None:
        return kernel.TimePasses(line.wait)
    if line.event is not None:
        return kernel.OutsideEvent(line.event, line.set)
    if line.operator is not None:
        return kernel.OperatorReply(line.operator)
    if order := line.override:
        return kernel.Override(order.set, order.skip or not (order.set or order.to), order.to)
    if line.leave:
        return kernel.Leave()
    return kernel.Silence() if line.come_back is None else kernel.ComeBack(line.come_back, line.someone_else)


def choice_named(program: Program, moment: ConversationState, name: str) -> kernel.Choose | None:
    """The open choice with this label, else this target, else this id."""
    choices = kernel.open_choices(program, moment)
    named = [r for r in choices if r.label == name] + [r for r in choices if r.arrow.to == name]
    named += [route for route in choices if route.key == name]
    return kernel.Choose(named[0].key) if named else None


def _unexpected_line(program: Program, moment: ConversationState) -> str:
    if moment.over:
        return tr(
            "it is left over: the conversation had ended ({outcome}) at “{state}”.",
            outcome=moment.outcome,
            state=moment.state,
        )
    choices = commas(f"“{route.label}”" for route in kernel.open_choices(program, moment))
    return sentences(
        tr(
            "it does not fit: “{state}” waits for {what}.",
            state=moment.state,
            what=tr(WAITING_FOR[moment.awaiting]),
        ),
        tr("On offer: {choices}.", choices=choices) if choices else "",
    )
