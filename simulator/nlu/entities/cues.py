"""The words near a value that say which variable it is for."""

import re
from dataclasses import dataclass
from decimal import Decimal

from designer.model import Design, Variable
from designer.text.folding import fold
from designer.text.lexicon import FUNCTION_WORDS, QUESTION_WORDS, stem
from designer.text.memo import memoised_list
from designer.text.normalize import HAN, any_of, has_han, name_as_words, words
from designer.values import Value, show
from simulator.nlu.entities.bounds import thresholds
from simulator.nlu.entities.currencies import currencies_in
from simulator.nlu.entities.dates import LOOKS_AHEAD, LOOKS_BACK
from simulator.nlu.entities.durations import unit_counted
from simulator.nlu.entities.ratings import top_of_scale
from simulator.nlu.entities.span import Mention

# A variable whose own words fit the first of a pair is also cued by the second.
_ROLES = {  # not shown
    role: (re.compile(any_of(*own)), re.compile(any_of(*cue)))
    for role, (own, cue) in {
        "@people": (
            (
                "people|persons?|guests?|party|passengers?|attendees|diners|travell?ers|headcount|riders",
                "人数|几[位个]?人|几位|多少人",
            ),
            ("people|persons?|guests?|of us|pax|passengers?|riders?|attendees|adults?|party of", "[人位名]"),
        ),
        "@adults": (("adults?", "成人|大人"), ("adults?|grown-?ups?", "成人|大人")),
        "@children": (("child|children|kids?", "儿童|小孩|孩子"), ("child|children|kids?", "儿童|小孩|孩子")),
        "@age": (("age|how old", "年龄|几岁|多大"), ("years? old|aged", "岁")),
        "@nights": (("nights?|days?", "天数|晚数|几[天晚]"), ("nights?|days?", "[天晚]")),
        "@beds": (("beds?|bed ?rooms?", "卧室|几[室居]"), ("beds?|bed ?rooms?|br|bhk", "[室居]|卧")),
        "@baths": (("baths?|bath ?rooms?", "卫生间|浴室"), ("baths?|bath ?rooms?", "卫|浴室")),
        "@start": (
            (r"from|start\w*|check[ -]?in|origin|depart\w*|pick[ -]?up|begin\w*|source", "入住|出发|开始|起"),
            (
                r"from|start\w*|arriv\w+|check(?:ing)?[ -]?in|between|pick\w*(?: \w+){0,2}[ -]?up|leav\w+"
                r"|depart\w*",
                "从|入住|出发|开始",
            ),
        ),
        "@end": (
            (
                r"^to|(?<=, )to$|end|until|check[ -]?out|dest(?:ination)?|return\w*|drop[ -]?off",
                "退房|离店|返[程回]|结束|目的|到达|终点",
            ),
            (
                r"to|until|till|til|through|back|return\w*|check(?:ing)?[ -]?out"
                r"|drop\w*(?: \w+){0,2}[ -]?off",
                "[到至去飞]|退房|离店|回",
            ),
        ),
    }.items()
}
_VAGUE = frozenset(
    [*FUNCTION_WORDS, *QUESTION_WORDS, "number", "num", "count", "id", "not", "no", "数", "量", "不"]
)
_BREAK = re.compile(r"[,.;!?\n]|\b(?:and|but)\b|[和跟]")
_NOT_A_UNIT = re.compile(
    r"\s*(?:$|[^\w\s]|(?:instead|rather|not|no|total|altogether|max|only|each|sorry|works|more|after"
    r"|before)\b"
    r"|[个件份](?![\u3400-\u9fff])|个?(?:左右|就|才|不|而))"
)
_MONEY = re.compile(
    any_of("amount|price|cost|budget|fee|pay|income|salary|how much", "[钱价费额款]|预算|收入")
)
# What a number counts. One that counts another of these things is not the variable's.
_THINGS = {  # not shown
    thing: re.compile(rf"[ -]?个?{any_of(english, chinese)}")
    for thing, (english, chinese) in {
        "people": (
            "people|persons?|guests?|passengers?|adults?|kids?|child|children|of us",
            "[人位]|大人|小孩",
        ),
        "time": ("(?:night|day|week|month|year|hour|minute)s?", "[天晚年岁]|小时|月|分钟"),
        "baths": ("baths?|bath ?rooms?", "卫|浴室"),
        "rooms": ("beds?|(?:bed ?)?rooms?", "[间室]|.{0,2}房"),
        "stars": ("stars?", "星级"),
        "bags": ("(?:check(?:ed| in) )?bags?|suitcases?", "件?行李"),
        "percent": ("percent|per cent", "%"),
        "address": (
            r"(?:\w+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|blvd|boulevard|highway|drive|court|parkway)",
            "号?[楼栋]|单元",
        ),
    }.items()
}
_COUNTS = {  # not shown
    "@people": "people",
    "@adults": "people",
    "@children": "people",
    "@age": "time",
    "@nights": "time",
    "@beds": "rooms",
    "@baths": "baths",
}
_ENDS_A_STAY = re.compile(
    r"(?:\b(?:until|till|til|through|back|returning)|drop\w*(?: \w+){0,2}[ -]?off)(?: on| by)? $"
)
_HOW_LONG = re.compile(any_of("how long|duration|length|period|term", "多久|多长|时长|期限"))
_BIRTH = re.compile(any_of(r"born|birth|dob|birthday(?! party)|birthdate", "出生|生日(?![宴会派蛋])"))
_A_NAME = re.compile(any_of("name", "姓名|名字"))
_INTRODUCES = re.compile(any_of(r"surname|spel[lt]\w*|call me", "我叫|名字|我姓"))
_EXPIRY = re.compile(any_of(r"expir\w+|valid", "到期|有效期"))
# A variable that is itself a limit takes a bound as its value.
_LIMIT = re.compile(
    any_of(r"max\w*|min|minimum|limit|due|before|after|budget", "预算|[上下]限|最[多少高低早晚迟]|截止|期限")
)
_ASKS_FOR_A_LIMIT = re.compile(
    any_of(
        r"budget|deadline|latest|earliest|by when|(?:your|the) (?:max\w*|minimum|limit|most)",
        "预算|最[晚迟早]|最多(?:能|可以)",
    )
)
_GIVES_UP = re.compile(
    any_of(
        r"return\w*|(?:send|sending|going|goes|go) back|cancel\w*|remove|exchange|swap|refund\w*|delete"
        r"|wrong|broken"
        r"|damaged|faulty|missing|problem|issue|trouble",
        "退|取消|换货|删|坏|故障|问题",
    )
)
_NOT_THE_THING = re.compile(
    any_of(r"new|instead|reason|why|how|method|where|way|prefer", "换成|原因|为什么|方式|怎么|退到|哪里")
)
_BEFORE = (2.5, 2.0, 1.6, 1.2)
_AFTER = (3.0, 1.5)
_PROMPTED = 0.7


