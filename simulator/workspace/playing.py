"""Live conversations: answering, rewinding, fixing and replaying them. Each step is saved as it happens."""

import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from decimal import Decimal

from designer.edits.flow import teach
from designer.errors import InputError
from designer.model import Design
from designer.model.scenarios import Persona
from designer.store import DesignStore, UnreadableError
from designer.translation import speaking, tr, trc
from simulator import kernel
from simulator.history import History, Record, Secrets
from simulator.kernel.carrying import carry_over
from simulator.kernel.happenings import Entered, Heard, Said
from simulator.kernel.questions import Attempt
from simulator.language import OfflineLanguage
from simulator.language.llm import Consultation
from simulator.narratives import Remedy, make_remedy
from simulator.review import Trial
from simulator.runs import (
    AssistedPlayer,
    Comparison,
    Line,
    Player,
    ScenarioResult,
    compare_message,
    replay,
    run_scenario,
    scenario_from,
)
from simulator.runs.assisted import with_taught_intent
from simulator.runs.replaying import play_answers
from simulator.store import ConversationStore, Heading, Key, Logged, Thumb
from simulator.workspace.behaviours import Behaviour, behaviour_from, behaviour_of
from simulator.workspace.conversation import Conversation
from simulator.workspace.editing import Editor
from simulator.workspace.memory import starting_values
from simulator.workspace.models import ModelDesk
from simulator.workspace.operating import read_override

_TITLE_LENGTH, _REASON_LENGTH = 60, 500
# How many conversations stay in memory, beside those that were opened last.
_EARLIER_KEPT = 8


def draw(attempt: Attempt) -> kernel.Answer:
    if not attempt.odds:
        return kernel.NoOutcome()
    return kernel.ToolResult(random.choices(list(attempt.odds), list(map(float, attempt.odds.values())))[0])


