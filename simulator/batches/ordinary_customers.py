"""The customers of a typed batch on a design that has no personas: one kind for each request."""

import re
from collections.abc import Iterator
from decimal import Decimal

from designer.analysis.references import references_in
from designer.checks.intents import asks_for_a_person
from designer.model import Design
from designer.model.builtins import BUILT_IN_INTENTS
from designer.model.scenarios import Habits, Persona
from designer.values import Document
from simulator.batches.sample_rows import SampleRows
from simulator.batches.wants import Wants, first_asks
from simulator.kernel import Node, Program

# The persona that wants nothing in particular.
ANYONE = ""

ORDINARY_HABITS = Habits(
    correct=Decimal("0.1"),
    volunteer=Decimal("0.3"),
    digress=Decimal("0.03"),
    hold_on=Decimal("0.02"),
    no_match=Decimal("0.02"),
)

_ONE = Decimal(1)
# A request beside the main ones comes once for so many of those.
_RARITY = 20
_ASKS_WHAT_FOR = re.compile(  # not shown
    r"(?i)(can|may) (i|we) (help|do|assist)|what (do you need|brings you|would you like to do)"
    r"|帮[您你]|[办做]理?什么|需要什么|什么事"
)


def ordinary_customers(program: Program) -> dict[str, Persona]:
    """By their request. The labels are the design's own, so one that wants nothing has none."""
    design, common = program.design, {"habits": ORDINARY_HABITS} | _about_tables(program)
    personas = {}
    for want, weight in (_tasks(program) if program.tasks else _intents(program)).items():
        own: Document = {"label": design.request_label(want), "wants": [want]} if want else {}
        personas[want] = Persona.model_validate(own | ({} if weight == 1 else {"weight": weight}) | common)
    return personas


def follows_set_weights(program: Program) -> bool:
    """Whether someone has set the weight of an arrow from which their mix comes."""
    opening = _opening_ask(program)
    arrows = opening.state.next if opening and len(_offered(program, opening)) > 1 else []
    return any(arrow.weight and "weight" in arrow.model_fields_set for arrow in arrows)


def _opening_ask(program: Program) -> Node | None:
    """Where customers say what they came for: the first question, or "How can I help?" after others."""
    asks = [node for node in first_asks(program) if not node.task]
    if not asks or _offered(program, asks[0]) or not (asks[0].collect or asks[0].asks_yes_or_no):
        return next(iter(asks), None)
    later = (node for node in asks if _ASKS_WHAT_FOR.search(node.state.say) and not node.asks_yes_or_no)
    return next((node for node in later if _offered(program, node)), asks[0])


def _offered(program: Program, node: Node | None) -> dict[str, Decimal]:
    """The requests that an ask's own arrows name, with their weights."""
    offered: dict[str, Decimal] = {}
    if node is None or node.collect:
        return offered
    for route in node.guarded:
        for event in route.arrow.event:
            if event in program.design.intents and event not in BUILT_IN_INTENTS:
                offered.setdefault(event, route.arrow.weight)
    for route in node.offers:
        if not route.agreement:
            offered.setdefault(route.label, route.arrow.weight)
    return offered


def _tasks(program: Program) -> dict[str, Decimal]:
    wants, offered = Wants(program, Persona(), ""), _offered(program, _opening_ask(program))
    tasks = [task for each in wants.lists for task in each]
    return {task: offered.get(wants.intent_of(task)) or _ONE for task in tasks} or {ANYONE: _ONE}


def _intents(program: Program) -> dict[str, Decimal]:
    design, opening = program.design, _opening_ask(program)
    if opening is None:
        return {ANYONE: _ONE}
    offered = _offered(program, opening)
    main = {name: weight for name, weight in offered.items() if weight}
    # A fix names a request with the weight 0, beside the plain arrow by which it came until then.
    others = [name for name in offered if name not in main and opening.catch_all]
    others += [name for name in _declared(design, opening) if name not in offered]
    if not main:
        goes_on_anyway = bool(opening.plain or opening.collect or opening.wants_a_yes)
        escapes = {event for arrow in design.flow.anywhere for event in arrow.event if goes_on_anyway}
        names = (name for name in others if name not in escapes)
        main = {n: _ONE for n in names if n not in design.intents or not asks_for_a_person(design, n)}
    main = main or {ANYONE: _ONE}
    rare = [name for name in others if name not in main]
    return main | dict.fromkeys(rare, sum(main.values()) / Decimal(_RARITY))


def _declared(design: Design, opening: Node) -> Iterator[str]:
    """The design's intents, but for answers to later questions, side questions and ways of leaving."""
    states = design.flow.states
    later = [
        arrow
        for name, state in states.items()
        if state.kind == "ask" and (name != opening.id or state.collect)
        for arrow in state.next
    ]
    no_requests = {event for arrow in later for event in arrow.event}
    no_requests |= {design.choice_label(arrow) for arrow in later if arrow.plain}
    no_requests |= {name for arrow in later for name in re.findall(r"""['"]([^'"]+)['"]""", arrow.when)}
    for arrow in design.flow.anywhere:
        leaves = arrow.to in states and states[arrow.to].outcome == "abandoned"
        if leaves or arrow.return_to or arrow.when or opening.id in arrow.except_in:
            no_requests.update(arrow.event)
    return (name for name in design.intents if name not in no_requests and name not in BUILT_IN_INTENTS)


def _about_tables(program: Program) -> Document:
    """A tool's `where` leads a customer to a row by itself. Only another way of identifying needs `row`."""
    design = program.design
    if not design.tables:
        return {}
    lookups = SampleRows(program).lookups
    matched = {name for each in lookups for name in each.columns} | program.item_lists.keys()
    asked = [name for name in design.variables if name in program.collected and name not in matched]
    read = {tool.find.table for tool in design.capabilities.values() if tool.find}
    for reference in references_in(design):
        read.update(re.findall(r"\btables\.(\w+)", reference.text) if reference.place[0] == "flow" else ())
    for table, rows in design.tables.items():
        columns = ([row.get(name) for row in rows] for name in asked if design.variables[name].type == "text")
        names_them = any(
            rows and None not in each and len({*map(str, each)}) == len(rows) for each in columns
        )
        if names_them and table in read and all(each.operation.table != table for each in lookups):
            return {"row": table, "eligible": True}
    return {"eligible": True}
