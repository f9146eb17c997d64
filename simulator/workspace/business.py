"""The business case of a design: its batch in the background, and edits to its inputs as they are typed."""

import re
import unicodedata
from decimal import Decimal
from functools import partial
from typing import Literal

from designer.edits import Draft
from designer.edits.business import set_end, set_measured, set_value
from designer.errors import InputError
from designer.formats.form_values import read_typed
from designer.i18n import tr
from designer.model import Design, InvalidDesignError, validate
from simulator.batches import Batch
from simulator.batches.usual_batch import usual_batch
from simulator.business import BusinessCase, Figure, business_case
from simulator.business.inputs import Input, inputs_of
from simulator.business.units import Units, rounded
from simulator.workspace.experiments import Experiment, Experiments

__all__ = ["Business", "BusinessCase", "Figure", "Input", "Number"]

Number = Literal["value", "low", "high"]


class Business:
    def __init__(self, experiments: Experiments) -> None:
        self._experiments = experiments

    def batch(self, design_id: str, design: Design, again: bool = False) -> Experiment[Batch]:
        """Starts by itself, and anew if the design behaves differently. No input of the case affects it."""
        slot, work = self._experiments.slot(design_id, "business", Batch), partial(usual_batch, design)
        return slot.start(design, work) if again else slot.current(design, work)

    @staticmethod
    def inputs(design: Design) -> dict[str, Input]:
        """Those that need no batch, so that they can be filled in while it runs."""
        return inputs_of(design, Units.of(design))

    @staticmethod
    def case(design: Design, batch: Batch) -> BusinessCase:
        return business_case(design, batch)

    @staticmethod
    def as_typed(design: Design, of: Input, which: Number) -> str:
        """What its field shows. A share is a percentage, as it was given before any scaling."""
        number = getattr(of, which)
        if of.unit != "share":
            return rounded(number, 12)
        given = getattr(design.business.mix.get(of.place[-1]), which, None)
        return rounded(number * 100, 3) if given is None else rounded(float(given), 12)

    def type_in(self, draft: Draft, of: Input, which: Number, text: str) -> None:
        """An empty field goes back to its default. A refusal names the input by its label."""
        try:
            number = _number_in(text, of)
            if which == "value":
                set_value(draft, of.place, number)
            else:
                set_end(draft, of.place, which, number, self._shown(draft.design, of))
            validate(draft.document)
        except InputError as error:
            cause = error.problems[0].cause if isinstance(error, InvalidDesignError) else error
            raise InputError(tr("{part}: {cause}", part=of.label, cause=cause)) from None

    def mark(self, draft: Draft, of: Input, is_measured: bool) -> None:
        set_measured(draft, of.place, is_measured, self._shown(draft.design, of)["value"])

    def _shown(self, design: Design, of: Input) -> dict[str, Decimal]:
        numbers: tuple[Number, ...] = ("value", "low", "high")
        value, low, high = (Decimal(self.as_typed(design, of, each).replace(",", "")) for each in numbers)
        return {"value": value, "low": min(low, value), "high": max(high, value)}


def _number_in(text: str, of: Input) -> Decimal | None:
    """The input's own unit may stand beside the number."""
    units = {"share": ["%"], "money": [of.units.symbol, of.units.currency]}.get(of.unit, [])
    units += ["元"] * ("CNY" in units)
    bare = unicodedata.normalize("NFKC", text)
    for unit in units:
        bare = re.sub(rf"^\s*{re.escape(unit)}|{re.escape(unit)}\s*$", "", bare, flags=re.IGNORECASE)
    number: Decimal | None = read_typed(bare if bare.strip() else text, "number")
    return number
