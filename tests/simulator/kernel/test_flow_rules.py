"""Endings, arrows back, digressions, dates in words and outages."""

import pytest

from designer.model import validate
from designer.parameters import turned
from simulator.batches.exact_odds import exact_odds
from simulator.conversation.codec import MOMENT
from simulator.explore.gaps import explore
from simulator.kernel import KernelEngine, Meaning, Message, Program, carry_over
from tests.building import design, play

YES, NO, QUIT, ASIDE = (f"{{user: {{intent: {name}}}}}" for name in ("affirm", "deny", "quit", "aside"))


def script(*lines):
    return "[" + ", ".join(line if line.startswith("{") else f'{{user: "{line}"}}' for line in lines) + "]"


def run(text, *lines, **scenario):
    result = play(text, script(*lines), **scenario)
    assert result.failures == []
    return result.history


ENDINGS = """
    settings: {max_misses: 1}
    intents: {aside: {}}
    capabilities:
      find:
        outcomes: {timeout: {weight: 9}, none: {kind: empty}, down: {kind: error}, some: {kind: partial}}
    flow:
      states:
        go:
          kind: ask
          next: [{event: affirm, to: call}, {event: deny, to: hold}, {event: gave_up, to: sorry}]
        call: {kind: call, use: [find], next: [{event: [timeout, none, error, partial], to: sorry}]}
        hold: {kind: wait, timeout: 5, next: [{event: [timeout, error], to: sorry}]}
        sorry: {next: [{when: 'true', to: last}]}
        last: {say: Bye.}
        faq: {kind: return}
      anywhere: [{event: quit, to: sorry}, {event: aside, to: faq, return_to: here}]
"""


@pytest.mark.parametrize(
    ("lines", "outcome", "ending"),
    [
        ([YES], "timeout", "success"),
        ([YES], "some", "success"),
        ([YES], "none", "failure"),
        ([YES], "down", "failure"),
        ([QUIT], "down", "abandoned"),
        (["{user: {}}"], "down", "failure"),
        ([NO, "{wait: 5}"], "down", "failure"),
        ([NO, "{event: error}"], "down", "success"),
        ([NO, QUIT], "down", "abandoned"),
    ],
)
def test_a_box_with_no_arrows_ends_as_it_was_reached(lines, outcome, ending):
    history = run(ENDINGS, *lines, force=f"{{find: [{outcome}]}}")
    assert (history.moment.state, history.moment.outcome) == ("last", ending)


def test_a_last_question_ends_as_it_was_reached_even_after_a_digression():
    text = ENDINGS.replace("last: {say: Bye.}", "last: {kind: ask, say: 'Any comments?'}")
    assert run(text, YES, ASIDE, YES, force="{find: [down]}").moment.outcome == "failure"


def test_odds_tell_apart_the_ways_to_a_last_question():
    text = ENDINGS.replace("last: {say: Bye.}", "last: {kind: ask, say: 'Any comments?'}")
    odds = exact_odds(Program(design(text.replace("{event: deny, to: hold}, ", ""))), 200)
    assert odds.outcomes == pytest.approx({"success": 10 / 12, "failure": 2 / 12})


BOOKING = """
    intents: {aside: {}}
    variables:
      day: {type: date, prompt: "Which day?"}
      name: {label: Name, prompt: "What is your name?", examples: [Ann Lee]}
    flow:
      states:
        which: {kind: ask, collect: [day], next: [{when: day < today, to: past}, {to: who}]}
        past: {say: That has passed., next: [{to: which}]}
        who: {kind: ask, collect: [name], next: [{to: sure}]}
        sure:
          kind: ask
          say: Shall I book {day}?
          next: [{event: affirm, to: done}, {event: deny, to: which}]
        faq: {kind: return, say: We open at nine.}
        done: {kind: end}
      anywhere: [{event: aside, to: faq, return_to: here}]
"""
BOOKED = ("9 January", "Bo Chen")


