"""The first request of a real conversation, and whether its words can be kept in a design."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from designer.model.builtins import BUILT_IN_INTENTS
from designer.text.folding import fold
from designer.text.normalize import has_han, words
from designer.values import leaves, show
from simulator.conversation.history import Record, Secrets
from simulator.kernel import DIGITS, FEWEST_DIGITS, GAP, Meaning, Program
from simulator.kernel.trace import Heard, Repaired
from simulator.nlu.entities.free_text.surface_patterns import STREET, STREET_ZH

# After so many greetings and bare details, what comes next is an answer and no opening.
_MOST_MESSAGES = 3
_MOST_WORDS, _MOST_CHARACTERS = 4, 6
_DETAIL = re.compile(  # not shown
    rf"(?:{'|'.join(DIGITS)})(?:{GAP}(?:{'|'.join(DIGITS)})){{{FEWEST_DIGITS - 1},}}|@|https?:|www\."
    r"|\bmy name\b|\bname's\b|password|passcode|\b(?:mrs?|ms|miss|dr)\b|我叫|我姓|姓名|先生|女士|密码|住在"
)
_A_NAME = re.compile(r"[a-z,] (?!I\b)[A-Z][a-z]|\b(?:I'm|I’m|I am) [A-Z]|^[A-Z][a-z]+ (?:here|[A-Z][a-z])")


@dataclass(frozen=True)
class Opening:
    # What it was understood as, or "" for nothing.
    intent: str
    # Empty if it may hold a secret or a personal detail.
    text: str


def opening_of(program: Program, records: list[Record], secrets: Secrets) -> Opening | None:
    """None if the customer only greeted, gave details, or asked what the design's knowledge answers."""
    for text, meaning, is_answered in list(_messages(records))[:_MOST_MESSAGES]:
        is_sure = meaning.confidence >= program.design.settings.min_confidence
        intent = meaning.intent if is_sure and meaning.intent not in BUILT_IN_INTENTS else None
        values = [show(each) for each in leaves([meaning.values, meaning.unsure])]
        is_no_request = (meaning.intent in BUILT_IN_INTENTS or values) and _says_little_but(values, text)
        if intent or not (is_answered or is_no_request):
            is_private = secrets.text(text) != text or _has_details(program, text, meaning)
            return Opening(intent or "", "" if is_private else " ".join(text.split()))
    return None


def _messages(records: list[Record]) -> Iterator[tuple[str, Meaning, bool]]:
    for record in records:
        is_answered = any(isinstance(each, Repaired) and each.name == "aside" for each in record.happenings)
        for heard in record.happenings:
            if isinstance(heard, Heard) and heard.text and heard.meaning:
                yield heard.text, heard.meaning, is_answered


def _says_little_but(values: list[str], text: str) -> bool:
    rest = fold(text)
    for value in values:
        rest = rest.replace(fold(value), " ")
    return len(words(rest)) <= (_MOST_CHARACTERS if has_han(rest) else _MOST_WORDS)


def _has_details(program: Program, text: str, meaning: Meaning) -> bool:
    folded, given = fold(text), [*meaning.values, *meaning.unsure]
    return any(
        program.variables[name].type != "choice" for name in given if name in program.variables
    ) or any([_DETAIL.search(folded), STREET.search(folded), STREET_ZH.search(folded), _A_NAME.search(text)])
