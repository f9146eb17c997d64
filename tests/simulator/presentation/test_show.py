"""Shows: their beats, their captions and taking over."""

import re

import pytest

from designer.i18n import speaking
from simulator.kernel.trace import Heard
from simulator.presentation.captions import caption
from simulator.presentation.show import Show, ShowPosition
from simulator.presentation.slides import goals_after


def show_of(workspace, sample, *scenarios):
    design_id = workspace.designs.open_sample(next(s for s in workspace.designs.samples() if s.id == sample))
    names = scenarios or workspace.designs.open(design_id).design.scenarios
    return Show(workspace.play, design_id, list(names))


def captions(show, scenario=0):
    show.go_to(ShowPosition(scenario))
    return [caption(show.conversation, slide) for slide in show.slides]


def test_each_step_has_a_plain_caption(workspace):
    assert captions(show_of(workspace, "dispute_first_draft", "outage")) == [
        "At “Greet”, the agent waits for the user's answer.",
        "The agent notes “Order number”.",
        "The agent passes “Ask for the order” without asking.",
        "The agent uses “Find the order”, and gets “No answer in time”. The design has no way on from here.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("sample", ["permit_zh", "order_tracking", "meeting_room"])
def test_every_beat_has_a_caption_that_the_screen_can_hold(workspace, sample):
    show = show_of(workspace, sample)
    told = [words for scenario in range(len(show.scenarios)) for words in captions(show, scenario)]
    assert [words for words in told if not 0 < len(words) < 350] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("sample", "scenario", "words"),
    [
        ("meeting_room", "contradiction", "The agent checks with the user before it changes “People”."),
        ("meeting_room", "three_alexes", "More than one “Colleague to invite” would fit."),
        ("dispute", "anger", "The agent hears the user out. It follows the arrow “Angry”."),
        ("order_tracking", "on_time", "The agent plans 9 steps. 9 tools do their work"),
    ],
)
def test_a_caption_does_not_make_good_work_look_like_a_failure(workspace, sample, scenario, words):
    told = " ".join(captions(show_of(workspace, sample, scenario)))
    assert words in told
    assert "finds nothing" not in told


def test_an_intent_that_led_nowhere_is_left_out(workspace):
    assert "The agent notes “Email”." in captions(show_of(workspace, "sign_up", "signs_up"))


def test_a_show_outlasts_the_removal_of_its_scenarios(workspace):
    show = show_of(workspace, "dispute_first_draft", "outage", "complaint", "happy_path")
    show.go_to(ShowPosition(0, 99))
    on_screen = show.conversation
    show.skip_the_removed({"happy_path"})
    assert show.conversation is on_screen
    show.forward()
    assert (show.scenarios, show.position) == (["outage", "happy_path"], ShowPosition(1, 0))


def test_captions_of_a_chinese_design_hold_no_english(workspace):
    show = show_of(workspace, "permit_zh")
    with speaking("zh"):
        told = [words for scenario in range(len(show.scenarios)) for words in captions(show, scenario)]
    assert [words for words in told if re.search("[a-z]{3}", words)] == []


def test_a_goal_is_not_shown_as_met_before_the_step_that_meets_it(workspace):
    show = show_of(workspace, "dispute_first_draft", "happy_path")
    met = [goals_after(show.conversation.history, slide)["facts"] == "met" for slide in show.slides]
    assert "Find the order" in captions(show)[met.index(True)]


def test_stepping_crosses_scenarios_and_stops_at_both_ends(workspace):
    show = show_of(workspace, "dispute_first_draft", "outage", "complaint")
    places = []
    for move in [show.back, *[show.forward] * 5, show.back]:
        move()
        places.append((show.position.scenario, show.position.slide))
    assert places == [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 0), (0, 4)]
    show.play_or_pause()
    for _ in range(30):
        show.forward()
    assert (show.position, show.is_over, show.playing) == (ShowPosition(1, len(show.slides)), True, False)


def test_one_can_take_over_at_every_beat_and_the_scenario_stays_as_it_was(workspace):
    show = show_of(workspace, "dispute_first_draft", "happy_path")
    before, said = show.conversation, []
    for slide in range(len(show.slides) + 1):
        show.go_to(ShowPosition(0, slide))
        branch = workspace.play.open(show.take_over())
        assert branch.history.moment.awaiting == "message"
        said.append(len(branch.history.all(Heard)))
        workspace.play.say(branch, "I want to complain")
    assert (said == sorted(said), set(said)) == (True, {0, 1, 2, 3})
    assert workspace.play.open(before.listing.id).log == before.log
