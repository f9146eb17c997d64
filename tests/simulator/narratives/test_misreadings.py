"""A failure that came from a misread message says so, and no other failure does."""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from designer.errors import InputError
from designer.model import Scenario
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Meaning, Message, Program
from simulator.narratives import Correction, narrate
from simulator.nlu import OfflineLanguage
from simulator.runner import Runner
from simulator.scenarios import run_scenario
from simulator.workspace.corrections import value_from
from tests.building import design, last_reply, play, talk

SHOP = """
    settings: {max_misses: 2}
    variables:
      city: {label: City, examples: [Los Gatos], prompt: Which city?}
      size: {label: Size, options: [small, large], prompt: Which size?}
      pin: {secret: true, pattern: '\\d{6}'}
    intents:
      refund: {label: Refund, examples: [I want my money back, refund my order]}
      find: {label: Find a shop, examples: [find a shop, where is your store]}
      complain: {label: Complain, examples: [I want to complain]}
    capabilities:
      search:
        inputs: [city]
        outcomes: {found: {when: "city in ['Los Gatos', 'York']"}, none: {kind: empty}}
    flow:
      states:
        hello: {kind: ask, say: How can I help?, next: [{event: refund, to: which}, {event: find, to: where}]}
        which: {kind: ask, collect: [size], next: [{to: done}]}
        where: {kind: ask, collect: [city], next: [{to: look}]}
        look: {kind: call, use: [search], next: [{event: empty, to: sorry}, {to: sure}]}
        sure: {kind: ask, say: Shall I book it?, next: [{to: done}]}
        sorry: {kind: end, outcome: failure, say: "Nothing in {city}."}
        done: {kind: end}
"""
FIND, REFUND, YES = (Message(Meaning(intent)) for intent in ("find", "refund", "affirm"))


def read(text, intent=None, source="offline", confidence=1, unsure=None, **values):
    """A typed message with a fixed reading, so that these tests outlive a better language layer."""
    return Message(Meaning(intent, (), values, None, Decimal(confidence), unsure or {}), text, source)


NOISE = read("Blorp zizzle")


def story_of(*messages, text=SHOP):
    program = Program(design(text))
    runner = Runner(KernelEngine(program))
    runner.start({})
    for message in messages:
        runner.give(message)
    return narrate(program, History(runner.records))


def test_a_value_that_was_cut_wrongly_is_told_first_and_fixed_first():
    said = "Please find me something in Los Gatos"
    story = story_of(FIND, read(said, city=said))
    assert (story.cause, story.state) == ("simulator", "where")
    assert story.sentences[0].text == (
        f"The user said “{said}”, which was read as City = “{said}”, "
        "but most likely meant City = “Los Gatos”."
    )
    assert story.sentences[-1].text == "With the right reading, the conversation goes on to “sure”."
    assert story.fix == f"Correct the reading of “{said}” to City = “Los Gatos”."
    assert [remedy.kind for remedy in story.remedies] == ["correct", "retarget"]


@pytest.mark.parametrize(
    ("messages", "cause", "meant"),
    [
        ([FIND, read("in Los Gatos", city="Los")], "simulator", Correction(2, None, {"city": "Los Gatos"})),
        ([read("refnud my odrer"), NOISE], "simulator", Correction(1, "refund")),
        ([NOISE, read("cash back", "refund", confidence="0.3")], "simulator", Correction(2, "refund")),
        ([REFUND, read("lagre please"), NOISE], "simulator", Correction(2, None, {"size": "large"})),
        ([read("refnud my order"), read("forget it", "quit")], "simulator", Correction(1, "refund")),
        ([read("refund my order", source="llm"), NOISE], "model", Correction(1, "refund")),
        (
            [REFUND, read("the large one", source="llm"), NOISE],
            "model",
            Correction(2, None, {"size": "large"}),
        ),
    ],
)
def test_each_kind_of_evidence_blames_the_reader(messages, cause, meant):
    story = story_of(*messages, text=SHOP + "      anywhere: [{event: quit, to: sorry}]\n")
    assert (story.cause, story.remedies[0].correction) == (cause, meant)


