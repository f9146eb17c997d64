"""The three review questions. Quitting and repeated misses are simulated at each ask state."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial

from designer.analysis.labels import duration
from designer.checks import Fix
from designer.checks.finding import named
from designer.edits import Draft, arrows_of, fixes, place_of
from designer.i18n import tr, tr_noop
from simulator import kernel
from simulator.conversation.history import History, Record
from simulator.kernel import Input, KernelEngine, Program
from simulator.kernel.trace import CameBack, Ended, HandedOff, Said, TaskEnded
from simulator.review.answers import ReviewRun, Verdict
from simulator.review.paths_to_asks import Way, ways_in
from simulator.review.thresholds import thresholds_verdict
from simulator.runner import Runner
from simulator.runner.mock_messages import off_topic, saying

_HOURS_AWAY = Decimal(1)


def three_questions(program: Program) -> list[Verdict]:
    ways = ways_in(program)
    first = {way.moment.state: way for way in reversed(ways) if way.moment.awaiting == "message"}
    asks = [name for name, node in program.nodes.items() if node.state.kind == "ask"]

    def at_every_ask(trial: Callable[[_Run], ReviewRun]) -> dict[str, ReviewRun]:
        unreached = tr_noop("No conversation was found that stops at {box}, so it was not tried.")
        return {
            ask: trial(_Run(program, first[ask]))
            if ask in first
            else ReviewRun(None, tr(unreached, box=named(program.design, "states", ask)))
            for ask in asks
        }

    def verdict_parts(
        trials: dict[str, ReviewRun], label: str, mend: Callable[..., None]
    ) -> tuple[list[ReviewRun], Fix | None]:
        failing = [ask for ask, trial in trials.items() if trial.passed is False]
        told = list(trials.values()) or [ReviewRun(None, tr("The flow asks the user nothing yet."))]
        return told, Fix(label, partial(mend, asks=failing)) if failing else None

    quitting = verdict_parts(
        at_every_ask(_quit), tr("Answer “forget it” kindly, and keep the progress"), _mend_quitting
    )
    missing = verdict_parts(
        at_every_ask(_keep_missing), tr("Hand over to a person, with a second plan"), _mend_misses
    )
    return [
        Verdict("quit", tr("What if the user says “forget it”?"), *quitting),
        Verdict("misses", tr("What if the agent is wrong three times running?"), *missing),
        thresholds_verdict(program, ways),
    ]


class _Run:
    """Continues a conversation from an ask, and keeps the inputs so that it can be opened in Play."""

    def __init__(self, program: Program, way: Way) -> None:
        self.program, self.way, self.ask = program, way, way.moment.state
        opening = Record(None, [], way.moment, kernel.snapshot(program, way.moment))
        self.runner = Runner(KernelEngine(program), records=[opening])

    def give(self, answer: Input) -> History:
        """The history of what that input caused."""
        known = len(self.runner.records)
        self.runner.give(answer)
        return History(self.runner.records[known:])

    @property
    def here(self) -> str:
        return named(self.program.design, "states", self.runner.moment.state)

    def task_ended_by(self, caused: History) -> str:
        """The name of the requested task that was running at the ask, if it has ended. Otherwise ""."""
        before = self.way.moment
        task = before.frames[before.running_from].task if before.frames else ""
        has_ended = any(each.task == task for each in caused.all(TaskEnded))
        return named(self.program.design, "tasks", task) if has_ended else ""

    def trial(self, passed: bool, told: str) -> ReviewRun:
        answers = (record.answer for record in self.runner.records if record.answer)
        at = named(self.program.design, "states", self.ask)
        told = tr("At {box} {told}.", box=at, told=told)
        return ReviewRun(passed, told, (*self.way.answers, *answers), ask=self.ask)


def _quit(run: _Run) -> ReviewRun:
    caused = run.give(saying(run.program, "quit"))
    moment, replied = run.runner.moment, any(said.text for said in caused.all(Said))
    if replied and (not moment.over or _has_nothing_left(caused)):
        if task := run.task_ended_by(caused):
            return run.trial(True, tr("the agent stops {task}, and says so", task=task))
        if moment.over:
            return run.trial(True, tr("no task is under way, and the agent says goodbye"))
    if not moment.over:
        return run.trial(
            False,
            tr("the agent just asks again")
            if moment.state == run.ask
            else tr("the agent goes on to {box}", box=run.here),
        )
    if not replied:
        return run.trial(False, tr("the conversation ends without a word"))
    if moment.outcome == "success" and any(
        "quit" in route.events for route in run.program.nodes[run.ask].guarded
    ):
        return run.trial(True, tr("it means that the user has finished, and the agent says goodbye"))
    resumed = run.give(kernel.ComeBack(_HOURS_AWAY)).all(CameBack)
    if not any(back.resumed for back in resumed):
        return run.trial(False, tr("the agent replies, but an hour later the user has to start again"))
    return run.trial(True, tr("the agent replies, and an hour later the user goes on from there"))


def _has_nothing_left(caused: History) -> bool:
    """Whether the conversation closed because no task was open."""
    return any(ended.reason == "tasks_over" for ended in caused.all(Ended))


def _keep_missing(run: _Run) -> ReviewRun:
    node, steps = run.program.nodes[run.ask], run.way.moment.steps
    # Where any reply will do, only silence is a miss.
    miss = kernel.Silence() if node.takes_any_reply else off_topic(run.program)
    caused = run.give(miss)
    while run.runner.moment.steps == steps and not run.runner.moment.over:
        caused = run.give(miss)
    moment, handoffs = run.runner.moment, caused.all(HandedOff)
    if moment.outcome == "stuck":
        return run.trial(False, tr("the agent gives up and goes silent"))
    if not handoffs and (task := run.task_ended_by(caused)):
        return run.trial(False, tr("the agent gives up on {task}, and calls nobody", task=task))
    if not handoffs and _has_nothing_left(caused):
        return run.trial(False, tr("the agent says goodbye, and calls nobody"))
    if not handoffs or not handoffs[-1].to:
        return run.trial(False, tr("the agent goes to {box}, which calls no named role", box=run.here))
    role, timeout = handoffs[-1].to, run.program.nodes[moment.state].state.timeout
    if moment.awaiting != "event" or timeout is None:
        return run.trial(False, tr("{role} is called, but there is no plan for when nobody comes", role=role))
    run.give(kernel.TimePasses(timeout))
    if run.runner.moment.outcome == "stuck":
        return run.trial(
            False,
            tr("{role} is called, but after {time} the agent goes silent", role=role, time=duration(timeout)),
        )
    return run.trial(
        True,
        tr(
            "{role} is called, and after {time} it goes on to {box}",
            role=role,
            time=duration(timeout),
            box=run.here,
        ),
    )


def _mend_quitting(draft: Draft, asks: list[str]) -> None:
    nodes = Program(draft.design).nodes
    # Inside a task, the built-in repair answers unless it is switched off or an arrow comes first.
    ignoring = [ask for ask in asks if nodes[ask].task and "quit" not in nodes[ask].named_events]
    if ignoring and draft.design.repair.get("drop") is False:
        draft.put(("repair", "drop"), None)
        asks = [ask for ask in asks if ask not in ignoring]
    if asks:
        _add_goodbye(draft, asks)


def _add_goodbye(draft: Draft, asks: list[str]) -> None:
    if draft.design.settings.resume is None:
        draft.put(("settings", "resume"), {"reminder": fixes.words(draft, "reminder")})
    states = draft.design.flow.states
    exits = [
        arrow.to for _, arrow in draft.design.flow.arrows() if "quit" in arrow.event and arrow.to in states
    ]
    # A box that was drawn for this and leads nowhere becomes a proper goodbye.
    goodbye = next(
        (
            name
            for name in exits
            if not states[name].next
            and not draft.design.task_of(name)
            and states[name].outcome in ("success", "abandoned")
            and states[name].kind in ("step", "end")
        ),
        None,
    )
    if goodbye:
        box = draft.need(place_of("states", goodbye))
        box.update(kind="end", outcome="abandoned", say=box.get("say") or fixes.words(draft, "goodbye_says"))
    _send(draft, "quit", goodbye or fixes.add_box(draft, "goodbye", kind="end", outcome="abandoned"), asks)


def _mend_misses(draft: Draft, asks: list[str]) -> None:
    person = fixes.known_handoff(draft.design)
    if person and draft.design.flow.states[person].kind == "wait":
        box = draft.need(place_of("states", person))
        box["handoff"] = box.get("handoff") or {"include": sorted(draft.design.collected)}
        box["handoff"].setdefault("to", fixes.words(draft, "role"))
        fixes.add_second_plan(draft, person)
    else:
        person = fixes.add_handoff(draft)
    _send(draft, "gave_up", person, asks)


def _send(draft: Draft, event: str, to: str, asks: list[str]) -> None:
    """One arrow from anywhere takes the event at these asks. Any other ask keeps an arrow of its own."""
    escapes = draft.get(arrows_of(None)) or []
    for escape in escapes:
        if escape.get("event") == [event] and not escape.get("when"):
            escape.update(
                {"to": to, "except": [name for name in escape.get("except", []) if name not in asks] or None}
            )
            return
    if event == "quit" and draft.design.tasks:
        # An arrow from anywhere would come before the built-in repair, in every task.
        for ask in asks:
            draft.add_arrow(ask, 0, event=[event], to=to)
        return
    own = [source for source, arrow in draft.design.flow.arrows() if source and event in arrow.event]
    exempt = {"except": [source for source in dict.fromkeys(own) if source not in asks] or None}
    draft.add_arrow(None, 0, event=[event], to=to, **exempt)
