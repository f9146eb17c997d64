"""Every sentence of a story, and its cause, is checked against the log of a random conversation."""

import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.analysis.labels import arrow_caption, duration
from designer.errors import InputError
from designer.formats import read_design
from designer.values import MASK
from simulator import kernel
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Program
from simulator.kernel import trace as h
from simulator.narratives import narrate
from simulator.runner import Runner
from tests.building import ROOT
from tests.random_designs import crowded_designs
from tests.simulator.random_scripts import _answer

NAME, TIMES = "“(.*?)”", r"(once|twice|\d+ times)"


def conversation(program, rng):
    def decide(attempt):
        outcomes = list(program.tools[attempt.capability].results)
        return attempt.likeliest() if rng.random() < 0.5 else kernel.ToolResult(rng.choice(outcomes))

    runner = Runner(KernelEngine(program), decide=decide)
    runner.start({})
    for _ in range(rng.randint(2, 16)):
        if runner.moment.over and rng.random() < 0.8:
            break
        leaving = [kernel.Leave(), kernel.Message(kernel.Meaning("quit"), "Forget it")]
        with suppress(InputError):
            runner.give(rng.choice(leaving) if rng.random() < 0.1 else _answer(program, runner.moment, rng))
    return History(runner.records)


def count_of(times):
    return {"once": 1, "twice": 2}.get(times) or int(times.split()[0])


class Log:
    """What the log says, for a sentence that tells of one step."""

    def __init__(self, program, history, number):
        self.program, self.design, self.history = program, program.design, history
        self.step = history.steps[number - 1]
        self.ended = [each for each, _ in history.find(h.Ended)][-1] if history.moment.over else None

    def at(self, label):
        return self.design.label_of("states", self.step.state) == label

    def ends(self, label, **how):
        is_last = self.step is self.history.steps[-1] and self.at(label)
        return is_last and all(getattr(self.ended, key) == value for key, value in how.items())

    def gave(self, backup, tool, outcome, times, time):
        def is_it(each):
            return (tool, outcome) == (
                self.design.label_of("capabilities", each.capability),
                self.design.outcome_label(each.capability, each.outcome),
            )

        tries = [each for each, _ in self.history.find(h.Attempted) if is_it(each)]
        here = [each for each in self.step.all(h.Attempted) if is_it(each)]
        seconds = sum(each.seconds + each.waited for each in tries)
        return (
            any(each.backup_for or not backup for each in here)
            and len(tries) == count_of(times)
            and time == (duration(seconds) if seconds else None)
        )

    def lacks_an_arrow(self, state, event):
        shared = [arrow for arrow in self.design.flow.anywhere if self.step.state not in arrow.except_in]
        named = (
            name
            for arrow in [*self.design.flow.states[self.step.state].next, *shared]
            for name in arrow.event
        )
        return self.at(state) and event not in map(self.design.event_label, named)

    def missed(self, state, times):
        count = count_of(times)
        return self.at(state) and [m.count for m in self.step.all(h.Missed)[-count:]] == [
            *range(1, count + 1)
        ]

    def left_saying(self, state, message):
        heard, entry = [*self.history.find(h.Heard)][-1]
        waited = [e for _, e in self.history.find(h.Arrived) if e.record > entry.record]
        is_last = entry.step == self.step.number and message in (heard.text, MASK)
        return (
            self.at(state)
            and is_last
            and self.ended.outcome == "abandoned"
            and not any(e.happening.event == "timeout" for e in waited)
        )

    def took(self, state, caption):
        routes = [self.program.route(self.step.state, took.arrow) for took in self.step.all(h.Took)]
        return self.at(state) and caption in [
            arrow_caption(self.design, self.step.state, r.arrow) for r in routes
        ]

    def went_round(self, states, steps):
        path = [self.design.label_of("states", state) for state in self.history.path]
        named = re.findall(NAME, states)
        return len(path) == int(steps) and set(named) <= set(path) and any(path.count(n) > 1 for n in named)

    def lost(self, text):
        goals = self.history.now.goals.items()
        lost = {self.design.label_of("goals", n) for n, status in goals if status in ("failed", "unmet")}
        return set(re.findall(NAME, text)) <= lost

    def broke(self, state, constraint):
        broken = [self.design.label_of("constraints", each.constraint) for each in self.step.all(h.Violated)]
        return self.at(state) and constraint in broken


