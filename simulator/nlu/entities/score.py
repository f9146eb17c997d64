"""Scores each mention as the value of each variable, from cues, type and the state of the conversation."""

import re
from dataclasses import dataclass
from decimal import Decimal

from designer.model import Variable
from designer.model.value_checks import value_error
from designer.text.negation import CORRECTION
from designer.text.normalize import any_of
from designer.values import Value
from simulator.nlu.entities.asides import is_in_question, is_in_side_question
from simulator.nlu.entities.convert import date_for, day_in_question, halves, joined, number_for, time_for
from simulator.nlu.entities.cues import Surroundings, content_words, surroundings
from simulator.nlu.entities.dates import direction_said
from simulator.nlu.entities.extract import Slots
from simulator.nlu.entities.secret_shapes import is_ordinary_at
from simulator.nlu.entities.span import Mention, claim, clause_around

_OBJECTS = re.compile(
    any_of(r"but|sorry|wait|not|no(?! (?:problem|worries))|nope|wrong", "但|不过|不是|不对|错了|^不")
)
# It speaks of what was said before, and so is no answer to the question that is open.
_LOOKS_BACK = re.compile(
    any_of(
        r"i meant?|i said|my (?:mistake|bad)|typo|correction|should (?:be|have been)|(?:make|change) that"
        r"|oops",
        "[说打写填输搞]错|刚才|刚刚|我是说|说的是|改[成为]|不对",
    )
)
_REQUESTS = re.compile(
    any_of(r"(?:i|we)(?:'d| would| will|'ll)? (?:want|need|like|prefer)|(?:find|get|give) me", "我想?要")
    + r"[^,.]{0,12}$"
)
_SEATS = re.compile(r" (?:seat|ticket|place|spot|friend|colleague)|[张个]?(?:票|座|朋友|同事)")
_WAITED = re.compile(any_of(r"wait\w*|in|within|takes?", "等|要|需|内|后"))
_CODE_LIKE = re.compile(r"[a-z]\S*\d|\d\S*[a-z]|@|\d{7}")
# “Two more” moves the number that is held; it does not replace it.
_MORE = (
    r"(?:\b(?:add|another|plus) |再[加来多]|增加|(?<![参追])加|(?<![最至不])多)$",
    r" (?:more|extra)\b(?! than)",
)
_FEWER = (r"(?:\bremove |(?<![最至多不])少|减少?|去掉)$", r" (?:fewer|less)\b(?! than)")


@dataclass(frozen=True)
class SlotContext:
    slots: Slots
    held: dict[str, Value]
    # Variables that the question reads out, which are what a correction is most likely about.
    shown: frozenset[str]
    denies: bool
    # The variable that takes the whole message as its text, if one does.
    taken_as: str | None = None
    # The question as it was put, folded, with its values filled in.
    question: str = ""


@dataclass(frozen=True)
class Claim:
    name: str
    value: Value
    weight: float


