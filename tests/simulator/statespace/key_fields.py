"""Every field of the conversation state: a design that needs it in the key, or why none can.

A new field goes in `IN_KEY` or `NOT_IN_KEY`, or `test_state_key.py` fails.
"""

from decimal import Decimal
from typing import NamedTuple

from simulator.kernel import Meaning, Message, OutsideEvent, Silence, TimePasses

_ONE_CONVERSATION = "Only coming back changes or reads it, and no batch or search comes back."
_WORDS_ONLY = "It changes only what is said or logged."
_COUNTED_BY_THE_CALLER = "The caller counts it against `max_steps`, and gives it to `Stepper.move`."

NOT_IN_KEY = {
    "ConversationState.began": _ONE_CONVERSATION,
    "ConversationState.last_ask": _ONE_CONVERSATION,
    "ConversationState.channel": "It is the design's own throughout a batch or search.",
    "ConversationState.usual": "It is empty, because a batch or search starts with a new user.",
    "ConversationState.outcome": "A conversation that is over has an `End` in place of a key.",
    "ConversationState.steps": _COUNTED_BY_THE_CALLER,
    "ConversationState.inputs_in_step": _COUNTED_BY_THE_CALLER,
    "ConversationState.proposal_kind": _WORDS_ONLY,
    "ConversationState.last_lines": _WORDS_ONLY,
    "ConversationState.last_lines_turn": _WORDS_ONLY,
    "ConversationState.message_is_secret": _WORDS_ONLY,
    "CallProgress.waited": _WORDS_ONLY,
    "CallProgress.started_at": "It equals the state's `entered_at`.",
    "CallProgress.open_to_plans": "Only a plan from outside reads it, and no batch or search gives one.",
    "Frame.task": "It is the task of the frame's `start`.",
    "RowChange.before": "It is the design's row at that `position`.",
}

YES, NO, QUIT, NONSENSE = (Message(Meaning(intent), intent) for intent in ("affirm", "deny", "quit", None))
ONE, TWO = (Message(Meaning(values={"x": Decimal(number)})) for number in (1, 2))
MAYBE_ONE, MAYBE_TWO = (Message(Meaning(unsure={"x": Decimal(number)})) for number in (1, 2))
GO, GO_AND_MORE = Message(Meaning("go")), Message(Meaning("go", also=("more",)))
FOUR_SECONDS, LONG_WAIT = TimePasses(Decimal(4)), TimePasses(Decimal(99))


class Witness(NamedTuple):
    """A design in which two conversations differ in one field alone, and then go on differently.

    Each also has the variables of `VARIABLES` and the ends `won` and `lost`. Every choice and tool outcome
    is tried, and at an ask or a wait, `inputs`.
    """

    states: str
    inputs: tuple = (YES, NO)
    capabilities: str = ""
    anywhere: str = ""
    more: str = ""
    variables: str = ""


VARIABLES = """
  n: {initial: 0}, m: {initial: 0}, x: {type: number}, y: {type: number}, z: {type: number},
  goal: {type: number}, r: {type: record}, slot: {type: datetime}, name: {initial: a}"""


def _test(condition):
    """Two steps, so that the key is taken once with nothing to tell how the first was reached."""
    return f'join: {{next: [{{to: test}}]}}, test: {{next: [{{when: "{condition}", to: won}}, {{to: lost}}]}}'


def _detour(state, condition, **rest):
    return Witness(
        "fork: {next: [{to: a}, {to: join}]}, a: {next: [{to: join}], " + state + "}," + _test(condition),
        **rest,
    )


def _message(condition, *messages):
    return Witness(
        f"a: {{kind: ask, say: 'What is new?', next: [{{to: join}}]}}, {_test(condition)}", messages
    )