@pytest.mark.parametrize(
    ("lines", "last_line"),
    [
        (["2 January 2026"], "Which day?"),
        (["2 January 2026", ASIDE], "Which day?"),
        (["2 January 2026", "hello"], "Which day?"),
        (["2 January 2026", "2 January 2026"], "Which day?"),
        (["2 January 2026", "the 12th"], "What is your name?"),
        ([*BOOKED, "no"], "Which day?"),
        ([*BOOKED, "no", "9 January"], "Shall I book Friday 9 January?"),
        ([*BOOKED, "no", "12 January"], "Shall I book Monday 12 January?"),
        ([*BOOKED, "no, 12 January"], "Shall I book Monday 12 January?"),
        ([*BOOKED, "make it 12 January", "no"], "Which day?"),
        ([*BOOKED, ASIDE, "no"], "Which day?"),
    ],
)
def test_an_arrow_back_asks_again_only_when_there_is_nothing_new(lines, last_line):
    history = run(BOOKING, *lines)
    assert (history.said[-1], history.moment.outcome) == (last_line, "waiting")


def test_the_old_value_stands_and_a_reply_without_one_is_a_miss():
    moment = run(BOOKING, *BOOKED, NO, YES).moment
    assert (moment.state, moment.misses, moment.variables["day"]) == ("which", 1, "2026-01-09")


def test_a_bare_text_answers_a_question_that_is_asked_again():
    history = run(BOOKING.replace("deny, to: which", "deny, to: who"), *BOOKED, "no", "Cy Wu")
    assert (history.moment.state, history.moment.variables["name"]) == ("sure", "Cy Wu")


def test_the_new_answer_is_no_correction():
    text = BOOKING.replace("anywhere: [", "anywhere: [{event: changed, to: done}, ")
    history = run(text.replace("type: date,", "type: date, confirm_change: true,"), *BOOKED, NO, "12 January")
    assert (history.moment.state, history.moment.variables["day"]) == ("sure", "2026-01-12")


def test_a_value_that_the_design_has_changed_is_not_asked_for():
    text = BOOKING.replace("say: That has passed.,", "set: {day: = today},")
    assert run(text, "2 January 2026").path == ["which", "past", "which", "who"]


def test_an_arrow_back_that_is_drawn_during_the_conversation_asks_again():
    moment = run(BOOKING.replace(", {event: deny, to: which}", ""), *BOOKED).moment
    program = Program(design(BOOKING))
    carried = carry_over(program, MOMENT.read(MOMENT.write(moment))).moment
    assert KernelEngine(program).advance(carried, Message(Meaning("deny"), "no")).moment.state == "which"


DIGRESSING = """
    intents: {aside: {}}
    variables: {n: {initial: 0}, paid: {initial: false}}
    capabilities:
      pay: {outcomes: {done: {weight: 9, set: {paid: true}}, down: {kind: error}}}
      look: {outcomes: {seen: {seconds: 100}}}
    flow:
      states:
        pay: {kind: call, set: {n: = n + 1}, say: Paying., use: [pay], next: [{event: done, to: hold}]}
        hold:
          kind: wait
          set: {n: = n + 10}
          timeout: 300
          next: [{event: sent, to: end}, {event: timeout, to: late}]
        look: {kind: call, use: [look], next: [{to: back}]}
        back: {kind: return}
        end: {kind: end}
        late: {kind: end, outcome: failure}
      anywhere:
        - {when: paid, to: back, return_to: here}
        - {when: n > 50, to: back, return_to: here}
        - {event: error, to: back, return_to: here}
        - {event: aside, to: look, return_to: here}
"""


def test_a_digression_repeats_only_what_did_not_go_well():
    history = run(DIGRESSING, ASIDE, force="{pay: [down, done]}")
    assert history.path == ["pay", "back", "pay", "back", "pay", "hold", "look", "back", "hold"]
    assert (history.moment.calls["pay"], history.moment.variables["n"]) == (2, 11)
    assert history.said == ["Paying."] * 2


@pytest.mark.parametrize(
    ("lines", "elapsed"), [([ASIDE, ASIDE, "{wait: 500}"], 300), (["{wait: 250}", ASIDE], 350)]
)
def test_a_wait_keeps_its_deadline(lines, elapsed):
    moment = run(DIGRESSING, *lines).moment
    assert (moment.state, moment.elapsed) == ("late", elapsed)


