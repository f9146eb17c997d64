"""A design with stand-ins for the values of its secret variables.

Each value gets its own stand-in, the same everywhere, so a right code still matches and a wrong one does not.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain

from designer.errors import InputError
from designer.expressions import formula_in
from designer.model import Design, Variable, validate
from designer.model.fitting import misfit
from designer.values import MASK, Value, leaves, show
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
    taken = {show(value) for _, value in found}
    stand_ins: dict[str, Value] = {}
    for name, value in found:
        variable = design.variables[name]
        public = value in [*leaves(variable.examples), *variable.options, ""] or isinstance(value, bool)
        if not public and show(value) not in stand_ins:
            stand_ins[show(value)] = _stand_in(variable, variable.label or name, value, taken)
            taken.add(show(stand_ins[show(value)]))
    return validate(_replaced(document, stand_ins, program.secrets)) if stand_ins else design


def _secret_values(program: Program, document: Value) -> Iterator[tuple[str, Value]]:
    design = program.design
    yield from ((name, design.variables[name].initial) for name in sorted(program.secrets))
    for section in ("flow", "capabilities", "scenarios"):
        yield from _written(document.get(section), program.secrets)
    language = OfflineLanguage(program)
    for scenario in design.scenarios.values():
        for heard in run_scenario(KernelEngine(program), language, scenario).history.all(Heard):
            values = heard.meaning.values if heard.meaning else {}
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
                yield from _written(value, secrets, key in ("set", "given", "values", "variables", "usual"))
            elif (name := _variable_of(key, secrets)) in secrets and formula_in(value) is None:
                yield name, value


def _stand_in(variable: Variable, label: str, value: Value, taken: set[str]) -> Value:
    """A value that is refused gets a stand-in that is refused too."""

    def shaped(digit: str, letter: str) -> Value:
        text = re.sub(r"[^\W\d]", lambda c: letter.lower() if c[0].islower() else letter, show(value))
        text = re.sub(r"\d", digit, text)
        return Decimal(re.sub("[A-Za-z]", "E", text)) if isinstance(value, Decimal) else text

    shapes = map(shaped, "123456789", "XYZWVUTSR")
    for candidate in chain(variable.examples, shapes, [variable.min, variable.max]):
        usable = type(candidate) is type(value) and show(candidate) not in taken
        if usable and misfit(variable, candidate) == misfit(variable, value):
            return candidate
    raise InputError(
        f"“{label}” is secret. Give it another example, which the project will use in its place."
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
        if show(part) == secret and (named or len(secret) >= _DISTINCTIVE):
            return show(stand_in) if isinstance(part, str) else Decimal(stand_in)
        if isinstance(part, str) and len(secret) >= _DISTINCTIVE:
            mask = Mask([secret])
            part = MASK.join(mask.text(piece).replace(MASK, show(stand_in)) for piece in part.split(MASK))
    return part
