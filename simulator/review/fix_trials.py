"""Trying a fix on a copy of the design, with its scenarios, recent conversations and a paired batch.

The batch has the usual batch's customers and draws. For speed, every message is understood as it was meant.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from designer.analysis.labels import percent
from designer.checks import Finding, Fix, check_design
from designer.edits import Draft
from designer.errors import InputError
from designer.i18n import tr, trn
from designer.model import Design, validate
from designer.model.scenarios import BREAKDOWNS, Persona
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED
from simulator.batches.markov_chain import Chain
from simulator.batches.ordinary_customers import ordinary_customers
from simulator.batches.population import Population
from simulator.batches.random_walk import walk
from simulator.conversation.history import History
from simulator.conversation.verdict import Verdict, best_verdict, defined_roots, verdict_of
from simulator.jobs import Report, unwatched
from simulator.kernel import ConversationState, KernelEngine, Message, Program, carry_over
from simulator.kernel.trace import Missed, Took
from simulator.nlu import OfflineLanguage, suggested_phrase
from simulator.runner.replay import replay
from simulator.scenarios import ScenarioResult, run_scenario

_GOOD, _FAULTY = ("met", "ended"), ("stuck", "loop", "breach")
# Findings that, like any error, a fix must not introduce.
_NEVER_TO_ADD = ("read_before_write", "unconfirmed_action", "skipped_requirement")
# Past either limit, a batch stops short of the default number of runs.
_MOST_SITUATIONS, _MOST_MOVES = 3000, 200_000
_FEWEST_RUNS = 100


@dataclass(frozen=True)
class Effect:
    """What a fix does, in words. Any harm makes it worse than doing nothing."""

    harms: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    # The shares of customers who are served, and who meet the goal, before and after. None with no batch.
    served: tuple[float, float] | None = None
    goal: tuple[float, float] | None = None
    # Its only harm is that some who were served now leave, or go to a person.
    is_a_trade_off: bool = False

    @property
    def is_worse(self) -> bool:
        return bool(self.harms)


@dataclass(frozen=True)
class Subject:
    """The conversation that a story's fix is meant to change, and the message that it teaches."""

    history: History
    taught: str = ""
    # Its arrow leads to a placeholder box, so only halving the share served counts as harm.
    is_undecided: bool = False


class _Run(NamedTuple):
    verdict: Verdict
    # Stuck or in a loop, whether or not it also broke a constraint.
    broke_down: bool
    breached: bool
    with_a_person: bool
    served: bool
    harmed: bool


class _Version:
    """One design, with its findings, scenario results and replays computed lazily."""

    def __init__(self, design: Design, conversations: Sequence[History], report: Report) -> None:
        self.design, self.program = design, Program(design)
        self.language, self._engine = OfflineLanguage(self.program), KernelEngine(self.program)
        self._conversations, self._report = conversations, report

    @cached_property
    def findings(self) -> list[Finding]:
        return [f for f in check_design(self.design) if f.severity == "error" or f.code in _NEVER_TO_ADD]

    @cached_property
    def scenarios(self) -> dict[str, ScenarioResult]:
        results = {}
        for name, scenario in self.design.scenarios.items():
            self._report(0)
            results[name] = run_scenario(self._engine, self.language, scenario)
        return results

    @cached_property
    def replays(self) -> list[History]:
        return [History(replay(self._engine, self.language, each)) for each in self._conversations]

    @cached_property
    def personas(self) -> dict[str, Persona]:
        return self.design.personas or ordinary_customers(self.program)

    def ends(self, runs: int, before: "_Version", may_stop_short: bool) -> list[_Run]:
        """Ordinary customers are those of `before`, so that a fix which adds a request changes no one."""
        ends, moves = list[_Run](), 0
        try:
            personas = self.design.personas or before.personas
            chain = Chain(self.program, population=Population(self.program, typed=True, personas=personas))
        except InputError:
            return []  # a faulty persona, which What if reports
        for run in range(runs):
            is_large = len(chain.nodes) > _MOST_SITUATIONS or moves > _MOST_MOVES
            if is_large and run >= _FEWEST_RUNS and (may_stop_short or moves > 4 * _MOST_MOVES):
                break
            self._report(run / runs)
            walked = walk(chain, USUAL_SEED, run)
            with_a_person = any(chain.effects[number].handed_off for number in walked.effects)
            end, served, harmed = walked.end, walked.service.served, walked.service.harmed
            broke_down = end.outcome in BREAKDOWNS
            ends.append(_Run(end.verdict, broke_down, bool(end.violations), with_a_person, served, harmed))
            moves += len(walked.effects)
        return ends


