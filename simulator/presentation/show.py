"""A slide show: scenarios played slide by slide, one after another."""

import sys
from collections.abc import Container
from dataclasses import dataclass
from itertools import compress

from designer.errors import InputError
from designer.i18n import tr
from simulator.presentation.slides import Slide, slides_of, turn_at
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.play import Play


@dataclass(frozen=True)
class ShowPosition:
    """A position in a show. The index after a scenario's last slide is its ending."""

    scenario: int = 0
    slide: int = 0


class Show:
    def __init__(self, play: Play, design_id: str, scenarios: list[str]) -> None:
        self._play, self.design_id, self.scenarios = play, design_id, scenarios
        self.position, self.playing = ShowPosition(), False
        # Each is played once, so an edit in another browser does not change a show half-way.
        self._played: dict[str, tuple[Conversation, list[Slide]]] = {}

    @property
    def conversation(self) -> Conversation:
        return self._played_scenario(self.position.scenario)[0]

    @property
    def slides(self) -> list[Slide]:
        return self._played_scenario(self.position.scenario)[1]

    @property
    def slide(self) -> Slide:
        return self.slides[min(self.position.slide, len(self.slides) - 1)]

    @property
    def is_at_an_ending(self) -> bool:
        return self.position.slide == len(self.slides)

    @property
    def is_over(self) -> bool:
        return self.is_at_an_ending and self.position.scenario == len(self.scenarios) - 1

    def go_to(self, position: ShowPosition) -> None:
        scenario = min(position.scenario, len(self.scenarios) - 1)
        self.position = ShowPosition(scenario, min(position.slide, len(self._played_scenario(scenario)[1])))

    def forward(self) -> None:
        scenario, slide = self.position.scenario, self.position.slide
        if not self.is_over:
            self.go_to(
                ShowPosition(scenario + 1) if self.is_at_an_ending else ShowPosition(scenario, slide + 1)
            )
        self.playing = self.playing and not self.is_over

    def back(self) -> None:
        scenario, slide, self.playing = self.position.scenario, self.position.slide, False
        if slide or scenario:
            self.go_to(
                ShowPosition(scenario, slide - 1) if slide else ShowPosition(scenario - 1, sys.maxsize)
            )

    def play_or_pause(self) -> None:
        self.playing = not self.playing
        if self.is_over:
            self.go_to(ShowPosition())

    def skip_the_removed(self, existing: Container[str]) -> None:
        """Drop deleted scenarios from the show, except those that have already been played."""
        kept = [name in existing or name in self._played for name in self.scenarios]
        self.position = ShowPosition(sum(kept[: self.position.scenario]), self.position.slide)
        self.scenarios = list(compress(self.scenarios, kept))

    def take_over(self) -> str:
        """Branch the scenario at the current slide for someone to continue, and give the branch's id."""
        self.playing = False
        turn = turn_at(self.conversation.history, self.slide)
        if turn is None:
            raise InputError(tr("This conversation ends before the user can say anything."))
        return self._play.rewind(self.conversation, turn)

    def _played_scenario(self, scenario: int) -> tuple[Conversation, list[Slide]]:
        name = self.scenarios[scenario]
        if name not in self._played:
            played, _ = self._play.play_scenario(self.design_id, name)
            conversation = self._play.open(played)
            self._played[name] = conversation, slides_of(conversation.history)
        return self._played[name]
