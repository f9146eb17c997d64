"""The mix of requests and the openings that transcripts show, as personas."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from designer.edits import Draft
from designer.edits.measured import MIX, WORDING, mark_measured
from designer.edits.personas import add_persona
from designer.i18n import speaking, tr
from designer.model import Design
from designer.model.scenarios import OTHER_REQUEST, Persona
from designer.values import Document, show
from simulator.batches.ordinary_customers import ANYONE, ORDINARY_HABITS, ordinary_customers
from simulator.batches.wants import Wants
from simulator.kernel import Program
from simulator.scenarios.transcripts.openings import Opening

MOST_OPENINGS, LONGEST_OPENING = 50, 200


@dataclass(frozen=True)
class RealRequest:
    # A task, an intent or `OTHER_REQUEST`.
    want: str
    intent: str
    count: int
    openings: list[str]
    # The personas that come for it already, and will share its count.
    personas: list[str]


@dataclass(frozen=True)
class RealMix:
    # The commonest first. Empty if the design names no request, or nobody made one.
    requests: list[RealRequest]
    # Conversations with no request, which are not counted, and openings that are counted but not kept.
    without_request: int
    withheld: int
    # The personas that come for none of these, and would get no share.
    idle: list[str]

    @property
    def total(self) -> int:
        return sum(each.count for each in self.requests)


def real_mix(design: Design, openings: list[Opening | None]) -> RealMix:
    """What the design cannot place counts as a request of its own, which is never served."""
    program, found = Program(design), [each for each in openings if each]
    ordinary, wants = ordinary_customers(program), Wants(program, Persona(), "")
    if ANYONE in ordinary:
        return RealMix([], len(openings), 0, [])
    own = {name: _first_want(program, persona) for name, persona in design.personas.items()}
    known = {wants.intent_of(want) or want: want for want in (*own.values(), *ordinary) if want}
    texts: dict[str, list[str]] = {}
    for opening in found:
        texts.setdefault(opening.intent if opening.intent in known else OTHER_REQUEST, []).append(
            opening.text
        )
    requests = [
        RealRequest(
            want := known.get(intent, intent),
            intent,
            len(lines),
            _sample(lines),
            [name for name in own if own[name] == want],
        )
        for intent, lines in sorted(texts.items(), key=lambda each: -len(each[1]))
    ]
    busy = {name for request in requests for name in request.personas}
    idle = [name for name, persona in design.personas.items() if persona.weight and name not in busy]
    withheld = sum(not 0 < len(each.text) <= LONGEST_OPENING for each in found)
    return RealMix(requests, len(openings) - len(found), withheld, idle)


def _first_want(program: Program, persona: Persona) -> str:
    opened = (
        name for name, task in program.tasks.items() if task.intent and task.intent == persona.opens_with
    )
    return next(iter(persona.wants), "") or next(opened, "" if program.tasks else persona.opens_with)


def _sample(lines: Iterable[str]) -> list[str]:
    """Spread over the whole file, which is often sorted by date."""
    kept = list(dict.fromkeys(line for line in lines if 0 < len(line) <= LONGEST_OPENING))
    count = min(len(kept), MOST_OPENINGS)
    return [kept[number * len(kept) // count] for number in range(count)]


def use_real_mix(draft: Draft, mix: RealMix) -> None:
    """A persona keeps its facts and habits. A request that has none gets an ordinary customer."""
    design, ordinary = draft.design, ordinary_customers(Program(draft.design))
    for name in design.personas:
        draft.put(("personas", name, "weight"), Decimal(0))
        draft.put(("personas", name, "says"), None)
    for request in mix.requests:
        weights = {name: design.personas[name].weight for name in request.personas if name in design.personas}
        if not any(weights.values()):
            weights = dict.fromkeys(weights or [_add(draft, request.want, ordinary)], Decimal(1))
        for name, weight in weights.items():
            share = round(request.count * weight / sum(weights.values()), 2)
            draft.put(("personas", name, "weight"), Decimal(show(share)))
            if request.openings and (request.intent in design.intents or request.intent == OTHER_REQUEST):
                draft.put(("personas", name, "says"), {request.intent: request.openings})
    mark_measured(draft, MIX)
    mark_measured(draft, WORDING, any(each.get("says") for each in draft.need(("personas",)).values()))


def _add(draft: Draft, want: str, ordinary: dict[str, Persona]) -> str:
    with speaking(draft.design.language):
        other = Persona(label=tr("Something else"), wants=[want], habits=ORDINARY_HABITS)
    return _add_as(draft, ordinary.get(want, other))


def adopt_ordinary_customers(draft: Draft) -> str:
    """Makes them the design's personas, unless it has some. Gives the first."""
    if not draft.design.personas:
        for persona in ordinary_customers(Program(draft.design)).values():
            _add_as(draft, persona)
    return str(next(iter(draft.need(("personas",)))))


def _add_as(draft: Draft, persona: Persona) -> str:
    with speaking(draft.design.language):
        name = add_persona(draft, persona.label or tr("Any customer"))
    traits: Document = persona.model_dump(exclude_unset=True)
    draft.need(("personas", name)).update(traits)
    return name
