"""Words the values of one message: answers, volunteered facts, picks and corrections."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal

from designer.text.normalize import words
from designer.values import Value, show
from simulator import kernel
from simulator.batches.contradictions import agrees
from simulator.batches.wording.keyboard import verbatim
from simulator.batches.wording.subjects import Subject
from simulator.batches.wording.value_forms import date_forms, money_forms, number_forms, time_forms
from simulator.batches.wording.voice import Voice
from simulator.kernel import ConversationState, Program

_SYNONYM_SHARE = 0.3
_POSITION_SHARE = 0.3
# Nobody types out an item that is longer than this, if a part of it will do.
_LONGEST_COPIED = 24
_MOST_ITEMS_COMPARED = 50
# In a row of values, nobody could tell what these are without a word of their own.
_NEVER_BARE = ("boolean", "account", "count", "number")
_DATE, _TIME = re.compile(r"\d{4}-\d\d-\d\d"), re.compile(r"\d\d:\d\d(?::00)?")
# “on tomorrow”, “the the 8th one”
_STRAY_WORD = re.compile(r"\b(?:on (?=today|tomorrow|yesterday|the day after|this )|the (?=the |this ))")
_ONE_CLAUSE = re.compile(r"([^,.!?]+?)((?: please)?\??)")
_HAS_A_SUBJECT = re.compile(r"(?:I|my|the|it|we|this|there)\b|[^ -~]")
_ENDS_IN_A_LINK = re.compile(r".* (?:to|from|in|with|by|at|on|for)")


class Facts:
    def __init__(
        self,
        program: Program,
        subjects: Mapping[str, Subject],
        moment: ConversationState,
        values: dict[str, Value],
        voice: Voice,
    ) -> None:
        self._program, self._subjects, self._moment = program, subjects, moment
        self._values, self._voice, self._language = values, voice, program.design.language
        self._asked = kernel.still_to_collect(program, moment)

    @property
    def replace_something(self) -> bool:
        return any(self._replaced(name) is not None for name in self._values)

    def answer(self) -> str:
        voice, names = self._voice, list(self._values)
        if names == self._asked[:1] and len(self._asked) == 1:
            return self._lone_answer(names[0])
        families = {self._subjects[name].family for name in names}
        is_plain = all(self._subjects[name].kind not in _NEVER_BARE for name in names)
        if names == self._asked and len(families) == len(names) and is_plain and voice.chance(0.3):
            return voice.join([self._value(name) for name in names], "comma")
        phrases, clauses = self._parts()
        return self._together([*clauses, phrases])

    def with_request(self, request: str) -> str:
        voice, (phrases, clauses) = self._voice, self._parts()
        if phrases and not voice.is_chinese and (one_clause := _ONE_CLAUSE.fullmatch(request)):
            request = f"{one_clause[1]} {phrases}{one_clause[2]}"
        elif phrases:
            request = voice.join([request, phrases], "comma")
        introduces = any(self._subjects[name].kind == "self" for name in self._values)
        if introduces and voice.chance(0.5):
            return voice.join([self._together(clauses), request], "stop")
        return voice.join([request, self._together(clauses)], "stop")

    def correction(self) -> str:
        voice, (name, *others) = self._voice, self._values
        subject, old = self._subjects[name], self._replaced(name)
        if others or subject.kind in ("boolean", "account"):
            clauses = self._together([self._clause(each) for each in self._values])
            return voice.say("correction.clause", x=clauses)
        if old is not None and not isinstance(old, dict | list) and voice.chance(0.2):
            return voice.say("correction.old", v=self._value(name), x=self._written(name, old))
        # Among other free text, nothing says what a bare word is meant to replace.
        needs_a_cue = self._has_rival(name) or subject.kind in (
            "self",
            "name",
            "own",
            "title",
            "number",
            "count",
        )
        if not needs_a_cue and voice.chance(0.8):
            return voice.say("correction", v=self._value(name))
        if subject.role or _ENDS_IN_A_LINK.fullmatch(subject.noun) or voice.chance(0.4):
            return voice.say("correction.clause", x=self._clause(name))
        return voice.say("correction.named", n=subject.noun, v=self._value(name))

    def _together(self, parts: list[str]) -> str:
        """A fragment such as “born 3 May” follows a comma, and never an “and”."""
        text = ""
        for part in filter(None, parts):
            text = self._voice.join([text, part], "joint" if _HAS_A_SUBJECT.match(part) else "comma")
        return text

    def _replaced(self, name: str) -> Value:
        old = self._moment.variables.get(name)
        return None if name in self._asked or old is None or agrees(old, self._values[name]) else old

    def _lone_answer(self, name: str) -> str:
        voice, subject, value = self._voice, self._subjects[name], self._values[name]
        if subject.kind == "account":
            return verbatim(show(value))
        if isinstance(value, bool):
            consent = ".consent" if self._program.nodes[self._moment.state].collects_consent else ""
            return voice.say(("affirm" if value else "deny") + consent)
        if self._is_picked(name):
            return self._only_item(name) or voice.say("picking", v=self._value(name))
        # A synonym may be a word of any kind, such as “collect”, so it fits into no sentence.
        synonyms = self._program.design.variables[name].synonyms.get(show(value))
        if synonyms and voice.chance(_SYNONYM_SHARE):
            return voice.say("label.other", x=voice.pick(synonyms))
        if voice.chance(0.4):
            return (voice.chance(0.4) and self._phrase(name)) or self._clause(name)
        return voice.say("alone.wish" if subject.is_a_wish else "alone", v=self._value(name))

    def _parts(self) -> tuple[str, list[str]]:
        """Some values in one run, such as “from Leeds to York on Friday”, and the rest as clauses."""
        voice, subjects = self._voice, self._subjects
        names = voice.shuffled(list(self._values)) if voice.chance(0.25) else list(self._values)
        names.sort(key=lambda name: (subjects[name].kind != "self", subjects[name].kind == "account"))
        phrases = {name: self._phrase(name) for name in names} if voice.chance(0.65) else {}
        in_order = sorted(filter(phrases.get, names), key=lambda name: subjects[name].role == "end")
        run = voice.join([phrases[name] for name in in_order], "space") if in_order else ""
        return run, [self._clause(name) for name in names if not phrases.get(name)]

    def _has_rival(self, name: str) -> bool:
        family = self._subjects[name].family
        return any(other != name and each.family == family for other, each in self._subjects.items())

    def _key(self, name: str, style: str) -> str:
        """The key of the phrases that tell this value from its rivals, or "" if only its name does."""
        subject, has_rival = self._subjects[name], self._has_rival(name)
        is_obvious = not has_rival or (self._asked == [name] and len(self._values) == 1)
        keys = [f"{subject.kind}.{subject.role}.{style}"] if has_rival or subject.kind == "place" else []
        if is_obvious or subject.kind in ("own", "count", "account"):
            keys.append(f"{subject.kind}.{style}")
        if subject.kind in ("date", "time", "wish") and not subject.is_a_wish:
            return ""
        return next((key for key in keys if key in self._voice.phrases), "")

    def _phrase(self, name: str) -> str:
        key = self._key(name, "phrase")
        return self._framed(key, name) if key else ""

    def _clause(self, name: str) -> str:
        subject, value = self._subjects[name], self._values[name]
        if isinstance(value, bool):
            return self._voice.say(f"{show(value)}.clause", n=subject.noun)
        if _ENDS_IN_A_LINK.fullmatch(subject.noun):
            return self._framed("named.link", name)
        return self._framed(self._key(name, "clause") or self._key(name, "phrase") or "named", name)

    def _framed(self, key: str, name: str) -> str:
        voice, subject, value = self._voice, self._subjects[name], self._values[name]
        if key.startswith("count") and isinstance(value, Decimal):
            one = "person" if subject.unit == "people" else subject.unit.removesuffix("s")
            count = voice.pick(number_forms(value, self._language, before_a_unit=True))
            return voice.say(key, v=verbatim(count), n=one if value == 1 else subject.unit)
        return _STRAY_WORD.sub("", voice.say(key, v=self._value(name), n=subject.noun))

    def _value(self, name: str) -> str:
        value = self._values[name]
        items = value if isinstance(value, list) else [value]
        return self._voice.join([self._written(name, item) for item in items], "and")

    def _written(self, name: str, value: Value) -> str:
        voice, variable, subject = self._voice, self._program.variables[name], self._subjects[name]
        if name in self._program.item_lists and (self._is_picked(name) or isinstance(value, dict)):
            return self._item(name, value)
        if variable.options or name in self._program.item_lists:
            return self._day_or_time(value) or show(value)
        if isinstance(value, Decimal):
            if variable.type == "money":
                return verbatim(voice.pick(money_forms(value, self._language, subject.asked_as)))
            return verbatim(voice.pick(number_forms(value, self._language)))
        is_text = variable.type in ("text", "list")
        return (not is_text and self._day_or_time(value, subject.kind == "birth")) or verbatim(show(value))

    def _day_or_time(self, value: Value, is_birth: bool = False) -> str:
        """Empty if the value is neither."""
        voice, text, today = self._voice, show(value), date.fromisoformat(self._moment.now[:10])
        with suppress(ValueError):
            if _TIME.fullmatch(text):
                return voice.pick(time_forms(time.fromisoformat(text), self._language))
            if _DATE.match(text):
                when = datetime.fromisoformat(text)
                day = voice.pick(date_forms(when.date(), today, self._language, is_birth))
                if _DATE.fullmatch(text):
                    return day
                hour = voice.pick(time_forms(when.time(), self._language))
                return f"{day} {hour}" if voice.is_chinese else f"{day} at {hour}"  # not shown
        return ""

    def _is_picked(self, name: str) -> bool:
        return name in self._program.item_lists and self._program.variables[name].type in ("record", "list")

    def _listed(self, name: str) -> list[Value]:
        """The items that the customer has before its eyes."""
        return kernel.items_listed(self._program, self._moment, name) if self._asked[:1] == [name] else []

    def _only_item(self, name: str) -> str:
        return (
            self._voice.say("only_item") if len(self._listed(name)) == 1 and self._voice.chance(0.4) else ""
        )

    def _item(self, name: str, item: Value) -> str:
        program, moment, voice = self._program, self._moment, self._voice
        context, listed = kernel.Context(program, moment, explain=False), self._listed(name)
        offered = kernel.items_on_offer(program, moment, name)
        text = context.item_text(name, item)
        others = [context.item_text(name, each) for each in offered[:_MOST_ITEMS_COMPARED] if each != item]
        if item in listed and len(listed) > 1 and (text in others or voice.chance(_POSITION_SHARE)):
            return self._position(listed.index(item), len(offered) == len(listed) and item == listed[-1])
        shown = kernel.shown_values(program, moment, name, item)
        if len(shown) == 1 and (when := self._day_or_time(shown[0])):
            return when
        parts = self._telling_parts(name, shown, offered, item, " ".join(others).lower())
        if (
            parts
            and len(offered) <= _MOST_ITEMS_COMPARED
            and (len(text) > _LONGEST_COPIED or voice.chance(0.6))
        ):
            return voice.pick(parts)
        return verbatim(text)

    def _position(self, index: int, is_last: bool) -> str:
        voice, ordinals = self._voice, self._voice.phrases["ordinals"]
        if is_last and voice.chance(0.4):
            return voice.say("last") if voice.is_chinese else voice.say("position", v=voice.say("last"))
        if index >= len(ordinals) or voice.chance(0.15):
            return voice.say("numbered", v=str(index + 1))
        return voice.say("position", v=ordinals[index])

    def _telling_parts(
        self, name: str, shown: list[Value], offered: list[Value], item: Value, others: str
    ) -> list[str]:
        """Ways to name an item by something that no other item shows."""
        voice, parts = self._voice, []
        rivals = (each for each in offered[:_MOST_ITEMS_COMPARED] if each != item)
        taken = [
            cell for each in rivals for cell in kernel.shown_values(self._program, self._moment, name, each)
        ]
        for cell in shown:
            if not isinstance(cell, str) or not cell or cell in taken:
                continue
            if when := self._day_or_time(cell):
                parts.append(
                    _STRAY_WORD.sub("", voice.say("item.date", v=when)) if _DATE.match(cell) else when
                )
            elif cell.lower() not in others:
                is_code = any(map(str.isdigit, cell)) and " " not in cell
                is_whole = len(shown) == 1 or is_code
                parts.append(verbatim(cell) if is_whole else voice.say("item.part", v=verbatim(cell)))
                parts += parts[-1:] if is_code else []
                own = [
                    word
                    for word in words(cell.lower())
                    if len(word) > 3 and word.isalpha() and word not in others
                ]
                parts += [voice.say("item.word", v=own[-1])] if own and " " in cell else []
        return parts
