"""A small batch in which a real model plays the customer."""

from time import perf_counter

from designer.errors import InputError
from designer.i18n import tr
from designer.model.scenarios import Persona
from simulator import kernel
from simulator.batches.batch import Batch
from simulator.batches.population import Population
from simulator.batches.random_walk import Walk, play_as_drawn
from simulator.batches.rng import KeyedRandom
from simulator.batches.simulated_user import SimulatedUser
from simulator.batches.tally import tally_of
from simulator.batches.user_state import UserState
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
            persona = _as_drawn(program, population.customers[user_state.persona], user_state)
            report((run + runner.moment.turns / MOST_TURNS) / runs)
            if runner.moment.turns >= min(
                MOST_TURNS, MOST_TURNS if persona.patience is None else persona.patience
            ):
                runner.give(kernel.Leave())
            else:
                runner.speak_as(language, persona)

        last = play_as_drawn(runner, population, rng, speak)
        kept[run] = runner.records
        walks.append(_walk_of(program, population.customers[last.persona], last, runner.records, effects))
    return Batch(program, seed, tally_of(program, enumerate(walks), effects), perf_counter() - started, kept)


def _as_drawn(program: Program, customer: SimulatedUser, user_state: UserState) -> Persona:
    """The persona with this conversation's facts, and with a want if it states none."""
    wants = customer.persona.wants or list(user_state.agenda.unmet if user_state.agenda else ())
    # A row's other columns are nothing that the agent asks for.
    known = customer.known(user_state).facts.items()
    facts = {name: fact for name, fact in known if name in program.collected or name in customer.facts}
    return customer.persona.model_copy(update={"facts": facts, "wants": wants})


def _walk_of(
    program: Program, customer: SimulatedUser, last: UserState, records: list[Record], effects: list[Effect]
) -> Walk:
    befores = [blank_moment(program), *(record.moment for record in records)]
    happened = [
        effect_of(program, before, r.happenings, r.moment)
        for before, r in zip(befores, records, strict=False)
    ]
    effects += [effect for effect in dict.fromkeys(happened) if effect not in effects]
    end = end_of(program, records[-1].happenings, records[-1].moment)
    service = customer.service(records[-1].moment, end, last)
    return Walk(last.persona, end, tuple(map(effects.index, happened)), service)
