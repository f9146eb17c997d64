from designer.formats import read_design
from simulator.nlu.entities.multi_select import options_on_offer
from tests.simulator.nlu.wordings import stored, wordings

RETURNS = "{type: list, options: [shirt, backpack, mug], prompt: 'What would you like to return?'}"
SHOP = """
variables: {items: {type: list, label: Items to return, options: [shirt, backpack, mug]}}
intents: {all_items: {examples: [everything, both]}}
flow: {states: {ask: {kind: ask, collect: [items], next: [{event: all_items, to: ask}]}}}
"""


@wordings("""
just the backpack, I'm keeping the shirt = backpack | the backpack. The shirt is fine = backpack
I'll keep the shirt and return the mug = mug | return the mug and keep the shirt = mug
the mug, not the shirt = mug | the mug is chipped but the shirt fits = mug
I love the shirt, the mug has to go = mug | I'm keeping the shirt = -
the shirt stays, the mug goes back = mug | I don't want to return the shirt, only the mug = mug
keeping the shirt and the mug, backpack goes back = backpack | the mug and the shirt is fine = mug
the shirt and mug are fine, it's the backpack = backpack | the shirt I'll keep, the mug I don't want = mug
the shirt doesn't fit = shirt | I don't want the shirt = shirt
I don't like the mug and the shirt is too small = mug+shirt | nothing wrong with the shirt, just the mug = mug
I'd like the shirt returned = shirt | I want to keep the mug = - | everything except the shirt = backpack+mug
all but the mug = backpack+shirt | all of them = backpack+mug+shirt
everything apart from the shirt and the mug = backpack | all of it, except for the mug = backpack+shirt
everything = backpack+mug+shirt | all three = backpack+mug+shirt | both = -
both the shirt and the mug = mug+shirt | keep the shirt, return the rest = backpack+mug
the shirt, I'll keep everything else = shirt | not everything = -
I'm keeping everything except the mug = mug | everything is fine except the mug = mug
nothing but the mug = mug | everything except the blue one = - | besides the shirt, the mug too = mug+shirt
that's all = - | all = backpack+mug+shirt | everything but I'm keeping the shirt = backpack+mug
the mug doesn't work = mug | the first and the third = mug+shirt
I'm not returning the shirt, just the mug = mug | I'm happy with the shirt but the mug is broken = mug
can I return everything? = backpack+mug+shirt | the mug, I've decided to hold on to the shirt = mug
I've already worn the shirt so just the mug = mug | the mug only, the shirt and backpack I'm keeping = mug
""")
def test_what_is_kept_is_not_returned(answer, text, value):
    assert stored(answer(RETURNS, text), several=True) == value


@wordings("""
退背包，衬衫留着 = 背包 | 衬衫留着背包退了 = 背包 | 除了衬衫都退 = 杯子+背包 | 衬衫不退，退杯子 = 杯子
全部 = 杯子+背包+衬衫 | 都退 = 杯子+背包+衬衫 | 衬衫没问题，杯子坏了 = 杯子
衬衫我自己留下，其他都退 = 杯子+背包 | 衬衫和杯子都退 = 杯子+衬衫 | 除了衬衫，杯子也要退 = 杯子+衬衫
衬衫不要了 = 衬衫 | 衬衫不合适 = 衬衫 | 保留衬衫，退背包 = 背包 | 衬衫以外的都退 = 杯子+背包
只退杯子，衬衫挺好的 = 杯子 | 除了衬衫和背包，别的都退 = 杯子 | 除了杯子都留着 = 杯子 | 衬衫留着 = -
杯子退，别的都留着 = 杯子
""")
def test_what_is_kept_in_chinese(answer, text, value):
    variable = "{type: list, options: [衬衫, 背包, 杯子], prompt: 您要退哪些商品？}"
    assert stored(answer(variable, text), several=True) == value


@wordings("""
ham is fine = ham | everything but olives = egg+ham | ham and egg, hold the olives = egg+ham
I don't like olives, ham please = ham | I'm allergic to egg, so ham and olives = ham+olives
no ham or egg = -
""")
def test_what_is_ordered_is_picked_by_praise(answer, text, value):
    assert stored(answer("{type: list, options: [ham, olives, egg]}", text), several=True) == value


def test_an_item_is_taken_off_the_list_that_is_held(answer):
    assert answer(RETURNS, "actually I'll keep the shirt", it=["shirt", "mug"]) == ["mug"]


def test_a_design_with_its_own_arrow_for_everything_keeps_it(understand):
    meaning = understand(SHOP, "everything")
    assert (meaning.intent, meaning.values) == ("all_items", {})


def test_everything_is_what_the_question_lists():
    variable = read_design(SHOP).variables["items"]
    assert options_on_offer("items", variable, "w1003 has: shirt, mug. which goes back?") == ["shirt", "mug"]
