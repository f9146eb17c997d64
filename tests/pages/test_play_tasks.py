"""Tasks, repairs and tables in Play, for a guest, in a saved scenario and in what is exported."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from designer.model import Scenario
from designer.model.contract import SampleCall
from designer.values import from_json, to_json
from pages.widgets.components.chat_bubbles import bubbles
from pages.widgets.play import chat, inspector, step_details
from simulator.cli.scenario_output import scenarios_json
from simulator.conversation.codec import RECORD
from simulator.conversation.handoff_card import handoff_cards
from simulator.conversation.listing import Key
from simulator.conversation.quality_signals import signals_in
from simulator.conversation.record_masking import masked
from simulator.conversation.verdict import verdict_of
from simulator.export.report import Shown, report_html
from simulator.export.workbook import workbook
from simulator.kernel import KernelEngine, Leave, Program
from simulator.presentation.captions import caption
from simulator.presentation.slides import slides_of
from simulator.scenarios import run_scenario, scenario_from
from simulator.scenarios.mismatch_text import mismatch_sentence
from simulator.scenarios.tool_samples import Sandbox
from simulator.workspace.reply_buttons import offers_in
from tests.building import design, play, talk
from tests.simulator.narratives.test_task_stories import CLINIC, MARIA, means

BOOKING = means("book", **MARIA, doctor="Dr Patel", day="2026-01-08")


@pytest.fixture
def clinic(workspace):
    return workspace.designs.add(design(CLINIC))


def labels(seen):
    return [offer.label for offer in offers_in(seen)]


def press(workspace, seen, label):
    workspace.play.take(seen, next(offer for offer in offers_in(seen) if label in offer.label))
    return workspace.play.open(seen.listing.id)


def words(items):
    return "\n".join(
        " ".join([item.lead, item.text, *item.tags, *map("|".join, item.table), words(item.folded)])
        for item in items
    )


def inspected(seen):
    reports = (inspector._Report(seen, step, seen.current.program.design) for step in seen.history.steps)
    return words(item for report in reports for item in report.items())


def test_buttons_carry_a_conversation_which_is_saved_as_a_scenario(workspace, clinic):
    seen = talk(workspace, clinic)
    assert labels(seen) == ["Book a visit", "Cancel a visit"]
    workspace.play.answer(press(workspace, seen, "Book"), means(**MARIA, day="2026-01-08"))
    seen = press(workspace, workspace.play.open(seen.listing.id), "Dr Patel")
    assert labels(seen) == ["09:00", "11:30", "15:15"]
    workspace.play.answer(seen, means("cancel"))
    seen = press(workspace, press(workspace, workspace.play.open(seen.listing.id), "Dr Green"), "Yes")
    assert labels(seen) == ["Yes, go on", "No, drop it"]
    seen = press(workspace, seen, "Yes")
    workspace.play.answer(seen, means("repeat"))
    seen = press(workspace, workspace.play.open(seen.listing.id), "11:30")
    assert labels(workspace.play.open(workspace.play.rewind(seen, len(seen.log) - 2))) == [
        "09:00",
        "11:30",
        "15:15",
    ]
    assert not signals_in(seen.history)

    program, language = seen.current.program, seen.current.language
    saved = scenario_from(program, language, seen.history)
    assert saved["expect"]["tasks"] == {"verify": "success", "cancel": "success", "book": "open"}
    assert saved["expect"]["repairs"] == ["switch", "repeat"]
    assert "free" not in to_json(saved["script"])
    assert run_scenario(KernelEngine(program), language, Scenario.model_validate(saved)).passed
    assert [item.text for _, item in bubbles(seen) if "free" in item.text or "▸" in item.text] == []


@pytest.mark.parametrize(
    ("channel", "buttons", "fits"), [("sms", [], True), ("wecom", ["09:00", "11:30"], False)]
)
def test_items_are_buttons_as_far_as_the_channel_has_them(workspace, channel, buttons, fits):
    clinic = workspace.designs.add(design(CLINIC + "channels: {wecom: {buttons: 2}}\n"))
    seen = workspace.play.open(workspace.play.start(clinic, Key("Ann", channel)))
    workspace.play.answer(seen, BOOKING)
    seen = workspace.play.open(seen.listing.id)
    assert (labels(seen), not seen.channel_violations) == (buttons, fits)


@pytest.mark.parametrize(
    ("scenario", "told"),
    [
        ("a_new_day_searches_again", "Takes a correction: “Day of the visit”, so back to “search”"),
        ("switches_and_comes_back", "Switches to another task: “Cancel a visit”"),
        ("two_requests_in_one", "Keeps a second request for later: “Book a visit”"),
        ("drops_a_task", "“Book a visit” was dropped"),
        ("asides_store_nothing", "Answers a side question"),
        ("no_way_round_verifying", "“Verify the patient” is required, so it starts first"),
        ("books_twice", "changed 1 row in “Slots”"),
    ],
)
def test_it_is_named_wherever_a_conversation_is_shown(workspace, clinic, scenario, told):
    seen = workspace.play.open(workspace.play.play_scenario(clinic, scenario)[0])
    captions = " ".join(caption(seen, slide) for slide in slides_of(seen.history))
    assert all(told in shown for shown in (words(chat._items(seen)), inspected(seen), captions))
    assert "conversation ends at" not in captions and "finds nothing that it knows" not in captions
    marks = [mark for step in seen.history.steps for mark in step_details.timeline_marks(seen, step)]
    assert "row" in told or told in [mark.title for mark in marks]


def test_the_inspector_shows_rows_and_what_became_of_values(workspace):
    more = "".join(
        f'\n    - {{doctor: Dr Patel, day: 2026-01-08, time: "17:{n}", free: true}}' for n in range(10, 50)
    )
    drawn = CLINIC.replace("  slots:", "  slots:" + more).replace(
        "is_booked: {group: book, kind: end,", "is_booked: {group: book, kind: ask,"
    )
    first = means("book", **MARIA, doctor="Dr Patel", day="2026-01-08", slot="17:12")
    lines = [first, means("affirm"), means(day="2026-01-09"), means("cancel"), means(doctor="Dr Green")]
    workspace.play.likeliest_outcomes = True
    shown = inspected(talk(workspace, workspace.designs.add(design(drawn)), *lines))
    for told in (
        "✎ Free|yes|no",
        "Patient|–|Maria Lopez",
        "And 38 more.",
        "|–|43 rows",
        "Time|–|17:12",
    ):
        assert told in shown
    for told in (
        "held, and checked once",
        "too late, because",
        "Too late for a correction",
        "belongs to a paused",
    ):
        assert told in shown


def test_leaving_after_a_failed_task_is_not_a_goal_met(workspace, clinic):
    lines = [means("cancel", **MARIA), means(visit="Dr Green"), means("affirm")]
    for more, verdict in ([], "met"), ([means("book"), means("dont_know")], "abandoned"):
        seen = talk(workspace, clinic, *lines, *more, Leave())
        assert verdict_of(seen.current.program, seen.history.moment) == verdict


def test_the_handoff_card_says_how_far_each_task_got(workspace):
    person = "    person: {kind: end, outcome: handoff, handoff: {to: Desk, include: [slot]}}\n"
    drawn = CLINIC.replace("\npersonas:", person + "  anywhere: [{event: dont_know, to: person}]\npersonas:")
    seen = talk(
        workspace, workspace.designs.add(design(drawn)), BOOKING, means(slot="11:30"), means("dont_know")
    )
    [card] = handoff_cards(seen.current.program, seen.history)
    assert (card["Request"], card["Details"], card["Actions taken"]) == (
        "Book a visit",
        "Time: 11:30",
        "nothing",
    )
    assert card["Tasks"] == "“Book a visit” is not finished; “Verify the patient” succeeded"


RUNS = """
    tasks: {greet: {label: Greeting}}
    flow:
      states:
        start: {kind: task, run: greet, next: [{to: last}]}
        hi: {group: greet, kind: end}
        last: {kind: end}
