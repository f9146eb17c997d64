"""The evidence that a typed message meant something else than it was read as."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from designer.model import Variable
from designer.model.builtins import REPAIR_INTENTS
from designer.model.value_checks import value_error
from designer.text.folding import fold
from designer.text.lexicon import FUNCTION_WORDS, QUESTION_WORDS
from designer.text.matcher import Topics
from designer.text.normalize import HAN, any_of, clauses, has_han, one_slip_apart, spell_out, words
from designer.values import Value, leaves, show
from simulator.kernel import Node, Program, carry_over
from simulator.narratives.corrections import Correction, Typed
from simulator.nlu import OfflineLanguage

# Most messages that come this close and are still not accepted are requests that the design lacks,
# so closeness alone is a hint for the room and never a cause.
_CLOSE = 0.5
# How sure the offline layer must be to contradict a model.
_SURE = 0.8
_MOST_WORDS_BESIDE_AN_ANSWER = 3
_MOST_CLAUSES = 6
_CONVERTED = ("number", "money", "date", "time", "datetime")
_NEGATION = re.compile(any_of("not|no|never|without|except|instead of|other than", "[不没别]|除了"))
_QUOTED = re.compile(r"'([^']+)'|\"([^\"]+)\"")
_SAYS_MISREAD = re.compile(
    r"mis(?:read|underst|heard|interpret)|not what (?:i|they|the user) (?:said|meant)"
    r"|理解[错有不]|[听读认看]错|识别[错有不]|误[解读会判]|不是这个?意思"
)


def evident(program: Program, typed: Typed) -> Iterator[Correction]:
    """Other readings that the message and the design support, with no outside evidence."""
    if typed.too_unsure and (typed.meaning.values or typed.meaning.intent in ways_on(program, typed.node)):
        yield typed.read_as(typed.meaning.intent)
    if typed.message.source == "llm":
        yield from _read_offline(program, typed)
    if not typed.intent and (typed.missed or not typed.meaning.values):
        yield from _nearly_an_example(program, typed)
        yield from _plain_answers(program, typed)
    yield from _cut_wrongly(program, typed)


def taught_since(now: Program, language: OfflineLanguage, typed: Typed) -> Iterator[Correction]:
    """The room has since made the message an example, or a value in it an example or a synonym."""
    carried = carry_over(now, typed.before)
    if not carried.can_go_on:
        return
    fresh = language.understand(typed.text, carried.moment)
    if fresh.confidence == 1 and fresh.intent != typed.intent and fresh.intent in ways_on(now, typed.node):
        yield typed.read_as(fresh.intent, fresh)
    listed = {
        name: value
        for name, value in fresh.values.items()
        if value != typed.meaning.values.get(name)
        and value in _spellings(now.design.variables[name]).values()
    }
    if listed:
        yield Correction(typed.record, fresh.intent, listed)


def told_by_the_room(program: Program, typed: Typed, reason: str) -> Iterator[Correction]:
    """The reason for a thumbs down names an intent that has an arrow there."""
    wanted = [clause for clause in clauses(spell_out(reason)) if not _NEGATION.search(clause)]
    for intent in requests_at(program, typed.node):
        label = spell_out(program.design.event_label(intent))
        named = any(_contains(clause, label) for clause in wanted)
        if named and intent != typed.intent:
            yield typed.read_as(intent)


def says_misread(reason: str) -> bool:
    return _SAYS_MISREAD.search(fold(reason)) is not None


def expected_values(program: Program, typed: Typed, wanted: Mapping[str, Value]) -> Iterator[Correction]:
    """Of the values that a scenario expected in vain, those that stand in the message."""
    variables, read = program.design.variables, {} if typed.too_unsure else typed.meaning.values
    missed = {
        n: v
        for n, v in wanted.items()
        if v != read.get(n) and v is not None and not value_error(variables[n], v)
    }
    # A date or a number stands in it if one clause alone is read as that.
    parts = clauses(typed.text)[:_MOST_CLAUSES] if missed else []
    alone = [_offline(program).understand(part, typed.before).values for part in parts if len(parts) > 1]
    said = {
        name: value
        for name, value in missed.items()
        if _says(typed.text, variables[name], value) or any(each.get(name) == value for each in alone)
    }
    for values in (said, dict.fromkeys(_strays(typed, wanted)) | said) if said else ():
        yield from (
            Correction(typed.record, intent, values) for intent in dict.fromkeys([typed.intent, None])
        )


def stray_values(typed: Typed, wanted: Mapping[str, Value]) -> Iterator[Correction]:
    """The message gave a value that a scenario does not expect, and may have given none."""
    if strays := _strays(typed, wanted):
        yield Correction(typed.record, typed.intent, dict.fromkeys(strays))


def converted_values(program: Program, typed: Typed, wanted: Mapping[str, Value]) -> Iterator[Correction]:
    """Words were worked out into a number or a date, and a scenario says that they mean another."""
    variables, read = program.design.variables, typed.meaning.values
    converted = {
        name: wanted[name]
        for name in _strays(typed, wanted)
        if variables[name].type in _CONVERTED and not _says(typed.text, variables[name], read[name])
    }
    if converted:
        yield Correction(typed.record, typed.intent, converted)


def _strays(typed: Typed, wanted: Mapping[str, Value]) -> list[str]:
    return [name for name, value in typed.meaning.values.items() if wanted.get(name, value) != value]


def ways_on(program: Program, node: Node) -> list[str]:
    """The intents and arrow labels that a state acts on."""
    may_switch = node.kind == "ask" and (not node.task or "switch" in program.repairs)
    requests = (task.intent for name, task in program.tasks.items() if may_switch and name != node.task)
    return [*(route.label for route in node.offers), *node.named_events, *requests, *REPAIR_INTENTS]


def requests_at(program: Program, node: Node) -> list[str]:
    """The labels on offer, and the design's own intents that have an arrow there."""
    return [name for name in _examples(program, node) if name in ways_on(program, node)]


