import re

import pytest

from simulator.conversation.handoff_card import handoff_cards
from simulator.kernel import Program
from tests.building import CASES, design, play

DISPUTE = (CASES / "dispute.yaml").read_text().split("scenarios:")[0]
PERMIT = (CASES / "permit_zh.yaml").read_text(encoding="utf-8").split("scenarios:")[0]
CLAIM = "{user: {intent: dispute, values: {order_id: A-1001, claim: 90}}}"
OUTAGE = "{fetch_order: [slow, slow, slow], read_cache: [down]}"
YES, NO = "{user: {intent: affirm}}", "{user: {intent: deny}}"


def test_an_unhandled_outage_is_told_from_wish_to_fix():
    story = play(DISPUTE, f"[{CLAIM}]", force=OUTAGE).narrative
    assert [(sentence.step, sentence.text) for sentence in story.sentences] == [
        (1, "The user wanted “dispute” (order_id: A-1001, claim: 90)."),
        (3, "“fetch_order” gave “slow” 3 times (28 s)."),
        (3, "Its backup “read_cache” gave “down” once (2 s)."),
        (3, "“lookup” has no arrow for “Error”, so the agent went silent."),
        (3, "“facts” and “accepted” were never met, which sank “resolved”."),
    ]
    assert (story.cause, story.state) == ("design", "lookup")
    assert story.cause_text == "A gap in the design, exposed by a tool."
    assert story.fix == "Add an arrow for “Error” from “lookup” to “specialist”."


def test_a_tool_is_the_cause_when_the_designs_answer_still_lost_the_goal():
    answered = DISPUTE.replace(
        "next: [{event: empty,", "next: [{event: error, to: phone_line}, {event: empty,"
    )
    story = play(answered, f"[{CLAIM}]", force=OUTAGE).narrative
    assert (story.cause, story.state) == ("tool", "lookup")
    assert story.fix.startswith("Give “fetch_order” more tries or a backup")


@pytest.mark.parametrize("force", ["{}", "{fetch_order: [slow, slow, slow]}"])
def test_a_conversation_that_went_well_has_no_story_even_after_a_recovered_error(force):
    assert play(DISPUTE, f"[{CLAIM}, {YES}]", force=force).narrative is None


@pytest.mark.parametrize(
    ("script", "cause", "told", "fix"),
    [
        (
            f"[{CLAIM}, {{user: forget it}}]",
            "user",
            "At “propose” the user said “forget it” and left.",
            "resume",
        ),
        (
            "[{user: {intent: complain}}, {wait: 200}]",
            "design",
            "ended in failure at “phone_line”",
            "retarget",
        ),
        (
            "[{user: zzz}, {silence: true}, {user: {}}]",
            "design",
            "3 times in a row (“zzz”, silence and",
            "teach",
        ),
        ("[{user: {intent: dispute}}, {user: {intent: dont_know}}]", "design", "did not know", "add_arrow"),
        (f"[{CLAIM}, {NO}]", "design", "“Never offer above the cap” was broken (offer: 65,", "guard"),
    ],
)
def test_each_kind_of_failure_has_its_story(script, cause, told, fix):
    story = play(DISPUTE, script).narrative
    assert (story.cause, story.remedies[0].kind if story.remedies else None) == (cause, fix)
    assert told in story.summary


def test_a_loop_names_its_circle():
    story = play(
        "flow: {states: {a: {next: [{to: b}]}, b: {next: [{to: c}]}, c: {next: [{to: b}]}}}"
    ).narrative
    assert "went round “b” and “c” until it was stopped after 500 steps" in story.summary
    assert (story.remedies[0].kind, story.state) == ("exit_loop", "b")


def test_a_success_that_misses_the_root_goal_is_a_failure():
    text = "goals: {paid: {success: visited('b')}}\nflow: {states: {a: , b: }}"
    summary = play(text).narrative.summary
    assert "“a” has no arrows, so the conversation ended there. “paid” was never met." in summary


def test_a_root_goal_that_fails_is_told_before_the_end():
    text = "goals: {quick: {failure: turns > 0}}\nflow: {states: {a: {kind: ask, next: [{to: a}]}}}"
    assert "“quick” failed." in play(text, f"[{YES}]").narrative.summary


def test_a_chinese_design_is_told_in_chinese():
    summary = play(PERMIT, "[{user: 我要办居住证}, {user: 3个月}]").narrative.summary
    assert "对话在“不符合”以失败告终。“已提交”始终没有达成，导致“办成”落空。" in summary
    assert not re.search("[A-Za-z]", summary)


def test_the_story_opens_with_what_the_user_came_for_and_not_a_later_answer():
    text = """
        flow:
          states:
            hi: {kind: ask, next: [{to: check}]}
            check: {kind: ask, next: [{label: fixed, to: hi}, {label: still down, to: lost}]}
            lost: {kind: end, outcome: failure}
    """
    opening = play(text, "[{user: my internet is gone}, {choose: still down}]").narrative.sentences[0]
    assert (opening.step, opening.text) == (1, "The user said “my internet is gone”.")


