from tests.simulator.nlu.wordings import stored, wordings

SLOT = "{type: datetime, prompt: 'When would you like to come?'}"


@wordings("""
tomorrow = 2026-01-06 | 3pm = 15:00 | 周五 = 2026-01-09 | 下午三点 = 15:00 | in 2 hours = 2026-01-05T14:00:00
3pm tomorrow = 2026-01-06T15:00:00 | tomorrow is bad, Thursday at 3 = 2026-01-08T15:00:00
Friday would be lovely if you have anything, say around 10am = 2026-01-09T10:00:00 | tomorrow at 3 or 4 = -
tomorrow, but not at 3pm = 2026-01-06 | tomorrow after 3pm = 2026-01-06 | tomorrow morning = 2026-01-06
明天三点不行，后天四点吧 = 2026-01-07T16:00:00 | Monday or Tuesday at 3pm = -
tonight at 8 = 2026-01-05T20:00:00
""")
def test_half_of_a_datetime_stays_a_half(answer, text, value):
    assert stored(answer(SLOT, text)) == value


@wordings("""
2026-01-06 > 3pm = 2026-01-06T15:00:00 | 2026-01-06 > 3 = 2026-01-06T15:00:00
2026-01-06 > no, Friday = 2026-01-09 | 15:00 > Friday = 2026-01-09T15:00:00
15:00 > 明天 = 2026-01-06T15:00:00 | 15:00 > sorry, 4pm = 16:00 | 2026-01-06 > 上午十点 = 2026-01-06T10:00:00
2026-01-06 > actually Friday at 9am = 2026-01-09T09:00:00
2026-01-06T19:00:00 > make it 8 o'clock = 2026-01-06T20:00:00
2026-01-06T19:00:00 > 改成周五 = 2026-01-09T19:00:00
""")
def test_the_other_half_is_joined_to_the_one_held(answer, text, value):
    held, reply = text.split(" > ")
    assert stored(answer(SLOT, reply, it=held)) == value


@wordings("""
What time tomorrow? = 2026-01-06T15:00:00 | 明天几点？ = 2026-01-06T15:00:00
How can I help you today? = 15:00 | When, e.g. tomorrow at 9am? = 15:00
We are closed today. When would you like to come? = 15:00
""")
def test_the_question_may_supply_the_day(answer, text, value):
    assert stored(answer(f"{{type: datetime, prompt: '{text}'}}", "3pm")) == value
