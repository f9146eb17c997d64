"""Parses one sentence of a procedure into a condition, an action and a jump."""

import re
from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from designer.importers.procedure.lines import NUMBER, number_of
from designer.importers.procedure.outline import PATH
from designer.text.folding import narrow

Way = Literal["step", "path", "title", "next", "previous", "start", "end", "escalate"]


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_BREAK = _pattern(
    r"(?<=[。！？；])|(?<=[.!?;])(?<!e\.g\.)(?<!i\.e\.)(?<!etc\.)(?<!\bno\.)\s+|(?<=no\.)\s+(?=[a-z])"
    r"|[,，]\s*(?=(?:otherwise|else|(?:but |and )?if (?:not|no))\s*[,:]|(?:otherwise|else) go|如果|若(?!干))"
    r"|(?=否则)"
)
_OTHERWISE = _pattern(
    r"(?:otherwise|else|(?:but |and )?if not(?=\s*[,:]| go| then)|in all other cases)\b[\s,:]*"
    r"|(?:否则|不然|其他情况)(?:的话)?[\s,:]*"
)
_IF = _pattern(r"(?:but |and )?(?:if|in case)\s+|如果|假如|倘若|要是|若(?!干)|如(?![下何实期])")
_ANSWER = _pattern(r"(yes|no|是|否)\s*(?::|→|-+>|=>|[-–—] |,)\s*")
_THEN = _pattern(r",?\s*\bthen\b,?|,?(?<![规原准否])则|,?那么|:(?!\d)|→|-+>|=>")
_COMMA = _pattern(r",(?!\d|\s*or\b|[^,]{1,30}, or\b|或|且|并且)(?![^()]*\))")
_TRAILING_IF = _pattern(r",?\s+if\s+")

_GO = (
    r"(?:\b(?:go(?:es)?|proceed|continue|skip|jump|move|return|loop|start (?:again|over))"
    r"(?: (?:back|on|ahead|straight|directly))?(?: (?:to|with|at|from))?|\b(?:back to|goto|repeat|follow|see)"
    r"|(?:跳转|跳|转|返回|退回|回|进入|前往|继续|执行|重复|进行)(?:到|至|入|回|执行)?|→|-+>|^)\s*"
)
_CLAUSE = r"(?:^|(?<=,)|\b(?:and|then|must|should|please)\b|则|并|就|请|后|直接|立即)\s*"
_WAYS: list[tuple[Way, re.Pattern[str]]] = [
    (
        "step",
        _pattern(rf"{_GO}(?:step\s*|步骤\s*|第\s*(?={NUMBER}\s*[步条项]))({NUMBER})(?:\s*[步条项]骤?)?"),
    ),
    ("path", _pattern(rf"{_GO}{PATH}\s*({NUMBER}|[a-z]\b)")),
    ("step", _pattern(rf"(?:\bgo (?:back )?to|转到|转至|回到|返回|跳到)\s*#?({NUMBER})\W*$")),
    ("next", _pattern(rf"{_GO}(?:the next step|下一步)|^(?:continue|proceed|carry on|继续)\W*$")),
    ("previous", _pattern(rf"{_GO}(?:the previous step|上一步)")),
    ("start", _pattern(rf"{_GO}(?:the (?:start|beginning)|开头)\W*$|\bstart (?:again|over)\W*$|重新开始$")),
    (
        "end",
        _pattern(
            rf"{_CLAUSE}(?:(?:go to (?:the )?end|end|stop|finish|done|hang up)(?: here)?"
            r"|(?:end|close|finish) the (?:call|chat|conversation|case|ticket|procedure|process)"
            r"|(?:流程|对话|通话)?(?:结束|终止)(?:本次)?(?:流程|对话|通话|会话|服务)?)\W*$"
        ),
    ),
    (
        "escalate",
        _pattern(
            rf"{_CLAUSE}(?:escalate\b|hand (?:\w+ ){{0,2}}(?:over|off) to\b"
            r"|transfer (?:(?:the )?(?:call|caller|chat|user|customer|case|them) )?to (?:[\w-]+ ){0,3}"
            r"(?:human|agent|person|support|supervisor|manager|team|operator|specialist|desk)"
            r"|(?:转接?|转交|升级|上报|移交)[到至给]?(?:人工|主管|经理|专员|二线|上级|技术支持)).*"
        ),
    ),
    ("title", _pattern(r"(?:\b(?:go|proceed|skip|jump) (?:back )?to|转到|转至|回到|跳到)\s*(.+)")),
]
_REFUSAL = _pattern(r"(?:\bnot|n't|\bnever|不要|不得|不能|无需|不必|不)\s*$")
_LOOSE_END = _pattern(
    r"(?:[\s,，;；:：.。→]|\b(?:and|then|please|you must|you should)\b|然后|并|则|就|请|直接)+$"
)
_LOOSE_START = _pattern(r"(?:[\s,，:：]|then\b|则|就|那么)*")
_COMES_BACK = _pattern(r".*\bfirst\W*$")
MENTIONS_A_PLACE = _pattern(rf"(?:\bstep|\bpath|步骤)\s*\d|第\s*{NUMBER}\s*步")
GOES_SOMEWHERE = _pattern(r"(?:go|proceed|skip|jump) (?:back )?to\b|转到|转至|回到|跳到")


