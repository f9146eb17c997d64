"""The layout of the chart of where customers go."""

from collections import Counter
from itertools import pairwise

import pytest

from simulator.batches import run_batch
from simulator.batches.fates import served_with_a_person
from simulator.batches.sankey import sankey_of
from simulator.kernel import Program
from tests.building import design

TILL = """
    capabilities: {pay: {outcomes: {paid: {weight: 8}, down: {kind: error, weight: 1}, none: {kind: empty}}}}
    flow:
      states:
        pay:
          kind: call
          use: [pay]
          next: [{event: paid, to: done}, {event: down, to: person}, {event: none, to: sorry}]
        done: {kind: end}
        person: {kind: end, outcome: handoff}
        sorry: {kind: end, outcome: failure}
    personas: {PERSONAS}
"""


def batch_of(personas, typed=True):
    written = ", ".join(f"p{n}: {{label: Kind {n}, weight: {n + 1}}}" for n in range(personas))
    return run_batch(Program(design(TILL.replace("PERSONAS", written))), 300, 0, typed=typed)


@pytest.mark.parametrize("personas", [1, 3, 12])
def test_every_customer_is_drawn_once_in_each_column_and_no_bar_overlaps_or_sticks_out(personas):
    batch = batch_of(personas)
    chart = sankey_of(batch)
    sources, fates, causes = ([node for node in chart.nodes if node.column == n] for n in range(3))
    assert (len(sources), sum(node.count for node in sources)) == (min(personas, 7), 300)
    assert (sources[-1].label == "All others") == (personas > 7)
    assert {n.name: n.count for n in fates} == {
        k: rate.count for k, rate in batch.fates.items() if rate.count
    }
    assert sum(node.count for node in causes) == 300 - batch.served.count > 0
    for column in (sources, fates, causes):
        assert all(lower.y - upper.y - upper.height > 20 for upper, lower in pairwise(column))
        assert column[-1].y + column[-1].height <= chart.height + 0.1


def test_a_band_opens_a_conversation_that_went_its_way():
    batch = batch_of(3)
    chart, entering = sankey_of(batch), Counter()
    outcomes = {"served": "success", "handed_over": "handoff", "left": "failure"}
    for band in chart.bands:
        assert batch.records(band.run)[-1].moment.outcome == outcomes[band.fate]
        entering[band.label.split(" → ")[1]] += band.count
    assert entering == {node.label: node.count for node in chart.nodes if node.column}


def test_a_batch_without_causes_has_two_columns():
    batch = batch_of(3, typed=False)
    assert [title for _, title in sankey_of(batch).headings] == ["Who came", "What became of them"]
    assert served_with_a_person(batch) == ""
