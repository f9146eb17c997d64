"""The sentences that a typed batch misread, grouped by what they meant, and teaching the design from them."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from designer.edits import Draft
from designer.edits.intent_examples import teach, teach_value
from designer.errors import InputError
from designer.expressions.tables import cell_key
from designer.i18n import all_of, tr
from designer.model import Design
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.consent import agreement
from designer.text.folding import fold
from designer.text.lexicon import FUNCTION_WORDS
from designer.text.normalize import HAN
from designer.values import MASK, Value, leaves, show
from simulator.batches import Batch
from simulator.batches.tally import Misread
from simulator.batches.typist import Misreading
from simulator.conversation.history import History
from simulator.kernel import ConversationState, Meaning, Message
from simulator.narratives.names import Names
from simulator.narratives.simulated_customers import misreading_words
from simulator.runner.compiled import compiled_design
from simulator.scenarios.lazy_text import LazyText
from simulator.workspace.corrections import words_for

_MOST_GROUPS, _MOST_WORDINGS = 12, 5
_CLAUSE_BREAK = re.compile(rf"(?<=[,;.!?{HAN}])\s+|(?<=[，；。！？])")
_TERM = re.compile(rf"(?=([{HAN}]{{2}}))|([^\W_{HAN}]{{2,}})")


class Lesson(NamedTuple):
    """Words to add as an example of an intent, or else as a synonym or an example of a variable's value."""

    words: str
    intent: str = ""
    variable: str = ""
    value: Value = None

    def is_known_to(self, design: Design) -> bool:
        if self.intent:
            known = design.intents[self.intent].examples if self.intent in design.intents else []
        elif variable := design.variables.get(self.variable):
            known = [*variable.synonyms.get(show(self.value), []), *map(show, variable.examples)]
        else:
            known = []
        return self.words.casefold() in map(str.casefold, known)

    def teach(self, draft: Draft) -> None:
        design = draft.design
        if self.intent in design.intents or self.intent in BUILT_IN_INTENTS:
            teach(draft, self.intent, self.words)
        elif self.variable in design.variables:
            teach_value(draft, self.variable, self.value, self.words)
        else:
            raise InputError(tr("What that sentence meant is no longer in the design."))


@dataclass(frozen=True)
class MisreadSentence:
    # With secrets masked.
    text: str
    count: Misread
    is_from_an_example: bool
    lesson: Lesson | None
    # What was meant and what was read, where the group's own words do not say it all.
    reading: LazyText[str] | None = None


@dataclass(frozen=True)
class Misunderstanding:
    """The wordings of one thing that were all misread in the same way."""

    meant: str
    heard: str
    # The variables that were misread, if the intent was not.
    variables: tuple[str, ...]
    # How often it was misread, and how often that was in a conversation that was lost to understanding.
    times: int
    lost: int
    # The costliest, and how many more there are.
    sentences: list[MisreadSentence]
    more: int

    def headline(self, design: Design) -> str:
        meant, heard = design.event_label(self.meant), design.event_label(self.heard)
        if self.variables:
            labels = [f"“{design.label_of('variables', name)}”" for name in self.variables]
            return tr("{variables} was missed or misread.", variables=all_of(labels))
        if self.meant == self.heard:
            return tr("A part of the message was missed or misread.")
        if not self.heard:
            return tr("“{meant}” was not understood.", meant=meant)
        if not self.meant:
            return tr("A message that asked for nothing was taken for “{heard}”.", heard=heard)
        return tr("“{meant}” was taken for “{heard}”.", meant=meant, heard=heard)


def misunderstandings(batch: Batch) -> list[Misunderstanding]:
    """The costliest first."""
    groups = defaultdict[tuple[str, str, tuple[str, ...]], dict[str, tuple[Misreading, Misread]]](dict)
    for misreading, count in batch.tally.misreadings.items():
        meant, heard, values = misreading.meant, misreading.heard, tuple(sorted(misreading.values))
        # An answer that was taken for a request is first of all an answer that was missed.
        is_about_values = values and (meant == heard or not meant)
        wordings = groups[("", "", values) if is_about_values else (meant, heard, ())]
        first, earlier = wordings.get(misreading.text, (misreading, None))
        wordings[misreading.text] = first, earlier.plus(count) if earlier else count

    def cost(counts: list[Misread]) -> tuple[int, int]:
        return sum(each.lost for each in counts), sum(each.runs for each in counts)

    costs = {key: cost([count for _, count in wordings.values()]) for key, wordings in groups.items()}
    # No story is told from these replays, so the true blame is not worth working out.
    history_of, found = cache(lambda run: History(batch.records(run, "understanding"))), []
    for key in sorted(groups, key=costs.__getitem__, reverse=True)[:_MOST_GROUPS]:
        ranked = sorted(groups[key].values(), key=lambda each: cost([each[1]]), reverse=True)
        sentences = [
            _replayed(batch, misreading, count, history_of(count.run))
            if misreading.says_more or misreading.values
            else _plain(batch.program.design, misreading, count)
            for misreading, count in ranked[:_MOST_WORDINGS]
        ]
        lost, times = costs[key]
        found.append(Misunderstanding(*key, times, lost, sentences, len(ranked) - len(sentences)))
    return found


