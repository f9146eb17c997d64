"""Turning a conversation that was played into a scenario."""

from dataclasses import replace
from itertools import pairwise

from designer.errors import InputError
from designer.i18n import tr
from designer.model.scenarios import Scenario
from designer.model.value_checks import value_error
from designer.values import Document, Value
from simulator import kernel
from simulator.conversation.history import History, Secrets
from simulator.kernel import (
    CHANNEL,
    USUAL,
    Context,
    ConversationState,
    KernelEngine,
    Meaning,
    Program,
    items_that_fit,
)
from simulator.nlu import OfflineLanguage
from simulator.runner.replay import plans_offered, tool_results
from simulator.scenarios.expectations import task_statuses
from simulator.scenarios.run import choice_named, run_scenario
from simulator.scenarios.secret_placeholders import SecretPlaceholders, placeholder_choices


def scenario_from(program: Program, language: OfflineLanguage, history: History) -> Document:
    """A scenario that expects what happened. Secrets are replaced by placeholders that take the same path."""
    secrets = Secrets(program, history)

    def written(placeholders: SecretPlaceholders) -> Document:
        scenario = _scenario(_PrivateWriter(program, language, secrets, placeholders), history)
        given = placeholders.starting_values() | scenario.get("given", {})
        return scenario | ({"given": given} if given else {})

    def passes(scenario: Document) -> bool:
        return run_scenario(KernelEngine(program), language, Scenario.model_validate(scenario)).passed

    ways = placeholder_choices(program)
    first = written(next(ways))
    # On a design that has changed since, even the real values may go another way.
    if not program.secrets or passes(first) or not passes(_scenario(_Writer(program), history)):
        return first
    if scenario := next(filter(passes, map(written, ways)), None):
        return scenario
    raise InputError(
        tr(
            "This conversation depends on the value of a secret, which a scenario cannot keep. "
            "Give the secret an example that goes the same way."
        )
    )


def made_up_scenario(program: Program, history: History) -> Document:
    """A scenario from a generated conversation, which holds no secret.

    Its messages are written as meanings.
    """
    return _scenario(_Writer(program), history)


def _scenario(writer: "_Writer", history: History) -> Document:
    pairs = pairwise(history.records)
    script = [writer.line(record.answer, before.moment) for before, record in pairs]
    force = {
        name: [{"outcome": r.outcome, "set": writer.public(r.set)} if r.set else r.outcome for r in results]
        for name, results in tool_results(history).items()
    }
    expect: Document = {
        # No script line says that nothing will ever come.
        "outcome": "waiting"
        if isinstance(history.records[-1].answer, kernel.NoEvent)
        else history.moment.outcome,
        "path": history.path,
        "violations": list(history.moment.violations),
    }
    if (tasks := task_statuses(history)) or history.repairs:
        expect |= {"repairs": history.repairs} | ({"tasks": tasks} if tasks else {})
    given = dict(history.records[0].given)
    scenario = {
        "channel": given.pop(CHANNEL, None),
        "usual": {
            n: [writer.public({n: v})[n] for v in values] for n, values in given.pop(USUAL, {}).items()
        },
        "given": writer.public(given),
        "plans": {state: list(plans[0].steps) for state, plans in plans_offered(history).items()},
        "force": force,
        "script": [line for line in script if line],
        "expect": expect | ({"goals": history.now.goals} if history.now.goals else {}),
    }
    return {key: value for key, value in scenario.items() if value}


