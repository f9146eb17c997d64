"""The review's results. Review words them only in English, so in Chinese each is named by its kind."""

from dataclasses import dataclass

from designer.checks import Finding, all_findings, is_accepted
from designer.errors import InputError
from simulator.export.report.patience import time_limit
from simulator.export.telling import Words
from simulator.export.telling.words import phrases
from simulator.kernel import Program
from simulator.narratives import narrate
from simulator.review import Pitfall, Verdict, three_questions, twelve_pitfalls
from simulator.search.gaps import Gap, explore
from simulator.search.telling import headline

EXPLORE_BUDGET = 1000
_MOST_GAPS, _MOST_TRIALS = 20, 8


@dataclass(frozen=True)
class Point:
    # good, bad, caution or quiet, and the word for that.
    look: str
    standing: str
    title: str
    details: tuple[str, ...] = ()
    # What the room said to it.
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


def review_of(words: Words, program: Program, signed: bool) -> ReviewResults:
    design = words.design
    findings = all_findings(design)
    standing = [each for each in findings if not is_accepted(design, each)]
    pitfalls = twelve_pitfalls(design, standing, named_versions=int(signed))
    return ReviewResults(
        [_finding(words, each) for each in standing],
        [
            _finding(words, each, design.review.accepted[each.key])
            for each in findings
            if is_accepted(design, each)
        ],
        [_question(words, verdict) for verdict in three_questions(program)],
        [_pitfall(words, pitfall) for pitfall in pitfalls],
        *_gaps(words, program),
    )


def _finding(words: Words, finding: Finding, reason: str = "") -> Point:
    title, key = finding.message, f"finding.{finding.code}"
    if words.chinese:
        known = finding.subject in words.design.variables
        subject = words("aside", words.design.label_of("variables", finding.subject)) if known else ""
        kind = words(key) if key in phrases() else finding.message
        title = words.joined([kind, words.place(finding.place) + subject], "colon")
    look = {"error": "bad", "warning": "caution", "advice": "quiet"}[finding.severity]
    return Point(look, words(f"severity.{finding.severity}"), title, answer=reason)


def _question(words: Words, verdict: Verdict) -> Point:
    trials = sorted(verdict.trials, key=lambda trial: (False, None, True).index(trial.passed))
    results = [trial.passed for trial in trials]
    if results.count(None) == len(results):
        look, standing = "quiet", "not_tried"
    else:
        look, standing = ("good", "passes") if verdict.passed else ("bad", "fails")
    if words.chinese:
        details = [words(f"asked.{verdict.id}"), *_trials_by_result(words, verdict)]
    else:
        details = [trial.told for trial in trials[:_MOST_TRIALS]]
        details += [words("more", len(trials) - _MOST_TRIALS)] if len(trials) > _MOST_TRIALS else []
    return Point(look, words(standing), words(f"question.{verdict.id}"), tuple(details))


def _trials_by_result(words: Words, verdict: Verdict) -> list[str]:
    """The first two questions have a trial for each ask, in order."""
    asks = [name for name, state in words.design.flow.states.items() if state.kind == "ask"]
    told = []
    for result, key in ((False, "fails"), (None, "not_tried"), (True, "passes")):
        numbers = [n for n, trial in enumerate(verdict.trials) if trial.passed is result]
        if numbers and verdict.id != "rules" and asks:
            told.append(words(key) + words("colon") + words.labels("states", (asks[n] for n in numbers)))
        elif numbers and verdict.id == "rules":
            told.append(words(f"rules.{key}", len(numbers)))
    return told


def _pitfall(words: Words, pitfall: Pitfall) -> Point:
    avoided, told = pitfall.avoided, pitfall.told
    # A report is made from one version, and cannot tell whether others have names.
    unknown = pitfall.id == "versions" and not avoided
    if unknown or words.chinese:
        avoided, told = None if unknown else avoided, words(f"remedy.{pitfall.id}")
    look, standing = {True: ("good", "avoided"), False: ("caution", "at_risk"), None: ("quiet", "for_room")}[
        avoided
    ]
    answer = words.design.review.pitfalls.get(pitfall.id, "")
    return Point(look, words(standing), words(f"pitfall.{pitfall.id}"), (told,), answer)


def _gaps(words: Words, program: Program) -> tuple[list[Point], str]:
    if not program.nodes:
        return [], words("no_flow")
    try:
        found = explore(program, EXPLORE_BUDGET, time_limit(words))
    except InputError as error:
        return [], words("search_refused", error)
    told = [
        words.counted("gaps_found", len(found.gaps)) if found.gaps else words("no_gaps"),
        words("searched_all" if found.complete else "searched_part", f"{found.moments:,}"),
        words("first_shown", _MOST_GAPS) if len(found.gaps) > _MOST_GAPS else "",
    ]
    return [_gap(words, program, gap) for gap in found.gaps[:_MOST_GAPS]], words.joined(told, "space")


def _gap(words: Words, program: Program, gap: Gap) -> Point:
    design, story = words.design, narrate(program, gap.history)
    if words.chinese:
        name = gap.event or ""
        about = (
            design.label_of("constraints", name)
            if gap.kind == "violation"
            else design.event_label(name, gap.state)
        )
        title = words.labels("states", gap.circle or [gap.state]) + (about and words("aside", about))
    else:
        title = headline(design, gap)
    return Point("bad", words(f"gap.{gap.kind}"), title, (story.summary,) if story else ())
