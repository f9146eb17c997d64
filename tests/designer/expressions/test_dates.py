"""A date or time that is typed into a design is read as the chat reads it, or refused."""

import pytest

import simulator  # noqa: F401  (it provides the reader)
from designer.checks import check_design
from designer.edits import Draft
from designer.errors import InputError
from designer.expressions.date_comparisons import with_dates_read
from designer.formats import write_design
from designer.formats.form_values import read_rule, read_typed
from designer.model import validate
from tests.building import design, play

BOOKING = """
rules: {{opens: {opens}}}
variables:
  start: {{type: time, min: {earliest}}}
  day: {{type: date}}
  slot: {{type: datetime}}
  order: {{type: record}}
  word: {{}}
capabilities: {{book: {{takes: {{day: {{max: {last}}}}}}}}}
flow:
  states:
    ask: {{kind: ask, collect: [start], next: [{{when: "{when}", to: early}}, {{to: fine}}]}}
    early: {{kind: end}}
    fine: {{kind: end}}
"""


def booking(when="start < rules.opens", opens="'09:00'", earliest="'08:00'", last="'2026-12-31'"):
    return BOOKING.format(when=when, opens=opens, earliest=earliest, last=last)


def findings(drawn):
    return [finding for finding in check_design(drawn) if finding.code == "date_as_text"]


@pytest.mark.parametrize(
    ("kind", "texts", "value"),
    [
        ("time", ["9:00", "9am", "9 a.m.", "09:00:00", "上午9点", "９：００"], "09:00"),
        ("time", ["2:30 pm", "14:30", "下午两点半", "half past two"], "14:30"),
        ("date", ["2026-3-5", "2026/03/05", "5 March 2026", "March 5, 2026", "2026年3月5日"], "2026-03-05"),
        ("datetime", ["2026-03-05 9:00", "2026-03-05T09:00", "2026年3月5日上午9点"], "2026-03-05T09:00:00"),
    ],
)
def test_what_is_typed_gets_one_spelling(kind, texts, value):
    assert {text: read_typed(text, kind) for text in texts} == dict.fromkeys(texts, value)


@pytest.mark.parametrize(
    ("kind", "text", "why"),
    [
        ("date", "today", "depends on the day.*2026-01-31"),
        ("date", "明天", "depends on the day"),
        ("date", "March 5", "depends on the day"),
        ("date", "2026-02-30", "should be a date, such as 2026-01-31"),
        ("time", "25:00", "should be a time, such as 14:30"),
        ("time", "not before 9:00", "should be a time"),
        ("datetime", "9:00", "should be a date and a time"),
    ],
)
def test_anything_else_is_refused_with_an_example(kind, text, why):
    with pytest.raises(InputError, match=why):
        read_typed(text, kind)


def test_a_rule_is_a_time_only_if_it_looks_like_one_or_is_compared_with_one():
    assert [read_rule(text) for text in ("9:00", "9am", "May", "noon")] == ["09:00", "09:00", "May", "noon"]
    assert read_rule("noon", "time") == "12:00"


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("start < '9:00' or '5pm' <= start", "start < '09:00' or '17:00' <= start"),
        ("day >= 'today' and slot > '现在'", "day >= today and slot > now"),
        ("start in ['9:00', '2pm']", "start in ['09:00', '14:00']"),
        ("order.pickup > '9:00'", "order.pickup > '09:00'"),
        ("hours_between('9:00', start) > 1", "hours_between('09:00', start) > 1"),
        ("slot >= '2026-03-05'", None),
        ("hours_between('2026-01-05', now) > 1", None),
        ("word == '9:00' and order.size > 'M'", None),
    ],
)
def test_a_condition_is_read_when_it_is_typed_and_found_when_it_was_stored(typed, stored):
    assert with_dates_read(design(booking()), typed) == (stored or typed)
    assert bool(findings(design(booking(typed)))) == bool(stored)
    assert findings(design(booking(stored or typed))) == []


@pytest.mark.parametrize(
    "fault", [{"when": "start < '9:00'"}, {"opens": "'9:00'"}, {"earliest": "'8:00'"}], ids=str
)
def test_a_stored_one_still_opens_and_its_fix_puts_two_pm_after_nine(fault):
    script, draft = "[{user: '14:00'}]", Draft(design(booking(**fault)))
    assert play(booking(**fault), script).history.path != ["ask", "fine"]
    [finding] = findings(draft.design)
    finding.fix.work(draft)
    assert play(write_design(validate(draft.document)), script).history.path == ["ask", "fine"]


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ({"last": "today"}, "“today”, which is not read as a date or a time. Write it like 2026-01-31."),
        ({"when": "start < today"}, "“start” and “today” cannot be compared"),
        ({"when": "slot == day"}, "“slot” and “day” cannot be compared"),
        ({"when": "word < '9:00'"}, "“word” holds text"),
    ],
)
def test_what_no_edit_can_mend_is_found_too(fault, told):
    [finding] = findings(design(booking(**fault)))
    assert told in finding.message
    assert finding.fix is None
