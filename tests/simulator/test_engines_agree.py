"""Random designs, faults included, given random answers."""

from decimal import Decimal

from hypothesis import given, settings
from hypothesis import strategies as st

from designer.edits import Draft
from designer.edits.flow import with_arrow_ids
from designer.model import validate
from simulator import kernel
from simulator.codec import RECORD
from simulator.history import History
from simulator.kernel import KernelEngine, Program
from simulator.kernel.happenings import Said
from simulator.live import LangGraphEngine
from simulator.narratives import make_remedy, narrate, narrate_objection
from simulator.runs import Player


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
    "affirm", "deny", "quit", "go", "gave_up", "filled", "changed", "error", "empty", "slow", "timeout"
)
ARROWS = st.fixed_dictionaries(
    {"to": TARGETS},
    optional={
        "event": EVENTS,
        "when": WHENS,
        "set": SETS,
        "return_to": pick("here", "确认"),
        "label": pick("yes", "go"),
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
        "say": pick("Hi", "n is {n}"),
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
MEANINGS = st.builds(
    kernel.Meaning,
    intent=pick(None, "affirm", "deny", "quit", "go", "dont_know", "small_talk"),
    values=some(x=pick(Decimal(1), Decimal(2), Decimal(99), [Decimal(1), Decimal(2)])),
    emotion=pick(None, Decimal("0.9")),
    confidence=pick(Decimal(1), Decimal(1), Decimal("0.3")),
)


def fitting_answers(program, moment):
    answers = [
        kernel.Silence(),
        *(kernel.TimePasses(Decimal(seconds)) for seconds in (4, 20)),
        *(kernel.ComeBack(Decimal(hours)) for hours in (3, 99)),
        kernel.OutsideEvent("go", {"n": Decimal(2)}),
        *(kernel.ToolResult(name) for name in ("fine", "none", "slow", "ok")),
        *(kernel.Choose(route.key) for route in kernel.open_choices(program, moment)),
    ]
    fitting = pick(*(answer for answer in answers if kernel.fits(program, moment, answer)))
    listening = moment.awaiting in ("message", "event")
    return st.builds(kernel.Message, MEANINGS, pick(None, "some {words}")) | fitting if listening else fitting


def played(data, program, *engines):
    players = [Player(engine(program), decide=lambda _: None) for engine in engines]
    for player in players:
        player.start({})
    for _ in range(data.draw(st.integers(3, 10))):
        answer = data.draw(fitting_answers(program, players[0].moment))
        for player in players:
            player.give(answer)
    return [player.records for player in players]


@settings(max_examples=120)
@given(DESIGNS, st.data())
def test_the_kernel_and_langgraph_give_one_trace(design, data):
    on_kernel, on_langgraph = played(data, Program(design), KernelEngine, LangGraphEngine)
    assert on_kernel == on_langgraph


@given(DESIGNS, st.data())
def test_a_record_survives_being_stored(design, data):
    [records] = played(data, Program(design), KernelEngine)
    assert [RECORD.read(RECORD.write(record)) for record in records] == records


@settings(max_examples=200)
@given(DESIGNS, st.data())
def test_whatever_goes_wrong_has_a_story_whose_steps_exist_and_whose_fixes_apply(design, data):
    program = Program(design)
    [records] = played(data, program, KernelEngine)
    history = History(records)
    story = narrate(program, history)
    assert story or (
        history.moment.outcome in ("waiting", "success", "handoff") and not history.moment.violations
    )
    replies = [n for n, entry in enumerate(history.entries) if isinstance(entry.happening, Said)]
    for told in filter(None, [story, *(narrate_objection(program, history, reply) for reply in replies)]):
        assert told.fix
        assert all(1 <= sentence.step <= len(history.steps) for sentence in told.sentences)
        for remedy in told.remedies:
            draft = Draft(design)
            make_remedy(draft, remedy, "A new box")
            assert validate(draft.document) != design or remedy.kind == "resume"
