"""Shows: their beats, their captions and taking over."""

import re

import pytest

from designer.edits.rename import rename
from designer.i18n import speaking
from simulator.kernel.trace import Heard, Said
from simulator.presentation.captions import caption
from simulator.presentation.show import CLOSING, OPENING, Show, ShowPosition
from simulator.presentation.slides import goals_after
from tests.building import design


def messages(conversation):
    entries = conversation.history.entries
    return [number for number, entry in enumerate(entries) if isinstance(entry.happening, Heard | Said)]


def show_of(workspace, sample, *scenarios):
    design_id = workspace.designs.open_sample(next(s for s in workspace.designs.samples() if s.id == sample))
    names = scenarios or workspace.designs.open(design_id).design.scenarios
    show = Show(workspace, design_id, list(names), messages)
    show.go_to(ShowPosition())
    return show


def captions(show, scenario=0):
    show.go_to(ShowPosition(scenario))
    return [caption(show.conversation, slide) for slide in show.slides]


def test_each_step_has_a_plain_caption(workspace):
    assert captions(show_of(workspace, "dispute_first_draft", "outage")) == [
        "The agent asks, and waits for the customer to answer.",
        "The agent notes “Order number”.",
        "There is no need to ask, so the agent skips “Ask for the order”.",
        "Behind the scenes, “Find the order” reports: No answer in time. "
        "Nobody has decided yet what the agent does next.",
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
        ("meeting_room", "contradiction", "The agent checks with the customer before it changes “People”."),
        ("meeting_room", "three_alexes", "More than one “Colleague to invite” would fit."),
        ("dispute", "anger", "The agent hears the customer out. So it takes the path “Angry”."),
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
    for name in ("outage", "complaint"):
        workspace.editor.change(show.design_id, lambda draft, name=name: draft.put(("scenarios", name), None))
    show.skip_the_removed()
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
    places, show.shows_workings = [], True
    show.back()
    show.back()
    assert show.position == OPENING
    for move in [*[show.forward] * 6, show.back]:
        move()
        places.append((show.position.scenario, show.position.slide))
    assert places == [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 0), (0, 4)]
    show.play_or_pause()
    for _ in range(30):
        show.forward()
    assert (show.position, show.playing) == (CLOSING, False)
    show.back()
    assert show.position == ShowPosition(1, len(show.slides))


def test_a_live_show_lies_between_the_charter_and_the_business_case(workspace):
    show, places = Show(workspace, "any", [], messages), []
    for move in [show.forward] * 3 + [show.back] * 2:
        move()
        places.append(show.position)
    assert places == [ShowPosition(), CLOSING, CLOSING, ShowPosition(), OPENING]


def test_without_the_workings_a_silent_step_is_skipped_unless_it_has_a_caption(workspace):
    show = show_of(workspace, "dispute_first_draft", "outage")
    assert show.stops == [0, 1, 4]
    show.write_caption(ShowPosition(0, 3), " It is down. ")
    assert (show.stops, show.own_captions) == ([0, 1, 3, 4], {3: "It is down."})
    show.write_caption(ShowPosition(0, 3), "")
    assert "captions" not in workspace.designs.open(show.design_id).design.document()["scenarios"]["outage"]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (["hello", "one moment please", "Dr Patel", "yes"], "Dr Patel"),
        (["hi there", "I'd like Dr Green", "yes"], "I'd like Dr Green"),
    ],
)
def test_a_caption_keeps_its_step_through_edits_of_the_script_and_a_rename(workspace, script, message):
    design_id = workspace.designs.add(
        design("""
        variables: {doctor: {type: choice, options: [Dr Patel, Dr Green]}}
        flow:
          states:
            greet: {kind: ask, say: Hello, next: [{to: who}]}
            who: {kind: ask, collect: [doctor], say: "Who?", next: [{to: sure}]}
            sure: {kind: ask, say: "Sure?", next: [{to: done}]}
            done: {kind: end, say: Booked}
        scenarios: {books: {script: [{user: hello}, {user: Dr Patel}, {user: "yes"}]}}
        """)
    )
    show = Show(workspace, design_id, ["books"], messages)
    for slide, text in {3: "Picks", 4: "Checks", 7: "The end"}.items():
        show.write_caption(ShowPosition(0, slide), text)

    def edit(draft):
        rename(draft, "states", "who", "which")
        draft.put(("scenarios", "books", "script"), [{"user": line} for line in script])

    workspace.editor.change(design_id, edit)
    (show := Show(workspace, design_id, ["books"], messages)).forward()
    entries = show.conversation.history.entries
    texts = [entries[min(set(messages(show.conversation)) & {*range(s.start, s.end)})] for s in show.slides]
    steps = [*(entry.happening.text for entry in texts), "(ending)"]
    found = {text: steps[slide] for slide, text in show.own_captions.items()}
    assert found == {"Picks": message, "Checks": "Sure?", "The end": "(ending)"}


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
