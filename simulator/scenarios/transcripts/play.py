"""Plays the users' turns of transcripts against a design, offline and deterministically."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from designer.model import Design
from designer.text.folding import fold
from designer.text.normalize import words
from designer.values import MASK
from simulator import kernel
from simulator.conversation.history import History, Record, Secrets
from simulator.conversation.verdict import Verdict, verdict_of
from simulator.jobs import Report, unwatched
from simulator.kernel import MAX_MESSAGE_LENGTH, KernelEngine, Program, Route, time_left
from simulator.kernel.trace import Ended, Heard, Missed, TaskStarted, Took
from simulator.nlu import OfflineLanguage
from simulator.runner import Runner
from simulator.scenarios.transcripts.openings import Opening, opening_of
from simulator.scenarios.transcripts.reader import Transcript, Transcripts

_FALLBACKS = frozenset({"no_match", "gave_up"})


@dataclass(frozen=True)
class Unanswered:
    # With any secret that the design recognised in the conversation masked.
    text: str
    state: str


@dataclass(frozen=True)
class Played:
    transcript: Transcript
    # It is “waiting” if the messages ran out first.
    verdict: Verdict
    last_state: str
    heard: int
    unanswered: list[Unanswered]
    # Messages that meant nothing to the design, at a box where any reply will do.
    waved_through: int
    opening: Opening | None


@dataclass(frozen=True)
class TranscriptRun:
    conversations: list[Played]
    left_out: list[str]

    def ending(self, verdict: Verdict) -> int:
        return sum(played.verdict == verdict for played in self.conversations)

    @property
    def heard(self) -> int:
        return sum(played.heard for played in self.conversations)

    def commonest_unanswered(self) -> list[tuple[Unanswered, int]]:
        """Messages that differ only in case and punctuation count as one, at each box."""
        alike: dict[tuple[str, str], list[Unanswered]] = {}
        for miss in (miss for played in self.conversations for miss in played.unanswered):
            alike.setdefault((" ".join(words(fold(miss.text))) or miss.text, miss.state), []).append(miss)
        return sorted(((misses[0], len(misses)) for misses in alike.values()), key=lambda pair: -pair[1])


def try_transcripts(design: Design, transcripts: Transcripts, report: Report = unwatched) -> TranscriptRun:
    program = Program(design)
    language, played = OfflineLanguage(program), []
    for number, transcript in enumerate(transcripts.conversations):
        report(number / len(transcripts.conversations))
        played.append(_summary(program, transcript, play_transcript(program, language, transcript)))
    return TranscriptRun(played, transcripts.left_out)


def play_transcript(program: Program, language: OfflineLanguage, transcript: Transcript) -> list[Record]:
    runner, taken = Runner(KernelEngine(program)), Counter[str]()
    runner.start({})
    _reach_a_question(runner, taken)
    for text in transcript.messages:
        if runner.moment.over:
            break
        runner.give(runner.hear(language, text[:MAX_MESSAGE_LENGTH]))
        _reach_a_question(runner, taken)
    return runner.records


def _reach_a_question(runner: Runner, taken: Counter[str]) -> None:
    """Settles the choices and waits that a transcript says nothing about."""
    program = runner.engine.program

    def likeliest(routes: list[Route]) -> Route:
        # An arrow counts for less each time, so that a loop is left in the end.
        route = max(routes, key=lambda route: route.arrow.weight / (1 + taken[route.key]))
        taken[route.key] += 1
        return route

    while (moment := runner.moment).awaiting in ("choice", "event"):
        node = program.nodes[moment.state]
        if moment.awaiting == "choice":
            runner.give(kernel.Choose(likeliest(node.plain).key))
        elif awaited := [route for route in node.guarded if route.events - {"timeout"}]:
            runner.give(kernel.OutsideEvent(min(likeliest(awaited).events - {"timeout"})))
        elif node.plain:
            runner.give(kernel.OutsideEvent(node.plain[0].label))
        elif (left := time_left(node, moment)) is not None:
            runner.give(kernel.TimePasses(left))
        else:
            runner.give(kernel.NoEvent())


def _summary(program: Program, transcript: Transcript, records: list[Record]) -> Played:
    secrets, unanswered, heard, waved_through = Secrets(program, History(records)), [], 0, 0
    for before, record in pairwise(records):
        if not isinstance(record.answer, kernel.Message):
            continue
        heard, state = heard + 1, before.moment.state
        if _had_no_answer(program, record):
            # A secret that was not understood cannot be found in the text, so all of it is hidden.
            asks_a_secret = not program.secrets.isdisjoint(program.nodes[state].state.collect)
            unanswered.append(
                Unanswered(MASK if asks_a_secret else secrets.text(record.answer.text or ""), state)
            )
        else:
            waved_through += any(isinstance(h, Heard) and "no_match" in h.events for h in record.happenings)
    moment = records[-1].moment
    verdict, opening = verdict_of(program, moment), opening_of(program, records, secrets)
    return Played(transcript, verdict, moment.state, heard, unanswered, waved_through, opening)


def _had_no_answer(program: Program, record: Record) -> bool:
    """Whether the agent asked again, got stuck on the message, or took a fallback arrow."""
    events: set[str] = set()
    for happening in record.happenings:
        if isinstance(happening, Heard):
            events = set(happening.events)
        elif isinstance(happening, Missed | Ended):
            return isinstance(happening, Missed) or happening.reason == "no_match"
        elif isinstance(happening, TaskStarted):
            return False
        elif isinstance(happening, Took):
            routes = program.nodes[happening.source].tried_first
            named = next((route.events for route in routes if route.key == happening.arrow), frozenset())
            return bool(named & _FALLBACKS) and not (named & events) - _FALLBACKS
    return False
