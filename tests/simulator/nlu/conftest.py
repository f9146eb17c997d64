from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest

from designer.formats import read_design
from simulator.kernel import KernelEngine, Program, moment_at
from simulator.nlu import OfflineLanguage
from simulator.runner.runner import Runner

DESIGNS = {
    "clinic": Path(__file__).parents[2] / "cases" / "clinic.yaml",
    "shop": Path(__file__).parent / "designs" / "shop.yaml",
    "salon": Path(__file__).parent / "designs" / "salon_zh.yaml",
    "cafe": Path(__file__).parent / "designs" / "cafe.yaml",
}


@cache
def _loaded(name):
    program = Program(read_design(DESIGNS[name].read_bytes()))
    return program, OfflineLanguage(program)


@pytest.fixture
def chat():
    """Types lines to one of the designs with tasks. Gives the last one's meaning, and the state after it."""

    def typed(design, *lines):
        program, language = _loaded(design)
        runner = Runner(KernelEngine(program))
        runner.start({})
        for line in lines:
            runner.give(message := runner.hear(language, line))
        return message.meaning, runner.moment

    return typed


@pytest.fixture
def understand():
    """What a message means at a state of a design, given the values held there."""

    def meaning(design, text, state=None, emotion="0", elapsed=0, **held):
        program = Program(read_design(design))
        moment = moment_at(program, state or program.design.flow.first)
        moment.variables |= {name: Decimal(v) if type(v) is int else v for name, v in held.items()}
        moment.emotion, moment.elapsed = Decimal(emotion), Decimal(elapsed)
        return OfflineLanguage(program).understand(text, moment)

    return meaning


@pytest.fixture
def answer(understand):
    """The value that a message gives to the one variable being asked for. Today is Monday 2026-01-05."""

    def value(variable, text, **moment):
        design = f"variables: {{it: {variable}}}\nflow: {{states: {{ask: {{kind: ask, collect: [it]}}}}}}"
        return understand(design, text, **moment).values.get("it")

    return value
