"""States with one key have one future, and every field of a state is in the key or has a reason not to be."""

from collections import deque
from dataclasses import fields, is_dataclass, replace
from itertools import chain
from typing import get_args, get_type_hints

import pytest
from hypothesis import given, settings

from simulator import kernel
from simulator.batches.exact_odds import odds
from simulator.explore.inputs import ProbeInputs
from simulator.kernel import Context, ConversationState, Program
from simulator.statespace import ReadSet, StateKey, effect_of, end_of
from simulator.statespace.fingerprints import Fingerprints
from tests.building import design
from tests.random_designs import crowded_designs
from tests.simulator.statespace.key_fields import IN_KEY, NOT_IN_KEY, VARIABLES


def fields_under(annotation):
    if is_dataclass(annotation):
        for name, hint in get_type_hints(annotation).items():
            yield f"{annotation.__name__}.{name}"
            yield from fields_under(hint)
    for argument in get_args(annotation):
        yield from fields_under(argument)


def test_every_field_is_in_the_key_or_has_a_reason_not_to_be():
    assert sorted([*IN_KEY, *NOT_IN_KEY]) == sorted(set(fields_under(ConversationState)))


def move(program, state, given):
    """One move of the kernel, so that a key is taken at every step. Gives the next state, and what shows."""
    context = Context(program, replace(state.copy(), steps=0, inputs_in_step=0), explain=False)
    if given is not None:
        kernel.apply(context, given)
    elif state.entering is not None:
        kernel.enter_next(context)
    else:
        kernel.begin(context, {})
    after, log = context.moment, context.log
    return after, (effect_of(program, state, log, after), after.over and end_of(program, log, after))


def question_at(program, state):
    return state.entering, state.awaiting, state.question, kernel.open_attempt(program, state)


def disagreement(program, key, inputs_at, most_moves=300):
    """The shortest inputs on which the plain kernel differs from one that keeps one state for each key."""
    blank, first_of, moves = kernel.blank_moment(program), {}, 0
    waiting = deque([(blank, blank, (None,))])
    while waiting and (moves := moves + 1) <= most_moves:
        plain, remembered, inputs = waiting.popleft()
        plain, expected = move(program, plain, inputs[-1])
        remembered, actual = move(program, remembered, inputs[-1])
        if actual != expected:
            return inputs, expected, actual
        if not plain.over:
            remembered = first_of.setdefault(key(remembered), remembered)
            if question_at(program, remembered) != question_at(program, plain):
                return inputs, plain, remembered
            onward = [None] if plain.entering is not None else inputs_at(plain)
            waiting += [(plain, remembered, (*inputs, each)) for each in onward]
    return None


def key_of_a_search(program):
    return StateKey(ReadSet(program), searching=True, exact=program.collected)


def without(name, key):
    """The key with one field left out: that field always seems to have the first value that it had."""
    (owner, field), first = name.split("."), {}

    def blinded(value):
        if isinstance(value, tuple):
            return tuple(map(blinded, value))
        if isinstance(value, dict):
            return {name: blinded(part) for name, part in value.items()}
        if not is_dataclass(value):
            return value
        parts = {each.name: blinded(getattr(value, each.name)) for each in fields(value)}
        if type(value).__name__ == owner:
            parts[field] = first.setdefault(field, parts[field])
        return type(value)(**parts)

    return lambda state: key(blinded(state))


def program_of(witness):
    states = f"{witness.states}, won: {{kind: end}}, lost: {{kind: end, outcome: failure}}"
    flow = f"{{states: {{{states}}}, anywhere: [{witness.anywhere}]}}"
    variables = f"variables: {{{VARIABLES}, {witness.variables}}}"
    parts = f"{variables}, capabilities: {{{witness.capabilities}}}, flow: {flow}, {witness.more}"
    return Program(design(f"{{{parts}}}"))


@pytest.mark.parametrize(
    ("name", "witness"),
    [pytest.param(name, each, id=f"{name}-{n}") for name in IN_KEY for n, each in enumerate(IN_KEY[name])],
)
def test_a_design_goes_wrong_without_the_field_and_right_with_it(name, witness):
    program = program_of(witness)

    def inputs_at(state):
        if attempt := kernel.open_attempt(program, state):
            return map(kernel.ToolResult, attempt.odds)
        if state.awaiting == "choice":
            return [kernel.Choose(route.key) for route in kernel.open_choices(program, state)]
        return [each for each in witness.inputs if kernel.fits(program, state, each)]

    assert disagreement(program, key_of_a_search(program), inputs_at) is None
    assert disagreement(program, without(name, key_of_a_search(program)), inputs_at)


def test_a_value_that_nothing_ahead_reads_keeps_its_mark_if_it_can_be_corrected_at_any_time():
    [witness] = IN_KEY["Mark.point"]
    program = program_of(witness._replace(states=witness.states.replace("when: x + y > 0, ", "")))

    def inputs_at(state):
        choices = [kernel.Choose(route.key) for route in kernel.open_choices(program, state)]
        return choices or witness.inputs

    assert disagreement(program, key_of_a_search(program), inputs_at)
    key = StateKey(ReadSet(program), exact=program.collected, at_any_time=True)
    assert disagreement(program, key, inputs_at) is None


def test_the_key_of_a_long_list_is_short_and_depends_on_its_content_alone():
    fingerprint, rows = Fingerprints(), [{"number": f"W{n}"} for n in range(5000)]
    assert len(repr(fingerprint(rows))) < 50
    assert fingerprint(rows) == fingerprint([dict(row) for row in rows]) != fingerprint(rows[1:])


def test_a_sub_flow_returns_to_each_of_its_callers_in_the_exact_odds():
    [witness] = IN_KEY["ConversationState.returns"]
    asking = witness._replace(states=witness.states.replace("sub: {", "sub: {kind: ask, "))
    assert odds(program_of(asking)).outcomes == {"success": 0.5, "failure": 0.5}


@pytest.mark.slow
@settings(max_examples=25)
@given(crowded_designs(max_steps=30))
def test_states_with_one_key_have_one_future_under_the_inputs_of_a_search(drawn):
    program = Program(drawn)
    key = key_of_a_search(program)
    probes = ProbeInputs(ReadSet(program), key.liveness)

    def inputs_at(state):
        rounds = probes.rounds if state.awaiting in ("message", "event") else probes.rounds[:1]
        return chain.from_iterable(each(state) for each in rounds)

    assert disagreement(program, key, inputs_at) is None
