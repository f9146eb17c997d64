"""The generator of random designs keeps up with the design model."""

import ast
import random
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

from designer.analysis.references import references
from designer.expressions import Compiler
from designer.expressions.operations import BINARY
from designer.expressions.scope import BUILT_INS, HISTORY
from designer.expressions.syntax import parse
from designer.model import Design
from designer.model.builtins import BUILT_IN_EVENTS
from designer.model.repair import REPAIRS, Rewording
from tests.random_designs import random_design


@pytest.fixture(scope="module")
def designs():
    return [random_design(random.Random(seed)) for seed in range(400)]


def key_name(model, field):
    """Named after the class that declares it, so that `label` counts once."""
    owner = next(each for each in model.__mro__ if field in vars(each).get("__annotations__", ()))
    return f"{owner.__name__}.{field}"


def declared(annotation, key=""):
    """Every key under a type, and every keyword that a key can take, as in `State.kind=ask`."""
    if get_origin(annotation) is Literal:
        yield from (f"{key}={word}" for word in get_args(annotation))
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for field, info in annotation.model_fields.items():
            yield key_name(annotation, field)
            yield from declared(info.annotation, key_name(annotation, field))
    else:
        for argument in get_args(annotation):
            yield from declared(argument, key)


def used(value, key=""):
    if isinstance(value, BaseModel):
        for field, given in value:
            if field in value.model_fields_set:
                yield key_name(type(value), field)
            if given:
                yield from used(given, key_name(type(value), field))
    elif isinstance(value, dict | list):
        for part in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from used(part, key)
    else:
        yield f"{key}={value}"


@pytest.mark.slow
def test_every_key_and_keyword_of_the_model_is_used(designs):
    unused = set(declared(Design))
    assert {"State.kind=wait", "Terms.max_length", "ScriptedMeaning.unsure", "Design.repair=why"} <= unused
    for design in designs:
        unused.difference_update(used(design))
    assert unused == set()


def test_every_built_in_event_has_an_arrow(designs):
    named = {event for design in designs for _, arrow in design.flow.arrows() for event in arrow.event}
    assert BUILT_IN_EVENTS.keys() - named == set()


def test_every_repair_is_switched_on_and_off_and_reworded(designs):
    settings = {
        (name, "reworded" if isinstance(setting, Rewording) else setting)
        for design in designs
        for name, setting in design.repair.items()
    }
    assert settings == {(name, setting) for name in REPAIRS for setting in (True, False, "reworded")}


def test_every_function_built_in_name_and_operator_is_in_an_expression_that_compiles(designs):
    unused = {*Compiler(designs[0]).functions, *HISTORY, *BUILT_INS, *BINARY}
    for design in designs[:150]:
        compiler = Compiler(design)
        for each in references(design.document()):
            source = each.text.lstrip("= ")
            if each.role == "expression" and not compiler.expression(source).error:
                syntax = parse(source)
                unused -= {syntax.name_of(node) or type(node) for node in ast.walk(syntax.tree)}
    assert unused == set()
