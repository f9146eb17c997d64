"""Random designs that between them use every feature of the design model, faults included.

`test_random_designs.py` fails when the model has a feature that they never use. Each draw lists its simplest
option first, because Hypothesis shrinks towards that one.
"""

from copy import deepcopy
from typing import get_args

from hypothesis import strategies as st

from designer.edits.flow import with_arrow_ids
from designer.model import Ending, GoalStatus, validate
from designer.model.builtins import ASK_EVENTS, BUILT_IN_INTENTS, CALL_EVENTS
from designer.model.business import INPUT_LABELS
from designer.model.contract import Promised
from designer.model.data import Layer
from designer.model.flow import EndOutcome
from designer.model.kinds import ChannelName, ExpectedRepair
from designer.model.repair import REPAIRS
from designer.model.scenarios import Cause, SignalKind
from tests.random_tasks import TaskGenerator


def pick(*options):
    return st.sampled_from(options)


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


def crowded_designs(max_steps):
    return st.randoms(use_true_random=False).map(lambda rng: random_design(rng, max_steps))


DESIGNS = crowded_designs(max_steps=12)

# Among them are names that LangGraph reserves.
CHARTER = {"audience": "All", "value": "No call", "worst_loss": "A wrong order", "human_decides": "Refunds"}
LOOK = {"name": "Desk", "colour": "#0b7a75", "logo": "data:image/png;base64,AAAA"}
CAPTION = {"text": "Asked again", "state": "outside", "on_input": True, "visit": 2, "after": "0a1b2c3d"}
STATES = ["__start__", "a:b|c", "确认", "outside"]
CHANNELS = get_args(ChannelName)
KINDS = ["ask"] * 4 + ["call"] * 3 + ["step", "wait", "wait", "return", "end"]
# The commonest are listed twice.
EVENTS = {
    "ask": [*["affirm", "deny", "go", "filled", "changed", "gave_up"] * 2, *BUILT_IN_INTENTS, *ASK_EVENTS],
    "call": ["error", "empty", "slow", "fine", *CALL_EVENTS, "bad_output", "no_plan"],
    "wait": ["go", "timeout", "timeout", "paid"],
}
EVENTS_ANYWHERE = ["quit", "go", "go", "why", "deny", "changed", "gave_up", "no_input", "error", "timeout"]