@pytest.mark.parametrize(
    "messages",
    [
        [NOISE, NOISE],
        [read("I want to complain", "complain")] * 2,
        [read("I want to compalin")] * 2,
        [read("I want my account closed")] * 2,
        [read("do not refund my order")] * 2,
        [replace(read("refnud my odrer"), source=None)] * 2,
        [replace(read("refund my order", "refund"), speech=Decimal("0.1"))] * 2,
        [REFUND, read("not large"), read("is it large?")],
        [REFUND, read("small or large"), NOISE],
        [FIND, read("in New York", city="New York")],
        [FIND, read("find me something in Paris", city="find me something in Paris")],
        [read("refnud my odrer"), FIND, read("Paris", city="Paris")],
    ],
)
def test_without_evidence_it_stays_the_designs(messages):
    story = story_of(*messages)
    assert story.cause == "design"
    assert "correct" not in [remedy.kind for remedy in story.remedies]


def test_a_misreading_that_changed_nothing_is_not_the_cause():
    by_chance = SHOP.replace("""{when: "city in ['Los Gatos', 'York']"}""", "{weight: 0}")
    assert (
        story_of(FIND, read("it is in Los Gatos", city="it is in Los Gatos"), text=by_chance).cause
        == "design"
    )


def test_an_unknown_case_shows_the_deciding_reading_and_offers_it_for_correction():
    story = story_of(read("find a shop", "find"), read("near Paris", city="near Paris"))
    assert "“near Paris” was read as City = “near Paris”." in story.summary
    assert (story.cause, story.reading) == ("design", Correction(2, None))
    assert story_of(FIND, Message(Meaning(values={"city": "Paris"}))).reading is None


def test_a_chinese_misreading_is_told_in_chinese():
    text = """
        language: zh
        variables: {city: {label: 城市, examples: [杭州]}}
        flow:
          states:
            问: {kind: ask, collect: [city], next: [{when: "city == '杭州'", to: 好}, {to: 没有}]}
            好: {kind: end}
            没有: {kind: end, outcome: failure}
    """
    story = story_of(read("我在杭州呢", city="我在杭州呢"), text=text)
    assert (story.cause, story.remedies[0].correction.values) == ("simulator", {"city": "杭州"})
    assert not re.search("[A-Za-z]", story.summary.replace("Tableread", ""))
    assert story_of(read("杭州湾新区", city="杭州湾新区"), text=text).cause == "design"


class Misreader(OfflineLanguage):
    def __init__(self, program, readings):
        super().__init__(program)
        self.readings = {message.text: message.meaning for message in readings}

    def understand(self, text, moment):
        return self.readings[text]


def scenario_story(readings, expect, text=SHOP):
    program = Program(design(text))
    scenario = Scenario.model_validate({"script": [{"user": m.text} for m in readings], "expect": expect})
    return run_scenario(KernelEngine(program), Misreader(program, readings), scenario).narrative


NAMING = """
    variables: {name: {label: Name}, pin: {secret: true}}
    flow: {states: {form: {kind: ask, collect: [name], next: [{to: done}]}, done: {kind: end}}}
"""


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        (read("Priya Nair here", name="Priya Nair here"), "Priya Nair"),
        (read("It is Priya"), "Priya"),
        (read("Priya", "small_talk"), "Priya"),
        (read("我叫王芳", name="叫王芳"), "王芳"),
        (read("let me think", name="let me think"), None),
    ],
)
def test_a_scenario_shows_a_misread_value_even_where_the_conversation_ends_well(message, wanted):
    story = scenario_story([message], {"variables": {"name": wanted}}, NAMING)
    assert (story.cause, story.remedies[0].correction.values) == ("simulator", {"name": wanted})
    assert story.sentences[0].text.startswith(f"The user said “{message.text}”")


@pytest.mark.parametrize("wanted", ["Ada", "Pri"])
def test_a_scenario_that_expects_what_nobody_said_blames_no_reader(wanted):
    assert scenario_story([read("Priya", name="Priya")], {"variables": {"name": wanted}}, NAMING) is None


def test_a_close_intent_is_the_cause_only_if_a_scenario_bears_it_out():
    close = read("my money, return it")
    assert scenario_story([close, NOISE], {"outcome": "stuck"}).cause == "design"
    assert story_of(close, NOISE).reading == Correction(1, "refund")
    assert scenario_story([close], {"visited": ["which"]}).remedies[0].correction == Correction(1, "refund")
    assert scenario_story([close], {"holds": ["visited('which') or visited('where')"]}) is None
    assert scenario_story([NOISE], {"visited": ["which"]}) is None