class _Writer:
    def __init__(self, program: Program) -> None:
        self._program = program

    def line(self, answer: kernel.Input | None, before: ConversationState) -> Document | None:
        match answer:
            case kernel.Message():
                extras = {"attachment": answer.attachment, "speech": answer.speech}
                return {"user": self._message(answer, before)} | {
                    k: v for k, v in extras.items() if v is not None
                }
            case kernel.Silence():
                return {"silence": True}
            case kernel.Choose():
                route = self._program.route(before.state, answer.arrow)
                names = [route.label, route.arrow.to] if route else []
                clear = (name for name in names if choice_named(self._program, before, name) == answer)
                return {"choose": next(clear, answer.arrow)}
            case kernel.OutsideEvent():
                return {"event": answer.name} | ({"set": self.public(answer.set)} if answer.set else {})
            case kernel.TimePasses():
                return {"wait": answer.seconds}
            case kernel.Leave():
                return {"leave": True}
            case kernel.ComeBack():
                return {"come_back": answer.hours} | ({"someone_else": True} if answer.someone_else else {})
            case kernel.OperatorReply():
                return {"operator": self.text(answer.text)}
            case kernel.Override():
                parts = {
                    "to": answer.to,
                    "set": self.public(answer.set),
                    "skip": answer.skip and bool(answer.set),
                }
                return {"override": {key: value for key, value in parts.items() if value}}
        return None

    def public(self, values: dict[str, Value]) -> dict[str, Value]:
        return values

    def text(self, text: str) -> str:
        return text

    def _message(self, message: kernel.Message, before: ConversationState) -> str | Document:
        meaning = message.meaning
        values = self._with_pick_as_shown(meaning.values, before)
        public = replace(meaning, values=self.public(values), unsure=self.public(meaning.unsure))
        return ({} if message.text is None else {"text": message.text}) | meaning_line(public)

    def _with_pick_as_shown(self, values: dict[str, Value], before: ConversationState) -> dict[str, Value]:
        """A lone pick is written as its shown text if only that row has it, so its other cells may change."""
        program, context = self._program, Context(self._program, before)
        for name, item in values.items() if len(values) == 1 else ():
            if name in program.item_lists and name not in program.secrets and isinstance(item, dict):
                text = context.item_text(name, item)
                is_public = text == context.public_item_text(name, item)
                if is_public and items_that_fit(context, name, text) == [item]:
                    return {name: text}
        return values


def meaning_line(meaning: Meaning) -> Document:
    """A meaning in the form of a script line."""
    fields = {
        "intent": meaning.intent,
        "also": list(meaning.also) or None,
        "values": dict(meaning.values) or None,
        "unsure": dict(meaning.unsure) or None,
        "emotion": meaning.emotion,
        "confidence": None if meaning.confidence == 1 else meaning.confidence,
    }
    return {key: value for key, value in fields.items() if value is not None}


class _PrivateWriter(_Writer):
    def __init__(
        self, program: Program, language: OfflineLanguage, secrets: Secrets, placeholders: SecretPlaceholders
    ) -> None:
        super().__init__(program)
        self._language, self._secrets, self._placeholders = language, secrets, placeholders

    def text(self, text: str) -> str:
        return self._secrets.text(text)

    def public(self, values: dict[str, Value]) -> dict[str, Value]:
        return {name: self._public(name, value) for name, value in values.items()}

    def _public(self, name: str, value: Value) -> Value:
        variable, masked = self._program.design.variables.get(name), self._secrets.value(name, value)
        if name in self._program.item_lists and isinstance(masked, dict):
            # A row can be picked by some of its cells, but not by dots.
            return {column: cell for column, cell in masked.items() if cell == value[column]}
        # A secret may also have landed in another variable, which dots would not fit.
        if variable and (variable.secret or value_error(variable, masked) != value_error(variable, value)):
            return self._placeholders.of(name, value)
        return masked

    def _message(self, message: kernel.Message, before: ConversationState) -> str | Document:
        """The typed text if that alone gives the same meaning again, and otherwise the meaning."""
        meaning, text = message.meaning, message.text and self._secrets.text(message.text)
        secret = not self._program.secrets.isdisjoint(meaning.values | meaning.unsure)
        if (
            text
            and text == message.text
            and not secret
            and self._language.understand(text, before) == meaning
        ):
            return text
        return super()._message(replace(message, text=None if secret else text), before)
