from tests.simulator.nlu.wordings import stored, wordings


@wordings("""
wednsday = 2026-01-07 | 3 Novmeber 1985 please = 1985-11-03 | Frida = - | Tom Munday = - | Augusta = -
""")
def test_a_typo_in_a_date_is_read_through_but_a_name_is_no_date(answer, text, value):
    assert stored(answer("{type: date}", text)) == value