def test_an_expected_secret_is_never_quoted():
    assert scenario_story([read("it is 7788", name="x")], {"variables": {"pin": "7788"}}, NAMING) is None


def test_a_repair_is_no_miss_and_a_missing_yes_is_explained():
    wait, no = read("hold on", "hold_on"), read("no", "deny")
    story = story_of(wait, FIND, read("York", city="York"), no, wait, no)
    assert "hold on" not in story.summary
    assert "“sure” asks for consent, so only a yes goes on from it." in story.summary
    assert (story.cause, story.fix) == ("design", "Add an arrow for “No” from “sure”.")


def test_a_refused_read_back_is_told():
    story = story_of(FIND, read("erm Foo", unsure={"city": "Foo"}), read("no", "deny"), NOISE, NOISE)
    assert "It read back what it thought it heard (City: Foo), and the user said no." in story.summary


@pytest.fixture
def shop(workspace):
    return workspace.designs.add(design(SHOP))


def saved_scenario_passes(workspace, seen):
    workspace.play.save_as_scenario(seen)
    name = list(workspace.designs.open(seen.listing.design).design.scenarios)[-1]
    return workspace.play.play_scenario(seen.listing.design, name)[1].passed


def test_correcting_a_value_replays_teaches_and_can_be_undone(workspace, shop):
    play, before = workspace.play, workspace.designs.open(shop).design
    seen = talk(workspace, shop, FIND, read("good old York", city="old York"))
    assert seen.narrative().cause == "design"
    fixed = play.open(play.correct(seen, Correction(2, None, {"city": "York"})).conversation)
    assert (fixed.history.path[-1], fixed.history.now.variables["city"]) == ("sure", "York")
    assert workspace.designs.open(shop).design.variables["city"].examples == ["Los Gatos", "York"]
    assert play.open(play.replay(fixed).conversation).history.path == fixed.history.path
    assert play.undo_correction(fixed).conversation == seen.listing.id
    assert workspace.designs.open(shop).design == before
    with pytest.raises(InputError, match="has changed since"):
        play.undo_correction(fixed)
    assert saved_scenario_passes(workspace, play.open(fixed.listing.id))


def test_an_option_learns_a_synonym_and_the_first_attempt_is_then_told_as_misread(workspace, shop):
    play, seen = workspace.play, talk(workspace, shop, REFUND, "I'd like the jumbo one please", "Blorp")
    assert seen.narrative().cause == "design"
    fixed = play.open(play.correct(seen, Correction(2, None, {"size": "large"})).conversation)
    assert fixed.history.moment.outcome == "success"
    assert workspace.designs.open(shop).design.variables["size"].synonyms == {"large": ["jumbo"]}
    assert talk(workspace, shop, REFUND, "jumbo").history.now.variables["size"] == "large"
    assert play.open(seen.listing.id).narrative().cause == "simulator"
    assert saved_scenario_passes(workspace, fixed)


@pytest.mark.parametrize("intent", [None, "hold_on"])
def test_a_message_that_was_no_value_leaves_the_question_open(workspace, shop, intent):
    play, seen = workspace.play, talk(workspace, shop, FIND, read("Gimme Five", city="Gimme Five"))
    fixed = play.open(play.correct(seen, Correction(2, intent, {"city": None})).conversation)
    moment = fixed.history.moment
    assert (moment.state, moment.variables["city"], moment.misses) == ("where", None, 0 if intent else 1)
    assert saved_scenario_passes(workspace, fixed)


def test_later_answers_are_replayed_only_at_the_questions_that_they_answered(workspace, shop):
    seen = talk(workspace, shop, "Zorp the blanket", "find a shop", "Los Gatos", "yes")
    play = workspace.play
    same = play.open(play.correct(seen, Correction(1, "find")).conversation)
    assert (same.history.moment.outcome, same.history.moment.turns) == ("success", 3)
    assert play.open(play.correct(seen, Correction(1, "refund")).conversation).history.path == [
        "hello",
        "which",
    ]


