"""Filters out values that are said in passing: in an idiom, or in a side question."""

import re

from designer.text.memo import memoised
from designer.text.normalize import any_of
from simulator.nlu.entities.span import CLAUSE_BREAK, Mention, clause_around

_FEW = r"(?:an?|one|two|three|five|ten|\d\d?|a few|a couple(?: of)?|half a)(?: more| quick)?"
_WAIT = r"(?:wait|hold on|hang on|hold|bear with me|back in|brb)(?: for| just)*,?"
_FEW_ZH = r"(?:\d\d?|[一两二三五十几半]+)个?"
_SET_PHRASES = re.compile(
    any_of(
        rf"{_WAIT} {_FEW} ?(?:minute|min)s?|{_FEW} ?(?:moments?|mo|secs?|ticks?|jiffy)|(?:an?|one|1"
        rf"|half a) second"
        rf"|(?:{_WAIT}|give me|gimme|just) {_FEW} seconds?|(?:give me|gimme|just) (?:a|one|1) min(?:ute)?"
        r"|first(?: of all| off| things? first| thing| time|ly)|(?:at|but) first|^(?:first|second)(?=,? (?:i"
        r"|let|can"
        r"|could|tell|what|how|do|is)\b)"
        r"|second (?:thoughts?|opinion)|i second|at last|last time|for one thing"
        r"|(?:one|two|three|\d|a couple(?: of)?|a second) (?:more |other |last |quick |small )*(?:thing"
        r"|question)s?"
        r"|(?:one|1) more time|(?:day|square) one|24/7|(?<=back in )(?:five|ten|5|10)$",
        rf"(?:稍等|等等?|稍候)我?{_FEW_ZH}(?:分钟|秒钟?)|给我{_FEW_ZH}秒钟?|一秒钟?|一会儿?|第一次"
        rf"|^第一(?=,.)"
        rf"|(?:最后|第)?{_FEW_ZH}[个件]?小?(?:问题|事情?儿?)|再[说讲]一[遍次]|问一[句声]",
    )
)
# These are an answer where minutes are being asked for.
_MINUTES = re.compile(
    any_of(
        rf"(?:give me|gimme|just|need) {_FEW} ?(?:minute|min)s?|^(?:a|one|1) min(?:ute)?",
        rf"给我{_FEW_ZH}分钟|^一分钟",
    )
)
_FILLER = (
    r"[^\w\x00]*(?:(?:and|also|oh|ok|okay|um+|hmm+|wait|hey|hi|sorry|btw|by the way|first|then|just"
    r"|actually)[^\w\x00]+)*"
)
_ASKS = re.compile(
    rf"{_FILLER}(?:(?:what|how|when|where|why|which|who)(?:'?s)?\b(?! (?:i|we) )"
    r"|(?:is|are|does|did|was|were|has|will|would|can|could|should|must|(?:is|are|does|do|wo)n'?t) "
    r"|(?:do|have|may|shall) (?:you|u|i|we|they)\b|am i\b|any (?:fee|charge|discount))"
    r"|.*\b(?:wonder(?:ing)?|know|ask|check|tell me|curious) (?:if|whether|what|how|when|why)\b"
    r"|.*\b(?:tell me|know|hear|learn)(?: a bit| some)?(?: more)? about\b|.*\b(?:explain|compare|describe)\b"
)
_ASKS_ZH = re.compile(
    r"介绍|了解|[吗么嘛]\W*$|(.)[不没]\1|几[点号天个]|多少|多久|多长|怎么|为什么|为啥|什么|哪[个里儿些]|啥"
)
# A question that offers its value as the answer.
_OFFERS = re.compile(
    rf"{_FILLER}(?:(?:how|what) ?about|why not|why don'?t|how(?: does| is|'?s) [^?]*(?:sound|look|\x00\W*$)"
    r"|(?:can|could|may|shall|should|might) (?:i|we|it be|that be)\b(?! (?:ask|know|cancel|still))"
    r"|(?:can|could|would|will) (?:you|u)\b(?! (?:tell|explain|say|be open|charge))"
    r"|(?:do|have) you (?:have|got|do)\b|(?:is|are) there\b|(?:can|could|will|would) (?:do|be)\b"
    r"|(?:would|will|does|can|could) [^?]*\b(?:work|do|suit)\b(?! (?:on|with|in))|did i say|can do)"
    r"|.*\b(?:ok|okay|alright|all right|fine|good|possible|available|availability|free(?! (?:of|to))|enough"
    r"|doable"
    r"|acceptable|an option|convenient|(?:you|we|i) (?:can|could)|you have)\b"
)
_OFFERS_ZH = re.compile(
    r"行|可以|可不可|好[吗么不]|成[吗么不]|方便|合适|怎么样|如何|咋样|ok|够|帮|给我|有(?!什么|啥)|能(?!到)"
    r"|[约订改换]|^.{0,2}\x00\W*[吗么]"
)
_WANTS_TO_KNOW_ZH = re.compile(r"介绍|了解|多少|多久|多长|几点|为什么|为啥|区别|什么意思|是什么|怎么(?!样)")
# What people ask a business about itself, whatever else is going on.
_TERMS = re.compile(
    any_of(
        r"(?:you|you guys|it|they|shop|store|office|branch)(?: be| still| stay)* (?:open|closed?|shut)"
        r"|opening hours"
        r"|(?:an?|any|the|extra) (?:\w+ )?(?:fee|charge|surcharge|limit|minimum|maximum|discount)s?|fees"
        r"|you charge|difference|free (?:shipping|delivery)|(?:shipping|delivery) free",
        "营业|[开关]门|[上下]班|打烊|手续费|收费|限额|上限|区别|包邮|优惠|折扣|打折",
    )
)
_SUPPOSES = re.compile(rf"{_FILLER}(?:if|suppose|supposing)\b|\W*(?:如果|要是|假如|万一)")
_HAPPENED = re.compile(r"\b(?:was|were|did|have|has)\b")