class Evidence:
    def __init__(
        self, text: str, mentions: list[Mention], dropped: list[Mention], context: SlotContext
    ) -> None:
        self._text, self._mentions, self._context = text, mentions, context
        self._old_values = [mention.value for mention in dropped]
        self._old_halves = {m.value for m in dropped if m.kind in ("date", "time") and m.value}
        self._says_nothing_else = not content_words(claim(text, mentions))
        moves = any(self._direction(mention) for mention in mentions)
        self._looks_back = _LOOKS_BACK.search(text) is not None and not dropped
        self._corrects = bool(dropped or moves or self._looks_back or CORRECTION.search(text))
        self._objects = self._corrects or context.denies or bool(_OBJECTS.search(text))

    def claims(self, mention: Mention) -> list[Claim]:
        slots, found = self._context.slots, []
        for name, variable in slots.variables.items():
            value = self._value_for(mention, name, variable)
            if value is None or self._is_aside(mention, name):
                continue
            if (weight := self._weight(mention, name, value)) > 0:
                found.append(Claim(name, value, weight))
        return sorted(found, key=lambda claim: -claim.weight)

    def _is_aside(self, mention: Mention, name: str) -> bool:
        slots = self._context.slots
        if mention.kind == "code" and not mention.faint:
            return False
        is_open = name in slots.asked or self._context.held.get(name) is not None or mention.unit is not None
        return is_in_side_question(self._text, mention, slots.cues[name].description, is_open)

    def _value_for(self, mention: Mention, name: str, variable: Variable) -> Value:
        text, slots = self._text, self._context.slots
        held, cues = self._context.held.get(name), slots.cues[name]
        if name in mention.owners and not (mention.is_numeric and variable.options):
            return mention.owners[name]
        if mention.value is None:
            return None
        match mention.kind, variable.type:
            case "number" | "amount", "number" | "money":
                number = number_for(text, mention, variable, cues)
                direction = self._direction(mention) if isinstance(held, Decimal) else 0
                return held + direction * number if direction and number is not None else number
            case "number" | "amount", _ if name in mention.owners or mention.value in variable.options:
                is_exact = number_for(text, mention, variable, cues) is not None
                return mention.owners.get(name, mention.value) if is_exact else None
            case "date", "date":
                return date_for(text, mention, variable, cues, slots.now.date())
            case "time", "time":
                return time_for(text, mention, variable, cues, held)
            case "datetime", "date" | "time":
                return halves(mention.value)[variable.type == "time"]
            case "datetime", "datetime":
                return mention.value
            case "date", "datetime":
                day = date_for(text, mention, variable, cues, slots.now.date())
                return joined(day, halves(held)[1]) if day else None
            case "time", "datetime":
                day, clock = halves(held)
                question = (self._context.question or cues.question) if name in slots.asked else ""
                clock = time_for(text, mention, variable, cues, clock)
                return joined(day or day_in_question(question, slots.now), clock) if clock else None
        return None

    def _weight(self, mention: Mention, name: str, value: Value) -> float:
        context, slots = self._context, self._context.slots
        variable, held = slots.variables[name], context.held.get(name)
        near = surroundings(self._text, mention, self._mentions)
        is_count = mention.kind == "number"
        if self._direction(mention):
            near = Surroundings(near.before, re.sub(f"^(?:{_MORE[1]}|{_FEWER[1]})", "", near.after))
        cue = slots.cues[name].strength(near, is_count)
        if mention.unit:
            cue = self._span_cue(mention, name)
            near = Surroundings(near.before, "")
        if mention.out_of and slots.cues[name].top_mark is not None:
            cue = max(cue, 2.5)
        if mention.kind == "date" and slots.cues[name].is_the_other_end(near) and self._has_an_end_date():
            return 0
        priced = mention.kind == "amount"
        takes_money = variable.type == "money" or cue >= 1 or slots.cues[name].is_about_money
        has_no_rival = name in slots.missing and all(v.type != "money" for v in slots.variables.values())
        counts_something_else = is_count and near.has_unit and cue < 1
        if (priced and not takes_money and not has_no_rival) or (
            is_count and slots.cues[name].rules_out(near)
        ):
            return 0
        if (
            counts_something_else
            and slots.cues[name].has_role("@people")
            and is_in_question(self._text, mention)
            and not _SEATS.match(near.after)
        ):
            # “Can I bring 2 dogs?”
            return 0
        if context.taken_as and not self._stands_out(mention, name, near, context.taken_as):
            return 0
        speaks_for_itself = not is_count and not mention.faint
        fits = (
            isinstance(value, list)
            or value_error(variable, [value] if variable.type == "list" else value) is None
        )
        weight = cue + 0.5 * fits + 1.5 * (priced and variable.type == "money") - 0.4 * mention.faint
        weight += 0.3 * (name in mention.owners) - 0.8 * counts_something_else
        # “Invoice no. 482913” goes to an order number before a PIN of the same shape.
        weight -= 0.1 * (variable.secret and is_ordinary_at(self._text, mention.start, mention.end))
        if mention.kind == "date":
            weight += self._date_fit(mention, name, value)

        if name in slots.missing:
            stray = (
                counts_something_else
                and (mention.faint or variable.type == "money")
                and len(self._mentions) > 1
            )
            return 0 if stray else weight + 2
        if held is None:
            is_far_off = mention.kind == "date" and self._date_fit(mention, name, value) <= -1
            return weight + 1 if cue > 1.2 or (speaks_for_itself and not is_far_off) else 0
        if held in self._old_values or (variable.type == "datetime" and set(halves(held)) & self._old_halves):
            return weight + 4
        answers_barely = self._says_nothing_else and (not slots.missing or speaks_for_itself)
        is_requested = (
            mention.kind == "option" and slots.missing and _REQUESTS.search(self._text, 0, mention.start)
        )
        is_meant = self._objects or answers_barely or is_requested or name in slots.asked
        is_clear = not counts_something_else and (not mention.faint or self._corrects or answers_barely)
        if cue >= 2 or self._is_code(mention, name) or (is_meant and (cue > 1 or is_clear)):
            return (
                weight
                + 0.6
                + 0.5 * (name in context.shown or name in slots.asked)
                + 0.8 * self._corrects
                + _closeness(value, held)
                + self._looks_back * (1.2 + 0.1 * (name in slots.asked and slots.asked.index(name)))
            )
        return 0

    def _has_an_end_date(self) -> bool:
        slots = self._context.slots
        return any(slots.cues[n].has_role("@end") and v.type == "date" for n, v in slots.variables.items())

    def _span_cue(self, span: Mention, name: str) -> float:
        """A duration's cue: strong if the variable counts its unit, or its clause echoes the question."""
        cues = self._context.slots.cues[name]
        if span.unit == cues.unit:
            return 3
        before, after = clause_around(self._text, span)
        shared = set(content_words(f"{before} {after}")) & set(content_words(cues.description))
        is_a_stay = re.search(r"\b(?:for|here)\b|在这|来|待", before) or after.startswith(("了", " now"))
        is_meant = shared or (is_a_stay and not _WAITED.search(before[-14:]))
        return 2 if cues.unit and is_meant else 0

    def _date_fit(self, mention: Mention, name: str, value: str) -> float:
        """A score for how well the date's side of today suits its variable and its own clause."""
        slots = self._context.slots
        cues, said = slots.cues[name], direction_said(self._text, mention)
        is_long_ago = mention.readings and value < f"{slots.now.year - 5:04}"
        if cues.direction < 0:
            return -0.6 * said + 0.6 * bool(is_long_ago and cues.is_a_birth)
        is_a_birth = said < 0 and re.search(r"born|birth|dob|生", "".join(clause_around(self._text, mention)))
        has_a_home = any(slots.cues[other].direction < 0 for other in slots.variables)
        if is_long_ago or is_a_birth:
            return -9 if has_a_home or is_a_birth else -1
        return 0.1 * cues.has_role("@start") - 0.6 * (
            (said < 0 and has_a_home) or (cues.is_a_plan and value < f"{slots.now:%Y-%m-%d}")
        )

    def _direction(self, mention: Mention) -> int:
        if mention.kind in ("number", "amount"):
            before, after = self._text[: mention.start][-12:], self._text[mention.end :]
            for direction, (lead, trail) in ((-1, _FEWER), (1, _MORE)):
                if re.search(lead, before) or re.match(trail, after):
                    return direction
        return 0

    def _is_code(self, mention: Mention, name: str) -> bool:
        """Whether the mention is an unmistakable code of this variable, such as “W1002”."""
        typed = self._text[mention.start : mention.end]
        return name in mention.owners and not mention.faint and _CODE_LIKE.search(typed) is not None

    def _stands_out(self, mention: Mention, name: str, near: Surroundings, text_name: str) -> bool:
        """Whether a value inside another variable's free text has a clear cue of its own."""
        slots, is_count = self._context.slots, mention.kind == "number"
        own, rival = (slots.cues[n].strength(near, is_count, strictly=True) for n in (name, text_name))
        if name not in slots.missing and mention.kind != "code" and not self._looks_back:
            return False
        if own > max(rival, 1.2):
            return True
        if is_count or mention.faint or rival > 1.2 or not content_words(claim(self._text, [mention])):
            return False
        return mention.kind in ("amount", "flag") or self._is_code(mention, name) or near.is_bare


def _closeness(value: Value, held: Value) -> float:
    """A bonus for a number of about the size of the old one, as a correction usually is."""
    if isinstance(value, Decimal) and isinstance(held, Decimal) and value > 0 and held > 0:
        return 0.3 * float(min(value, held) / max(value, held))
    return 0