def _plain(design: Design, misreading: Misreading, count: Misread) -> MisreadSentence:
    """A sentence with no value in it, and so with no secret."""
    lesson = _as_an_example(design, misreading, misreading.text)
    return MisreadSentence(misreading.text, count, bool(misreading.left_out), lesson)


def _replayed(batch: Batch, misreading: Misreading, count: Misread, history: History) -> MisreadSentence:
    program, names = batch.program, Names(batch.program, history)
    before, meant, message = next(
        (earlier.moment, record.meant, record.answer)
        for earlier, record in zip(history.records, history.records[1:], strict=False)
        if record.meant and isinstance(record.answer, Message) and record.answer.text == misreading.text
    )
    design, text = program.design, names.secrets.text(misreading.text)
    if misreading.meant and misreading.meant != misreading.heard:
        request = "" if meant.also else _without_values(design, misreading.text, meant, before)
        lesson = _as_an_example(design, misreading, request)
    else:
        lesson = _about_a_value(design, misreading, meant)
    if not program.secrets.isdisjoint(meant.values) or text != misreading.text:
        # A misspelt secret may have got past the mask.
        lesson, text = None, text if text != misreading.text else MASK
    is_sure = message.meaning.confidence >= design.settings.min_confidence
    reading = LazyText(lambda: misreading_words(names, meant, message.meaning if is_sure else Meaning()))
    return replace(_plain(design, misreading, count), text=text, lesson=lesson, reading=reading)


def _as_an_example(design: Design, misreading: Misreading, words: str) -> Lesson | None:
    meant = misreading.meant
    lesson = Lesson(words, meant if meant in design.intents else agreement(meant) or meant)
    can_learn = lesson.intent in design.intents or lesson.intent in BUILT_IN_INTENTS
    is_news = words and meant != misreading.heard and not lesson.is_known_to(design)
    return lesson if can_learn and is_news else None


def _without_values(design: Design, text: str, meant: Meaning, moment: ConversationState) -> str:
    """The clause that makes the request, if it holds none of the customer's details."""
    intent, language = design.intents.get(meant.intent or ""), compiled_design(design).language
    topic = _terms(" ".join([intent.label, *intent.examples])) if intent else set()
    details = _terms(" ".join(map(show, leaves(meant.values))))
    for clause in sorted(_CLAUSE_BREAK.split(text), key=lambda each: -len(_terms(each) & topic))[:1]:
        read, terms = language.understand(clause, moment), _terms(clause)
        has_details = terms & details or re.search(r"\d", clause) or read.values or read.unsure
        if terms & topic and not has_details:
            return clause.strip(" ,;，；")
    return ""


def _terms(text: str) -> set[str]:
    return {pair or word for pair, word in _TERM.findall(fold(text))} - set(FUNCTION_WORDS)


def _about_a_value(design: Design, misreading: Misreading, meant: Meaning) -> Lesson | None:
    """A table's cell, such as a customer's name, is no example: the next customer has another."""
    if len(meant.values) != 1 or misreading.values != tuple(meant.values):
        return None
    [(name, value)] = meant.values.items()
    variable = design.variables[name]
    if variable.source or variable.pattern or variable.type not in ("text", "choice"):
        return None
    if variable.options:
        words = "" if meant.intent else words_for(misreading.text, design, name, value)
    else:
        cells = (cell for rows in design.tables.values() for row in rows for cell in row.values())
        words = "" if cell_key(value) in map(cell_key, cells) else show(value)
    lesson = Lesson(words, variable=name, value=value)
    return lesson if words and not lesson.is_known_to(design) else None
