from tests.simulator.nlu.wordings import stored, wordings

TRANSFER = """
variables:
  amount: {type: money, prompt: "How much do you want to send?"}
  times: {type: number, prompt: "How many payments?"}
flow: {states: {hello: {kind: ask}, form: {kind: ask, collect: [amount, times]}}}
"""


@wordings("""
wait a second = - | a second = - | one sec = - | just a minute = - | first of all = - | one more thing = -
give me a second please = - | hang on 2 secs = - | let me check first = - | I need to ask my wife first = -
first, what does it cost? = - | on second thought = - | one moment = - | gimme 2 minutes = -
one last thing = - | I have two questions = - | hold on one second = - | at last = - | just a sec = -
bear with me a second = - | 等一下 = - | 稍等一秒 = - | 等我两分钟 = - | 还有一件事 = - | 我问一个问题 = -
最后一个问题 = - | 给我一分钟 = - | 这是我第一次用 = - | 等一会儿 = -
""")
def test_a_set_phrase_is_no_option_and_no_number(answer, text, value):
    assert stored(answer("{options: [basic, plus, premium]}", text)) == value
    assert stored(answer("{type: number}", text)) == value


@wordings("""
the second = plus | second = plus | second one please = plus | one sec... ok the third = premium
the last = premium | I'll take the first, thanks = basic | what's the difference between basic and plus? = -
how much is premium? = - | does plus include support? = - | can I have plus? = plus
is plus available? = plus | premium多少钱 = - | plus可以吗 = plus
""")
def test_an_option_is_picked_or_only_asked_about(answer, text, value):
    assert stored(answer("{options: [basic, plus, premium]}", text)) == value


@wordings("""
are you open until 6? = - | is there a fee over $100? = - | is there a fee for $100? = -
do you close at 5 = - | what's the fee on 200? = - | if I send 500, is there a fee? = -
does it take 3 days? = - | is the limit 1000? = - | why did you charge me $5? = -
I wonder if you're open until 6 = - | what happens if I send 900 = - | you close at 6? = - | how about 6? = 6
can I send 50? = 50 | is 50 ok? = 50 | 50? = 50 | would 50 work? = 50 | could you send 50? = 50
50, and are you open until 6? = 50 | is it possible to send 75 = 75 | send 50, is there a fee? = 50
你们开到6点吗 = - | 转100要手续费吗 = - | 限额是5000吗 = - | 转500多久能到 = - | 能转50吗 = 50 | 50可以吗 = 50
转50，要手续费吗 = 50 | 如果转500，有手续费吗 = -
""")
def test_an_amount_in_a_side_question_is_not_the_answer(understand, text, value):
    values = understand(TRANSFER, text, "form").values
    assert (stored(values.get("amount")), values.get("times")) == (value, None)


@wordings("""
are you open on Sunday? = - | will it rain on Friday? = - | who is working tomorrow? = - | 周日营业吗 = -
周五能到吗 = - | can you find me a bus on March 4th? = 2026-03-04
are there any seats on Friday? = 2026-01-09 | 周五有号吗 = 2026-01-09
do you have anything tomorrow? = 2026-01-06 | what about Friday? = 2026-01-09 | how's Friday? = 2026-01-09
does Friday work? = 2026-01-09 | 明天怎么样 = 2026-01-06 | 周五呢 = 2026-01-09
are you free tomorrow = 2026-01-06
""")
def test_a_day_in_a_side_question_is_not_the_answer(answer, text, value):
    assert stored(answer("{type: date}", text)) == value


def test_an_opening_question_is_the_request_itself(understand):
    assert understand(TRANSFER, "how do I send $50 to Sam?", "hello").values == {"amount": 50}


@wordings("""
sorry, I meant 60 dollars = 60 - | I meant 60 = 60 - | oops, make that 60 = 60 - | not 50, 60 = 60 -
my mistake, it should be sixty = 60 - | 说错了，是60 = 60 - | 刚才打错了，60块 = 60 - | 3 = - 3
sorry, 3 = - 3 | I meant 3 payments = - 3 | actually $60, and 3 payments = 60 3
""")
def test_a_correction_goes_to_the_amount_held_and_not_to_the_next_question(understand, text, value):
    values = understand(TRANSFER, text, "form", amount=50).values
    assert f"{stored(values.get('amount'))} {stored(values.get('times'))}" == value
