"""The values that a message carries."""

import re
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from designer.likeness.wording import fold, name_as_words, narrow
from designer.model import Variable
from designer.values import Value, show
from simulator.kernel.moment import Moment
from simulator.kernel.program import Program
from simulator.language.assigning import assign
from simulator.language.cues import Cues
from simulator.language.mentions import CLAIMED, claim
from simulator.language.opposites import opposites, plain_answer
from simulator.language.patterns import near_miss
from simulator.language.spans import span_in_its_unit
from simulator.language.spotting import Form, spot
from simulator.language.stock import read_stock, whole_meaning
from simulator.language.weighing import Situation

_LIST_LEAD = re.compile(
    r"^(?:(?:i|we)(?:'d| would|'ll| will)? (?:like|want|need|have|take) |我们?(?:想要|需要|要))",
    re.IGNORECASE,
)
_LIST_JOINT = re.compile(r"[,;，；、\n]|\band\b|&|以及|还有|和", re.IGNORECASE)
_ADDRESS = re.compile("address|地址|住址", re.IGNORECASE)
_ADDRESS_LEAD = re.compile(
    r"^(?:(?:i|we) live (?:at|in|on)\s|(?:my|our|the) address is\s"
    r"|(?:我们?家?住(?:在|(?!在))|我家在|(?:我的)?(?:收货)?[地住]址是|[寄送]到)[:：]?)\s*(?=\S)",
    re.IGNORECASE,
)
_NONE = re.compile(r"(?:none|nobody|no one|nothing|nil|没有|一个[也都]没有|无)\W*")
_TO_END_OF_CLAUSE = r"([^,;!?]+?)(?:[,;!]|\.(?!\w)| and | but |$)"


def is_free_text(variable: Variable) -> bool:
    return variable.type == "text" and not variable.pattern


class ValueReader:
    def __init__(self, program: Program) -> None:
        self._program = program

    @cached_property
    def _cues(self) -> dict[str, Cues]:
        return {name: Cues(self._program.design, name) for name in self._program.collected}

    def form(self, moment: Moment) -> Form:
        program, state = self._program, self._program.nodes[moment.state].state
        here = [name for name in state.collect if name in program.collected] if state.kind == "ask" else []
        missing = [name for name in here if moment.variables.get(name) is None]
        asked = list(dict.fromkeys([*missing, *here]))
        names = dict.fromkeys(
            [*asked, *(name for name in program.design.variables if name in program.collected)]
        )
        variables = {name: program.design.variables[name] for name in names}
        return Form(variables, self._cues, asked, missing, datetime.fromisoformat(moment.now))

    def read(
        self, text: str, form: Form, moment: Moment, answer: str | None, is_reply: bool
    ) -> dict[str, Value]:
        """`answer` is the yes or no in the message; `is_reply` is false if it leaves the question behind."""
        if not form.variables or not text:
            return {}
        say = self._program.nodes[moment.state].state.say
        shown = frozenset(re.findall(r"\w+", " ".join(re.findall(r"\{[^}]*\}", say))))
        situation = Situation(form, moment.variables | moment.partial, shown, answer == "deny")
        mentions, named = spot(text, form), _named_texts(text, form, moment)
        values, used = assign(fold(text), mentions, situation)
        values = named | values
        if not form.missing:
            return values
        name = form.missing[0]
        variable = form.variables[name]
        if is_reply and is_free_text(variable) and not (variable.options and name in values):
            cued, _ = assign(fold(text), mentions, replace(situation, taken_as=name))
            cued = {n: value for n, value in named.items() if n in form.missing} | cued
            # A sentence of free text is not also a correction of what was settled before.
            return {n: value for n, value in cued.items() if moment.variables.get(n) is None} | {
                name: _bare(text, name, variable)
            }
        if variable.type == "number" and (span := span_in_its_unit(fold(text), mentions, name, variable)):
            values[name] = span
        if name not in values:
            is_none = variable.type in ("number", "money") and _NONE.fullmatch(fold(text))
            value = Decimal(0) if is_none else _yes_or_no(variable, answer)
            if value is None and is_reply and variable.pattern:
                value = near_miss(claim(narrow(text), used))
                value = [value] if value and variable.type == "list" else value
            elif (
                value is None and is_reply and variable.type == "list" and not variable.options and not values
            ):
                value = None if read_stock(text).whole else _items(text)
            if value is not None:
                values[name] = value
        return values


def without_values(text: str, form: Form) -> str:
    """The message less its numbers, dates and codes, which no example of an intent is likely to share."""
    mentions = spot(text, form) if form.variables else []
    return claim(text, [m for m in mentions if m.kind not in ("option", "flag")]).replace(CLAIMED, " ")


def _yes_or_no(variable: Variable, answer: str | None) -> Value:
    if answer is None:
        return None
    if variable.type == "boolean":
        return answer == "affirm"
    if variable.type == "list":
        return None
    options = {show(option): option for option in variable.options}
    if pair := opposites(list(options)):
        return options.get(pair.label_for(answer) or "")
    # Among reasons, “too expensive” is no answer to a yes/no question; beside “accept”, “decline” is.
    has_both = {"affirm", "deny"} <= set(map(whole_meaning, options))
    meaning = whole_meaning if has_both else plain_answer
    agreeing = [option for label, option in options.items() if meaning(label) == answer]
    return agreeing[0] if len(agreeing) == 1 else None


def _bare(text: str, name: str, variable: Variable) -> str:
    """An address without the words that lead up to it. Any other free text is kept whole."""
    return _ADDRESS_LEAD.sub("", text) if _ADDRESS.search(f"{name} {variable.label}") else text


def _items(text: str) -> list[str] | None:
    listed = re.sub(r",? please\W*$", "", _LIST_LEAD.sub("", text), flags=re.IGNORECASE)
    return [item for part in _LIST_JOINT.split(listed) if (item := part.strip(" .。!！"))] or None


def _named_texts(text: str, form: Form, moment: Moment) -> dict[str, Value]:
    """Free text that is introduced by its variable's name: “my name is Ada”, “地址是人民路8号”."""
    found = {}
    for name, variable in form.variables.items():
        if is_free_text(variable) and not variable.options:
            titles = "|".join(
                re.escape(fold(title)) for title in (variable.label, name_as_words(name)) if title
            )
            # “The address is wrong” must not replace the address.
            links = (  # not shown
                " is |: ?|是|叫"
                if moment.variables.get(name) is None
                else " should be | to |: ?|改[成为]|应该是"
            )
            introduced = rf"(?<![a-z])(?:{titles})(?:{links}){_TO_END_OF_CLAUSE}"
            match = re.search(introduced, fold(text)) if titles else None
            if match and match[1].strip() and not read_stock(match[1]).intent:
                found[name] = text[match.start(1) : match.end(1)].strip()
    return found
