"""The chances, delays and habits behind a batch's figures, each as a default, a guess or measured."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from designer.analysis.labels import duration, percent
from designer.analysis.reachability import unreached_states
from designer.edits.measured import MIX, WORDING
from designer.edits.personas import READY_PERSONAS
from designer.i18n import commas, tr, tr_noop, trn
from designer.model import Design
from designer.model.consent import question_kind
from designer.model.data import Capability
from designer.model.scenarios import Habits, Persona
from designer.parameters import HABITS, HABITS_OF_A_REQUEST, Parameter
from designer.patterns import builtin_patterns
from simulator.batches.batch import Batch
from simulator.batches.customer import Customer, variables_shown
from simulator.batches.ordinary_customers import ORDINARY_HABITS, follows_set_weights, ordinary_customers
from simulator.batches.population import Population
from simulator.batches.simulated_user import SimulatedUser
from simulator.kernel import Node, Program, Route
from simulator.runner.mock_messages import can_be_said

__all__ = [
    "BASES",
    "Assumption",
    "Basis",
    "Batch",
    "assumptions_of",
    "basis_of",
    "notice_of",
]

Basis = Literal["default", "guess", "measured"]
Topic = Literal[
    "mix", "odds", "answers", "wording", "habits", "temper", "details", "agreeing", "soundness", "delay"
]

BASES: dict[Basis, str] = {
    "default": tr_noop("Default"),
    "guess": tr_noop("Guess"),
    "measured": tr_noop("Measured"),
}

# A rough guide to how far each can move the share that is served, if every conversation meets it.
_INFLUENCE: dict[Topic, float] = {
    "mix": 1,
    "odds": 0.9,
    "answers": 0.9,
    "wording": 0.5,
    "habits": 0.45,
    "temper": 0.4,
    "agreeing": 0.4,
    "soundness": 0.35,
    "details": 0.3,
    "delay": 0.01,
}


@dataclass(frozen=True)
class Assumption:
    # As the design's `measured` list names it.
    place: str
    topic: Topic
    basis: Basis
    # What it is about, as a phrase that fits into a sentence, and what is assumed.
    label: str
    value: str
    # The numbers by which it is changed. Its shares are those of one draw.
    parameters: tuple[Parameter, ...] = ()
    # The share of the batch's conversations that meet it, at most 1. Without a batch it is 1.
    reach: float = 1
    # Not so for what the simulation makes up when the design has no place for it.
    can_be_measured: bool = True


def basis_of(design: Design, place: str, is_set: bool) -> Basis:
    return "measured" if place in design.measured else "guess" if is_set else "default"


def assumptions_of(design: Design, batch: Batch | None = None, typed: bool = True) -> list[Assumption]:
    """Those that the batch met or, without one, that one could meet. The likeliest to matter come first."""
    program, typed = Program(design), batch.typed if batch else typed
    population, reach = Population(program, typed), _reach(design, batch)
    # A model that plays the customer goes by no habit and no arrow's share.
    is_acted = bool(batch and batch.kept)
    users = [] if is_acted else [each for each in population.customers.values() if each.persona.weight]
    found = [*_mix(program, population, reach)]
    if not is_acted:
        found += _customers(design, population, reach)
    for name, tool in design.capabilities.items():
        found += _tool(design, name, tool, reach.tools[name]) if reach.tools[name] else ()
    for name, node in program.nodes.items():
        found += _box(program, node, users, reach.states[name]) if reach.states[name] else ()
    return sorted(found, key=lambda each: -each.reach * _INFLUENCE[each.topic])


def notice_of(assumptions: Sequence[Assumption]) -> str:
    """One line about those that nobody has set. Empty if there are none."""
    labels = [each.label for each in assumptions if each.basis == "default"]
    if not labels:
        return ""
    return trn(
        "This rests on {count} untouched default: {example}.",
        "This rests on {count} untouched defaults, such as {example}.",
        len(labels),
        example=labels[0],
    )


class _Reach(NamedTuple):
    states: dict[str, float]
    tools: dict[str, float]
    personas: dict[str, float] | None


def _reach(design: Design, batch: Batch | None) -> _Reach:
    states, tools, personas = Counter[str](), Counter[str](), Counter[str]()
    if batch:
        for effect, count in batch.tally.effects.items():
            states.update(dict.fromkeys(effect.entered, count))
            tools.update({tool: count for tool, _ in effect.attempts})
        for kind, totals in batch.tally.kinds.items():
            personas[kind.persona] += totals.runs
    else:
        states.update(design.flow.states.keys() - unreached_states(design))
        tools.update(
            design.with_fallbacks([tool for name in states for tool in design.flow.states[name].use])
        )

    def shares(counts: Counter[str], names: Iterable[str]) -> dict[str, float]:
        return {name: min(counts[name] / (batch.runs if batch else 1), 1) for name in names}

    return _Reach(
        shares(states, design.flow.states),
        shares(tools, design.capabilities),
        shares(personas, personas) if batch else None,
    )


def _in_words(parameters: Iterable[Parameter]) -> str:
    def value(each: Parameter) -> str:
        return duration(each.value) if each.kind == "seconds" else _percent(each.value)

    return commas(f"{each.label} {value(each)}" for each in parameters)


def _percent(share: Decimal) -> str:
    return percent(float(share)).replace(".0%", "%")


def _mix(program: Program, population: Population, reach: _Reach) -> Iterator[Assumption]:
    design, label = program.design, tr("the mix of customers")
    personas = population.personas
    total = sum(each.weight for each in personas.values())
    shares = tuple(
        Parameter(
            each.label or name or tr("Any customer"),
            ("personas", name, "weight"),
            "share",
            each.weight / total,
        )
        for name, each in personas.items()
    )
    if len(personas) > 1:
        own, ordinary = (
            [(each.wants, each.weight) for each in group.values()]
            for group in (personas, ordinary_customers(program))
        )
        is_written = any("weight" in each.model_fields_set for each in personas.values())
        basis = basis_of(design, MIX, follows_set_weights(program) if own == ordinary else is_written)
        editable = shares if design.personas else ()
        yield Assumption(
            MIX, "mix", basis, label, _in_words(shares), editable, can_be_measured=bool(editable)
        )
    for name, user in population.customers.items():
        if isinstance(user, Customer) and len(user.wants.lists) > 1 and _share_of(name, user.persona, reach):
            yield Assumption(
                f"personas.{name}.wants",
                "mix",
                "default",
                tr("what “{who}” comes for", who=user.persona.label or name)
                if design.personas
                else tr("what customers come for"),
                tr("Each request is as common as any other"),
                reach=_share_of(name, user.persona, reach),
                can_be_measured=False,
            )


def _share_of(name: str, persona: Persona, reach: _Reach) -> float:
    return bool(persona.weight) if reach.personas is None else reach.personas.get(name, 0)


def _customers(design: Design, population: Population, reach: _Reach) -> Iterator[Assumption]:
    if population.is_typed:
        count = sum(len(lines) for each in design.personas.values() for lines in each.says.values())
        yield Assumption(
            WORDING,
            "wording",
            basis_of(design, WORDING, True) if count else "default",
            tr("how customers word their requests"),
            trn("{count} given sentence", "{count} given sentences", count)
            if count
            else tr("Made up by Tableread"),
            can_be_measured=bool(count),
        )
    users = [each for each in population.customers.values() if each.persona.weight]
    asked = (
        name
        for state in design.flow.states
        if reach.states[state]
        for name in design.flow.states[state].collect
    )
    lacking = [
        n for n in dict.fromkeys(asked) if any(n not in user.facts and not user.persona.row for user in users)
    ]
    if lacking:
        details = commas(design.label_of("variables", name) for name in lacking)
        value = tr("{details}: from the design's rows and examples, or else made up", details=details)
        label = tr("the details that customers give")
        yield Assumption("personas.*.facts", "details", "default", label, value, can_be_measured=False)
    if any(isinstance(user, Customer) and user.avoids_something for user in users):
        yield Assumption(
            "personas.*.eligible",
            "agreeing",
            "default",
            tr("how many ask for what the design turns down"),
            tr("None"),
            can_be_measured=False,
        )
    if not design.personas:
        habits = _habits("", ORDINARY_HABITS if population.is_typed else Habits())
        label = tr("the habits of ordinary customers")
        yield Assumption(
            "personas.*.habits", "habits", "default", label, _habits_in_words(habits), can_be_measured=False
        )
    for name, persona in design.personas.items():
        if share := _share_of(name, persona, reach):
            yield from _persona(design, name, persona, share)


def _habits(name: str, habits: Habits) -> tuple[Parameter, ...]:
    return tuple(
        Parameter(tr(words), ("personas", name, "habits", habit), "chance", getattr(habits, habit))
        for habit, words in (HABITS | HABITS_OF_A_REQUEST).items()
    )


def _habits_in_words(habits: Iterable[Parameter]) -> str:
    return _in_words(each for each in habits if each.value) or tr("Always answers what is asked")


def _persona(design: Design, name: str, persona: Persona, reach: float) -> Iterator[Assumption]:
    who, own = persona.label or name, persona.model_dump(exclude_unset=True)
    ready = [each.traits for each in READY_PERSONAS.values()]
    ready.append({"habits": ORDINARY_HABITS.model_dump(exclude_unset=True)})

    def assumed(key: str, topic: Topic, label: str, value: str, *parameters: Parameter) -> Assumption:
        is_set = bool(own.get(key)) and all(own[key] != traits.get(key) for traits in ready)
        place = f"personas.{name}.{key}"
        return Assumption(place, topic, basis_of(design, place, is_set), label, value, parameters, reach)

    habits = _habits(name, persona.habits)
    yield assumed("habits", "habits", tr("the habits of “{who}”", who=who), _habits_in_words(habits), *habits)
    if persona.patience is not None:
        value = trn("Leaves after {count} turn", "Leaves after {count} turns", persona.patience)
        turns = Parameter(tr("Turns"), ("personas", name, "patience"), "count", Decimal(persona.patience))
        yield assumed("patience", "temper", tr("the patience of “{who}”", who=who), value, turns)
    if persona.emotion.start or persona.emotion.per_miss:
        anger = [
            Parameter(label, ("personas", name, "emotion", key), "chance", getattr(persona.emotion, key))
            for key, label in (("start", tr("at the start")), ("per_miss", tr("more after each miss")))
        ]
        yield assumed("emotion", "temper", tr("the anger of “{who}”", who=who), _in_words(anger), *anger)
    if total := sum(persona.prefers.values()):
        shares = [
            Parameter(design.event_label(key), ("personas", name, "prefers", key), "share", weight / total)
            for key, weight in persona.prefers.items()
        ]
        label = tr("the answers that “{who}” prefers", who=who)
        # A single one has no share: it counts against the arrows of each question.
        value = _in_words(shares) if len(shares) > 1 else shares[0].label
        yield assumed("prefers", "temper", label, value, *shares if len(shares) > 1 else ())


def _tool(design: Design, name: str, tool: Capability, reach: float) -> Iterator[Assumption]:
    called, holder = design.label_of("capabilities", name), ("capabilities", name, "outcomes")

    def assumed(key: str, topic: Topic, label: str, value: str, *parameters: Parameter) -> Assumption:
        own = _written(tool, key)
        fragments = (pattern.fragment for pattern in builtin_patterns(design.language))
        stock = (_written(each, key) for fragment in fragments for each in fragment.capabilities.values())
        place = ".".join((*holder, "*", key))
        basis = basis_of(design, place, bool(own) and own not in stock)
        return Assumption(place, topic, basis, label, value, parameters, reach)

    by_chance = {key: outcome.weight for key, outcome in tool.outcomes.items() if not outcome.when}
    if len(by_chance) > 1 and (total := sum(by_chance.values())):
        shares = [
            Parameter(design.outcome_label(name, key), (*holder, key, "weight"), "share", weight / total)
            for key, weight in by_chance.items()
        ]
        label = tr("how “{tool}” turns out", tool=called)
        yield assumed("weight", "odds", label, _in_words(shares), *shares)
    else:
        is_down = any(tool.outcomes[key].kind == "error" for key in by_chance)
        value = tr("Only its conditions decide") if is_down else tr("Never")
        yield assumed("weight", "soundness", tr("how often “{tool}” breaks down", tool=called), value)
    delays = [
        Parameter(design.outcome_label(name, key), (*holder, key, "seconds"), "seconds", outcome.seconds)
        for key, outcome in tool.outcomes.items()
    ] or [Parameter(design.outcome_label(name, "ok"), (*holder, "ok", "seconds"), "seconds", Decimal(0))]
    value = _in_words(delays) if any(each.value for each in delays) else tr("No time at all")
    yield assumed("seconds", "delay", tr("how long “{tool}” takes", tool=called), value, *delays)


def _written(tool: Capability, key: str) -> dict[str, Decimal]:
    return {name: getattr(each, key) for name, each in tool.outcomes.items() if key in each.model_fields_set}


def _box(program: Program, node: Node, users: list[SimulatedUser], reach: float) -> Iterator[Assumption]:
    design, options = program.design, _options(program, node)
    total = sum(route.arrow.weight * len(names) for route, names in options)
    if len(options) < 2 or not total:
        return
    box = design.label_of("states", node.id)
    topic: Topic = "answers"
    if node.kind == "ask":
        ways = {_way_of_answering(program, node, options, user) for user in users} - {None}
        if not ways:
            return
        topic, label = "answers" if "answers" in ways else "agreeing", tr("the answers to “{box}”", box=box)
    elif node.kind == "wait":
        label = tr("what happens during “{box}”", box=box)
    else:
        label = tr("which way it goes at “{box}”", box=box)
    holder, arrows = ("flow", "states", node.id, "next"), node.state.next
    shares = tuple(
        Parameter(
            route.arrow.label or commas(design.event_label(name, node.id) for name in names),
            (*holder, route.arrow.id or str(arrows.index(route.arrow)), "weight"),
            "share",
            Decimal(_agrees(route)) if topic == "agreeing" else route.arrow.weight * len(names) / total,
            len(names),
        )
        for route, names in options
    )
    # A fix gives an answer that it adds the weight 0.
    is_set = any(
        "weight" in r.arrow.model_fields_set and (r.arrow.weight or r.arrow.plain) for r, _ in options
    )
    place = ".".join((*holder, "*", "weight"))
    basis, value = basis_of(design, place, is_set), _in_words(shares)
    yield Assumption(place, topic, basis, label, value, shares, reach)


def _agrees(route: Route) -> bool:
    return "affirm" in route.events or (route.arrow.plain and route.agreement != "deny")


def _options(program: Program, node: Node) -> list[tuple[Route, list[str]]]:
    """The arrows among which chance decides, each with the answers or events that are drawn for it."""
    options, seen = [], set[str]()
    for route in node.guarded if node.kind in ("ask", "wait") else ():
        if node.kind == "ask":
            events = route.arrow.event
            names = [
                e for e in events if e not in seen and (e == "attachment" or can_be_said(program.design, e))
            ]
        else:
            names = [e for e in route.arrow.event[:1] if e != "timeout" or node.timeout is not None]
        seen.update(names)
        options += [(route, names)] if names else []
    return [] if node.asks_for else [*options, *((route, [route.label]) for route in node.plain)]


def _way_of_answering(
    program: Program, node: Node, options: list[tuple[Route, list[str]]], user: SimulatedUser
) -> Topic | None:
    """By the arrows' shares, by always agreeing, or None if its wants, facts or preferences decide."""
    persona = user.persona
    if isinstance(user, Customer):
        wants = user.wants
        leads_on = wants.after_a_yes(node) if node.asks_yes_or_no else None
        if any(each and not each.task and wants.takes_requests(each) for each in (node, leads_on)):
            return None
        if node.asks_yes_or_no or node.wants_a_yes:
            weighs = persona.prefers or any(route.arrow.weight != 1 for route in node.guarded + node.plain)
            reads_back = not program.collected.isdisjoint(variables_shown(program, node))
            is_consent = question_kind(node.state.say or node.state.label) == "consent"
            if reads_back and persona.wants:
                return None
            if not weighs and (reads_back or is_consent):
                return "agreeing"
    preferred = (
        not persona.prefers.keys().isdisjoint([*names, route.arrow.to, route.agreement])
        for route, names in options
    )
    return None if all(preferred) else "answers"
