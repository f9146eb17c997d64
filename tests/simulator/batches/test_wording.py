"""How simulated customers put their meanings into words. Today is Monday 2026-01-05."""

import re
from datetime import date, time
from decimal import Decimal
from pathlib import Path

import pytest

from designer.formats import read_design
from designer.model.scenarios import Persona
from designer.text.normalize import sameness_keys
from simulator.batches import run_batch
from simulator.batches.wording import WORDINGS, Phraser, chinese, english
from simulator.batches.wording.value_forms import date_forms, money_forms, time_forms
from simulator.kernel import Meaning, Message, Program, moment_at
from simulator.nlu import OfflineLanguage
from simulator.nlu.example_phrases import OFF_TOPIC
from simulator.runner.mock_messages import off_topic
from tests.building import design

TODAY = date(2026, 1, 5)
CLINIC = Program(read_design((Path(__file__).parents[2] / "cases" / "clinic.yaml").read_bytes()))
TRIP = Program(
    design("""
    variables:
      origin: {label: Leaving from, examples: [Leeds]}
      destination: {label: Destination}
      code: {label: Booking code, pattern: '[A-Za-z]{9}', secret: true}
      story: {label: What happened, whole_message: true}
    intents:
      travel:
        label: Book a coach
        examples: [I need a coach, "Hi, a ticket please", get me out of Leeds, my name is Private Person]
        taught: [my name is Private Person]
    flow:
      states:
        hello: {kind: ask, say: Hello, next: [{event: travel, to: where}]}
        where: {kind: ask, collect: [origin, destination], next: [{to: code}]}
        code: {kind: ask, collect: [code], next: [{to: story}]}
        story: {kind: ask, collect: [story]}
    """)
)


def sentences(program, state, intent=None, values=None, says=None, misses=0, text=None, **held):
    moment, phraser = moment_at(program, state), Phraser(program)
    moment.variables |= held
    moment.misses = misses
    meant, persona = Message(Meaning(intent, values=values or {}), text), Persona(says=says or {})
    return [phraser.sentence(meant, moment, persona, number) for number in range(WORDINGS)]


def texts(*arguments, **more):
    return [sentence.text for sentence in sentences(*arguments, **more)]


def share(found, pattern):
    return sum(bool(re.search(pattern, text, re.I)) for text in found) / len(found)


def test_both_languages_have_every_phrase_and_use_no_part_that_the_other_is_not_given():
    assert english.PHRASES.keys() == chinese.PHRASES.keys()
    for key, phrases in chinese.PHRASES.items():
        assert set(re.findall(r"\{.\}", phrases)) <= set(re.findall(r"\{.\}", english.PHRASES[key])), key


def test_a_request_varies_and_is_never_an_example_word_for_word():
    found, examples = sentences(TRIP, "hello", "travel"), TRIP.design.intents["travel"].examples
    assert found == sentences(TRIP, "hello", "travel")
    assert len({each.text for each in found}) > WORDINGS * 0.6
    keys = {key for example in examples for key in sameness_keys(example)}
    for text, left_out in found:
        assert keys.isdisjoint(sameness_keys(text))
        assert {each for each in examples if each.lower() in text.lower()} <= left_out


def test_a_request_has_neither_a_guests_words_nor_somebody_elses_facts():
    assert share(texts(TRIP, "hello", "travel"), "private|leeds") == 0


def test_real_openings_come_first_and_the_label_after_a_miss():
    says = {"travel": ["any seats going north"]}
    assert share(texts(TRIP, "hello", "travel", says=says), "any seats|going north") == 1
    assert share(texts(TRIP, "hello", "travel", says=says, misses=1), "book a") > 0.6


def test_a_value_is_never_mistyped_and_two_of_a_kind_have_a_cue_each():
    found = texts(TRIP, "where", values={"origin": "Harrogate", "destination": "Whitby"})
    assert share(found, "harrogate") == share(found, "whitby") == 1
    assert share(found, r"^\w+\W+\w+\W*$") == 0
    assert share(found, "to harrogate|from whitby") == 0


def test_a_secret_and_a_description_keep_every_letter():
    assert all("AbcdEfghi" in text for text in texts(TRIP, "code", values={"code": "AbcdEfghi"}))
    story = "The driver, sadly, didn't stop."
    assert set(texts(TRIP, "story", values={"story": story})) == {story}