def _lanes(first, second="", condition="n == 1"):
    """Two tools side by side. The outcomes `p` and `q` of the first are retried, and so leave no result."""
    return Witness(
        "fork: {next: [{to: a}, {to: a, set: {m: 1}}]},"
        "a: {kind: call, use: [first, second], next: [{to: join}, {event: error, to: lost}]},"
        + _test(condition),
        capabilities=f"""
            first: {{outcomes: {{fine: {{}}, {first}}}, retry: {{outcomes: [p, q], waits: [0]}}}},
            second: {{outcomes: {{{second}}}}}""",
    )


_ASK_FOR_X = "a: {kind: ask, collect: [x], next: [{to: join}]}, " + _test("x == 1")
_RETURN = "sub: {next: [{to: back}]}, back: {kind: return}"
_FLAKY = "tool: {outcomes: {fine: {}, down: {kind: error}}}"
_QUICK = "tool: {outcomes: {fine: {seconds: 4}}}"
_PLANNER = "plan: {kind: call, achieve: [goal], use: [%s], next: [{to: won}, {event: error, to: lost}]}"
_GIVES_GOAL = "fine: {set: {goal: 1}}"

_SUB_FLOW = Witness(f"fork: {{next: [{{to: sub, return_to: won}}, {{to: sub, return_to: lost}}]}}, {_RETURN}")
_WAIT = Witness(
    "fork: {next: [{to: wait}, {to: a}]}, a: {kind: call, use: [tool], next: [{to: wait}]},"
    "wait: {kind: wait, timeout: 10, next: [{event: timeout, to: lost}]}",
    (FOUR_SECONDS, LONG_WAIT),
    _QUICK,
)
_INTERRUPTED_ASK = Witness(
    f"a: {{kind: ask, set: {{n: = n + 1}}, next: [{{event: deny, to: sub, return_to: here}}]}}, {_RETURN}",
    (NO, QUIT),
    anywhere="{event: quit, to: sub, return_to: here}",
    more="constraints: {once: {always: n < 2}}",
)
_INTERRUPTED_WAIT = _WAIT._replace(
    states=f"{_WAIT.states}, {_RETURN}",
    inputs=(FOUR_SECONDS, QUIT, LONG_WAIT),
    anywhere="{event: quit, to: sub, return_to: here}",
)
_RETRY_AND_FALLBACK = Witness(
    "a: {kind: call, use: [tool], next: [{to: won}]}",
    capabilities="""backup: {},
        tool: {outcomes: {down: {kind: error}}, retry: {outcomes: [down], waits: [0]}, fallback: backup}""",
)
_TWO_VALUES = _lanes("p: {set: {n: 1}}, q: {set: {n: 2}}")

_MENU = "menu: {kind: ask}"
_TASK_T = "t1: {group: t, next: [{to: t2}]}, t2: {group: t, kind: end}"
_T_ON_REQUEST = "intents: {go: , more: }, tasks: {t: {intent: go}, u: {intent: more}}"
_TWO_CALLERS = Witness(
    "fork: {next: [{to: p}, {to: q}]}, p: {kind: task, run: t, next: [{to: won}]},"
    f"q: {{kind: task, run: t, next: [{{to: lost}}]}}, {_TASK_T}",
    more="tasks: {t: }",
)
_BACK_AT_THE_MENU = Witness(f"{_MENU}, {_TASK_T}", (GO, YES), more=_T_ON_REQUEST)
_COLLECTS = "never: {kind: ask, collect: [x, y], next: [{to: won}]}"
_CHECK = f"check: {{kind: ask, next: [{{event: affirm, when: x + y > 0, to: won}}]}}, {_COLLECTS}"
_READ = "set: {n: = (x or 0) + (y or 0)}"
_TWO_READERS = Witness(
    "fork: {set: {x: 1}, next: [{to: p}, {to: q}]},"
    f"p: {{{_READ}, next: [{{to: check}}]}}, q: {{{_READ}, next: [{{to: check}}]}}, {_CHECK}",
    (TWO,),
)


