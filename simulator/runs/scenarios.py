"""Playing a scenario's script, and comparing what happened with what it expects."""

from collections import deque
from dataclasses import dataclass, field, replace

from designer.errors import InputError, did_you_mean
from designer.formats.overrides import overridden
from designer.model import Design, Scenario, ScriptLine
from designer.translation import commas, sentences, tr
from designer.values import Value, to_json
from simulator import kernel
from simulator.history import History
from simulator.kernel import Answer, Engine, Moment, Program
from simulator.kernel.carrying import carry_over
from simulator.kernel.lifecycle import CHANNEL, USUAL
from simulator.kernel.questions import WAITING_FOR
from simulator.language import OfflineLanguage
from simulator.language.llm import Consultation, Model
from simulator.narratives import Narrative, Witnesses, narrate
from simulator.runs.assisted import AssistedPlayer
from simulator.runs.expectations import unmet_expectations
from simulator.runs.failures import Failure, in_order
from simulator.runs.player import Player
from simulator.runs.witnessing import witnesses_of
from simulator.runs.wording import Worded


@dataclass(frozen=True)
class ScenarioResult:
    unmet: list[Failure]
    history: History
    _narrative: Worded[Narrative | None] = field(compare=False)
    # The design that each record ran on, which a `change` line replaces.
    designs: list[Design]
    witnesses: Witnesses = field(default_factory=Witnesses, compare=False)

    @property
    def narrative(self) -> Narrative | None:
        return self._narrative()

    @property
    def failures(self) -> list[str]:
        return [failure.text for failure in self.unmet]

    @property
    def parting(self) -> Failure | None:
        """Where the conversation first parts from the scenario."""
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
    player = (
        AssistedPlayer(engine, forced, consultation=Consultation(model, {"understand"}))
        if model
        else Player(engine, forced)
    )
    player.plans = {state: deque([kernel.Plan(tuple(steps))]) for state, steps in scenario.plans.items()}
    player.start(
        scenario.given
        | ({CHANNEL: scenario.channel} if scenario.channel else {})
        | ({USUAL: scenario.usual} if scenario.usual else {})
    )
    designs = [program.design] * len(player.records)
    for number, line in enumerate(scenario.script, 1):
        try:
            if line.change is None:
                player.give(_fitting_answer(player, language, line))
            else:
                program = _change(player, line.change)
                language = OfflineLanguage(program)
        except InputError as error:
            step = len(History(player.records).steps)
            text = tr("script line {number}: {why}", number=number, why=error)
            failures.append(Failure(text, "script", wanted=number, step=step))
            break
        designs += [program.design] * (len(player.records) - len(designs))
    history = History(player.records)
    narrative = Worded(lambda: narrate(program, history))
    failures += unmet_expectations(program, scenario.expect, history, narrative())

    def run_again(changed: Scenario) -> list[Failure]:
        return run_scenario(kernel.KernelEngine(engine.program), first_language, changed).unmet

    witnesses = witnesses_of(scenario, history, failures, run_again)
    if witnesses.unmet:
        narrative = Worded(lambda: narrate(program, history, witnesses))
    return ScenarioResult(failures, history, narrative, designs, witnesses)


def _change(player: Player, values: dict[str, Value]) -> Program:
    """The design is edited under the running conversation, as it can be in Play."""
    design = player.engine.program.design
    for path, value in values.items():
        design = overridden(design, f"{path}={to_json(value)}")
    program = Program(design)
    carried = carry_over(program, player.moment)
    if not carried.can_go_on:
        raise InputError(tr("it changes the box where the conversation waits."))
    player.engine = player.engine.on(program)
    player.records[-1] = replace(player.records[-1], moment=carried.moment)
    return program


def _unknown_forces(program: Program, scenario: Scenario) -> list[Failure]:
    failures = []
    for name, attempts in scenario.force.items():
        if name not in program.tools:
            text = tr("force: there is no capability “{name}”.", name=name) + did_you_mean(
                name, program.tools
            )
            failures.append(Failure(text, "force", name, step=0))
            continue
        known = program.tools[name].results
        for outcome in (attempt.outcome for attempt in attempts if attempt.outcome not in known):
            text = tr("force: “{name}” has no outcome “{outcome}”.", name=name, outcome=outcome)
            failures.append(Failure(text + did_you_mean(outcome, known), "force", name, outcome, step=0))
    return failures


def _fitting_answer(player: Player, language: OfflineLanguage, line: ScriptLine) -> Answer:
    program, moment = player.engine.program, player.moment
    typed = isinstance(line.user, str) and moment.awaiting in ("message", "event")
    answer = player.hear(language, str(line.user)) if typed else _answer(program, moment, line)
    if answer is None or not kernel.fits(program, moment, answer):
        raise InputError(_misfit(program, moment))
    if isinstance(answer, kernel.Message):
        return replace(answer, attachment=line.attachment or None, speech=line.speech)
    return answer


def _answer(program: Program, moment: Moment, line: ScriptLine) -> Answer | None:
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


def choice_named(program: Program, moment: Moment, name: str) -> kernel.Choose | None:
    """By the arrow's label, else its target, else its id."""
    choices = kernel.open_choices(program, moment)
    named = [r for r in choices if r.label == name] + [r for r in choices if r.arrow.to == name]
    named += [route for route in choices if route.key == name]
    return kernel.Choose(named[0].key) if named else None


def _misfit(program: Program, moment: Moment) -> str:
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
