"""Yes, no and labels, as people type them. The right answers are model-labelled."""

import pytest


def offering(*labels):
    arrows = ", ".join(f"{{label: '{label}', to: ask}}" for label in labels)
    return f"flow: {{states: {{ask: {{kind: ask, next: [{arrows}]}}}}}}"


def asking(question):
    return f"""
    intents: {{cancel_order: {{examples: [cancel my order, 取消订单]}}, refund: {{examples: [我要退款]}}}}
    flow: {{states: {{ask: {{kind: ask, say: "{question}", next: [{{event: [affirm, deny], to: ask}}]}}}}}}
    """


def each(table):
    return [(text, right) for right, texts in table.items() for text in texts.split("|")]


OPPOSITES = {
    ("It is fixed", "It is not fixed"): (
        "yes|yep, thanks|fixed|all fixed now|no, it's fixed|it works now|it wasn't fixed but now it's fixed",
        "no|nope|still not fixed|isn't fixed|fixed? no|yes, it's still not fixed|still broken|please fix it",
    ),
    ("修好了", "还没修好"): (
        "是的|好了|嗯|已经修好啦|修好了没问题|能用了|可以了",
        "没有|还是不行|没修好|修好了吗？没有啊|修好了吗没有啊|修不好|修了还是不行|还是老样子|还没",
    ),
    ("Paid", "Not paid"): ("yes|I paid yesterday|I did", "not yet|haven't paid|unpaid|I'll pay tomorrow"),
    ("Paid", "Unpaid"): ("yeah", "no|not paid"),
    ("已付款", "未付款"): ("付了|对", "还没付|没呢|马上付"),
    ("需要", "不需要"): ("要|好的|需要的|是的", "不用了|不要|暂时不需要|不用，谢谢"),
    ("有问题", "没问题"): ("有|还有问题", "没有|好的|没什么问题"),
    ("满意", "不满意"): ("挺满意的|没什么不满意的", "不太满意"),
    ("It works", "It does not work"): ("working now", "it stopped working|no luck"),
    ("Yes please", "No thanks"): ("sure|好的", "nah|不用"),
    ("Tell me more", "No thanks"): ("yes|ok|tell me some more", "no|not now"),
}


@pytest.mark.parametrize(
    ("labels", "text", "label"),
    [(pair, *row) for pair, texts in OPPOSITES.items() for row in each(dict(zip(pair, texts, strict=True)))],
)
def test_a_statement_and_its_negation_are_a_yes_and_a_no(understand, labels, text, label):
    for order in (labels, labels[::-1]):
        meaning = understand(offering(*order), text)
        assert meaning.intent == label
        assert 0.6 <= meaning.confidence < 1


@pytest.mark.parametrize("text", ["is it fixed yet?", "I don't know if it's fixed", "my dog is ill"])
def test_a_question_or_a_doubt_picks_neither(understand, text):
    assert understand(offering("It is fixed", "It is not fixed"), text).intent in (None, "dont_know")


def test_unrelated_labels_are_no_yes_and_no(understand):
    assert understand(offering("Wrong size", "Not delivered"), "no").intent == "deny"


@pytest.mark.parametrize(
    ("text", "intent"),
    each(
        {
            "deny": "hmm wait, don't cancel it|don't|please don't|wait don't|do not send it|let's not"
            "|I don't want to cancel|先别取消|别退了|不要取消|不取消了|等等，别给我退",
            "affirm": "yes cancel it|yes that's everything|yes please cancel|对，取消吧|确认取消"
            "|yes, if you don't mind|yes, and tell me if there is parking|I'll take the offer",
            "quit": "stop|ok stop|yeah, forget it",
            None: "yes if it's free|ok as long as there's no fee|sure, but only if it comes today"
            "|可以，前提是免费|免费的话就可以|Yes but I want $150|好的，但是我要150元",
        }
    ),
)
def test_answers_to_an_offer_to_act(understand, text, intent):
    assert understand(asking("Shall I go ahead?"), text).intent == intent


@pytest.mark.parametrize(
    ("question", "text", "intent"),
    [
        ("Shall I cancel the order?", "ok, cancel it", "affirm"),
        ("Shall I cancel the order?", "forget it", "quit"),
        ("Shall I cancel the order?", "I'd rather keep it", "deny"),
        ("可以吗？", "好的，主要是想快点", "affirm"),
        ("可以吗？", "可以，只要一间就行", "affirm"),
        ("确定要取消吗？", "取消吧", "affirm"),
        ("确定要退款吗？", "不退了", "deny"),
    ],
)
def test_the_verb_of_the_question_answers_it(understand, question, text, intent):
    assert understand(asking(question), text).intent == intent
