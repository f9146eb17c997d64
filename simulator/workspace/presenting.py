"""A show: scenarios played beat by beat, one after another."""

import sys
from collections.abc import Container
from dataclasses import dataclass
from itertools import compress

from designer.errors import InputError
from designer.translation import tr
from simulator.beats import Beat, beats_of, turn_at
from simulator.workspace.conversation import Conversation
from simulator.workspace.playing import Stage


@dataclass(frozen=True)
class Cue:
    """A place in a show. The beat after a scenario's last is its ending."""

    scenario: int = 0
    beat: int = 0


class Show:
    def __init__(self, stage: Stage, design_id: str, scenarios: list[str]) -> None:
        self._stage, self.design_id, self.scenarios = stage, design_id, scenarios
        self.cue, self.playing = Cue(), False
        # Each is played once, so an edit in another browser does not change a show half-way.
        self._played: dict[str, tuple[Conversation, list[Beat]]] = {}

    @property
    def conversation(self) -> Conversation:
        return self._play(self.cue.scenario)[0]

    @property
    def beats(self) -> list[Beat]:
        return self._play(self.cue.scenario)[1]

    @property
    def beat(self) -> Beat:
        return self.beats[min(self.cue.beat, len(self.beats) - 1)]

    @property
    def is_at_an_ending(self) -> bool:
        return self.cue.beat == len(self.beats)

    @property
    def is_over(self) -> bool:
        return self.is_at_an_ending and self.cue.scenario == len(self.scenarios) - 1

    def go_to(self, cue: Cue) -> None:
        scenario = min(cue.scenario, len(self.scenarios) - 1)
        self.cue = Cue(scenario, min(cue.beat, len(self._play(scenario)[1])))

    def forward(self) -> None:
        scenario, beat = self.cue.scenario, self.cue.beat
        if not self.is_over:
            self.go_to(Cue(scenario + 1) if self.is_at_an_ending else Cue(scenario, beat + 1))
        self.playing = self.playing and not self.is_over

    def back(self) -> None:
        scenario, beat, self.playing = self.cue.scenario, self.cue.beat, False
        if beat or scenario:
            self.go_to(Cue(scenario, beat - 1) if beat else Cue(scenario - 1, sys.maxsize))

    def play_or_pause(self) -> None:
        self.playing = not self.playing
        if self.is_over:
            self.go_to(Cue())

    def skip_the_removed(self, existing: Container[str]) -> None:
        """A scenario that has been played stays in the show, whatever has become of it."""
        kept = [name in existing or name in self._played for name in self.scenarios]
        self.cue = Cue(sum(kept[: self.cue.scenario]), self.cue.beat)
        self.scenarios = list(compress(self.scenarios, kept))

    def take_over(self) -> str:
        """A branch for someone to go on with. The scenario is left as it is."""
        self.playing = False
        turn = turn_at(self.conversation.history, self.beat)
        if turn is None:
            raise InputError(tr("This conversation ends before the user can say anything."))
        return self._stage.rewind(self.conversation, turn)

    def _play(self, scenario: int) -> tuple[Conversation, list[Beat]]:
        name = self.scenarios[scenario]
        if name not in self._played:
            played, _ = self._stage.play_scenario(self.design_id, name)
            conversation = self._stage.open(played)
            self._played[name] = conversation, beats_of(conversation.history)
        return self._played[name]
