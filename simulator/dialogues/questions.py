"""Which details an agent's question asks for, judged from its words."""

import re

from designer.i18n import tr, tr_noop

DAY, TIME, AMOUNT, PEOPLE = tr_noop("Day"), tr_noop("Time"), tr_noop("Amount"), tr_noop("Number of people")
_NAME, _PLACE, _REASON = tr_noop("Customer name"), tr_noop("Place"), tr_noop("Reason")
_ADDRESS = tr_noop("Address")

_VERBS = (  # not shown
    r"would|will|do|does|did|is|are|was|were|should|shall|can|could|may|suits?|works?|have|has|please"
)
_WORDS = r"[a-z][\w' -]{0,40}?"
_ENDS = rf"(?=\s*(?:[?.!,;]|$|\b(?:{_VERBS}|for|so|to|that|on|with|and|or|you)\b))"
# Any of these is a request for an intent, although it reads like one for a detail.
_INVITES_A_REQUEST = re.compile(  # not shown
    r"\b(?:how|what|what else) (?:can|may) (?:i|we)\b|\bwhat (?:would|do) you (?:like|need|want)"
    r"|\bwhat brings\b|\bthe (?:problem|issue|matter)\b|帮[您你]|需要(?:什么|办理)|什么(?:业务|问题|事)"
)
_LISTS = re.compile(  # not shown
    r"(?:\bwhat(?:'s| is| was| are)|\b(?:have|get|take|need|give|tell|send|enter|type|provide|share|confirm"
    r"|spell|read)(?: me| us)?|^(?:and|now|finally|lastly)?,?) (?:your|the|an?) "
    r"(?P<names>[a-z][\w' ,-]{0,100}?)(?=\s*(?:[?.!;]|$|,? (?:please|so|for|to|that|on|in|you|we|i)\b))"
    r"|(?:提供|告诉我|告知|输入|留下?|[说报发填]一?下|问)(?:一下)?(?:[您你]的?)?(?P<chinese>[^，。？?！是吗呢]{2,30}?)"
    r"(?=是多少|是什么|是哪|[。？?！吗]|$|，(?:我|以便|谢))"
    r"|^(?:[您你]的)?(?P<subject>[^，。？?！是]{2,20}?)(?:是多少|是什么|是哪[天里个]|呢[？?])"
)
_ASKS_BY_A_QUESTION_WORD = re.compile("[哪几]|多少|什么|怎么|是否|有没有|[还需]要|贵姓")  # not shown
_JOINS = re.compile(r",? and (?:your |the )?|, (?:your |the )?|和|与|以及|及|、")  # not shown
# Each gives a fixed label, or else takes it from its group.
_SINGLE = {  # not shown
    r"\b(?:what|which) (?:day|date)\b|\band (?:day|date)\b|哪一?天|几号|什么日期|周几|星期几": [DAY],
    r"\b(?:what|which|and) time\b|几点": [TIME],
    r"\bwhen\b(?= (?:would|do|did|is|are|was|will|should|shall|can)\b|\?)|什么时候|什么时间|何时": [
        DAY,
        TIME,
    ],
    r"\bhow many(?: people| guests| of you| persons|\s*\?| (?:will|are|in)\b)|几位|几个?人|多少个?[人位]": [
        PEOPLE
    ],
    r"\bhow much\b|多少钱": [AMOUNT],
    r"\bwho(?:m| am i| is (?:it|this|calling))\b|\b(?:what|which|whose) name\b|贵姓|怎么称呼|什么名字": [
        _NAME
    ],
    r"\bwhere\b[^?]*\b(?:send|deliver|ship|live)\b|[寄送]到哪": [_ADDRESS],
    r"\bwhere\b(?= (?:would|do|did|is|are|to|from|should|shall)\b|\?)|哪[里儿]": [_PLACE],
    r"\bwhy\b|为什么|什么原因": [_REASON],
    rf"\bhow many ({_WORDS}){_ENDS}": [],
    rf"\b(?:which|what(?: (?:kind|type|sort) of)?) "
    rf"(?!(?:{_VERBS}|about|else|one|happened|went)\b)({_WORDS}){_ENDS}": [],
    r"(?:哪一?[个位家种款张笔件间]|什么)([^，。？?！的呢吗呀啊和]{2,6})(?=[，。？?！呢吗呀啊和]|$)": [],
}


def details_asked_for(line: str) -> list[str]:
    """Their labels, in the order asked. "When?" gives both a day and a time, and the reply decides."""
    sentences = re.findall(r"[^.!?。！？\n]+[.!?。！？]*", line.lower().replace("’", "'"))
    asking = [each.strip() for each in sentences if each.rstrip().endswith(("?", "？"))] or sentences[-1:]
    labels = (label for each in asking if not _INVITES_A_REQUEST.search(each) for label in _in(each.strip()))
    return list(dict.fromkeys(labels))


def _in(sentence: str) -> list[str]:
    found: dict[int, list[str]] = {}
    taken: list[range] = []
    for match in _LISTS.finditer(sentence):
        names = match["names"] or match["chinese"] or match["subject"]
        if not _ASKS_BY_A_QUESTION_WORD.search(names):
            parts = re.split(r",? and (?=wh|how)", names)[0]
            found[match.start()] = [_as_label(name) for name in _JOINS.split(parts) if name.strip()]
            taken.append(range(match.start(), match.end() - len(names) + len(parts)))
    for pattern, labels in _SINGLE.items():
        for match in re.finditer(pattern, sentence):
            if not any(match.start() in span or match.end() - 1 in span for span in taken):
                counts = match[0].startswith("how many") and not labels  # not shown
                own = (
                    [tr("Number of {things}", things=match[1])] if counts else map(_as_label, match.groups())
                )
                found[match.start()] = [*map(tr, labels)] or [*own]
                taken.append(range(*match.span()))
    return [label for _, labels in sorted(found.items()) for label in labels]


def _as_label(name: str) -> str:
    name = re.sub(r"^(?:请问)?(?:[您你]的?)?", "", name.strip(" ,"))  # not shown
    return name.upper() if name in ("pin", "id") else name[:1].upper() + name[1:]
