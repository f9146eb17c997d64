"""Slot filling: the values that a message gives to variables, typed and free text together."""

import re
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from difflib import SequenceMatcher
from functools import cached_property

from designer.model import Design, Variable
from designer.text.encoder import Encoder
from designer.text.folding import fold, narrow
from designer.text.memo import Recent, memoised
from designer.text.negation import CORRECTION
from designer.values import Value, show
from simulator.kernel import ConversationState, Program, as_when_asked
from simulator.nlu.builtin_intents import read_builtin, whole_meaning
from simulator.nlu.counter_offers import question_put
from simulator.nlu.entities.assign import assign
from simulator.nlu.entities.cues import Cues
from simulator.nlu.entities.extract import Slots, extract_mentions, scope_for
from simulator.nlu.entities.free_text.candidates import Utterance
from simulator.nlu.entities.free_text.descriptions import (
    introduced_account,
    is_an_account,
    takes_something_back,
)
from simulator.nlu.entities.free_text.features import Setting
from simulator.nlu.entities.free_text.fields import TextField
from simulator.nlu.entities.free_text.reader import WORTH_ASKING, WORTH_ASKING_ALONE, Found, TextReader
from simulator.nlu.entities.free_text.surface_patterns import AROUND_AN_ANSWER
from simulator.nlu.entities.options_by_embedding import option_by_sense
from simulator.nlu.entities.patterns import near_miss
from simulator.nlu.entities.picks.descriptions import without_pronouns
from simulator.nlu.entities.picks.reader import PickReader, spans
from simulator.nlu.entities.score import SlotContext
from simulator.nlu.entities.span import CLAIMED, Mention, claim
from simulator.nlu.entities.vocabulary import Vocabulary
from simulator.nlu.task_scope import settled_variables, variables_in_scope
from simulator.nlu.yes_no_labels import opposites, plain_answer

_LIST_LEAD = re.compile(
    r"^(?:(?:i|we)(?:'d| would|'ll| will)? (?:like|want|need|have|take) |我们?(?:想要|需要|要))",
    re.IGNORECASE,
)
_LIST_JOINT = re.compile(r"[,;，；、\n]|\band\b|&|以及|还有|和", re.IGNORECASE)
_NONE = re.compile(r"(?:none|nobody|no one|nothing|nil|没有|一个[也都]没有|无)\W*")
_A_CODE = re.compile(r"#?(?=.*\d)(?!\d+(?:[ap]m|st|nd|rd|th)$)[a-z\d]+(?:[-_][a-z\d]+)*")
_RESTATES = re.compile(r"\b(?:it'?s|it is|i meant?|should be|make (?:it|that)) $")
_GIVES_A_NAME = re.compile(r"(?:\b(?:is|be|meant?|to|call me)|'s) $|[叫是成为]$")
# “几公斤” asks, though nothing marks it as a question.
_ASKS_IN_CHINESE = re.compile(r"(?<![十好])几(?![乎何内])\w|多[少久重长远]|什么|怎么|吗\W*$")
# What a question counts is no name.
_COUNTED = re.compile("(?:几|多少)个?$")
_MOST_WORDS_INSISTED_ON = 4
_ALIKE = 0.6


@dataclass(frozen=True)
class ValueReading:
    values: dict[str, Value] = field(default_factory=dict)
    unsure: dict[str, Value] = field(default_factory=dict)
    # The message less the names and places that it gave.
    rest: str | None = None
    # The words that gave values, or were set aside.
    used: list[Mention] = field(default_factory=list)


