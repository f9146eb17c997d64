"""What kind of end the words on a last step describe, in English or Chinese."""

import re

from designer.model.flow import EndOutcome
from designer.text.folding import narrow

_PEOPLE = (
    r"(?:human|agent|person|support|supervisor|manager|team|operator|specialist|desk|colleague|staff|engineer"
    r"|technician|representative|advis[eo]r|department|administrator|admin|lead|security|vendor"
    r"|(?:tier|level|l)[ -]?[23]|(?:second|2nd|third|3rd)[ -](?:line|level))s?\b"
)
_DEPARTMENTS = (
    r"(?:billing|sales|collections|retentions?|claims|fraud|finance|accounts|accounting|payroll|hr|legal"
    r"|compliance|complaints|reception|reservations|housekeeping|maintenance|engineering|facilities|dispatch"
    r"|underwriting|pharmacy|nurse|doctor|concierge|rep|someone|customer (?:service|care|relations)s?)"
    r"(?=\s*(?:$|[^\w\s])| (?:and|for|with|if|when|to|queue|line|office)\b)"
)
# Where money, data and passengers are transferred to.
_NO_DEPARTMENT = (
    r"(?:account|savings|checking|current|bank|card|wallet|balance|payee|recipient|beneficiary|iban|paypal"
    r"|new|another|other|their|his|her|your|my|own|phone|device|laptop|computer|drive|folder|server|cloud|usb"
    r"|plan|tariff|room|flight|train|bus|airport|hotel|warehouse|step|menu|ivr|bot|voicemail|be)\b"
)
_STAFF = (
    r"(?:人工|[坐座]席|主管|经理|专员|[二三]线|上级|领导|技术支持|工程师|管理员|负责人|部门|团队|组长|厂[家商]|专席"
    r"|(?:网络|运维|安全|技术|工程|维修|财务|法务|销售|售后|催收|账务|理赔|投诉|风控|人事|客服|客房)(?:[组部科]|中心)"
    r"|(?:销售|售后|催收|账务|财务|理赔|风控|人事|客服|前台)(?=处理|跟进|\W|$)|[lt][23])"
)
_REQUEST = r"(?:request|claim|application|refund|return|order|booking|reset|access|loan|change|exchange)s?"
_CALL = r"(?:(?:the |this |your )?(?:call|caller|chat|conversation|user|customer|guest|client|patient)|you)"
# Elsewhere in a clause, “transfer” may be a noun: “Confirm the transfer”.
_OPENS = r"(?:^|(?<=[,.;:] )|(?<=\band )|(?<=\bthen )|(?<=\bplease ))"

