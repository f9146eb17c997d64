"""The search on designs with tasks, tables and picks."""

from decimal import Decimal

import pytest

from designer.formats import load_design
from designer.model import Scenario
from simulator.explore.describe import verdict
from simulator.explore.gaps import explore
from simulator.explore.generate_scenarios import cover
from simulator.explore.table_values import MOST_ROWS_TRIED, most_varied
from simulator.kernel import KernelEngine, Program
from simulator.nlu import OfflineLanguage
from simulator.runner.mock_values import mock_values
from simulator.scenarios import run_scenario
from simulator.scenarios.coverage import Target, coverage_of
from tests.building import CASES, ROOT, design

LIBRARY = """
    tables:
      books: [{title: Emma, copies: 1}, {title: Ulysses, copies: 2}]
    variables:
      title: {type: text, examples: [Dracula]}
      book: {type: record}
    intents: {borrow: , close: }
    tasks: {borrow: {intent: borrow}, close: {intent: close}}
    capabilities:
      look_up: {find: {table: books, where: {title: = title}, only: row.copies > 0, into: book}}
      lend: {change: {table: books, where: {title: = book.title}, set: {copies: = row.copies - 1}}}
      clear: {remove: {table: books}}
    constraints: {in_stock: {always: len(tables.books) == 0 or min(tables.books.copies) >= 0}}
    flow:
      states:
        menu: {kind: ask}
        which: {group: borrow, kind: ask, collect: [title], next: [{to: search}]}
        search: {group: borrow, kind: call, use: [look_up], next: [{event: empty, to: none}, {to: sure}]}
        sure: {group: borrow, kind: ask, next: [{event: affirm, to: take}]}
        take: {group: borrow, kind: call, use: [lend], next: [{event: [empty], to: none}, {to: lent}]}
        lent: {group: borrow, kind: end}
        none: {group: borrow, kind: end, outcome: failure}
        shut: {group: close, kind: call, use: [clear], next: [{event: [ok, empty], to: closed}]}
        closed: {group: close, kind: end}
"""


def found_in(drawn, budget=2000):
    """Each gap with the repairs on the way to it. Its scenario is played too."""
    program = Program(drawn)
    found = explore(program, budget)
    assert (found.complete, found.unreached) == (True, [])
    for gap in found.gaps:
        scenario = Scenario.model_validate(gap.scenario)
        assert run_scenario(KernelEngine(program), OfflineLanguage(program), scenario).failures == []
    return {(gap.kind, gap.state, gap.event): gap.history.repairs for gap in found.gaps}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        pytest.param("", "", {}, id="what repair handles"),
        pytest.param("{event: empty, to: none}, ", "", {("stuck", "search", "empty"): []}, id="no such row"),
        pytest.param(
            "only: row.copies > 0, ", "", {("violation", "take", "in_stock"): []}, id="a second request"
        ),
        pytest.param(
            "{event: [empty], to: none}, ", "", {("stuck", "take", "empty"): ["switch"]}, id="a switch"
        ),
    ],
)
def test_a_gap_is_found_behind_a_table_or_a_twist(old, new, expected):
    assert found_in(design(LIBRARY.replace(old, new))) == expected


def test_a_correction_is_a_gap_only_with_its_repair_off():
    text = LIBRARY.replace("{to: lent}", "{when: book.title == title, to: lent}")
    assert found_in(design(text)) == {}
    assert list(found_in(design(text + "    repair: {correction: false}"))) == [("stuck", "take", "ok")]


ORDERS = """
    variables: {number: {type: text}, order: {type: record}, most: {type: money}}
    capabilities:
      look_up: {find: {table: orders, where: {number: = number}, only: row.total <= most, into: order}}
    flow:
      states:
        which: {kind: ask, collect: [number, most], next: [{to: search}]}
        search: {kind: call, use: [look_up], next: [{event: empty, to: none}, {to: sort}]}
        sort: {next: [{when: order.status == 'sent', to: sent}, {when: order.status == 'open', to: open}]}
        sent: {kind: end}
        open: {kind: end}
        none: {kind: end}
      anywhere: [{event: gave_up, to: none}]
"""


def test_the_one_odd_row_of_a_long_table_is_tried_and_the_result_says_that_not_all_were():
    rows = [
        {
            "number": f"W{n}",
            "status": "lost" if n == 700 else ("sent", "open")[n % 2],
            "total": Decimal(n + 50),
        }
        for n in range(1000)
    ]
    drawn = design(ORDERS).model_copy(update={"tables": {"orders": rows}})
    found = explore(Program(drawn))
    assert (found.complete, [(gap.kind, gap.state) for gap in found.gaps]) == (True, [("stuck", "sort")])
    assert "only a few rows were tried" in verdict(found)


def test_the_rows_that_are_tried_show_each_kind_the_extremes_and_an_empty_cell():
    rows = [
        {"kind": "abc"[n % 3], "size": Decimal((n + 7) % 50), "note": None if n == 20 else n}
        for n in range(50)
    ]
    chosen = most_varied(rows)
    assert len(chosen) <= MOST_ROWS_TRIED
    assert {row["kind"] for row in chosen} == {"a", "b", "c"}
    assert {0, 49} <= {row["size"] for row in chosen}
    assert rows[20] in chosen


def test_the_search_finishes_on_the_clinic_and_says_what_it_left_out():
    found = explore(Program(load_design(CASES / "clinic.yaml")), budget=2500)
    assert (found.complete, found.gaps, found.unreached) == (True, [], [])
    assert "but not in every combination" in verdict(found)


@pytest.mark.slow
def test_the_search_reaches_every_box_of_the_shop():
    shop = load_design(ROOT / "samples" / "retail.yaml")
    found = explore(Program(shop), budget=2000)
    assert (found.gaps, found.unreached) == ([], [])


def test_generated_scenarios_cover_tasks_and_lookups_that_find_nothing():
    program = Program(design(LIBRARY))
    coverage = coverage_of(program, [])
    assert Target("outcome", "empty", "look_up") in coverage.missing
    covering = cover(program, OfflineLanguage(program), coverage, budget=2000)
    assert (covering.left, covering.unfinished) == ([], 0)
    assert not any(scenario["label"].endswith("menu") for scenario in covering.scenarios)


def test_a_mock_pick_is_a_cell_or_a_row_of_the_table_behind_its_list():
    clinic = load_design(CASES / "clinic.yaml")
    assert list(mock_values(clinic, clinic.variables["doctor"])) == ["Dr Patel", "Dr Green"]
    assert next(mock_values(clinic, clinic.variables["slot"])) == clinic.tables["slots"][0]