class ValueReader:
    def __init__(self, program: Program, encoder: Encoder | None) -> None:
        self._program, self._encoder = program, encoder
        self._texts = TextReader(program.design, encoder)
        self._picks = PickReader(program)
        self._texts_found = Recent[list[Found]]()

    def with_examples_of(self, design: Design) -> "ValueReader":
        """The reader of a design that differs only in its intents' examples. It shares all else."""
        other = copy(self)
        other._variables, other._vocabulary = self._variables, Vocabulary(design, self._texts.fields)
        other._cues = {n: Cues(design, n) if cues.intent_examples else cues for n, cues in self._cues.items()}
        return other

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._program.design, self._texts.fields)

    @cached_property
    def _cues(self) -> dict[str, Cues]:
        return {name: Cues(self._program.design, name) for name in self._program.collected}

    @cached_property
    def _variables(self) -> dict[str, Variable]:
        """To all but the `PickReader`, a variable with a list is a record, which no words give."""
        picked = {"type": "record", "options": [], "pattern": ""}
        return {
            name: variable.model_copy(update=picked) if name in self._program.item_lists else variable
            for name, variable in self._program.design.variables.items()
            if name in self._program.collected
        }

    @cached_property
    def _unmistakable(self) -> frozenset[str]:
        """The variables whose values cannot be another's by chance: items, and codes with letters."""
        patterns = {name: re.sub(r"\\.", "", each.pattern) for name, each in self._variables.items()}
        coded = (name for name, pattern in patterns.items() if re.search("[A-Za-z@]", pattern))
        return frozenset([*self._program.item_lists, *coded])

    def slots_at(self, moment: ConversationState, requested: Collection[str] = ()) -> Slots:
        """With `requested` tasks, the slots for the words that request them, which answer no question."""
        program = self._program
        scope = variables_in_scope(program, moment, requested)
        here = [] if requested else program.nodes[moment.state].asks_for
        missing = [name for name in here if moment.asks_again or moment.variables.get(name) is None]
        asked = list(dict.fromkeys([*missing, *here]))
        settled = (settled_variables(program, moment) & scope).difference(asked, self._unmistakable)
        others = (name for name in self._variables if name in scope and name not in settled)
        return Slots(
            {name: self._variables[name] for name in [*asked, *others]},
            self._cues,
            asked,
            missing,
            datetime.fromisoformat(moment.now),
            moment.variables,
            {name: variable for name, variable in self._variables.items() if name in settled},
            self._vocabulary,
        )

    def account_asked_for(self, slots: Slots) -> TextField | None:
        wanted = self._text_asked_for(slots)
        return wanted if wanted and wanted.kind == "account" else None

    def for_texts(self, text: str, slots: Slots, moment: ConversationState) -> tuple[Utterance, Setting]:
        fields = [each for each in self._texts.fields.values() if each.name in slots.variables]
        shown, topic = self._shown(moment), self._vocabulary.topic_words
        return Utterance(text, extract_mentions(text, slots)), Setting(
            fields, slots.asked, slots.missing, moment.variables, shown, topic
        )

    def read(
        self, text: str, slots: Slots, moment: ConversationState, answer: str | None, is_reply: bool
    ) -> ValueReading:
        """The values in a message.

        `answer` is its yes or no; `is_reply` is false if it changes the subject.
        """
        moment, folded = as_when_asked(self._program, moment), fold(text)
        named = {name: each for name, each in slots.settled.items() if self._cues[name].is_named_in(folded)}
        slots = replace(slots, variables=slots.variables | named)
        reading = self._with_picks(text, slots, moment, answer, is_reply)
        if not reading.values and (restated := self._restated_text(text, slots, moment)):
            return ValueReading(restated)
        if reading.values or not slots.settled or not takes_something_back(text):
            return reading
        # “Sorry, I meant Maria Lopes” names no variable, but is much like the value that it corrects.
        asking = replace(slots, variables=slots.settled, asked=[*slots.settled], missing=[*slots.settled])
        cleared = moment.copy()
        cleared.variables.update(dict.fromkeys(slots.settled))
        again = self._plain_values(text, asking, cleared, None, True)
        alike = {n: v for n, v in again.values.items() if _is_alike(v, moment.variables[n])}
        return replace(reading, values=alike) if alike else reading

    def _restated_text(self, text: str, slots: Slots, moment: ConversationState) -> dict[str, Value]:
        """The new name or place in “no, my name is Ada” or “it's Lima actually”, read as if asked for."""
        folded = fold(text)
        if self._text_asked_for(slots) or not (takes_something_back(text) or CORRECTION.search(folded)):
            return {}
        fields = (each for each in self._texts.fields.values() if each.kind != "account")
        held = [f.name for f in fields if f.name in slots.variables and slots.earlier.get(f.name) is not None]
        named = [name for name in held if self._cues[name].is_named_in(folded)]
        if len(meant := named or held) != 1:
            return {}
        [name], cleared = meant, moment.copy()
        cleared.variables[name] = None
        asking = replace(slots, asked=meant, missing=meant, earlier=cleared.variables)
        for found in self._found_texts(text, asking, cleared):
            is_led_to = (_GIVES_A_NAME if named else _RESTATES).search(folded[: found.start])
            if found.name == name and found.is_sure and is_led_to and (named or found.value[0].isupper()):
                return {name: self._spelled(found)}
        return {}

    def without_any_value(self, text: str, moment: ConversationState) -> str:
        """The message less what could be any task's number, date, code or item. It keeps its length."""
        slots = replace(self.slots_at(moment), variables=self._variables)
        candidates = self._picks.candidates(text, slots, moment)
        named = [p for each in candidates for p in each.pointers if p.kind in ("name", "position", "extreme")]
        items = spans([*named, *(p for each in candidates for p in each.own if p.kind == "word")])
        return without_values(claim(text, items).replace(CLAIMED, " "), slots)

    def _with_picks(
        self, text: str, slots: Slots, moment: ConversationState, answer: str | None, is_reply: bool
    ) -> ValueReading:
        is_an_account = is_reply and self.account_asked_for(slots) and not takes_something_back(text)
        if is_an_account or self._program.item_lists.keys().isdisjoint(slots.variables):
            return self._plain_values(text, slots, moment, answer, is_reply)
        candidates = self._picks.candidates(text, slots, moment)
        own = [span for each in candidates for span in spans(each.own)]
        plain = self._plain_values(_without_picks(text, own), slots, moment, answer, is_reply)
        picks, picked = self._picks.values(text, candidates, plain.used, plain.values, slots, moment)
        if not picks:
            return plain
        # What picks an item is no attempt at the answer either.
        if is_reply and self.account_asked_for(slots):
            plain = self._plain_values(_without_picks(text, picked), slots, moment, answer)
        elif any(span not in own for span in picked):
            plain = self._plain_values(_without_picks(text, [*own, *picked]), slots, moment, answer, is_reply)
        used = [*plain.used, *picked]
        return ValueReading(plain.values | picks, plain.unsure, claim(text, used).replace(CLAIMED, " "), used)

    def _plain_values(
        self,
        text: str,
        slots: Slots,
        moment: ConversationState,
        answer: str | None = None,
        is_reply: bool = False,
    ) -> ValueReading:
        if not slots.variables or not text:
            return ValueReading()
        found = self._found_texts(text, slots if is_reply else replace(slots, asked=[], missing=[]), moment)
        sure = [each for each in found if each.is_sure]
        named = [Mention(each.start, each.end, "code") for each in sure]
        rest = claim(text, named)
        mentions = extract_mentions(rest, slots)
        held, question = (
            moment.variables | moment.partial,
            question_put(self._program, moment) if mentions else "",
        )
        context = SlotContext(slots, held, self._shown(moment), answer == "deny", question=question)
        values, used = assign(fold(rest), mentions, context)
        values |= self._introduced_accounts(text, slots, moment)
        values |= {each.name: self._spelled(each) for each in sure}

        account = self.account_asked_for(slots) if is_reply else None
        corrects = any(moment.variables.get(name) not in (None, value) for name, value in values.items())
        if account and not (corrects and takes_something_back(text)) and is_an_account(text, account):
            cued, _ = assign(fold(rest), mentions, replace(context, taken_as=account.name))
            cued |= {each.name: self._spelled(each) for each in sure if each.name in slots.missing}
            # An account is not also a correction of what was settled before.
            return ValueReading(
                {n: v for n, v in cued.items() if moment.variables.get(n) is None} | {account.name: text}
            )

        if slots.missing and (name := slots.missing[0]) not in values:
            plain = self._plain_answer(text, claim(narrow(rest), used), name, answer, is_reply, bool(values))
            values |= {} if plain is None else {name: plain}
        unsure = self._doubtful(text, found, slots, moment) if is_reply else {}
        if is_reply and self._encoder:
            self._add_options_by_sense(claim(fold(rest), used), slots, moment, values, unsure)
        unsure = {name: value for name, value in unsure.items() if name not in values}
        return ValueReading(values, unsure, rest.replace(CLAIMED, " ") if sure else None, [*named, *used])

    def _text_asked_for(self, slots: Slots) -> TextField | None:
        return self._texts.fields.get(slots.missing[0]) if slots.missing else None

    def _spelled(self, found: Found) -> str:
        """The value as an example spells it, so that “sam sample” passes a test for “Sam Sample”."""
        examples = () if found.name in self._program.secrets else self._texts.fields[found.name].examples
        spellings = [example for example in examples if fold(example) == fold(found.value)]
        return found.value if found.value in spellings or not spellings else spellings[0]

    def _shown(self, moment: ConversationState) -> frozenset[str]:
        return _read_out_in(self._program.nodes[moment.state].state.say).union(moment.proposal or ())

    def _found_texts(self, text: str, slots: Slots, moment: ConversationState) -> list[Found]:
        if all(each.kind == "account" or n not in slots.variables for n, each in self._texts.fields.items()):
            return []
        wanted = self._text_asked_for(slots)
        if wanted and fold(text) in map(fold, wanted.examples):
            return [Found(wanted.name, text, 0, len(text), 1)]
        if read_builtin(text).whole:
            return []
        if wanted and wanted.name in self._program.secrets and re.fullmatch("[!-~]+", narrow(text)):
            # Every character of a password counts.
            return [Found(wanted.name, text, 0, len(text), 1)]
        plain = AROUND_AN_ANSWER.fullmatch(fold(text)) if wanted and wanted.kind == "code" else None
        if wanted and plain and _A_CODE.fullmatch(plain["answer"]) and len(slots.missing) == 1:
            start, end = plain.span("answer")
            return [Found(wanted.name, text[start:end], start, end, 1)]
        names = (name for name in self._texts.fields if name in slots.variables)
        held = repr([moment.variables.get(name) for name in names])
        key = text, scope_for(text, slots), held, self._shown(moment), self._vocabulary.topic_words
        found = self._texts_found.get(key, lambda: self._texts.read(*self.for_texts(text, slots, moment)))
        return [each for each in found if not _COUNTED.search(text, 0, each.start)]

    def _introduced_accounts(self, text: str, slots: Slots, moment: ConversationState) -> dict[str, Value]:
        fields = (each for each in self._texts.fields.values() if each.name in slots.variables)
        accounts = (each for each in fields if each.kind == "account")
        unset = (each for each in accounts if moment.variables.get(each.name) is None)
        return {each.name: given for each in unset if (given := introduced_account(text, each))}

    def _doubtful(
        self, text: str, found: list[Found], slots: Slots, moment: ConversationState
    ) -> dict[str, Value]:
        taken = [each for each in found if each.is_sure]
        likely = [
            each
            for each in found
            if each.name in slots.missing
            and not _ASKS_IN_CHINESE.search(each.value)
            and each.probability >= (WORTH_ASKING_ALONE if each.value == text.rstrip(".。") else WORTH_ASKING)
            and not any(sure.start < each.end and each.start < sure.end for sure in taken)
        ]
        likeliest = max(likely, key=lambda each: each.probability, default=None)
        if likeliest:
            return {likeliest.name: likeliest.value}
        wanted = self._text_asked_for(slots)
        is_bare = len(text.split()) <= _MOST_WORDS_INSISTED_ON and not re.search("[?？]", text)
        is_bare &= not _ASKS_IN_CHINESE.search(text)
        # Someone who is asked again and gives a word or two may well mean them, however odd they are.
        if (
            wanted
            and wanted.kind != "account"
            and moment.misses
            and is_bare
            and not read_builtin(text).intent
        ):
            return {wanted.name: text.rstrip(".。")}
        return {}

    def _plain_answer(
        self, text: str, unclaimed: str, name: str, answer: str | None, is_reply: bool, gave_others: bool
    ) -> Value:
        """What the message gives to the variable being asked for, though it mentions no value."""
        variable, text_field = self._variables[name], self._texts.fields.get(name)
        if text_field:
            return text if is_reply and text_field.takes_a_no and whole_meaning(text) == "deny" else None
        if variable.type in ("number", "money") and _NONE.fullmatch(fold(text)):
            return Decimal(0)
        value = _yes_or_no(variable, answer)
        if value is not None or not is_reply:
            return value
        if variable.pattern:
            value = near_miss(unclaimed)
            return [value] if value and variable.type == "list" else value
        if variable.type == "list" and not variable.options and not gave_others:
            return _items(text)
        return None

    def _add_options_by_sense(
        self,
        unclaimed: str,
        slots: Slots,
        moment: ConversationState,
        values: dict[str, Value],
        unsure: dict[str, Value],
    ) -> None:
        for name, variable in slots.variables.items():
            is_open = variable.type == "choice" and name not in values and moment.variables.get(name) is None
            if is_open and self._encoder:
                option, is_sure = option_by_sense(
                    unclaimed, variable, self._cues[name].description, name in slots.missing, self._encoder
                )
                (values if is_sure else unsure).update({} if option is None else {name: option})


