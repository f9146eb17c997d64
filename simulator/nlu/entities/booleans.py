"""Yes/no variables that a message names: “with breakfast”, “不要发票”, “I'm fine with sharing”."""

import re

from designer.model import Variable
from designer.text.folding import fold
from designer.text.lexicon import stem
from designer.text.normalize import any_of, has_han, name_as_words, words
from simulator.nlu.entities.cues import content_words
from simulator.nlu.entities.span import Mention

_WITHOUT = re.compile(
    any_of(r"no|not|without|never|skip|\w+n't|dont|non|hate|avoid", "[不没无别免]")
    + r"(?! (?:\w+ )?(?:mind|problem|issue|objection|bother|care)|介意|问题)"
    + r"(?:(?!\band\b|\bbut\b|(?<!ok )(?<!okay )(?<!fine )(?<!happy )(?<!able )\bwith\b)[^,.;!?]){0,24}$"
)
_SAID_NO_AFTER = re.compile(
    r"(?: \w+)?:? (?:no\b(?! problem)|(?:is not|isn't|won't|doesn't)(?! (?:be )?an? (?:problem|issue))"
    r"|not needed)"
    r"|就?(?:不[要用需]|免了|没有|算了)"
)
_ASKED_ABOUT = r"(?![^,.;!]*[?吗])"


def find_flag(text: str, name: str, variable: Variable) -> Mention | None:
    """The mention of a yes/no variable in folded text, false if it is negated."""
    for spelled in _spellings(name, variable):
        if match := re.search(spelled + _ASKED_ABOUT, text):
            wanted = not (_WITHOUT.search(text[: match.start()]) or _SAID_NO_AFTER.match(text, match.end()))
            return Mention(*match.span(), "flag", wanted, {name: wanted})
    return None


def _spellings(name: str, variable: Variable) -> list[str]:
    whole, parts = [], []
    for title in (variable.label, name_as_words(name)):
        subject = re.sub(r"^(?:is|has|wants?|needs?|with) |^(?:是否)?(?:需要|有|要|含)?", "", fold(title))
        stems = content_words(subject)
        if has_han(subject):
            whole += [re.escape(subject)] if stems else []
        elif stems:
            whole.append(r"\b" + r"\w*\W+(?:(?:an?|the|my) )?".join(stems) + r"\w*")
            # Of “shared ride”, the participle is the point: “a shared cab”, “happy to share”.
            first, *rest = words(subject)
            parts += [rf"\b{stem(first)}(?:e|ed|ing)\b"] if re.fullmatch(r"\w{3,}ed", first) and rest else []
    return whole + parts
