"""What a saved scenario has in the place of the secrets that were typed."""

import re
from collections.abc import Iterator
from decimal import Decimal

from designer.errors import InputError
from designer.i18n import tr
from designer.model.value_checks import value_error
from designer.values import Value, leaves, show
from simulator.kernel import Mask, Program

_SHAPES = list(zip("123456789", "XYZWVUTSR", strict=True))


class SecretPlaceholders:
    """Maps each secret value to one placeholder, so a right code still matches and a wrong one does not."""

    def __init__(self, program: Program, skipped: int, keeps_written: bool) -> None:
        """Skips `skipped` candidates. With `keeps_written`, a value that the design itself holds is kept."""
        self._program, self._skipped, self._keeps_written = program, skipped, keeps_written
        self._chosen: dict[str, Value] = {}

    def of(self, name: str, value: Value) -> Value:
        """The placeholder for a value. An invalid value gets one that is invalid in the same way."""
        variable = self._program.design.variables[name]
        if isinstance(value, list) and variable.type != "list":
            return [self.of(name, rival) for rival in value]
        if value is None or (self._keeps_written and self._is_written(value)):
            return value
        shapes = [_shaped(value, digit, letter) for digit, letter in _SHAPES]
        candidates = [*variable.examples, *shapes, variable.min, variable.max, *variable.options]
        fitting = [
            c
            for c in candidates
            if c is not None and value_error(variable, c) == value_error(variable, value)
        ]
        if show(value) in self._chosen and value_error(variable, self._chosen[show(value)]) == value_error(
            variable, value
        ):
            return self._chosen[show(value)]
        if not fitting:
            raise InputError(
                tr(
                    "“{variable}” is secret. Give it an example, which the scenario will use in its place.",
                    variable=self._program.design.label_of("variables", name),
                )
            )
        unused = [candidate for candidate in fitting if candidate not in self._chosen.values()] or fitting
        self._chosen[show(value)] = unused[self._skipped % len(unused)]
        return self._chosen[show(value)]

    def starting_values(self) -> dict[str, Value]:
        """Placeholders for the secrets' initial values that were typed, so that the two still match."""
        initials = {
            name: self._program.design.variables[name].initial for name in sorted(self._program.secrets)
        }
        return {name: self._chosen[show(v)] for name, v in initials.items() if show(v) in self._chosen}

    def _is_written(self, value: Value) -> bool:
        sections = {"flow", "rules", "capabilities", "constraints", "tables"}
        parts = self._program.design.model_dump(include=sections)
        mask = Mask([value])
        return any(mask.value(leaf) != leaf for leaf in leaves(parts) if isinstance(leaf, str | Decimal))


def placeholder_choices(program: Program) -> Iterator[SecretPlaceholders]:
    """The ways to choose placeholders, starting with each secret's first example."""
    for keeps_written in (False, True):
        for skipped in range(len(_SHAPES) + 3):
            yield SecretPlaceholders(program, skipped, keeps_written)


def _shaped(value: Value, digit: str, letter: str) -> Value:
    if isinstance(value, bool):
        return int(digit) % 2 == 1
    if isinstance(value, list):
        return [_shaped(item, digit, letter) for item in value]
    if isinstance(value, dict):
        return {key: _shaped(item, digit, letter) for key, item in value.items()}
    text = re.sub(r"\d", digit, show(value))
    if isinstance(value, Decimal):
        return Decimal(text.partition("E")[0])
    return re.sub(r"[^\W\d]", lambda c: letter.lower() if c[0].islower() else letter, text)