def without_values(text: str, slots: Slots) -> str:
    """The message less its numbers, dates and codes, which no example of an intent is likely to share."""
    mentions = extract_mentions(text, slots) if slots.variables else []
    return claim(text, [m for m in mentions if m.kind not in ("option", "flag")]).replace(CLAIMED, " ")


@memoised
def _read_out_in(say: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(re.findall(r"\{[^}]*\}", say))))


def _without_picks(text: str, picks: list[Mention]) -> str:
    """The text with a clause break in place of each pick. Every other character keeps its place."""
    return re.sub(f"{CLAIMED}+", lambda gap: ",".rjust(len(gap[0])), claim(without_pronouns(text), picks))


def _is_alike(new: Value, old: Value) -> bool:
    return old is not None and SequenceMatcher(None, fold(show(new)), fold(show(old))).ratio() >= _ALIKE


def _yes_or_no(variable: Variable, answer: str | None) -> Value:
    if answer is None:
        return None
    if variable.type == "boolean":
        return answer == "affirm"
    if variable.type == "list":
        return None
    options = {show(option): option for option in variable.options}
    if pair := opposites(list(options)):
        return options.get(pair.as_asked(variable.prompt).label_for(answer) or "")
    # Among reasons, “too expensive” is no answer to a yes/no question; beside “accept”, “decline” is.
    has_both = {"affirm", "deny"} <= set(map(whole_meaning, options))
    meaning = whole_meaning if has_both else plain_answer
    agreeing = [option for label, option in options.items() if meaning(label) == answer]
    return agreeing[0] if len(agreeing) == 1 else None


def _items(text: str) -> list[str] | None:
    if read_builtin(text).whole or text.rstrip().endswith(("?", "？")):
        return None
    listed = re.sub(r",? please\W*$", "", _LIST_LEAD.sub("", text), flags=re.IGNORECASE)
    return [item for part in _LIST_JOINT.split(listed) if (item := part.strip(" .。!！"))] or None
