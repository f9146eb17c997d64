import io
from datetime import date, time
from decimal import Decimal

import pytest
from openpyxl import Workbook

from designer.analysis.columns import column_type
from designer.errors import InputError
from designer.i18n import speaking
from designer.importers.result import NO_HEADER, Choices
from designer.importers.sample_data import data_template, read_data_file, read_data_text
from designer.importers.sample_data.cells import AmbiguousDatesError, Spelling
from designer.importers.sample_data.grid import Grid

USUAL = Spelling(2026)
ROWS = [
    {"doctor": "Dr Patel", "day": "2026-01-08", "time": "09:00", "fee": Decimal("1250.5"), "free": True},
    {"doctor": "Lee, Ann", "day": "2026-01-20", "time": "15:15", "fee": Decimal(40), "free": False},
]
TABS = (
    "Doctor\tDay\tTime\tFee\tFree\nDr Patel\t2026-01-08\t9:00\t1250.50\tyes\n"
    "Lee, Ann\t2026-01-20\t15:15\t40\tno"
)


@pytest.mark.parametrize(
    "text",
    [
        TABS,
        f"Free times\n\nExported\t2026-01-01\n{TABS}\n\t\t\t\t\nTotal\t\t\t1290.50\t\n",
        'Times,,,,\r\nDoctor, Day, Time, Fee, Free\r\n\r\nDr Patel,"Jan 8, 2026",9am,"$1,250.50",TRUE\r\n'
        '"Lee, Ann",20 January 2026,3:15 PM,$40,FALSE',
        "sep=;\nDOCTOR;Day;Time;Fee;Free\nDr Patel;08.01.2026;09:00:00;1.250,50 €;Y\n"
        "Lee, Ann;20.01.2026;15:15:00;40;N",
        "| Doctor | Day | Time | Fee | Free |\n|---|---|---|---|---|\n"
        "| Dr Patel | 1/8/26 | 9:00 | 1250.5 | ✓ |\n"
        "| Lee, Ann | 1/20/26 | 15:15 | 40 | ✗ |",
        "doctor，day，time，fee，free\nDr Patel，2026年1月8日，上午9:00，1250.5元，是\n"
        "Lee, Ann，1月20日（周二），下午三点一刻，￥40，否",
    ],
)
def test_a_sheet_gives_the_same_table_however_it_is_written(text):
    assert read_data_text(text, USUAL).rows == ROWS


@pytest.mark.parametrize(
    ("heading", "cells", "kind", "values"),
    [
        ("Agent", ["007", "120"], "text", ["007", "120"]),
        ("Contact", ["13800138000", "+44 20 7946 0000"], "text", ["13800138000", "+44 20 7946 0000"]),
        ("Order number", ["1001.0", "1002.0"], "text", ["1001", "1002"]),
        ("订单号", ["1001", "1002"], "text", ["1001", "1002"]),
        ("Number of seats", ["0", "n/a", "1,200"], "number", [0, None, 1200]),
        ("Paid", ["£5", "(7)", "-£2"], "money", [5, -7, -2]),
        ("Born", ["20/11/62", "03/04/05"], "date", ["1962-11-20", "2005-04-03"]),
        ("Day", ["Thu 8-Jan", "2026-01-09 00:00:00"], "date", ["2026-01-08", "2026-01-09"]),
        ("Day", ["46030"], "date", ["2026-01-08"]),
        (
            "Sent",
            ["2026/1/8 3:15 pm", "2026-01-09T08:00"],
            "datetime",
            ["2026-01-08T15:15:00", "2026-01-09T08:00:00"],
        ),
        ("Time", ["12am", "12:30 pm"], "time", ["00:00", "12:30"]),
        ("Name", ["May", "No", "=1+1"], "text", ["May", "No", "=1+1"]),
    ],
)
def test_a_column_gets_the_type_that_fits_all_its_cells(heading, cells, kind, values):
    table = read_data_text("\n".join(f"x\t{cell}" for cell in [heading, *cells]).replace("x", "k", 1), USUAL)
    column = table.columns[1]
    assert (column_type(table.rows, column), [row[column] for row in table.rows]) == (kind, values)


def test_dates_that_could_be_either_way_round_are_not_guessed():
    text = "Name,Born\nAnn,03/03/1985\nTom,01/02/1990"
    with pytest.raises(AmbiguousDatesError, match=r"Line 3, “Born”.*1990-02-01 or 1990-01-02"):
        read_data_text(text, USUAL)
    told = [read_data_text(text, Spelling(2026, first)).rows[1]["born"] for first in (True, False)]
    assert told == ["1990-02-01", "1990-01-02"]


