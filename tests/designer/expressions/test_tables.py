from designer.expressions.tables import RowChange, Table


def test_changed_rows_keep_their_places_and_added_ones_come_last():
    a, b, c, d, new_c, e = ({"name": name} for name in "abcdCe")
    table = Table([a, b, c, d])
    changes = [RowChange(0, a, None), RowChange(2, c, new_c), RowChange(3, d, None), RowChange(5, None, e)]
    assert table.as_changed(changes) == [b, new_c, e]
    assert table.as_changed([]) == [a, b, c, d]