def close_intents(program: Program, typed: Typed) -> list[str]:
    """The intents with an arrow at the state whose examples resemble the message, the closest first."""
    ranked = _topics(program, typed.node.id).ranked(clauses(spell_out(typed.text)))
    close = [topic.intent for topic in ranked if topic.confidence >= _CLOSE and topic.intent != typed.intent]
    # A request that is closest to an intent with no arrow is a gap in the design.
    return [
        name
        for name in close
        if name in ways_on(program, typed.node) and close[0] in ways_on(program, typed.node)
    ]


def closest_tasks(program: Program, node: Node, text: str, likely_only: bool) -> list[str]:
    """The tasks that a message can request, those whose examples most resemble this one first."""
    ranked = _topics(program, node.id).ranked(clauses(spell_out(text)))
    closeness = {topic.intent: topic.confidence for topic in ranked}
    tasks = {name: closeness.get(task.intent, 0) for name, task in program.tasks.items() if task.intent}
    return sorted(
        (name for name in tasks if tasks[name] >= _CLOSE or not likely_only), key=lambda n: -tasks[n]
    )


@lru_cache(maxsize=16)
def _topics(program: Program, state: str) -> Topics:
    examples = _examples(program, program.nodes[state])
    return Topics([(text, intent) for intent, texts in examples.items() for text in texts])


def _examples(program: Program, node: Node) -> dict[str, list[str]]:
    design = program.design
    own = {name: [*intent.examples, design.event_label(name)] for name, intent in design.intents.items()}
    return {route.label: [route.label] for route in node.offers} | own


@lru_cache(maxsize=16)
def _offline(program: Program) -> OfflineLanguage:
    return OfflineLanguage(program)


def _read_offline(program: Program, typed: Typed) -> Iterator[Correction]:
    offline = _offline(program).understand(typed.text, typed.before)
    if offline.confidence < _SURE:
        return
    if offline.intent != typed.intent and offline.intent in ways_on(program, typed.node):
        yield typed.read_as(offline.intent, offline)
    if differing := {n: v for n, v in offline.values.items() if v != typed.meaning.values.get(n)}:
        yield Correction(typed.record, typed.intent, differing)


def _nearly_an_example(program: Program, typed: Typed) -> Iterator[Correction]:
    """A clause has exactly the content words of an example, allowing for typos."""
    if _NEGATION.search(spell_out(typed.text)):
        return
    said = [_content_words(clause) for clause in clauses(typed.text)]
    for intent, examples in _examples(program, typed.node).items():
        alike = (_same_words(clause, _content_words(example)) for example in examples for clause in said)
        if intent in ways_on(program, typed.node) and any(alike):
            yield typed.read_as(intent)


