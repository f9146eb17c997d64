"""Infers from a design what kind of value each free-text variable wants, and which words cue it."""

import re
from dataclasses import dataclass
from typing import Literal

from designer.model import Design, Variable
from designer.text.folding import fold
from designer.text.lexicon import FUNCTION_WORDS, QUESTION_WORDS, concepts, stem
from designer.text.memo import memoised
from designer.text.normalize import HAN, any_of, has_han, name_as_words, words
from designer.values import show
from simulator.nlu.entities.free_text.surface_patterns import STREET, STREET_ZH

# An `account` takes the whole message, as a reason or a complaint does.
Kind = Literal["account", "person", "city", "place", "address", "title", "code", "thing"]
Role = Literal["start", "end"]

_PEOPLE = (  # not shown
    "payee|recipient|sender|receiver|beneficiary|holder|patient|doctor|dentist|physician|stylist|guest"
    "|customer"
    "|passenger|travell?er|applicant|contact|person|caller|user|owner|driver|employee|manager|student|teacher"
    "|child|spouse|host|visitor|member|tenant|agent|colleague|actor|director|author|artist|attendee"
)
# The first that fits the head of a variable's label names its kind.
_BY_LABEL: list[tuple[Kind, str, str]] = [  # not shown
    ("code", r"e ?mail|user ?name|login|password|passcode|handle", "邮箱|邮件|用户名|密码"),
    ("address", "address|street", "地址|住址|住所|门牌|街道"),
    (
        "account",
        r"reasons?|comments?|feedback|descriptions?|problems?|issues?|complaints?|notes?|messages?|questions?"
        r"|purpose|details|story|remarks?|summary|explanation|symptoms?|review|suggestions?|instructions?"
        r"|requests?|query|[ei]nquiry|occasion|fault|opinion|why|happened|requirements?",
        "原因|理由|描述|说明|问题|留言|备注|意见|建议|反馈|评价|情况|经过|详情|内容|症状|用途|事由|诉求|需求"
        "|故障|投诉$",
    ),
    (
        "code",
        r"number|no|id|code|phone|mobile|telephone|reference|ref|plate|zip|postcode|pin|iban|serial|account$",
        "号$|号码|编码|代码|[证账帐单编工学卡]号|电话|手机|联系方式|车牌|邮编|验证码|身份证",
    ),
    ("city", "city|town|country|state|province|hometown", "城市|国家|省份|籍贯|[出始]发[地站]|到达[地站]"),
    (
        "place",
        r"destination|origin|location|place|area|region|district|neighbou?rhood|station|airport|stop|branch"
        r"|where|^from$|^to$|departure|arrival|(?:pick ?up|drop ?off)(?: point)?$",
        "目的地|地点|位置|地区|区域|[起终]点|车站|机场|门店|网点|所在地",
    ),
    (
        "person",
        rf"(?:{_PEOPLE})$|surname|nickname|who",
        "姓名|名字|称呼|[^机器]人$|医生|大夫|患者|乘客|客户$",
    ),
    (
        "title",
        r"(?<!job )title|(?:restaurant|hotel|company|employer|organi[sz]ation|business|movie|film|song|album"
        r"|book|show|school|university|store|shop|venue|team|brand|airline|bank|hospital|clinic|event)$",
        "名称|[片书歌店]名|(?:公司|单位|餐厅|酒店|电影|学校|医院|品牌|景点)$",
    ),
]
_BY_QUESTION: list[tuple[Kind, str, str]] = [  # not shown
    (
        "account",
        r"why|what (?:has )?happened|what went wrong|what(?:'s| is) (?:wrong|the matter|going on)|describe"
        r"|explain|tell (?:me|us) (?:more|about|what)|what(?:'s| is) (?:it|this|that|the \w+) (?:for|about)"
        r"|(?:how|what) (?:can|may) (?:i|we) (?:help|do)|how (?:was|did|could we)|what seems|what brings"
        r"|anything (?:else|to add)|in your own words|what (?:do|did) you think|what should "
        r"(?:it|the \w+) say",
        "为什么|为啥|怎么了|怎么回事|发生了?什么|说说|讲讲|什么事|哪里不舒服|帮[您你]",
    ),
    ("person", r"who|your (?:\w+ )?name|call you", "谁|贵姓|哪位|叫什么"),
]
_PATTERNS = {
    "label": [(kind, re.compile(any_of(en, zh))) for kind, en, zh in _BY_LABEL],
    "question": [
        (kind, re.compile(any_of(en, zh)))
        for kind, en, zh in [
            *_BY_QUESTION[:1],
            *_BY_LABEL[:3],
            ("code", "(?:number|id|code)(?! of)", "号码|电话|手机号|[证账单编]号"),
            ("city", "(?:which|what) (?:city|town|country)", "城市"),
            ("place", "where|which (?:area|station|airport|branch)", "哪[里儿]|什么地方"),
            *_BY_QUESTION[1:],
        ]
    ],
}
_NAME_OF = re.compile(r"(?:the )?name (?:of|(?:to \w+ )?for) (?:the |your |an? )?(.+)|(.*?)(?:'s)? ?\bname$")
_OF_A_PERSON = re.compile(rf"(?:.* )?(?:{_PEOPLE}|full|first|last|given|family|middle|your|legal|booking)|")
_QUALIFIER = re.compile(r"(?<=\w) (?:of|for|where|in|to|that|which|at|on|from|offered|with)\b.*")
_ROLES: dict[Role, re.Pattern[str]] = {
    "start": re.compile(
        any_of(
            r"from|origin\w*|depart\w*|leaving|start\w*|source|pick ?up|sender",
            "出发|始发|起点|上车|寄件|从哪",
        )
    ),
    "end": re.compile(
        any_of(
            r"^to|to$|destination|arriv\w+|going|heading|ends?|drop ?off|deliver\w*|recipient|payee|receiver",
            "目的|到达|终点|下车|收[件货款]|[去到]哪",
        )
    ),
}
_WANTS_A_QUESTION = re.compile(
    any_of("questions?|query|[ei]nquiry|ask|help|know|message|request", "问题|咨询|想问|帮|留言|了解|需求")
)
_MAY_BE_NONE = re.compile(
    r"(?:^|[.!?] )(?:any|do you have|is there|are there|have you|would you like to)|if any|有.*吗|有没有|是否"
)
_SENTENCE_WORDS, _SENTENCE_CHARACTERS = 4, 9