class Stage:
    """An answer goes to the conversation as it was seen. If that has moved on meanwhile, it is dropped."""

    def __init__(
        self, designs: DesignStore, store: ConversationStore, editor: Editor, models: ModelDesk, actor: str
    ) -> None:
        self._designs, self._store, self._editor = designs, store, editor
        self._models, self._actor = models, actor
        self._opened: dict[str, Conversation] = {}
        # Otherwise tool outcomes are drawn by weight.
        self.room_picks_outcomes = False
        # The lines of a turn that a model is still working on.
        self.spoken: list[Line] = []

    def past(self, design_id: str) -> list[Heading]:
        return self._store.headings(design_id)

    def length(self, conversation_id: str) -> int:
        return self._store.heading(conversation_id).records

    def open(self, conversation_id: str) -> Conversation:
        heading = self._store.heading(conversation_id)
        opened = self._brought_up_to_date(heading, self._behaviour(heading.design))
        self._keep([opened])
        return opened

    def open_all(self, headings: list[Heading]) -> list[Conversation]:
        """Those that can be read."""
        current = {design: self._behaviour(design) for design in {heading.design for heading in headings}}
        opened = []
        for heading in headings:
            with suppress(UnreadableError):
                opened.append(self._brought_up_to_date(heading, current[heading.design]))
        self._keep(opened)
        return opened

    def _brought_up_to_date(self, heading: Heading, current: Behaviour) -> Conversation:
        """A log only grows, so what was read last time need not be read again."""
        known = self._opened.get(heading.id) or Conversation(heading, [], {}, current)
        more = self._store.log(heading.id, skip=len(known.log)) if len(known.log) < heading.records else []
        return known.continued(heading, more, self._store.thumbs(heading.id), current)

    def _keep(self, opened: list[Conversation]) -> None:
        latest = {each.heading.id: each for each in opened}
        earlier = [pair for pair in self._opened.items() if pair[0] not in latest]
        self._opened = dict(earlier[-_EARLIER_KEPT:]) | latest

    def start(self, design_id: str, key: Key | None = None) -> str:
        """It has what the key's last live conversation to end left to remember."""
        behaviour = self._behaviour(design_id)
        key = key or Key(self._actor, behaviour.program.design.settings.channel)
        if not key.user.strip():
            raise InputError(tr("Give the user a name."))
        ending = self._last_ending(design_id, key)
        player = self._player(behaviour, [])
        player.start(starting_values(behaviour.program, key.channel, ending[1].moment if ending else None))
        return self._create(Heading(design_id, key.user, task=key.task), behaviour, player.records)

    def start_again(self, seen: Conversation) -> str:
        """For the same key. One on the design's usual channel follows it, if that has been changed."""
        key, design = seen.heading.key, seen.current.program.design
        if seen.heading.guest:
            key = replace(key, user=self._actor)
        scripted = seen.heading.origin != "live" and seen.heading.parent is None
        if scripted or key.channel == seen.program_at(0).design.settings.channel:
            key = replace(key, channel=design.settings.channel)
        return self.start(seen.heading.design, key)

    def resume_or_start(self, design_id: str, key: Key | None = None) -> str:
        """The room's latest conversation, or a key's own, unless it is outdated with nothing said in it."""
        past = [
            h for h in self.past(design_id) if ((h.key, h.origin) == (key, "live") if key else not h.guest)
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
        with self._turn(seen) as (player, language):
            order = read_override(player.engine.program.design, text)
            player.give(order or replace(player.hear(language, text), attachment=attachment, speech=speech))

    def answer(self, seen: Conversation, answer: kernel.Answer) -> str | None:
        """Gives the id of a branch, if the answer had to go to one."""
        if isinstance(answer, kernel.OperatorReply) and not answer.text.strip():
            raise InputError(tr("Type the operator's reply first."))
        branch = self.rewind(seen, len(seen.log) - 1) if self._would_spoil_memory(seen, answer) else None
        with self._turn(self.open(branch) if branch else seen) as (player, _):
            player.give(answer)
        return branch

    def _would_spoil_memory(self, seen: Conversation, answer: kernel.Answer) -> bool:
        """Coming back as someone else, or to a conversation after which the user has finished another."""
        if not isinstance(answer, kernel.ComeBack) or seen.heading.origin != "live":
            return False
        ending = self._last_ending(seen.heading.design, seen.heading.key)
        return answer.someone_else or (ending is not None and ending[0] != seen.heading.id)

    def draw_outcome(self, seen: Conversation) -> None:
        with self._turn(seen) as (player, _):
            if attempt := kernel.open_attempt(player.engine.program, player.moment):
                player.give(draw(attempt))

    def let_persona_speak(self, seen: Conversation, who: str) -> None:
        """`who` is one of the design's personas, or a description of a customer."""
        persona = self._designs.get(seen.heading.design).design.personas.get(who) or Persona(note=who)
        with self._turn(seen) as (player, language):
            if not isinstance(player, AssistedPlayer) or "customer" not in player.consultation.jobs:
                raise InputError(tr("To have the customer played, choose a model and switch that job on."))
            player.speak_as(language, persona.model_copy(update={"label": persona.label or who}))

    def correct(self, seen: Conversation, record: int, intent: str) -> str:
        """Make a message an example of the intent that was meant, and play its turn again in a new branch."""
        message = seen.history.records[record].answer
        if not isinstance(message, kernel.Message) or not message.text:
            raise InputError(tr("Only a typed message can be corrected."))
        text = message.text
        if seen.secrets.text(text) != text:
            raise InputError(tr("That message holds a secret, so it cannot become an example."))
        self._editor.change(seen.heading.design, lambda draft: teach(draft, intent, text))
        branch = self.open(self.rewind(seen, record - 1))
        with self._turn(branch) as (player, language):
            offline = language.understand(text, player.moment)
            meaning = with_taught_intent(message.meaning, offline) if message.source == "llm" else offline
            player.give(replace(message, meaning=meaning))
        return branch.heading.id

    def compare_with_model(self, seen: Conversation) -> list[Comparison]:
        if self._models.model is None:
            raise InputError(tr("Choose a model first."))
        model = self._models.settings
        records, comparisons = seen.history.records, []
        consultation = Consultation(model, {"understand"})
        for number, record in enumerate(records):
            if isinstance(record.answer, kernel.Message) and record.answer.text:
                then = behaviour_from(seen.log[number].behaviour)
                before = _carried_to(then, records[:number])
                comparisons.append(
                    compare_message(then.program, then.language, consultation, before, record.answer)
                )
        return comparisons

    def rewind(self, seen: Conversation, record: int) -> str:
        """A new conversation that stands where this one did after that record. The first one is kept."""
        log = seen.log[: record + 1]
        heading = _branch(seen, "rewind")
        return self._store.create(heading, log, _title(seen.current, [logged.record for logged in log]))

    def replay(self, seen: Conversation) -> str:
        behaviour = self._behaviour(seen.heading.design)
        records = replay(behaviour.engine, behaviour.language, seen.history)
        return self._create(_branch(seen, "replay"), behaviour, records)

    def fix_and_replay(
        self, seen: Conversation, remedy: Remedy, target: str = "", everywhere: bool = False
    ) -> str:
        self._editor.change(seen.heading.design, lambda draft: make_remedy(draft, remedy, target, everywhere))
        return self.replay(seen)

    def rate(self, seen: Conversation, entry: int, good: bool, reason: str = "") -> None:
        """`entry` is the reply's place, which pins the thumb to its step and to the decision behind it."""
        if not any(isinstance(e.happening, Said | Entered) for e in seen.history.entries[entry : entry + 1]):
            raise InputError(tr("Only a reply can be given a thumb."))
        thumb = Thumb(good, seen.secrets.text(reason.strip())[:_REASON_LENGTH])
        self._store.set_thumb(seen.heading.id, entry, self._actor, thumb)

    def unrate(self, seen: Conversation, entry: int) -> None:
        self._store.set_thumb(seen.heading.id, entry, self._actor, None)

    def save_as_scenario(self, seen: Conversation) -> str:
        """Gives the scenario's label."""
        scenario = scenario_from(seen.current.program, seen.current.language, seen.history)
        with speaking(seen.current.program.design.language):
            label = seen.heading.title or trc("a scenario with no message", "Opening")
        self._editor.change(seen.heading.design, lambda draft: draft.add("scenarios", label, **scenario))
        return label

    def play_scenario(self, design_id: str, scenario_id: str) -> tuple[str, ScenarioResult]:
        """The conversation that it made, and how that compares with what the scenario expects."""
        design = self._designs.get(design_id).design
        if scenario_id not in design.scenarios:
            raise InputError(tr("That scenario has been removed."))
        behaviour = behaviour_of(design)
        result = run_scenario(behaviour.engine, behaviour.language, design.scenarios[scenario_id])
        heading = Heading(design_id, self._actor, "scenario")
        title = design.label_of("scenarios", scenario_id)
        texts = {id(each): behaviour_of(each).text for each in {id(d): d for d in result.designs}.values()}
        log = [
            Logged(r, texts[id(each)]) for r, each in zip(result.history.records, result.designs, strict=True)
        ]
        return self._store.create(heading, log, title), result

    def play_trial(self, design_id: str, trial: Trial) -> str:
        """A conversation that Review ran, for the room to watch."""
        design = self._designs.get(design_id).design
        behaviour = behaviour_of(design.model_copy(update={"rules": design.rules | trial.rules}))
        records = play_answers(behaviour.program, trial.answers or (), behaviour.engine)
        return self._create(Heading(design_id, self._actor, "review"), behaviour, records)

    def show(
        self, design_id: str, design: Design, records: list[Record], origin: str, title: str = ""
    ) -> str:
        """Keep a conversation that was played elsewhere, on that design, so that Play can open it."""
        behaviour = behaviour_of(design)
        heading = Heading(design_id, self._actor, origin)
        return self._store.create(heading, _logged(behaviour, records), title or _title(behaviour, records))

    def _last_ending(self, design_id: str, key: Key) -> tuple[str, Record] | None:
        with suppress(UnreadableError):
            return self._store.last_ending(design_id, key)
        return None

    def _behaviour(self, design_id: str) -> Behaviour:
        return behaviour_of(self._designs.get(design_id).design)

    @contextmanager
    def _turn(self, seen: Conversation) -> Iterator[tuple[Player, OfflineLanguage]]:
        """Go on from the conversation as it was seen, under the design as it is now, and save the result."""
        behaviour = self._behaviour(seen.heading.design)
        if not carry_over(behaviour.program, seen.history.moment).can_go_on:
            raise InputError(
                tr("The box where this conversation waits has changed. Replay it, or start a new one.")
            )
        if self._store.heading(seen.heading.id).records != len(seen.log):
            # A model's answers to a question that is closed would be paid for and thrown away.
            player = Player(behaviour.engine, records=_carried_to(behaviour, seen.history.records))
        else:
            player = self._player(behaviour, _carried_to(behaviour, seen.history.records))
        yield player, behaviour.language
        if played := _logged(behaviour, player.records[len(seen.log) :]):
            title = seen.heading.title or _title(behaviour, player.records, skip=len(seen.log))
            self._store.append(seen.heading.id, len(seen.log), played, title)

    def _player(self, behaviour: Behaviour, records: list[Record]) -> Player:
        def decide(attempt: Attempt) -> kernel.Answer | None:
            several = len(behaviour.program.tools[attempt.capability].results) > 1
            return None if self.room_picks_outcomes and several else draw(attempt)

        if (model := self._models.model) is None:
            return Player(behaviour.engine, decide=decide, records=records)
        self.spoken = []
        consultation = Consultation(model, set(model.jobs))
        return AssistedPlayer(
            behaviour.engine, {}, decide, records, consultation=consultation, spoken=self.spoken
        )

    def _create(self, heading: Heading, behaviour: Behaviour, records: list[Record]) -> str:
        return self._store.create(heading, _logged(behaviour, records), _title(behaviour, records))


def _branch(seen: Conversation, origin: str) -> Heading:
    return replace(seen.heading, origin=origin, parent=seen.heading.id)


def _carried_to(behaviour: Behaviour, records: list[Record]) -> list[Record]:
    return [
        *records[:-1],
        replace(records[-1], moment=carry_over(behaviour.program, records[-1].moment).moment),
    ]


def _logged(behaviour: Behaviour, records: list[Record]) -> list[Logged]:
    return [Logged(record, behaviour.text) for record in records]


def _title(behaviour: Behaviour, records: list[Record], skip: int = 0) -> str:
    """The first thing that the user said."""
    heard = (each.text for record in records[skip:] for each in record.happenings if isinstance(each, Heard))
    first = next(filter(None, heard), "")
    return first and Secrets(behaviour.program, History(records)).text(first)[:_TITLE_LENGTH]
