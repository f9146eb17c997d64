"""Giving each mention to the variable that it is for, or to none."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from designer.likeness.negation import CORRECTION
from designer.likeness.wording import any_of
from designer.model import Variable
from designer.model.fitting import misfit
from designer.values import Value
from simulator.language.cues import Surroundings, surroundings, telling_words
from simulator.language.mentions import Mention, claim
from simulator.language.spotting import Form

_TURNED_DOWN = re.compile(
    any_of(
        r"not|instead of|rather than|except|without|anything but|(?:don'?t|do not) (?:want|need|like)"
        r"|(?:can'?t|cannot) (?:do|make)|(?:isn|wasn)'?t",
        r"不是|不要|不用|不想要?|除了|不加|别[用选]|不选",
    )
    + r"(?: (?:the|a|an|on|at|for|in|any))* ?$"
)
_RULED_OUT = re.compile(
    r" (?:is no good|is wrong|(?:does|wo)n'?t work|(?:does|will) not work)|.?(?:不行|不对|没空|改|换)"
)
_REPAIR = re.compile(
    r"[^,.]{0,12}?\W*(?:(?:"
    + any_of(
        r"no|sorry|wait|oops|oh|i meant?|actually|rather|make (?:it|that)",
        "不对|不是|哦|啊|说错了|我是说|应该|不",
    )
    + r")\W*)+(?:the |on |at |for |是)?"
)
_EITHER = re.compile(r"[^,.]{0,10}?,? ?(?:\bor\b|或者?是?|还是)(?: (?:maybe|the|on|at))* ?")
_OBJECTS = re.compile(
    any_of(r"but|sorry|wait|not|no(?! (?:problem|worries))|nope|wrong", "但|不过|不是|不对|错了|^不")
)
_CHANGE_FROM = re.compile(r"\b(?:change|move|switch)\b.* from (?:the )?$")
_CODE_LIKE = re.compile(r"[a-z]\S*\d|\d\S*[a-z]|@|\d{7}")
# “Two more” moves the number that is held; it does not replace it.
_MORE = (
    r"(?:\b(?:add|another|plus) |再[加来多]|增加|(?<![参追])加|(?<![最至不])多)$",
    r" (?:more|extra)\b(?! than)",
)
_FEWER = (r"(?:\bremove |(?<![最至多不])少|减少?|去掉)$", r" (?:fewer|less)\b(?! than)")
_BEAM = 32


@dataclass(frozen=True)
class Situation:
    form: Form
    held: dict[str, Value]
    # Variables that the question reads out, which are what a correction is most likely about.
    shown: frozenset[str]
    denies: bool
    # The variable that takes the whole message as its text, if one does.
    taken_as: str | None = None


@dataclass(frozen=True)
class _Claim:
    name: str
    value: Value
    weight: float


def assign(
    text: str, mentions: list[Mention], situation: Situation
) -> tuple[dict[str, Value], list[Mention]]:
    """The values in folded text, and the mentions that gave them."""
    dropped = _taken_back(text, mentions, situation)
    live = [mention for mention in mentions if mention not in dropped]
    evidence = _Evidence(text, mentions, dropped, situation)
    claims = [evidence.claims(mention) for mention in live]
    chosen = _best_pairing(claims, situation.form)
    gathered: dict[str, list[Value]] = {}
    for place in range(len(live)):
        won = chosen.get(place) or _further_candidate(text, place, live, claims, chosen)
        if won:
            held = gathered.setdefault(won.name, [])
            held += [v for v in (won.value if isinstance(won.value, list) else [won.value]) if v not in held]
    variables = situation.form.variables
    values = {
        n: found if len(found) > 1 or variables[n].type == "list" else found[0]
        for n, found in gathered.items()
    }
    for place, won in chosen.items():
        if live[place].kind == "datetime" and variables[won.name].type in ("date", "time"):
            others = (
                c
                for c in claims[place]
                if {variables[c.name].type, variables[won.name].type} == {"date", "time"}
            )
            values = {other.name: other.value for other in list(others)[:1]} | values
    return values, [*dropped, *(live[place] for place in chosen)]


def _taken_back(text: str, mentions: list[Mention], situation: Situation) -> list[Mention]:
    dropped = []
    for mention in mentions:
        before = text[max(0, mention.start - 40) : mention.start]
        is_item = any(situation.form.variables[name].type == "list" for name in mention.owners)
        refused = (
            _TURNED_DOWN.search(before) or _CHANGE_FROM.search(before) or (is_item and before.endswith("no "))
        )
        if mention.kind != "flag" and (refused or _RULED_OUT.match(text, mention.end)):
            dropped.append(mention)
    for first, second in pairwise(mentions):
        alike = first.kind == second.kind or {first.kind, second.kind} == {"number", "amount"}
        if alike and first.owners.keys() == second.owners.keys() and second not in dropped:
            dropped += [first] if _REPAIR.fullmatch(text, first.end, second.start) else []
    return dropped


class _Evidence:
    def __init__(
        self, text: str, mentions: list[Mention], dropped: list[Mention], situation: Situation
    ) -> None:
        self._text, self._mentions, self._situation = text, mentions, situation
        self._old_values = [mention.value for mention in dropped]
        self._says_nothing_else = not telling_words(claim(text, mentions))
        moves = any(self._direction(mention) for mention in mentions)
        self._corrects = bool(dropped or moves or CORRECTION.search(text))
        self._objects = self._corrects or situation.denies or bool(_OBJECTS.search(text))

    def claims(self, mention: Mention) -> list[_Claim]:
        form, found = self._situation.form, []
        for name, variable in form.variables.items():
            value = self._value_for(mention, name, variable)
            if value is not None and (weight := self._weight(mention, name, value)) > 0:
                found.append(_Claim(name, value, weight))
        return sorted(found, key=lambda claim: -claim.weight)

    def _value_for(self, mention: Mention, name: str, variable: Variable) -> Value:
        if name in mention.owners:
            return mention.owners[name]
        held, now = self._situation.held.get(name), self._situation.form.now
        if isinstance(held, Decimal) and (direction := self._direction(mention)):
            return held + direction * mention.value
        match mention.kind, variable.type:
            case ("number" | "amount", "number" | "money") | ("date", "date"):
                return mention.value
            case "time", "time":
                return _likelier_time(mention, variable, held)
            case "datetime", "datetime" | "date" | "time":
                day, _, clock = mention.value.partition("T")
                return {"date": day, "time": clock[:5]}.get(variable.type, mention.value)
            case "number" | "amount", "choice" if mention.value in variable.options:
                return mention.value
            case "date", "datetime":
                # Without a time it is invalid, so the agent asks again instead of making one up.
                return (
                    f"{mention.value}{held[10:]}"
                    if held
                    else mention.value
                    if name in self._situation.form.asked
                    else None
                )
            case "time", "datetime":
                has_passed = mention.value < f"{now:%H:%M}" and now.date() < date.max
                return f"{held[:10] if held else now.date() + timedelta(has_passed)}T{mention.value}:00"
        return None

    def _weight(self, mention: Mention, name: str, value: Value) -> float:
        situation, form = self._situation, self._situation.form
        variable, held = form.variables[name], situation.held.get(name)
        near = surroundings(self._text, mention, self._mentions)
        is_count = mention.kind == "number"
        if self._direction(mention):
            near = Surroundings(near.before, re.sub(f"^(?:{_MORE[1]}|{_FEWER[1]})", "", near.after))
        cue = form.cues[name].strength(near, is_count)
        priced = mention.kind == "amount"
        takes_money = variable.type == "money" or cue >= 1 or form.cues[name].is_about_money
        has_no_rival = name in form.missing and all(v.type != "money" for v in form.variables.values())
        counts_something_else = is_count and near.has_unit and cue < 1
        if (priced and not takes_money and not has_no_rival) or (
            is_count and form.cues[name].rules_out(near)
        ):
            return 0
        if situation.taken_as and not self._stands_out(mention, name, near, situation.taken_as):
            return 0
        speaks_for_itself = not is_count and not mention.faint
        fits = (
            isinstance(value, list) or misfit(variable, [value] if variable.type == "list" else value) is None
        )
        weight = cue + 0.5 * fits + 1.5 * (priced and variable.type == "money") - 0.4 * mention.faint
        weight += 0.3 * (name in mention.owners) - 0.8 * counts_something_else

        if name in form.missing:
            stray = (
                counts_something_else
                and (mention.faint or variable.type == "money")
                and len(self._mentions) > 1
            )
            return 0 if stray else weight + 2
        if held is None:
            return weight + 1 if cue > 1.2 or speaks_for_itself else 0
        if held in self._old_values:
            return weight + 4
        answers_barely = self._says_nothing_else and (not form.missing or speaks_for_itself)
        is_meant = self._objects or answers_barely or name in form.asked
        is_clear = not counts_something_else and (not mention.faint or self._corrects or answers_barely)
        if cue >= 2 or self._is_code(mention, name) or (is_meant and (cue > 1 or is_clear)):
            return (
                weight
                + 0.6
                + 0.5 * (name in situation.shown)
                + 0.8 * self._corrects
                + _closeness(value, held)
            )
        return 0

    def _direction(self, mention: Mention) -> int:
        if mention.kind in ("number", "amount"):
            before, after = self._text[: mention.start][-12:], self._text[mention.end :]
            for direction, (lead, trail) in ((-1, _FEWER), (1, _MORE)):
                if re.search(lead, before) or re.match(trail, after):
                    return direction
        return 0

    def _is_code(self, mention: Mention, name: str) -> bool:
        """Nobody types “W1002” in passing."""
        typed = self._text[mention.start : mention.end]
        return name in mention.owners and not mention.faint and _CODE_LIKE.search(typed) is not None

    def _stands_out(self, mention: Mention, name: str, near: Surroundings, text_name: str) -> bool:
        """Whether a value inside another variable's free text has a clear cue of its own."""
        form, is_count = self._situation.form, mention.kind == "number"
        own, rival = (form.cues[n].strength(near, is_count, strictly=True) for n in (name, text_name))
        if name not in form.missing and mention.kind != "code":
            return False
        if own > max(rival, 1.2):
            return True
        if is_count or mention.faint or rival > 1.2 or not telling_words(claim(self._text, [mention])):
            return False
        return mention.kind in ("amount", "flag") or self._is_code(mention, name) or near.is_bare


