"""The review's results."""

from dataclasses import dataclass

from designer.checks import all_findings, is_accepted
from designer.errors import InputError
from designer.i18n import sentences, tr, trc, trn
from simulator.explore.describe import extent, headline
from simulator.explore.gaps import Gap, explore
from simulator.export.common import Words
from simulator.export.report.time_limit import SEARCH_SECONDS, time_limit
from simulator.kernel import Program
from simulator.narratives import narrate
from simulator.review import Pitfall, Verdict, three_questions, twelve_pitfalls
from simulator.review.evidence import Evidence

EXPLORE_BUDGET = 1000
_MOST_GAPS, _MOST_TRIALS = 20, 8


@dataclass(frozen=True)
class Point:
    # The tag's CSS class (good, bad, caution or quiet), and then its text.
    look: str
    standing: str
    title: str
    details: tuple[str, ...] = ()
    # The team's answer to it.
    answer: str = ""


@dataclass(frozen=True)
class ReviewResults:
    findings: list[Point]
    accepted: list[Point]
    questions: list[Point]
    pitfalls: list[Point]
    gaps: list[Point]
    # How far the search for gaps got, and what it found.
    search: str


def review_of(words: Words, program: Program, signed: bool, evidence: Evidence) -> ReviewResults:
    design = words.design
    findings = all_findings(design)
    standing = [each for each in findings if not is_accepted(design, each)]
    pitfalls = twelve_pitfalls(design, standing, named_versions=int(signed))
    # What went wrong is a warning, and what was not checked is advice.
    concerns = [
        _graded("warning" if line.look == "bad" else "advice", line.text) for line in evidence.concerns
    ]
    return ReviewResults(
        [_graded(each.severity, each.message) for each in standing] + concerns,
        [
            _graded(each.severity, each.message, design.review.accepted[each.key])
            for each in findings
            if is_accepted(design, each)
        ],
        [_question(verdict, evidence.doubts) for verdict in three_questions(program)],
        [_pitfall(words, pitfall) for pitfall in pitfalls],
        *_gaps(words, program),
    )


def _graded(severity: str, text: str, answer: str = "") -> Point:
    look, standing = {
        "error": ("bad", trc("report", "Error")),
        "warning": ("caution", trc("report", "Warning")),
        "advice": ("quiet", trc("report", "Advice")),
    }[severity]
    return Point(look, standing, text, answer=answer)


def _question(verdict: Verdict, doubts: list[str]) -> Point:
    trials = sorted(verdict.trials, key=lambda trial: (False, None, True).index(trial.passed))
    standing = verdict.standing(doubts)
    look, label = {
        "passes": ("good", trc("report", "Passes")),
        "unproven": ("caution", tr("Not proven")),
        "fails": ("bad", trc("report", "Fails")),
        "not_tried": ("quiet", trc("report", "Not tried")),
    }[standing]
    details = [*(doubts if standing == "unproven" else []), *(trial.told for trial in trials[:_MOST_TRIALS])]
    if len(trials) > _MOST_TRIALS:
        details.append(tr("And {count} more.", count=len(trials) - _MOST_TRIALS))
    return Point(look, label, verdict.question, tuple(details))


def _pitfall(words: Words, pitfall: Pitfall) -> Point:
    avoided, told = pitfall.avoided, pitfall.told
    # A report is made from one version, and cannot tell whether others have names.
    if pitfall.id == "versions" and not avoided:
        avoided, told = None, tr("Avoided by naming versions as the design changes.")
    look, standing = {
        True: ("good", trc("report", "Avoided")),
        False: ("caution", trc("report", "At risk")),
        None: ("quiet", trc("report", "For the team")),
    }[avoided]
    if pitfall.accepted:
        look, standing = "caution", tr("Accepted")
    answer = words.design.review.pitfalls.get(pitfall.id, "")
    return Point(look, standing, pitfall.title, (told,), answer)


def _gaps(words: Words, program: Program) -> tuple[list[Point], str]:
    if not program.nodes:
        return [], tr("The flow has no states yet.")
    try:
        found = explore(program, EXPLORE_BUDGET, time_limit(SEARCH_SECONDS))
    except InputError as error:
        return [], tr("The search for gaps was not finished. {reason}", reason=error)
    told = [
        trn("{count} gap was found.", "{count} gaps were found.", len(found.gaps))
        if found.gaps
        else trc("report", "No gaps were found."),
        extent(found),
        trc("report", "The first {count} are listed.", count=_MOST_GAPS)
        if len(found.gaps) > _MOST_GAPS
        else "",
    ]
    return [_gap(words, program, gap) for gap in found.gaps[:_MOST_GAPS]], sentences(*told)


def _gap(words: Words, program: Program, gap: Gap) -> Point:
    story = narrate(program, gap.history)
    kinds = {
        "stuck": trc("report", "Stuck"),
        "loop": trc("report", "Loop"),
        "violation": trc("report", "Constraint broken"),
    }
    return Point("bad", kinds[gap.kind], headline(words.design, gap), (story.summary,) if story else ())
