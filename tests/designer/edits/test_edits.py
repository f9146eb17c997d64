from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from designer.checks import check_design
from designer.editor.gestures import Gesture, perform
from designer.edits import ClashError, Draft, Edit, apply_edits, difference, rename
from designer.edits.flow import with_arrow_ids
from designer.errors import InputError
from designer.formats import load_design
from designer.layout import ANYWHERE
from designer.model import validate
from designer.values import to_json
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario
from tests.building import CASES, design

DISPUTE = with_arrow_ids(load_design(CASES / "dispute.yaml"))
BLANK = design("flow: {states: {}}")
GREETING = ("flow", "states", "greet", "say")


def after(start, diagram, *gestures):
    for gesture in gestures:
        draft = Draft(start)
        perform(draft, diagram, Gesture(seq=1, **gesture))
        start = validate(draft.document)
    return start


def test_edits_to_different_fields_merge():
    mine, theirs = Edit(GREETING, "How can I help?", "Hello"), Edit((*GREETING[:3], "label"), None, "Welcome")
    greet = apply_edits(apply_edits(DISPUTE, [theirs]), [mine]).flow.states["greet"]
    assert (greet.say, greet.label) == ("Hello", "Welcome")


def test_an_edit_never_overwrites_a_newer_value():
    newer = apply_edits(DISPUTE, [Edit(GREETING, "How can I help?", "Hello")])
    with pytest.raises(ClashError, match="changed to “Hello”"):
        apply_edits(newer, [Edit(GREETING, "How can I help?", "Good day")])


def test_an_edit_does_not_bring_a_deleted_state_back():
    without = after(DISPUTE, "flow", {"do": "delete", "boxes": ["greet"]})
    with pytest.raises(ClashError, match="removed"):
        apply_edits(without, [Edit((*GREETING[:3], "label"), None, "Welcome")])


BOXES = st.sampled_from(
    ["greet", "details", "propose", "done", "resolved", "facts", "accepted", "new", ANYWHERE]
)
LINKS = st.sampled_from(["a1", "a3", "a7", "a8", "a15", "fresh"])
GESTURES = st.fixed_dictionaries(
    {
        "do": st.sampled_from(["add", "label", "connect", "reconnect", "delete", "switch", "move"]),
        "box": BOXES,
        "source": BOXES,
        "target": BOXES,
        "label": st.sampled_from(["Why?", "Done"]),
        "boxes": st.lists(BOXES, max_size=2),
        "at": st.dictionaries(BOXES, st.just((1, 2)), max_size=1),
    },
    optional={"link": LINKS, "links": st.lists(LINKS, max_size=2)},
)


@given(st.lists(st.tuples(st.sampled_from(["flow", "goals"]), GESTURES), max_size=6))
def test_the_difference_between_two_designs_leads_from_either_to_the_other(gestures):
    changed = DISPUTE
    for diagram, gesture in gestures:
        if diagram == "flow" or not (gesture.get("links") or gesture["do"] == "reconnect"):
            with suppress(InputError):
                changed = after(changed, diagram, gesture)
    for one, other in ((DISPUTE, changed), (changed, DISPUTE)):
        arrived = apply_edits(one, difference(one.document(), other.document()))
        assert arrived.document() == other.document()
        assert list(arrived.flow.states) == list(other.flow.states)


def test_reordered_arrows_are_a_difference():
    draft = Draft(DISPUTE)
    draft.document["flow"]["states"]["propose"]["next"].reverse()
    assert apply_edits(DISPUTE, difference(DISPUTE.document(), draft.document)).document() == draft.document


