"""The stretches of a message that spell a secret, whether or not it was accepted."""

import re
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache

from designer.text.folding import fold
from designer.values import Value, leaves, show
from simulator.kernel import FEWEST_DIGITS, ConversationState, Mask, Meaning, Program
from simulator.nlu.entities.cues import surroundings
from simulator.nlu.entities.extract import Slots, extract_mentions
from simulator.nlu.entities.numerals import find_numbers
from simulator.nlu.entities.secret_shapes import DIGIT_RUN, spellings_of, unnamed_codes
from simulator.nlu.entities.slots import ValueReader
from simulator.nlu.entities.span import Mention

# A message with more is hidden whole, as each would lengthen every later search.
_MOST_CODES = 16


def secret_spellings(
    program: Program,
    secrets: Set[str],
    before: ConversationState,
    text: str,
    meaning: Meaning,
    was_asked: bool,
) -> Iterator[str]:
    """The texts to mask. They are extracted afresh, so this also covers a model's reading and old records."""
    values = meaning.unsure | meaning.values
    given = {show(leaf) for name in secrets & values.keys() for leaf in leaves(values[name])}
    folded, form = fold(text), _form(program, before)
    spotted = extract_mentions(text, form) if form and form.variables else []
    numbers = find_numbers(folded)
    for value in given:
        places = [mention for mention in (*spotted, *numbers) if value in _readings(mention)]
        yield from (text[place.start : place.end] for place in places)
        if not places and Mask([value]).text(text) == text:
            yield text

    def is_cued(name: str, mention: Mention) -> bool:
        near = surroundings(folded, mention, [])
        return bool(form and name in form.cues and form.cues[name].strength(near, counted=False) > 1)

    # Bare digits in reply to a secret's question are the secret, whichever variable took them.
    public = [
        mention
        for name in values.keys() - secrets
        for mention in spotted
        if _readings(mention) & set(map(show, leaves(values[name])))
        and (given or not was_asked or not _is_bare(mention) or is_cued(name, mention))
    ]
    runs = [Mention(*run.span(), "code") for run in re.finditer(DIGIT_RUN, folded)]
    # What was mistyped, taken back or not understood is as secret as what was stored.
    taken = {show(leaf) for leaf in leaves(values)}
    long = [number for number in numbers if len(show(number.value)) >= FEWEST_DIGITS]
    groups = [n for n in numbers if show(n.value) in taken and any(map(n.overlaps, runs))]
    codes = [*runs, *long, *groups]
    spare = [code for code in codes if not any(map(code.overlaps, public))]
    if was_asked or given or any(is_cued(name, code) for name in secrets for code in spare):
        for mention in spare if len(spare) <= _MOST_CODES else [Mention(0, len(text), "code")]:
            yield from (text[mention.start : mention.end], show(mention.value))


def likely_secrets(
    program: Program, secrets: Set[str], before: ConversationState, text: str, meaning: Meaning
) -> set[str]:
    """The codes with a secret's shape that are no other variable's value and that the agent did not say."""
    variables = [program.design.variables[name] for name in secrets if name in program.collected]
    codes = [text[start:end] for start, end in unnamed_codes(text, fold(text), variables)]
    if not codes:
        return set()
    public = public_values((before.variables, meaning.unsure, meaning.values), secrets)
    # It may be part of an address, though not of a value that is the whole message.
    parts = [each for each in public_values([meaning.values], secrets) if each != text]
    # The agent may have said it first, unless it was only saying the user's words back.
    lines = [line for line in before.last_lines if not (before.message and before.message in line)]
    spare = [
        code
        for code in codes
        if public.isdisjoint(spellings_of(code)) and not any(code in each for each in (*parts, *lines))
    ]
    return {text} if len(spare) > _MOST_CODES else set(spare)


def public_values(held: Iterable[dict[str, Value]], secrets: Set[str]) -> set[str]:
    return {
        show(leaf) for values in held for name in values.keys() - secrets for leaf in leaves(values[name])
    }


def _is_bare(mention: Mention) -> bool:
    return mention.kind == "number" or mention.faint


def _readings(mention: Mention) -> set[str]:
    found: list[Value] = [mention.value, mention.otherwise, *mention.readings.values()]
    return set(map(show, leaves([*found, *mention.owners.values()])))


def _form(program: Program, moment: ConversationState) -> Slots | None:
    """None if the box has since been removed."""
    return _reader(program).slots_at(moment) if moment.state in program.nodes else None


@lru_cache(maxsize=16)
def _reader(program: Program) -> ValueReader:
    return ValueReader(program, None)