@dataclass(frozen=True)
class Surroundings:
    """The text on each side of a mention, as far as the end of its clause or the next mention."""

    before: str
    after: str

    @property
    def has_unit(self) -> bool:
        """Whether a word follows that says what is being counted."""
        following = words(self.after.lstrip("个"))
        return bool(following) and following[0] not in FUNCTION_WORDS and not _NOT_A_UNIT.match(self.after)

    @property
    def is_bare(self) -> bool:
        return not content_words(f"{self.before} {self.after}")


def surroundings(text: str, mention: Mention, mentions: list[Mention]) -> Surroundings:
    start = max((other.end for other in mentions if other.end <= mention.start), default=0)
    # An option may be what a number counts: “two suites”.
    ahead = (other for other in mentions if other.kind != "option" or mention.kind != "number")
    end = min((other.start for other in ahead if other.start >= mention.end), default=len(text))
    before, after = _BREAK.split(text[start : mention.start])[-1], _BREAK.split(text[mention.end : end])[0]
    return Surroundings(before[-60:], after[:40])


class Cues:
    """What a design's wording tells about a variable: its cue words, unit, currency and tense."""

    def __init__(self, design: Design, name: str) -> None:
        variable = design.variables[name]
        own = fold(f"{name_as_words(name)}, {variable.label}")
        questions = [state.say for state in design.flow.states.values() if state.collect == [name]]
        self.question = fold(re.sub(r"\{[^}]*\}", " ", " ".join([variable.prompt, *questions])))
        self._own, self.is_a_name = own, _A_NAME.search(own) is not None
        self.description = f"{own}, {self.question}"
        self.is_about_money = variable.type == "money" or _MONEY.search(self.description) is not None
        self.takes_several = variable.type == "list"
        self.is_a_limit = bool(
            _LIMIT.search(own) or _ASKS_FOR_A_LIMIT.search(f"{own} {_asking(self.question)}")
        )
        self.is_a_birth = (
            _BIRTH.search(own if LOOKS_AHEAD.search(self.question) else self.description) is not None
        )
        self.has_far_dates = self.is_a_birth or _EXPIRY.search(self.description) is not None
        # Which way its dates lie from today: -1, 1, or 0 if the design does not say.
        self.direction = -1 if self.is_a_birth else _direction(own) or _direction(_asking(self.question))
        self.is_a_plan = not self.direction and LOOKS_AHEAD.search(self.description) is not None
        # What is named is to be returned or reported, so a fault picks it and praise leaves it out.
        asking = f"{own}, {_asking(self.question)}"
        if variable.source:
            # “Which visit?” asks for one to give up, if its task is to cancel one.
            tasks = (design.task_of(n) for n, state in design.flow.states.items() if name in state.collect)
            asking += "".join(f", {fold(name_as_words(t) + ' ' + design.tasks[t].label)}" for t in tasks if t)
        self.gives_up = bool(_GIVES_UP.search(asking) and not _NOT_THE_THING.search(asking))
        self.asks_what_stays = re.search(any_of(r"keep\w*", "留"), asking) is not None
        is_numeric = variable.type in ("number", "money")
        self.unit = unit_counted(own, self.question) if variable.type == "number" else None
        self.may_be_a_span = _HOW_LONG.search(self.description) is not None
        self.top_mark = (
            None if variable.type == "money" else top_of_scale(self.description, _maximum(variable))
        )
        self.thresholds = thresholds(design, name) if is_numeric else []
        self.currencies = _currencies(design, name, self.description) if is_numeric else frozenset()
        # The intents that its questions have arrows for, which may give “all of it” a meaning of their own.
        events = {
            e for s in design.flow.states.values() if name in s.collect for a in s.next for e in a.event
        }
        self.intent_examples = [
            fold(e) for i in events & design.intents.keys() for e in design.intents[i].examples
        ]
        self._weights = dict.fromkeys(content_words(self.question), _PROMPTED)
        self._weights |= dict.fromkeys(content_words(own), 1.0)
        roles = [role for role, (fits, _) in _ROLES.items() if fits.search(own)]
        self._roles = roles or [role for role, (fits, _) in _ROLES.items() if fits.search(self.question)]

    def has_role(self, role: str) -> bool:
        return role in self._roles

    def is_named_in(self, text: str) -> bool:
        """Whether folded text speaks of the variable itself: “my date of birth is…”."""
        if self.is_a_birth:
            return _BIRTH.search(text) is not None
        if self.is_a_name and _INTRODUCES.search(text):
            return True
        pairs = re.findall(f"(?=([{HAN}]{{2}}))", self._own)
        own = {word for word in content_words(self._own) if not has_han(word)} - {"full", "dat", "day"}
        return any(pair in text for pair in pairs) or not own.isdisjoint(content_words(text))

    def rules_out(self, near: Surroundings) -> bool:
        """Whether the words beside a number show that it counts something else: nights are not guests."""
        own = {_COUNTS[role] for role in self._roles if role in _COUNTS}
        if "people" in own and near.before.endswith(("人均", "每人")):
            return True
        thing = next((thing for thing, unit in _THINGS.items() if unit.match(near.after)), None)
        if thing is None or thing in own or _THINGS[thing].search(self.description):
            return False
        return bool(own or self.unit or self.is_about_money or thing == "address")

    def is_the_other_end(self, near: Surroundings) -> bool:
        """Whether a date ends a stay that this variable starts."""
        return self._roles == ["@start"] and _ENDS_A_STAY.search(near.before) is not None

    def strength(self, near: Surroundings, counted: bool, strictly: bool = False) -> float:
        """How strongly nearby words point at this variable: 0 to 3, for its name right after a number."""
        weights = self._weights
        if strictly:
            # One shared character is chance: “用户” does not speak of “费用”.
            pairs = re.findall(f"(?=([{HAN}]{{2}}))", f"{near.before} {near.after}")
            shared = "".join(pair for pair in pairs if pair in self.description)
            weights = {word: w for word, w in weights.items() if not has_han(word) or word in shared}
        # In “2 for adults” the word after the number is no unit.
        sides = [
            (content_words(near.before)[::-1], _BEFORE),
            (content_words(near.after), _AFTER if near.has_unit else _AFTER[1:]),
        ]
        strengths = [
            weights.get(word, 0) * nearness
            for side, scale in sides
            for word, nearness in zip(side, scale, strict=False)
        ]
        side = 0.0
        for role in self._roles:
            cue = _ROLES[role][1]
            unit = cue.match(near.after.lstrip(" 个-")) if counted else None
            leads = any(not content_words(near.before[match.end() :]) for match in cue.finditer(near.before))
            if role in ("@start", "@end"):
                trails = re.match("入住|出发|开始|退房|离店|回", near.after)
                side = max(side, 1.1 * (bool(cue.match(trails[0])) if trails else leads))
            elif unit or (leads and not near.has_unit):
                strengths.append(2.4 if unit else 1.5)
            elif (
                role == "@people"
                and not near.has_unit
                and re.search(r"\b(?:for|we are|we're) $", near.before)
            ):
                strengths.append(1.3)
        # Both ends of a stay share words such as “rental car”, so the end that is named adds to those.
        return max(side, max(strengths, default=0) + side / 2)


