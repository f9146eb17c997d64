"""What each variable is about, which decides the words that people put around its value."""

import re
from dataclasses import dataclass

from designer.model import Design
from designer.text.normalize import has_han, name_as_words
from simulator.nlu.entities.free_text.fields import is_free_text, text_field

_LONGEST_NOUN = 4
_BIRTH = re.compile(r"birth|\bborn\b|\bdob\b|出生|生日")
_OWN_NAME = re.compile(
    r"(?:(?:your|full|customer|patient|guest|caller|user)(?:'s)? )*name|(?:您的|客户|患者)?(?:姓名|名字)"
)
_PROVIDER = re.compile(
    r"^(?!type|kind).*(?:doctor|dentist|stylist|therapist|advis[eo]r|teacher|trainer|医生|大夫|老师|顾问)"
)
_COUNTED = re.compile(r"(?:number of|how many) (.+?)(?: (?:to|for|in|that|who)\b.*)?|(people|[a-z]+[^sui]s)")
_CHINESE_UNITS = {
    "人数": "个人",
    "月数": "个月",
    "天数": "天",
    "晚数": "晚",
    "件数": "件",
    "张数": "张",
    "年龄": "岁",
}
_TEXT_KINDS = {"account": "account", "city": "place", "place": "place", "thing": "wish", "title": "title"}
_TEXT_KINDS |= {"person": "name", "address": "own", "code": "own"}
_FILLER = re.compile(r"^(?:name of |the |your |user's |您的|是否)+")


@dataclass(frozen=True)
class Subject:
    # The first part of the keys of its phrases, such as `place` or `birth`.
    kind: str
    # `start` or `end`, for one of a pair such as from and to.
    role: str
    # What a customer calls it, and what it counts if it is a count.
    noun: str
    unit: str
    # Whether the customer chooses it, as a day, and does not just state it, as a name.
    is_a_wish: bool
    # Values of one family could be taken for each other.
    family: str
    # Its label and the questions that ask for it.
    asked_as: str


def subject_of(design: Design, name: str) -> Subject:
    variable, field = design.variables[name], text_field(design, name)
    noun, unit = _noun(variable.label, name, design.language), ""
    titles = [field.title, name_as_words(name).lower()]
    says = [state.say for state in design.flow.states.values() if name in state.collect]
    kind: str = variable.type
    if variable.type == "record" or (variable.source and variable.type == "list"):
        kind = "item"
    elif variable.options or variable.source:
        kind = "person" if _PROVIDER.search(field.title) else "option" if field.kind == "account" else "wish"
    elif kind in ("date", "datetime"):
        kind = "birth" if any(map(_BIRTH.search, titles)) else "date"
    elif kind == "number":
        unit = _unit(field.title)
        kind = "count" if unit else "number"
    elif is_free_text(variable):
        kind = "self" if _OWN_NAME.fullmatch(field.title) else _TEXT_KINDS[field.kind]
    elif kind == "text":
        kind = "own"
    family = {"count": "number", "money": "number", "title": "wish"}.get(kind, kind)
    if variable.options or variable.source:
        family = variable.source or repr(variable.options)
    return Subject(
        kind,
        field.role or "" if kind in ("place", "date", "time") else "",
        noun,
        unit,
        kind in ("person", "wish", "title", "place", "date", "time") and not _is_past(field.title, says),
        family,
        " ".join([variable.label, variable.prompt, *says]),
    )


def _noun(label: str, name: str, language: str) -> str:
    """A label that is a whole description is not what people say, so the id serves instead."""
    label = _FILLER.sub("", label.strip(" ?:？：").lower())
    is_usable = label and (has_han(label) or len(label.split()) <= _LONGEST_NOUN)
    return label if is_usable or (label and language == "zh") else name_as_words(name).lower()


def _unit(title: str) -> str:
    if counted := _COUNTED.fullmatch(title):
        return counted[1] or counted[2]
    return next((unit for ending, unit in _CHINESE_UNITS.items() if title.endswith(ending)), "")


def _is_past(title: str, questions: list[str]) -> bool:
    return bool(
        re.search(r"\b(?:did|was|were|bought|purchased?|happened)\b|购买|发生", " ".join([title, *questions]))
    )
