"""Repairs, consent, read-backs and halves of a datetime, with meanings given as they are."""

from itertools import pairwise

import pytest

from designer.checks import check_design
from designer.diff import describe_changes
from designer.edits import Draft
from designer.edits.rename import rename
from designer.errors import InputError
from designer.model.consent import question_kind
from designer.values import from_json
from simulator.conversation.codec import RECORD
from simulator.conversation.history import Secrets
from simulator.conversation.record_masking import masked
from simulator.conversation.suggested_replies import suggested_replies
from simulator.explore.gaps import explore
from simulator.kernel import Program, carry_over
from simulator.kernel.trace import Missed
from tests.building import design, play

BOOKING = """
    variables:
      name: {label: Name, examples: [Ann Lee]}
      seats: {label: Seats, type: number, min: 1, max: 8}
      room: {label: Room, options: [Red, Blue]}
      pin: {label: PIN, secret: true, pattern: '\\d{4}', examples: ["4821"]}
      at: {label: Start, type: datetime, min: "2026-01-05T00:00:00"}
    flow:
      states:
        hello: {say: Welcome., next: [{to: who}]}
        who: {kind: ask, say: Your name?, why: It goes on the door., collect: [name], next: [{to: pay}]}
        pay: {kind: ask, say: Shall I charge your card?, next: [{to: bank}]}
        bank: {kind: wait, say: Asking the bank., next: [{event: paid, to: done}]}
        done: {kind: end}
        ask_seats: {kind: ask, say: How many?, collect: [seats]}
        ask_room: {kind: ask, say: Which room?, collect: [room]}
        ask_pin: {kind: ask, say: Your PIN?, collect: [pin]}
        ask_at: {kind: ask, say: When?, collect: [at]}
"""
NAMED, YES, NO = "{values: {name: Ann}}", "{intent: affirm}", "{intent: deny}"
HOLD_ON, REPEAT, WHY = "{intent: hold_on}", "{intent: repeat}", "{intent: why}"


def talk(*meanings, text=BOOKING, start="", top="", **scenario):
    text = text.replace("flow:\n", f"flow:\n      start: {start}\n") if start else text
    script = f"[{', '.join(f'{{user: {meaning}}}' for meaning in meanings)}]"
    result = play(f"{text}    {top}\n", script, **scenario)
    assert result.failures == []
    return result.history


def one_ask(say, arrows="[{to: next}]"):
    return f"""
    flow:
      states:
        ask: {{kind: ask, say: "{say}", next: {arrows}}}
        next: {{kind: end}}
        other: {{kind: end}}
"""


def test_repairs_answer_store_nothing_and_are_no_misses():
    waits = "{intent: hold_on, values: {name: Hang on}}"
    history = talk(REPEAT, waits, REPEAT, WHY, expect="{repairs: [repeat, hold_on, repeat, why]}")
    opening = ["Welcome.", "Your name?"]
    waited = "Of course, take your time."
    assert history.said == [*opening, *opening, waited, *opening, "It goes on the door.", "Your name?"]
    assert (history.moment.variables["name"], history.all(Missed)) == (None, [])


@pytest.mark.parametrize("meaning", [HOLD_ON, REPEAT, WHY, "{intent: affirm, also: [hold_on]}"])
@pytest.mark.parametrize("say", ["How can I help?", "Shall I send it?"])
def test_a_repair_takes_no_plain_arrow(say, meaning):
    assert talk(meaning, text=one_ask(say)).path == ["ask"]


def test_an_arrow_that_names_the_intent_comes_first_and_other_arrows_after():
    text = one_ask("Well?", "[{when: turns > 0, to: next}, {event: why, to: other}]")
    assert talk(WHY, text=text).path == ["ask", "other"]
    assert talk(HOLD_ON, text=text).path == ["ask"]


def test_a_repair_can_be_reworded_or_switched_off():
    top = "repair: {hold_on: {say: 'No rush, {name}.'}, why: false, rephrase: false}"
    history = talk(NAMED, HOLD_ON, WHY, top=top, expect="{repairs: [hold_on]}")
    assert history.said[-2:] == ["No rush, Ann.", "Shall I charge your card?"]
    assert history.moment.misses == 1


def test_only_known_repairs_are_accepted():
    with pytest.raises(InputError, match=r"repair\.hold: .*hold_on"):
        design(f"{BOOKING}    repair: {{hold: false}}")


def test_repairs_at_a_wait_and_none_once_a_person_has_taken_over():
    history = talk(NAMED, YES, "{}", REPEAT, WHY)
    assert history.said[-3:-1] == ["Asking the bank."] * 2
    assert "waiting for an answer" in history.said[-1]
    handed = BOOKING.replace("kind: wait,", "kind: wait, handoff: {to: Desk},")
    talk(NAMED, YES, HOLD_ON, text=handed, expect="{repairs: []}")