def _maximum(variable: Variable) -> Value:
    return max((option for option in variable.options if isinstance(option, Decimal)), default=variable.max)


def _asking(question: str) -> str:
    """The questions in a prompt, without statements such as “We have received your order”."""
    return " ".join(re.findall(r"[^.!?]*\?", question)) or question


def _direction(text: str) -> int:
    is_past_tense = re.search(r"\b(?:did|was|were)\b", text)
    if _EXPIRY.search(text):
        return 1
    is_a_plan = LOOKS_AHEAD.search(text) or re.search("party|[宴会派蛋]", text)
    return -1 if LOOKS_BACK.search(text) and (is_past_tense or not is_a_plan) else 0


def _currencies(design: Design, name: str, description: str) -> frozenset[str]:
    """The currencies that a variable's words or examples name, or else that stand beside it in replies."""
    examples = fold(" ".join(map(show, design.variables[name].examples)))
    says = " ".join(state.say for state in design.flow.states.values())
    beside = re.findall(rf"([^\w\s]?)\{{{re.escape(name)}\}} ?([a-z]+|[^\W\da-z]{{0,2}})", says)
    return currencies_in(f"{description} {examples}") or currencies_in(fold(" ".join(map(" ".join, beside))))


@memoised_list
def content_words(text: str) -> list[str]:
    """The stems of a text's words, without stop words."""
    return [stem(word) for word in words(text) if word not in _VAGUE]
