"""One run of a batch: as a walk on the chain, or replayed on the kernel with its full trace."""

from collections.abc import Callable
from typing import NamedTuple, cast

from simulator.batches.markov_chain import Chain
from simulator.batches.population import Population
from simulator.batches.rng import KeyedRandom
from simulator.batches.service import Service
from simulator.batches.user_state import Decision, Recall, Replies, UserState
from simulator.conversation.history import Record
from simulator.kernel import KernelEngine, Program, blank_moment
from simulator.runner import Runner
from simulator.statespace import End, effect_of

# A node takes about 2 kB.
_MOST_NODES = 40_000


class Walk(NamedTuple):
    persona: str
    end: End
    # Indexes into `Chain.effects`.
    effects: tuple[int, ...]
    service: Service


def walk(chain: Chain, seed: int, run: int) -> Walk:
    if len(chain.nodes) > _MOST_NODES:
        chain.forget()
    roll, mix, limit = (
        KeyedRandom(seed, run).roll,
        chain.population.mix,
        chain.program.design.settings.max_steps,
    )
    user_state = mix.option(mix.pick(roll(mix.topic)) if mix.size > 1 else 0)
    node, steps, inputs, effects = chain.start(user_state), 0, 0, []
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
    return Walk(user_state.persona, node.end, tuple(effects), cast(Service, node.service))


def play_run(program: Program, seed: int, run: int) -> list[Record]:
    """The conversation that `walk` gives for this seed and run, on the plain kernel with explanations."""
    runner = Runner(KernelEngine(program), decide=lambda _: None)
    play_as_drawn(runner, Population(program), KeyedRandom(seed, run))
    return runner.records


def play_as_drawn(
    runner: Runner, population: Population, rng: KeyedRandom, speak: Callable[[UserState], None] | None = None
) -> UserState:
    """Plays to the end, and returns the user's last state. If `speak` is given, it answers the asks."""
    program, mix = runner.engine.program, population.mix
    user_state = mix.option(mix.pick(rng.roll(mix.topic)))
    customer, before, seen = population.customers[user_state.persona], blank_moment(program), 0
    runner.start({})
    while True:
        for record in runner.records[seen:]:
            effect = effect_of(program, before, record.happenings, record.moment)
            user_state = customer.after(user_state, before, record.happenings, effect)
            before, seen = record.moment, seen + 1
        if before.over:
            return user_state
        listens = speak is not None and before.awaiting == "message"
        question = customer.next_fact(user_state) if listens else population.question(before, user_state)
        if question is None:
            cast(Callable[[UserState], None], speak)(user_state)
            continue
        option = question.pick(rng.roll(question.topic)) if question.size > 1 else 0
        if isinstance(question, Recall | Decision | Replies):
            user_state = question.after(user_state, option)
        if not isinstance(question, Recall | Decision):
            runner.give(question.option(option))
