"""Failure narratives: a plain story of what went wrong, built from the recorded steps alone."""

from designer.model import Design
from designer.translation import Language, current_language, sentences, speaking, tr
from simulator.history import History
from simulator.kernel import Program
from simulator.narratives import cost, evidence, misreadings
from simulator.narratives.corrections import Correction
from simulator.narratives.diagnosis import diagnose
from simulator.narratives.misreadings import Witnesses
from simulator.narratives.model_faults import with_model_faults
from simulator.narratives.objection import diagnose_objection
from simulator.narratives.story import Diagnosis, Narrative, Sentence, StoryFix
from simulator.narratives.teller import Teller
from simulator.narratives.wording import CAUSES

__all__ = [
    "Correction",
    "Narrative",
    "StoryFix",
    "Witnesses",
    "narrate",
    "narrate_objection",
    "story_language",
]


def story_language(design: Design) -> Language:
    """Chinese if either the reader or the design speaks it."""
    return "zh" if design.language == "zh" else current_language()


def narrate(program: Program, history: History, witnesses: Witnesses | None = None) -> Narrative | None:
    """None when nothing has gone wrong."""
    with speaking(story_language(program.design)):
        teller = Teller(program, history)
        diagnosis = diagnose(teller)
        misreading = misreadings.behind_failure(teller, diagnosis, witnesses or Witnesses())
        diagnosis = diagnosis and with_model_faults(teller, diagnosis)
        if misreading:
            diagnosis = misreadings.blamed_on(teller, misreading, diagnosis)
        if diagnosis is None:
            return None
        opening = diagnosis.opening or evidence.what_the_user_wanted(teller)
        if not misreading:
            diagnosis = misreadings.with_deciding_message(teller, diagnosis, opening)
        middle = sorted(
            [*diagnosis.happened, *evidence.broken_constraints(teller)], key=lambda line: line.step
        )
        return _narrative(teller, diagnosis, [*opening, *middle, *diagnosis.closing])


def narrate_objection(
    program: Program, history: History, marked: int, witnesses: Witnesses | None = None
) -> Narrative:
    """The story of one reply that was marked as wrong, by its place among the history's entries."""
    with speaking(story_language(program.design)):
        teller = Teller(program, history)
        diagnosis = diagnose_objection(teller, marked)
        if misreading := misreadings.behind_reply(teller, marked, witnesses or Witnesses()):
            diagnosis.happened = diagnosis.happened[-1:]
            diagnosis = misreadings.blamed_on(teller, misreading, diagnosis)
        else:
            diagnosis.reading = misreadings.reading_before(teller, marked)
        return _narrative(teller, diagnosis, [*diagnosis.opening, *diagnosis.happened, *diagnosis.closing])


def _narrative(teller: Teller, diagnosis: Diagnosis, told: list[Sentence]) -> Narrative:
    lines = [*told, *cost.what_it_cost(teller)]
    cause = tr(CAUSES[diagnosis.because])
    fix = diagnosis.remedies[0].label if diagnosis.remedies else diagnosis.advice
    closing = [tr("Cause: {text}", text=cause), tr("Fix: {text}", text=fix)]
    summary = sentences(*(line.text for line in lines), *closing)
    return Narrative(
        diagnosis.cause, diagnosis.state, lines, cause, fix, diagnosis.remedies, summary, diagnosis.reading
    )
