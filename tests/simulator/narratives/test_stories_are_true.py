"""Every sentence of a story, and its cause, is checked against the log of a random conversation.

The Chinese story must then give the same names, figures, steps and cause as the English one.
"""

import random
import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from designer.analysis.labels import arrow_caption, duration
from designer.errors import InputError
from designer.formats import read_design
from designer.i18n import speaking
from designer.model.consent import agreement
from designer.values import MASK, show
from simulator import kernel
from simulator.conversation.buttons import with_items_as_shown
from simulator.conversation.history import History
from simulator.kernel import KernelEngine, Program
from simulator.kernel import trace as h
from simulator.narratives import narrate
from simulator.runner import Runner
from tests.building import ROOT, design
from tests.random_designs import crowded_designs
from tests.simulator.random_scripts import random_input

NAME, TIMES = "“(.*?)”", r"(once|twice|\d+ times)"


def typed(program, moment, rng):
    """Any answer. A message was read from its text, and some are an intent's example that was not grasped."""
    answer = random_input(program, moment, rng)
    if not isinstance(answer, kernel.Message):
        return answer
    intents = [program.design.intents.get(name) for name in program.nodes[moment.state].named_events]
    examples = [example for intent in intents if intent for example in intent.examples]
    if examples and rng.random() < 0.25:
        return kernel.Message(kernel.Meaning(None), rng.choice(examples), "offline")
    return replace(answer, text="word" + "s" * moment.turns, source="offline")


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
            runner.give(rng.choice(leaving) if rng.random() < 0.1 else typed(program, runner.moment, rng))
    return History(runner.records)


def count_of(times):
    return {"once": 1, "twice": 2}.get(times) or int(times.split()[0])


class Log:
    """What the log says, for a sentence that tells of one step."""

    def __init__(self, program, history, number, story):
        self.program, self.design, self.history, self.story = program, program.design, history, story
        self.step = history.steps[number - 1] if number else None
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
        shared = [
            arrow
            for arrow in self.design.flow.anywhere
            if self.step.state not in (arrow.to, *arrow.except_in)
        ]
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
        path = [self.design.label_of("states", step.state) for step in self.history.latest_steps]
        named = re.findall(NAME, states)
        return len(path) == int(steps) and set(named) <= set(path) and any(path.count(n) > 1 for n in named)

    def task_ended(self, task, ending):
        return (task, ending) in [(self.task(each.task), each.ending) for each in self.step.all(h.TaskEnded)]

    def task(self, name):
        return self.design.label_of("tasks", name)

    def failed_at(self, task, state):
        return self.at(state) and self.task_ended(task, "failure")

    def failed_for_lack_of_arrows(self, state, task):
        box = self.design.flow.states[self.step.state]
        return self.failed_at(task, state) and not box.next and box.kind != "end"

    def failed_with(self, task, needed):
        endings = [(self.task(e.task), e.ending) for e, at in self.history.find(h.TaskEnded)]
        [name] = [name for name in self.design.tasks if self.task(name) == task]
        needs = [*self.program.tasks[name].requires, *self.program.tasks[name].runs]
        in_a_row = ((needed, "failure"), (task, "failure")) in pairwise(endings)
        return self.task_ended(task, "failure") and in_a_row and needed in map(self.task, needs)

    def dropped(self, state, message, task):
        last = self.step.all(h.Heard)[-1]
        said = message in (None, MASK, last.text)
        return self.at(state) and said and self.task_ended(task, "dropped") and not self.step.has(h.Took)

    def lost(self, text):
        goals = self.history.now.goals.items()
        lost = {self.design.label_of("goals", n) for n, status in goals if status in ("failed", "unmet")}
        return set(re.findall(NAME, text)) <= lost

    def broke(self, state, constraint):
        broken = [self.design.label_of("constraints", each.constraint) for each in self.step.all(h.Violated)]
        return self.at(state) and constraint in broken

    def stopped(self, reason, state=None, subject=None, section=None):
        """A fault in the design ended it at this step."""
        named = self.design.label_of(section, self.ended.subject) if section else self.ended.subject
        here = state or self.design.label_of("states", self.step.state)
        return self.ends(here, outcome="stuck", reason=reason) and subject in (None, named)

    def could_not_set(self, variable, value, why):
        words = {"min": "below its minimum", "max": "above its maximum", "type": "another kind of value"}
        return (
            self.stopped("bad_write", subject=variable, section="variables")
            and value in (None, MASK, show(self.ended.value))
            and words.get(self.ended.detail, "") in why
        )

    def is_reading(self, words, intent, values, unsure=()):
        """Whether the words name just this intent and these values, as far as they go."""
        parts = [f"“{self.design.event_label(intent)}”"] if intent else []
        as_shown = partial(with_items_as_shown, self.program, self.history.moment)
        for name, value in [*as_shown(values).items(), *as_shown(dict(unsure)).items()]:
            label, shown = self.design.label_of("variables", name), show(value)
            shown = MASK if name in self.program.secrets else shown
            parts.append(f"no value for “{label}”" if value is None else f"{label} = “{shown}”")
        if more := re.search(r" and (\d+) more$", words or ""):
            return all(part in words for part in parts[:3]) and len(parts) == 3 + int(more[1])
        return (words or "").replace("perhaps ", "").replace(" and ", ", ") == ", ".join(parts).replace(
            " and ", ", "
        )

    def was_read(self, text, words=None):
        """With no words: nothing was made of it, or too little was sure."""
        least = self.design.settings.min_confidence
        meanings = [each.meaning for each in self.step.all(h.Heard) if each.text == text]
        return any(
            self.is_reading(words, m.intent, m.values, m.unsure) if m.confidence >= least else not words
            for m in meanings
        )

    def misread(self, text, words, meant):
        correction = self.story.remedies[0].correction
        message = self.history.records[correction.record].answer
        unsure = message.meaning.confidence < self.design.settings.min_confidence
        intent = correction.intent if unsure or correction.intent != message.meaning.intent else None
        values = (message.meaning.values if unsure else {}) | correction.values
        return self.was_read(text, words) and message.text == text and self.is_reading(meant, intent, values)

    def goes_on(self, state=None):
        """Plays the corrected message on the plain kernel. Later answers may take it further."""
        correction = self.story.remedies[0].correction
        before, message = self.history.records[correction.record - 1 : correction.record + 1]
        corrected = replace(message.answer, meaning=correction.applied_to(message.answer.meaning))
        after = KernelEngine(self.program).advance(before.moment, corrected)
        is_last = message is self.history.records[-1] and after.moment.awaiting in ("message", None)
        return after.happenings != message.happenings and (
            not (state and is_last) or state == self.design.label_of("states", after.moment.state)
        )


