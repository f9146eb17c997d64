"""One run of a batch: as a walk on the chain, or replayed on the kernel with its full trace."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, cast

from designer.values import MASK
from simulator.batches.markov_chain import Chain, Edge, Node
from simulator.batches.population import Population
from simulator.batches.rng import KeyedRandom
from simulator.batches.service import Service
from simulator.batches.typist import Misreading, Typist, Wording, is_typed
from simulator.batches.user_state import Decision, Recall, Replies, UserState
from simulator.conversation.history import Record
from simulator.conversation.secret_columns import secret_columns
from simulator.conversation.shortfalls import Harm
from simulator.kernel import KernelEngine, Message, Program, blank_moment
from simulator.runner import Runner
from simulator.statespace import End, effect_of, end_of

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
    runner: Runner,
    population: Population,
    rng: KeyedRandom,
    speak: Callable[[UserState], None] | None = None,
    as_meant: bool = False,
) -> UserState:
    """Plays to the end, and returns the user's last state. If `speak` is given, it answers the asks.

    With `as_meant`, customers who type are always understood.
    """
    program, mix = runner.engine.program, population.mix
    user_state = mix.option(mix.pick(rng.roll(mix.topic)))
    customer, before, seen = population.customers[user_state.persona], blank_moment(program), 0
    typist = Typist(program, population.personas) if population.is_typed and not as_meant else None
    runner.start(user_state.starting_values)
    while True:
        for record in runner.records[seen:]:
            effect = effect_of(program, before, record.happenings, record.moment)
            was_harmed = user_state.harmed
            user_state = customer.after(user_state, before, record.happenings, effect)
            if user_state.harm and not was_harmed:
                runner.records[seen] = replace(record, harm=_without_secrets(program, user_state.harm))
            before, seen = record.moment, seen + 1
        if before.over:
            last = runner.records[-1]
            service = customer.service(before, end_of(program, last.happenings, before), user_state)
            if not service.served:
                unserved = customer.judge.unserved(before, service, user_state)
                runner.records[-1] = replace(last, unserved=unserved)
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
        answer, meant = question.option(option), None
        if typist and is_typed(answer):
            wording = Wording(before.state, cast(Message, answer), unsent)
            sentence = typist.sentence(before, wording, wording.pick(rng.roll(wording.topic)))
            answer, user_state, misreading = typist.send(before, user_state, wording, sentence)
            meant = wording.meant.meaning if misreading else None
        runner.give(answer)
        if meant:
            runner.records[seen] = replace(runner.records[seen], meant=meant)


def blamed(records: list[Record], blame: str) -> list[Record]:
    """With the blame noted on the last record, if the customer was not served."""
    last = records[-1]
    return [*records[:-1], replace(last, unserved=last.unserved and replace(last.unserved, blame=blame))]


def _without_secrets(program: Program, harm: Harm) -> Harm:
    operation = program.tools[harm.tool].operation
    hidden = program.secrets | (secret_columns(program, operation.table) if operation else set())
    is_secret = harm.name in hidden or harm.variable in hidden
    return replace(harm, values=dict.fromkeys(harm.values, MASK)) if is_secret else harm