@pytest.mark.parametrize("arrows", ["[{event: repeat, to: route}]", "[{to: route}]"])
def test_a_designs_own_intent_of_the_same_name_keeps_working(arrows):
    when = "" if "event" in arrows else "when: asked('repeat'), "
    text = f"""
    intents: {{repeat: {{examples: [same again please]}}}}
    variables: {{drug: {{}}}}
    flow:
      states:
        hello: {{kind: ask, say: How can I help?, next: {arrows}}}
        route: {{next: [{{{when}to: which}}]}}
        which: {{kind: ask, collect: [drug]}}
"""
    assert talk("{intent: repeat, values: {drug: aspirin}}", text=text).moment.outcome == "success"


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("start", ["who", "pay", "ask_seats", "ask_room", "ask_pin", "ask_at"])
def test_a_rephrasing_never_repeats_the_line_before(start, language):
    top = f"language: {language}\n    settings: {{max_misses: 6}}"
    said = talk(*["{}"] * 5, start=start, top=top).said
    assert len(said) == 6
    assert all(first != second and said[0] not in second for first, second in pairwise(said))
    assert "4821" not in "".join(said)
    assert all(line.isascii() == (language == "en") for line in said[1:])


@pytest.mark.parametrize(
    ("start", "meaning", "words"),
    [
        ("who", "{}", "Name. For example: Ann Lee."),
        ("ask_seats", "{values: {seats: 12}}", "It must be from 1 to 8."),
        ("ask_room", "{values: {room: Green}}", "You can choose Red or Blue."),
        ("ask_room", "{values: {room: [Red, Blue]}}", "Which do you mean: Red or Blue?"),
        ("ask_pin", "{values: {pin: '12'}}", "the right format"),
        ("pay", NO, "I won't go ahead without your yes."),
    ],
)
def test_a_rephrasing_says_what_is_needed(start, meaning, words):
    history = talk(meaning, start=start, expect="{repairs: []}")
    assert words in history.said[-1]
    assert history.moment.misses == 1


QUESTIONS = {
    "consent": [
        *("Shall I charge your card?", "May I go ahead?", "Do you want me to cancel it?", "Is that right?"),
        *("OK to send it?", "It is ${order.total}, shall I pay?", "Book for 5 at 12.50?", "Are you sure?"),
        *("Does Tuesday work for you?", "Reply YES to confirm.", "Shall I send it? It takes a minute."),
        *(
            "要现在扣款吗？",
            "是否提交申请？",
            "确认取消订单吗？",
            "退您 {offer} 元，可以吗？",
            "以上信息对吗？",
        ),
        *("Is the 3pm slot OK?", "Is the price OK?", "Does that work?", "这笔订单是否提交？"),
        *("需要我帮您取消吗", "请确认以上信息。", "是否为您办理？"),
    ],
    "yes_or_no": [
        *("Any allergies?", "Do you have a loyalty card?", "Are you over 18?", "Is there anything else?"),
        *("您是否有过敏史？", "有没有会员卡？", "有什么忌口吗？", "收到货了吗？", "您吸烟吗？"),
        *("Is the printer OK?", "Does it work?", "Could they log in yesterday?", "Payment received?"),
        *("Refund issued before?", "打印机是否开机？", "能否登录？", "可以上网吗？", "信号好吗？"),
        *("指示灯亮吗？", "灯亮不亮？", "订单已支付？"),
    ],
    "open": [
        *("How can I help?", "May I have your name?", "What shall I do?", "Would you like tea or coffee?"),
        *(
            "OK, what happened?",
            "Hello!",
            "有什么可以帮您的吗？",
            "可以告诉我订单号吗？",
            "您要退款还是换货？",
        ),
    ],
}


@pytest.mark.parametrize("kind", QUESTIONS)
def test_the_kind_of_a_question(kind):
    assert [question for question in QUESTIONS[kind] if question_kind(question) != kind] == []


@pytest.mark.parametrize(
    ("say", "arrows", "passing"),
    [
        ("Shall I charge your card?", "[{to: next}]", ["yes"]),
        ("要现在扣款吗？", "[]", ["yes"]),
        ("Here is the offer.", "[{label: Agrees, to: next}]", ["yes"]),
        ("Any allergies?", "[{label: 'Yes', to: next}]", ["yes"]),
        ("Any allergies?", "[{label: 'No', to: next}]", ["no"]),
        ("Any allergies?", "[{to: next}]", ["yes", "no", "other"]),
        ("How can I help?", "[{to: next}]", ["yes", "other"]),
        ("Ask what the printer shows", "[{to: next}]", ["yes", "no", "other"]),
        ("Ask for permission to charge it", "[{to: next}]", ["yes", "other"]),
        ("Shall I insure it?", "[{event: affirm, to: other}, {to: next}]", ["yes", "no", "other"]),
    ],
)
def test_which_replies_leave_an_ask_with_one_plain_arrow(say, arrows, passing):
    replies = {"yes": YES, "no": NO, "other": "{}"}
    text = one_ask(say, arrows)
    assert [name for name, reply in replies.items() if talk(reply, text=text).moment.over] == passing