"""


@pytest.mark.parametrize(
    ("expect", "told"),
    [
        ("{path: [start, hi, hi]}", "at step 4. Expected: it goes to “hi”. Actual: it goes to “last”."),
        ("{path: [hi]}", "at step 1."),
        ("{tasks: {greet: null}}", "Expected: “Greeting” never started. Actual: “Greeting” succeeded."),
    ],
)
def test_a_mismatch_has_labels_and_the_step_that_play_shows(expect, told):
    result = play(RUNS, expect=expect)
    assert told in mismatch_sentence(result.designs[0], result)


def test_a_sample_call_runs_on_the_table():
    sandbox = Sandbox(design(CLINIC), "find_patient")
    assert sandbox.run(SampleCall(given=MARIA)).received == {"patient": MARIA}
    assert sandbox.run(SampleCall(given=MARIA | {"name": "Eve"}, expect="empty")).passed


LOCKERS = """
    tables: {lockers: [{name: Top, code: "905113", since: 1985-03-03}, {name: Low, code: "771204"}], log: []}
    variables:
      code: {secret: true, pattern: '\\d{6}'}
      born: {secret: true, type: date}
      mine: {type: list}
      locker: {type: record, from: mine, show: "{row.name} {row.code} {row.since}"}
    intents: {open: {examples: [open it]}, other: {examples: [something else]}}
    capabilities:
      find: {find: {table: lockers, where: {code: = code}, into: mine}}
      note: {add: {table: log, row: {used: = code}}}
    tasks: {open: {intent: open}, other: {intent: other}}
    flow:
      states:
        menu: {kind: ask, say: Hello}
        who: {group: open, kind: ask, collect: [code, born], next: [{to: look}]}
        look: {group: open, kind: call, use: [find, note], next: [{to: which}]}
        which: {group: open, kind: ask, say: Which, collect: [locker]}
        wait: {group: other, kind: ask, say: Well, next: [{to: done}]}
        done: {group: other, kind: end}
