"""Tables of wordings with model-labelled right values. Today is Monday 2026-01-05."""

import pytest

from designer.values import show


def wordings(table):
    """Rows of `text = value`, between bars or on their own lines. A value of `-` is nothing stored."""
    rows = [row.strip().rsplit(" = ", 1) for line in table.strip().splitlines() for row in line.split(" | ")]
    return pytest.mark.parametrize(("text", "value"), rows)


def stored(value, several=False):
    """As in a table. The kernel stores nothing of several candidates for one value."""
    if isinstance(value, list):
        return "+".join(sorted(value)) if several else "-"
    return "-" if value is None else show(value)
