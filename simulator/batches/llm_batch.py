"""A small batch in which a real model plays the customer."""

from time import perf_counter

from designer.errors import InputError
from designer.i18n import tr
from designer.model.scenarios import Persona
from simulator import kernel
from simulator.batches.batch import Batch
from simulator.batches.population import Population
from simulator.batches.random_walk import Walk, play_as_drawn
from simulator.batches.rng import KeyedRandom, topic
from simulator.batches.simulated_user import SimulatedUser, UserState
from simulator.batches.tally import tally_of
from simulator.conversation.history import Record
from simulator.jobs import Report, unwatched
from simulator.kernel import KernelEngine, Program, blank_moment
from simulator.kernel.trace import ModelJob
from simulator.llm import Consultation, Model
from simulator.nlu import OfflineLanguage
from simulator.runner import LlmRunner
from simulator.statespace import Effect, effect_of, end_of

MOST_ACTED_RUNS = 50
# The user leaves after this many turns, which bounds the cost.
MOST_TURNS = 12


def _jobs(model: Model) -> set[ModelJob]:
    """Replies and tools stay as drawn, so that the number of calls is known beforehand."""
    jobs: set[ModelJob] = {"customer", "understand"}
    return jobs if "understand" in model.jobs else {"customer"}


def calls_a_turn(model: Model) -> int:
    return len(_jobs(model))


def run_llm_batch(program: Program, model: Model, runs: int, seed: int, report: Report = unwatched) -> Batch:
    if not 1 <= runs <= MOST_ACTED_RUNS:
        raise InputError(
            tr(
                "With a model as the customer, a batch has from 1 to {most} conversations.",
                most=MOST_ACTED_RUNS,
            )
        )
    started, population, language = perf_counter(), Population(program), OfflineLanguage(program)
    consultation, kept, walks, effects = Consultation(model, _jobs(model)), {}, [], list[Effect]()
    for run in range(runs):
        runner = LlmRunner(KernelEngine(program), decide=lambda _: None, consultation=consultation)
        rng = KeyedRandom(seed, run)

        def speak(user_state: UserState, run: int = run, runner: LlmRunner = runner) -> None:
            persona = _with_facts_drawn(population.customers[user_state.persona], KeyedRandom(seed, run))
            report((run + runner.moment.turns / MOST_TURNS) / runs)
            if runner.moment.turns >= min(
                MOST_TURNS, MOST_TURNS if persona.patience is None else persona.patience
            ):
                runner.give(kernel.Leave())
            else:
                runner.speak_as(language, persona)

        persona = play_as_drawn(runner, population, rng, speak)
        kept[run] = runner.records
        walks.append(_walk_of(program, persona, runner.records, effects))
    return Batch(program, seed, tally_of(enumerate(walks), effects), perf_counter() - started, kept)


def _with_facts_drawn(customer: SimulatedUser, rng: KeyedRandom) -> Persona:
    facts = {
        n: fact[int(rng.roll(topic("fact", n)) * len(fact.values))] for n, fact in customer.facts.items()
    }
    return customer.persona.model_copy(update={"facts": facts})


def _walk_of(program: Program, persona: str, records: list[Record], effects: list[Effect]) -> Walk:
    befores = [blank_moment(program), *(record.moment for record in records)]
    happened = [
        effect_of(program, before, r.happenings, r.moment)
        for before, r in zip(befores, records, strict=False)
    ]
    effects += [effect for effect in dict.fromkeys(happened) if effect not in effects]
    end = end_of(program, records[-1].happenings, records[-1].moment)
    return Walk(persona, end, tuple(map(effects.index, happened)))