class Baseline:
    """The design before any fix. It is run once, however many fixes are compared with it."""

    def __init__(
        self,
        design: Design,
        conversations: Sequence[History] = (),
        runs: int = USUAL_RUNS,
        report: Report = unwatched,
    ) -> None:
        self._design, self._conversations, self._runs, self._report = design, conversations, runs, report

    @cached_property
    def _before(self) -> _Version:
        return _Version(self._design, self._conversations, self._report)

    @cached_property
    def _ends(self) -> list[_Run]:
        return self._before.ends(self._runs, self._before, may_stop_short=True)

    def effect_of(self, fix: Fix, subject: Subject | None = None) -> Effect:
        self._report(0)
        fix.work(draft := Draft(self._design))
        before, after = self._before, _Version(validate(draft.document), self._conversations, self._report)
        ends = after.ends(len(self._ends), before, may_stop_short=False)
        batch = _on_the_batch(before.design, after.design, list(zip(self._ends, ends, strict=False)), subject)
        parts = [
            batch,
            _on_scenarios(before, after),
            _on_conversations(before, after, self._conversations, subject),
            Effect((*_stolen_answers(before, after, subject), *_new_faults(before, after)[:1])),
        ]
        harms = tuple(harm for part in parts for harm in part.harms)
        notes = tuple(note for part in parts for note in part.notes)
        return Effect(harms, notes, batch.served, batch.goal, batch.is_a_trade_off and harms == batch.harms)


def _on_the_batch(
    before: Design, after: Design, runs: list[tuple[_Run, _Run]], subject: Subject | None
) -> Effect:
    if not runs:
        return Effect()

    def shares(pairs: list[tuple[bool, bool]]) -> tuple[float, float]:
        return sum(was for was, _ in pairs) / len(runs), sum(now for _, now in pairs) / len(runs)

    def told(name: str, pairs: list[tuple[bool, bool]], is_harm: bool) -> str:
        was, now = (f"{share:.0%}" for share in shares(pairs))
        if was == now and is_harm:
            was, now = map(percent, shares(pairs))
        if was == now:
            return tr("{measure} stays at {share}", measure=name, share=now)
        return tr("{measure} {before} → {after}", measure=name, before=was, after=now)

    best = best_verdict(before), best_verdict(after)
    met = [(was.verdict == best[0], now.verdict == best[1]) for was, now in runs]
    served = [(was.served, now.served) for was, now in runs]
    broken = [(was.broke_down, now.broke_down) for was, now in runs]
    breached = [(was.breached, now.breached) for was, now in runs]
    handed = [(was.with_a_person, now.with_a_person) for was, now in runs]
    harmed = [(was.harmed, now.harmed) for was, now in runs]
    harms_more = shares(harmed)[1] > shares(harmed)[0]
    is_undecided = subject is not None and subject.is_undecided
    loses_most = shares(served)[1] < shares(served)[0] / 2
    loses = loses_most if is_undecided else _falls(served)
    # A customer can be served while the goal is missed. A goal met for someone who was not served is no loss.
    met_and_served = [pair for pair, (was, _) in zip(met, served, strict=True) if was]
    misses_the_goal = not loses and not is_undecided and _falls(met_and_served)
    # Past a mended dead end, a conversation may meet a fault that was always there.
    sound = [(was.verdict not in _FAULTY, now.verdict not in _FAULTY) for was, now in runs]
    less_sound = _falls(sound)
    harms, notes = list[str](), list[str]()
    (harms if loses else notes).append(told(tr("served (if always understood)"), served, loses))
    if misses_the_goal:
        harms.append(told(tr("goal") if defined_roots(after) else tr("reaching the end"), met, True))
    for name, pairs, is_bad in (
        (tr("harmed"), harmed, harms_more),
        (tr("stuck"), broken, less_sound),
        (tr("breaking a constraint"), breached, less_sound),
        (tr("with a person"), handed, False),
    ):
        was, now = shares(pairs)
        if is_bad and now > was:
            harms.append(told(name, pairs, True))
        elif f"{was:.0%}" != f"{now:.0%}":
            notes.append(told(name, pairs, False))
    lost = [now for was, now in runs if was.served and not now.served]
    are_let_go = all(run.with_a_person or run.verdict == "abandoned" for run in lost)
    is_a_trade_off = are_let_go and not loses_most and not less_sound and not harms_more
    return Effect(tuple(harms), tuple(notes), shares(served), shares(met), loses and is_a_trade_off)


def _falls(pairs: list[tuple[bool, bool]]) -> bool:
    """Whether a paired rate falls by a whole point, or by more than chance (McNemar's test)."""
    lost, gained = sum(was and not now for was, now in pairs), sum(now and not was for was, now in pairs)
    return lost - gained > min(len(pairs) / 100, 2 * sqrt(lost + gained))


