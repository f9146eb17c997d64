"""The task stack, corrections and tables, beyond what the clinic's scenarios show."""

import pytest

from simulator.kernel.trace import Repaired
from tests.building import play

DESK = """
    tables:
      people: [{name: Ada}, {name: Bo}]
      orders:
        - {owner: Ada, id: A1, open: true}
        - {owner: Ada, id: A2, open: true}
        - {owner: Bo, id: B1, open: true}
    variables:
      name: {}
      person: {type: record}
      orders: {type: list}
      order: {type: record, from: orders, show: "{row.id}"}
      note: {}
    intents: {close: {examples: [close it]}, show: {examples: [show it]}, person: {examples: [a human]}}
    capabilities:
      who: {find: {table: people, where: {name: = name}, into: person}}
      list: {find: {table: orders, where: {owner: = person.name, open: true}, into: orders}}
      shut: {change: {table: orders, where: {id: = order.id}, set: {open: false}}}
    tasks:
      verify: {}
      choose: {requires: [verify]}
      close: {intent: close, requires: [verify]}
      show: {intent: show, requires: [verify]}
    flow:
      states:
        menu: {kind: ask, say: "Yes?"}
        ask_name: {group: verify, kind: ask, collect: [name], next: [{to: look}]}
        look: {group: verify, kind: call, use: [who], next: [{event: empty, to: unknown}, {to: known}]}
        known: {group: verify}
        unknown: {group: verify}
        list: {group: choose, kind: call, use: [list], next: [{to: pick}]}
        pick: {group: choose, kind: ask, collect: [order]}
        close_which: {group: close, kind: task, run: choose, next: [{to: sure}]}
        sure: {group: close, kind: ask, say: "Shall I close {order}?", next: [{to: shut}]}
        shut: {group: close, kind: call, use: [shut], next: [{to: why}]}
        why: {group: close, kind: ask, collect: [note]}
        show_which: {group: show, kind: task, run: choose, next: [{to: tell}]}
        tell: {group: show, say: "It is {order}."}
        human: {kind: end, outcome: handoff}
      anywhere: [{event: person, to: human}, {event: attachment, to: sure}]
"""
CLOSE = "{intent: close, values: {name: Ada, order: A1}}"
YES, NO = "{intent: affirm}", "{intent: deny}"


def talk(*meanings, design=DESK):
    return play(design, "[" + ", ".join(f"{{user: {each}}}" for each in meanings) + "]").history


def closed(history):
    return [change.after["id"] for change in history.moment.table_changes.get("orders", ())]


def statuses(history):
    return {task: history.moment.status_of(task) for task in ("verify", "close", "show")}


def test_a_task_box_is_one_visit_and_a_pick_may_come_before_its_list():
    history = talk(CLOSE)
    assert history.path == ["menu", "ask_name", "look", "known", "close_which", "list", "pick", "sure"]
    assert history.moment.visits["close_which"] == 1
    assert history.said[-1] == "Shall I close A1?"


def test_a_paused_task_gets_back_what_a_shared_task_chose_for_it():
    history = talk(CLOSE, "{intent: show, values: {order: A2}}", YES, YES)
    assert "It is A2." in history.said
    assert closed(history) == ["A1"]


def test_a_yes_with_another_pick_is_read_back_and_is_no_yes():
    history = talk(CLOSE, "{intent: affirm, values: {order: A2}}")
    assert (history.said[-1], closed(history)) == ("Shall I close A2?", [])


def test_a_value_that_a_write_used_cannot_be_corrected():
    history = talk(CLOSE, YES, "{values: {order: A2}}", "{values: {name: Bo}}")
    assert [each.too_late for each in history.all(Repaired)] == [True, True]
    assert (history.moment.variables["order"]["id"], history.moment.variables["name"]) == ("A1", "Ada")
    assert history.moment.calls["shut"] == 1


