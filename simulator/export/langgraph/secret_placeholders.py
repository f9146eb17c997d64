"""Replaces the values of a design's secret variables by placeholders.

Each value gets its own, the same everywhere, so a right code still matches and a wrong one does not.
"""

import re
from collections.abc import Iterator

from designer.errors import InputError
from designer.expressions import formula_in
from designer.i18n import tr
from designer.model import Design, Variable, validate
from designer.values import Value, leaves, show
from simulator.export.common.masking import tested_values
from simulator.export.common.secret_placeholders import (
    DISTINCTIVE,
    placeholder_for,
    replaced,
    variable_of,
    with_notes_replaced,
    with_secret_messages_as_meanings,
)
from simulator.export.langgraph.secret_cells import with_secret_cells_replaced
from simulator.kernel import KernelEngine, Program
from simulator.kernel.trace import Heard
from simulator.nlu import OfflineLanguage
from simulator.scenarios import run_scenario


def with_placeholders(design: Design) -> Design:
    program = Program(design)
    if not program.secrets:
        return design
    document = with_secret_messages_as_meanings(design, design.document())
    found = [(n, leaf) for n, value in _secret_values(program, document) for leaf in leaves(value)]
    taken = {show(value) for value in (*leaves(document), *(value for _, value in found))}
    placeholders: dict[str, Value] = {}
    for name, value in found:
        variable, shown = design.variables[name], show(value)
        public = value in [*leaves(variable.examples), *variable.options] or isinstance(value, bool)
        if not public and shown not in placeholders and any(map(str.isalnum, shown)):
            placeholders[shown] = _placeholder(variable, variable.label or name, value, taken)
            taken.add(show(placeholders[shown]))
    parts = {
        key: part
        for key, part in document.items()
        if key not in ("settings", "business", "layout", "look", "tables")
    }
    tables, of_cells = with_secret_cells_replaced(program, placeholders, taken)
    placeholders = {each: of_cells[each] for each in _spelled_out(parts) if of_cells.get(each)} | placeholders
    document = with_notes_replaced(document, placeholders)
    return validate(document | replaced(parts, placeholders, program.secrets) | {"tables": tables})


def _spelled_out(part: Value) -> Iterator[str]:
    """Each value in a part of the design, and each that an expression there quotes or tests for."""
    for text in map(show, leaves(part)):
        yield text
        yield from (found[2] or found[3] for found in re.finditer(r"""(['"])(.+?)\1|[=!]= *([\d.]+)""", text))


def _placeholder(variable: Variable, label: str, value: Value, taken: set[str]) -> Value:
    if (placeholder := placeholder_for(variable, value, taken)) is not None:
        return placeholder
    raise InputError(
        tr(
            "“{variable}” is secret. Give it an example, which the project will use in its place.",
            variable=label,
        )
    )


def _secret_values(program: Program, document: Value) -> Iterator[tuple[str, Value]]:
    design = program.design
    yield from ((name, design.variables[name].initial) for name in sorted(program.secrets))
    for section in ("flow", "capabilities", "scenarios"):
        yield from _written(document.get(section), program.secrets)
    yield from (pair for pair in tested_values(design) if len(show(pair[1])) >= DISTINCTIVE)
    language = OfflineLanguage(program)
    for scenario in design.scenarios.values():
        for heard in run_scenario(KernelEngine(program), language, scenario).history.all(Heard):
            values = heard.meaning.unsure | heard.meaning.values if heard.meaning else {}
            yield from ((name, value) for name, value in values.items() if name in program.secrets)


def _written(part: Value, secrets: frozenset[str], holds_values: bool = False) -> Iterator[tuple[str, Value]]:
    if isinstance(part, list):
        for item in part:
            yield from _written(item, secrets)
    elif isinstance(part, dict):
        for key, value in part.items():
            if not holds_values:
                yield from _written(
                    value, secrets, key in ("set", "given", "values", "unsure", "variables", "usual")
                )
            elif (name := variable_of(key, secrets)) in secrets and formula_in(value) is None:
                yield name, value
