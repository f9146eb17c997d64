"""Many conversations, long ones and large designs. Work is counted here; bench_turns times it."""

import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from decimal import Decimal

import pytest

from designer.editor.gestures import Gesture
from designer.errors import InputError
from designer.model import Design
from simulator import kernel
from simulator.conversation.history import History, Secrets
from simulator.conversation.listing import Key
from simulator.conversation.quality_signals import channel_violations
from simulator.kernel.trace import Heard
from simulator.runner import langgraph_engine
from simulator.runner.compiled import CompiledDesign
from simulator.workspace import Workspace
from tests.benchmarks.bench_turns import ENDLESS, conversation_of, turn
from tests.browser.designs import grid_of_states
from tests.building import design

ECHO = """
    variables:
      order: {pattern: 'A-\\d{4}'}
      pin: {secret: true, type: number}
    flow:
      states:
        which: {kind: ask, say: 'Which order?', collect: [order], next: [{to: verify}]}
        verify: {kind: ask, say: 'SHOP has {order}.', collect: [pin], next: [{to: done}]}
        done: {kind: end, say: 'SHOP sent {order}.'}
"""


@pytest.mark.slow
def test_two_hundred_conversations_at_once_during_edits_lose_no_step_and_share_nothing(workspace):
    # Of one shape, so that they run on one graph.
    shops = {shop: workspace.designs.add(design(ECHO.replace("SHOP", shop))) for shop in ("North", "South")}
    all_have_begun, all_are_done = threading.Barrier(200, timeout=600), threading.Event()

    def converse(number):
        try:
            play = Workspace(workspace.folder, f"guest {number}").play
            conversation_id = play.start(shops["North" if number % 2 else "South"], Key(f"guest {number}"))
        finally:
            all_have_begun.wait()
        for text in (f"A-{1000 + number}", str(700 + number)):
            play.say(play.open(conversation_id), text)
        return conversation_id

    def edit(design_id):
        editor, edits = Workspace(workspace.folder).editor, 0
        while not all_are_done.wait(0.2):
            edits += 1
            label = Gesture(seq=edits, do="label", box="done", label=f"Done {edits}")
            assert editor.perform(design_id, "flow", design_id, [label]) == []
        return edits

    with ThreadPoolExecutor(202) as pool:
        editing = {design_id: pool.submit(edit, design_id) for design_id in shops.values()}
        try:
            conversations = list(pool.map(converse, range(200)))
        finally:
            all_are_done.set()

    versions = set()
    for number, conversation_id in enumerate(conversations):
        seen, shop = workspace.play.open(conversation_id), "North" if number % 2 else "South"
        order, pin = f"A-{1000 + number}", 700 + number
        assert (seen.listing.user, seen.listing.outcome) == (f"guest {number}", "success")
        assert [heard.text for heard in seen.history.all(Heard)] == [str(order), str(pin)]
        assert seen.history.said == ["Which order?", f"{shop} has {order}.", f"{shop} sent {order}."]
        assert seen.history.now.variables == {"order": order, "pin": pin}
        versions |= {logged.behaviour for logged in seen.log}
    assert len(versions) > len(shops)
    for design_id, edits in editing.items():
        stored = workspace.designs.open(design_id)
        assert stored.version - 1 == edits.result()
        assert stored.design.flow.states["done"].label == f"Done {edits.result()}"


def calls_in(work):
    """Every call of a function, in this thread."""
    calls = []
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code))
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


def pages_in(file):
    """The file's own size lags behind, by what is still in the write-ahead log."""
    with closing(sqlite3.connect(file)) as database:
        return database.execute("pragma page_count").fetchone()[0]