FAULTS = {
    rf"The way on from {NAME} leads to {NAME}": lambda log, s, to: log.stopped("no_target", s, to),
    rf"{NAME} names no event to wait for": lambda log, s: log.stopped("no_event", s),
    rf"{NAME} goes back to where the user was": lambda log, s: log.stopped("no_return", s),
    rf"None of the outcomes of {NAME}": lambda log, tool: log.stopped(
        "no_outcome", None, tool, "capabilities"
    ),
    rf"{NAME} could not be set to (?:{NAME}|its new value): (.*)": Log.could_not_set,
    rf"At {NAME} the agent stopped, because {NAME} cannot": lambda log, s, it: log.stopped("fault", s, it),
    rf"At {NAME} the agent stopped, because it needs {NAME}": lambda log, s, it: log.stopped(
        "unknown_name", s, it
    ),
    rf"The agent stopped, because the task {NAME} was nested": lambda log, task: (
        log.ended.reason == "too_many_tasks" and log.task(log.ended.subject) == task
    ),
    rf"The task {NAME} has no box": lambda log, task: (
        log.ended.reason == "no_target" and log.task(log.history.all(h.TaskStarted)[-1].task) == task
    ),
}
MISREAD = rf"The user said {NAME}, which was (?:read as (.*)|not understood), but most likely meant (.*)\.$"
CLAIMS = {
    **FAULTS,
    MISREAD: Log.misread,
    rf"The task {NAME} failed at {NAME}": Log.failed_at,
    rf"{NAME} has no arrows and came after trouble, so the task {NAME}": Log.failed_for_lack_of_arrows,
    rf"The task {NAME} needed {NAME}, so": Log.failed_with,
    rf"At {NAME} the user (?:said {NAME}, and so )?dropped {NAME}": Log.dropped,
    rf"The conversation went on, and ended at {NAME}": lambda log, s: log.ends(s) and log.ended,
    rf"With the right reading, the conversation (?:goes on to {NAME}|carries on)": Log.goes_on,
    rf"{NAME} was (?:read as (.*)\.$|not understood)": Log.was_read,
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
        log.ends(s, outcome="loop") and int(steps) == len(log.history.latest_steps)
    ),
    rf"It went on to {NAME}": lambda log, s: (
        s in [log.design.label_of("states", t.to) for t in log.step.all(h.Took)]
    ),
    r".* (?:could not be called without|was not called)": lambda log: any(
        a.missing for a in log.step.all(h.Attempted)
    ),
    r".* answered(?:,| without)": lambda log: any(a.breaches for a in log.step.all(h.Attempted)),
    rf"{NAME} asks for consent": lambda log, s: log.at(s) and log.step.has(h.Missed),
    rf"{NAME} found no plan": lambda log, s: log.at(s) and not log.step.all(h.Planned)[-1].steps,
}


def check(program, history):
    story = narrate(program, history)
    if story is None:
        assert history.moment.outcome not in ("stuck", "loop", "failure")
        assert not history.moment.violations
        return None
    first = history.latest[0].step + 1
    for sentence in story.sentences:
        assert first - 1 <= sentence.step <= len(history.steps), sentence
        log = Log(program, history, sentence.step, story)
        for pattern, holds in CLAIMS.items():
            if claim := re.match(pattern, sentence.text):
                assert holds(log, *claim.groups()), (sentence, story.summary)
                break
    _check_the_cause(program, history, story)
    with speaking("zh"):
        _check_the_chinese(story, narrate(program, history))
    return story


