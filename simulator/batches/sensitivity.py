"""What moves the share of customers served: sweeps of one value, and the cost of each failure or habit."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial

from designer.edits import Place
from designer.errors import InputError
from designer.i18n import tr, tr_noop
from designer.model import Design, validate
from designer.model.kinds import BAD_KINDS, GOOD_KINDS
from designer.parameters import Parameter, parameters_of, turned
from designer.values import Value
from simulator.batches.ab_test import WIN, Comparison, compare_with_each
from simulator.batches.batch import run_batch
from simulator.batches.intervals import Rate
from simulator.batches.population import Population
from simulator.batches.tally import Fate
from simulator.jobs import Report, part_of, unwatched
from simulator.kernel import Program
from simulator.scenarios.lazy_text import LazyText

_POINTS = 11
_UNITS = (1, 2, Decimal("2.5"), 5, 10)
# The label for removing each kind of failure.
_TOOL_TROUBLES = {
    "error": tr_noop("“{tool}” never failed"),
    "empty": tr_noop("“{tool}” always found something"),
}
_HABITS = {
    "quit": tr_noop("No customer ever said “forget it”"),
    "no_match": tr_noop("No customer ever went off topic"),
    "no_input": tr_noop("No customer ever stayed silent"),
    "digress": tr_noop("No customer ever asked a side question"),
    "hold_on": tr_noop("No customer ever said “hold on”"),
    "correct": tr_noop("No customer ever gave a wrong detail first"),
}
_TEMPERS = {
    "patience": tr_noop("No customer ever lost patience"),
    "emotion": tr_noop("No customer ever got angry"),
}
_UNDERSTOOD = tr_noop("Every message was understood")

_Words = Callable[[], str]


@dataclass(frozen=True)
class Point:
    value: Decimal
    fates: dict[Fate, Rate]


@dataclass(frozen=True)
class Sweep:
    design: Design
    _parameter: Parameter
    points: list[Point]

    @property
    def parameter(self) -> Parameter:
        """Looked up each time, so that its label is in the reader's language."""
        return next(
            (each for each in parameters_of(self.design) if each.place == self._parameter.place),
            self._parameter,
        )


@dataclass(frozen=True)
class Costs:
    design: Design
    _gains: list[tuple[LazyText[str], Comparison]]

    @property
    def gains(self) -> list[tuple[str, Comparison]]:
        """The label of each failure or habit with what removing it does, the largest gain first."""
        return [(words(), gain) for words, gain in self._gains]


def sweep_values(parameter: Parameter, tried: Decimal) -> list[Decimal]:
    """Round values from 0 to 1 for a probability, or else to about twice the larger of the two values."""
    if parameter.kind in ("share", "chance"):
        return [Decimal(n) / (_POINTS - 1) for n in range(_POINTS)]
    reach = 2 * max(parameter.value, tried, key=abs) or Decimal(_POINTS - 1)
    rough = abs(reach) / (_POINTS - 1)
    step = next(size for unit in _UNITS if (size := Decimal(unit).scaleb(rough.adjusted())) >= rough)
    whole = parameter.kind == "rule" and parameter.value == int(parameter.value) and tried == int(tried)
    step = (max(step.to_integral_value(), Decimal(1)) if whole else step).copy_sign(reach)
    return sorted(step * n for n in range(_POINTS))


def sweep(
    design: Design,
    parameter: Parameter,
    values: Sequence[Decimal],
    others: Mapping[Place, Value],
    runs: int,
    seed: int,
    report: Report = unwatched,
) -> Sweep:
    """Every point uses the same draws. A value that makes the design invalid is left out."""
    points, refusal = [], None
    for number, value in enumerate(values):
        try:
            program = Program(turned(design, {**others, parameter.place: value}))
            Population(program, typed=True)  # refuses personas that cannot be played
        except InputError as error:
            refusal = error
            continue
        batch = run_batch(program, runs, seed, report=part_of(report, number, len(values)), typed=True)
        points.append(Point(value, batch.fates))
    if refusal and not points:
        raise refusal
    return Sweep(design, parameter, points)


def costs(design: Design, runs: int, seed: int, report: Report = unwatched) -> Costs:
    mended = list(_without_each_failure(design))
    found = compare_with_each(Program(design), [Program(other) for _, other in mended], runs, seed, report)
    names: list[_Words] = [*(words for words, _ in mended), partial(tr, _UNDERSTOOD)]
    gains = [(LazyText(words), each) for words, each in zip(names, found, strict=True)]
    return Costs(design, sorted(gains, key=lambda gain: -gain[1].rates[WIN].change))


def _without_each_failure(design: Design) -> Iterator[tuple[_Words, Design]]:
    for name, tool in design.capabilities.items():
        drawn = {
            key: outcome for key, outcome in tool.outcomes.items() if outcome.weight and not outcome.when
        }
        for kind, words in _TOOL_TROUBLES.items():
            kinds, total = {o.kind for o in drawn.values()}, sum(o.weight for o in drawn.values())
            if kind in kinds and not kinds.isdisjoint(GOOD_KINDS):
                # The other kind of failure keeps its share, and the good outcomes get the rest.
                never: dict[Place, Value] = {
                    ("capabilities", name, "outcomes", key, "weight"): (o.kind != kind) * o.weight / total
                    for key, o in drawn.items()
                    if o.kind in BAD_KINDS
                }
                yield partial(tr, words, tool=design.label_of("capabilities", name)), turned(design, never)
    for habit, words in _HABITS.items():
        having = [name for name, persona in design.personas.items() if getattr(persona.habits, habit)]
        if having:
            never = {("personas", name, "habits", habit): Decimal(0) for name in having}
            yield partial(tr, words), turned(design, never)
    for field, words in _TEMPERS.items():
        document = design.document()
        removed = [persona.pop(field, None) for persona in document.get("personas", {}).values()]
        if any(value is not None for value in removed):
            yield partial(tr, words), validate(document)