def _likelier_time(mention: Mention, variable: Variable, held: Value) -> Value:
    """“Eight” is in the evening if only that is in bounds, or if it corrects 19:30."""
    readings = [time for time in (mention.value, mention.otherwise) if time and not misfit(variable, time)]
    if held:
        readings.sort(key=lambda time: abs(int(time[:2]) - int(held[:2])))
    return readings[0] if readings else mention.value


def _closeness(value: Value, held: Value) -> float:
    """A corrected number is usually of the same size as the old one."""
    if isinstance(value, Decimal) and isinstance(held, Decimal) and value > 0 and held > 0:
        return 0.3 * float(min(value, held) / max(value, held))
    return 0


def _best_pairing(claims: list[list[_Claim]], form: Form) -> dict[int, _Claim]:
    """At most one mention for each variable, with the most evidence in all. Ties go by order."""
    order = {name: rank for rank, name in enumerate(form.variables)}
    beam: list[tuple[float, dict[int, _Claim]]] = [(0, {})]
    for place, options in enumerate(claims):
        grown = list(beam)
        for total, chosen in beam:
            taken = {claim.name for claim in chosen.values() if form.variables[claim.name].type != "list"}
            for option in options:
                if option.name not in taken:
                    lateness = (order[option.name] + 1) / (len(order) * (place + 1)) + place / len(claims)
                    grown.append((total + option.weight - 0.05 * lateness, chosen | {place: option}))
        beam = sorted(grown, key=lambda entry: -entry[0])[:_BEAM]
    return beam[0][1]


def _further_candidate(
    text: str, place: int, live: list[Mention], claims: list[list[_Claim]], chosen: dict[int, _Claim]
) -> _Claim | None:
    """A mention that was left over makes its variable ambiguous, if it is as good as the one chosen."""
    for option in claims[place][:1]:
        for other, won in chosen.items():
            first, second = sorted((live[place], live[other]), key=lambda mention: mention.start)
            rivals = live[place].kind in ("option", "code") and option.weight > won.weight - 1
            if won.name == option.name and (rivals or _EITHER.fullmatch(text, first.end, second.start)):
                return option
    return None
