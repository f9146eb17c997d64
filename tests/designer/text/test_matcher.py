import pytest

from designer.expressions.retrieval import Knowledge
from designer.text.matcher import ACCEPTED, Topics
from designer.text.normalize import clauses, spell_out
from tests.building import design

SHOP = [
    ("I want a refund", "refund"),
    ("the item is damaged", "refund"),
    ("when do you open", "hours"),
    ("what are your opening hours", "hours"),
    ("我要开发票", "invoice"),
    ("发票怎么开", "invoice"),
    ("我要办ETC", "toll"),
]


@pytest.fixture(params=["encoder", "wording_alone"])
def either_way(request):
    request.getfixturevalue(request.param)


def ranked(examples, text):
    return Topics(examples).ranked(clauses(spell_out(text)))


def read(examples, text):
    return next((topic.intent for topic in ranked(examples, text) if topic.confidence >= ACCEPTED), None)


def labels(*names):
    return [(name, name) for name in names]


@pytest.mark.parametrize(
    ("offered", "text", "label"),
    [
        (("Refund", "Exchange"), "I want my cash returned", "Refund"),
        (("Food", "Drinks"), "I'm thirsty", "Drinks"),
        (("Billing", "Technical support"), "I was charged twice", "Billing"),
        (("Open an account", "Close an account"), "shut my account", "Close an account"),
    ],
)
def test_a_label_is_picked_by_sense(encoder, offered, text, label):
    assert read(labels(*offered), text) == label


@pytest.mark.parametrize("text", ["pizza", "John Smith", "42", "can you help me", "Blorp zizzle frump", "?"])
def test_unrelated_text_picks_no_label(either_way, text):
    assert read(labels("Refund", "Exchange"), text) is None


@pytest.mark.parametrize("asking", ["I want a {}", "can you help me get a {}", "I need a {}"])
def test_the_same_way_of_asking_is_not_the_same_request(encoder, asking):
    assert read([(asking.format("refund"), "refund")], asking.format("guitar")) is None


def test_an_opening_is_recognised_among_small_talk_and_values(encoder):
    bus = [(text, "bus") for text in ("I need a bus ticket", "find me a bus", "are there any buses to Leeds")]
    assert read(bus, "I'm bored. Can you find me a bus from Fresno on March 4th, for 2 people?") == "bus"


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("帮我开张发票", "invoice"),
        ("I need an invoice", "invoice"),
        ("ETC", "toll"),
        ("refund for 张三 please", "refund"),
        ("I don't want a refund", None),
        ("今天天气怎么样", None),
    ],
)
def test_a_design_may_mix_languages(either_way, text, intent):
    assert read(SHOP, text) == intent


@pytest.mark.parametrize(
    ("examples", "text"), [(SHOP, "发票可以开吗"), ([("где мой заказ", "order")], "какая сегодня погода")]
)
def test_other_scripts_stay_on_wording(encoder, request, examples, text):
    with_encoder = ranked(examples, text)
    request.getfixturevalue("wording_alone")
    assert ranked(examples, text) == with_encoder


def test_an_example_is_read_by_the_others_in_a_design_of_any_size(either_way):
    things = ["passport", "lease", "permit", "pension", "visa", "loan", "ticket", "licence"]
    forms = [
        "renew my {}",
        "extend the {}",
        "{} renewal",
        "my {} ran out",
        "new {}",
        "{} expired",
        "a {} form",
    ]
    examples = [(form.format(thing), thing) for thing in things for form in forms]
    misfiled = [("passport renewal please", "loan"), ("thunderstorm", "weather")]
    readings = list(Topics([*examples, *misfiled]).left_out_readings())
    assert readings == [*(intent for _, intent in examples), "passport", None]


def test_examples_without_words_do_no_harm(either_way):
    topics = Topics([("👍", "good"), ("???", "lost")])
    assert list(topics.left_out_readings()) == [None, None]
    assert [topic.confidence for topic in topics.ranked(["refund"])] == [0, 0]


@pytest.mark.parametrize(
    ("question", "entry"),
    [
        ("how much is postage", "shipping"),
        ("when will A1001 be delivered", "arrival"),
        ("do you sell gift cards", None),
        ("what does a haircut cost", None),
    ],
)
def test_a_search_finds_an_entry_by_sense_or_nothing(encoder, question, entry):
    desk = design("""
        knowledge:
          shipping: {questions: ["What does shipping cost?", "Is shipping free?"], answer: $4}
          arrival: {questions: ["When will my order arrive?", "Where is my parcel?"], answer: In 3 days}
        flow: {states: {a: }}
    """)
    found = Knowledge(desk).answer_to(question)
    assert (found and found["id"]) == entry