# A theme is some variables with the conditions, writes, asks, lines and persona facts that use them.
# Every design has this one, and one of the others.
NUMBERS = {
    "variables": {
        "n": {"initial": 0},
        "x": {"type": "number", "max": 9, "keep": True},
        "y": {"type": "number"},
        "r": {"type": "record"},
        "log": {"initial": []},
        "twice": {"formula": "x * 2"},
    },
    "when": [
        "n > 1", "turns > 2", "emotion > 0.5", "not visited('确认')", "x == null", "x > 4", "x * 2 > n + 8",
        "y == null", "y > 3", "visits('outside') >= 2", "calls('tool') > 1", "elapsed > 2", "asked('go')",
        "intent == 'deny'", "misses > 0", "r.k == 1", "'Yes' in message", "twice > 9", "len(log) > 1",
        "hours_between('2026-01-05T12:00:00', now) > 0.001", "emotion >= 0.6",
    ],
    "set": [
        {"n": "= n + 1"}, {"n": "= n / 3"}, {"x": None}, {"r.k": "= n"}, {"y": "= x + n"},
        {"y": "= 6 / (x - 3)"}, {"log": "= log + [x]"}, {"x": "= x + 4"}, {"r.k": "= y"},
    ],
    "collect": [["x"], ["x"], ["x", "n"]],
    "say": ["Hi", "n is {n}", "Shall I go on?", "Any news?"],
    "facts": {},
}  # fmt: skip
THEMES = [
    {"variables": {}, "when": [], "set": [], "collect": [], "say": [], "facts": {}},
    {
        "variables": {
            "price": {"type": "money", "min": 1, "max": 50, "examples": [4, 20], "prompt": "How much?"}
        },
        "when": ["price > rules.limit", "round(price / 3, 1) >= 2 or abs(-price) <= 2", "1 < price < 6"],
        "set": [{"y": "= min(price, rules.limit)"}, {"price": "= max(price - 1, 1) if price else null"}],
        "collect": [["price"], ["price", "x"]],
        "say": ["That is {price}"],
        "facts": {"price": {"between": [3, 7]}},
    },
    {
        "variables": {
            "size": {"options": ["small", "large"], "synonyms": {"large": ["big"]}, "usual": True},
            "gift": {"type": "boolean", "label": "Gift wrap", "examples": [True, False]},
        },
        "when": ["size == 'large'", "size not in ['small'] and gift", "gift != true"],
        "set": [{"size": "small"}, {"gift": "= not gift"}, {"size": None}],
        "collect": [["size"], ["gift"], ["size", "gift"]],
        "say": ["A {size} one?"],
        "facts": {"size": {"one_of": ["small", "large"]}, "gift": {"one_of": [True, False]}},
    },
    {
        "variables": {
            "day": {"type": "date", "examples": ["2026-01-06", "2026-03-09"]},
            "hour": {"type": "time", "examples": ["09:30", "15:00"]},
            "slot": {"type": "datetime", "examples": ["2026-01-06T10:00:00"], "confirm_change": True},
        },
        "when": ["days_between(today, day) > 2", "hour < '12:00'", "hours_between(now, slot) < 24"],
        "set": [{"day": "= today"}, {"slot": "= now"}, {"slot": None}],
        "collect": [["slot"], ["slot"], ["day", "hour"]],
        "say": ["See you on {day}, or at {slot}"],
        "facts": {"slot": {"one_of": ["2026-01-06T10:00:00", "2026-01-09"]}, "hour": "09:30"},
    },
    {
        "variables": {
            "code": {"pattern": r"[A-Z]\d\d", "secret": True, "examples": ["A17", "B52"], "taught": ["B52"]},
            "remark": {"whole_message": True, "examples": ["It broke"], "note": "In the user's words"},
        },
        "when": ["code == 'A17'", "len(remark) > 3", "code[0] == 'B'"],
        "set": [{"remark": "= message"}, {"code": None}],
        "collect": [["code"], ["remark"]],
        "say": ["Is {code} right?", "You said {message}"],
        "facts": {"code": {"one_of": ["A17", "B52", "wrong"]}},
    },
    {
        "variables": {
            "cart": {"initial": [{"item": "tea", "cost": 2}, {"item": "jam", "cost": 3}]},
            "extras": {"type": "list", "options": ["milk", "ice"], "examples": [["milk"]]},
        },
        "when": ["sum(cart.cost) > 5", "len(where(cart, 'cost', 2)) == 1", "'ice' in extras"],
        "set": [{"cart[0].cost": "= n"}, {"cart": "= where(cart, 'item', 'tea')"}],
        "collect": [["extras"]],
        "say": ["You have {cart.item}"],
        "facts": {"extras": {"one_of": ["milk", "ice"]}},
    },
    {
        "variables": {"found": {"type": "record"}},
        "when": ["found != null", "channel == 'sms'", "attachment != null", "confidence < 0.9"],
        "set": [{"found": "= answer_to(message)"}, {"found": "= answer_to('When do you open?')"}],
        "collect": [],
        "say": ["{found.answer}"],
        "facts": {},
        "knowledge": {"hours": {"questions": ["When do you open?"], "answer": "At nine.", "source": "Door"}},
    },
]


def random_design(rng, max_steps=12, tables=None):
    """`tables` says whether it has tables, and so nearly always tasks. By default, two in five have."""
    generator = _Generator(rng)
    document = generator.document(max_steps)
    if generator.one(False, False, False, True, True) if tables is None else tables:
        TaskGenerator(generator, document).add()
    return with_arrow_ids(validate(deepcopy(document)))