def test_a_consent_question_suggests_a_yes_and_counts_as_a_confirmation():
    text = """
    capabilities: {charge: {layer: action}}
    flow:
      states:
        ask: {kind: ask, say: Shall I charge it?, next: [{event: deny, to: left}, {to: pay}]}
        pay: {kind: call, use: [charge]}
        left: {kind: end}
"""
    assert suggested_replies(Program(design(text)), talk(text=text).moment)[:2] == ["Yes", "No"]
    assert "unconfirmed_action" not in [finding.code for finding in check_design(design(text))]


DOUBT = "{unsure: {name: Bo}}"
READ_BACK = "Just to check: Name: Bo. Is that right?"


def test_a_doubtful_value_is_stored_only_after_a_yes():
    history = talk(DOUBT)
    assert (history.said[-1], history.moment.variables["name"], history.moment.misses) == (READ_BACK, None, 0)
    assert talk(DOUBT, NO).said[-1] == "Your name?"
    assert talk(DOUBT, "{}", YES).moment.variables["name"] is None
    agreed = talk(DOUBT, HOLD_ON, WHY, YES)
    assert (agreed.said[-2], agreed.moment.variables["name"], agreed.path[-1]) == (READ_BACK, "Bo", "pay")


def test_a_yes_to_a_read_back_is_no_consent_and_neither_is_a_yes_with_a_doubtful_change():
    assert talk(NAMED, DOUBT, YES).path[-1] == "pay"
    assert talk(NAMED, "{intent: affirm, unsure: {name: Bo}}").said[-1] == READ_BACK


def test_doubt_cannot_go_round_for_ever():
    assert talk(*[DOUBT, NO] * 3, DOUBT).moment.outcome == "stuck"


def test_a_doubtful_value_that_cannot_be_stored_is_ignored():
    history = talk("{unsure: {seats: 99, nothing: 1}}")
    assert (history.moment.proposal, history.moment.misses) == (None, 1)


def test_a_doubtful_secret_stays_masked():
    history = talk("{text: maybe 7391, unsure: {pin: '7391'}}", REPEAT, start="ask_pin")
    secrets = Secrets(Program(design(BOOKING)), history)
    assert history.said[-2:] == ["Just to check: PIN: ••••. Is that right?"] * 2
    assert "7391" not in str([masked(from_json(RECORD.write(each)), secrets) for each in history.records])


DAY, TIME = "{values: {at: 2026-01-06}}", "{values: {at: '15:00'}}"


@pytest.mark.parametrize(
    ("halves", "question"),
    [((DAY, TIME), "What time on Tuesday 6 January?"), ((TIME, DAY), "On which day, at 15:00?")],
)
def test_a_datetime_may_come_in_halves(halves, question):
    history = talk(*halves, start="ask_at")
    assert history.said == ["When?", question]
    assert (history.moment.variables["at"], history.moment.partial) == ("2026-01-06T15:00:00", {})
    assert history.all(Missed) == []


def test_a_half_corrects_a_whole_and_an_impossible_day_is_refused_at_once():
    assert talk("{values: {at: '2026-01-09T10:00:00'}}", TIME).moment.variables["at"] == "2026-01-09T15:00:00"
    moment = talk("{values: {at: 2025-01-06}}", start="ask_at").moment
    assert (moment.partial, moment.misses) == ({}, 1)


def test_a_half_is_carried_over_only_while_it_is_one():
    moment = talk(DAY).moment
    assert carry_over(Program(design(BOOKING)), moment).moment.partial == {"at": "2026-01-06"}
    assert carry_over(Program(design(BOOKING.replace("datetime", "text"))), moment).moment.partial == {}


def test_repairs_are_no_gaps():
    text = one_ask("Shall I?", "[{event: [deny, gave_up], to: other}, {to: next}]")
    found = explore(Program(design(text)))
    assert (found.complete, found.gaps) == (True, [])


def test_wordings_are_checked_renamed_and_compared():
    before = design(BOOKING)
    after = design(
        BOOKING.replace("It goes on the door.", "'For {door}'")
        + "    repair: {why: {say: '{name} {x}'}, repeat: false}"
    )
    faults = {finding.place for finding in check_design(after) if finding.severity == "error"}
    assert {("repair", "why", "say"), ("flow", "states", "who", "why")} <= faults
    rename(draft := Draft(after), "variables", "name", "guest")
    assert draft.document["repair"]["why"] == {"say": "{guest} {x}"}
    told = describe_changes(before, after)
    assert "The repair “Says it again when asked to” is switched off." in told
