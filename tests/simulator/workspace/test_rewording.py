import pytest

from designer.edits import value_at
from designer.errors import InputError
from simulator.kernel.trace import Entered, Said
from simulator.workspace.rewording import wording_of
from tests.building import design

DESK = """
    variables:
      who: {label: Full name, prompt: "Who is it?"}
      size: {label: Party size, type: number, prompt: "How many, {who}?"}
    knowledge: {parking: {questions: ["Is there parking?"], answer: "Yes, {behind} the inn."}}
    flow:
      states:
        hi: {kind: ask, label: "Ready?", say: "Ready?", next: [{to: name, event: affirm}]}
        name: {kind: ask, collect: [who], next: [{to: count}]}
        count: {kind: ask, collect: [size], next: [{to: note}]}
        note: {label: Note it, next: [{to: bye}]}
        bye: {kind: end, say: "A table for {size}."}
"""
STATES = ("flow", "states")


def talk(workspace, design_id, *messages):
    seen = workspace.play.open(workspace.play.start(design_id))
    for message in messages:
        workspace.play.say(seen, message)
        seen = workspace.play.open(seen.listing.id)
    return seen


def reply(seen, words):
    said = [(n, e.happening) for n, e in enumerate(seen.history.entries) if isinstance(e.happening, Said)]
    return [number for number, each in said if words in each.text][-1]


def reworded(workspace, seen, entry, typed):
    workspace.rewording.reword(seen, entry, typed)
    return wording_of(workspace.play.open(seen.listing.id), entry).reworded


@pytest.mark.parametrize(
    ("messages", "words", "offered", "place", "stored"),
    [
        ([], "Ready?", "Ready?", (*STATES, "hi", "label"), "New."),
        (["yes"], "Who is", "Who is it?", ("variables", "who", "prompt"), "New."),
        (["yes", "Kim", "4"], "A table", "A table for {Party size}.", (*STATES, "bye", "say"), "New."),
        (
            ["yes", "Kim", "hmm"],
            "still need",
            "Sorry, I didn't get",
            (*STATES, "count", "reprompt"),
            ["New."],
        ),
        (["hold on"], "your time", "Of course, take", ("repair", "hold_on"), {"say": "New."}),
        (["why do you need that?"], "I ask so", "I ask so", (*STATES, "hi", "why"), "New."),
        (["Is there parking?"], "the inn", "Yes, {behind} the", ("knowledge", "parking", "answer"), "New."),
        (["yes", "say that again"], "Who is", "Who is it?", ("variables", "who", "prompt"), "New."),
    ],
)
def test_new_words_go_to_what_produced_the_line(workspace, messages, words, offered, place, stored):
    design_id = workspace.designs.add(design(DESK))
    before, seen = workspace.designs.open(design_id).design, talk(workspace, design_id, *messages)
    entry = reply(seen, words)
    assert wording_of(seen, entry).text.startswith(offered)
    assert reworded(workspace, seen, entry, "New.") == "New."
    assert value_at(workspace.designs.open(design_id).design.document(), place) == stored
    assert "New." in talk(workspace, design_id, *messages).history.said
    workspace.rewording.undo(seen, entry)
    assert workspace.designs.open(design_id).design == before


def test_placeholders_are_typed_by_label_and_shown_filled(workspace):
    design_id = workspace.designs.add(design(DESK))
    seen = talk(workspace, design_id, "yes", "Kim", "4")
    entry = reply(seen, "A table")
    assert reworded(workspace, seen, entry, "{Full name}, {Party size} seats.") == "Kim, 4 seats."
    with pytest.raises(InputError, match=r"Colour.*You had typed"):
        workspace.rewording.reword(seen, entry, "In {Colour}.")
    assert workspace.designs.open(design_id).design.flow.states["bye"].say == "{who}, {size} seats."


def test_a_box_that_says_nothing_is_relabelled(workspace):
    design_id = workspace.designs.add(design(DESK))
    seen = talk(workspace, design_id, "yes", "Kim", "4")
    entry = seen.history.index_of(next(e for each, e in seen.history.find(Entered) if each.state == "note"))
    assert reworded(workspace, seen, entry, "Write it down") == "Write it down"
    assert workspace.designs.open(design_id).design.flow.states["note"].label == "Write it down"


def test_a_designs_own_opening_after_a_miss_is_reworded_and_keeps_what_follows(workspace):
    design_id = workspace.designs.add(design(DESK + "    repair: {rephrase: {say: Pardon.}}"))
    seen = talk(workspace, design_id, "yes", "Kim", "hmm")
    assert reworded(workspace, seen, reply(seen, "Pardon."), "Eh?") == "Eh? I still need this: Party size."


def test_a_line_that_no_design_can_reword_is_not_offered(workspace):
    tasks = """
        variables: {greeting: {initial: Hello}}
        intents: {pay: {examples: [pay my bill]}}
        tasks: {pay: {intent: pay, start: paid}}
        flow: {states: {menu: {kind: ask, say: "{greeting}"}, paid: {kind: end, group: pay, say: Paid.}}}
    """
    seen = talk(workspace, workspace.designs.add(design(tasks)), "pay my bill")
    assert wording_of(seen, reply(seen, "anything else")) is None
    assert wording_of(seen, reply(seen, "Hello")).text == "{greeting}"