"""


def test_no_secret_leaves_through_tasks_or_tables(workspace, small_usual_batch):
    lockers = workspace.designs.add(drawn := design(LOCKERS))
    lines = [means("open", locker="905113 maybe"), means(code="905113", born="1985-03-03")]
    asked, seen = talk(workspace, lockers, *lines), talk(workspace, lockers, *lines, means("other"))
    assert labels(asked) == ["Top •••• ••••"] and seen.history.moment.frames[0].saved["code"] == "905113"
    records = [to_json(masked(from_json(RECORD.write(each)), seen.secrets)) for each in seen.history.records]
    assert all(map(RECORD.read, records))
    report = report_html(drawn, [Shown("It", Program(drawn), seen.history, seen.secrets)])
    for shown in (*records, words(chat._items(seen)), inspected(seen), report):
        assert not any(secret in shown for secret in ("905113", "771204", "3 March 1985"))


def test_a_column_that_a_condition_compares_with_a_secret_is_masked(small_usual_batch):
    drawn = design("""
        tables: {people: [{name: Ann, key: "660142"}]}
        variables: {pin: {secret: true}, person: {type: record}}
        flow: {states: {a: {kind: ask, collect: [pin], next: [{when: person.key == pin, to: b}]}, b: }}
    """)
    cells = [cell for row in load_workbook(BytesIO(workbook(drawn)))["Tables"].values for cell in row]
    assert "Ann" in cells and "660142" not in cells


def test_a_secret_that_must_match_a_row_is_saved_as_a_scenario_that_passes(workspace):
    seen = talk(
        workspace, workspace.designs.add(design(LOCKERS)), means("open", code="771204", born="1990-02-02")
    )
    program, language = seen.current.program, seen.current.language
    saved = scenario_from(program, language, press(workspace, seen, "Low").history)
    assert run_scenario(KernelEngine(program), language, Scenario.model_validate(saved)).passed
    assert "1990-02-02" not in to_json(saved)


def test_the_report_and_the_workbook_list_tasks_tables_and_repairs(small_usual_batch):
    drawn = design(CLINIC.partition("\npersonas:")[0] + "\nrepair: {queue: false, hold_on: {say: No rush.}}")
    book = load_workbook(BytesIO(workbook(drawn)))
    cells = {sheet.title: [list(filter(None, row)) for row in sheet.values] for sheet in book}
    assert cells["Tasks"][1] == ["Verify the patient", "Book a visit, Cancel a visit"]
    assert cells["Tasks"][2][-2:] == ["Verify the patient", "booked"]
    assert cells["Tables"][1] == ["Patients", "2", "Name", "Maria Lopez\nTom Okafor", "find_patient"]
    assert len(cells["Built-in repairs"]) == 9 and cells["Built-in repairs"][1][-1] == "No rush."
    report = report_html(drawn)
    finding = "Finds rows in “Patients”; where Name = Full name, Born = Date of birth; kept as “patient”"
    assert finding in cells["Contracts"][1]
    for told in (finding, "No rush.", "Switched off: Keeps a second request for later.", "Tom Okafor"):
        assert told in report


def test_json_gives_each_tasks_ending():
    result = play(RUNS.replace("tasks: {", "tasks: {unused: {}, "))
    [printed] = scenarios_json(Program(result.designs[0]), {"it": result}, {})["scenarios"]
    assert (printed["tasks"], printed["repairs"]) == ({"unused": None, "greet": "success"}, [])
