"""Slot assignment: gives each mention to the variable that it is for, or to none (beam search)."""

import re
from dataclasses import replace

from designer.values import Value
from simulator.nlu.entities.asides import is_in_side_question
from simulator.nlu.entities.convert import halves, joined
from simulator.nlu.entities.exclusions import is_settled_on, ruled_out
from simulator.nlu.entities.extract import Slots
from simulator.nlu.entities.multi_select import EVERYTHING, all_but, options_on_offer
from simulator.nlu.entities.score import Claim, Evidence, SlotContext
from simulator.nlu.entities.span import Mention

_EITHER = re.compile(r"[^,.]{0,10}?,? ?(?:\bor\b|或者?是?|还是)(?: (?:maybe|the|on|at))* ?")
_UNTIL = re.compile(r" ?(?:to|until|till|through|[-~到至]) ?(?:the )?")
# How much less evidence a mention may have than the one chosen, and still put it in doubt.
_MARGIN, _MARGIN_FOR_NAMES = 0.35, 1.0
_BEAM = 32


def assign(
    text: str, mentions: list[Mention], context: SlotContext
) -> tuple[dict[str, Value], list[Mention]]:
    """The values in folded text, and the mentions that gave them or were set aside."""
    slots = context.slots
    dropped = ruled_out(text, mentions, slots.cues, _asks_when(slots))
    live = [mention for mention in mentions if mention not in dropped and mention.kind != "all"]
    evidence = Evidence(text, mentions, dropped, context)
    claims = [evidence.claims(mention) for mention in live]
    partners = _join_times_to_days(live, claims, slots)
    chosen = _best_pairing(claims, slots)
    values: dict[str, Value] = {}
    for place, won in sorted(chosen.items()):
        if slots.variables[won.name].type == "list":
            items = won.value if isinstance(won.value, list) else [won.value]
            values[won.name] = list(dict.fromkeys([*values.get(won.name, []), *items]))
        elif (value := _settled(text, place, live, claims, chosen, slots)) is not None:
            values[won.name] = value
        if live[place].kind == "datetime" and (own := slots.variables[won.name].type) in ("date", "time"):
            others = [c for c in claims[place] if {slots.variables[c.name].type, own} == {"date", "time"}]
            values = {other.name: other.value for other in others[:1]} | values
    values = _rest_of_lists(text, mentions, dropped, context) | values
    used = [live[place] for place in (*chosen, *(partners[p] for p in chosen if p in partners))]
    used += [
        mention for mention, own in zip(live, claims, strict=True) if mention.kind == "option" and not own
    ]
    return values, [*dropped, *used, *(m for m in mentions if m.kind == "all" and m.owners.keys() & values)]


def _asks_when(slots: Slots) -> bool:
    """Whether a date or time is asked for, but not a past one: “it didn't come on Monday” answers that."""
    names = (
        n for n in slots.missing or slots.asked if slots.variables[n].type in ("date", "time", "datetime")
    )
    return any(slots.cues[name].direction >= 0 for name in names)


def _join_times_to_days(live: list[Mention], claims: list[list[Claim]], slots: Slots) -> dict[int, int]:
    """Merges each day's claim on a datetime with the nearest time's. Returns each day's time, by index."""
    days, times = ([p for p, m in enumerate(live) if m.kind == kind] for kind in ("date", "time"))
    gaps = [
        (max(live[d].start - live[t].end, live[t].start - live[d].end), d, t) for d in days for t in times
    ]
    partners: dict[int, int] = {}
    for _, day, time in sorted(gaps):
        if day in partners or time in partners.values():
            continue
        clocks = {c.name: c for c in claims[time] if slots.variables[c.name].type == "datetime"}
        for rank, own in enumerate(claims[day]):
            if clock := clocks.get(own.name):
                is_real = not live[day].faint and not live[time].faint
                value = joined(halves(own.value)[0], halves(clock.value)[1]) if is_real else own.value
                value = clock.value if live[time].faint else value
                claims[day][rank] = replace(own, value=value, weight=max(own.weight, clock.weight) + 0.1)
                claims[time].remove(clock)
                partners[day] = time
    return partners


def _rest_of_lists(
    text: str, mentions: list[Mention], dropped: list[Mention], context: SlotContext
) -> dict[str, Value]:
    """What is left of each list: of all that is on offer after “everything”, or else of what is held."""
    slots, values = context.slots, {}
    for name, variable in slots.variables.items():
        if variable.type != "list":
            continue
        own = [mention for mention in mentions if name in mention.owners]
        left_out = [m.owners[name] for m in own if m in dropped and m.kind != "all"]
        every = next((m for m in own if m.kind == "all" and m not in dropped), None)
        held, rest = context.held.get(name) or [], []
        if every and not is_in_side_question(text, every, "", question_is_open=True):
            has_own_arrow = any(map(EVERYTHING.search, slots.cues[name].intent_examples))
            on_offer = options_on_offer(name, variable, context.question if context.shown else "")
            rest = all_but(text, every, left_out, on_offer) if left_out or not has_own_arrow else []
        elif any(item in held for item in left_out):
            rest = [item for item in held if item not in left_out]
        if rest:
            values[name] = rest
    return values


def _best_pairing(claims: list[list[Claim]], slots: Slots) -> dict[int, Claim]:
    """At most one mention for each variable, with the most evidence in all. Ties go by order."""
    order = {name: rank for rank, name in enumerate(slots.variables)}
    beam: list[tuple[float, dict[int, Claim]]] = [(0, {})]
    for place, options in enumerate(claims):
        grown = list(beam)
        for total, chosen in beam:
            taken = {claim.name for claim in chosen.values() if slots.variables[claim.name].type != "list"}
            for option in options:
                if option.name not in taken:
                    lateness = (order[option.name] + 1) / (len(order) * (place + 1)) + place / len(claims)
                    grown.append((total + option.weight - 0.05 * lateness, chosen | {place: option}))
        beam = sorted(grown, key=lambda entry: -entry[0])[:_BEAM]
    return beam[0][1]


def _settled(
    text: str,
    place: int,
    live: list[Mention],
    claims: list[list[Claim]],
    chosen: dict[int, Claim],
    slots: Slots,
) -> Value:
    """The chosen value. If an unassigned mention is as good, a list of the rivals (ambiguous), or None."""
    won, is_named = chosen[place], live[place].kind in ("option", "code")
    rivals, is_a_choice = {place: won.value}, False
    for other, options in enumerate(claims):
        if other in chosen or not options or options[0].name != won.name:
            continue
        first, second = sorted((live[place], live[other]), key=lambda mention: mention.start)
        if first.kind in ("date", "time") and _UNTIL.fullmatch(text, first.end, second.start):
            continue
        is_either = _EITHER.fullmatch(text, first.end, second.start) is not None
        margin = _MARGIN_FOR_NAMES if is_named or is_settled_on(text, live[other]) else _MARGIN
        if is_either or (options[0].weight > won.weight - margin and live[other].faint <= live[place].faint):
            rivals[other], is_a_choice = options[0].value, is_a_choice or is_either
    settled = [rival for rival in rivals if is_settled_on(text, live[rival])]
    if len(settled) == 1 and not is_a_choice and not (is_named and " and " in text):
        return rivals[settled[0]]
    found: list[Value] = []
    for _, value in sorted(rivals.items()):
        found += [each for each in (value if isinstance(value, list) else [value]) if each not in found]
    if len(found) == 1:
        return found[0]
    return found if is_named or is_a_choice or won.name in slots.asked else None