@dataclass(frozen=True)
class TextField:
    name: str
    kind: Kind
    role: Role | None
    title: str
    examples: tuple[str, ...]
    own_words: frozenset[str]
    # Whether a question can be the value, as at “What would you like to know?”.
    takes_a_question: bool
    # Whether “no” can, as at “Any allergies?”.
    takes_a_no: bool


def is_free_text(variable: Variable) -> bool:
    return variable.type == "text" and not (variable.pattern or variable.options or variable.source)


def text_field(design: Design, name: str) -> TextField:
    variable = design.variables[name]
    titles = [fold(title).strip(" ?:") for title in (variable.label, name_as_words(name)) if title]
    says = [state.say for state in design.flow.states.values() if state.collect == [name]]
    question = fold(re.sub(r"\{[^}]*\}", " ", " ".join([variable.prompt, *says]))).strip()
    examples = tuple(text for example in variable.examples if (text := show(example).strip()))
    roles = ([role for role, fits in _ROLES.items() if fits.search(text)] for text in (*titles, question))
    return TextField(
        name,
        _kind(variable, titles, question, examples),
        next((found[0] for found in roles if len(found) == 1), None),
        titles[0] if titles else "",
        examples,
        frozenset(word for title in titles for word in subject_words(title)),
        bool(_WANTS_A_QUESTION.search(" ".join([*titles, question])))
        or any(fold(example).endswith("?") for example in examples),
        bool(_MAY_BE_NONE.search(question)),
    )


@memoised
def subject_words(folded: str) -> frozenset[str]:
    """Stems, pairs of Chinese characters, and the concepts among them."""
    tokens = words(folded)
    plain = (w for w in tokens if not has_han(w) and w not in FUNCTION_WORDS and w not in QUESTION_WORDS)
    pairs = re.findall(f"(?=([{HAN}]{{2}}))", folded)
    return frozenset([*map(stem, plain), *pairs, *(f"={concept}" for _, _, concept in concepts(tokens))])


def _kind(variable: Variable, titles: list[str], question: str, examples: tuple[str, ...]) -> Kind:
    if variable.whole_message:
        return "account"
    asked = next((kind for kind, fits in _PATTERNS["question"] if fits.search(question)), None)
    kinds = [*map(_kind_of_title, titles), _kind_of_examples(examples), asked]
    kinds.append("code" if variable.secret else None)
    ruled_out = (None, "account" if variable.whole_message is False else None)
    return next((kind for kind in kinds if kind and kind not in ruled_out), "thing")


def _kind_of_title(title: str) -> Kind | None:
    named = _NAME_OF.fullmatch(title)
    owner = (named[1] or named[2]) if named else title
    head = title if title.startswith("user name") else _QUALIFIER.sub("", owner)
    kind = next((kind for kind, fits in _PATTERNS["label"] if fits.search(head)), None)
    if named and kind not in ("city", "place", "address", "person") and head != title:
        return "person" if _OF_A_PERSON.fullmatch(head) else "title"
    return kind


def _kind_of_examples(examples: tuple[str, ...]) -> Kind | None:
    tests: dict[Kind, list[bool]] = {
        "address": [bool(STREET.search(fold(text)) or STREET_ZH.search(fold(text))) for text in examples],
        "code": [bool(re.fullmatch(r"[!-~]*[\d@][!-~]*", text)) for text in examples],
        "account": list(map(_is_a_sentence, examples)),
    }
    return next((kind for kind, fits in tests.items() if 2 * sum(fits) > len(fits)), None)


def _is_a_sentence(example: str) -> bool:
    tokens = words(example)
    if has_han(example):
        return len(tokens) >= _SENTENCE_CHARACTERS or bool(re.search("[我了吗]", example) and len(tokens) > 3)
    is_title_case = 2 * sum(word[0].isupper() for word in tokens[1:]) >= len(tokens) - 1
    return len(tokens) >= _SENTENCE_WORDS and not is_title_case and not FUNCTION_WORDS.isdisjoint(tokens)
