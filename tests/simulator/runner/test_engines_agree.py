"""Random designs, faults included, given random answers."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.edits import Draft
from designer.model import validate
from designer.model.builtins import REPAIR_INTENTS
from simulator import kernel
from simulator.conversation.codec import RECORD
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Program
from simulator.kernel.trace import Said
from simulator.narratives import narrate, narrate_objection
from simulator.runner import Runner
from simulator.runner.langgraph_engine import LangGraphEngine
from tests.random_designs import DESIGNS, pick, some

MEANINGS = st.builds(
    kernel.Meaning,
    intent=pick(None, "affirm", "deny", "quit", "go", "dont_know", "small_talk", "gave_up", *REPAIR_INTENTS),
    values=some(x=pick(Decimal(1), Decimal(2), Decimal(99), [Decimal(1), Decimal(2)])),
    unsure=some(x=pick(Decimal(3), Decimal(99))),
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
    players = [Runner(engine(program), decide=lambda _: None) for engine in engines]
    for runner in players:
        runner.start({})
    for _ in range(data.draw(st.integers(3, 10))):
        answer = data.draw(fitting_answers(program, players[0].moment))
        for runner in players:
            runner.give(answer)
    return [runner.records for runner in players]


@pytest.mark.slow
@settings(max_examples=120)
@given(DESIGNS, st.data())
def test_the_kernel_and_langgraph_give_one_trace(design, data):
    on_kernel, on_langgraph = played(data, Program(design), KernelEngine, LangGraphEngine)
    assert on_kernel == on_langgraph


@pytest.mark.slow
@given(DESIGNS, st.data())
def test_a_record_survives_being_stored(design, data):
    [records] = played(data, Program(design), KernelEngine)
    assert [RECORD.read(RECORD.write(record)) for record in records] == records


@pytest.mark.slow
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
        # Tasks that require each other end a conversation before its first step.
        steps = range(1, len(history.steps) + 1) or [0]
        assert all(sentence.step in steps for sentence in told.sentences)
        for remedy in (each for each in told.remedies if each.kind != "correct"):
            draft = Draft(design)
            remedy.leading_to("A new box").work(draft)
            assert validate(draft.document) != design or remedy.kind == "resume"