@pytest.mark.slow
def test_a_turn_at_five_hundred_does_no_more_work_and_takes_no_more_room_than_one_at_ten(
    workspace, monkeypatch
):
    play, file = workspace.play, workspace.folder / "tableread.db"
    conversation_id = conversation_of(play, workspace.designs.add(ENDLESS), 10)
    early, sizes = calls_in(lambda: turn(play, conversation_id)), [pages_in(file)]
    with monkeypatch.context() as quickly:
        quickly.setattr(CompiledDesign, "engine", property(lambda each: kernel.KernelEngine(each.program)))
        for _ in range(2):
            for _ in range(245):
                play.say(play.open(conversation_id), "A-1001")
            sizes.append(pages_in(file))
    seen = turn(play, conversation_id)
    late = calls_in(lambda: turn(play, conversation_id))
    assert seen.history.moment.turns == len(seen.channel_violations) == 502
    assert seen.secrets.text("It is 246810") == "It is ••••"
    assert len(late) < 1.1 * len(early)
    assert 0 < sizes[2] - sizes[1] < 1.1 * (sizes[1] - sizes[0])


def test_what_is_worked_out_turn_by_turn_is_what_a_fresh_look_finds(workspace):
    play, design_id = workspace.play, workspace.designs.add(ENDLESS)
    conversation_id = conversation_of(play, design_id, 2)
    first = turn(play, conversation_id, "purple")
    entries_then, misfits_then = list(first.history.steps[-1].entries), dict(first.channel_violations)
    turn(play, conversation_id, "green")
    whole = play.open(conversation_id)
    assert whole.channel_violations == dict(
        channel_violations(whole.current.program, History(whole.history.records))
    )
    workspace.editor.change(
        design_id, lambda draft: draft.put(("channels", "web", "max_length"), Decimal(25))
    )
    workspace.editor.change(design_id, lambda draft: draft.put(("variables", "order", "secret"), True))
    play.answer(turn(play, conversation_id, "A-7777"), kernel.Leave())
    play.answer(play.open(conversation_id), kernel.ComeBack(Decimal(1)))
    seen, fresh = (
        turn(play, conversation_id, "135791"),
        Workspace(workspace.folder).play.open(conversation_id),
    )

    plain = History(fresh.history.records)
    assert (seen.history.steps, seen.history.latest) == (plain.steps, plain.latest)
    assert (seen.channel_violations, seen.changes) == (fresh.channel_violations, fresh.changes)
    assert list(seen.changes) == [len(whole.log)]
    text = "246810 A-0001 A-7777 135791"
    assert seen.secrets.text(text) == Secrets(fresh.current.program, plain).text(text) == "•••• " * 3 + "••••"
    assert (first.history.steps[-1].entries, first.channel_violations) == (entries_then, misfits_then)


@pytest.mark.slow
def test_three_hundred_states_are_edited_and_played_without_doing_anything_twice(workspace):
    play, design_id = workspace.play, workspace.designs.add(grid_of_states(300))
    conversation_id = play.start(design_id)
    label = Gesture(seq=1, do="label", box="s1", label="Second")
    assert workspace.editor.perform(design_id, "flow", "canvas", [label]) == []

    after_the_edit = calls_in(lambda: turn(play, conversation_id, "yes"))
    assert langgraph_engine._graph_of.__wrapped__.__code__ not in after_the_edit
    assert play.open(conversation_id).program_at(-1).design.label_of("states", "s1") == "Second"

    usual = calls_in(lambda: turn(play, conversation_id, "yes"))
    assert not {Design.model_dump.__code__, Design.model_validate.__code__} & set(usual)
    assert play.open(conversation_id).history.path == ["s0", "s1", "s2"]


def test_edits_cannot_grow_a_design_past_what_its_file_may_hold(workspace):
    design_id = workspace.designs.start_blank()

    def add_notes(draft):
        for number in range(30):
            draft.add("intents", f"Intent {number}", note="x" * 90_000)

    with pytest.raises(InputError, match="larger than 2 MB"):
        workspace.editor.change(design_id, add_notes)
    assert workspace.designs.version_of(design_id) == 1
