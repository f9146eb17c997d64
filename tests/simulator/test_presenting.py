"""Shows: their beats, their captions and taking over."""

import re

import pytest

from designer.translation import speaking
from simulator.beats import caption, goals_after
from simulator.kernel.happenings import Heard
from simulator.workspace.presenting import Cue, Show


def show_of(workspace, sample, *scenarios):
    design_id = workspace.library.open_sample(next(s for s in workspace.library.samples() if s.id == sample))
    names = scenarios or workspace.library.open(design_id).design.scenarios
    return Show(workspace.stage, design_id, list(names))


def captions(show, scenario=0):
    show.go_to(Cue(scenario))
    played = show.conversation
    return [caption(played.program_at(beat.record), played.history, beat) for beat in show.beats]


def test_each_step_has_a_plain_caption(workspace):
    assert captions(show_of(workspace, "dispute_first_draft", "outage")) == [
        "At “Greet”, the agent waits for the user's answer.",
        "The agent understands this as “Claims for a bad order”. It notes “Order number”.",
        "The agent passes “Ask for the order” without asking.",
        "The agent uses “Find the order”, and gets “No answer in time”. The design has no way on from here.",
    ]


@pytest.mark.parametrize("sample", ["permit_zh", "order_tracking", "meeting_room"])
def test_no_beat_is_without_a_caption(workspace, sample):
    show = show_of(workspace, sample)
    assert all(words for scenario in range(len(show.scenarios)) for words in captions(show, scenario))


def test_captions_of_a_chinese_design_hold_no_english(workspace):
    show = show_of(workspace, "permit_zh")
    with speaking("zh"):
        told = [words for scenario in range(len(show.scenarios)) for words in captions(show, scenario)]
    assert [words for words in told if re.search("[a-z]{3}", words)] == []


def test_a_goal_is_not_shown_as_met_before_the_step_that_meets_it(workspace):
    show = show_of(workspace, "dispute_first_draft", "happy_path")
    met = [goals_after(show.conversation.history, beat)["facts"] == "met" for beat in show.beats]
    assert "Find the order" in captions(show)[met.index(True)]


def test_stepping_crosses_scenarios_and_stops_at_both_ends(workspace):
    show = show_of(workspace, "dispute_first_draft", "outage", "complaint")
    places = []
    for move in [show.back, *[show.forward] * 5, show.back]:
        move()
        places.append((show.cue.scenario, show.cue.beat))
    assert places == [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 0), (0, 4)]
    show.play_or_pause()
    for _ in range(30):
        show.forward()
    assert (show.cue, show.is_over, show.playing) == (Cue(1, len(show.beats)), True, False)


def test_one_can_take_over_at_every_beat_and_the_scenario_stays_as_it_was(workspace):
    show = show_of(workspace, "dispute_first_draft", "happy_path")
    before, said = show.conversation, []
    for beat in range(len(show.beats) + 1):
        show.go_to(Cue(0, beat))
        branch = workspace.stage.open(show.take_over())
        assert branch.history.moment.awaiting == "message"
        said.append(len(branch.history.all(Heard)))
        workspace.stage.say(branch, "I want to complain")
    assert (said == sorted(said), set(said)) == (True, {0, 1, 2, 3})
    assert workspace.stage.open(before.heading.id).log == before.log