@pytest.mark.parametrize(("name", "state", "status"), [("Bo", "pick", "open"), ("Eve", "menu", "failure")])
def test_another_name_is_verified_again(name, state, status):
    history = talk(CLOSE, f"{{values: {{name: {name}}}}}")
    assert (history.moment.state, history.moment.status_of("close")) == (state, status)
    assert history.moment.calls["who"] == 2
    assert "sure" not in history.path[history.path.index("sure") + 1 :]


def test_another_name_at_the_menu_does_not_inherit_the_verification():
    history = talk("{intent: show, values: {name: Ada, order: A1}}", "{intent: close, values: {name: Eve}}")
    assert statuses(history) == {"verify": "failure", "close": "failure", "show": "success"}


def test_an_arrow_into_the_middle_of_a_task_runs_what_it_requires_first():
    history = play(DESK, "[{user: {}, attachment: a.png}]").history
    assert history.path == ["menu", "ask_name"]


def test_a_verification_that_succeeded_meanwhile_is_not_asked_for_again():
    history = talk("{intent: close}", "{intent: show}", "{values: {name: Ada}}", "{values: {order: A2}}", YES)
    assert (history.moment.state, history.moment.calls["who"]) == ("pick", 1)
    assert statuses(history) == {"verify": "success", "close": "open", "show": "success"}


def test_requesting_a_paused_task_drops_those_above_it():
    history = talk(CLOSE, "{intent: show}", "{intent: close}")
    assert statuses(history) == {"verify": "success", "close": "open", "show": "dropped"}
    assert history.said[-1] == "Shall I close A1?"


def test_a_no_to_going_on_drops_the_paused_task():
    history = talk(CLOSE, "{intent: show, values: {order: A2}}", NO, NO)
    assert (history.moment.outcome, history.moment.status_of("close"), closed(history)) == (
        "success",
        "dropped",
        [],
    )


def test_an_arrow_out_drops_every_open_and_queued_task():
    history = talk("{intent: close, also: [show]}", "{intent: person}")
    assert statuses(history) == dict.fromkeys(("verify", "close", "show"), "dropped")


def test_giving_up_fails_the_task_and_at_the_menu_ends_the_conversation():
    history = talk("{intent: close}", *["{}"] * 6)
    assert (history.moment.outcome, history.moment.status_of("close")) == ("failure", "failure")


def test_with_switch_off_a_request_inside_a_task_starts_nothing():
    history = talk(CLOSE, "{intent: show}", design=DESK + "    repair: {switch: false}\n")
    assert (history.moment.state, history.moment.status_of("show")) == ("sure", None)


def test_tasks_that_require_each_other_get_stuck():
    history = talk("{intent: close}", design=DESK.replace("verify: {}", "verify: {requires: [close]}"))
    assert history.moment.outcome == "stuck"


@pytest.mark.parametrize(("someone_else", "changes"), [("false", ["A1"]), ("true", [])])
def test_only_the_same_user_finds_their_changes_again(someone_else, changes):
    lines = "".join(f"{{user: {each}}}, " for each in (CLOSE, YES, "{values: {note: x}}", NO))
    assert closed(play(DESK, f"[{lines}{{come_back: 1, someone_else: {someone_else}}}]").history) == changes


QUOTE = """
    variables: {size: {type: number}, colour: {}, price: {type: number}}
    intents: {buy: {examples: [buy]}}
    capabilities: {quote: {inputs: [size], outputs: [price], outcomes: {ok: {set: {price: = size * 2}}}}}
    flow:
      states:
        hello: {kind: ask, say: "What now?", next: [%s, {event: buy, to: ask_size}]}
        ask_size: {kind: ask, collect: [size, colour], next: [{to: quote}]}
        quote: {kind: call, use: [quote], %s next: [{to: sure}]}
        sure:
          kind: ask
          say: Shall I charge {price}?
          next: [%s, {event: affirm, to: paid}, {event: deny, to: bye}]
        paid: {}
        bye: {}
"""
IDLE = "{event: why, to: bye}"


