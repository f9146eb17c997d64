"""Running a capability's sample calls through the kernel, with no conversation around them."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass

from designer.edits import id_for
from designer.i18n import tr
from designer.model import Design, State
from designer.model.builtins import CALL_EVENTS, OUTPUT_EVENTS
from designer.model.contract import SampleCall, Terms
from designer.model.flow import Flow
from designer.model.kinds import GOOD_KINDS
from designer.values import Value, show
from simulator import kernel
from simulator.conversation.history import History, Secrets
from simulator.kernel import Attempt, KernelEngine, Program
from simulator.kernel.trace import Attempted, Ended
from simulator.narratives.names import Names
from simulator.runner import Runner


@dataclass(frozen=True)
class SampleResult:
    attempts: list[Attempted]
    # Both by the tool's own field names, with secrets masked.
    sent: dict[str, Value]
    received: dict[str, Value]
    secrets: Secrets
    # Why the call could not run to its end.
    fault: str
    passed: bool


class Sandbox:
    def __init__(self, design: Design, capability: str) -> None:
        # The other states stay, empty, so that a condition can still ask whether they were visited.
        start = id_for("sandbox", design.flow.states)
        call = State(label=design.label_of("capabilities", capability), kind="call", use=[capability])
        flow = Flow(start=start, states={start: call} | dict.fromkeys(design.flow.states, State()))
        self._program = Program(design.model_copy(update={"flow": flow, "constraints": {}}))
        self._design, self._name = design, capability

    def run(self, sample: SampleCall) -> SampleResult:
        """Runs a sample call. Without `expect`, it passes when the call succeeds."""
        if fault := self._unknown_name(sample):
            return SampleResult([], {}, {}, Secrets(self._program, History([])), fault, passed=False)
        history = self._play(sample)
        attempts, secrets = history.all(Attempted), Secrets(self._program, history)
        fault = self._fault(history)
        events = set() if fault else {attempts[-1].outcome, attempts[-1].result}
        passed = sample.expect in events if sample.expect else not events.isdisjoint(GOOD_KINDS)
        if fault:
            return SampleResult(attempts, {}, {}, secrets, fault, passed)
        before, after = history.steps[0].before.variables, history.now.variables
        asked, answering = (
            self._design.capabilities[each.capability] for each in (attempts[0], attempts[-1])
        )
        sent = [] if attempts[0].missing else [name for name in asked.all_inputs if before[name] is not None]
        declared = answering.gives if attempts[-1].result in GOOD_KINDS else {}
        written = [name for name in history.moment.variables if after[name] != before[name]]
        received = [name for name in (*declared, *written) if after[name] is not None]

        def by_field(
            names: list[str], terms: Mapping[str, Terms], values: dict[str, Value]
        ) -> dict[str, Value]:
            fields = {n: terms.get(n, Terms()).field or self._design.label_of("variables", n) for n in names}
            return {field: secrets.value(name, values[name]) for name, field in fields.items()}

        return SampleResult(
            attempts,
            by_field(sent, asked.takes, before),
            by_field(received, answering.gives, after),
            secrets,
            fault,
            passed,
        )

    def _play(self, sample: SampleCall) -> History:
        forced = {name: deque(outcomes) for name, outcomes in sample.force.items()}

        def decide(attempt: Attempt) -> kernel.Input:
            queue = forced.get(attempt.capability)
            answer = kernel.ToolResult(queue.popleft()) if queue else attempt.likeliest()
            if attempt.capability != self._name or isinstance(answer, kernel.NoOutcome):
                return answer
            if self._program.tools[self._name].results[answer.outcome].outcome.kind in GOOD_KINDS:
                return kernel.tool_result(answer.outcome, sample.returns | dict.fromkeys(sample.omits))
            return answer

        runner = Runner(KernelEngine(self._program), decide=decide)
        runner.start(sample.given)
        return History(runner.records)

    def _unknown_name(self, sample: SampleCall) -> str:
        design, tools = self._design, self._program.tools
        for name in (*sample.given, *sample.returns, *sample.omits):
            if name not in design.variables:
                return tr("There is no variable “{name}”.", name=name)
            if design.variables[name].formula:
                return tr(
                    "“{variable}” has a formula, and cannot be given a value.",
                    variable=design.label_of("variables", name),
                )
        for name, outcomes in sample.force.items():
            for outcome in outcomes:
                if name not in tools or outcome not in tools[name].results:
                    return tr(
                        "“{tool}” has no outcome “{outcome}”.",
                        tool=design.label_of("capabilities", name),
                        outcome=outcome,
                    )
        if sample.expect and sample.expect not in endings(design, self._name):
            return tr("It expects “{ending}”, which cannot happen.", ending=sample.expect)
        return ""

    def _fault(self, history: History) -> str:
        ended = history.all(Ended)[-1]
        if ended.reason in ("no_arrows", "no_match"):
            return ""
        names = Names(self._program, history)
        if ended.reason == "bad_write":
            value = names.quote(show(names.secrets.value(ended.subject, ended.value)))
            variable, why = names.name("variables", ended.subject), names.words(f"misfit_{ended.detail}")
            return names.words("bad_write", variable=variable, value=value, why=why)
        if ended.reason == "no_outcome":
            return names.words("no_outcome", tool=names.name("capabilities", ended.subject))
        cause = ended.detail or tr("the design has no such name")
        return tr("“{text}” cannot be worked out: {cause}.", text=ended.subject[:80], cause=cause)


def endings(design: Design, capability: str) -> dict[str, str]:
    """All that a sample call can expect, with its label."""
    chain = [design.capabilities[name] for name in design.with_fallbacks([capability])]
    events = CALL_EVENTS | (OUTPUT_EVENTS if any(each.gives for each in chain) else {})
    found: dict[str, str] = {}
    for key, outcome in (entry for each in chain for entry in each.outcomes.items()):
        found.setdefault(key, outcome.label or design.event_label(key))
    return found | {event: design.event_label(event) for event in events if event not in found}
