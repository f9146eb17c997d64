"""A runner that gives the enabled jobs to an LLM, and falls back to the offline behaviour."""

from dataclasses import dataclass, field, replace
from functools import partial

from designer.i18n import tr
from designer.model.scenarios import Persona
from designer.values import MASK, Document, Value, show
from simulator import kernel
from simulator.conversation.buttons import buttons_at
from simulator.conversation.history import History, Record, Secrets
from simulator.conversation.suggested_replies import suggested_replies
from simulator.kernel import (
    Attempt,
    Context,
    ConversationState,
    Input,
    Meaning,
    Program,
    Transition,
    flaw_of,
    still_to_collect,
    task_at,
    value_of,
)
from simulator.kernel.trace import Heard, Said, TraceEvent
from simulator.llm import Consultation, Model, roles
from simulator.llm.understanding import grounded, understanding
from simulator.nlu import OfflineLanguage, suggested_phrase
from simulator.runner.runner import Runner

_LINES_OF_CONTEXT = 10


@dataclass
class Line:
    speaker: str
    text: str


def read_afresh(
    message: kernel.Message, language: OfflineLanguage, moment: ConversationState
) -> kernel.Message:
    """An earlier message, read again under a changed design.

    An LLM's reading is kept, not asked for again.
    """
    if message.source == "room":
        return message
    offline = language.understand(message.text or "", moment)
    meaning = _with_taught_intent(message.meaning, offline) if message.source == "llm" else offline
    return replace(message, meaning=meaning)


def _with_taught_intent(meaning: Meaning, offline: Meaning) -> Meaning:
    """Overrides an LLM's intent when the message is one of the design's own examples."""
    taught = offline.intent and offline.confidence == 1
    return replace(meaning, intent=offline.intent, confidence=offline.confidence) if taught else meaning


@dataclass(kw_only=True)
class LlmRunner(Runner):
    consultation: Consultation
    # What has been said in this turn, growing word by word, for another thread to show.
    spoken: list[Line] = field(default_factory=list)

    def hear(self, language: OfflineLanguage, text: str) -> kernel.Message:
        offline, program = super().hear(language, text), self.engine.program
        secret = self._secrets().would_hide(offline, self.moment)
        self.spoken.append(Line("user", MASK if secret else text))
        if "understand" not in self.consultation.jobs or not text.strip():
            return offline
        if secret:
            self.consultation.decline(
                "understand", tr("a message with a secret in it is never sent to a model")
            )
            return offline
        meaning = self.consultation.ask(understanding(program, self.moment, text, self._earlier()))
        if meaning is None:
            return offline
        earlier = [line.text for line in self.spoken[:-1]]
        meaning = grounded(program, self.moment, meaning, offline.meaning, text, earlier)
        return kernel.Message(_with_taught_intent(meaning, offline.meaning), text, "llm")

    def speak_as(self, language: OfflineLanguage, persona: Persona) -> None:
        text = self.consultation.ask(roles.customer(self.engine.program, persona, self._earlier()))
        message = self.hear(language, text or self._likely_line(persona))
        self.give(replace(message, persona=persona.label or persona.note))

    def _likely_line(self, persona: Persona) -> str:
        """What the persona says when the model cannot say it."""
        program, moment = self.engine.program, self.moment
        node = program.nodes[moment.state]
        wish = next(iter(roles.wanted_intents(program, persona)), "")
        opening = suggested_phrase(program, wish) if not moment.turns else None
        facts = [persona.facts.get(name) for name in still_to_collect(program, moment)]
        known = [show(fact) for fact in facts if fact is not None and not isinstance(fact, dict)]
        lines = [
            opening,
            *known,
            *(route.label for route in node.offers),
            *(button.label for button in buttons_at(program, moment)),
            *suggested_replies(program, moment),
        ]
        return next(filter(None, lines), None) or suggested_phrase(program, "dont_know") or ""

    def _propose(self) -> kernel.Plan | None:
        if "plan" not in self.consultation.jobs:
            return super()._propose()
        program = self.engine.program
        refuse = partial(flaw_of, Context(program, self.moment.copy()))
        return self.consultation.ask(roles.planning(task_at(program, self.moment), refuse, self._earlier()))

    def _settle(self, attempt: Attempt) -> Input | None:
        usual, program = super()._settle(attempt), self.engine.program
        tool = program.tools[attempt.capability]
        by_chance = isinstance(usual, kernel.ToolResult) and tool.results[usual.outcome].when is None
        if not (by_chance and tool.capability.prompt and "act" in self.consultation.jobs):
            return usual
        inputs = {name: value_of(program, self.moment, name) for name in tool.capability.inputs}
        task = roles.acting(program, attempt.capability, self._secrets().values(inputs), self._earlier())
        return self.consultation.ask(task) or usual

    def _note(self, answer: Input | None, transition: Transition, given: dict[str, Value]) -> None:
        events: list[TraceEvent] = []
        # The record is there from the start, so that each reply is worded knowing the lines before it.
        super()._note(answer, replace(transition, happenings=events), given)
        for happening in transition.happenings:
            worded = self._worded(happening) if isinstance(happening, Said) else happening
            if isinstance(worded, Said) and worded.placeholder is not None:
                _remember_wording(transition.moment, worded)
            calls = self.consultation.take_calls()
            events += [worded, *calls] if isinstance(happening, Heard) else [*calls, worded]

    def _worded(self, said: Said) -> Said:
        self.spoken.append(line := Line("agent", ""))
        if said.instruction and "word" in self.consultation.jobs:
            hide = self._secrets().text
            public = replace(said, text=hide(said.text), facts={k: hide(v) for k, v in said.facts.items()})
            task = roles.wording(self.engine.program.design, public, self._earlier())
            if words := self.consultation.ask(task, lambda text: setattr(line, "text", text)):
                said = replace(said, text=words, placeholder=said.text)
        line.text = said.text
        return said

    def _secrets(self) -> Secrets:
        return Secrets(self.engine.program, History(self.records))

    def _earlier(self) -> list[Document]:
        secrets = self._secrets()
        return [
            {"agent" if isinstance(line, Said) else "user": secrets.text(line.text or "")}
            for line in _lines(self.records)[-_LINES_OF_CONTEXT:]
        ]


def _remember_wording(moment: ConversationState, said: Said) -> None:
    """Stores the LLM's wording as the last line, so that `repeat` says what the user was told."""
    lines = list(moment.last_lines)
    if said.placeholder in lines:
        lines[lines.index(said.placeholder)] = said.text
        moment.last_lines = tuple(lines)


def read_alone(
    program: Program, language: OfflineLanguage, moment: ConversationState, text: str, model: Model | None
) -> tuple[kernel.Message, str]:
    """Reads one message with no conversation before it. Also gives the reason if the LLM did not read it."""
    engine = kernel.KernelEngine(program)
    if model is None:
        return kernel.Message(language.understand(text, moment), text, "offline"), ""
    question = program.nodes[moment.state].state.say
    asking: list[TraceEvent] = [Said(question)]
    opening = Record(None, asking, moment, kernel.snapshot(program, moment))
    consultation = Consultation(model, {"understand"})
    message = LlmRunner(engine, records=[opening], consultation=consultation).hear(language, text)
    return message, "".join(call.failure for call in consultation.calls if call.fell_back)


def _lines(records: list[Record]) -> list[Said | Heard]:
    happenings = (happening for record in records for happening in record.happenings)
    return [happening for happening in happenings if isinstance(happening, Said | Heard) and happening.text]
