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
from simulator.conversation.listing import ConversationListing, Key, guest_number
from simulator.conversation.store import ConversationStore
from simulator.kernel import Attempt, carry_over
from simulator.llm import Consultation
from simulator.narratives import Correction, StoryFix
from simulator.narratives.corrections import later_answers, later_results
from simulator.nlu import OfflineLanguage
from simulator.runner import Comparison, Line, LlmRunner, Runner, compare_message
from simulator.runner.compare_nlu import Reading
from simulator.runner.compiled import CompiledDesign, compiled_from_json
from simulator.runner.llm_runner import read_afresh
from simulator.runner.memory import starting_values
from simulator.runner.override_command import read_override
from simulator.runner.replay import replay
from simulator.scenarios import scenario_from
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.conversations import Conversations, guest_label, logged_on, title_of
from simulator.workspace.corrections import as_chosen, as_example, corrected, learn, message_at
from simulator.workspace.fix_side_effects import also_caught
from simulator.workspace.model_choice import ModelChoice
from simulator.workspace.outgrown import is_outgrown
from simulator.workspace.reply_buttons import Offer

__all__ = ["Comparison", "ModelComparison", "Play", "PlayResult", "Reading"]

_SEARCHED_FOR_ORDINARY_REPLIES = 20


def _drawn(attempt: Attempt) -> kernel.Input:
    if not attempt.odds:
        return kernel.NoOutcome()
    return kernel.ToolResult(random.choices(list(attempt.odds), list(map(float, attempt.odds.values())))[0])


@dataclass(frozen=True)
class ModelComparison:
    """Each typed message of one conversation, as the offline reader and the model read it."""

    conversation: str
    messages: list[Comparison]


@dataclass(frozen=True)
class PlayResult:
    """What the page should do after an action on an open conversation."""

    # The id of the conversation to switch to. Empty to stay on the one that is open.
    conversation: str = ""
    # What to tell the user, already translated.
    notice: str = ""
    comparison: ModelComparison | None = None


@dataclass(frozen=True)
class _LastCorrection:
    original: str
    branch: str
    record: int
    # The design's version afterwards, and whether the correction changed it.
    version: int
    taught: bool


