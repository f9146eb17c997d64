from functools import partial

import pytest

from designer.editor.editor import changed_by
from designer.edits import rename
from designer.edits.flow import with_arrow_ids
from designer.edits.tables import rename_column
from designer.edits.tasks import remove_task
from designer.formats import read_design
from simulator.batches import run_batch
from simulator.batches.real_customers import MOST_OPENINGS, real_mix, use_real_mix
from simulator.kernel import Message, Program
from simulator.scenarios.transcripts import Transcript, Transcripts, try_transcripts
from simulator.scenarios.transcripts.openings import Opening

DESIGN = read_design("""
tables: {people: [{phone: "5550101"}, {phone: "5550102"}]}
variables: {phone: {pattern: '\\d{7}'}, pin: {secret: true, pattern: '[a-z]{4}\\d'}}
intents:
  book: {examples: [book a visit, I need an appointment]}
  cancel: {examples: [cancel my visit, call off my appointment]}
tasks: {booking: {intent: book}, cancelling: {intent: cancel}}
flow:
  states:
    menu: {kind: ask, say: "How can I help?"}
    ask: {group: booking, kind: ask, collect: phone, next: [{when: phone in tables.people.phone, to: booked}]}
    booked: {group: booking, kind: end}
    pin: {group: cancelling, kind: ask, collect: pin, next: [{to: cancelled}]}
    cancelled: {group: cancelling, kind: end}
personas:
  regular: {wants: booking, row: people, habits: {hold_on: 0.1}}
  drifter:
scenarios: {one: {expect: {tasks: {booking: success, cancelling: null}}}}
""")
CHATS = [
    ["hello", "could I book a visit please"],
    ["book a visit, my number is 5550101"],
    ["I need an appointment for Maria Lopez"],
    ["please cancel my visit, pin abcd1"],
    ["do you sell gift vouchers for the spa"],
    ["hi"],
]


@pytest.fixture(scope="module")
def mix():
    chats = Transcripts([Transcript(str(number), lines) for number, lines in enumerate(CHATS)], [])
    return real_mix(DESIGN, [each.opening for each in try_transcripts(DESIGN, chats).conversations])


@pytest.fixture(scope="module")
def design(mix):
    return changed_by(partial(use_real_mix, mix=mix), DESIGN)


def test_every_request_is_counted_and_no_private_word_is_kept(mix):
    assert [(each.want, each.count, each.openings) for each in mix.requests] == [
        ("booking", 3, ["could I book a visit please"]),
        ("cancelling", 1, []),
        ("no_match", 1, ["do you sell gift vouchers for the spa"]),
    ]
    assert (mix.without_request, mix.withheld, mix.idle) == (1, 3, ["drifter"])


def test_the_mix_is_saved_as_measured_personas(design):
    assert [(each.wants, each.weight) for each in design.personas.values()] == [
        (["booking"], 3),
        ([], 0),
        (["cancelling"], 1),
        (["no_match"], 1),
    ]
    assert design.personas["regular"].habits == DESIGN.personas["regular"].habits
    assert design.measured == ["personas.*.says", "personas.*.weight"]
    wanting_more = changed_by(
        lambda draft: draft.put(("personas", "regular", "wants"), ["cancelling"]), design
    )
    assert wanting_more.measured == ["personas.*.says"]


def test_an_opening_that_was_not_placed_is_said_and_not_served(design):
    batch = run_batch(Program(design), 30, 0, typed=True)
    assert {kind.service.served for kind in batch.tally.kinds if kind.request == "no_match"} == {False}
    records = batch.records(batch.first_run(lambda kind: kind.request == "no_match"))
    assert any("vouch" in each.answer.text for each in records if isinstance(each.answer, Message))


def test_only_so_many_openings_are_kept_from_all_over_the_file():
    (request,) = real_mix(DESIGN, [Opening("book", f"book {number}") for number in range(500)]).requests
    assert (request.count, len(request.openings), request.openings[-1]) == (500, MOST_OPENINGS, "book 490")


def test_openings_follow_their_intent(design):
    renamed = changed_by(lambda draft: rename(draft, "intents", "book", "reserve"), design)
    assert list(renamed.personas["regular"].says) == ["reserve"] and renamed.measured == design.measured
    assert (
        changed_by(lambda draft: draft.put(("intents", "book"), None), design).personas["regular"].says == {}
    )


def test_a_deleted_task_leaves_no_name_behind(design):
    after = changed_by(partial(remove_task, task="booking"), with_arrow_ids(design))
    assert (after.personas["regular"].wants, after.personas["regular"].says) == ([], {})
    assert after.scenarios["one"].expect.tasks == {"cancelling": None}
    assert "book" not in after.intents and after.measured == []


def test_a_personas_row_follows_a_renamed_variable_or_column():
    alone = changed_by(lambda draft: draft.put(("personas", "drifter"), None), DESIGN)
    variable = changed_by(lambda draft: rename(draft, "variables", "phone", "mobile"), alone)
    column = changed_by(lambda draft: rename_column(draft, "people", "phone", "Mobile"), alone)
    for each in (variable, column):
        assert run_batch(Program(each), 20, 0).served.count == 20
    both = changed_by(lambda draft: rename_column(draft, "people", "phone", "Mobile"), variable)
    assert both.personas["regular"] == DESIGN.personas["regular"]
