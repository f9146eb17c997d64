"""The parameters of a design that a what-if can vary, and the edits that set them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from designer.edits import Draft, Place
from designer.edits.measured import lapse_marks
from designer.errors import InputError
from designer.i18n import tr, tr_noop, trc
from designer.model import Arrow, Design, validate
from designer.model.builtins import BUILT_IN_INTENTS
from designer.values import Value, show

HABITS = {
    "quit": tr_noop("said “forget it”"),
    "no_match": tr_noop("was not understood"),
    "no_input": tr_noop("stayed silent"),
    "digress": tr_noop("asked a side question"),
    "hold_on": tr_noop("said “hold on”"),
}
HABITS_OF_A_REQUEST = {
    "correct": tr_noop("gave a wrong detail first"),
    "volunteer": tr_noop("gave the details unasked"),
}
# The other habits are offered only in a design with tasks, or to a persona that has them.
_COMMON_HABITS = ("quit", "no_match", "no_input")

_ONE = Decimal(1)


@dataclass(frozen=True)
class Parameter:
    label: str
    place: Place
    # A `share` is a weight, shown as its part of the weights beside it. A `chance` is one by itself.
    kind: Literal["share", "chance", "seconds", "count", "rule", "wording", "switch"]
    value: Value
    # How often its weight counts: an arrow is drawn once for each answer that it names.
    times: int = 1


def parameters_of(design: Design) -> list[Parameter]:
    return [*_tools(design), *_rules(design), *_personas(design), *_choices(design), *_states(design)]


def arrow_shares(design: Design, source: str) -> dict[str, Parameter]:
    """By id, the arrows of a box that a simulated conversation picks among by chance."""
    state = design.flow.states[source]
    drawn = [(arrow, times) for arrow in state.next if (times := _times_drawn(design, state.kind, arrow))]
    total = sum(arrow.weight * times for arrow, times in drawn)
    return {
        arrow.id: Parameter(
            design.choice_label(arrow),
            ("flow", "states", source, "next", arrow.id, "weight"),
            "share",
            arrow.weight * times / total if total else Decimal(0),
            times,
        )
        for arrow, times in (drawn if len(drawn) > 1 else [])
    }


def _times_drawn(design: Design, kind: str, arrow: Arrow) -> int:
    if arrow.plain or kind == "wait":
        return 1
    answers = (*design.intents, *BUILT_IN_INTENTS, "attachment") if kind == "ask" else ()
    return sum(event in answers for event in arrow.event)


def set_parameters(draft: Draft, values: Mapping[Place, Value]) -> None:
    """Sets the parameters. Shares that are not given divide the remainder in proportion to their weights."""
    parameters = [parameter for parameter in parameters_of(draft.design) if parameter.place in values]
    shares: dict[Place, dict[str, Decimal]] = {}
    for parameter in parameters:
        if parameter.kind == "share":
            shares.setdefault(parameter.place[:-2], {})[parameter.place[-2]] = values[parameter.place]
            continue
        if parameter.kind == "chance":
            draft.need(parameter.place[:-2]).setdefault("habits", {})
        draft.put(parameter.place, values[parameter.place])
    for holder, wanted in shares.items():
        _set_shares(draft, holder, wanted)


def set_among(draft: Draft, siblings: Sequence[Parameter], parameter: Parameter, value: Decimal) -> None:
    """Sets one parameter. If it is a share, its siblings divide the remainder in proportion."""
    if parameter.kind != "share":
        if draft.get(parameter.place[:-1]) is None:
            draft.put(parameter.place[:-1], {})
        draft.put(parameter.place, value)
        return
    others = [each for each in siblings if each != parameter]
    total = sum(each.value for each in others)
    for each in siblings:
        part = each.value / total if total else _ONE / len(others)
        share = value if each == parameter else (_ONE - value) * part
        draft.put(each.place, _as_weight(share / each.times))


def _as_weight(share: Decimal) -> Decimal:
    return Decimal(show(round(share * 100, 6)))


def turned(design: Design, values: Mapping[Place, Value]) -> Design:
    """A copy of the design with these parameter values."""
    set_parameters(draft := Draft(design), values)
    lapse_marks(draft)
    return validate(draft.document)


def _weights(draft: Draft, holder: Place) -> dict[str, Decimal]:
    """The weights of the options of one random draw: unconditional outcomes, personas, or plain arrows."""
    parts = draft.need(holder)
    named = {arrow["id"]: arrow for arrow in parts} if isinstance(parts, list) else parts
    return {
        n: Decimal(p.get("weight", _ONE))
        for n, p in named.items()
        if not p.get("when") and not p.get("event")
    }


def _set_shares(draft: Draft, holder: Place, shares: dict[str, Decimal]) -> None:
    weights, left = _weights(draft, holder), _ONE - sum(shares.values())
    others = {name: weight for name, weight in weights.items() if name not in shares}
    if left < 0 or (left and not others):
        names = trc("between two or more", " and ").join(
            f"“{draft.need((*holder, name)).get('label', name)}”" for name in shares
        )
        raise InputError(
            tr("The shares of {names} must add up to at most 100%.", names=names)
            if others
            else tr("The shares of {names} must add up to 100%.", names=names)
        )
    total = sum(others.values())
    rest = {name: left * (weight / total if total else _ONE / len(others)) for name, weight in others.items()}
    for name, share in (shares | rest).items():
        draft.put((*holder, name, "weight"), _as_weight(share))


def _shares(weights: Mapping[str, Decimal]) -> dict[str, Decimal]:
    total = sum(weights.values())
    return {name: weight / total for name, weight in weights.items()} if total and len(weights) > 1 else {}


def _tools(design: Design) -> Iterator[Parameter]:
    for name, tool in design.capabilities.items():
        shares = _shares({key: outcome.weight for key, outcome in tool.outcomes.items() if not outcome.when})
        for key, outcome in tool.outcomes.items():
            about = tr(
                "{tool}: “{outcome}”",
                tool=design.label_of("capabilities", name),
                outcome=outcome.label or design.event_label(key),
            )
            place = ("capabilities", name, "outcomes", key)
            if key in shares:
                yield Parameter(
                    tr("{about}, how often", about=about), (*place, "weight"), "share", shares[key]
                )
                if outcome.kind == "error" or outcome.lasts:
                    label = tr("{about}, lasts the whole conversation", about=about)
                    yield Parameter(label, (*place, "lasts"), "switch", outcome.lasts)
            yield Parameter(
                tr("{about}, seconds it takes", about=about), (*place, "seconds"), "seconds", outcome.seconds
            )


def _rules(design: Design) -> Iterator[Parameter]:
    for name, value in design.rules.items():
        if isinstance(value, Decimal | str | bool):
            yield Parameter(tr("Rule: {name}", name=name.replace("_", " ")), ("rules", name), "rule", value)


def _personas(design: Design) -> Iterator[Parameter]:
    shares = _shares({name: persona.weight for name, persona in design.personas.items()})
    for name, persona in design.personas.items():
        who = persona.label or name
        if name in shares:
            yield Parameter(
                tr("{who}: share of customers", who=who), ("personas", name, "weight"), "share", shares[name]
            )
        for habit, words in (HABITS | HABITS_OF_A_REQUEST).items():
            chance = getattr(persona.habits, habit)
            if chance or design.tasks or habit in _COMMON_HABITS:
                label = (
                    tr("{who}: {habit}, chance each turn", who=who, habit=tr(words))
                    if habit in HABITS
                    else tr("{who}: {habit}, chance each request", who=who, habit=tr(words))
                )
                yield Parameter(label, ("personas", name, "habits", habit), "chance", chance)


def _choices(design: Design) -> Iterator[Parameter]:
    for name, state in design.flow.states.items():
        plain = {arrow.id: arrow for arrow in state.next if arrow.plain and arrow.id}
        for key, share in _shares({key: arrow.weight for key, arrow in plain.items()}).items():
            label = tr(
                "{box}: “{choice}”, how often",
                box=design.label_of("states", name),
                choice=design.choice_label(plain[key]),
            )
            yield Parameter(label, ("flow", "states", name, "next", key, "weight"), "share", share)


def _states(design: Design) -> Iterator[Parameter]:
    for name, state in design.flow.states.items():
        box, place = design.label_of("states", name), ("flow", "states", name)
        if state.kind == "wait" and state.timeout is not None:
            yield Parameter(
                tr("{box}: time limit in seconds", box=box), (*place, "timeout"), "seconds", state.timeout
            )
        if state.say:
            yield Parameter(tr("{box}: wording", box=box), (*place, "say"), "wording", state.say)
