"""The words near a value that say which variable it is for."""

import re
from dataclasses import dataclass

from designer.likeness.lexicon import FUNCTION_WORDS, QUESTION_WORDS, stem
from designer.likeness.wording import HAN, any_of, fold, has_han, name_as_words, words
from designer.model import Design
from simulator.language.mentions import Mention

# A variable whose own words fit the first of a pair is also cued by the second.
_ROLES = {  # not shown
    role: (re.compile(any_of(*own)), re.compile(any_of(*cue)))
    for role, (own, cue) in {
        "@people": (
            (
                "people|persons?|guests?|party|passengers?|attendees|diners|travell?ers|headcount",
                "人数|几[位个]?人|几位|多少人",
            ),
            ("people|persons?|guests?|of us|pax|passengers?|attendees|adults?|party of", "[人位名]"),
        ),
        "@adults": (("adults?", "成人|大人"), ("adults?|grown-?ups?", "成人|大人")),
        "@children": (("child|children|kids?", "儿童|小孩|孩子"), ("child|children|kids?", "儿童|小孩|孩子")),
        "@age": (("age|how old", "年龄|几岁|多大"), ("years? old|aged", "岁")),
        "@nights": (("nights?|days?", "天数|晚数|几[天晚]"), ("nights?|days?", "[天晚]")),
        "@start": (
            (r"from|start\w*|check ?in|origin|depart\w*|pick ?up|begin\w*|source", "入住|出发|开始|起"),
            (r"from|start\w*|arriv\w+|check(?:ing)? ?in|between", "从|入住|出发|开始"),
        ),
        "@end": (
            (
                r"^to|end|until|check ?out|destination|return\w*|drop ?off",
                "退房|离店|返[程回]|结束|目的|到达|终点",
            ),
            (r"to|until|till|through|back|return\w*|check(?:ing)? ?out", "[到至去飞]|退房|离店|回"),
        ),
    }.items()
}
_VAGUE = frozenset(
    [*FUNCTION_WORDS, *QUESTION_WORDS, "number", "num", "count", "id", "not", "no", "数", "量", "不"]
)
_BREAK = re.compile(r"[,.;!?\n]|\b(?:and|but)\b|[和跟]")
_NOT_A_UNIT = re.compile(
    r"\s*(?:$|[^\w\s]|(?:instead|rather|not|no|total|altogether|max|only|each|sorry|works|more|after|before)\b"
    r"|[个件份](?![\u3400-\u9fff])|个?(?:左右|就|才|不|而))"
)
_MONEY = re.compile(
    any_of("amount|price|cost|budget|fee|pay|income|salary|how much", "[钱价费额款]|预算|收入")
)
_NO_HEADS = re.compile(
    r" ?(?:(?:night|day|week|month|hour|minute|room)s?\b|[天晚间]|个?(?:小时|月|.{0,2}房)|分钟)"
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
        return not telling_words(f"{self.before} {self.after}")


def surroundings(text: str, mention: Mention, mentions: list[Mention]) -> Surroundings:
    start = max((other.end for other in mentions if other.end <= mention.start), default=0)
    # An option may be what a number counts: “two suites”.
    ahead = (other for other in mentions if other.kind != "option" or mention.kind != "number")
    end = min((other.start for other in ahead if other.start >= mention.end), default=len(text))
    before, after = _BREAK.split(text[start : mention.start])[-1], _BREAK.split(text[mention.end : end])[0]
    return Surroundings(before[-60:], after[:40])


class Cues:
    """The words that a design uses about one variable."""

    def __init__(self, design: Design, name: str) -> None:
        variable = design.variables[name]
        own = fold(f"{name_as_words(name)}, {variable.label}")
        questions = [state.say for state in design.flow.states.values() if state.collect == [name]]
        self.question = fold(re.sub(r"\{[^}]*\}", " ", " ".join([variable.prompt, *questions])))
        self.description = f"{own}, {self.question}"
        self.is_about_money = _MONEY.search(self.description) is not None
        self._weights = dict.fromkeys(telling_words(self.question), _PROMPTED)
        self._weights |= dict.fromkeys(telling_words(own), 1.0)
        roles = [role for role, (fits, _) in _ROLES.items() if fits.search(own)]
        self._roles = roles or [role for role, (fits, _) in _ROLES.items() if fits.search(self.question)]

    def rules_out(self, near: Surroundings) -> bool:
        """Whether the words beside a number show that it counts something else: nights are not guests."""
        counts_heads = not {"@people", "@adults", "@children"}.isdisjoint(self._roles)
        return counts_heads and bool(_NO_HEADS.match(near.after) or near.before.endswith(("人均", "每人")))

    def strength(self, near: Surroundings, counted: bool, strictly: bool = False) -> float:
        """From 0, for no cue, to 3, for the variable's name right after a number."""
        weights = self._weights
        if strictly:
            # One shared character is chance: “用户” does not speak of “费用”.
            pairs = re.findall(f"(?=([{HAN}]{{2}}))", f"{near.before} {near.after}")
            shared = "".join(pair for pair in pairs if pair in self.description)
            weights = {word: w for word, w in weights.items() if not has_han(word) or word in shared}
        # In “2 for adults” the word after the number is no unit.
        sides = [
            (telling_words(near.before)[::-1], _BEFORE),
            (telling_words(near.after), _AFTER if near.has_unit else _AFTER[1:]),
        ]
        strengths = [
            weights.get(word, 0) * nearness
            for side, scale in sides
            for word, nearness in zip(side, scale, strict=False)
        ]
        for role in self._roles:
            cue = _ROLES[role][1]
            unit = cue.match(near.after.lstrip(" 个-")) if counted else None
            leads = any(not telling_words(near.before[match.end() :]) for match in cue.finditer(near.before))
            if role in ("@start", "@end"):
                trails = re.match("入住|出发|开始|退房|离店|回", near.after)
                strengths.append(1.1 * (bool(cue.match(trails[0])) if trails else leads))
            elif unit or (leads and not near.has_unit):
                strengths.append(2.4 if unit else 1.5)
            elif (
                role == "@people"
                and not near.has_unit
                and re.search(r"\b(?:for|we are|we're) $", near.before)
            ):
                strengths.append(1.3)
        return max(strengths, default=0)


def telling_words(text: str) -> list[str]:
    return [stem(word) for word in words(text) if word not in _VAGUE]
