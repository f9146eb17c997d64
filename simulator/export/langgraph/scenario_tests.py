"""Generates tests/test_scenarios.py: each scenario is played, and written out with the meanings it had."""

from collections.abc import Iterator

from designer.expressions import formula_in
from designer.model import Design, Expect, Scenario
from designer.model.value_checks import value_error
from designer.values import Value, show
from simulator import kernel
from simulator.conversation.history import History
from simulator.export.langgraph.expressions import SUM
from simulator.export.langgraph.routers import choices
from simulator.export.langgraph.source import Names, block, call, docstring, if_any, literal, module
from simulator.export.langgraph.writer import Writer
from simulator.kernel import Context, ConversationState, Halt, KernelEngine, blank_moment
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario

_ONLY_IN_TABLEREAD = ("cause", "handoff", "signals", "fits")


class _InexpressibleError(Exception):
    """The reason why a scenario cannot be a test."""


class ScenarioTests:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._program = writer, writer.program
        self._language = OfflineLanguage(self._program)
        # The reason for each test that is skipped.
        self.skipped: dict[str, str] = {}
        names = Names()
        scenarios = writer.design.scenarios
        self._tests = [self._test(names[f"test_{key}"], key, each) for key, each in scenarios.items()]
        if not scenarios:
            self._tests = [self._opening()]

    def source(self) -> str:
        return module(
            "tests", "The design's scenarios, with the meaning that each message had.", *self._tests
        )

    def _opening(self) -> list[str]:
        history = run_scenario(KernelEngine(self._program), self._language, Scenario()).history
        body = [
            *self._searches(history),
            "chat.start()",
            f"assert chat.state.path == {literal(history.path)}",
        ]
        return block("def test_opening(chat)", body)

    def _test(self, name: str, key: str, scenario: Scenario) -> list[str]:
        doc = docstring(scenario.label or key, scenario.note)
        try:
            return block(f"def {name}(chat)", [*doc, *self._body(scenario)])
        except _InexpressibleError as reason:
            self.skipped[name] = str(reason)
            return [call("@pytest.mark.skip", reason=literal(str(reason))), *block(f"def {name}()", doc)]

    def _body(self, scenario: Scenario) -> list[str]:
        for path in (path for line in scenario.script for path in line.change or {}):
            if not path.startswith("rules."):
                raise _InexpressibleError(f"It changes {path} mid-conversation, and only a rule can change.")
        result = run_scenario(KernelEngine(self._program), self._language, scenario)
        if not result.passed:
            raise _InexpressibleError(f"It fails in Tableread: {result.failures[0]}")
        history = result.history
        checks = list(self._checks(scenario.expect, history))
        lines = [*self._searches(history), *self._forces(scenario, history)]
        if scenario.plans:
            lines.append(call("chat.offer_plans", literal(scenario.plans)))
        lines.append(call("chat.start", *filter(None, [if_any(self._given(scenario))])))
        design = self._writer.design
        for before, record, now in zip(
            history.records, history.records[1:], result.designs[1:], strict=False
        ):
            lines += _rule_changes(design, now)
            lines += self._input(record.answer, before.moment)
            design = now
        return [*lines, "", "s = chat.state", *checks]

    def _given(self, scenario: Scenario) -> dict[str, Value]:
        writer, moment = self._writer, blank_moment(self._program)
        moment.variables = {name: writer.design.variables[name].initial for name in moment.variables}
        given = self._whole_values(scenario.given, moment, as_written=True)
        usual = writer.by_field(scenario.usual)
        return given | {
            key: value for key, value in (("channel", scenario.channel), ("usual", usual)) if value
        }

    def _whole_values(
        self, entries: dict[str, Value], moment: ConversationState, as_written: bool = False
    ) -> dict[str, Value]:
        """Writes to paths and of formulas are recorded as the values that they gave."""
        if all(k in moment.variables and (as_written or formula_in(v) is None) for k, v in entries.items()):
            return self._writer.by_field(entries)
        run = Context(self._program, moment.copy())
        try:
            writes = run.assign(self._program.assignments(entries, as_written))
        except Halt:
            raise _InexpressibleError("It sets a value in a place that cannot take it.") from None
        return self._writer.by_field({w.variable: run.moment.variables[w.variable] for w in writes})

    def _searches(self, history: History) -> list[str]:
        compiler, records = self._program.compiler, history.records
        sources = map(compiler.expression, sorted(self._writer.questions))
        asked = [source.evaluate(record.moment) for source in sources for record in records]
        asked += [record.moment.message for record in records if self._program.answers_asides]
        entries = {each: compiler.knowledge.answer_to(each) for each in asked if isinstance(each, str)}
        found = {question: entry["id"] for question, entry in entries.items() if entry}
        return [call("chat.find", literal(found))] if self._writer.searches_knowledge else []

    def _forces(self, scenario: Scenario, history: History) -> Iterator[str]:
        """The attempts that are not forced are left to the mocks, which the test then checks too."""
        attempts: dict[str, list[Value]] = {name: [] for name in scenario.force}
        for before, record in zip(history.records, history.records[1:], strict=False):
            answer, progress = record.answer, before.moment.call
            if not isinstance(answer, kernel.ToolResult) or not progress:
                continue
            name = progress.chain[-1]
            if name in attempts and len(attempts[name]) < len(scenario.force[name]):
                own = self._program.tools[name].results[answer.outcome].outcome.set
                plain = all(_is_plain(k, v, before.moment) for k, v in answer.set.items())
                values = self._whole_values(answer.set if plain else own | answer.set, before.moment)
                attempts[name].append((answer.outcome, values) if values else answer.outcome)
        return (call("chat.force", *map(literal, [name, *each])) for name, each in attempts.items() if each)

    def _input(self, answer: kernel.Input | None, before: ConversationState) -> list[str]:
        writer = self._writer
        match answer:
            case kernel.Message():
                return [self._message(answer, before)]
            case kernel.Silence() | kernel.Leave():
                return [f"chat.send({answer.kind}=True)"]
            case kernel.Choose():
                offered = choices(self._program.nodes[before.state])
                label = next(label for label, route in offered.items() if route.key == answer.arrow)
                return [call("chat.send", choose=literal(label))]
            case kernel.OutsideEvent():
                values = self._whole_values(answer.set, before)
                variables = writer.design.variables
                if any(
                    value_error(variables[k], v) for k, v in answer.set.items() if _is_plain(k, v, before)
                ):
                    raise _InexpressibleError("An event sets a value that does not fit, which is refused.")
                return [call("chat.send", event=literal(answer.name), set=if_any(values))]
            case kernel.TimePasses():
                return [call("chat.send", wait=literal(answer.seconds))]
            case kernel.OperatorReply():
                return [call("chat.send", operator=literal(answer.text))]
            case kernel.ComeBack():
                return [
                    call("chat.come_back", literal(answer.hours), someone_else=if_any(answer.someone_else))
                ]
            case kernel.Override():
                to = answer.to and writer.nodes[answer.to]
                order = {"set": writer.by_field(answer.set), "skip": answer.skip, "to": to}
                return [call("chat.send", override=literal({k: v for k, v in order.items() if v}))]
        return []

    def _message(self, message: kernel.Message, before: ConversationState) -> str:
        meaning = message.meaning
        numbers = {
            "confidence": None if meaning.confidence == 1 else meaning.confidence,
            "emotion": None if meaning.emotion == before.emotion else meaning.emotion,
            "speech": message.speech,
        }
        return call(
            "chat.user",
            *([] if message.text is None else [literal(message.text)]),
            intent=if_any(meaning.intent),
            also=if_any(list(meaning.also)),
            values=if_any(self._writer.by_field(meaning.values)),
            unsure=if_any(self._writer.by_field(meaning.unsure)),
            attachment=if_any(message.attachment),
            **{name: show(number) for name, number in numbers.items() if number is not None},
        )

    def _checks(self, expect: Expect, history: History) -> Iterator[str]:
        writer, compiler = self._writer, self._program.compiler
        # The ending is always checked, so that no test is left asserting nothing.
        yield f"assert s.outcome == {literal(history.moment.outcome)}"
        wholes = {
            "path": expect.path,
            "elapsed": expect.elapsed,
            "violations": expect.violations,
            "repairs": expect.repairs,
            "planned": expect.plan,
            "overrides": expect.overrides,
        }
        yield from (
            f"assert s.{key} == {literal(value)}" for key, value in wholes.items() if value is not None
        )
        yield from (f"assert {literal(state)} in s.path" for state in expect.visited)
        yield from (f"assert {literal(state)} not in s.path" for state in expect.not_visited)
        for name, value in expect.variables.items():
            plain = name in writer.design.variables
            code = f"s.{writer.fields[name]}" if plain else writer.code(compiler.expression(name)).within(SUM)
            sign = "is" if value is None or isinstance(value, bool) else "=="
            yield f"assert {code} {sign} {literal(value)}"
        yield from (f"assert s.calls({literal(name)}) == {count}" for name, count in expect.calls.items())
        for task, status in expect.tasks.items():
            status_of = f"s.task_statuses[{literal(task)}] == {literal(status)}"
            yield f"assert {status_of}" if status else f"assert {literal(task)} not in s.task_statuses"
        if expect.goals:
            yield "goals = goal_statuses(s)"
        yield from (f"assert goals[{literal(n)}] == {literal(status)}" for n, status in expect.goals.items())
        yield from (f"assert chat.has_said({literal(words)})" for words in expect.said)
        yield from (f"assert not chat.has_said({literal(words)})" for words in expect.not_said)
        yield from (f"assert {writer.code(compiler.expression(claim)).text}" for claim in expect.holds)
        if left_out := [key for key in _ONLY_IN_TABLEREAD if key in expect.model_fields_set]:
            yield f"# Checked only in Tableread: {', '.join(left_out)}."


def _is_plain(target: str, value: Value, moment: ConversationState) -> bool:
    return target in moment.variables and formula_in(value) is None


def _rule_changes(before: Design, after: Design) -> list[str]:
    changed = {name: value for name, value in after.rules.items() if value != before.rules.get(name)}
    return [call("chat.change_rule", literal(name), literal(value)) for name, value in changed.items()]
