from tests.simulator.nlu.wordings import stored, wordings


@wordings("""
$1.500 = - | 1.500 = - | 2.000 dollars = - | 1.500,00 = 1500 | $1,500 = 1500 | $1.50 = 1.5 | $1 500 = 1500
$1,5 = 1.5 | 5000 yen = - | ¥5000 = - | 50 euros = - | €50 = - | EUR 50 = - | 50eur = - | £20 = -
20 quid = - | fifty pounds = - | 200 rupees = - | 300 pesos = - | HK$200 = - | $50 CAD = -
50 Canadian dollars = - | 5000日元 = - | 100块 = - | 一百欧 = - | 50000 won = - | 50 in euros = -
50 bucks = 50 | US$50 = 50 | 50 USD = 50 | 五十美元 = 50 | 50美金 = 50 | 50块美金 = 50 | 50 = 50
5000 yen, so about 35 dollars = 35 | 20-30 = - | 20 or 30 = - | over $100 = - | less than 100 = -
about 100 = 100 | 10% = - | 100 Swiss francs = - | JPY 5000 = - | 2 x $20 = - | half of 100 = -
""")
def test_an_amount_in_dollars(answer, text, value):
    assert stored(answer("{type: money, prompt: 'How many dollars?'}", text)) == value


@wordings("""
500 = 500 | 500块 = 500 | ¥500 = 500 | 500人民币 = 500 | 五百元 = 500 | 500美元 = - | $500 = - | 500刀 = -
五千日元 = - | 300港币 = - | 200欧元 = - | 1.500万 = 15000 | 一百多 = - | 不到一百 = - | 美元500 = -
100多块 = -
""")
def test_an_amount_in_yuan(answer, text, value):
    assert stored(answer("{type: money, label: 金额（元）}", text)) == value


@wordings("€1.500 = 1500 | 1.500 euros = 1500 | 40 yen = 40 | under $200 = 200 | up to 300 = 300")
def test_a_budget_that_names_no_currency(answer, text, value):
    assert stored(answer("{type: money, label: Budget}", text)) == value


def test_the_currency_may_stand_where_the_amount_is_read_out(understand):
    design = """
    variables: {sum: {type: money}}
    flow: {states: {ask: {kind: ask, collect: [sum]}, done: {kind: end, say: "Sent ${sum}."}}}
    """
    assert [understand(design, text).values for text in ("$5", "€5")] == [{"sum": 5}, {}]
