"""An example phrase for each intent, for suggested-reply buttons and simulated users."""

from collections import defaultdict
from functools import lru_cache

from designer.text.folding import fold
from designer.text.normalize import name_as_words, sameness_keys
from simulator.kernel import Program
from simulator.nlu.entities.free_text.fields import subject_words

# What a simulated user says that is beside the point of almost any agent.
OFF_TOPIC = {  # not shown
    "en": (
        "My cat just knocked a plant off the shelf",
        "Who won the football last night?",
        "The neighbours are drilling again",
        "Do penguins have knees?",
        "Oops, that was meant for my sister",
        "My tea has gone cold",
        "What's your favourite film?",
        "The kids are so loud in here",
    ),
    "zh": (
        "我家猫把花盆打翻了",
        "昨晚的球赛谁赢了？",
        "楼上又在装修，吵死了",
        "企鹅有膝盖吗？",
        "哎呀，这条本来是发给我姐的",
        "我的茶都凉了",
        "你最喜欢哪部电影？",
        "孩子在旁边闹个不停",
    ),
}
_BUILT_IN_PHRASES = {  # not shown
    "affirm": {"en": ("Yes", "Yes, that's right"), "zh": ("好的", "是的，没错")},
    "deny": {"en": ("No", "No, that's wrong"), "zh": ("不是", "不，不对")},
    "quit": {"en": ("Forget it", "I give up"), "zh": ("算了", "我放弃")},
    "dont_know": {"en": ("I don't know", "No idea"), "zh": ("不知道", "我不清楚")},
    "small_talk": {"en": ("Hello", "How are you?"), "zh": ("你好", "在吗")},
    "hold_on": {"en": ("Hold on", "One moment"), "zh": ("稍等", "等一下")},
    "repeat": {"en": ("Say that again", "Could you repeat that?"), "zh": ("再说一遍", "没听清")},
    "why": {"en": ("Why do you need that?", "Why do you ask?"), "zh": ("为什么问这个", "要这个干什么")},
}


@lru_cache(maxsize=256)
def suggested_phrase(program: Program, intent: str) -> str | None:
    """A phrase that reads as the intent, or None for a name that is no intent."""
    design = program.design
    declared = design.intents.get(intent)
    phrases = list(declared.public_examples) if declared else []
    if intent in _BUILT_IN_PHRASES:
        phrases += _BUILT_IN_PHRASES[intent][design.language]
    elif declared:
        phrases += [example for example in declared.examples if example in declared.taught]
        phrases.append(declared.label or name_as_words(intent))
    phrases = [phrase for phrase in phrases if phrase.strip()]
    owners = _owners(program)
    for phrase in phrases:
        if all(owners.get(key, set()) <= {intent} for key in sameness_keys(phrase)):
            return phrase
    return phrases[0] if phrases else None


def is_off_topic(text: str) -> bool:
    return any(text in sentences for sentences in OFF_TOPIC.values())


@lru_cache(maxsize=16)
def off_topic_phrase(program: Program) -> str:
    """One that the design's knowledge does not answer, and that has the least in common with its intents."""
    design = program.design
    taught = (text for intent in design.intents.values() for text in (intent.label, *intent.examples))
    known = {word for text in taught for word in subject_words(fold(text))}
    sentences = sorted(OFF_TOPIC[design.language], key=lambda text: len(known & subject_words(fold(text))))
    answers = program.compiler.knowledge.answer_to
    return next((text for text in sentences if not (design.knowledge and answers(text))), sentences[0])


@lru_cache(maxsize=16)
def _owners(program: Program) -> dict[str, set[str]]:
    """The intents that have each example, by its sameness keys."""
    owners = defaultdict(set)
    for name, intent in program.design.intents.items():
        for example in intent.examples:
            for key in sameness_keys(example):
                owners[key].add(name)
    return owners