def test_a_fix_says_when_it_would_move_an_arrow_that_every_box_shares():
    text = (
        "flow: {states: {a: {kind: ask}, b: {kind: end, outcome: failure}}, anywhere: [{event: deny, to: b}]}"
    )
    assert "the arrow from anywhere, which every box shares," in play(text, f"[{NO}]").narrative.fix


def test_no_target_is_suggested_unless_one_is_known_to_be_a_handoff():
    text = "flow: {states: {a: {kind: ask, next: [{event: affirm, to: engineer}]}, engineer: {kind: wait}}}"
    assert play(text, "[{user: {intent: dont_know}}]").narrative.remedies[-1].suggested is None


def test_a_name_that_is_gone_is_told_as_gone():
    summary = play("flow: {states: {a: {say: 'It costs {fee}'}}}").narrative.summary
    assert "At “a” the agent stopped, because it needs “fee”, which the design does not have." in summary


SHOP = """
    variables: {order: {label: Order, pattern: 'A-\\d+'}, note: {type: number}}
    intents: {human: {label: Asks for a person}}
    capabilities:
      find:
        label: Find
        inputs: [order]
        outcomes: {found: , unknown: {label: No such order, kind: empty}, down: {label: Down, kind: error}}
      pay:
        label: Pay
        CONTRACT
    flow:
      anywhere: [{event: quit, to: bye}, {event: human, to: sorry}]
      states:
        which: {label: Which, kind: ask, always_ask: true, collect: [order], next: [{to: look}]}
        look:
          label: Look
          kind: call
          use: [find]
          next: [{event: empty, to: which}, {event: error, to: later}, {to: rate}]
        later: {label: Later, kind: ask, next: [{event: affirm, to: rate}, {event: deny, to: sorry}]}
        rate: {label: Rate, kind: ask, collect: [note], next: [{when: note > 5, to: sorry}, {to: sure}]}
        sure: {label: Sure, kind: ask, next: [{event: affirm, to: paying}]}
        paying: {label: Paying, kind: call, use: [pay], next: [{event: error, to: lost}, {to: done}]}
        sorry: {label: Sorry, say: One moment., next: [{to: person}]}
        person: {kind: end, outcome: handoff, handoff: {to: Desk}}
        bye: {label: Bye}
        lost: {label: Lost}
        done: {kind: end}
"""
ORDER, QUIT = "{user: {values: {order: A-1}}}", "{user: {intent: quit, text: Forget it}}"
NOTE, HUMAN = "{user: {values: {note: 3}}}", "{user: {intent: human}}"


def shop(contract="outcomes: {refused: {kind: error}}", language="en"):
    return f"    language: {language}" + SHOP.replace("CONTRACT", contract)


@pytest.mark.parametrize(
    ("language", "told"), [("en", "“No such order” twice"), ("zh", "“No such order”，共 2 次")]
)
def test_results_are_counted_over_every_visit(language, told):
    result = play(shop(language=language), f"[{ORDER}, {ORDER}, {QUIT}]", force="{find: [unknown, unknown]}")
    assert told in result.narrative.summary
    assert result.narrative.cause == "user"


@pytest.mark.parametrize(("between", "cause"), [("", "tool"), (f"{YES}, {NOTE}, ", "user")])
def test_leaving_after_an_outage_is_the_tools_doing_unless_the_user_had_moved_on(between, cause):
    story = play(shop(), f"[{ORDER}, {between}{QUIT}]", force="{find: [down]}").narrative
    assert story.cause == cause
    assert re.search(
        "“Find” gave “Down” once.* said “Forget it” and left. “Bye” has no arrows", story.summary
    )


@pytest.mark.parametrize(
    ("contract", "retried"),
    [
        ("outcomes: {refused: {kind: error, response: Never retry a payment.}}", False),
        ("outcomes: {refused: {kind: error}}\n        layer: action", False),
        ("outcomes: {refused: {kind: error}, slow: {kind: error}}\n        retry: {outcomes: [slow]}", False),
        ("outcomes: {refused: {kind: error}}\n        retry: {outcomes: [refused], waits: [1]}", True),
    ],
)
def test_more_tries_are_proposed_only_where_the_contract_allows_them(contract, retried):
    story = play(shop(contract), f"[{ORDER}, {NOTE}, {YES}]", force="{pay: [refused]}").narrative
    assert story.cause == "tool"
    assert "“Lost” has no arrows and came after trouble" in story.summary
    assert ("more tries" in story.fix) == retried


@pytest.mark.parametrize(
    ("script", "force", "stuck"),
    [
        (f"[{ORDER}, {NO}]", "{find: [down]}", "Look (Down)"),
        (f"[{ORDER}, {{user: {{values: {{note: 9}}}}}}]", "{}", "Rate (note > 5)"),
        (f"[{ORDER}, {ORDER}, {HUMAN}]", "{find: [unknown, found]}", "Rate (Asks for a person)"),
        (f"[{ORDER}, {YES}, {NOTE}, {HUMAN}]", "{find: [down]}", "Sure (Asks for a person)"),
    ],
)
def test_the_handoff_card_names_the_box_where_it_went_wrong(script, force, stuck):
    [card] = handoff_cards(Program(design(shop())), play(shop(), script, force=force).history)
    assert card["Stuck at"] == stuck
