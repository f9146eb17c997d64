"""One run of a batch: as a walk on the chain, or replayed on the kernel with its full trace."""

from collections.abc import Callable
from typing import NamedTuple, cast

from simulator.batches.markov_chain import Chain, Edge, Node
from simulator.batches.population import Population
from simulator.batches.rng import KeyedRandom
from simulator.batches.service import Service
from simulator.batches.typist import Misreading, Typist, Wording, is_typed
from simulator.batches.user_state import Decision, Recall, Replies, UserState
from simulator.conversation.history import Record
from simulator.kernel import KernelEngine, Message, Program, blank_moment
from simulator.runner import Runner
from simulator.statespace import End, effect_of

# A node, the option that was drawn there, and where it led.
Step = tuple[Node, int, Edge]


class Walk(NamedTuple):
    persona: str
    end: End
    # Indexes into `Chain.effects`.
    effects: tuple[int, ...]
    service: Service
    # The task or intent that the customer came for, if any.
    request: str = ""
    # Of a typed run: why it was not served, and the sentences that were misread.
    blame: str = ""
    misreadings: tuple[Misreading, ...] = ()


def walk(chain: Chain, seed: int, run: int, path: list[Step] | None = None) -> Walk:
    """The steps are added to `path`, if there is one."""
    if chain.is_full:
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
        if path is not None:
            path.append((node, option, edge))
        node = edge.to
    service = cast(Service, node.service)
    return Walk(user_state.persona, node.end, tuple(effects), service, user_state.first_want)


def play_run(program: Program, seed: int, run: int, typed: bool = False) -> list[Record]:
    """The conversation that `walk` gives for this seed and run, on the plain kernel with explanations."""
    runner = Runner(KernelEngine(program), decide=lambda _: None)
    play_as_drawn(runner, Population(program, typed), KeyedRandom(seed, run))
    return runner.records


def play_as_drawn(
    runner: Runner, population: Population, rng: KeyedRandom, speak: Callable[[UserState], None] | None = None
) -> UserState:
    """Plays to the end, and returns the user's last state. If `speak` is given, it answers the asks."""
    program, mix = runner.engine.program, population.mix
    user_state = mix.option(mix.pick(rng.roll(mix.topic)))
    customer, before, seen = population.customers[user_state.persona], blank_moment(program), 0
    typist = Typist(program, population.personas) if population.is_typed else None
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
        unsent = user_state
        if isinstance(question, Recall | Decision | Replies):
            user_state = question.after(user_state, option)
        if isinstance(question, Recall | Decision):
            continue
        answer = question.option(option)
        if typist and is_typed(answer):
            wording = Wording(before.state, cast(Message, answer), unsent)
            sentence = typist.sentence(before, wording, wording.pick(rng.roll(wording.topic)))
            answer, user_state, _ = typist.send(before, user_state, wording, sentence)
        runner.give(answer)
