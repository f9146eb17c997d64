"""What a variable's name says that it holds.

`Draft.find_or_add("variables", label)` finds a variable by its label, or makes one of this kind.
"""

import re
from typing import Literal

from designer.model.data import VariableType
from designer.text.folding import fold
from designer.text.normalize import has_han, name_as_words
from designer.values import Document

# Phone numbers and email addresses are text with a pattern. A date has as many digits as a short number.
TEXT_PATTERNS = {
    "phone": r"(?!\d{4}[-.]\d\d?[-.]\d\d?\b|\d\d?[-.]\d\d?[-.]\d{4}\b)\(?\+?\d(?:[ .()-]{0,2}\d){6,14}",
    "email": r"[A-Za-z0-9._%+'-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+",
}
_Kind = VariableType | Literal["phone", "email"]

_YES_OR_NO = re.compile(  # not shown
    r"^(?!\w+ (?:i|we|you) (?:please )?(?:have|get|take|know|ask|give|tell|share|provide) (?:me|us|your)\b)"
    r"(?:is|are|was|were|has|have|had|do|does|did|can|could|would|should|whether|wants|needs|agrees) "
    r"|^will (?:i|you|we|they|it)\b|\byes ?(?:or|/) ?no\b|\b(?:consent|opt in|confirmed|verified)$"
    r"|是否|能否|可否|有无|有没有|(.)不\1|^(?!.*(?:告诉|提供|留))[^,]*吗$"
)
_EITHER = re.compile(r" or |或|还是")  # not shown
# What a name must end with, tried in order: in “Birthday cake” and 生日蛋糕 the last word is the thing.
_ENDINGS: list[tuple[_Kind, str, str]] = [  # not shown
    (
        "text",
        "(?:wait|waiting|lead|response|processing|full|part) time|(?:which|what) phone",
        "参数|[等耗]待?时间",
    ),
    (
        "datetime",
        "(?:date|day) ?(?:and|&|/)? ?time|time (?:and|&) (?:date|day)|timestamp",
        "日期[和与及/]?时间",
    ),
    (
        "phone",
        "(?:(?:tele|cell)?phone|mobile|cell|tel|landline|fax|whatsapp)(?: (?:number|no))?"
        "|(?:contact|call ?back) (?:number|no)",
        "(?:电话|手机|座机)(?:号码?)?|联系号码",
    ),
    ("email", "e ?mail(?: address)?", "(?:邮箱|电邮|电子邮件)(?:地址)?|邮件地址"),
    (
        "date",
        "date|day|birthday|birthdate|dob|born|deadline|anniversary|check ?(?:in|out)|when",
        "日期|日子|(?<!节)(?<!工作)日|哪一?天|几号|(?:出生|购买|下单)时间",
    ),
    ("time", "time|hour", "时间|时刻|几点|钟点"),
    (
        "money",
        "amount|price|cost|fee|fare|budget|total|subtotal|balance|deposit|salary|income|rent|tip|premium"
        "|(?:credit|spending) limit|(?:order|item|claim) value",
        "[金余总差款限数]额|额度|价格|价钱|[单总售报原票房]价|费用?|预算|[押定订租]金|收入|工资|[月年]薪|多少钱",
    ),
    (
        "number",
        "quantity|qty|count|headcount|age|(?:party|group|team|household) size|rating|score|weight|height"
        "|mileage|percent|percentage|people|persons|guests|adults|children|passengers|attendees|seats|rooms"
        "|tickets|nights|days|weeks|months|years|hours|minutes|attempts|tries|points",
        "数量?|数目|年龄|年纪|[几周]岁|评分|积分|体重|身高|重量|里程|几[位个人份件张间晚天]|多少[位个人份件张间晚天]",
    ),
]
_OPENINGS: list[tuple[_Kind, str]] = [  # not shown
    ("number", r"(?:total )?(?:number|no|num) of |how (?:many|old)\b|amount of (?:people|guests|items)"),
    ("money", r"how much\b"),
    ("text", r"day of (?:the )?week"),
]
_ASIDE = re.compile(r"\(.*?\)|\d+$|[?:.!。#]|(?:是什么|是多少|是)(?=\??$)")  # not shown
# What follows the thing itself: “Date of birth”, “Amount paid”, “What time would suit you”.
_SEQUEL = re.compile(  # not shown
    r" (?:of|for|per)\b.*|(?<!what) (?:is|are|do|would|will|suits?|works)\b.*"
    r"|(?<= )(?:(?!confirmed|verified)[a-z]{3,}ed|paid|due|owed|sent|spent|bought|lost|left)$"
)
_PLACE_OR_USE = re.compile(r" (?:to|in|on|at|from)\b.*")  # not shown


def type_from_name(label: str) -> VariableType:
    """Text unless the name says otherwise. Codes such as “Order number” are text: nobody adds them up."""
    kind = _kind_from_name(label)
    return "text" if kind == "phone" or kind == "email" else kind


def fields_from_name(label: str) -> Document:
    """The keys of a new variable. Plain text has none, so that its first value can still give it a type."""
    kind = _kind_from_name(label)
    if kind in TEXT_PATTERNS:
        return {"type": "text", "pattern": TEXT_PATTERNS[kind]}
    return {} if kind == "text" else {"type": kind}


def _kind_from_name(label: str) -> _Kind:
    name = " ".join(_ASIDE.sub(" ", fold(name_as_words(label))).split())
    offers_a_choice = _EITHER.search(name.replace("yes or no", ""))  # not shown
    if _YES_OR_NO.search(name) and not offers_a_choice:
        return "boolean"
    if _EITHER.search(name):
        return "text"
    for kind, opening in _OPENINGS:
        if re.match(opening, name):
            return kind
    thing = _SEQUEL.sub("", name).strip()
    for phrase in (_PLACE_OR_USE.sub("", thing), thing):
        for kind, english, chinese in _ENDINGS:
            if re.search(f"(?:{chinese})$" if has_han(phrase[-1:]) else f"(?<![a-z])(?:{english})$", phrase):
                return kind
    return "text"
