"""A design with stand-ins for the values of its secret variables.

Each value gets its own stand-in, the same everywhere, so a right code still matches and a wrong one does not.
"""

import re
from collections.abc import Iterator
from decimal import Decimal

from designer.errors import InputError
from designer.expressions import formula_in
from designer.model import Design, Variable, validate
from designer.model.fitting import misfit
from designer.translation import tr
from designer.values import MASK, Value, leaves, show
from simulator.export.telling.masking import tested_values
from simulator.kernel import KernelEngine, Program
from simulator.kernel.happenings import Heard
from simulator.kernel.secrecy import Mask
from simulator.language import OfflineLanguage
from simulator.runs import run_scenario

# A shorter value could be any count or word, so it is replaced only where its variable is named.
_DISTINCTIVE = 4


def with_stand_ins(design: Design) -> Design:
    program = Program(design)
    if not program.secrets:
        return design
    document = design.document()
    found = [(n, leaf) for n, value in _secret_values(program, document) for leaf in leaves(value)]
    taken = {show(value) for value in (*leaves(document), *(value for _, value in found))}
    stand_ins: dict[str, Value] = {}
    for name, value in found:
        variable, shown = design.variables[name], show(value)
        public = value in [*leaves(variable.examples), *variable.options] or isinstance(value, bool)
        if not public and shown not in stand_ins and any(map(str.isalnum, shown)):
            stand_ins[shown] = _stand_in(variable, variable.label or name, value, taken)
            taken.add(show(stand_ins[shown]))
    if not stand_ins:
        return design
    parts = {key: part for key, part in document.items() if key not in ("settings", "layout")}
    return validate(document | _replaced(parts, stand_ins, program.secrets))


def _secret_values(program: Program, document: Value) -> Iterator[tuple[str, Value]]:
    design = program.design
    yield from ((name, design.variables[name].initial) for name in sorted(program.secrets))
    for section in ("flow", "capabilities", "scenarios"):
        yield from _written(document.get(section), program.secrets)
    yield from (pair for pair in tested_values(design) if len(show(pair[1])) >= _DISTINCTIVE)
    language = OfflineLanguage(program)
    for scenario in design.scenarios.values():
        for heard in run_scenario(KernelEngine(program), language, scenario).history.all(Heard):
            values = heard.meaning.unsure | heard.meaning.values if heard.meaning else {}
            yield from ((name, value) for name, value in values.items() if name in program.secrets)


def _variable_of(key: str, secrets: frozenset[str]) -> str:
    return key if key in secrets else re.split(r"[.\[]", key)[0]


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
            elif (name := _variable_of(key, secrets)) in secrets and formula_in(value) is None:
                yield name, value


def _stand_in(variable: Variable, label: str, value: Value, taken: set[str]) -> Value:
    """A value that is refused gets a stand-in that is refused too."""

    def shaped(digit: str, letter: str) -> Value:
        text = re.sub(r"[^\W\d]", lambda c: letter.lower() if c[0].islower() else letter, show(value))
        text = re.sub(r"\d", digit, text)
        return Decimal(re.sub("[A-Za-z]", "E", text)) if isinstance(value, Decimal) else text

    # An example comes late, because it may be the very value that the design's mock accepts.
    shapes = [each for each in map(shaped, "123456789", "XYZWVUTSR") if show(each) not in taken]
    for candidate in (*shapes, *variable.examples, variable.min, variable.max):
        usable = type(candidate) is type(value) and candidate != value
        if usable and misfit(variable, candidate) == misfit(variable, value):
            return candidate
    raise InputError(
        tr(
            "“{variable}” is secret. Give it an example, which the project will use in its place.",
            variable=label,
        )
    )


def _replaced(
    part: Value, stand_ins: dict[str, Value], secrets: frozenset[str], named: bool = False
) -> Value:
    if isinstance(part, list):
        return [_replaced(item, stand_ins, secrets, named) for item in part]
    if isinstance(part, dict):
        return {
            key: _replaced(value, stand_ins, secrets, named or _variable_of(key, secrets) in secrets)
            for key, value in part.items()
        }
    if not isinstance(part, str | Decimal):
        return part
    for secret, stand_in in stand_ins.items():
        alike = type(part) is type(stand_in) and len(secret) >= _DISTINCTIVE
        if show(part) == secret and (named or alike):
            return show(stand_in) if isinstance(part, str) else Decimal(stand_in)
        if isinstance(part, str) and len(secret) >= _DISTINCTIVE:
            mask = Mask([secret])
            part = MASK.join(mask.text(piece).replace(MASK, show(stand_in)) for piece in part.split(MASK))
    return part