def test_the_cell_that_keeps_a_column_from_being_dates_is_named():
    table = read_data_text("Day\n2026-01-08\n2026-02-31\n2026-01-09", USUAL)
    assert table.notes == ["“Day” is kept as text, because line 3 has “2026-02-31”."]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (" \n", "It is empty"),
        ("a,b\nx,y\nx,y,z\nx,w", "Line 3 has more cells"),
    ],
)
def test_what_is_no_table_is_refused_at_its_line(text, told):
    with pytest.raises(InputError, match=told):
        read_data_text(text, USUAL)


def test_each_sheet_of_a_workbook_is_a_table():
    book = Workbook()
    book.active.title = "Slots"
    for row in (["Free times"], [], list(ROWS[0]), ["Dr Patel", date(2026, 1, 8), time(9), 1250.5, True]):
        book.active.append(row)
    book.create_sheet("Blank")
    book.create_sheet("Visits").append(["Patient", "Day"])
    book.create_sheet("Old").sheet_state = "hidden"
    book.save(file := io.BytesIO())
    tables = read_data_file("clinic.xlsx", file.getvalue(), USUAL)
    assert [(each.name, each.columns, each.rows) for each in tables] == [
        ("Slots", list(ROWS[0]), ROWS[:1]),
        ("Visits", ["patient", "day"], []),
    ]
    assert tables[0].notes == [
        "Sheet “Slots”: Line 1, above the headings, is not used: “Free times”",
        "Sheet “Old”: it is hidden.",
    ]


def chosen(text, roles):
    return read_data_text(text, USUAL, Choices({"": roles}))


def test_a_column_is_given_another_type_or_left_out_and_what_is_lost_is_listed():
    text = "Room,Open,Seats,Price,Note\n12,1,4,5,a\n14,0,many,6,b\nTotal,,,11,"
    assert [each.role for each in chosen(text, {}).header.columns] == [
        "number",
        "number",
        "text",
        "money",
        "text",
    ]
    table = chosen(
        text, {"Room": "text", "Open": "boolean", "Seats": "number", "Price": "number", "Note": ""}
    )
    assert table.rows == [
        {"room": "12", "open": True, "seats": 4, "price": 5},
        {"room": "14", "open": False, "seats": None, "price": 6},
    ]
    assert table.notes == [
        "Line 4 is a total, so it was left out.",
        "Line 3: “many” does not fit the type of “Seats”, so the cell is empty.",
        "“Price” still counts as money, by its name or by how its cells are written.",
        "The column “Note” is not used.",
    ]


def test_choosing_the_types_that_were_found_changes_nothing():
    found = chosen(TABS, {})
    assert chosen(TABS, {each.heading: each.role for each in found.header.columns}) == found


def test_a_first_row_with_a_value_is_data_unless_a_person_says_otherwise():
    text = "Region,2025\nNorth,7"
    table = chosen(text, {})
    assert table.rows == [{"column_1": "Region", "column_2": 2025}, {"column_1": "North", "column_2": 7}]
    assert table.notes == ["Line 1 has “2025”, so it is read as data and the columns have no names."]
    assert chosen(text, {NO_HEADER: ""}).rows == [{"region": "North", "item_2025": 7}]
    assert len(chosen("Ann,York\nTom,Hull", {NO_HEADER: "yes"}).rows) == 2


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_template_is_read_with_nothing_left_out(language):
    with speaking(language):
        [table] = read_data_file("a.xlsx", data_template(), USUAL)
    assert [each.role for each in table.header.columns] == ["text", "date", "time", "money", "boolean"]
    assert (len(table.rows), table.notes) == (2, [])


def test_a_grid_reads_what_is_typed_as_its_column_s_type():
    grid = Grid([*ROWS[0], "room"], ROWS, 2026)
    rows = grid.edited({1: {"time": "4pm"}}, [{"doctor": "7", "day": "9 Jan", "room": "12"}, {}], [0])
    assert rows == [
        ROWS[1] | {"time": "16:00"},
        {"doctor": "7", "day": "2026-01-09", "time": None, "fee": None, "free": None, "room": 12},
    ]
    with pytest.raises(InputError, match="Row 2, “Fee”: “lots” should be an amount"):
        grid.edited({1: {"fee": "lots"}}, [], [])


def test_a_column_can_be_given_another_type_if_its_cells_allow():
    grid = Grid(["room", "who"], [{"room": Decimal(12), "who": "Ann"}], 2026)
    for kind in ("text", "money", "number"):
        grid = Grid(grid.columns, grid.retyped("room", kind), 2026)
        assert column_type(grid.rows, "room") == kind
    with pytest.raises(InputError, match="Row 1, “Who”"):
        grid.retyped("who", "date")
