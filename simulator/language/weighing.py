"""How much speaks for a mention being the value of each variable."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from designer.likeness.negation import CORRECTION
from designer.likeness.wording import any_of
from designer.model import Variable
from designer.model.fitting import misfit
from designer.values import Value
from simulator.language.cues import Surroundings, surroundings, telling_words
from simulator.language.mentions import Mention, claim
from simulator.language.spotting import Form

_OBJECTS = re.compile(
    any_of(r"but|sorry|wait|not|no(?! (?:problem|worries))|nope|wrong", "但|不过|不是|不对|错了|^不")
)
_CODE_LIKE = re.compile(r"[a-z]\S*\d|\d\S*[a-z]|@|\d{7}")
# “Two more” moves the number that is held; it does not replace it.
_MORE = (
    r"(?:\b(?:add|another|plus) |再[加来多]|增加|(?<![参追])加|(?<![最至不])多)$",
    r" (?:more|extra)\b(?! than)",
)
_FEWER = (r"(?:\bremove |(?<![最至多不])少|减少?|去掉)$", r" (?:fewer|less)\b(?! than)")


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
class Claim:
    name: str
    value: Value
    weight: float


class Evidence:
    def __init__(
        self, text: str, mentions: list[Mention], dropped: list[Mention], situation: Situation
    ) -> None:
        self._text, self._mentions, self._situation = text, mentions, situation
        self._old_values = [mention.value for mention in dropped]
        self._says_nothing_else = not telling_words(claim(text, mentions))
        moves = any(self._direction(mention) for mention in mentions)
        self._corrects = bool(dropped or moves or CORRECTION.search(text))
        self._objects = self._corrects or situation.denies or bool(_OBJECTS.search(text))

    def claims(self, mention: Mention) -> list[Claim]:
        form, found = self._situation.form, []
        for name, variable in form.variables.items():
            value = self._value_for(mention, name, variable)
            if value is not None and (weight := self._weight(mention, name, value)) > 0:
                found.append(Claim(name, value, weight))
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
