"""Failure narratives: a plain story of what went wrong, built from the recorded steps alone."""

from simulator.history import History
from simulator.kernel import Program
from simulator.narratives import cost, evidence
from simulator.narratives.diagnosis import diagnose
from simulator.narratives.model_faults import with_model_faults
from simulator.narratives.objection import diagnose_objection
from simulator.narratives.remedies import make_remedy
from simulator.narratives.story import Diagnosis, Narrative, Remedy, Sentence
from simulator.narratives.teller import Teller

__all__ = ["Narrative", "Remedy", "Sentence", "make_remedy", "narrate", "narrate_objection"]


def narrate(program: Program, history: History) -> Narrative | None:
    """None when nothing has gone wrong."""
    teller = Teller(program, history)
    diagnosis = diagnose(teller)
    if diagnosis is None:
        return None
    diagnosis = with_model_faults(teller, diagnosis)
    middle = sorted([*diagnosis.happened, *evidence.broken_constraints(teller)], key=lambda line: line.step)
    return _narrative(teller, diagnosis, [*evidence.what_the_user_wanted(teller), *middle])


def narrate_objection(program: Program, history: History, marked: int) -> Narrative:
    """The story of one reply that was marked as wrong, by its place among the history's entries."""
    teller = Teller(program, history)
    diagnosis = diagnose_objection(teller, marked)
    return _narrative(teller, diagnosis, diagnosis.happened)


def _narrative(teller: Teller, diagnosis: Diagnosis, told: list[Sentence]) -> Narrative:
    sentences = [*told, *cost.what_it_cost(teller)]
    cause = teller.words(diagnosis.because)
    fix = diagnosis.remedies[0].text if diagnosis.remedies else diagnosis.advice
    closing = [teller.words("cause", text=cause), teller.words("fix", text=fix)]
    summary = teller.words("between_sentences").join([*(sentence.text for sentence in sentences), *closing])
    return Narrative(diagnosis.cause, diagnosis.state, sentences, cause, fix, diagnosis.remedies, summary)
