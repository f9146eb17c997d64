"""Whole-message slots (“accounts”): whether a reply to “What happened?” is the description asked for."""

import re

from designer.text.folding import fold
from designer.text.normalize import any_of, clauses, spell_out
from simulator.nlu.builtin_intents import read_builtin
from simulator.nlu.entities.free_text.fields import TextField

_QUESTION = re.compile(
    r"^(?:(?:and|but|so|ok|okay|wait|first) )*(?:(?:what|how|when|where|why|who|which)(?: \w+)? "
    r"(?:is|are|do|does|did|can|could|will|would|should|was|has|have)"
    r"|(?:do|does|did|is|are|will|would|can|could|should|may) (?:i|you|we|it|that|this|there|my))\b"
    r"|吗$|^(?:什么|怎么|能不能|可不可以|请问)|(?:多少|多久|几点|在哪|到哪)\w{0,2}$"
)
_ASKS_BACK = re.compile(r"(?:what|how|when|where|why|who|which)\b.*\?")
_REQUEST = re.compile(
    any_of(
        r"^(?:(?:actually|no|just|now|ok|first) )*(?:(?:i|we) (?:just |really )?"
        r"(?:want|need|would like|would rather)"
        r"|please|let me|get me|give me|put me|connect|transfer|talk|speak|show|tell me|track|check|cancel"
        r"|change|book)"
        r"|human|real person|agent$|operator$|manager$|representative$",
        "^(?:我|那|先|还是)*(?:要|想|帮|给我|请|转|查|找)|人工",
    )
)
_GIVES_A_REASON = re.compile(any_of("because|since|cause|cos", "因为|由于"))
_NO_ANSWER = re.compile(
    r"(?:i )?(?:do not|did not) (?:understand|follow|get it)(?: (?:you|the question|what you mean))?"
    r"|(?:i would )?(?:rather|prefer) not(?: to)?(?: say| answer| tell you)?|none of your business|skip"
    r"(?: this| it)?"
    r"|我?[听看]?不(?:懂|明白)|没[听看]?(?:懂|明白)|不(?:方便|想)(?:说|透露)|什么意思|啥意思|跳过"
)
_TAKES_BACK = re.compile(
    r"\W*(?:(?:sorry|oops|oh|no|wait|actually)\W+)*(?:i meant?|i said|make (?:it|that)|(?:please )?change"
    r"|correction"
    r"|(?:it|that|the \w+) should|not \S+,)|\W*(?:sorry|oops|no|wait|actually)\b\W*(?:\S+\s*){1,4}$"
    r"|.{0,6}(?:不对|[说写填打]错了|改[成为]|换成|我是说|应该是)"
)


def is_an_account(text: str, field: TextField) -> bool:
    """Whether the message is a description. Thanks, a bare yes, a refusal and a question back are not."""
    builtin = read_builtin(text)
    if builtin.whole and not re.search(
        r"\bto[o]\b|太|changed my mind|\b(?:want|need)\b|不[想需]?要了", fold(text)
    ):
        return builtin.intent == "deny" and field.takes_a_no
    said = builtin.rest or clauses(spell_out(text))
    if all(_NO_ANSWER.fullmatch(clause) for clause in said):
        return False
    only_asks = all(map(_QUESTION.search, said)) or (len(said) == 1 and _ASKS_BACK.fullmatch(fold(text)))
    return field.takes_a_question or not only_asks


def is_a_question(text: str) -> bool:
    return any(map(_QUESTION.search, clauses(spell_out(text)))) or fold(text).endswith("?")


def asks_for_something(text: str) -> bool:
    """Whether the message is a question or request: “Where is my parcel?”, but not “The parcel is slow”."""
    said = clauses(spell_out(text))
    asks = any(_QUESTION.search(clause) or _REQUEST.search(clause) for clause in said)
    return asks and not _GIVES_A_REASON.search(fold(text))


def takes_something_back(text: str) -> bool:
    return _TAKES_BACK.match(fold(text)) is not None


def introduced_account(text: str, field: TextField) -> str | None:
    """A description that is given unasked, after its variable's name: “reason: it came too late”."""
    match = re.search(
        rf"(?<![a-z]){re.escape(field.title)}(?: is |: ?|是)(?=\w)([^!?\n]+?)(?:[!?]|\.(?!\w)|$)", fold(text)
    )
    return (
        text[match.start(1) : match.end(1)]
        if match and field.title and not read_builtin(match[1]).intent
        else None
    )