@pytest.mark.parametrize(
    "parts",
    [
        (IDLE, "", IDLE),
        ("{when: size > 100, to: bye}", "", IDLE),
        (IDLE, "achieve: [price],", IDLE),
        (IDLE, "", "{event: changed, when: size > 100, to: bye}"),
    ],
    ids=["plain", "an open question read it", "a planner", "an arrow for changed does not match"],
)
def test_a_correction_works_the_price_out_again_and_asks_only_for_the_yes(parts):
    opening = "{intent: buy, values: {size: 3, colour: red}}"
    history = talk(opening, "{intent: deny, values: {size: 4}}", design=QUOTE % parts)
    assert (history.moment.state, history.said[-1]) == ("sure", "Shall I charge 8?")
    assert history.said.count("What now?") == 1


def test_a_correction_of_what_no_step_read_repeats_no_call():
    opening = "{intent: buy, values: {size: 3, colour: red}}"
    history = talk(opening, "{values: {colour: blue}}", design=QUOTE % (IDLE, "", IDLE))
    assert (history.moment.calls, history.said[-1]) == ({"quote": 1}, "Shall I charge 6?")


LAYERED = """
    tables: {cart: []}
    variables: {user: {}, code: {}, dish: {}, account: {}}
    intents: {order: {examples: [order]}, help: {examples: [help]}}
    capabilities: {put: {add: {table: cart, row: {dish: = dish}}}}
    tasks:
      who: {}
      strong: {requires: [who]}
      order: {intent: order, requires: [strong]}
      one: {}
      help: {intent: help}
    flow:
      states:
        menu: {kind: ask}
        ask_user: {group: who, kind: ask, collect: [user], next: [{set: {account: = user}, to: found}]}
        found: {group: who}
        ask_code: {group: strong, kind: ask, collect: [code]}
        build: {group: order, kind: task, run: one, next: [{to: more}]}
        more: {group: order, kind: ask, next: [{event: affirm, to: build}, {event: deny, to: paid}]}
        paid: {group: order}
        ask_dish: {group: one, kind: ask, collect: [dish], next: [{to: put}]}
        put: {group: one, kind: call, use: [put]}
        helped: {group: help}
        outside: {kind: task, run: one, next: [{to: bye}]}
        bye: {kind: end}
"""
ORDER = "{intent: order, values: {user: Ada, code: '1'}}"


def test_a_code_does_not_carry_over_to_another_identity():
    moment = talk(ORDER, "{values: {user: Bo}}", design=LAYERED).moment
    assert (moment.state, moment.variables["code"], moment.variables["account"]) == ("ask_code", None, "Bo")


@pytest.mark.parametrize(("reply", "cart"), [("affirm", ["soup", "pie"]), ("deny", ["soup"])])
def test_a_value_beside_a_yes_to_another_run_is_for_that_run(reply, cart):
    history = talk(
        ORDER, "{values: {dish: soup}}", f"{{intent: {reply}, values: {{dish: pie}}}}", design=LAYERED
    )
    assert [change.after["dish"] for change in history.moment.table_changes["cart"]] == cart
    assert history.moment.state == "more"


def test_a_task_that_is_queued_outside_any_request_still_runs():
    design = LAYERED.replace("      states:", "      start: outside\n      states:")
    history = talk("{also: [help], values: {dish: soup}}", design=design)
    assert history.path[-2:] == ["helped", "bye"]


def test_a_second_change_takes_the_arrow_for_a_change_again():
    design = QUOTE % (IDLE, "", "{event: changed, when: size > 3, to: proof}")
    design += "        proof: {kind: ask, say: Send a photo., next: [{event: attachment, to: sure}]}\n"
    opening = "{intent: buy, values: {size: 3, colour: red}}"
    history = talk(opening, "{values: {size: 4}}", "{values: {size: 5}}", design=design)
    assert history.moment.state == "proof"