def _facts(text):
    """The quoted names and the figures, in any order."""
    text = text.replace("在“设置”里", "")  # only Chinese quotes the name of the app's own tab
    for count, words in ((1, "once|一次"), (2, "twice|两次")):
        text = re.sub(words, f" {count} ", text)
    return sorted(re.findall(r"“.*?”|\d+(?:\.\d+)?", text))


def _check_the_chinese(english, chinese):
    def outline(story):
        steps = [sentence.step for sentence in story.sentences]
        return story.cause, story.state, steps, [(fix.kind, fix.state) for fix in story.remedies]

    assert outline(chinese) == outline(english)
    texts = [[*(line.text for line in s.sentences), s.cause_text, s.fix] for s in (english, chinese)]
    for ours, theirs in zip(*texts, strict=True):
        assert _facts(theirs) == _facts(ours), (ours, theirs)
        assert re.search("[\u4e00-\u9fff]", re.sub(NAME, "", theirs)), theirs


def _check_the_cause(program, history, story):
    outcome, goals = history.moment.outcome, history.now.goals
    tries = [(each, entry) for each, entry in history.find(h.Attempted) if not each.background]
    errors = [each for each, e in tries if each.result == "error" and history.state_at(e.step) == story.state]
    is_misread = any(re.match(MISREAD, sentence.text) for sentence in story.sentences)
    assert is_misread == (story.cause == "simulator") == ("misread" in story.cause_text)
    if is_misread:
        return
    if outcome in ("stuck", "loop"):
        assert story.cause == "design"
    is_a_fault = any(re.match(pattern, line.text) for pattern in FAULTS for line in story.sentences)
    assert is_a_fault == (story.cause_text == "A fault in the design.")
    if story.cause == "user":
        was_dropped = any("dropped “" in sentence.text for sentence in story.sentences)
        assert was_dropped == ("drop" in story.cause_text)
        said = [each.meaning.intent or "" for each, _ in history.find(h.Heard) if each.meaning]
        said_no = "say no" in story.cause_text and any("deny" in (each, agreement(each)) for each in said)
        assert was_dropped or said_no or outcome == "abandoned"
    for fix in story.remedies:
        # An arrow out of the menu would unmake it, and one for a request would draw what is built in.
        assert fix.event not in [task.intent for task in program.design.tasks.values() if task.intent]
        if fix.kind in ("add_arrow", "teach") and program.nodes[fix.state].is_menu:
            assert "from anywhere" in fix.label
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


@pytest.mark.slow
@settings(max_examples=60)
@given(crowded_designs(max_steps=12), st.integers(0, 999))
def test_stories_of_random_designs_keep_to_the_log(drawn, seed):
    program, rng = Program(drawn.model_copy(update={"language": "en"})), random.Random(seed)
    for _ in range(8):
        check(program, conversation(program, rng))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["dispute", "dispute_first_draft", "order_tracking", "sign_up", "meeting_room", "permit_zh", "retail"],
)
def test_stories_of_the_samples_keep_to_the_log(name):
    drawn = read_design((ROOT / "samples" / f"{name}.yaml").read_bytes())
    program, rng = Program(drawn.model_copy(update={"language": "en"})), random.Random(1)
    stories = [story for _ in range(120) if (story := check(program, conversation(program, rng)))]
    told = [sentence.text for story in stories for sentence in story.sentences]
    # So that rewording the stories cannot quietly leave them unchecked.
    assert sum(any(re.match(pattern, text) for pattern in CLAIMS) for text in told) > 0.9 * len(told) > 20
    assert name != "dispute" or any(re.match(MISREAD, text) for text in told)


BROKEN = """
    variables: {n: {label: Count, type: number, max: 5}}
    capabilities: {find: {label: Find, outcomes: {found: {when: n > 9}}}}
    tasks: {deep: {label: Deep, requires: [deep]}, bare: {label: Bare}}
    flow:
      states:
        hello: {label: Hello, kind: ask, next: [{to: broken}]}
        broken: {label: Broken, %s}
"""
BREAKS = [
    "next: [{to: gone}]",
    "kind: wait",
    "kind: return",
    "kind: call, use: [find]",
    "set: {n: 7}",
    "say: '{n +}'",
    "say: '{fee}'",
    "kind: task, run: deep",
    "kind: task, run: bare",
]


@pytest.mark.parametrize(("fault", "pattern"), list(zip(BREAKS, FAULTS, strict=True)), ids=BREAKS)
def test_each_fault_in_a_design_is_told_as_the_log_has_it(fault, pattern):
    program = Program(design(BROKEN % fault))
    runner = Runner(KernelEngine(program))
    runner.start({})
    runner.give(kernel.Message(kernel.Meaning("affirm"), "Yes", "offline"))
    if runner.moment.awaiting == "event":
        runner.give(kernel.NoEvent())
    story = check(program, History(runner.records))
    assert [line.step for line in story.sentences if re.match(pattern, line.text)] == [2]
