from tests.simulator.nlu.wordings import stored, wordings


@wordings("""
I'm busy today, so tomorrow = 2026-01-06 | can't do Monday, Tuesday then = 2026-01-06 | Monday is bad = -
any day but Friday = - | Friday's no good, how about Thursday = 2026-01-08
tomorrow, I'm busy today = 2026-01-06 | Thursday, not Friday = 2026-01-08 | I can't make it on Friday = -
I'm away Wednesday and Thursday = - | cant do wednesday thursday works = 2026-01-08
I work on Wednesday so Thursday = 2026-01-08 | Wednesday I'm in Paris, let's say Thursday = 2026-01-08
today doesn't suit me = - | anything except Friday = -
Wednesday and Thursday are out, Friday is fine = 2026-01-09 | I can't do any day but Friday = 2026-01-09
I can't come until Thursday = 2026-01-08 | I'm not free tomorrow but Friday I am = 2026-01-09
tomorrow I can't = - | tomorrow is too soon = - | I have a meeting tomorrow = - | Wednesday or Thursday = -
why not Friday = 2026-01-09 | Friday if it's not too much trouble = 2026-01-09
Friday is no problem = 2026-01-09 | I don't mind Friday = 2026-01-09 | not sure, maybe Friday = 2026-01-09
Friday, I can't do any other day = 2026-01-09 | Friday, I can't wait = 2026-01-09
can't do Tuesday, Wednesday or Thursday = - | tomorrow won't work for me = - | Friday is not possible = -
I was going to say Friday but Thursday is better = 2026-01-08 | Friday, I'm not working then = 2026-01-09
今天没空，明天吧 = 2026-01-06 | 今天没空明天吧 = 2026-01-06 | 周三不方便 = - | 除了周五都行 = -
周三周四都不行，周五 = 2026-01-09 | 明天要上班，后天可以 = 2026-01-07 | 明天我有事 = -
周五行不行 = 2026-01-09 | 明天来不了，改周五 = 2026-01-09 | 周五没问题 = 2026-01-09 | 要不周五吧 = 2026-01-09
不要周五 = - | 除了周五都没空 = 2026-01-09 | 周五有没有空 = 2026-01-09 | I'd rather not come today = -
Tuesday? No, I can't = - | Tuesday clashes with work = - | 别约周五 = -
Wednesday since Tuesday is taken = 2026-01-07 | I'm not going to be able to make it in on Friday = -
tomorrow I'm travelling, so the day after = - | a restaurant in Fremont on Friday = 2026-01-09
能不能约周五 = 2026-01-09 | 特别想约周五 = 2026-01-09
""")
def test_a_day_that_is_ruled_out(answer, text, value):
    assert stored(answer("{type: date, prompt: 'Which day would you like to come in?'}", text)) == value


@wordings("""
3pm is too early, 5pm = 17:00 | I'm busy at 3, so 4 = 16:00 | can't do 10, 11 is fine = 11:00
not 3, 4 = 16:00 | any time but noon = - | after 3pm = - | 9 is too early = -
I have a class at 2pm, 4pm works = 16:00 | 三点不行，四点吧 = 16:00 | 九点太早了 = - | 三点以后 = -
两点要开会，四点可以 = 16:00 | 4 is fine = 16:00
""")
def test_a_time_that_is_ruled_out(answer, text, value):
    assert stored(answer("{type: time}", text)) == value


@wordings("""
5 is too many, 3 = 3 | not 5, 3 = 3 | we were 6 but now it's just 4 = 4 | 10 is too many = -
3 rather than 5 = 3 | 五个太多了，三个吧 = 3 | 不是五个 = - | 4, 5 = -
""")
def test_a_number_that_is_ruled_out(answer, text, value):
    assert stored(answer("{type: number}", text)) == value


@wordings("""
premium is too expensive, basic = basic | anything but premium = - | I don't need premium = -
plus is fine = plus | I can't afford premium so plus = plus | basic isn't enough, I'll take plus = plus
not the first one = - | not the first, the second = plus | neither basic nor plus = -
I don't want basic or plus = - | I had basic before, let's go with premium = premium
premium太贵了，basic吧 = basic | 不喜欢basic = -
""")
def test_an_option_that_is_ruled_out(answer, text, value):
    assert stored(answer("{options: [basic, plus, premium]}", text)) == value


@wordings(r"""
{type: money} > I haven't had my $40 back = 40 | {pattern: 'A-\d{4}'} > A-1001 hasn't come = A-1001
{type: date, label: Order date} > I ordered it on January 2 and it isn't here = 2026-01-02
{options: [printer, laptop], prompt: 'What is the problem with?'} > the printer isn't working = printer
{options: [printer, laptop], prompt: 'Which device?'} > the printer isn't working = printer
{options: [card, cash], prompt: 'How should we refund you?'} > card is fine = card
""")
def test_a_complaint_rules_nothing_out(answer, text, value):
    assert stored(answer(*text.split(" > "))) == value
