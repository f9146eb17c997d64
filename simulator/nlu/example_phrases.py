"""An example phrase for each intent, for suggested-reply buttons and simulated users."""

from collections import defaultdict
from functools import lru_cache

from designer.text.normalize import name_as_words, sameness_keys
from simulator.kernel import Program

# What a simulated user types so as not to be understood.
GIBBERISH = {"en": "Blorp zizzle frump", "zh": "叽里咕噜呜啦"}  # not shown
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


@lru_cache(maxsize=16)
def _owners(program: Program) -> dict[str, set[str]]:
    """The intents that have each example, by its sameness keys."""
    owners = defaultdict(set)
    for name, intent in program.design.intents.items():
        for example in intent.examples:
            for key in sameness_keys(example):
                owners[key].add(name)
    return owners