def test_a_reminder_at_the_timeout_starts_the_wait_afresh():
    moment = run(DIGRESSING.replace("event: error", "event: timeout"), "{wait: 300}", "{wait: 299}").moment
    assert (moment.state, moment.elapsed) == ("hold", 599)


def test_an_event_is_not_lost_to_a_digression():
    assert run(DIGRESSING, "{event: sent, set: {n: 99}}").path[-3:] == ["back", "hold", "end"]


def test_a_digression_that_is_left_by_an_arrow_leaves_no_return_point():
    text = """
        intents: {aside: {}}
        flow:
          states:
            menu: {kind: ask, next: [{event: affirm, to: done}]}
            faq: {kind: ask, next: [{event: deny, to: menu}, {event: affirm, to: back}]}
            back: {kind: return}
            done: {kind: end}
          anywhere: [{event: aside, to: faq, return_to: here}]
    """
    assert run(text, ASIDE, NO, ASIDE, NO).moment.returns == ()
    assert explore(Program(design(text)), budget=200).complete


def test_a_return_point_stored_as_a_name_is_still_used():
    moment = MOMENT.read('{"began": "2026-01-05T12:00:00", "returns": ["which"]}')
    assert [(point.state, point.interrupted) for point in moment.returns] == [("which", False)]


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("en", "Thursday 8 January; Friday 8 January 2027; Thursday 8 January at 09:30; Monday 5 January"),
        ("zh", "1月8日（周四）; 2027年1月8日（周五）; 1月8日（周四）09:30; 1月5日（周一）"),
    ],
)
def test_dates_are_said_as_people_write_them(language, said):
    text = """
        variables:
          day: {type: date, initial: 2026-01-08}
          slot: {initial: {day: 2027-01-08}}
          at: {type: datetime, initial: "2026-01-08T09:30:00"}
          hour: {type: time, initial: "09:30"}
          code: {type: text, initial: 2026-01-08}
        flow: {states: {only: {say: "{day}; {slot.day}; {at}; {today} {hour} {code}"}}}
    """
    assert run(f"{text}\n        language: {language}").said == [f"{said} 09:30 2026-01-08"]


LOOKUP = """
    variables: {order: {initial: A}}
    capabilities:
      find:
        outcomes:
          gone: {kind: empty, when: order == 'B'}
          found: {weight: 2}
          down: {kind: error, lasts: true}
        retry: {outcomes: [down], waits: [1, 1]}
    flow:
      states:
        first: {kind: call, use: [find], next: [{event: [ok, empty, error], to: second}]}
        second: {kind: call, use: [find], next: [{event: [ok, empty], to: done}, {event: error, to: sorry}]}
        done: {kind: end}
        sorry: {kind: end, outcome: failure}
"""
LASTS = ("capabilities", "find", "outcomes", "down", "lasts")


@pytest.mark.parametrize(
    ("order", "lasts", "failing"), [("A", True, 1 / 3), ("B", True, 1 / 3), ("A", False, 1 / 27)]
)
def test_an_outage_fails_its_share_of_conversations_and_a_flaky_tool_far_fewer(order, lasts, failing):
    drawn = turned(design(LOOKUP.replace("initial: A", f"initial: {order}")), {LASTS: lasts})
    assert exact_odds(Program(drawn), 200).outcomes["failure"] == pytest.approx(failing)


def test_an_outage_lasts_until_another_outcome_is_forced():
    assert run(LOOKUP, force="{find: [down]}").moment.calls == {"find": 6}
    assert run(LOOKUP, force="{find: [down, found]}").moment.outcome == "success"


def test_a_search_knows_that_a_tool_does_not_recover_or_go_down_halfway():
    document = design(LOOKUP).document()
    document["constraints"] = {"all_or_none": {"always": "not visited('done') or calls('find') == 2"}}
    assert explore(Program(validate(document)), budget=200).gaps == []
    document["capabilities"]["find"]["outcomes"]["down"]["lasts"] = False
    assert explore(Program(validate(document)), budget=200).gaps != []
