import pytest

from designer.checks import all_findings
from designer.editor.editor import changed_by
from designer.edits.wordings import stored_wording, wording_by_label
from tests.building import DESIGN_FILES, design, play

VARIABLES = """
    tables: {bookings: [{Room name: Oak, check_in: 2026-02-01}]}
    variables:
      d: {label: Appointment date, type: date, initial: 2026-03-02}
      who: {label: "Customer's name", initial: Ann}
      driver: {label: "Driver's name"}
      guests: {label: No. of guests, initial: 3}
      price: {label: Price (USD), initial: 20}
      amount: {label: 退款金额}
      stay:
        {label: My booking, type: record, from: tables.bookings, show: "{row.check_in} for {Customer's name}"}
      first: {label: second}
      second: {label: first}
      note_2: {label: Message}
      home: {label: Address}
      work: {label: address}
"""
SHOP = design(VARIABLES + "    flow: {states: {hello: {kind: ask}}}")


def saying(line):
    return changed_by(lambda draft: draft.put(("flow", "states", "hello", "say"), line), SHOP)


@pytest.mark.parametrize(
    ("by_label", "stored"),
    [
        ("On {Appointment date}.", "On {d}."),
        ("{Customer's name} and {Driver's name}", "{who} and {driver}"),
        ("{No. of guests * Price (USD)}", "{guests * price}"),
        ("{round(Price (USD) / 3)} {'Appointment date'}", "{round(price / 3)} {'Appointment date'}"),
        ("退{退款金额}元", "退{amount}元"),
        ("{My booking.check_in}", "{stay.check_in}"),
        ("{Message} {message} {today}", "{note_2} {message} {today}"),
        ("{first} {second}", "{first} {second}"),
        ("{home} {work}", "{home} {work}"),
        ("{{Appointment date}} {Nothing known} {", "{{Appointment date}} {Nothing known} {"),
    ],
)
def test_a_wording_reads_by_label_and_is_stored_by_id(by_label, stored):
    assert stored_wording(SHOP, by_label) == stored
    assert wording_by_label(SHOP, stored) == by_label


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("{APPOINTMENT  Date}{appointment_date}{d}", "{d}{d}{d}"),
        ("｛退款金额｝｛别的｝", "{amount}｛别的｝"),
        ("{my booking.room name} {My booking.Check in}", "{stay['Room name']} {stay.check_in}"),
        ("{stay.Room name}", "{stay['Room name']}"),
    ],
)
def test_a_label_may_be_typed_loosely(typed, stored):
    assert saying(typed).flow.states["hello"].say == stored


def test_a_design_file_may_use_labels():
    flow = "    flow: {states: {bye: {kind: end, say: 'Bye, {customer''s NAME} and {No. of guests}.'}}}"
    assert play(VARIABLES + flow, expect="{said: ['Bye, Ann and 3.']}").passed
    assert SHOP.variables["stay"].show == "{row.check_in} for {who}"


def test_a_wording_follows_a_new_label_and_finds_a_variable_made_later():
    def relabel_and_add(draft):
        draft.put(("variables", "d", "label"), "Day of the visit")
        draft.find_or_add("variables", "Phone")

    after = changed_by(relabel_and_add, saying("{Appointment date}, {Phone}"))
    assert after.flow.states["hello"].say == "{d}, {phone}"
    assert wording_by_label(after, "{d}, {phone}") == "{Day of the visit}, {Phone}"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("{Address}", "several variables are called “Address”; rename one, or write one of {home} {work}"),
        ("{Apointment date}", "there is no variable “Apointment date”. Did you mean “Appointment date”?"),
        ("{My boking.check_in}", "there is no variable “My boking”. Did you mean “My booking”?"),
    ],
)
def test_a_label_that_names_several_variables_or_none_is_a_finding(line, words):
    found = [each for each in all_findings(saying(line)) if each.place == ("flow", "states", "hello", "say")]
    assert [words in each.message for each in found if each.severity == "error"] == [True]


@pytest.mark.parametrize("path", DESIGN_FILES, ids=lambda path: path.stem)
def test_editing_a_samples_wording_by_label_changes_nothing(path):
    sample = design(path.read_text())
    for state in sample.flow.states.values():
        assert stored_wording(sample, wording_by_label(sample, state.say)) == state.say
