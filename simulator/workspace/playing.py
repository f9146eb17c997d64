"""Live conversations: answering, rewinding, fixing and replaying them. Each step is saved as it happens."""

import random
from dataclasses import replace

from designer.errors import InputError
from designer.store import DesignStore
from simulator import kernel
from simulator.history import History, Record, Secrets
from simulator.kernel.happenings import Heard
from simulator.kernel.questions import Attempt
from simulator.narratives import Remedy, make_remedy
from simulator.runs import Player, hear, replay, run_scenario, scenario_from
from simulator.store import ConversationStore, Heading, Logged
from simulator.workspace.conversation import Behaviour, Conversation, behaviour_of
from simulator.workspace.editing import Editor

_TITLE_LENGTH = 60


def draw(attempt: Attempt) -> kernel.Answer:
    if not attempt.odds:
        return kernel.NoOutcome()
    return kernel.ToolResult(random.choices(list(attempt.odds), list(map(float, attempt.odds.values())))[0])


class Stage:
    """An answer goes to the conversation as it was seen. If that has moved on meanwhile, it is dropped."""

    def __init__(self, designs: DesignStore, store: ConversationStore, editor: Editor, actor: str) -> None:
        self._designs, self._store, self._editor, self._actor = designs, store, editor, actor
        self._last_read: tuple[str, list[Logged]] = ("", [])
        # Otherwise tool outcomes are drawn by weight.
        self.room_picks_outcomes = False

    def past(self, design_id: str) -> list[Heading]:
        return self._store.headings(design_id, self._actor)

    def open(self, conversation_id: str) -> Conversation:
        heading = self._store.heading(conversation_id)
        # A log only grows, so what was read before need not be read again.
        read_id, known = self._last_read
        known = known if read_id == conversation_id else []
        log = known + self._store.log(conversation_id, skip=len(known))
        self._last_read = conversation_id, log
        return Conversation(
            heading, log, self._store.objections(conversation_id), self._behaviour(heading.design)
        )

    def start(self, design_id: str) -> str:
        behaviour = self._behaviour(design_id)
        player = self._player(behaviour)
        player.start({})
        return self._create(Heading(design_id, self._actor), behaviour, player.records)

    def resume_or_start(self, design_id: str) -> str:
        """The latest conversation, unless the design has changed since and nothing was said in it."""
        for heading in self.past(design_id)[:1]:
            if heading.records > 1 or not self.open(heading.id).is_outdated:
                return heading.id
        return self.start(design_id)

    def say(self, seen: Conversation, text: str) -> None:
        conversation = self._now(seen)
        self.answer(seen, hear(conversation.current.language, text, conversation.carried.moment))

    def answer(self, seen: Conversation, answer: kernel.Answer) -> None:
        conversation = self._now(seen)
        behaviour = conversation.current
        player = self._player(behaviour)
        player.give(answer, at=conversation.carried.moment)
        title = _title(behaviour, [*seen.history.records, *player.records])
        self._store.append(seen.heading.id, len(seen.log), _logged(behaviour, player.records), title)

    def draw_outcome(self, seen: Conversation) -> None:
        conversation = self._now(seen)
        if attempt := kernel.open_attempt(conversation.current.program, conversation.carried.moment):
            self.answer(seen, draw(attempt))

    def rewind(self, seen: Conversation, record: int) -> str:
        """A new conversation that stands where this one did after that record. The first one is kept."""
        log = seen.log[: record + 1]
        heading = Heading(seen.heading.design, self._actor, "rewind", seen.heading.id)
        return self._store.create(heading, log, _title(seen.current, [logged.record for logged in log]))

    def replay(self, seen: Conversation) -> str:
        behaviour = self._behaviour(seen.heading.design)
        records = replay(behaviour.engine, behaviour.language, seen.history)
        return self._create(
            Heading(seen.heading.design, self._actor, "replay", seen.heading.id), behaviour, records
        )

    def fix_and_replay(
        self, seen: Conversation, remedy: Remedy, target: str = "", everywhere: bool = False
    ) -> str:
        self._editor.change(seen.heading.design, lambda draft: make_remedy(draft, remedy, target, everywhere))
        return self.replay(seen)

    def mark_wrong(self, seen: Conversation, entry: int, wrong: bool = True) -> None:
        self._store.set_objection(seen.heading.id, entry, self._actor, wrong)

    def save_as_scenario(self, seen: Conversation) -> str:
        """Gives the scenario's label."""
        scenario = scenario_from(seen.current.program, seen.current.language, seen.history)
        label = seen.heading.title or "Opening"
        self._editor.change(seen.heading.design, lambda draft: draft.add("scenarios", label, **scenario))
        return label

    def play_scenario(self, design_id: str, scenario_id: str) -> tuple[str, list[str]]:
        """The conversation that it made, and how that differs from what the scenario expects."""
        design = self._designs.get(design_id).design
        if scenario_id not in design.scenarios:
            raise InputError("That scenario has been removed.")
        behaviour = behaviour_of(design)
        result = run_scenario(behaviour.engine, behaviour.language, design.scenarios[scenario_id])
        heading = Heading(design_id, self._actor, "scenario")
        title = design.label_of("scenarios", scenario_id)
        return self._store.create(heading, _logged(behaviour, result.history.records), title), result.failures

    def _behaviour(self, design_id: str) -> Behaviour:
        return behaviour_of(self._designs.get(design_id).design)

    def _now(self, seen: Conversation) -> Conversation:
        """The conversation as it was seen, under the design as it is now."""
        conversation = replace(seen, current=self._behaviour(seen.heading.design))
        if not conversation.carried.can_go_on:
            raise InputError(
                "The box where this conversation waits has changed. Replay it, or start a new one."
            )
        return conversation

    def _player(self, behaviour: Behaviour) -> Player:
        def decide(attempt: Attempt) -> kernel.Answer | None:
            several = len(behaviour.program.tools[attempt.capability].results) > 1
            return None if self.room_picks_outcomes and several else draw(attempt)

        return Player(behaviour.engine, decide=decide)

    def _create(self, heading: Heading, behaviour: Behaviour, records: list[Record]) -> str:
        return self._store.create(heading, _logged(behaviour, records), _title(behaviour, records))


def _logged(behaviour: Behaviour, records: list[Record]) -> list[Logged]:
    return [Logged(record, behaviour.text) for record in records]


def _title(behaviour: Behaviour, records: list[Record]) -> str:
    """The first thing that the user said."""
    history = History(records)
    heard = (entry.happening.text for entry in history.entries if isinstance(entry.happening, Heard))
    return Secrets(behaviour.program, history).text(next(filter(None, heard), ""))[:_TITLE_LENGTH]
