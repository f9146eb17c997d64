"""One conversation of a batch: quickly along the chain, or in full on the kernel for someone to read."""

from collections.abc import Callable
from typing import NamedTuple

from simulator.batches.chain import Chain
from simulator.batches.crowd import Crowd
from simulator.batches.customer import Mind, Recall
from simulator.batches.dice import Dice
from simulator.history import Record
from simulator.kernel import KernelEngine, Program
from simulator.runs import Player
from simulator.situations import End, effect_of

# About 2 kB each.
_MOST_REMEMBERED = 40_000


class Walk(NamedTuple):
    persona: str
    end: End
    # By their numbers in the chain.
    effects: tuple[int, ...]


def walk(chain: Chain, seed: int, run: int) -> Walk:
    if len(chain.nodes) > _MOST_REMEMBERED:
        chain.forget()
    roll, mix, limit = Dice(seed, run).roll, chain.crowd.mix, chain.program.design.settings.max_steps
    mind = mix.option(mix.pick(roll(mix.topic)) if mix.size > 1 else 0)
    node, steps, inputs, effects = chain.start(mind), 0, 0, []
    while node.end is None:
        question = node.question
        option = question.pick(roll(question.topic)) if question and question.size > 1 else 0
        edge = node.edges.get(option) or chain.edge(node, option)
        if steps + edge.steps > limit or inputs + edge.inputs > limit:
            edge = chain.work_out(node, option, steps, inputs)
        inputs = 0 if edge.steps else inputs + edge.inputs
        steps += edge.steps
        effects.append(edge.effect)
        node = edge.to
    return Walk(mind.persona, node.end, tuple(effects))


def play_run(program: Program, seed: int, run: int) -> list[Record]:
    """The same conversation as that walk, with no shortcut and every explanation."""
    player = Player(KernelEngine(program), decide=lambda _: None)
    play_as_drawn(player, Crowd(program), Dice(seed, run))
    return player.records


def play_as_drawn(
    player: Player, crowd: Crowd, dice: Dice, speak: Callable[[Mind], None] | None = None
) -> str:
    """Gives the persona. `speak` answers the asks in its place."""
    program, mind = player.engine.program, crowd.mix.option(crowd.mix.pick(dice.roll(crowd.mix.topic)))
    player.start({})
    while not (before := player.moment).over:
        if speak and before.awaiting == "message":
            speak(mind)
            continue
        question = crowd.question(before, mind)
        option = question.pick(dice.roll(question.topic)) if question.size > 1 else 0
        if isinstance(question, Recall):
            mind = mind.knowing(question.variable, option)
        else:
            player.give(question.option(option))
            effect = effect_of(program, before, player.records[-1].happenings, player.moment)
            mind = crowd.customers[mind.persona].after(mind, effect)
    return mind.persona
