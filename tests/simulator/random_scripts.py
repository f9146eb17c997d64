"""Seeded conversations and expressions, as scenarios that expect whatever the kernel did."""

import random
from decimal import Decimal

from designer.errors import InputError
from designer.model import validate
from designer.model.builtins import BUILT_IN_INTENTS, REPAIR_INTENTS
from simulator import kernel
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Program
from simulator.kernel.trace import Repaired
from simulator.runner import Runner
from simulator.scenarios.record import made_up_scenario


def with_random_scenarios(design, count, seed=0, longest=12):
    program, rng = Program(design), random.Random(seed)
    scenarios = {f"random_{number}": _scenario(program, rng, longest) for number in range(count)}
    return validate(design.document() | {"scenarios": scenarios})


def _scenario(program, rng, longest):
    def decide(attempt):
        if rng.random() < 0.75:
            return attempt.likeliest()
        return kernel.ToolResult(rng.choice(list(program.tools[attempt.capability].results)))

    runner = Runner(KernelEngine(program), decide=decide)
    runner.start({})
    for _ in range(rng.randint(3, longest)):
        try:
            runner.give(random_input(program, runner.moment, rng))
        except InputError:
            continue
    history = History(runner.records)
    scenario, moment = made_up_scenario(program, history), history.moment
    scenario["expect"] |= {
        "variables": history.now.variables,
        "said": list(dict.fromkeys(history.said)),
        "repairs": [each.name for each, _ in history.find(Repaired) if each.name != "rephrase"],
        "tasks": {task: moment.status_of(task) for task in program.tasks},
        "calls": moment.calls,
        "elapsed": moment.elapsed,
        "holds": [f"turns == {moment.turns} and misses == {moment.misses}"],
    }
    return scenario


def random_input(program, moment, rng):
    design = program.design
    if moment.over:
        return kernel.ComeBack(Decimal(rng.choice([1, 3, 99])), rng.random() < 0.2)
    state = program.nodes[moment.state].state
    events = [event for arrow in state.next for event in arrow.event] or ["go"]
    if moment.awaiting == "choice" or rng.random() < (0.6 if state.kind == "wait" else 0.2):
        others = [
            kernel.Silence(),
            kernel.TimePasses(Decimal(rng.choice([4, 20, 9999]))),
            kernel.OutsideEvent(rng.choice(events)),
            kernel.Override(skip=True),
            *(kernel.Choose(route.key) for route in kernel.open_choices(program, moment)),
        ]
        return rng.choice([each for each in others if kernel.fits(program, moment, each)])
    if (design.tasks or program.item_lists) and state.kind == "ask" and rng.random() < 0.85:
        return _message_about_tasks(program, moment, rng)
    values = {}
    for name in sorted(program.collected):
        if rng.random() < (0.8 if name in state.collect else 0.1):
            good = [*design.variables[name].examples, *design.variables[name].options] or [Decimal(2)]
            if design.variables[name].type == "datetime":
                good += ["2026-01-09", "15:00"]
            values[name] = rng.choice([*good * 4, Decimal(1), "?", good[:1] * 2])
    intent = rng.choice([*events * 8, *[None] * 6, *["affirm"] * 4, *design.intents, *BUILT_IN_INTENTS])
    emotion, confidence = rng.choice([None] * 12 + [Decimal("0.9")]), rng.choice(["1"] * 9 + ["0.3"])
    unsure = {name: values.pop(name) for name in list(values) if rng.random() < 0.2}
    also = (rng.choice(REPAIR_INTENTS),) if rng.random() < 0.05 else ()
    meaning = kernel.Meaning(intent, also, values, emotion, Decimal(confidence), unsure)
    return kernel.Message(meaning, "some {words}")