def _on_scenarios(before: _Version, after: _Version) -> Effect:
    passed = [name for name, result in before.scenarios.items() if result.passed]
    failing = [name for name in passed if not after.scenarios[name].passed]
    outdated = [
        name
        for name in failing
        if (fault := _fault_in(before.program, before.scenarios[name].history))
        and _fault_in(after.program, after.scenarios[name].history) in (None, fault)
    ]
    broken = [name for name in failing if name not in outdated]
    mended = sum(result.passed for name, result in after.scenarios.items() if name not in passed)
    harms, notes = [], []
    if broken:
        harms.append(
            trn(
                "{count} scenario would fail: “{name}”",
                "{count} scenarios would fail, such as “{name}”",
                len(broken),
                name=before.design.label_of("scenarios", broken[0]),
            )
        )
    elif kept := len(passed) - len(outdated):
        notes.append(
            tr("all {count} scenarios still pass", count=kept)
            if kept == len(before.scenarios) > 1
            else trn("{count} scenario still passes", "{count} scenarios still pass", kept)
        )
    if mended:
        notes.append(trn("{count} failing scenario now passes", "{count} failing scenarios now pass", mended))
    if outdated:
        notes.append(
            trn(
                "{count} scenario that records a fault will need updating",
                "{count} scenarios that record a fault will need updating",
                len(outdated),
            )
        )
    return Effect(tuple(harms), tuple(notes))


def _fault_in(program: Program, history: History) -> str | None:
    """The fault that a conversation ends on, if any. A scenario that expects it fails once it is mended."""
    verdict, last = verdict_of(program, history.moment), history.records[-1].happenings
    if verdict in _FAULTY:
        return verdict
    kinds = set(map(type, last))
    is_ignored = verdict == "waiting" and history.moment.intent and Missed in kinds and Took not in kinds
    return "unheard" if is_ignored else None


def _on_conversations(
    before: _Version, after: _Version, played: Sequence[History], subject: Subject | None
) -> Effect:
    compared = [
        (was, now)
        for history, was, now in zip(played, before.replays, after.replays, strict=True)
        if subject is None or not _is_about(subject, history)
    ]
    changed = [(was, now) for was, now in compared if was.path != now.path[: len(was.path)]]
    if spoiled := sum(_is_spoiled(before.program, was, after.program, now) for was, now in changed):
        return Effect(
            (trn("{count} recent conversation goes worse", "{count} recent conversations go worse", spoiled),)
        )
    if changed:
        moved = trn(
            "{count} recent conversation goes another way",
            "{count} recent conversations go another way",
            len(changed),
        )
        return Effect(notes=(moved,))
    return Effect()


def _messages(history: History) -> list[Message]:
    return [record.answer for record in history.records if isinstance(record.answer, Message)]


def _is_about(subject: Subject, history: History) -> bool:
    ours, theirs = (
        [(m.text or "").casefold() for m in _messages(each)] for each in (subject.history, history)
    )
    return ours == theirs or (bool(subject.taught) and subject.taught.casefold() in theirs)


def _is_spoiled(before: Program, was: History, after: Program, now: History) -> bool:
    """Whether a replay goes worse. Waiting at a new question does not count, unless a reading changed."""
    old, new = verdict_of(before, was.moment), verdict_of(after, now.moment)
    if old in _FAULTY or (new in _GOOD and old not in (*_GOOD, "waiting")):
        return False
    pairs = zip(_messages(was), _messages(now), strict=False)
    misread = any(one.meaning.intent != other.meaning.intent for one, other in pairs)
    got_on = not any(isinstance(each.happening, Missed) for each in was.entries)
    if any(now.moment.status_of(task) in ("failure", "dropped") for task in _succeeded(was)):
        return True
    return (misread and got_on) or new in _FAULTY or (old in _GOOD and new not in (*_GOOD, "waiting"))


def _succeeded(history: History) -> list[str]:
    return [task for task, ending in history.moment.endings.items() if ending == "success"]


def _stolen_answers(before: _Version, after: _Version, subject: Subject | None) -> Iterator[str]:
    """Teaching one message must not change what a plain yes or no means at any question."""
    if (before.design.intents, before.design.variables) == (after.design.intents, after.design.variables):
        return
    histories = [*(result.history for result in before.scenarios.values()), *before.replays]
    moments = (
        r.moment for each in [*histories, *([subject.history] if subject else [])] for r in each.records
    )
    for moment in {
        (each.state, each.question): each for each in moments if each.awaiting == "message"
    }.values():
        for text in filter(None, (suggested_phrase(before.program, name) for name in ("affirm", "deny"))):
            was, now = _reading(before, text, moment), _reading(after, text, moment)
            if was and now and was != now and not (subject and subject.taught.casefold() == text.casefold()):
                box = before.design.label_of("states", moment.state)
                yield tr("a plain “{answer}” at “{box}” would be misread", answer=text, box=box)
                return


def _reading(version: _Version, text: str, moment: ConversationState) -> object:
    carried = carry_over(version.program, moment)
    if not carried.can_go_on:
        return None
    meaning = version.language.understand(text, carried.moment)
    return meaning.intent, meaning.values


def _new_faults(before: _Version, after: _Version) -> list[str]:
    known = {finding.key for finding in before.findings}
    # A finding that only moves to another box is not new.
    more = len(after.findings) > len(before.findings)
    return [finding.message.rstrip(".。") for finding in after.findings if more and finding.key not in known]
