"""Failure narratives: a plain story of what went wrong, built from the recorded steps alone."""

from designer.i18n import Language, current_language, sentences, speaking, tr, tr_noop
from designer.model import Design
from simulator.conversation.history import History
from simulator.conversation.verdict import Wording, is_bad, verdict_of
from simulator.kernel import Program
from simulator.narratives import evidence, goals_lost, misreadings
from simulator.narratives.corrections import Correction
from simulator.narratives.diagnosis import diagnose
from simulator.narratives.misreadings import MisreadingEvidence
from simulator.narratives.model_faults import with_model_faults
from simulator.narratives.names import Names
from simulator.narratives.simulated_customers import diagnose_shortfall
from simulator.narratives.story import Diagnosis, Narrative, Sentence, StoryFix
from simulator.narratives.thumbs_down import diagnose_objection
from simulator.narratives.wording import CAUSES

__all__ = [
    "Correction",
    "MisreadingEvidence",
    "Narrative",
    "StoryFix",
    "narrate",
    "narrate_objection",
    "story_language",
]


def story_language(design: Design) -> Language:
    """Chinese if the reader's language or the design's is Chinese."""
    return "zh" if design.language == "zh" else current_language()


def narrate(
    program: Program, history: History, misreading_facts: MisreadingEvidence | None = None
) -> Narrative | None:
    """None when nothing has gone wrong."""
    with speaking(story_language(program.design)):
        names = Names(program, history)
        diagnosis = diagnose(names)
        known = diagnose_shortfall(names, diagnosis)
        diagnosis, facts = known or diagnosis, misreading_facts or MisreadingEvidence()
        # A typed batch knows whether a misreading was the cause, so there is nothing to guess.
        unserved = history.records[-1].unserved
        is_settled = bool(
            known and (known.headline or known.cause == "simulator" or (unserved and unserved.blame))
        )
        misreading = None if is_settled else misreadings.behind_failure(names, diagnosis, facts)
        diagnosis = diagnosis and with_model_faults(names, diagnosis)
        if misreading:
            diagnosis = misreadings.blamed_on(names, misreading, diagnosis)
        if diagnosis is None:
            return None
        opening = diagnosis.opening or evidence.what_the_user_wanted(names)
        if not misreading and not is_settled:
            diagnosis = misreadings.with_deciding_message(names, diagnosis, opening)
        middle = sorted(
            [*diagnosis.happened, *evidence.broken_constraints(names)], key=lambda line: line.step
        )
        return _narrative(names, diagnosis, [*opening, *middle, *diagnosis.closing])


def narrate_objection(
    program: Program, history: History, marked: int, evidence: MisreadingEvidence | None = None
) -> Narrative:
    """The narrative of a reply with a thumbs down. `marked` is its index in the history's entries."""
    with speaking(story_language(program.design)):
        names = Names(program, history)
        diagnosis = diagnose_objection(names, marked)
        if misreading := misreadings.behind_reply(names, marked, evidence or MisreadingEvidence()):
            diagnosis.happened = diagnosis.happened[-1:]
            diagnosis = misreadings.blamed_on(names, misreading, diagnosis)
        else:
            diagnosis.reading = misreadings.reading_before(names, marked)
        return _narrative(names, diagnosis, [*diagnosis.opening, *diagnosis.happened, *diagnosis.closing])


def _narrative(names: Names, diagnosis: Diagnosis, told: list[Sentence]) -> Narrative:
    lines = [*told, *goals_lost.what_it_cost(names)]
    cause = tr(CAUSES[diagnosis.because])
    fix = diagnosis.remedies[0].label if diagnosis.remedies else diagnosis.advice
    closing = [tr("Cause: {text}", text=cause), tr("Fix: {text}", text=fix)]
    summary = sentences(*(line.text for line in lines), *closing)
    return Narrative(
        diagnosis.cause,
        diagnosis.state,
        lines,
        cause,
        fix,
        diagnosis.remedies,
        summary,
        diagnosis.reading,
        diagnosis.until,
        diagnosis.because,
        diagnosis.headline,
        _ending(names, diagnosis),
    )


def _ending(names: Names, diagnosis: Diagnosis) -> Wording | None:
    history = names.history
    verdict, last = verdict_of(names.program, history.moment), history.records[-1]
    if any(record.harm for record in history.records[history.latest[0].record :]):
        return Wording("✕", tr_noop("The wrong thing was done"), "bad")
    if diagnosis.because in ("declined", "chose") and is_bad(verdict):
        return Wording("–", tr_noop("The user chose not to go on"), "")
    if last.unserved and verdict in ("met", "ended"):
        return Wording("✕", tr_noop("The customer was not served"), "bad")
    return None