@pytest.mark.parametrize(
    "section", ["states", "variables", "intents", "capabilities", "goals", "rules", "constraints"]
)
def test_renaming_every_id_of_a_section_leaves_a_design_that_behaves_the_same(section):
    draft = Draft(DISPUTE)
    for name in DISPUTE.section(section):
        rename(draft, section, name, f"新_{name}")
    program = Program(renamed := validate(draft.document))
    assert list(renamed.section(section)) == [f"新_{name}" for name in DISPUTE.section(section)]
    assert [finding for finding in check_design(renamed) if finding.severity == "error"] == []
    results = [
        run_scenario(KernelEngine(program), OfflineLanguage(program), s) for s in renamed.scenarios.values()
    ]
    assert [failure for result in results for failure in result.failures] == []


def test_renaming_leaves_text_and_fields_of_the_same_name_alone():
    draft = Draft(
        design("""
        variables: {paid: , order: {type: record}}
        flow: {states: {a: {say: "paid {paid} {order.paid} {'paid'} {{paid}}", set: {order.paid: paid}}}}
    """)
    )
    rename(draft, "variables", "paid", "due")
    state = validate(draft.document).flow.states["a"]
    assert (state.say, state.set) == ("paid {due} {order.paid} {'paid'} {{paid}}", {"order.paid": "paid"})


@pytest.mark.parametrize("name", ["claim", "turns", "two words", ""])
def test_a_variable_cannot_take_a_name_that_would_not_work(name):
    with pytest.raises(InputError):
        rename(Draft(DISPUTE), "variables", "offer", name)


def test_a_box_cannot_take_the_id_that_a_return_means_by_here():
    with pytest.raises(InputError, match="taken"):
        rename(Draft(DISPUTE), "states", "greet", "here")


def test_the_first_box_and_any_question_say_their_labels():
    labels = {"a": "Hi {there}", "b": "Look it up", "c": "还有别的吗？"}
    drawn = after(
        BLANK, "flow", *({"do": "add", "box": box, "label": label} for box, label in labels.items())
    )
    states = [(state.kind, state.say) for state in drawn.flow.states.values()]
    assert states == [("ask", "Hi {{there}}"), ("step", ""), ("ask", "还有别的吗？")]


def test_a_relabelled_box_says_its_new_label_unless_it_has_words_of_its_own():
    drawn = after(BLANK, "flow", {"do": "add", "box": "greet", "label": "Hi"})
    relabel = {"do": "label", "box": "greet", "label": "Hello"}
    assert after(drawn, "flow", relabel).flow.states["greet"].say == "Hello"
    assert after(DISPUTE, "flow", relabel).flow.states["greet"].say == "How can I help?"


def test_deleting_a_box_deletes_the_arrows_to_it():
    flow = after(DISPUTE, "flow", {"do": "delete", "boxes": ["specialist"]}).flow
    assert "specialist" not in {arrow.to for _, arrow in flow.arrows()}


def test_words_on_a_fresh_arrow_from_anywhere_become_its_intent():
    drawn = after(
        BLANK,
        "flow",
        {"do": "add", "box": "hi", "label": "Hi"},
        {"do": "add", "box": "boss", "label": "Manager", "source": ANYWHERE, "link": "x"},
    )
    assert drawn.flow.anywhere[0].event == ["quit"]
    labelled = after(drawn, "flow", {"do": "label", "link": "x", "label": "I want to complain"})
    assert labelled.intents[labelled.flow.anywhere[0].event[0]].examples == ["I want to complain"]


def test_a_goal_has_one_parent_and_cannot_go_under_its_own_child():
    goals = after(DISPUTE, "goals", {"do": "connect", "source": "resolved", "target": "facts"}).goals
    assert (goals["resolved"].any[-1], goals["automatic"].all) == ("facts", ["accepted"])
    with pytest.raises(InputError, match="part of it"):
        after(DISPUTE, "goals", {"do": "connect", "source": "facts", "target": "resolved"})


def test_a_goals_link_can_be_moved_to_another_child():
    gesture = {
        "do": "reconnect",
        "link": to_json(["automatic", "facts"]),
        "source": "automatic",
        "target": "by_legal",
    }
    assert after(DISPUTE, "goals", gesture).goals["automatic"].all == ["accepted", "by_legal"]
