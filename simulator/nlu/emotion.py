"""Lexicon-based anger detection: how a message moves the user's emotion, from 0 (calm) to 1 (furious)."""

import re

from designer.text.folding import narrow
from designer.text.normalize import any_of, spell_out

# Each sign closes this share of the distance to 1.
_ANGER = [
    (
        0.8,
        r"furious|livid|outraged?|outrageous|enraged|fuming|seething"
        r"|f+u+c+k\w*|wtf|bullshit|pissed|disgust\w+"
        r"|disgrace\w*|worst(?= .{0,30}ever)"
        r"|idiots?|morons?|go to hell|screw you|sue you|scammers?|thieves|crooks",
        r"气死|气炸|气疯|愤怒|火大|火冒三丈"
        r"|[他你]妈的|妈的|混蛋|王八蛋|傻[逼瓜子]|滚(?![动筒轮])|去死|骗子|忍无可忍"
        r"|岂有此理|欺人太甚|废物|白痴|起诉你|告你们",
    ),
    (
        0.55,
        r"angry|mad|ridiculous|unacceptable|useless|pathetic|incompetent|appalling|worst|hate|fed up|stupid"
        r"|sick (?:of|and tired)|had enough|terrible|awful|horrible|rubbish|garbage|shit\w*|crap|damn\w*"
        r"|(?:a|this) joke|(?:a|total|complete) scam|rip-? ?off|the hell|how dare"
        r"|ffs|(?:kidding|joking) me|sucks?|wast\w+ (?:of )?(?:my )?time",
        r"生气|气人|恼火|垃圾(?![桶袋分])|过分|离谱|太差|差劲"
        r"|烂透|受够|烦死|什么破|什么态度|搞什么|坑人|恶心|荒唐|不像话"
        r"|浪费.{0,2}时间|无法接受|糟糕|曝光"
        r"|(?<!没)有病(?![人历例假房毒])|神经病|什么玩意|有完没完|搞毛|耍我|(?<![a-z])tmd(?![a-z])|卧槽|我靠",
    ),
    (
        0.3,
        r"annoy\w+|frustrat\w+|upset|disappoint\w+|unhappy|irritat\w+|not (?:happy|listening|good enough)"
        r"|complain\w*|still waiting|(?:third|fourth|fifth) time"
        r"|how many times|already told|seriously|come on",
        r"失望|不满|不高兴|不爽|[真好很太]烦|郁闷|无语|投诉|到底"
        r"|怎么还|多少[遍次]了|等了半天|太慢|[真算]是?服了|我服了|听不懂人话",
    ),
]
_SIGNS = [(share, re.compile(any_of(english, chinese))) for share, english, chinese in _ANGER]
_STRESSED = re.compile(
    r"(?:\b(?:so|very|really|absolutely|extremely|totally"
    r"|completely|utterly)|非常|特别|太|真是?|很|极其|简直)\s*$"
)
_DENIED = re.compile(
    r"(?:\b(?:not|never|no longer)(?: (?:so|that|really|very|at all))?|(?<!是)不是?|没有?|别)\s*$"
)
_CALM = re.compile(
    any_of(
        r"thanks?|appreciate\w*|great|perfect|lovely|wonderful|no (?:problem|worries)|(?<!not )(?:fine|happy)"
        r"|glad|sorry|calm|i understand|helpful|much better",
        r"谢|没关系|没事|没问题|太好了|(?<!不)(?:满意|理解)|辛苦|不错|好的|抱歉",
    )
)
_STRESS = 0.5
_SHOUTING = 0.3
_KEPT_WHEN_CALM = 0.5
_KEPT_WHEN_NEUTRAL = 0.9


def emotion_after(text: str, before: float) -> float:
    spelled = spell_out(text)
    composure = 1.0
    for share, sign in _SIGNS:
        for match in sign.finditer(spelled):
            lead = spelled[max(0, match.start() - 24) : match.start()]
            if not _DENIED.search(lead):
                composure *= (1 - share) * (1 - _STRESS * share / 0.55 if _STRESSED.search(lead) else 1)
    calm = _CALM.search(spelled)
    if composure < 1 or not calm:
        plain = narrow(text)
        capitals = plain.isupper() and len(re.findall(r"\b[A-Z]{2,}\b", plain)) > 2
        exclaims = re.search(r"[!?]{2}" if composure == 1 else "!", plain) is not None
        composure *= (1 - _SHOUTING) ** (capitals + exclaims)
    before = min(max(before, 0), 1)
    if composure < 1:
        return 1 - (1 - before) * composure
    return before * (_KEPT_WHEN_CALM if calm else _KEPT_WHEN_NEUTRAL)
