"""Live conversations: starting, answering, correcting and replaying them. Each turn is saved at once."""

import random
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from designer.editor.editor import Editor
from designer.edits.intent_examples import teach
from designer.errors import InputError
from designer.i18n import speaking, tr, trc
from designer.model.scenarios import Persona
from designer.store import DesignStore, UnreadableError
from simulator import kernel
from simulator.conversation.history import Record
from simulator.conversation.store import ConversationListing, ConversationStore, Key, guest_number
from simulator.kernel import Attempt, carry_over
from simulator.llm import Consultation
from simulator.narratives import Correction, StoryFix
from simulator.narratives.corrections import later_answers, later_results
from simulator.nlu import OfflineLanguage
from simulator.runner import Comparison, Line, LlmRunner, Runner, compare_message
from simulator.runner.compiled import CompiledDesign, compiled_from_json
from simulator.runner.llm_runner import read_afresh
from simulator.runner.memory import starting_values
from simulator.runner.override_command import read_override
from simulator.runner.replay import replay
from simulator.scenarios import scenario_from
from simulator.workspace.conversation import Conversation
from simulator.workspace.conversations import Conversations, guest_label, logged_on, title_of
from simulator.workspace.corrections import as_chosen, as_example, corrected, learn, message_at
from simulator.workspace.fix_side_effects import also_caught
from simulator.workspace.model_choice import ModelChoice

_SEARCHED_FOR_ORDINARY_REPLIES = 20


def _drawn(attempt: Attempt) -> kernel.Input:
    if not attempt.odds:
        return kernel.NoOutcome()
    return kernel.ToolResult(random.choices(list(attempt.odds), list(map(float, attempt.odds.values())))[0])


@dataclass(frozen=True)
class _Corrected:
    original: str
    branch: str
    record: int
    # The design's version afterwards, and whether the correction changed it.
    version: int
    taught: bool