def _message_about_tasks(program, moment, rng):
    """Mostly what takes a task forward, so that its later steps are reached too."""
    node, requests = program.nodes[moment.state], [t.intent for t in program.tasks.values() if t.intent]
    asked, others = node.asks_for, sorted(program.collected)
    known = [name for name in others if moment.variables[name] is not None]
    moves = {"request": 12 if node.is_menu else 1, "correct": 2, "aside": 0.4, "quit": 0.4, "no": 1}
    moves["answer"] = 1 if node.is_menu else 9
    [move] = rng.choices(list(moves), list(moves.values()))
    intent, also, named = None, (), []
    match move:
        case "request" if requests:
            intent, named = rng.choice(requests), [name for name in others if rng.random() < 0.3]
            also = (rng.choice(requests),) if rng.random() < 0.3 else ()
        case "correct" if known:
            intent, named = rng.choice([None, None, "deny", "affirm"]), [rng.choice(known)]
        case "aside":
            questions = [each for entry in program.design.knowledge.values() for each in entry.questions]
            return kernel.Message(kernel.Meaning(), rng.choice(questions or ["Is it far?"]))
        case "quit" | "no":
            intent = "quit" if move == "quit" else "deny"
        case _ if asked and not moment.question:
            named = [*asked, *(name for name in others if rng.random() < 0.08)]
            also = (rng.choice(requests),) if requests and rng.random() < 0.05 else ()
        case _:
            intent = "affirm"
    values = {name: _value_or_pick(program, moment, name, rng) for name in named}
    return kernel.Message(kernel.Meaning(intent, also, values))


def _value_or_pick(program, moment, name, rng):
    """A pick may be the item, or a value of it that fits several, or early, or not on offer."""
    variable = program.design.variables[name]
    if name not in program.item_lists:
        column = [row[name] for rows in program.design.tables.values() for row in rows[:9] if name in row]
        return rng.choice([*column * 2, *variable.examples, *variable.options] or [Decimal(2)])
    items = kernel.items_on_offer(program, moment, name)
    if not items or rng.random() < 0.1:
        cells = [cell for rows in program.design.tables.values() for row in rows[:9] for cell in row.values()]
        return rng.choice([*cells, "?"])
    item = rng.choice(items)
    pick = (
        item if rng.random() < 0.6 else rng.choice(kernel.shown_values(program, moment, name, item) or [item])
    )
    return [pick] if variable.type == "list" and rng.random() < 0.5 else pick


_ATOMS = (
    *("n", "none", "word", "blank", "order", "order.lines", "order.lines.price", "rules.limit", "turns"),
    *("0", "2", "0.1", "'a'", "true", "null", "[1, n]", "today", "'2026-01-01'", "visits('only')"),
)
_SHAPES = (
    *(
        f"({{}} {sign} {{}})"
        for sign in ("+", "-", "*", "/", "<", ">=", "==", "!=", "in", "not in", "and", "or")
    ),
    *("(not {})", "(-{})", "({} if {} else {})", "({} < {} <= {})", "({})[{}]", "len({})", "min({}, {})"),
    *("max({})", "sum({})", "abs({})", "round({}, 1)", "days_between({}, {})", "where({}, 'price', {})"),
)


def design_of_random_expressions(count, seed=0):
    rng = random.Random(seed)

    def expression(depth):
        if not depth or rng.random() < 0.2:
            return rng.choice(_ATOMS)
        return rng.choice(_SHAPES).format(*(expression(depth - 1) for _ in range(3)))

    variables = {
        "n": {"initial": Decimal("2.5")},
        "none": {"type": "number"},
        "word": {"initial": "abc"},
        "blank": {},
        "order": {"initial": {"lines": [{"price": 2}, {"price": Decimal("0.1")}]}},
    } | {f"f{number}": {"formula": expression(rng.randint(1, 3))} for number in range(count)}
    document = {"rules": {"limit": 3}, "variables": variables, "flow": {"states": {"only": {}}}}
    runner = Runner(KernelEngine(Program(validate(document))))
    runner.start({})
    expect = {"variables": History(runner.records).now.variables}
    return validate(document | {"scenarios": {"values": {"expect": expect}}})
