"""Tables in the design file."""

from decimal import Decimal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from designer.errors import InputError
from designer.formats import read_design, write_design
from designer.formats.overrides import overridden
from designer.formats.schemas import design_schema, state_schema
from designer.formats.table_lines import lift_rows
from designer.model import validate
from designer.model.tables import MAX_ROWS
from tests.building import CASES

FLOW = "flow: {states: {a: }}\n"
CLINIC = (CASES / "clinic.yaml").read_text()


def file_with(*rows):
    return "tables:\n  t:\n" + "".join(f"    - {row}\n" for row in rows) + FLOW


def with_rows(rows):
    return validate({"tables": {"t": rows, "none": []}, "flow": {"states": {}}})


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("09:00", "09:00"),
        ("9:00", "09:00"),
        ('"9:00"', "9:00"),
        ("2026/1/8", "2026-01-08"),
        ("2026年1月8日", "2026-01-08"),
        ("2026.2.30", "2026.2.30"),
        ("007", "007"),
        ("12.50", Decimal("12.5")),
        ("True", True),
        ("", None),
        ("O'Neil (Jr)", "O'Neil (Jr)"),
    ],
)
def test_a_cell_reads_as_it_was_meant_however_its_row_is_laid_out(typed, value):
    for row in (f"{{c: {typed}}}", f"c: {typed}"):
        assert read_design(file_with(row)).tables == {"t": [{"c": value}]}


def test_a_tool_spells_a_time_as_its_table_does():
    tool = read_design(FLOW + "capabilities: {c: {find: {where: {at: 9:00}}}}").capabilities["c"]
    assert tool.find.where == {"at": "09:00"}


@pytest.mark.parametrize(
    ("row", "error"),
    [
        ("", "Line 5: tables.t.2: "),
        ("Ann, 12", "Line 5: tables.t.2: “Ann, 12” should be a set of “name: value” entries."),
        ("{price: 1,200}", "Line 5: “200” belongs to no column."),
        ("{time:09:00}", "Line 5: “time:09:00” belongs to no column."),
        ("{a: 1, a: 2}", "Line 5: “a” is there twice"),
        ('{"": 1}', "Line 5: tables.t.2"),
    ],
)
def test_a_row_that_cannot_be_read_is_named_by_its_line(row, error):
    with pytest.raises(InputError) as raised:
        read_design(file_with("{a: 1}", "{a: 2}", row, "{a: 3}"))
    assert str(raised.value).startswith(error)


def test_a_table_with_nothing_under_it_is_empty():
    assert read_design("tables:\n  t:\n" + FLOW).tables == {"t": []}


def test_lines_that_only_look_like_rows_or_are_used_twice_are_left_to_the_library():
    assert read_design(file_with("c: |\n        - {a: 1}")).tables == {"t": [{"c": "- {a: 1}\n"}]}
    twice = read_design("tables:\n  t: &rows\n  - {a: b}\n  u: *rows\n" + FLOW)
    assert twice.tables == {"t": [{"a": "b"}], "u": [{"a": "b"}]}


TEXTS = st.text("ab 1:-./'\"#,&\\(_中\n\x85😀", max_size=5) | st.sampled_from(
    ["true", "1e3", "9:00", "007", "~"]
)
CELLS = st.recursive(
    TEXTS | st.booleans() | st.none() | st.decimals(-99, 99, places=2), st.lists, max_leaves=2
)


@given(st.lists(st.dictionaries(TEXTS.filter(bool), CELLS, max_size=3), max_size=4))
def test_any_rows_are_written_one_to_a_line_and_read_back(rows):
    written = write_design(drawn := with_rows(rows))
    assert read_design(written.encode()) == drawn
    assert written.count("\n  - {") == len(rows)


def read_or_refused(text):
    try:
        return read_design(text)
    except InputError as error:
        return str(error)


@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=2))
@example([('""', "1")])
def test_a_row_that_is_taken_out_reads_as_the_library_reads_it(cells):
    text = file_with("{" + ", ".join(f"{key}: {cell}" for key, cell in cells) + "}")
    if lift_rows(text).runs:
        assert read_or_refused(text.replace("tables:", "tables: # left in")) == read_or_refused(text)


@pytest.mark.slow
def test_the_most_rows_are_saved_edited_and_opened_again(workspace):
    rows = [{"name": f"Person {n}", "at": "09:00", **dict.fromkeys("abcdef", n)} for n in range(MAX_ROWS)]
    drawn = with_rows(rows)
    design_id = workspace.designs.add(drawn)
    workspace.editor.change(design_id, lambda draft: draft.put(("note",), "Longer"))
    assert read_design(write_design(workspace.designs.open(design_id).design)).tables == drawn.tables


@pytest.mark.parametrize(
    ("override", "line"),
    [
        ("tables.t.0.c=x", "  - {id: 7, c: x}"),
        ("tables.t.7.c=x", "  - {id: 7, c: x}"),
        ("repair.switch=false", "  switch: false"),
        ("repair.why.say=Because.", "    say: Because."),
        ("tasks.k.requires=[j]", "    requires: [j]"),
    ],
)
def test_set_reaches_cells_repairs_and_tasks(override, line):
    drawn = read_design(file_with("{id: 7, c: 1}") + "tasks: {k: }")
    assert line in write_design(overridden(drawn, override)).splitlines()


def test_the_schemas_know_tables():
    schema = Draft202012Validator(design_schema())
    tables = ({"t": None}, {"t": [{"a": 1}]}, {"t": {"a": 1}}, {"t": ["a"]})
    assert [schema.is_valid({"flow": {"states": {}}, "tables": each}) for each in tables] == [
        True,
        True,
        False,
        False,
    ]
    variables = state_schema(read_design(CLINIC))["properties"]
    columns = variables["slot"]["anyOf"][0]["properties"]
    assert list(columns) == ["doctor", "day", "time", "free"]
    assert columns["day"]["anyOf"][0] == {"type": "string", "format": "date"}
    assert variables["free_slots"]["anyOf"][0]["items"]["properties"] == columns