def test_a_pick_is_by_its_time_or_its_place_in_the_list():
    slots = [{"time": "09:00"}, {"time": "15:15"}, {"time": "16:00"}]
    found = texts(CLINIC, "pick", values={"slot": slots[1]}, free_slots=slots)
    assert 0.1 < share(found, r"second|\b2\b") < 0.5 < share(found, r"15|past 3|3 in")
    assert share(found, "first|third|last") == 0


def test_a_correction_is_understood_as_one():
    held = {"doctor": "Dr Patel", "day": "2026-01-08"}
    moment, language = moment_at(CLINIC, "confirm"), OfflineLanguage(CLINIC)
    moment.variables |= held
    found = texts(CLINIC, "confirm", "deny", {"day": "2026-01-09"}, **held)[:20]
    assert share(found, "^no|not right") > 0.9
    assert sum(language.understand(text, moment).values.get("day") == "2026-01-09" for text in found) >= 17


@pytest.mark.parametrize(
    ("day", "language", "has", "lacks"),
    [
        ("2026-01-06", "en", "tomorrow", "Tuesday"),
        ("2026-01-08", "en", "Thursday", "next Thursday"),
        ("2026-01-12", "en", "Monday next week", "Monday"),
        ("2026-02-08", "en", "8 Feb", "the 8th"),
        ("2025-11-20", "en", "20/11/2025", "20 November"),
        ("1985-03-04", "en", "March 4, 1985", "04/03/1985"),
        ("2026-01-14", "zh", "下周三", "周三"),
    ],
)
def test_a_date_has_only_forms_that_can_mean_no_other(day, language, has, lacks):
    forms = date_forms(date.fromisoformat(day), TODAY, language)
    assert has in forms
    assert lacks not in forms


def test_times_and_amounts_have_several_forms():
    assert {"15:15", "3:15pm", "quarter past 3 in the afternoon"} <= set(time_forms(time(15, 15), "en"))
    assert {"下午2点半", "下午两点半"} <= set(time_forms(time(14, 30), "zh"))
    assert {"1,500", "£1500"} <= set(money_forms(Decimal(1500), "en", "How much, in pounds?"))
    assert set(money_forms(Decimal(15), "en", "How much?")) == {"15"}


def test_an_off_topic_sentence_is_not_one_that_the_design_answers():
    cat = OFF_TOPIC["en"][0]
    flow = "flow: {states: {hello: {kind: ask}}}"
    assert off_topic(Program(design(flow))).text == cat
    for part in ("knowledge: {it: {questions: [%s], answer: Oh}}", "intents: {it: {examples: [%s]}}"):
        assert off_topic(Program(design(f"{part % cat}\n{flow}"))).text in OFF_TOPIC["en"][1:]


@pytest.mark.parametrize(
    ("language", "labels"),
    [("en", ("Wants a refund", "Track a parcel", "Opening hours")), ("zh", ("想退款", "查快递", "营业时间"))],
)
def test_a_sketch_with_only_labels_mostly_works(language, labels):
    arrows = ", ".join(f"{{label: {label}, to: done}}" for label in labels)
    states = f"{{hello: {{kind: ask, say: Hello, next: [{arrows}]}}, done: {{kind: end}}}}"
    batch = run_batch(Program(design(f"language: {language}\nflow: {{states: {states}}}")), 30, 0, typed=True)
    assert batch.served.count >= 27
    assert len(batch.tally.misreadings) <= 6


def test_a_value_that_only_scenarios_give_is_drawn_from_them():
    program = Program(
        design("""
        variables: {tier: {type: text}}
        flow:
          states:
            sort: {next: [{when: tier == 'gold', to: gold}, {when: tier == 'basic', to: basic}]}
            gold: {kind: end}
            basic: {kind: end}
        scenarios: {one: {given: {tier: gold}}, other: {given: {tier: basic}}}
        """)
    )
    batch = run_batch(program, 20, 0, typed=True)
    assert batch.ends.keys() == {"gold", "basic"}
    assert batch.records(batch.first_run(lambda kind: kind.end.state == "basic"))[-1].moment.state == "basic"
