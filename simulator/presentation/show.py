"""A slide show: the charter, then scenarios slide by slide or a live conversation, then the business case."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import compress

from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from designer.model.scenarios import Caption
from simulator.presentation.own_captions import anchors_of, placed, write_caption
from simulator.presentation.slides import Slide, slides_of, turn_at
from simulator.workspace import Conversation, Workspace


@dataclass(frozen=True)
class ShowPosition:
    """A position in a show. The index after a scenario's last slide is its ending."""

    scenario: int = 0
    slide: int = 0


OPENING, CLOSING = ShowPosition(-1), ShowPosition(sys.maxsize)


@dataclass(frozen=True)
class _Played:
    conversation: Conversation
    slides: list[Slide]
    anchors: list[Caption]
    # The slides in which the customer sees something happen.
    visible: set[int]


class Show:
    def __init__(
        self,
        workspace: Workspace,
        design_id: str,
        scenarios: list[str],
        visible_entries: Callable[[Conversation], Iterable[int]],
    ) -> None:
        """With no scenarios, a live conversation takes their place."""
        self._workspace, self._visible_entries = workspace, visible_entries
        self.design_id, self.scenarios = design_id, scenarios
        self.position, self.playing, self.shows_workings = OPENING, False, False
        # Each is played once, so an edit in another browser does not change a show half-way.
        self._played: dict[str, _Played] = {}

    @property
    def is_in_a_scenario(self) -> bool:
        return 0 <= self.position.scenario < len(self.scenarios)

    @property
    def conversation(self) -> Conversation:
        return self._scenario(self.position.scenario).conversation

    @property
    def slides(self) -> list[Slide]:
        return self._scenario(self.position.scenario).slides

    @property
    def slide(self) -> Slide:
        return self.slides[min(self.position.slide, len(self.slides) - 1)]

    @property
    def is_at_an_ending(self) -> bool:
        return self.is_in_a_scenario and self.position.slide == len(self.slides)

    @property
    def stops(self) -> list[int]:
        """This scenario's slides and ending. Without the workings, only those with something to see."""
        played = self._scenario(self.position.scenario)
        ending = len(played.slides)
        chosen = range(ending) if self.shows_workings else played.visible | self.own_captions.keys()
        return sorted({*chosen, ending})

    @property
    def own_captions(self) -> dict[int, str]:
        """What the presenter has written for this scenario, by slide."""
        scenario = self._design().scenarios.get(self.scenarios[self.position.scenario])
        captions = scenario.captions if scenario else []
        places = placed(captions, self._scenario(self.position.scenario).anchors)
        return {slide: captions[number].text for slide, number in places.items()}

    def write_caption(self, position: ShowPosition, text: str) -> None:
        name, anchors = self.scenarios[position.scenario], self._scenario(position.scenario).anchors
        self._workspace.editor.change(
            self.design_id, lambda draft: write_caption(draft, name, anchors, position.slide, text)
        )

    def go_to(self, position: ShowPosition) -> None:
        if position.scenario < 0:
            self.position = OPENING
        elif position.scenario >= max(len(self.scenarios), 1):
            self.position = CLOSING
        else:
            last = len(self._scenario(position.scenario).slides) if self.scenarios else 0
            self.position = ShowPosition(position.scenario, min(position.slide, last))

    def forward(self) -> None:
        if self.is_in_a_scenario and not self.is_at_an_ending:
            later = min(stop for stop in self.stops if stop > self.position.slide)
            self.go_to(ShowPosition(self.position.scenario, later))
        else:
            self.go_to(ShowPosition(self.position.scenario + 1))
            if self.is_in_a_scenario:
                self.go_to(ShowPosition(self.position.scenario, self.stops[0]))
        self.playing = self.playing and self.is_in_a_scenario

    def back(self) -> None:
        scenario, self.playing = min(self.position.scenario, max(len(self.scenarios), 1)), False
        earlier = [stop for stop in self.stops if stop < self.position.slide] if self.is_in_a_scenario else []
        self.go_to(
            ShowPosition(scenario, earlier[-1]) if earlier else ShowPosition(scenario - 1, sys.maxsize)
        )

    def play_or_pause(self) -> None:
        self.playing = not self.playing and bool(self.scenarios)
        if self.playing and self.position == CLOSING:
            self.position = OPENING

    def skip_the_removed(self) -> None:
        """Drop deleted scenarios from the show, except those that have already been played."""
        existing = self._design().scenarios
        kept = [name in existing or name in self._played for name in self.scenarios]
        if self.is_in_a_scenario:
            self.position = ShowPosition(sum(kept[: self.position.scenario]), self.position.slide)
        self.scenarios = list(compress(self.scenarios, kept))

    def take_over(self) -> str:
        """Branch the scenario at the current slide for someone to continue, and give the branch's id."""
        self.playing = False
        turn = turn_at(self.conversation.history, self.slide)
        if turn is None:
            raise InputError(tr("This conversation ends before the user can say anything."))
        return self._workspace.play.rewind(self.conversation, turn)

    def _design(self) -> Design:
        return self._workspace.designs.open(self.design_id).design

    def _scenario(self, scenario: int) -> _Played:
        name, play = self.scenarios[scenario], self._workspace.play
        if name not in self._played:
            conversation = play.open(play.play_scenario(self.design_id, name)[0])
            slides, seen = slides_of(conversation.history), set(self._visible_entries(conversation))
            visible = {n for n, each in enumerate(slides) if not seen.isdisjoint(range(each.start, each.end))}
            self._played[name] = _Played(conversation, slides, anchors_of(conversation, slides), visible)
        return self._played[name]