@dataclass(frozen=True)
class Jump:
    way: Way
    target: str
    words: str


@dataclass(frozen=True)
class Sentence:
    # None when there is no condition, and empty for “otherwise”.
    condition: str | None
    action: str
    jump: Jump | None


def sentences_of(text: str) -> list[str]:
    return [piece.strip() for piece in _BREAK.split(text) if re.search(r"\w", piece)]


def read_sentence(text: str, titles: Container[str]) -> Sentence:
    plain = narrow(text)
    if (otherwise := _OTHERWISE.match(plain)) and _IF.match(plain, otherwise.end()):
        text, plain = text[otherwise.end() :], plain[otherwise.end() :]
    elif otherwise:
        return _doing(titles, "", text[otherwise.end() :])
    if answer := _ANSWER.match(plain):
        return _doing(titles, answer[1], text[answer.end() :])
    if opening := _IF.match(plain):
        text, plain = text[opening.end() :], plain[opening.end() :]
        if cut := _THEN.search(plain.rstrip(":")) or _COMMA.search(plain):
            return _doing(titles, _trimmed(text[: cut.start()]), text[cut.end() :])
        rest = _doing(titles, None, text)
        return Sentence(rest.action, "", rest.jump)
    if (late := _TRAILING_IF.search(plain)) and (early := _doing(titles, None, text[: late.start()])).jump:
        return Sentence(_trimmed(text[late.end() :]), early.action, early.jump)
    whole = _doing(titles, None, text)
    if whole.jump and whole.action.endswith(("的", "的话", "时")):
        return Sentence(re.sub("(的话?|时)$", "", whole.action), "", whole.jump)
    return whole


def _doing(titles: Container[str], condition: str | None, text: str) -> Sentence:
    text = _trimmed(text)
    plain = narrow(text)
    for way, pattern in [] if _COMES_BACK.match(plain) else _WAYS:
        found = pattern.search(plain)
        if not found or _REFUSAL.search(plain[: found.start()]):
            continue
        # A bare “Step 3” is a place to go only when it is all that is said.
        if MENTIONS_A_PLACE.match(plain) and found.end() < len(plain):
            continue
        # “Go to Settings” is something to do, unless a step has that title.
        if way == "title" and bare(found[1]) not in titles:
            continue
        target = bare(found[1]) if way == "title" else number_of(found[1]).lower() if pattern.groups else ""
        words = re.sub(
            r"(?i)^(?:and|then|must|should|please|并|请|后)\s*", "", _trimmed(text[found.start() :])
        )
        return Sentence(condition, _trimmed(text[: found.start()]), Jump(way, target, words))
    return Sentence(condition, text, None)


def bare(title: str) -> str:
    return re.sub(r"^the\b|\b(?:step|section)\W*$|\W", "", narrow(title).casefold())


def _trimmed(text: str) -> str:
    start = _LOOSE_START.match(text)
    text = text[start.end() if start else 0 :]
    tail = max(len(text) - 40, 0)
    end = _LOOSE_END.search(text, tail)
    return text[: end.start()] if end else text
