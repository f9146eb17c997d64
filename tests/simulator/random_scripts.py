"""Seeded conversations and expressions, as scenarios that expect whatever the kernel did."""

import random
from decimal import Decimal

from designer.errors import InputError
from designer.model import validate
from designer.model.vocabulary import BUILT_IN_INTENTS, REPAIR_INTENTS
from simulator import kernel
from simulator.history import History
from simulator.kernel import KernelEngine, Program
from simulator.kernel.happenings import Repaired
from simulator.runs import Player
from simulator.runs.recording import made_up_scenario


def with_random_scenarios(design, count, seed=0, longest=12):
    program, dice = Program(design), random.Random(seed)
    scenarios = {f"random_{number}": _scenario(program, dice, longest) for number in range(count)}
    return validate(design.document() | {"scenarios": scenarios})


def _scenario(program, dice, longest):
    def decide(attempt):
        if dice.random() < 0.75:
            return attempt.likeliest()
        return kernel.ToolResult(dice.choice(list(program.tools[attempt.capability].results)))

    player = Player(KernelEngine(program), decide=decide)
    player.start({})
    for _ in range(dice.randint(3, longest)):
        try:
            player.give(_answer(program, player.moment, dice))
        except InputError:
            continue
    history = History(player.records)
    scenario, moment = made_up_scenario(program, history), history.moment
    scenario["expect"] |= {
        "variables": history.now.variables,
        "said": list(dict.fromkeys(history.said)),
        "repairs": [each.name for each, _ in history.find(Repaired) if each.name != "rephrase"],
        "calls": moment.calls,
        "elapsed": moment.elapsed,
        "holds": [f"turns == {moment.turns} and misses == {moment.misses}"],
    }
    return scenario


def _answer(program, moment, dice):
    design = program.design
    if moment.over:
        return kernel.ComeBack(Decimal(dice.choice([1, 3, 99])), dice.random() < 0.2)
    state = program.nodes[moment.state].state
    events = [event for arrow in state.next for event in arrow.event] or ["go"]
    if moment.awaiting == "choice" or dice.random() < (0.6 if state.kind == "wait" else 0.2):
        others = [
            kernel.Silence(),
            kernel.TimePasses(Decimal(dice.choice([4, 20, 9999]))),
            kernel.OutsideEvent(dice.choice(events)),
            kernel.Override(skip=True),
            *(kernel.Choose(route.key) for route in kernel.open_choices(program, moment)),
        ]
        return dice.choice([each for each in others if kernel.fits(program, moment, each)])
    values = {}
    for name in sorted(program.collected):
        if dice.random() < (0.8 if name in state.collect else 0.1):
            good = [*design.variables[name].examples, *design.variables[name].options] or [Decimal(2)]
            values[name] = dice.choice([*good * 4, Decimal(1), "?", good[:1] * 2])
    intent = dice.choice([*events * 8, *[None] * 6, *["affirm"] * 4, *design.intents, *BUILT_IN_INTENTS])
    emotion, confidence = dice.choice([None] * 12 + [Decimal("0.9")]), dice.choice(["1"] * 9 + ["0.3"])
    unsure = {name: values.pop(name) for name in list(values) if dice.random() < 0.2}
    also = (dice.choice(REPAIR_INTENTS),) if dice.random() < 0.05 else ()
    meaning = kernel.Meaning(intent, also, values, emotion, Decimal(confidence), unsure)
    return kernel.Message(meaning, "some {words}")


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
    dice = random.Random(seed)

    def expression(depth):
        if not depth or dice.random() < 0.2:
            return dice.choice(_ATOMS)
        return dice.choice(_SHAPES).format(*(expression(depth - 1) for _ in range(3)))

    variables = {
        "n": {"initial": Decimal("2.5")},
        "none": {"type": "number"},
        "word": {"initial": "abc"},
        "blank": {},
        "order": {"initial": {"lines": [{"price": 2}, {"price": Decimal("0.1")}]}},
    } | {f"f{number}": {"formula": expression(dice.randint(1, 3))} for number in range(count)}
    document = {"rules": {"limit": 3}, "variables": variables, "flow": {"states": {"only": {}}}}
    player = Player(KernelEngine(Program(validate(document))))
    player.start({})
    expect = {"variables": History(player.records).now.variables}
    return validate(document | {"scenarios": {"values": {"expect": expect}}})