class Play(Conversations):
    """Actions take the conversation as it was `seen`. If it has grown since, the input is dropped."""

    def __init__(
        self,
        designs: DesignStore,
        store: ConversationStore,
        editor: Editor,
        model_choice: ModelChoice,
        actor: str,
    ) -> None:
        super().__init__(designs, store, actor)
        self._editor, self._model_choice = editor, model_choice
        # When false, tool outcomes are drawn by weight.
        self.room_picks_outcomes = False
        # In place of that draw, each tool gives its likeliest outcome.
        self.likeliest_outcomes = False
        # The lines of a turn that a model is still working on.
        self.spoken: list[Line] = []
        self._corrected: _LastCorrection | None = None
        # The conversation that this tab last took a turn in, and how many records that left it with.
        self._last_turn = ("", 0)

    def start(self, design_id: str, key: Key | None = None) -> str:
        """Start a conversation with the memory left by the key's last finished one, and give its id."""
        compiled = self._compiled(design_id)
        key = key or Key(self._actor, compiled.program.design.settings.channel)
        if not key.user.strip():
            raise InputError(tr("Give the user a name."))
        if guest_number(key.user) and key.user != self._actor:
            raise InputError(tr("That name is kept for a guest's phone. Give the user another."))
        ending = self._last_ending(design_id, key)
        runner = self._runner(compiled, [])
        runner.start(starting_values(compiled.program, key.channel, ending[1].moment if ending else None))
        return self._create(ConversationListing(design_id, key.user, task=key.task), compiled, runner.records)

    def start_again(self, seen: Conversation) -> PlayResult:
        """Start another for the same key. One on the design's default channel follows a change of default."""
        key, design = seen.listing.key, seen.current.program.design
        if guest_number(key.user):
            key = replace(key, user=self._actor)
        scripted = seen.listing.origin != "live" and seen.listing.parent is None
        if scripted or key.channel == seen.program_at(0).design.settings.channel:
            key = replace(key, channel=design.settings.channel)
        return PlayResult(self.start(seen.listing.design, key))

    def switch_user(self, seen: Conversation, key: Key, taken: Container[str] = ()) -> PlayResult:
        """Go to the conversation of another user, channel or task. `taken` are those open in other tabs."""
        return PlayResult(self.resume_or_start(seen.listing.design, key, taken=taken))

    def resume_or_start(
        self, design_id: str, key: Key | None = None, last: str = "", taken: Container[str] = ()
    ) -> str:
        """The id of the latest conversation, the room's or a key's. An empty, outdated one is restarted.

        A tab goes back to the one that it had `last`, and never lands in one that another tab has `taken`.
        """
        listings = self.past(design_id)
        past = [h for h in listings if h.id == last] or [
            h
            for h in listings
            if ((h.key, h.origin) == (key, "live") if key else not h.guest) and h.id not in taken
        ]
        for seen in self.open_all(past[:1]):
            if len(seen.log) > 1 or not seen.is_outdated:
                return seen.listing.id
            if key is None:
                return self.start_again(seen).conversation
        return self.start(design_id, key)

    def say(
        self, seen: Conversation, text: str, attachment: str | None = None, speech: Decimal | None = None
    ) -> PlayResult:
        """What is typed in the chat: the user's message, or an operator's `/override`."""
        with self._turn(seen) as (runner, language):
            order = read_override(runner.engine.program.design, text)
            runner.give(order or replace(runner.hear(language, text), attachment=attachment, speech=speech))
        return PlayResult()

    def send(
        self, seen: Conversation, text: str, attachment: str | None = None, speech: Decimal | None = None
    ) -> PlayResult:
        """Like `say`, but the message is never dropped.

        It follows this tab's own turns. If someone else has answered first, it goes to a branch.
        """
        here = seen.listing.id
        if self._last_turn == (here, self.length(here)):
            seen = self.open(here)
        before = self._last_turn
        if self.length(here) == len(seen.log):
            self.say(seen, text, attachment, speech)
        if self._last_turn != before or self.length(here) == len(seen.log):
            return PlayResult(here)
        branch = self.rewind(seen, len(seen.log) - 1)
        self.say(self.open(branch), text, attachment, speech)
        return PlayResult(
            branch, tr("Someone else answered first, so yours goes on in a copy of the conversation.")
        )

    def answer(self, seen: Conversation, answer: kernel.Input) -> PlayResult:
        """Give the kernel an input. One that would corrupt the user's memory goes to a branch."""
        if isinstance(answer, kernel.OperatorReply) and not answer.text.strip():
            raise InputError(tr("Type the operator's reply first."))
        branch = self.rewind(seen, len(seen.log) - 1) if self._would_corrupt_memory(seen, answer) else ""
        with self._turn(self.open(branch) if branch else seen) as (runner, _):
            runner.give(answer)
        return PlayResult(branch)

    def take(self, seen: Conversation, offer: Offer) -> PlayResult:
        """Press one of the buttons that are offered in place of typing."""
        return self.answer(seen, offer.answer_in(seen))

    def _would_corrupt_memory(self, seen: Conversation, answer: kernel.Input) -> bool:
        """True for coming back as someone else, or when the user has since finished another conversation."""
        if not isinstance(answer, kernel.ComeBack) or seen.listing.origin != "live":
            return False
        ending = self._last_ending(seen.listing.design, seen.listing.key)
        return answer.someone_else or (ending is not None and ending[0] != seen.listing.id)

    def draw_outcome(self, seen: Conversation) -> PlayResult:
        with self._turn(seen) as (runner, _):
            if attempt := kernel.open_attempt(runner.engine.program, runner.moment):
                runner.give(_drawn(attempt))
        return PlayResult()

    def let_persona_speak(self, seen: Conversation, who: str) -> PlayResult:
        """`who` is one of the design's personas, or a description of a customer."""
        persona = self._designs.get(seen.listing.design).design.personas.get(who) or Persona(note=who)
        with self._turn(seen) as (runner, language):
            if not isinstance(runner, LlmRunner) or "customer" not in runner.consultation.jobs:
                raise InputError(tr("To have the customer played, choose a model and switch that job on."))
            runner.speak_as(language, persona.model_copy(update={"label": persona.label or who}))
        return PlayResult()

    def correct(
        self, seen: Conversation, meant: Correction, said_as: dict[str, str] | None = None
    ) -> PlayResult:
        """Teach the design what a message meant, and replay from there with that reading, in a new branch.

        With no intent and no values, it was an ordinary reply, meant for the box's catch-all arrow.
        """
        design_id, history = seen.listing.design, seen.history
        message, version = message_at(seen, meant.record), self._designs.get(design_id).version
        _refuse_if_box_changed(self._compiled(design_id), history.records[meant.record - 1].moment)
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
        self._corrected = _LastCorrection(
            seen.listing.id, branch.listing.id, meant.record, taught, taught != version
        )
        return PlayResult(branch.listing.id)

    def undoable_correction(self, seen: Conversation) -> int | None:
        """The record that was just corrected here, until the design changes again."""
        last = self._corrected
        if last is None or last.branch != seen.listing.id:
            return None
        return last.record if last.version == self._designs.get(seen.listing.design).version else None

    def undo_correction(self, seen: Conversation) -> PlayResult:
        """Undo the correction's edit, and go back to the conversation as it was before."""
        last = self._corrected
        if last is None or self.undoable_correction(seen) is None:
            raise InputError(tr("The design has changed since. Use Undo on the Flow page."))
        if last.taught:
            self._editor.undo(seen.listing.design)
        self._corrected = None
        return PlayResult(last.original)

    def make_example(self, seen: Conversation, text: str, intent: str) -> None:
        example = as_example(seen, text)
        self._editor.change(seen.listing.design, lambda draft: teach(draft, intent, example))

    def compare_with_model(self, seen: Conversation) -> PlayResult:
        records, comparisons = seen.history.records, []
        consultation = Consultation(self._model_choice.required_model(), {"understand"})
        for number, record in enumerate(records):
            if isinstance(record.answer, kernel.Message) and record.answer.text:
                then = compiled_from_json(seen.log[number].behaviour)
                before = _carried_to(then, records[:number])
                comparisons.append(
                    compare_message(then.program, then.language, consultation, before, record.answer)
                )
        return PlayResult(comparison=ModelComparison(seen.listing.id, comparisons))

    def replay(self, seen: Conversation) -> PlayResult:
        compiled = self._compiled(seen.listing.design)
        records = replay(compiled.engine, compiled.language, seen.history)
        return PlayResult(self._create(seen.listing.branch("replay"), compiled, records))

    def catch_up(self, seen: Conversation) -> str:
        """The id of a replay, if the design has been drawn on from where the conversation stopped."""
        if seen.listing.guest or not is_outgrown(seen):
            return ""
        return (self.replay(seen) if len(seen.log) > 1 else self.start_again(seen)).conversation

    def also_caught_by(self, seen: Conversation, remedy: StoryFix) -> list[str]:
        if remedy.kind != "teach":
            return []
        design_id = seen.listing.design
        latest = self.past(design_id)[:_SEARCHED_FOR_ORDINARY_REPLIES]
        return also_caught(self._designs.get(design_id).design, remedy, self.open_all(latest))

    def fix_and_replay(
        self,
        seen: Conversation,
        remedy: StoryFix,
        target: str = "",
        everywhere: bool = False,
        ordinary: Sequence[str] = (),
    ) -> PlayResult:
        if remedy.correction:
            return self.correct(seen, remedy.correction)
        self._editor.change(seen.listing.design, as_chosen(remedy, target, everywhere, ordinary).work)
        notice = (
            tr("The design is changed. Its new arrow goes by wording, so try other messages too.")
            if remedy.kind == "teach"
            else tr("The design is changed, and the same answers were replayed as far as they fit.")
        )
        return replace(self.replay(seen), notice=notice)

    def save_as_scenario(self, seen: Conversation) -> str:
        """Gives the scenario's label."""
        scenario = scenario_from(seen.current.program, seen.current.language, seen.history)
        with speaking(seen.current.program.design.language):
            label = (
                guest_label(seen.listing)
                or seen.listing.title
                or trc("a scenario with no message", "Opening")
            )
        self._editor.change(seen.listing.design, lambda draft: draft.add("scenarios", label, **scenario))
        return label

    def _last_ending(self, design_id: str, key: Key) -> tuple[str, Record] | None:
        with suppress(UnreadableError):
            return self._store.last_ending(design_id, key)
        return None

    @contextmanager
    def _turn(self, seen: Conversation) -> Iterator[tuple[Runner, OfflineLanguage]]:
        """Give a runner at the end of `seen`, on the current design, and then save its new records."""
        compiled = self._compiled(seen.listing.design)
        _refuse_if_box_changed(compiled, seen.history.moment)
        records = _carried_to(compiled, seen.history.records)
        # If the log has grown, this turn will be dropped, so no model call is spent on it.
        is_open = self.length(seen.listing.id) == len(seen.log)
        runner = self._runner(compiled, records) if is_open else Runner(compiled.engine, records=records)
        yield runner, compiled.language
        if played := logged_on(compiled, runner.records[len(seen.log) :]):
            title = seen.listing.title or title_of(compiled, runner.records, skip=len(seen.log))
            if self._store.append(seen.listing.id, len(seen.log), played, title):
                self._last_turn = seen.listing.id, len(runner.records)

    def _runner(self, compiled: CompiledDesign, records: list[Record]) -> Runner:
        def decide(attempt: Attempt) -> kernel.Input | None:
            several = len(compiled.program.tools[attempt.capability].results) > 1
            if self.room_picks_outcomes and several:
                return None
            return attempt.likeliest() if self.likeliest_outcomes else _drawn(attempt)

        if (model := self._model_choice.model) is None:
            return Runner(compiled.engine, decide=decide, records=records)
        self.spoken = []
        consultation = Consultation(model, set(model.jobs))
        return LlmRunner(compiled.engine, {}, decide, records, consultation=consultation, spoken=self.spoken)


def _refuse_if_box_changed(compiled: CompiledDesign, moment: kernel.ConversationState) -> None:
    if not carry_over(compiled.program, moment).can_go_on:
        raise InputError(
            tr("The box where this conversation waits has changed. Replay it, or start a new one.")
        )


def _carried_to(compiled: CompiledDesign, records: list[Record]) -> list[Record]:
    *earlier, last = records
    return [*earlier, replace(last, moment=carry_over(compiled.program, last.moment).moment)]
