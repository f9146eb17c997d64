from tests.simulator.nlu.wordings import stored, wordings

PERMIT = """
rules: {least: 6}
variables: {months: {type: number, label: %s, prompt: "%s"}}
flow:
  states:
    hello: {kind: ask}
    form: {kind: ask, collect: [months], next: [{when: months >= rules.least, to: done}, {to: hello}]}
    done: {kind: end}
"""
ENGLISH = PERMIT % ("Time here", "How many months have you lived here?")
CHINESE = PERMIT % ("居住月数", "您在本市住了几个月？")


@wordings("""
two years = 24 | a year = 12 | half a year = 6 | a year and a half = 18 | 1 year 3 months = 15 | 8 = 8
2yrs = 24 | two and a half years = 30 | a couple of years = 24 | I moved here two years ago = 24
six months = 6 | over two years = 24 | more than 6 months = 6 | at least a year = 12 | 2+ years = 24
just over 3 months = 3 | more than 3 months = - | less than six months = - | under a year = -
not yet 6 months = - | almost 6 months = - | nearly half a year = - | not quite six months = -
I haven't been here six months yet = - | 5-6 months = - | 5 or 6 months = - | just short of 6 months = -
since 2020 = - | a few months = - | up to 6 months = - | not even half a year = - | between 3 and 6 months = -
6 months next week = - | no less than 8 months = 8 | I've not been here 6 months = -
it will be 6 months in March = - | two-and-a-half years = 30
""")
def test_a_span_in_english(understand, text, value):
    assert stored(understand(ENGLISH, text, "form").values.get("months")) == value


@wordings("""
住了两年了 = 24 | 半年 = 6 | 一年半 = 18 | 两年多 = 24 | 两年前搬来的 = 24 | 三个多月 = 3 | 超过一年了 = 12
十几个月 = 10 | 一年以上 = 12 | 一年三个月 = 15 | 一个半月 = 1.5 | 还不到半年 = - | 不到6个月 = -
快半年了 = - | 半年不到 = - | 未满六个月 = - | 还没满半年 = - | 将近半年 = - | 差一点半年 = - | 五六个月 = -
半年以内 = - | 2020年来的 = - | 3月份来的 = - | 下个月就满半年了 = - | 差不多一年 = 12 | 半年还差几天 = -
三个月以上 = - | 刚满半年 = 6 | 两三年 = - | 还差一个月满半年 = - | 小半年 = -
""")
def test_a_span_in_chinese(understand, text, value):
    assert stored(understand(CHINESE, text, "form").values.get("months")) == value


@wordings("""
帮我申请一下居住证，我在这住了两年了 = 24 | 来了一年半，想办证 = 18 | 办证，住了8个月 = 8
我都等了两个星期了 = - | 办居住证要两个星期吗 = - | 我30岁，想办居住证 = - | 住了还不到半年能办吗 = -
我住了两年了能办居住证吗 = 24 | I need a permit, I've lived here for two years = 24
I've been waiting for 3 weeks = - | I'm 30 years old = -
""")
def test_a_span_keeps_its_unit_in_the_opening(understand, text, value):
    design = ENGLISH if text.isascii() else CHINESE
    assert stored(understand(design, text, "hello").values.get("months")) == value


@wordings("""
Nights > a week = 7 | Nights > two weeks = 14 | Age > 18 months = 1.5 | Age > I'm 30 years old = 30
Age > under 18 = - | Guests > more than 4 = - | Monthly rent > 900 = 900 | 年收入 > 十万 = 100000
Duration > 3 days = 3 | Minutes > 1h 30min = 90 | Minutes > just 30 minutes = 30 | Minutes > wait a minute = -
Minutes > three quarters of an hour = 45 | Minutes > 一刻钟 = 15 | Age > I'll be 18 in May = -
""")
def test_the_unit_comes_from_the_label(answer, text, value):
    label, reply = text.split(" > ")
    assert stored(answer(f"{{type: number, label: {label}}}", reply)) == value


def test_a_limit_that_the_question_states_does_not_make_a_bound_the_answer(answer):
    variable = "{type: number, prompt: 'You need at least 6 months. How many months have you been here?'}"
    assert answer(variable, "less than 6 months") is None