class _Generator:
    def __init__(self, rng):
        self.rng = rng
        self.theme = rng.choice(THEMES)

    def one(self, *options):
        return self.rng.choice(options)

    def one_in(self, count):
        return self.rng.choice(range(count)) == count - 1

    def maybe(self, count, **fields):
        """Each field with a chance of 1 in `count`. A function is called for its value."""
        chosen = (name for name in fields if self.one_in(count))
        return {name: fields[name]() if callable(fields[name]) else fields[name] for name in chosen}

    def together(self, count, **fields):
        """All the fields with a chance of 1 in `count`, or else none."""
        return self.maybe(1, **fields) if self.one_in(count) else {}

    def themed(self, key):
        return self.rng.choice(self.theme[key] if self.theme[key] and self.one_in(2) else NUMBERS[key])

    def condition(self):
        return "1 +" if self.one_in(40) else self.themed("when")

    def writes(self):
        return {"n": "text"} if self.one_in(30) else self.themed("set")

    def line(self):
        return self.themed("say")

    def state_id(self):
        return self.one(*STATES)

    def channel(self):
        return self.one(*CHANNELS)

    def document(self, max_steps):
        variables = NUMBERS["variables"] | self.theme["variables"]
        variables["x"] = variables["x"] | self.maybe(3, confirm_change=True, usual=True)
        return {
            "language": self.one("en", "zh"),
            "settings": self.settings(max_steps),
            "rules": {"limit": 5},
            "variables": variables,
            "intents": {
                "go": self.together(4, examples=["go on", "next"], taught=["next"], hidden_goal="Speed")
            },
            "capabilities": self.capabilities(),
            "knowledge": self.theme.get("knowledge", {}),
            "flow": {
                "states": {name: self.state(name) for name in STATES},
                "anywhere": [self.arrow_from_anywhere() for _ in range(self.one(0, 0, 1, 1, 2))],
                **self.maybe(8, start=self.state_id),
            },
            **self.maybe(
                2,
                goals=self.goals,
                constraints=lambda: {"small": {"always": self.one("n < 3", "n < 1", "x != 7")}},
                ordering={"rule": {"first": "tool", "then": "needy"}},
            ),
            **({} if self.one_in(5) else {"personas": self.personas()}),
            **self.maybe(3, repair=self.repairs),
            **self.maybe(
                8,
                agents={"desk": {"inputs": ["x"], "outputs": ["y"]}},
                channels=lambda: {
                    self.channel(): {"max_length": 9, "buttons": 1, "tables": False, "links": False}
                },
                scenarios=lambda: {"drawn": self.scenario()},
            ),
            **self.paperwork(),
        }

    def paperwork(self):
        drawn = self.together(
            6,
            format=1,
            name="Drawn at random",
            charter=dict(CHARTER),
            review=self.review,
            layout={"flow": {"outside": [40, 80]}},
        )
        # These take no draw, so that they change no seed's design.
        return drawn and drawn | {
            "look": LOOK,
            "business": self.business(),
            "measured": ["personas.*.weight"],
        }

    def settings(self, max_steps):
        resume = {"reminder": "Come back"} | self.together(4, hours=2, remind_after=1)
        return {
            "max_steps": max_steps,
            "max_misses": self.one(2, 2, 1, 3),
            **({} if self.one_in(3) else {"resume": resume}),
            **self.maybe(5, min_confidence="0.2", today="2026-03-08", channel=self.channel),
        }

    def repairs(self):
        settings = {name: self.one(None, False, True, {"say": "One moment, n is {n}"}) for name in REPAIRS}
        return {name: setting for name, setting in settings.items() if setting is not None}

    def state(self, name):
        kind = self.one(*KINDS)
        state = {
            "kind": kind,
            "next": self.arrows(kind),
            **self.maybe(2, say=self.line),
            **self.maybe(3, set=self.writes),
            **self.maybe(8, label=f"Box {STATES.index(name)}", group="desk", instruction="Be brief on {x}"),
        }
        if kind == "ask":
            state |= self.maybe(2, collect=lambda: self.themed("collect"))
            state |= self.maybe(4, always_ask=True, reprompt=["Again?", "Once more: {n}"], why="For the form")
        if kind == "call" and self.one_in(4):
            state |= {"achieve": ["y"], "use": ["needy", "tool", "backup"]}
            state |= self.maybe(3, allow=lambda: self.one(["needy", "tool"], ["tool"]))
        elif kind == "call":
            state["use"] = self.one(["tool"], ["tool", "backup"], ["needy"], ["needy", "tool"])
        if kind == "wait" and not self.one_in(3):
            state["timeout"] = self.one(10, 10, 3, 90_000)
        if kind == "end":
            state["outcome"] = self.one(*get_args(EndOutcome))
        if kind in ("wait", "end"):
            state |= self.maybe(3, handoff={"to": "Support", "include": ["x", *self.theme["variables"]]})
        return state

    def arrows(self, kind):
        if self.one_in(6):
            return []
        arrows = [self.arrow(EVENTS.get(kind, [])) for _ in range(self.one(0, 1, 1, 2, 3))]
        arrows += [self.plain_arrow() for _ in range(self.one(1, 1, 1, 0, 2))]
        if self.one_in(2):
            arrows.append({"event": ["gave_up", "error", "empty", "timeout"], "to": self.state_id()})
        return arrows

    def plain_arrow(self):
        return {
            "to": "missing" if self.one_in(40) else self.state_id(),
            **self.maybe(4, label=lambda: self.one("yes", "no", "go"), set=self.writes),
            **self.maybe(6, return_to=lambda: self.one("here", "确认"), weight=lambda: self.one(3, "0.5")),
        }

    def arrow(self, events):
        if not events or self.one_in(3):
            return self.plain_arrow() | {"when": self.condition()}
        return self.plain_arrow() | {"event": self.one(*events)} | self.maybe(4, when=self.condition)

    def arrow_from_anywhere(self):
        return (
            self.arrow(EVENTS_ANYWHERE)
            | self.maybe(2, return_to="here")
            | self.maybe(4, **{"except": lambda: [self.state_id()]})
        )

    def outcomes(self):
        return {
            "fine": {"seconds": 1, "set": {"n": "= n + 1"}} | self.maybe(3, weight=4),
            "none": {"kind": "empty"} | self.maybe(5, when=self.condition),
            "slow": {"kind": "error"} | self.maybe(3, lasts=True, seconds=2, code="504", response="Too slow"),
            **self.maybe(4, half=lambda: {"kind": "partial", "label": "Half done", "set": self.writes()}),
        }

    def capabilities(self):
        limits = [{"y": {"min": 1}}, {"x": {"max": 5}}, {"x": {"options": [1, 3], "meaning": "How many"}}]
        limits[0]["y"] |= {"below": 4, "multiple_of": 1}
        limits[1]["x"] |= {"above": 0}
        if "code" in self.theme["variables"]:
            limits = [{"code": {"pattern": "A.*", "min_length": 2, "max_length": 3, "field": "pin"}}]
        call = {"given": {"x": 1}, "force": {"needy": ["ok"]}, "returns": {"y": 1}, "expect": "ok"}
        return {
            "tool": {
                "outcomes": self.outcomes(),
                "retry": {"outcomes": ["slow"], "waits": self.one([2], [2], [0, 1])},
                **({} if self.one_in(4) else {"fallback": "backup"}),
                **self.maybe(3, takes=lambda: self.one(*limits), layer=lambda: self.one(*get_args(Layer))),
            },
            "backup": {"outcomes": self.outcomes(), "fallback": "tool"} | self.maybe(3, background=True),
            "needy": {
                "inputs": self.one(["x"], ["y"], ["twice"], ["n"]),
                "outcomes": {"ok": {} if self.one_in(5) else {"set": {"y": "= n"}}},
                **self.maybe(2, gives=lambda: {"y": {"max": 1, "promised": self.one(*get_args(Promised))}}),
                **self.together(
                    5,
                    purpose="Works out y",
                    owner="Billing",
                    version="2",
                    prompt="Give y for {x}",
                    outputs=["y"],
                    samples={"usual": call, "bare": {"given": {"x": 1}, "omits": ["y"]}},
                ),
            },
        }

    def goals(self):
        return {
            "root": {self.one("any", "all"): ["there", "few"]},
            "there": {"success": "visited('确认')"} | self.maybe(4, needs=["tool"], kpi="Nine in ten"),
            "few": {"failure": "n > 1"} | self.maybe(3, trigger=self.condition, success=self.condition),
        }

    def personas(self):
        return {
            "calm": {
                "weight": 2,
                "facts": {"x": {"between": [1, 10]}, **self.theme["facts"]},
                "prefers": {"deny": 3},
                "eligible": False,
                "columns": {},
            },
            "cross": {
                "opens_with": "go",
                "says": {"go": ["Off we go then"]},
                "facts": {"x": {"one_of": [3, 7]}},
                "habits": {"quit": "0.1", "no_match": "0.2", "no_input": "0.1"},
                "emotion": {"start": "0.4", "per_miss": "0.2"},
                "patience": 4,
            },
        }

    def business(self):
        inputs = dict.fromkeys(INPUT_LABELS, 5) | {"minutes": {"value": 6, "low": 4, "high": 9}}
        return inputs | {"currency": "EUR", "mix": {"go": 40}}

    def review(self):
        question = {"label": "How many tries?", "owner": "Ann", "goal": "root", "state": "outside"}
        decision = {"kind": "decision", "label": "Two tries", "answer": "Agreed", "arrow": "a1"}
        return {
            "accepted": {"no_goals": "A sketch"},
            "pitfalls": {"noise": "Not needed"},
            "remarks": {"asked": question | {"kind": "question"}, "settled": decision},
        }

    def scenario(self):
        """Its script need not fit the flow, and what it expects need not hold."""
        meaning = {"intent": "go", "also": ["why"], "values": {"x": 2}, "unsure": {"n": 1}}
        lines = [
            {"user": meaning | {"text": "Two", "emotion": "0.7", "confidence": "0.8"}},
            {"user": {"intent": "affirm"}, "attachment": "receipt.png", "speech": "0.9"},
            {"silence": True},
            {"choose": "yes"},
            {"wait": 20},
            {"event": "go", "set": {"n": 2}},
            {"leave": True},
            {"come_back": 3, "someone_else": True},
            {"operator": "Hello"},
            {"override": {"skip": True}},
            {"override": {"to": "outside", "set": {"x": 1}}},
            {"change": {"rules.limit": 9}},
        ]
        return {
            "script": [self.one(*lines) for _ in range(self.one(1, 2, 4))],
            "expect": self.maybe(1, **self.expectations()),
            "captions": [dict(CAPTION)],
            **self.maybe(
                2,
                given={"x": 3},
                channel=self.channel,
                usual={"x": [2]},
                plans={"outside": ["tool", "needy"]},
                force={"tool": [{"outcome": "fine", "set": {"y": 2}}, "slow"]},
            ),
        }

    def expectations(self):
        return {
            "outcome": lambda: self.one(*get_args(Ending)),
            "goals": lambda: {"root": self.one(*get_args(GoalStatus))},
            "cause": lambda: self.one(*get_args(Cause)),
            "signals": list(get_args(SignalKind)),
            "repairs": list(get_args(ExpectedRepair)),
            "path": STATES[:2],
            "visited": STATES[:1],
            "not_visited": STATES[-1:],
            "variables": {"n": 1},
            "calls": {"tool": 1},
            "elapsed": 1,
            "violations": ["small"],
            "said": ["Hi"],
            "not_said": ["Bye"],
            "holds": ["n >= 0"],
            "handoff": ["Support"],
            "plan": ["needy"],
            "overrides": 1,
            "fits": True,
        }