def _table(first, second):
    """One of two operations on a table, which is then tested."""
    return Witness(
        "fork: {next: [{to: p}, {to: q}]}, p: {kind: call, use: [first], next: [{to: join}]},"
        "q: {kind: call, use: [second], next: [{to: join}]}," + _test("tables.rows[0].k == 2"),
        capabilities=f"first: {{{first}}}, second: {{{second}}}",
        more="tables: {rows: [{k: 1}, {k: 2}]}",
    )


_REMOVALS = _table(*(f"remove: {{table: rows, where: {{k: {k}}}}}" for k in (1, 2)))


def _picking(*picks):
    return tuple(Message(Meaning(values={"pick": pick})) for pick in picks)


IN_KEY = {
    "ConversationState.variables": [
        _detour("set: {n: 1}", "n == 1"),
        _detour("set: {n: 1}", "n * 2 > m"),
        Witness(
            "a: {kind: ask, collect: [x], next: [{to: b}]},"
            "b: {kind: ask, next: [{event: changed, to: lost}]}",
            (ONE, TWO),
        ),
    ],
    "ConversationState.visits": [
        _detour("kind: step", condition)
        for condition in ("visited('a')", "visits('a') > 0", "visited(name)", "visits(name) > 0")
    ],
    "ConversationState.calls": [
        _detour("kind: call, use: [a]", condition, capabilities="a: {}")
        for condition in ("calls('a') > 0", "calls(name) > 0")
    ],
    "ConversationState.asked": [
        _message("asked('affirm')", YES, NONSENSE),
        _message("asked(name + 'ffirm')", YES, NONSENSE),
    ],
    "ConversationState.turns": [_detour("kind: ask", "turns > 0")],
    "ConversationState.misses": [Witness(_ASK_FOR_X, (Silence(),))],
    "ConversationState.message": [_message("message == 'affirm'", YES, NONSENSE)],
    "ConversationState.intent": [_message("intent == 'affirm'", YES, NONSENSE)],
    "ConversationState.confidence": [
        _message("confidence < 0.9", NONSENSE, Message(Meaning(confidence=Decimal("0.8"))))
    ],
    "ConversationState.emotion": [_message("emotion > 0.5", NONSENSE, Message(Meaning(emotion=Decimal(1))))],
    "ConversationState.attachment": [
        _message("attachment != null", NONSENSE, Message(Meaning(), attachment="receipt.png"))
    ],
    "ConversationState.elapsed": [
        _WAIT,
        *(
            Witness(
                "a: {kind: call, use: [tool], next: [{to: join}]}, " + _test(condition),
                capabilities="tool: {outcomes: {quick: {}, slow: {seconds: 90000}}}",
            )
            for condition in ("elapsed > 2", "now > '2026-01-06'", "today > '2026-01-05'")
        ),
    ],
    "ConversationState.entered_at": [_WAIT],
    "ConversationState.state": [
        Witness(
            "fork: {next: [{to: a}, {to: b}]},"
            "a: {kind: ask, next: [{to: won}]}, b: {kind: ask, next: [{to: lost}]}"
        )
    ],
    "ConversationState.entering": [Witness("fork: {next: [{to: won}, {to: lost}]}")],
    "ConversationState.awaiting": [
        Witness("wait: {kind: wait, next: [{to: won}, {to: lost}]}", (OutsideEvent("news"),))
    ],
    "ConversationState.returns": [_SUB_FLOW],
    "ConversationState.resuming": [_INTERRUPTED_ASK],
    "ConversationState.waited": [_INTERRUPTED_WAIT],
    "ConversationState.fired": [
        Witness(
            "fork: {next: [{to: join, set: {n: 1}}, {to: a, set: {n: 1}}]},"
            "a: {next: [{to: lost}]}, join: {next: [{to: b}]}, b: {next: [{to: won}]}",
            anywhere="{when: n == 1, to: join}",
        )
    ],
    "ConversationState.violations": [
        Witness(
            "fork: {next: [{to: a}, {to: a, set: {n: 1}}]}, a: {set: {n: 0}, next: [{to: won}]}",
            more="constraints: {none: {always: n == 0}}",
        )
    ],
    "ConversationState.proposal": [Witness(_ASK_FOR_X, (MAYBE_ONE, MAYBE_TWO, YES))],
    "ConversationState.read_back": [Witness(_ASK_FOR_X, (MAYBE_ONE, NO))],
    "ConversationState.partial": [
        Witness(
            "a: {kind: ask, collect: [slot], next: [{to: won}]}",
            tuple(Message(Meaning(values={"slot": half})) for half in ("2026-01-06", "10:00")),
        )
    ],
    "ConversationState.succeeded": [
        Witness(
            "a: {kind: call, use: [tool], next: [{to: plan}, {event: error, to: plan}]},"
            + _PLANNER % "tool, last",
            capabilities=f"{_FLAKY}, last: {{outcomes: {{{_GIVES_GOAL}}}}}",
            more="ordering: {rule: {first: tool, then: last}}",
        )
    ],
    "ConversationState.reached": [
        Witness(
            "a: {kind: call, use: [tool], next: [{to: last}, {event: error, to: last}]}, last: {say: Bye}",
            capabilities=_FLAKY,
        )
    ],
    "ConversationState.answered": [
        Witness(
            "fork: {next: [{to: join, set: {x: 1}}, {to: a, set: {x: 1}}]},"
            "a: {kind: ask, collect: [x], next: [{to: join}]}, join: {next: [{to: a}, {to: won}]}",
            (ONE,),
        )
    ],
    "ConversationState.said_no": [
        Witness(
            "a: {kind: ask, collect: [x], next: [{to: check}]},"
            "check: {kind: ask, next: [{event: [affirm, deny], to: join}]}, join: {next: [{to: a}]}",
            (ONE, YES, NO),
        )
    ],
    "ConversationState.outages": [
        Witness(
            "a: {kind: call, use: [tool], next: [{to: b}, {event: error, to: b}]},"
            "b: {kind: call, use: [tool], next: [{to: won}, {event: error, to: lost}]}",
            capabilities="tool: {outcomes: {fine: {}, down: {kind: error, lasts: true}}}",
        )
    ],
    "ConversationState.call": [_RETRY_AND_FALLBACK],
    "ConversationState.frames": [_TWO_CALLERS],
    "ConversationState.queued": [
        Witness(f"{_MENU}, {_TASK_T}, u1: {{group: u}}", (GO, GO_AND_MORE), more=_T_ON_REQUEST)
    ],
    "ConversationState.question": [_BACK_AT_THE_MENU],
    "ConversationState.endings": [
        Witness(
            f"{_MENU}, t1: {{group: t, kind: ask, next: [{{event: deny, to: t2}}]}},"
            "t2: {group: t, kind: end, outcome: failure}",
            (GO, NO, QUIT),
            more=_T_ON_REQUEST,
        )
    ],
    "ConversationState.done": [
        Witness(
            "p: {kind: task, run: t, next: [{event: [success, failure], to: q}]},"
            "q: {kind: task, run: t, next: [{event: [success, failure], to: join}]},"
            "t1: {group: t, next: [{to: t2}, {to: t3}]}, t2: {group: t, kind: end},"
            "t3: {group: t, kind: end, outcome: failure}," + _test("done('t')"),
            more="tasks: {t: }",
        )
    ],
    "ConversationState.requested": [
        Witness(
            "fork: {next: [{to: p}, {to: t1}]},"
            f"p: {{kind: task, run: t, next: [{{to: menu}}]}}, {_MENU}, {_TASK_T}",
            (QUIT,),
            more="tasks: {t: }",
        )
    ],
    "ConversationState.spent": [
        Witness(
            "p: {kind: task, run: t, next: [{to: news}]},"
            "news: {kind: ask, say: 'What else?', next: [{to: q}]},"
            "q: {kind: task, run: t, next: [{to: won}]},"
            "t1: {group: t, kind: ask, collect: [x], next: [{to: t2}]}, t2: {group: t, kind: end}",
            (ONE, YES),
            more="tasks: {t: }",
        )
    ],
    "ConversationState.marks": [_TWO_READERS],
    "ConversationState.table_changes": [_REMOVALS],
    "ConversationState.early_picks": [
        Witness(
            "a: {kind: ask, say: 'What is new?', next: [{to: b, set: {offer: [p, q]}}]},"
            "b: {kind: ask, collect: [pick], next: [{to: join}]}," + _test("pick == 'p'"),
            _picking("p", "q"),
            variables="offer: {type: list}, pick: {type: choice, from: offer}",
        )
    ],
    "ConversationState.shortlists": [
        Witness(
            "a: {kind: ask, collect: [pick], next: [{to: won}]}",
            _picking({"size": "S"}, {"colour": "red"}),
            more="tables: {tops: [{size: S, colour: blue}, {size: S, colour: red}, {size: L, colour: red}]}",
            variables="pick: {type: record, from: tables.tops}",
        )
    ],
    "Frame.why": [
        Witness(
            """t1: {group: t, next: [{when: "not visited('u1')", to: u1}, {to: t2}]},
               t2: {group: t, kind: end}, u1: {group: u, kind: ask, next: [{event: affirm, to: won}]}""",
            (GO, NO),
            anywhere="{event: deny, to: t1, return_to: here}",
            more=_T_ON_REQUEST,
        )
    ],
    "Frame.start": [
        Witness(
            f"fork: {{next: [{{to: u1}}, {{to: u2}}]}}, u1: {{group: u}}, u2: {{group: u}}, {_TASK_T}",
            more="tasks: {t: , u: {requires: [t]}}",
        )
    ],
    "Frame.back": [_TWO_CALLERS],
    "Frame.returns": [
        Witness(
            "fork: {next: [{to: sub, return_to: won}, {to: sub, return_to: lost}]},"
            f"sub: {{kind: task, run: t, next: [{{to: back}}]}}, back: {{kind: return}}, {_TASK_T}",
            more="tasks: {t: }",
        )
    ],
    "Frame.saved": [
        Witness(
            "u1: {group: u, next: [{to: u2, set: {x: 1}}, {to: u2, set: {x: 2}}]},"
            "u2: {group: u, kind: ask, next: [{to: won}]},"
            + _TASK_T.replace("t, next", "t, set: {x: 3}, next"),
            (GO,),
            more=f"""{_T_ON_REQUEST}, constraints: {{not_two: {{always: "x != 2 or not done('t')"}}}}""",
        )
    ],
    "Frame.done_meanwhile": [
        Witness(
            """p: {kind: task, run: u, next: [{to: q}]}, q: {next: [{to: u1}]},
               u1: {group: u, next: [{when: "visited('q') and not visited('t0')", to: u2}, {to: u3}]},
               u2: {group: u, kind: ask, next: [{to: u3}]}, u3: {group: u, kind: end},
               t0: {group: t, next: [{to: again}, {to: t1}]},
               again: {group: t, kind: task, run: u, next: [{to: t1}]},"""
            + _TASK_T,
            (GO,),
            more=_T_ON_REQUEST,
        )
    ],
    "Mark.variable": [
        Witness(
            "fork: {next: [{to: p, set: {x: 1}}, {to: p, set: {y: 1}}]},"
            f"p: {{{_READ}, next: [{{to: check, set: {{x: 1, y: 1}}}}]}}, {_CHECK}",
            (TWO,),
        )
    ],
    "Mark.depth": [
        Witness(
            f"""fork: {{set: {{x: 1}}, next: [{{to: p, return_to: t1}}, {{to: t1}}]}},
                p: {{{_READ}, next: [{{to: back}}]}}, back: {{kind: return}},
                t1: {{group: t, next: [{{when: "not visited('p')", to: p, return_to: t1}}, {{to: t2}}]}},
                t2: {{group: t, kind: ask, next: [{{event: affirm, to: won}}]}}, {_COLLECTS}""",
            (TWO,),
            more="tasks: {t: }",
        )
    ],
    "Mark.point": [_TWO_READERS],
    "Mark.returns": [
        Witness(
            "fork: {set: {x: 1}, next: [{to: sub, return_to: p}, {to: sub, return_to: q}]},"
            f"sub: {{{_READ}, next: [{{to: back}}]}}, back: {{kind: return}},"
            f"p: {{next: [{{to: check}}]}}, q: {{next: [{{to: check}}]}}, {_CHECK}",
            (TWO,),
        )
    ],
    "RowChange.position": [_REMOVALS],
    "RowChange.after": [
        _table(*(f"change: {{table: rows, where: {{k: 1}}, set: {{k: {k}}}}}" for k in (2, 3)))
    ],
    "ReturnPoint.question": [
        _BACK_AT_THE_MENU._replace(
            states=f"{_BACK_AT_THE_MENU.states}, {_RETURN}",
            inputs=(GO, YES, QUIT),
            anywhere="{event: quit, to: sub, return_to: here}",
        )
    ],
    "ReturnPoint.state": [_SUB_FLOW],
    "ReturnPoint.interrupted": [_INTERRUPTED_ASK],
    "ReturnPoint.since": [
        _INTERRUPTED_WAIT._replace(more="constraints: {brief: {always: elapsed < 999}}"),
    ],
    "ReturnPoint.reached": [
        Witness(
            "a: {kind: call, use: [tool], next: [{to: last}, {event: error, to: last}]},"
            "last: {set: {n: 1}}, sub: {kind: ask, next: [{to: back}]}, back: {kind: return}",
            capabilities=_FLAKY,
            anywhere="{when: n == 1, to: sub, return_to: here}",
        )
    ],
    "ReturnPoint.events": [
        Witness(
            "a: {kind: call, use: [tool], next: [{event: p, to: won}, {event: q, to: lost}]}," + _RETURN,
            capabilities="tool: {outcomes: {p: {}, q: {}}}",
            anywhere="{event: ok, to: sub, return_to: here}",
        )
    ],
    "CallProgress.chain": [_RETRY_AND_FALLBACK],
    "CallProgress.retries": [_RETRY_AND_FALLBACK],
    "CallProgress.results": [_lanes("down: {kind: error}")],
    "CallProgress.finished_at": [_lanes("p: {seconds: 5}")],
    "CallProgress.variables_before": [_lanes("p: {set: {m: 0}}", "odd: {when: m == 1}, even: {}")],
    "CallProgress.writes": [_TWO_VALUES],
    "CallProgress.plan": [
        Witness(
            "fork: {next: [{to: plan}, {to: plan, set: {x: 1}}]}," + _PLANNER % "first, with_x, without",
            capabilities=f"""
                first: {{outcomes: {{fine: {{set: {{y: 1}}}}, busy: {{kind: error, set: {{x: 1}}}}}},
                        retry: {{outcomes: [busy], waits: [0]}}}},
                with_x: {{inputs: [x, y], outcomes: {{{_GIVES_GOAL}}}}},
                without: {{inputs: [y], outcomes: {{{_GIVES_GOAL}}}}}""",
        )
    ],
    "CallProgress.spent": [
        Witness(
            "fork: {next: [{to: plan, set: {x: 1}}, {to: plan, set: {y: 1}}]}," + _PLANNER % "last, p, q",
            capabilities=f"""
                p: {{inputs: [x], outcomes: &both {{
                    {_GIVES_GOAL}, down: {{kind: error, set: {{x: 1, y: 1, z: 1}}}}}}}},
                q: {{inputs: [y], outcomes: *both}},
                last: {{inputs: [z], outcomes: *both}}""",
        )
    ],
    "Write.variable": [_lanes("p: {set: {y: 1}}, q: {set: {z: 1}}", condition="y == 1 and not z == 1")],
    "Write.route": [_lanes("p: {set: {r.p: 1}}, q: {set: {r.q: 1}}", condition="r.p == 1")],
    "Write.value": [_TWO_VALUES, _lanes("p: {set: {r.p: 1}}, q: {set: {r.p: 2}}", condition="r.p == 1")],
}