def _plain_answers(program: Program, typed: Typed) -> Iterator[Correction]:
    """It names one option or example of a missing variable and little else, and neither asks nor denies."""
    text, said = spell_out(typed.text), _content_words(typed.text)
    if _NEGATION.search(text) or re.search("[?吗]", text) or not QUESTION_WORDS.isdisjoint(said):
        return
    for name in typed.node.state.collect:
        if name not in program.collected or typed.before.variables.get(name) is not None:
            continue
        named = {
            show(value): value
            for spelling, value in _spellings(program.design.variables[name]).items()
            if (parts := _content_words(spelling)) and len(said) - len(parts) <= _MOST_WORDS_BESIDE_AN_ANSWER
            if any(_same_words(said[n : n + len(parts)], parts) for n in range(len(said)))
        }
        if len(named) == 1:
            yield Correction(typed.record, None, {name: named.popitem()[1]})


def _cut_wrongly(program: Program, typed: Typed) -> Iterator[Correction]:
    """The message holds a text that the design knows, and the value is part of it, or it with filler."""
    for name, value in (typed.meaning.unsure | typed.meaning.values).items():
        variable = program.design.variables.get(name)
        if not (variable and variable.type == "text" and isinstance(value, str)) or variable.whole_message:
            continue
        for known in sorted(_known_texts(program, name), key=len, reverse=True):
            if fold(known) == fold(value):
                break
            if _contains(typed.text, known) and (_contains(known, value) or _is_padded(value, known)):
                yield Correction(typed.record, typed.intent, {name: known})


def _is_padded(value: str, known: str) -> bool:
    """“Please find me something in York” is York; “New York” and “Duke of York” are not."""
    if not _contains(value, known):
        return False
    extra = words(spell_out(fold(value).replace(fold(known), " ")))
    filler = sum(word in FUNCTION_WORDS for word in extra)
    return filler >= 2 or filler == len(extra)


def _known_texts(program: Program, name: str) -> list[str]:
    """A variable's examples, and the texts that the design's conditions compare it with."""
    design = program.design
    routes = [route for node in program.nodes.values() for route in node.guarded]
    results = [result for tool in program.tools.values() for result in tool.results.values()]
    conditions = [*(route.when for route in routes + program.anywhere), *(each.when for each in results)]
    sources = [each.source for each in conditions if each and _contains(each.source, name)]
    quoted = [single or double for source in sources for single, double in _QUOTED.findall(source)]
    ruled = [value for rule, value in design.rules.items() if any(_contains(s, rule) for s in sources)]
    known = [*design.variables[name].examples, *quoted, *(leaf for value in ruled for leaf in leaves(value))]
    return list(dict.fromkeys(text for text in known if isinstance(text, str) and text.strip()))


def _spellings(variable: Variable) -> dict[str, Value]:
    if variable.type not in ("text", "choice"):
        return {}
    values = [*variable.options, *variable.examples]
    return {text: v for v in values for text in (show(v), *variable.synonyms.get(show(v), []))}


def _says(text: str, variable: Variable, value: Value) -> bool:
    ungrouped = re.sub(r"(?<=\d)(?:,(?=\d{3})|[ ()-]+(?=\d))", "", text)
    items = value if isinstance(value, list) else [value]
    return bool(items) and all(
        item is not None
        and not isinstance(item, bool)
        and any(
            _contains(text, spelling) or _contains(ungrouped, spelling)
            for spelling in (show(item), *variable.synonyms.get(show(item), []))
        )
        for item in items
    )


def _contains(text: str, part: str) -> bool:
    """As whole words or a whole number, whatever the case."""
    letter = rf"[^\W{HAN}]"
    before = "" if has_han(part[:1]) else rf"(?<!{letter})(?<!\d\.)"
    after = "" if has_han(part[-1:]) else rf"(?!{letter})(?!\.\d*[1-9])"
    return bool(part.strip()) and re.search(before + re.escape(fold(part)) + after, fold(text)) is not None


def _content_words(text: str) -> list[str]:
    return [word for word in words(spell_out(text)) if word not in FUNCTION_WORDS]


def _same_words(typed: list[str], meant: list[str]) -> bool:
    # A short word is one typo away from many others.
    return 0 < len(typed) == len(meant) and all(
        a == b or (len(b) >= 5 and a.isalpha() and one_slip_apart(a, b))
        for a, b in zip(typed, meant, strict=True)
    )