def test_the_first_fix_corrects_the_reading_and_leaves_the_flow(workspace, shop):
    seen = talk(workspace, shop, read("refnud my odrer"), NOISE)
    fixed = workspace.play.open(
        workspace.play.fix_and_replay(seen, seen.narrative().remedies[0]).conversation
    )
    assert fixed.history.path == ["hello", "which"]
    assert workspace.designs.open(shop).design.flow == seen.current.program.design.flow


@pytest.mark.parametrize(
    ("message", "reason", "cause", "meant"),
    [
        (read("gimme it", "find"), "", "design", None),
        (read("gimme it", "find"), "they wanted a refund", "simulator", Correction(1, "refund")),
        (read("gimme it", "find"), "this is not a refund", "design", None),
        (read("gimme it", "find"), "理解错了", "simulator", None),
        (read("refnud my odrer"), "", "simulator", Correction(1, "refund")),
        (NOISE, "it misunderstood", "design", None),
    ],
)
def test_a_thumbs_down_is_a_misreading_when_the_room_or_the_message_shows_it(
    workspace, shop, message, reason, cause, meant
):
    seen = talk(workspace, shop, message)
    workspace.play.rate(seen, last_reply(seen), False, reason)
    story = workspace.play.open(seen.listing.id).narrative(last_reply(seen))
    assert (story.cause, story.remedies[0].correction, story.reading.record) == (cause, meant, 1)


def test_a_date_in_another_form_is_refused_with_the_right_one():
    with pytest.raises(InputError, match="Write “day” like 2026-01-31"):
        value_from(design("variables: {day: {type: date}}\nflow: {states: {a: }}"), "day", "Friday")


def test_an_off_topic_line_in_a_scenario_is_the_designs():
    assert play(SHOP, "[{user: zzz}, {user: qqq}]", expect="{outcome: success}").narrative.cause == "design"


PERMIT = """
    variables: {months: {type: number}, day: {type: date}, phone: {pattern: '\\d{10}'}}
    flow:
      states:
        form: {kind: ask, collect: [months], next: [{when: months < 6, to: early}, {to: more}]}
        more: {kind: ask, collect: [day, phone]}
        early: {kind: end, outcome: failure}
"""


@pytest.mark.parametrize(
    ("message", "wanted", "cause"),
    [
        (read("two years", months=Decimal(2)), {"months": 24}, "simulator"),
        (read("2", months=Decimal(2)), {"months": 24}, "design"),
        (read("nine", months=Decimal(9)), {"months": 10}, None),
        (read("202 555-0143"), {"phone": "2025550143"}, "simulator"),
        (read("1 May 2030; or 3 May 2030", day="2030-05-01"), {"day": "2030-05-03"}, "simulator"),
    ],
)
def test_a_value_that_is_written_otherwise_than_it_is_stored(message, wanted, cause):
    story = scenario_story([message], {"variables": wanted}, PERMIT)
    assert (story and story.cause) == cause


def test_the_reading_that_serves_the_scenario_best_is_the_one_told():
    hijacked = read("Los Gatos", "refund")
    text = SHOP + "      anywhere: [{event: refund, to: sorry}]\n"
    expect = {"variables": {"city": "Los Gatos"}, "visited": ["sure"]}
    story = scenario_story([read("find a shop", "find"), hijacked], expect, text)
    assert story.remedies[0].correction == Correction(2, None, {"city": "Los Gatos"})


def test_a_scenario_that_is_opened_in_play_has_the_story_that_test_prints(workspace):
    scenarios = "    scenarios: {it: {script: [{user: Zed Ann}], expect: {variables: {name: Ann}}}}"
    whole = NAMING.replace("label: Name", "label: Name, whole_message: true")
    played, result = workspace.play.play_scenario(workspace.designs.add(design(whole + scenarios)), "it")
    story = workspace.play.open(played).narrative()
    assert (story.cause, story.summary) == ("simulator", result.narrative.summary)


@pytest.mark.parametrize("value", [None, "York"])
def test_a_corrected_value_is_not_read_back(value):
    meant = Correction(1, None, {"city": value}).applied_to(Meaning(unsure={"city": "Foo"}))
    assert (meant.values.get("city"), meant.unsure) == (value, {})
