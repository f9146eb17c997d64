"""A small batch in which a real model plays the customer."""

from time import perf_counter

from designer.errors import InputError
from designer.model.scenarios import Persona
from designer.translation import tr
from simulator import kernel
from simulator.batches.batch import Batch
from simulator.batches.crowd import Crowd
from simulator.batches.customer import Customer, Mind
from simulator.batches.dice import Dice, topic
from simulator.batches.tally import tally_of
from simulator.batches.walking import Walk, play_as_drawn
from simulator.history import Record
from simulator.jobs import Report, unwatched
from simulator.kernel import KernelEngine, Program
from simulator.kernel.happenings import ModelJob
from simulator.kernel.lifecycle import blank_moment
from simulator.language import OfflineLanguage
from simulator.language.llm import Consultation, Model
from simulator.runs import AssistedPlayer
from simulator.situations import Effect, effect_of, end_of

MOST_ACTED_RUNS = 50
# After this many the customer leaves, which is what bounds the bill.
MOST_TURNS = 12


def _jobs(model: Model) -> set[ModelJob]:
    """Replies and tools stay as drawn, so that the number of calls is known beforehand."""
    jobs: set[ModelJob] = {"customer", "understand"}
    return jobs if "understand" in model.jobs else {"customer"}


def calls_a_turn(model: Model) -> int:
    return len(_jobs(model))


def run_acted_batch(
    program: Program, model: Model, runs: int, seed: int, report: Report = unwatched
) -> Batch:
    if not 1 <= runs <= MOST_ACTED_RUNS:
        raise InputError(
            tr(
                "With a model as the customer, a batch has from 1 to {most} conversations.",
                most=MOST_ACTED_RUNS,
            )
        )
    started, crowd, language = perf_counter(), Crowd(program), OfflineLanguage(program)
    consultation, kept, walks, effects = Consultation(model, _jobs(model)), {}, [], list[Effect]()
    for run in range(runs):
        player = AssistedPlayer(KernelEngine(program), decide=lambda _: None, consultation=consultation)
        dice = Dice(seed, run)

        def speak(mind: Mind, run: int = run, player: AssistedPlayer = player) -> None:
            persona = _with_facts_drawn(crowd.customers[mind.persona], Dice(seed, run))
            report((run + player.moment.turns / MOST_TURNS) / runs)
            if player.moment.turns >= min(
                MOST_TURNS, MOST_TURNS if persona.patience is None else persona.patience
            ):
                player.give(kernel.Leave())
            else:
                player.speak_as(language, persona)

        persona = play_as_drawn(player, crowd, dice, speak)
        kept[run] = player.records
        walks.append(_walk_of(program, persona, player.records, effects))
    return Batch(program, seed, tally_of(enumerate(walks), effects), perf_counter() - started, kept)


def _with_facts_drawn(customer: Customer, dice: Dice) -> Persona:
    facts = {
        n: fact[int(dice.roll(topic("fact", n)) * len(fact.values))] for n, fact in customer.facts.items()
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
