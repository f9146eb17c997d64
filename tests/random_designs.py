"""Random designs, faults included."""

from hypothesis import strategies as st

from designer.edits.flow import with_arrow_ids
from designer.model import validate


def pick(*options):
    return st.sampled_from(options)


def some(**fields):
    return st.fixed_dictionaries({}, optional=fields)


# Among them are names that LangGraph reserves.
STATES = ["__start__", "a:b|c", "确认", "outside"]
TARGETS = pick(*STATES * 6, "missing")
WHENS = pick(*["n > 1", "turns > 2", "emotion > 0.5", "not visited('确认')", "x == null"] * 3, "1 +")
SETS = pick(*[{"n": "= n + 1"}, {"n": "= n / 3"}, {"x": None}, {"r.k": "= n"}] * 3, {"n": "text"})
EVENTS = pick(
    "affirm", "deny", "quit", "go", "why", "gave_up", "filled", "changed", "error", "empty", "slow", "timeout"
)
ARROWS = st.fixed_dictionaries(
    {"to": TARGETS},
    optional={
        "event": EVENTS,
        "when": WHENS,
        "set": SETS,
        "return_to": pick("here", "确认"),
        "label": pick("yes", "no", "go"),
    },
)
STATE = st.fixed_dictionaries(
    {
        "kind": pick("ask", "ask", "ask", "call", "call", "step", "wait", "return", "end"),
        "next": st.lists(ARROWS | st.fixed_dictionaries({"to": TARGETS}), min_size=1, max_size=3)
        | st.just([]),
        "use": pick(["tool"], ["tool", "backup"], ["needy"]),
    },
    optional={
        "set": SETS,
        "say": pick("Hi", "n is {n}", "Shall I go on?", "Any news?"),
        "collect": pick(["x"], ["x", "n"]),
        "always_ask": st.booleans(),
        "timeout": pick(10),
        "outcome": pick("abandoned", "failure", "handoff"),
    },
)
OUTCOMES = {
    "fine": {"seconds": 1, "set": {"n": "= n + 1"}},
    "none": {"kind": "empty"},
    "slow": {"kind": "error"},
}
FIXED = {
    "settings": {"max_steps": 12, "max_misses": 2, "resume": {"reminder": "Come back"}},
    "variables": {
        "n": {"initial": 0},
        "x": {"type": "number", "max": 9, "keep": True},
        "r": {"type": "record"},
    },
    "intents": {"go": {}},
    "capabilities": {
        "tool": {"outcomes": OUTCOMES, "retry": {"outcomes": ["slow"], "waits": [2]}, "fallback": "backup"},
        "backup": {"outcomes": OUTCOMES, "fallback": "tool"},
        "needy": {"inputs": ["x"]},
    },
    "goals": {
        "root": {"any": ["there", "few"]},
        "there": {"success": "visited('确认')"},
        "few": {"failure": "n > 1"},
    },
    "constraints": {"small": {"always": "n < 3"}},
}
FLOWS = st.fixed_dictionaries(
    {"states": st.fixed_dictionaries(dict.fromkeys(STATES, STATE)), "anywhere": st.lists(ARROWS, max_size=1)}
)
DESIGNS = st.builds(
    lambda flow, language: with_arrow_ids(validate(FIXED | {"flow": flow, "language": language})),
    FLOWS,
    pick("en", "zh"),
)


# For batches and searches, which must not confuse two moments that any of these can tell apart.
READINGS = [
    "x > 4", "x * 2 > n + 8", "y == null", "y > 3", "visits('outside') >= 2", "calls('tool') > 1",
    "elapsed > 2", "asked('go')", "intent == 'deny'", "misses > 0", "r.k == 1", "'Yes' in message",
    "twice > 9", "len(log) > 1",
    "hours_between('2026-01-05T12:00:00', now) > 0.001", "emotion >= 0.6",
]  # fmt: skip
WRITINGS = [
    {"y": "= x + n"},
    {"y": "= 6 / (x - 3)"},
    {"log": "= log + [x]"},
    {"x": "= x + 4"},
    {"r.k": "= y"},
]
PERSONAS = {
    "calm": {"weight": 2, "facts": {"x": {"between": [1, 10]}}, "prefers": {"deny": 3}},
    "cross": {
        "opens_with": "go",
        "facts": {"x": {"one_of": [3, 7]}},
        "habits": {"quit": "0.1", "no_match": "0.2", "no_input": "0.1"},
        "emotion": {"start": "0.4", "per_miss": "0.2"},
        "patience": 4,
    },
}


@st.composite
def crowded_designs(draw, max_steps):
    document = draw(DESIGNS).document()
    document["settings"]["max_steps"] = max_steps
    document["variables"] |= {"y": {"type": "number"}, "log": {"initial": []}, "twice": {"formula": "x * 2"}}
    document["capabilities"]["needy"]["inputs"] = draw(pick(["x"], ["y"], ["twice"]))
    document["variables"]["x"]["confirm_change"] = draw(st.booleans())
    document["capabilities"]["backup"]["background"] = draw(st.booleans())
    document["capabilities"]["needy"]["outcomes"] = {"ok": {"set": {"y": "= n"}}}
    document["capabilities"]["needy"]["gives"] = draw(pick({}, {"y": {"max": 1}}))
    document["capabilities"]["tool"]["takes"] = draw(pick({}, {"y": {"min": 1}}, {"x": {"max": 5}}))
    document["capabilities"]["tool"]["outcomes"]["slow"]["lasts"] = draw(st.booleans())
    document["ordering"] = {"rule": {"first": "tool", "then": "needy"}}
    for state in document["flow"]["states"].values():
        if draw(st.integers(0, 3)) == 0:
            state |= {"achieve": ["y"], "use": ["needy", "tool"]}
        if draw(st.booleans()):
            state["next"].insert(0, {"when": draw(pick(*READINGS)), "to": draw(pick(*STATES))})
        if draw(st.integers(0, 2)) == 0:
            state["set"] = draw(pick(*WRITINGS))
        if draw(st.booleans()):
            state["next"].append(
                {"event": ["gave_up", "error", "empty", "timeout"], "to": draw(pick(*STATES))}
            )
    for section in draw(st.sets(pick("goals", "constraints"))):
        del document[section]
    return with_arrow_ids(validate(document | {"personas": PERSONAS}))