@memoised
def without_set_phrases(text: str, asks_for_minutes: bool) -> str:
    """Folded text with “wait a second” and the like blanked out. Every character keeps its place."""
    for phrases in (_SET_PHRASES,) if asks_for_minutes else (_SET_PHRASES, _MINUTES):
        text = phrases.sub(lambda phrase: "#" * len(phrase[0]), text)
    return text


def is_in_question(text: str, mention: Mention) -> bool:
    clause = "\x00".join(clause_around(text, mention))
    return bool(_ASKS.match(clause) or _ASKS_ZH.search(clause))


def is_in_side_question(text: str, mention: Mention, subject: str, question_is_open: bool) -> bool:
    """Whether the mention is in a question of the user's, and not offered as an answer.

    `subject` is what the design says of the variable. Unless `question_is_open`, most questions count as
    requests.
    """
    before, after = clause_around(text, mention)
    rest = text[mention.end + len(after) :]
    if _SUPPOSES.match(before):
        # “If I send 500, is there a fee?”
        following = CLAUSE_BREAK.split(rest.lstrip(", "))[0]
        after, before, rest = after + following, f"{following} {before}", rest.lstrip(", ")[len(following) :]
    clause = f"{before}\x00{after}"
    asks_in_chinese = _ASKS_ZH.search(clause)
    terms = _TERMS.search(clause)
    if not (_ASKS.match(clause) or asks_in_chinese or (terms and rest.startswith("?"))):
        return False
    if terms and terms[0].split()[-1] not in subject and not _HAPPENED.search(clause):
        return True
    if not question_is_open:
        return False
    if asks_in_chinese:
        return bool(_WANTS_TO_KNOW_ZH.search(clause) or not _OFFERS_ZH.search(clause))
    return not _OFFERS.match(clause)
