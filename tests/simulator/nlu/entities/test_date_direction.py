from tests.simulator.nlu.wordings import stored, wordings

CLINIC = """
variables:
  born: {type: date, label: Date of birth, prompt: "What is your date of birth?"}
  day: {type: date, label: Day, prompt: "Which day suits you?"}
flow: {states: {hello: {kind: ask}, form: {kind: ask, collect: [born, day]}}}
"""


@wordings("""
3/7/85 = 1985-03-07 | 03-07-85 = 1985-03-07 | 7.3.85 = 1985-03-07 | 7 March 85 = 1985-03-07
3/7/05 = 2005-03-07 | March 7, 85 = 1985-03-07 | March 7th '85 = 1985-03-07 | the 7th of March 85 = 1985-03-07
7-Mar-85 = 1985-03-07 | 07MAR45 = 1945-03-07 | 3/7/26 = 1926-03-07 | 3/7/30 = 1930-03-07
85年3月7日 = 1985-03-07 | 7 Mar 12 = 2012-03-07 | 八五年三月七号 = 1985-03-07 | 85.3.7 = 1985-03-07
850307 = 1985-03-07 | 19850307 = 1985-03-07 | 3 7 85 = 1985-03-07 | 我是02年5月1号生的 = 2002-05-01
March seventh nineteen eighty-five = 1985-03-07 | March 7 = - | 3月7日 = - | tomorrow = -
I was born on 12/25/99 = 1999-12-25 | March 7 of 1985 = 1985-03-07 | March 1985 = - | 85年3月 = -
""")
def test_a_date_of_birth_is_past_and_has_a_year(answer, text, value):
    assert stored(answer("{type: date, label: Date of birth}", text)) == value


@wordings("3/7/29 = 2029-03-07 | 3/7/55 = 2055-03-07 | 35年3月7日 = 2035-03-07 | March 7, 31 = 2031-03-07")
def test_an_expiry_date_is_ahead(answer, text, value):
    assert (
        stored(answer("{type: date, prompt: 'When does the passport you were issued expire?'}", text))
        == value
    )


@wordings("12/20/99 = 1999-12-20 | December 20 = 2025-12-20 | Friday = 2026-01-02 | the 28th = 2025-12-28")
def test_a_date_in_the_past_tense_is_past(answer, text, value):
    assert stored(answer("{type: date, prompt: 'When did you buy it?'}", text)) == value


@wordings("""
born 3 March 1985, I need an appointment on Thursday = 1985-03-03 2026-01-08
Thursday please, my date of birth is 3/3/85 = 1985-03-03 2026-01-08
I was born on 3 March 1985 and would like to come on Thursday = 1985-03-03 2026-01-08
dob 3/3/85 appointment Jan 8 = 1985-03-03 2026-01-08 | January 8, 3 March 1985 = 1985-03-03 2026-01-08
我85年3月3日出生，想约周四 = 1985-03-03 2026-01-08 | 约1月8号，生日是1985年3月3日 = 1985-03-03 2026-01-08
can I come on Thursday? = - 2026-01-08 | 3 March 1985 = 1985-03-03 - | born March 3 = - -
I've had a cough since Friday, can I come tomorrow = - 2026-01-06
""")
def test_each_date_follows_its_own_cue(understand, text, value):
    for state in ("hello", "form"):
        values = understand(CLINIC, text, state).values
        assert f"{stored(values.get('born'))} {stored(values.get('day'))}" == value