CLAIMS = {
    rf"(Its backup )?{NAME} gave {NAME} {TIMES}(?: \((.*)\))?\.": Log.gave,
    rf"{NAME} has no arrow for {NAME}, so": Log.lacks_an_arrow,
    rf"It understood {NAME}, but {NAME} has no": lambda log, event, state: log.lacks_an_arrow(state, event),
    rf"At {NAME} the agent got no answer that it could use {TIMES} in a row": Log.missed,
    rf"At {NAME} the user said {NAME} and left": Log.left_saying,
    rf"From {NAME} it took the arrow “(.*?)”(?: \(.*\))?\.$": Log.took,
    r"The conversation went round (.*) until it was stopped after (\d+) steps": Log.went_round,
    rf"At {NAME} the constraint {NAME} was broken": Log.broke,
    r"(.*(?:” failed|never met).*)": Log.lost,
    rf"The user said {NAME}": lambda log, text: (
        log.step.has(h.Heard) and text in [MASK, *(each.text for each in log.step.all(h.Heard))]
    ),
    rf"The conversation began at {NAME}": lambda log, s: (
        log.at(s) and log.step is log.history.latest_steps[0]
    ),
    rf"After (\d+) turns? the user lost patience, and left at {NAME}": lambda log, turns, state: (
        log.ends(state, reason="left") and int(turns) == len([*log.history.find(h.Heard)])
    ),
    rf"The user left at {NAME}": lambda log, state: log.at(state) and log.ended.outcome == "abandoned",
    rf"At {NAME} the user did not know": lambda log, state: (
        log.at(state) and "dont_know" in log.step.all(h.Heard)[-1].events
    ),
    rf"Nothing happened at {NAME}": lambda log, state: (
        log.at(state) and h.Arrived("timeout") in log.step.all(h.Arrived)
    ),
    rf"(?:None of the arrows|No arrow for .*) from {NAME} applied": lambda log, s: log.ends(
        s, reason="no_match"
    ),
    rf"{NAME} has no arrows.* there in failure": lambda log, s: log.ends(
        s, reason="no_arrows", outcome="failure"
    ),
    rf"{NAME} has no arrows, so": lambda log, s: (
        log.ends(s, reason="no_arrows") and log.ended.outcome != "failure"
    ),
    rf"The conversation ended in failure at {NAME}": lambda log, s: log.ends(s, outcome="failure"),
    rf"The conversation ended at {NAME}": lambda log, s: log.ends(s) and log.ended.outcome != "failure",
    rf"The conversation has come to {NAME}": lambda log, s: log.ends(s) and not log.ended,
    rf"The conversation was stopped at {NAME}, after (\d+)": lambda log, s, steps: (
        log.ends(s, outcome="loop") and int(steps) == len(log.history.path)
    ),
    rf"It went on to {NAME}": lambda log, s: (
        s in [log.design.label_of("states", t.to) for t in log.step.all(h.Took)]
    ),
    r".* (?:could not be called without|was not called)": lambda log: any(
        a.missing for a in log.step.all(h.Attempted)
    ),
    r".* answered(?:,| without)": lambda log: any(a.breaches for a in log.step.all(h.Attempted)),
    rf"{NAME} found no plan": lambda log, s: log.at(s) and not log.step.all(h.Planned)[-1].steps,
}


def check(program, history):
    story = narrate(program, history)
    if story is None:
        assert history.moment.outcome not in ("stuck", "loop", "failure")
        assert not history.moment.violations
        return None
    first = history.latest_steps[0].number
    for sentence in story.sentences:
        assert first - 1 <= sentence.step <= len(history.steps), sentence
        for pattern, holds in CLAIMS.items():
            if claim := re.match(pattern, sentence.text):
                assert holds(Log(program, history, sentence.step), *claim.groups()), (sentence, story.summary)
                break
    _check_the_cause(program, history, story)
    return story


def _check_the_cause(program, history, story):
    outcome, goals = history.moment.outcome, history.now.goals
    tries = [(each, entry) for each, entry in history.find(h.Attempted) if not each.background]
    errors = [each for each, e in tries if each.result == "error" and history.state_at(e.step) == story.state]
    if outcome in ("stuck", "loop"):
        assert story.cause == "design"
    if story.cause == "user":
        assert outcome == "abandoned"
    if story.cause == "tool":
        assert any(not each.missing for each in errors), story.summary
        assert any(
            program.design.label_of("capabilities", each.capability) in story.summary for each in errors
        )
    if "lost the goal" in story.cause_text:
        assert {goals[root] for root in program.design.root_goals} & {"failed", "unmet"}
    if more := re.match(f"Give {NAME} more tries", story.fix):
        [tool] = [t for name, t in program.design.capabilities.items() if (t.label or name) == more[1]]
        assert tool.retry.outcomes or tool.layer != "action"
    # A user who leaves at the question right after a failed call is not told of without it.
    before = history.latest_steps[-3:-1] if outcome == "abandoned" else []
    for step in before[-1:]:
        if step.has(h.Attempted) and step.all(h.Tried)[-1].events[-1] in ("error", "empty"):
            assert step.number in [sentence.step for sentence in story.sentences], story.summary


@settings(max_examples=60)
@given(crowded_designs(max_steps=12), st.integers(0, 999))
def test_stories_of_random_designs_keep_to_the_log(drawn, seed):
    program, rng = Program(drawn.model_copy(update={"language": "en"})), random.Random(seed)
    for _ in range(8):
        check(program, conversation(program, rng))


@pytest.mark.parametrize(
    "name", ["dispute", "dispute_first_draft", "order_tracking", "sign_up", "meeting_room"]
)
def test_stories_of_the_samples_keep_to_the_log(name):
    program, rng = Program(read_design((ROOT / "samples" / f"{name}.yaml").read_bytes())), random.Random(1)
    stories = [story for _ in range(120) if (story := check(program, conversation(program, rng)))]
    told = [sentence.text for story in stories for sentence in story.sentences]
    # So that rewording the stories cannot quietly leave them unchecked.
    assert sum(any(re.match(pattern, text) for pattern in CLAIMS) for text in told) > 0.9 * len(told) > 20
