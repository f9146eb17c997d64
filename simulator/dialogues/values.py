"""Finds dates, times and numbers in a line before any variable exists, and replaces echoes of values."""

import re
from collections.abc import Iterator
from functools import lru_cache

from designer.expressions import escape
from designer.model import Design, validate
from designer.text.folding import fold
from designer.values import Value
from simulator.dialogues.questions import AMOUNT, DAY, PEOPLE, TIME
from simulator.kernel import KernelEngine, Program
from simulator.nlu.entities.extract import Slots, extract_mentions
from simulator.nlu.entities.slots import ValueReader
from simulator.nlu.entities.span import Mention

_TYPES = {"date": "date", "time": "time", "amount": "money", "number": "number"}
_LABELS = {"date": DAY, "time": TIME, "amount": AMOUNT}
_OF_PEOPLE = re.compile(r"\s*(?:people|persons|guests|adults|of us)\b|\s*(?:位|个?人)")  # not shown
_PARTY_OF = re.compile(r"\b(?:(?:table|room|booking|reservation) for|party of) $")  # not shown
_SHORTEST_ECHO = 2


@lru_cache(maxsize=4)
def _any_value(language: str, today: str) -> Slots:
    variables = {f"a_{kind}": {"type": each} for kind, each in _TYPES.items()}
    states = {"open": {"kind": "ask"}, "later": {"kind": "ask", "collect": list(variables)}}
    document = {"language": language, "settings": {"today": today}, "variables": variables}
    program = Program(validate(document | {"flow": {"states": states}}))
    return ValueReader(program, None).slots_at(KernelEngine(program).start({}).moment)


def mentions_in(design: Design, text: str) -> list[Mention]:
    found = extract_mentions(text, _any_value(design.language, design.settings.today))
    return [each for each in found if each.kind in _TYPES and each.value is not None]


def type_of_the_whole(design: Design, text: str) -> str | None:
    """The type of a reply that is little but one date, time or amount."""
    found = [each for each in mentions_in(design, text) if each.kind != "number" and not each.faint]
    is_most = len(found) == 1 and 2 * (found[0].end - found[0].start) >= len(text)
    return _TYPES[found[0].kind] if is_most else None


def volunteered(design: Design, text: str) -> dict[str, str]:
    """The untranslated label and the type of each detail in a request. Two of one kind are left out."""
    found, folded = list[tuple[str, str]](), fold(text)
    for each in mentions_in(design, text):
        if each.kind in _LABELS and not each.faint:
            found.append((_LABELS[each.kind], _TYPES[each.kind]))
        elif _OF_PEOPLE.match(folded, each.end) or _PARTY_OF.search(folded[: each.start]):
            found.append((PEOPLE, "number"))
    return dict(each for each in found if found.count(each) == 1)


def with_placeholders(design: Design, line: str, values: dict[str, Value]) -> tuple[str, str]:
    """A wording in which each echo of a value is its placeholder, and the line with … for each echo."""
    wording, label, done = "", "", 0
    for start, end, name in sorted(_echoes(design, line, values), key=lambda echo: (echo[0], -echo[1])):
        if start >= done:
            wording, label = f"{wording}{escape(line[done:start])}{{{name}}}", f"{label}{line[done:start]}…"
            done = end
    return wording + escape(line[done:]), label + line[done:]


def _echoes(design: Design, line: str, values: dict[str, Value]) -> Iterator[tuple[int, int, str]]:
    mentions = mentions_in(design, line)
    for name, value in values.items():
        variable = design.variables[name]
        if value is None or variable.secret:
            continue
        if variable.type in _TYPES.values():
            for each in (m for m in mentions if _stands_for(m, variable.type, value)):
                # The full stop after "7pm" is the sentence's.
                yield each.start, each.end - (line.find(".", each.start) == each.end - 1), name
        elif isinstance(value, str) and len(value) >= _SHORTEST_ECHO:
            # "Thanks, Maria" must not be said to everyone.
            first_word = value.split()[0] if re.search("(?i)name", variable.label) else value  # not shown
            either = "|".join(re.escape(fold(each)) for each in (value, first_word))
            echoes = re.finditer(rf"(?<![a-z0-9])(?:{either})(?![a-z0-9])", fold(line))
            yield from ((*echo.span(), name) for echo in echoes)


def _stands_for(mention: Mention, kind: str, value: Value) -> bool:
    readings = (mention.value, mention.otherwise, *mention.readings.values())
    # A "one" is more often a pronoun than the number that was given.
    is_plain = not mention.faint and (mention.kind != "number" or value != 1)
    return is_plain and _TYPES[mention.kind] == kind and value in readings
