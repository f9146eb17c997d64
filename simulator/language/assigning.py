"""Giving each mention to the variable that it is for, or to none."""

import re
from itertools import pairwise

from designer.likeness.wording import any_of
from designer.values import Value
from simulator.language.mentions import Mention
from simulator.language.spotting import Form
from simulator.language.weighing import Claim, Evidence, Situation

_TURNED_DOWN = re.compile(
    any_of(
        r"not|instead of|rather than|except|without|anything but|(?:don'?t|do not) (?:want|need|like)"
        r"|(?:can'?t|cannot) (?:do|make)|(?:isn|wasn)'?t",
        r"不是|不要|不用|不想要?|除了|不加|别[用选]|不选",
    )
    + r"(?: (?:the|a|an|on|at|for|in|any))* ?$"
)
_RULED_OUT = re.compile(
    r" (?:is no good|is wrong|(?:does|wo)n'?t work|(?:does|will) not work)|.?(?:不行|不对|没空|改|换)"
)
_REPAIR = re.compile(
    r"[^,.]{0,12}?\W*(?:(?:"
    + any_of(
        r"no|sorry|wait|oops|oh|i meant?|actually|rather|make (?:it|that)",
        "不对|不是|哦|啊|说错了|我是说|应该|不",
    )
    + r")\W*)+(?:the |on |at |for |是)?"
)
_EITHER = re.compile(r"[^,.]{0,10}?,? ?(?:\bor\b|或者?是?|还是)(?: (?:maybe|the|on|at))* ?")
_CHANGE_FROM = re.compile(r"\b(?:change|move|switch)\b.* from (?:the )?$")
_BEAM = 32


def assign(
    text: str, mentions: list[Mention], situation: Situation
) -> tuple[dict[str, Value], list[Mention]]:
    """The values in folded text, and the mentions that gave them."""
    dropped = _taken_back(text, mentions, situation)
    live = [mention for mention in mentions if mention not in dropped]
    evidence = Evidence(text, mentions, dropped, situation)
    claims = [evidence.claims(mention) for mention in live]
    chosen = _best_pairing(claims, situation.form)
    gathered: dict[str, list[Value]] = {}
    for place in range(len(live)):
        won = chosen.get(place) or _further_candidate(text, place, live, claims, chosen)
        if won:
            held = gathered.setdefault(won.name, [])
            held += [v for v in (won.value if isinstance(won.value, list) else [won.value]) if v not in held]
    variables = situation.form.variables
    values = {
        n: found if len(found) > 1 or variables[n].type == "list" else found[0]
        for n, found in gathered.items()
    }
    for place, won in chosen.items():
        if live[place].kind == "datetime" and variables[won.name].type in ("date", "time"):
            others = (
                c
                for c in claims[place]
                if {variables[c.name].type, variables[won.name].type} == {"date", "time"}
            )
            values = {other.name: other.value for other in list(others)[:1]} | values
    return values, [*dropped, *(live[place] for place in chosen)]


def _taken_back(text: str, mentions: list[Mention], situation: Situation) -> list[Mention]:
    dropped = []
    for mention in mentions:
        before = text[max(0, mention.start - 40) : mention.start]
        is_item = any(situation.form.variables[name].type == "list" for name in mention.owners)
        refused = (
            _TURNED_DOWN.search(before) or _CHANGE_FROM.search(before) or (is_item and before.endswith("no "))
        )
        if mention.kind != "flag" and (refused or _RULED_OUT.match(text, mention.end)):
            dropped.append(mention)
    for first, second in pairwise(mentions):
        alike = first.kind == second.kind or {first.kind, second.kind} == {"number", "amount"}
        if alike and first.owners.keys() == second.owners.keys() and second not in dropped:
            dropped += [first] if _REPAIR.fullmatch(text, first.end, second.start) else []
    return dropped


def _best_pairing(claims: list[list[Claim]], form: Form) -> dict[int, Claim]:
    """At most one mention for each variable, with the most evidence in all. Ties go by order."""
    order = {name: rank for rank, name in enumerate(form.variables)}
    beam: list[tuple[float, dict[int, Claim]]] = [(0, {})]
    for place, options in enumerate(claims):
        grown = list(beam)
        for total, chosen in beam:
            taken = {claim.name for claim in chosen.values() if form.variables[claim.name].type != "list"}
            for option in options:
                if option.name not in taken:
                    lateness = (order[option.name] + 1) / (len(order) * (place + 1)) + place / len(claims)
                    grown.append((total + option.weight - 0.05 * lateness, chosen | {place: option}))
        beam = sorted(grown, key=lambda entry: -entry[0])[:_BEAM]
    return beam[0][1]


def _further_candidate(
    text: str, place: int, live: list[Mention], claims: list[list[Claim]], chosen: dict[int, Claim]
) -> Claim | None:
    """A mention that was left over makes its variable ambiguous, if it is as good as the one chosen."""
    for option in claims[place][:1]:
        for other, won in chosen.items():
            first, second = sorted((live[place], live[other]), key=lambda mention: mention.start)
            rivals = live[place].kind in ("option", "code") and option.weight > won.weight - 1
            if won.name == option.name and (rivals or _EITHER.fullmatch(text, first.end, second.start)):
                return option
    return None