# Words that pass the conversation to a person. Write them for text that has been through `narrow`.
HANDS_OVER = (
    r"(?:\bescalat(?:e[ds]?|ion|ing)\b|\bhand(?:ed|s)?[ -]?(?:\w+ ){0,2}(?:over|off) to\b"
    r"|\bhand(?:ed)?[ -]?(?:over|off)\W*$"
    r"|\b(?:(?:do|make|perform) an? )?(?:warm|cold|blind)[ -](?:transfer|hand[ -]?(?:over|off))"
    r"|\b(?:transfer(?:red|s|ring)?|refer(?:red)?|pass(?:ed)?|forward(?:ed)?|route[d]?|(?:re)?assign(?:ed)?"
    r"|connect(?:ing|ed)?|put(?:ting)?|hand(?:ed|ing)?) "
    rf"(?:(?:{_CALL}|(?:the |this )?(?:case|ticket|request|issue)|them|it) )?"
    rf"(?:on |through |over )?(?:to|with) (?:[\w-]+ ){{0,3}}(?:{_PEOPLE}|{_DEPARTMENTS})"
    rf"|(?:{_OPENS}(?:call )?transfer(?:red|ring)?|\btransfer(?:ring)? {_CALL}"
    rf"|\bput(?:ting)? {_CALL} through)"
    rf"(?: to (?!(?:[\w'-]+ ){{0,2}}{_NO_DEPARTMENT})[a-z]|\W*$)"
    rf"|(?:转接?|转交|转派|升级|上报|移交|交由)(?![账帐入出告达发])"
    rf"[到至给]?[^\W的]{{0,6}}?{_STAFF}"
    r"|转接(?![头线口器])|升级处理|升级工单)"
)
# As the whole name of a box, these are a handover too.
_NAMES_A_HANDOVER = (
    r"^(?:(?:(?:speak|talk|chat|go|send|sent) )?(?:to|with) )?(?:an? |the )?(?:(?:human|live|real) )?"
    r"(?:agent|human|person|operator|representative|advis[eo]r|supervisor"
    r"|transfer(?:red)?|hand ?(?:off|over))"
    r"(?: (?:agent|support|help|queue|transfer|hand[ -]?(?:off|over)|takes over))?\s*(?:$|\.(?!.*\bmoney))"
    r"|^(?:人工(?:客服|服务|处理|[坐座]席|接管|介入)?|[坐座]席)(?:$|\.)"
)
# Words in which the agent turns the customer down, wherever in a procedure they stand.
_REFUSES = re.compile(
    r"(?:^|[,.;:] |\b(?:and|then|must|should|please|politely|kindly) )"
    rf"(?:(?:refuse|reject|deny|decline|turn down)(?: (?:[\w'-]+ ){{0,3}}{_REQUEST}\b"
    r"| (?:it|them|service|to)\b|(?: politely)?(?=\W*$|,| and\b))"
    r"|turn (?:\w+ ){1,2}(?:down|away)(?<!volume down)(?=\W*$|,| and\b)"
    r"|(?:do not|don't) (?:approve|grant|refund|proceed|(?:reset|issue|process) (?:the|a|it)\b)"
    r"|(?:tell|inform|explain|advise|notify|say|apologi[sz]e|let)\b[^.;]{0,80}"
    r"(?:\b(?:not|isn't|aren't) (?:eligible|entitled|covered|possible|refundable)|\bineligible"
    rf"|\bwe (?:cannot|can't|are unable)|\bno {_REQUEST} (?:is|can|will)\b"
    rf"|{_REQUEST} (?:cannot|can't|(?:is|was|has been) (?:refused|rejected|denied|declined)))"
    rf"|(?:the )?{_REQUEST} (?:is |will be )?(?:refused|rejected|denied|declined))"
    r"|(?:^|[,.;:并则应]|直接|礼貌地?|婉言|予以|一律)(?:拒绝|拒赔|婉拒|谢绝|回绝|驳回|不予|不受理)"
    r"|(?:告知|通知|说明|解释|答复)[^.;]{0,20}(?:不予|不符合|被拒|驳回|[不未]通过"
    r"|(?:无法|不能|不可|不支持)(?:为[您其])?(?:办理|受理|退|换|重置|提供|预[约订]|申请))",
    re.IGNORECASE,
)
_WORDS: dict[EndOutcome, str] = {  # not shown
    "handoff": rf"{HANDS_OVER}|{_NAMES_A_HANDOVER}",
    "abandoned": (
        r"\b(?:user|customer|caller|guest|client|they) (?:has |have )?"
        r"(?:hangs? up|hung up|leaves?|left|gives? up|gave up|withdraws?|withdrew)\W*$|\babandon(?:ed|s)?\b"
        r"|(?:用户|客户|顾客|住户|业主)已?(?:放弃|离开|挂断|挂机|流失)"
    ),
    "failure": (
        r"\b(?:refus(?:e[ds]?|al)|reject(?:ed|s|ion)?|den(?:y|ie[ds]|ial)|declin(?:e[ds]?)|fail(?:ed|s|ure)?"
        r"|turn(?:ed)? (?:\w+ ){0,2}(?:down|away)|unsuccessful|ineligible|unresolved|unable to"
        r"|not (?:be )?(?:eligible|approved|possible|resolved|successful|entitled|covered|allowed|granted"
        r"|processed|completed|accepted|delivered|fixed|repaired)"
        rf"|no {_REQUEST}(?=\W*$| (?:is|can|will)\b)"
        r"|(?:do not|don't) (?:approve|grant|refund|reset|issue|process)"
        r"|(?:cannot|can't|can not|could not|couldn't)"
        r" (?:be \w+|help|assist|proceed|process|accept|offer|verify|prove))\b"
        r"|拒绝|拒赔|拒收|婉拒|谢绝|回绝|驳回|否决|不予|失败|[不未]通过|不符合|不受理|不批准|未解决|不成功"
        r"|(?:无法|不能|不可|不支持)(?:为[您其])?(?:办理|受理|处理|退|换|重置|提供|完成|解决|预[约订]|申请|核实|验证)"
    ),
    "success": (
        r"\b(?:success(?:ful(?:ly)?)?|succeeded|resolved|solved|fixed|approved|completed?|confirmed|done"
        r"|accepted|granted|refunded|booked|fulfilled)\b|成功|完成|解决|办结|办成|通过|批准"
    ),
}
_PATTERNS = {ending: re.compile(words, re.IGNORECASE) for ending, words in _WORDS.items()}
_NEGATED = re.compile(
    r"(?:(?:\bnot|n't|\bnever|\bno need (?:to|for)|\bwithout|\bno)(?: be| been)?"
    r"|不要|不得|不能|不可|无需|无须|不必|不|未)\s*$",
    re.IGNORECASE,
)
# In “Explain why the card was declined” and “Reset the failed attempts”, nothing is being refused.
_ONLY_MENTIONED = re.compile(
    r"\b(?:whether|if|why the (?:card|payment))\b[^,.;]*|\bfailed (?:attempt|login|sign-in|job|part)s?\b"
    r"|\b(?:approv|accept|grant|resolv|succe|pass)\w* or \w+|\b(?:reject|den[yi]|declin|refus)\w* or a\w+"
    r"|是否[^,.;]*|失败次数|(?:通过|批准|同意|成功)(?:或者?|/|还是)\w+",
    re.IGNORECASE,
)


def ending_of_words(text: str) -> EndOutcome | None:
    """None if the words do not say. A handover outranks a refusal, and a refusal outranks success."""
    plain = _statement(text)
    for ending, pattern in _PATTERNS.items():
        for found in pattern.finditer(plain):
            if not _NEGATED.search(plain, max(found.start() - 20, 0), found.start()):
                return ending
    return "failure" if refuses(text) else None


def refuses(text: str) -> bool:
    """Whether the agent turns the customer down. A mere mention of a failure is not enough."""
    return bool(_REFUSES.search(_statement(text)))


def _statement(text: str) -> str:
    # A state may be named as in code: “TransferToAgent”, “agent_handoff”.
    words = text if " " in text else re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", text)
    plain = " ".join(narrow(words).replace("’", "'").split())
    return "" if plain.endswith("?") else _ONLY_MENTIONED.sub("", plain)