class Play(Conversations):
    """An answer goes to the conversation as it was seen. If that has moved on meanwhile, it is dropped."""

    def __init__(
        self, designs: DesignStore, store: ConversationStore, editor: Editor, models: ModelChoice, actor: str
    ) -> None:
        super().__init__(designs, store, actor)
        self._editor, self._models = editor, models
        # Otherwise tool outcomes are drawn by weight.
        self.room_picks_outcomes = False
        # The lines of a turn that a model is still working on.
        self.spoken: list[Line] = []
        self._corrected: _Corrected | None = None
        # The conversation that this tab last took a turn in, and how many records that left it with.
        self._last_turn = ("", 0)

    def start(self, design_id: str, key: Key | None = None) -> str:
        """It has what the key's last live conversation to end left to remember."""
        behaviour = self._behaviour(design_id)
        key = key or Key(self._actor, behaviour.program.design.settings.channel)
        if not key.user.strip():
            raise InputError(tr("Give the user a name."))
        if guest_number(key.user) and key.user != self._actor:
            raise InputError(tr("That name is kept for a guest's phone. Give the user another."))
        ending = self._last_ending(design_id, key)
        runner = self._runner(behaviour, [])
        runner.start(starting_values(behaviour.program, key.channel, ending[1].moment if ending else None))
        return self._create(
            ConversationListing(design_id, key.user, task=key.task), behaviour, runner.records
        )

    def start_again(self, seen: Conversation) -> str:
        """For the same key. One on the design's usual channel follows it, if that has been changed."""
        key, design = seen.heading.key, seen.current.program.design
        if guest_number(key.user):
            key = replace(key, user=self._actor)
        scripted = seen.heading.origin != "live" and seen.heading.parent is None
        if scripted or key.channel == seen.program_at(0).design.settings.channel:
            key = replace(key, channel=design.settings.channel)
        return self.start(seen.heading.design, key)

    def resume_or_start(
        self, design_id: str, key: Key | None = None, last: str = "", taken: Container[str] = ()
    ) -> str:
        """The room's latest conversation, or a key's own, unless it is outdated with nothing said in it.

        A tab goes back to the one that it had `last`, and never lands in one that another tab has `taken`.
        """
        headings = self.past(design_id)
        past = [h for h in headings if h.id == last] or [
            h
            for h in headings
            if ((h.key, h.origin) == (key, "live") if key else not h.guest) and h.id not in taken
        ]
        for seen in self.open_all(past[:1]):
            if len(seen.log) > 1 or not seen.is_outdated:
                return seen.heading.id
            if key is None:
                return self.start_again(seen)
        return self.start(design_id, key)

    def say(
        self, seen: Conversation, text: str, attachment: str | None = None, speech: Decimal | None = None
    ) -> None:
        """What is typed in the chat: the user's message, or an operator's `/override`."""
        with self._turn(seen) as (runner, language):
            order = read_override(runner.engine.program.design, text)
            runner.give(order or replace(runner.hear(language, text), attachment=attachment, speech=speech))

    def send(
        self, seen: Conversation, text: str, attachment: str | None = None, speech: Decimal | None = None
    ) -> str:
        """Says a typed message, which is never dropped. Gives the conversation that it went to.

        It follows this tab's own turns. If someone else has answered first, it goes to a branch.
        """
        here = seen.heading.id
        if self._last_turn == (here, self.length(here)):
            seen = self.open(here)
        before = self._last_turn
        if self.length(here) == len(seen.log):
            self.say(seen, text, attachment, speech)
        if self._last_turn != before or self.length(here) == len(seen.log):
            return here
        branch = self.rewind(seen, len(seen.log) - 1)
        self.say(self.open(branch), text, attachment, speech)
        return branch

    def answer(self, seen: Conversation, answer: kernel.Input) -> str | None:
        """Gives the id of a branch, if the answer had to go to one."""
        if isinstance(answer, kernel.OperatorReply) and not answer.text.strip():
            raise InputError(tr("Type the operator's reply first."))
        branch = self.rewind(seen, len(seen.log) - 1) if self._would_spoil_memory(seen, answer) else None
        with self._turn(self.open(branch) if branch else seen) as (runner, _):
            runner.give(answer)
        return branch

    def _would_spoil_memory(self, seen: Conversation, answer: kernel.Input) -> bool:
        """Coming back as someone else, or to a conversation after which the user has finished another."""
        if not isinstance(answer, kernel.ComeBack) or seen.heading.origin != "live":
            return False
        ending = self._last_ending(seen.heading.design, seen.heading.key)
        return answer.someone_else or (ending is not None and ending[0] != seen.heading.id)

    def draw_outcome(self, seen: Conversation) -> None:
        with self._turn(seen) as (runner, _):
            if attempt := kernel.open_attempt(runner.engine.program, runner.moment):
                runner.give(_drawn(attempt))

    def let_persona_speak(self, seen: Conversation, who: str) -> None:
        """`who` is one of the design's personas, or a description of a customer."""
        persona = self._designs.get(seen.heading.design).design.personas.get(who) or Persona(note=who)
        with self._turn(seen) as (runner, language):
            if not isinstance(runner, LlmRunner) or "customer" not in runner.consultation.jobs:
                raise InputError(tr("To have the customer played, choose a model and switch that job on."))
            runner.speak_as(language, persona.model_copy(update={"label": persona.label or who}))

    def correct(self, seen: Conversation, meant: Correction, said_as: dict[str, str] | None = None) -> str:
        """Teach the design what a message meant, and replay from there with that reading, in a new branch.

        With no intent and no values, it was an ordinary reply, meant for the box's catch-all arrow.
        """
        design_id, history = seen.heading.design, seen.history
        message, version = message_at(seen, meant.record), self._designs.get(design_id).version
        _refuse_if_box_changed(self._behaviour(design_id), history.records[meant.record - 1].moment)
        self._editor.change(design_id, lambda draft: learn(draft, seen, meant, said_as or {}))
        branch = self.open(self.rewind(seen, meant.record - 1))
        with self._turn(branch) as (runner, language):
            program = runner.engine.program
            runner.forced = later_results(program, history, meant.record)
            runner.give(corrected(message, meant, language, runner.moment))
            with suppress(InputError):  # an override of something that has gone
                for answer in later_answers(program, history, meant.record, lambda: runner.moment):
                    if isinstance(answer, kernel.Message) and answer.source and answer.text:
                        answer = read_afresh(answer, language, runner.moment)
                    runner.give(answer)
        taught = self._designs.get(design_id).version
        self._corrected = _Corrected(
            seen.heading.id, branch.heading.id, meant.record, taught, taught != version
        )
        return branch.heading.id

    def undoable_correction(self, seen: Conversation) -> int | None:
        """The record that was just corrected here, until the design changes again."""
        last = self._corrected
        if last is None or last.branch != seen.heading.id:
            return None
        return last.record if last.version == self._designs.get(seen.heading.design).version else None

    def undo_correction(self, seen: Conversation) -> str:
        """The design forgets what it learned. Gives the conversation as it was before."""
        last = self._corrected
        if last is None or self.undoable_correction(seen) is None:
            raise InputError(tr("The design has changed since. Use Undo on the Flow page."))
        if last.taught:
            self._editor.undo(seen.heading.design)
        self._corrected = None
        return last.original

    def make_example(self, seen: Conversation, text: str, intent: str) -> None:
        example = as_example(seen, text)
        self._editor.change(seen.heading.design, lambda draft: teach(draft, intent, example))

    def compare_with_model(self, seen: Conversation) -> list[Comparison]:
        if (model := self._models.model) is None:
            raise InputError(tr("Choose a model first."))
        records, comparisons = seen.history.records, []
        consultation = Consultation(model, {"understand"})
        for number, record in enumerate(records):
            if isinstance(record.answer, kernel.Message) and record.answer.text:
                then = compiled_from_json(seen.log[number].behaviour)
                before = _carried_to(then, records[:number])
                comparisons.append(
                    compare_message(then.program, then.language, consultation, before, record.answer)
                )
        return comparisons

    def replay(self, seen: Conversation) -> str:
        behaviour = self._behaviour(seen.heading.design)
        records = replay(behaviour.engine, behaviour.language, seen.history)
        return self._create(seen.heading.branch("replay"), behaviour, records)

    def also_caught_by(self, seen: Conversation, remedy: StoryFix) -> list[str]:
        if remedy.kind != "teach":
            return []
        design_id = seen.heading.design
        latest = self.past(design_id)[:_SEARCHED_FOR_ORDINARY_REPLIES]
        return also_caught(self._designs.get(design_id).design, remedy, self.open_all(latest))

    def fix_and_replay(
        self,
        seen: Conversation,
        remedy: StoryFix,
        target: str = "",
        everywhere: bool = False,
        ordinary: Sequence[str] = (),
    ) -> str:
        if remedy.correction:
            return self.correct(seen, remedy.correction)
        self._editor.change(seen.heading.design, as_chosen(remedy, target, everywhere, ordinary).work)
        return self.replay(seen)

    def save_as_scenario(self, seen: Conversation) -> str:
        """Gives the scenario's label."""
        scenario = scenario_from(seen.current.program, seen.current.language, seen.history)
        with speaking(seen.current.program.design.language):
            label = (
                guest_label(seen.heading)
                or seen.heading.title
                or trc("a scenario with no message", "Opening")
            )
        self._editor.change(seen.heading.design, lambda draft: draft.add("scenarios", label, **scenario))
        return label

    def _last_ending(self, design_id: str, key: Key) -> tuple[str, Record] | None:
        with suppress(UnreadableError):
            return self._store.last_ending(design_id, key)
        return None

    @contextmanager
    def _turn(self, seen: Conversation) -> Iterator[tuple[Runner, OfflineLanguage]]:
        """Go on from the conversation as it was seen, under the design as it is now, and save the result."""
        behaviour = self._behaviour(seen.heading.design)
        _refuse_if_box_changed(behaviour, seen.history.moment)
        records = _carried_to(behaviour, seen.history.records)
        # A model's answers to a question that is closed would be paid for and thrown away.
        is_open = self.length(seen.heading.id) == len(seen.log)
        runner = self._runner(behaviour, records) if is_open else Runner(behaviour.engine, records=records)
        yield runner, behaviour.language
        if played := logged_on(behaviour, runner.records[len(seen.log) :]):
            title = seen.heading.title or title_of(behaviour, runner.records, skip=len(seen.log))
            if self._store.append(seen.heading.id, len(seen.log), played, title):
                self._last_turn = seen.heading.id, len(runner.records)

    def _runner(self, behaviour: CompiledDesign, records: list[Record]) -> Runner:
        def decide(attempt: Attempt) -> kernel.Input | None:
            several = len(behaviour.program.tools[attempt.capability].results) > 1
            return None if self.room_picks_outcomes and several else _drawn(attempt)

        if (model := self._models.model) is None:
            return Runner(behaviour.engine, decide=decide, records=records)
        self.spoken = []
        consultation = Consultation(model, set(model.jobs))
        return LlmRunner(behaviour.engine, {}, decide, records, consultation=consultation, spoken=self.spoken)


def _refuse_if_box_changed(behaviour: CompiledDesign, moment: kernel.ConversationState) -> None:
    if not carry_over(behaviour.program, moment).can_go_on:
        raise InputError(
            tr("The box where this conversation waits has changed. Replay it, or start a new one.")
        )


def _carried_to(behaviour: CompiledDesign, records: list[Record]) -> list[Record]:
    *earlier, last = records
    return [*earlier, replace(last, moment=carry_over(behaviour.program, last.moment).moment)]
