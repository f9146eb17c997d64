"""Finding a short conversation that leads to each ask."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from designer.expressions.syntax import tokenize
from designer.model import Variable
from designer.model.fitting import misfit
from designer.model.vocabulary import BUILT_IN_INTENTS
from designer.values import Value, leaves, show, to_json
from simulator import kernel
from simulator.kernel import Answer, KernelEngine, Meaning, Message, Moment, Program
from simulator.kernel.waiting import time_left
from simulator.language import suggested_phrase
from simulator.suggestions import outside_events

# The search is for a way in, not for every way, so it is kept small.
_MOST_MOMENTS_AT_A_STATE = 24
_MOST_MOVES = 6000
_MOST_VALUES = 8
GIBBERISH = Message(Meaning(), "Blorp zizzle frump")


@dataclass(frozen=True)
class Way:
    answers: tuple[Answer, ...]
    moment: Moment


def saying(program: Program, intent: str) -> Message:
    return Message(Meaning(intent), suggested_phrase(program, intent) or intent)


def ways_in(program: Program) -> list[Way]:
    """Breadth first, so the first way to any question is a shortest one. Ways that end are among them."""
    engine, numbers = KernelEngine(program, explain=False), _telling_numbers(program)
    found = [Way((), engine.start({}).moment)]
    waiting, seen, visits, moves = deque(found), set(), Counter[str](), 0
    while waiting and moves < _MOST_MOVES:
        way = waiting.popleft()
        for answer in _answers(program, way.moment, numbers):
            moment, moves = engine.advance(way.moment, answer).moment, moves + 1
            call = moment.call and (moment.call.chain, moment.call.retries)
            key = to_json(
                [moment.state, moment.awaiting, moment.misses, call, moment.variables, moment.returns]
            )
            if key not in seen and visits[moment.state] < _MOST_MOMENTS_AT_A_STATE:
                seen.add(key)
                visits[moment.state] += 1
                found.append(Way((*way.answers, answer), moment))
                waiting.append(found[-1])
    return found


def _answers(program: Program, moment: Moment, numbers: list[Decimal]) -> Iterator[Answer]:
    yield from (kernel.Choose(route.key) for route in kernel.open_choices(program, moment))
    if attempt := kernel.open_attempt(program, moment):
        yield from map(kernel.ToolResult, sorted(attempt.odds, key=attempt.odds.__getitem__, reverse=True))
    elif moment.awaiting == "event":
        yield from map(kernel.OutsideEvent, outside_events(program, moment) or ["done"])
        if (left := time_left(program.nodes[moment.state], moment)) is not None:
            yield kernel.TimePasses(left)
    elif moment.awaiting == "message":
        yield from _messages(program, moment, numbers)


def _messages(program: Program, moment: Moment, numbers: list[Decimal]) -> Iterator[Answer]:
    design, node = program.design, program.nodes[moment.state]
    missing = [
        name for name in node.state.collect if name in program.collected and moment.variables[name] is None
    ]
    candidates = {name: values for name in missing if (values := _values(design.variables[name], numbers))}
    for turn in range(max(map(len, candidates.values()), default=0)):
        given = {name: values[turn % len(values)] for name, values in candidates.items()}
        yield Message(Meaning(values=given), ", ".join(map(show, given.values())))
    named = [event for route in (*node.guarded, *program.anywhere) for event in route.arrow.event]
    intents = (
        name
        for name in dict.fromkeys([*named, "affirm"])
        if name in design.intents or name in BUILT_IN_INTENTS
    )
    yield from (saying(program, intent) for intent in intents)
    yield from (GIBBERISH, kernel.Silence())


def _values(variable: Variable, numbers: list[Decimal]) -> list[Value]:
    plausible: dict[str, list[Value]] = {
        "text": ["something"],
        "boolean": [True, False],
        "date": ["2026-06-01"],
        "time": ["10:00"],
        "datetime": ["2026-06-01T10:00:00"],
        "list": [[option] for option in variable.options] or [["something"]],
        "record": [{}],
    }
    others = plausible.get(variable.type) or [*variable.options, *numbers]
    fitting = [
        v
        for v in (*variable.examples, *others, variable.min, variable.max)
        if v is not None and not misfit(variable, v)
    ]
    return fitting[:_MOST_VALUES]


def _telling_numbers(program: Program) -> list[Decimal]:
    """Numbers on both sides of those that the design compares with."""
    design = program.design
    written = [token.value for _, arrow in design.flow.arrows() for token in tokenize(arrow.when)]
    limits = [value for value in (*leaves(design.rules), *written) if isinstance(value, Decimal)]
    return list(
        dict.fromkeys([Decimal(1), *(limit + 1 for limit in limits), *(limit - 1 for limit in limits)])
    )
