"""Listing the sentences that a batch misread, and teaching the design from them."""

import pytest

from designer.errors import InputError
from designer.values import MASK
from simulator.batches import run_batch
from simulator.batches.wording import Phraser, Sentence
from simulator.kernel import Program
from simulator.workspace.misunderstood import Lesson, misunderstandings
from tests.building import design

DESK = """
variables:
  size: {label: Size, type: choice, options: [small, large]}
  pin: {label: PIN, type: text, secret: true, pattern: '\\d{4}'}
intents:
  order: {label: Order a coffee, examples: [I want to order a coffee, one coffee please]}
flow:
  states:
    hello: {kind: ask, say: How can I help?, next: [{event: order, to: details}]}
    details: {kind: ask, collect: [size], next: [{to: code}]}
    code: {kind: ask, collect: [pin], next: [{to: done}]}
    done: {kind: end}
personas: {only: {wants: [order], facts: {size: large, pin: "4821"}}}
"""


@pytest.fixture
def batch_saying(monkeypatch):
    """A batch whose customers have set words for their request, the size and the PIN."""

    def run(drawn, order="I want to order a coffee", size="large", pin="4821"):
        def sentence(_, meant, moment, persona, number):
            words = {"order": order, "size": size, "pin": pin}
            return Sentence(words.get(meant.meaning.intent or next(iter(meant.meaning.values), ""), "bye"))

        monkeypatch.setattr(Phraser, "sentence", sentence)
        return run_batch(Program(drawn), 3, 0, typed=True)

    return run


@pytest.mark.parametrize(
    ("words", "headline", "lesson"),
    [
        (
            {"order": "zxq the usual"},
            "“Order a coffee” was not understood.",
            Lesson("zxq the usual", "order"),
        ),
        ({"size": "the venti"}, "“Size” was missed or misread.", Lesson("venti", "", "size", "large")),
    ],
)
def test_teaching_a_misread_sentence_serves_the_next_batch_and_can_be_undone(
    workspace, batch_saying, words, headline, lesson
):
    design_id = workspace.designs.add(design(DESK))
    before = workspace.designs.open(design_id).design
    batch = batch_saying(before, **words)
    [group] = misunderstandings(batch)
    assert (group.headline(before), group.lost, batch.served.count) == (headline, 3, 0)
    assert [each.lesson for each in group.sentences] == [lesson]
    assert workspace.what_if.teach(design_id, lesson) == []
    after = workspace.designs.open(design_id).design
    assert (lesson.is_known_to(after), batch_saying(after, **words).served.count) == (True, 3)
    workspace.editor.undo(design_id)
    assert not lesson.is_known_to(workspace.designs.open(design_id).design)


def test_a_misread_secret_is_masked_and_cannot_be_taught(batch_saying):
    [group] = misunderstandings(batch_saying(design(DESK), pin="it is 48x21"))
    [sentence] = group.sentences
    assert (sentence.text, sentence.lesson) == (MASK, None)
    assert "48" not in sentence.reading()


def test_only_the_clause_without_the_customers_details_becomes_an_example(batch_saying):
    keen = DESK.replace(', pin: "4821"}', "}, habits: {volunteer: 1}")
    keen = keen.replace("intents:", "intents:\n  beans: {examples: [buy coffee beans for home]}")
    keen = keen.replace("to: details}", "to: details}, {event: beans, to: done}")
    [group] = misunderstandings(batch_saying(design(keen), order="buy coffee beans, large"))
    assert [each.lesson for each in group.sentences] == [Lesson("buy coffee beans", "order")]


def test_a_sentence_for_an_intent_that_has_gone_is_refused(workspace):
    with pytest.raises(InputError, match="no longer in the design"):
        workspace.what_if.teach(workspace.designs.add(design(DESK)), Lesson("hello there", "gone"))
