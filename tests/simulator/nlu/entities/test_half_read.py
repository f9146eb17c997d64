from tests.simulator.nlu.wordings import stored, wordings


@wordings("""
the first Monday in March = 2026-03-02 | 2nd Tuesday of February = 2026-02-10
last Friday of the month = 2026-01-30 | the last Friday in March = 2026-03-27
the third Thursday of next month = 2026-02-19 | last Friday = 2026-01-02
the second to last Friday in March = 2026-03-20 | first Monday of March 2027 = 2027-03-01
March, the first Monday = 2026-03-02 | the fifth Monday of next month = -
the Tuesday after next = 2026-01-20 | Tuesday the week after next = 2026-01-20
the day before Christmas = 2026-12-24 | the day after Friday = 2026-01-10
two days after the 5th = 2026-01-07 | 3 days before March 10 = 2026-03-07 | a week after March 3 = 2026-03-10
the Friday before Christmas = 2026-12-18 | the Monday after the 15th = 2026-01-19
a week from tomorrow = 2026-01-13 | two weeks from today = 2026-01-19 | Friday week = 2026-01-16
a week on Friday = 2026-01-16 | Friday in two weeks = 2026-01-23 | in two weeks on Friday = 2026-01-23
Christmas next year = 2027-12-25 | the day after the day after tomorrow = 2026-01-08
two days before the end of the month = 2026-01-29 | the first Monday after Christmas = 2026-12-28
Friday after lunch = 2026-01-09 | first thing tomorrow = 2026-01-06 | in March, on the 5th = 2026-03-05
Tuesday the 13th = 2026-01-13 | Friday, March 6 = 2026-03-06 | 三月的第一个周一 = 2026-03-02
下个月最后一个周五 = 2026-02-27 | 3月第二个星期三 = 2026-03-11 | 圣诞节前一天 = 2026-12-24
这个月倒数第二个周五 = 2026-01-23 | 10号之后两天 = 2026-01-12 | 15号后的那个周一 = 2026-01-19
两周后的周五 = 2026-01-23 | 明年元旦 = 2027-01-01 | 国庆节的第二天 = 2026-10-02 | 下周的周三 = 2026-01-14
月底前三天 = 2026-01-28
""")
def test_the_whole_phrase_counts(answer, text, value):
    assert stored(answer("{type: date}", text)) == value


@wordings("""
the Monday after Easter = - | a Monday in March = - | the first week of March = - | every other Friday = -
the week after Christmas = - | the first Monday = - | some time after Friday = - | before the 15th = -
next week = - | the second Tuesday of the term = - | Friday next month = -
the last working day of the month = - | mid March = - | the Friday after my birthday = -
the week of March 9 = - | the first available day = - | Friday the 14th = -
three working days after Friday = - | the following Monday = - | next month on a Friday = -
March, Friday = - | 春节后的第一个周一 = - | 三月的周一 = - | 农历三月五号 = - | 周五以后 = - | 每周三 = -
3月5号那一周 = - | 下周 = - | 节后周一 = - | 三月第二周的周三 = - | in two weeks and three days = -
next Friday but one = - | 一个半月后 = - | 两周零三天后 = - | 后天的后天 = -
""")
def test_a_phrase_that_is_partly_understood_gives_nothing(answer, text, value):
    assert stored(answer("{type: date}", text)) == value
