"""The graph's nodes. Each makes one of the kernel's transitions, and names the node that comes next."""

import time
from collections.abc import Callable, Container
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from functools import partial
from typing import Any

from langgraph.graph import END
from langgraph.types import Command, interrupt

from simulator.export.langgraph.agent import llm
from simulator.export.langgraph.agent.runtime import transcript
from simulator.export.langgraph.agent.runtime.conversation import NoOutcomeError, Recorder, StuckError
from simulator.export.langgraph.agent.runtime.declarations import RAISED, Node
from simulator.export.langgraph.agent.runtime.definition import Agent
from simulator.export.langgraph.agent.runtime.operators import decimals
from simulator.export.langgraph.agent.runtime.picks import buttons
from simulator.export.langgraph.agent.runtime.replies import RefusedError, from_resume, read_reply
from simulator.export.langgraph.agent.runtime.run import Run
from simulator.kernel import inputs, lifecycle
from simulator.kernel.call import note_attempt, take_plan
from simulator.kernel.context import Halt
from simulator.kernel.override import override
from simulator.kernel.plan import planning_problem
from simulator.kernel.state import CallProgress
from simulator.kernel.transitions import dispatch

_LISTENER_SUFFIXES = {"message": "_reply", "event": "_event", "choice": "_choice"}


def listener_name(node: str, awaiting: str, taken: Container[str]) -> str:
    """The graph node that holds a state's `interrupt()`."""
    name = node + _LISTENER_SUFFIXES[awaiting]
    while name in taken:
        name += "_"
    return name


def back_off(seconds: Decimal) -> None:
    time.sleep(float(seconds))


class Driver:
    """A state is typed `Any` here, because LangGraph would pass only the fields of the annotated class.

    No node raises. An exception while a reply is read refuses that reply, one in a tool is an outcome of
    kind "error", and any other ends the conversation as stuck.
    """

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self._ids = {state.declared.name: state.id for state in agent.nodes.values()}

    def begin(self, state: Any) -> Command[str]:
        """Takes every input that is not a resume: a new conversation, a user's return, or new messages."""
        run = Run(self.agent, state)
        with run.catching("Taking the input") as caught:
            return self._step(run, self._take_input)
        run = Run(self.agent, state)
        transcript.queue_new_messages(run)
        s, reason = run.state, f"the input raised {caught.name}"
        s.said, s.hours_away, s.someone_else = [], Decimal(0), False
        # The code may have changed since the conversation was saved.
        if run.moment.over or (run.moment.awaiting and run.moment.state in self.agent.nodes):
            s.refused = reason
            return self._command(run)
        run.moment.began = _now()
        return self._stuck(run, reason)

    def enter(self, node: Node) -> Callable[[Any], Command[str]]:
        """Enters a state and does its work, until it needs an input or has taken an arrow."""
        return partial(self._enter, node.id or node.name)

    def listen(self, state: Any) -> Command[str]:
        """Hears the next message, or waits for a reply. It runs again from its top on resuming."""
        if state.unheard:
            return self._receive(state, transcript.take_next_message)
        run = Run(self.agent, state)
        with run.catching(f"The question at {state.at}") as caught:
            question = self._question(run)
        if caught.name:
            run.state.said = []
            return self._stuck(run, f"the question at {state.at} raised {caught.name}")
        return self._receive(state, partial(self._take_resume, from_resume(interrupt(question))))

    def _enter(self, name: str, state: Any) -> Command[str]:
        run = Run(self.agent, state)
        with run.catching(f"The state {name}") as caught:
            return self._step(run, lambda run: lifecycle.enter(run, name))
        # What its tools have written is kept, unless that is what cannot be saved.
        with run.catching(f"Saving the state {name}"):
            return self._stuck(run, f"{name} raised {caught.name}")
        return self._stuck(Run(self.agent, state), f"{name} raised {caught.name}")

    def _receive(self, state: Any, take: Callable[[Run], dict[str, Any]]) -> Command[str]:
        is_opener = state.unheard[:1] == [state.opener]
        run, refused = Run(self.agent, state), ""
        with run.catching(f"Reading a reply at {state.at}") as caught:
            try:
                self._advance(run, lambda run: self._apply(run, read_reply(run, take(run), is_opener)))
                transcript.mask_known_secrets(run)
                if not (is_opener and _is_only_a_greeting(run)):
                    return self._command(run)
            except RefusedError as error:
                refused = "" if is_opener else str(error)
        run = Run(self.agent, state)
        with run.catching("Masking a reply"):
            take(run)
        run.state.refused = f"reading the reply raised {caught.name}" if caught.name else refused
        return self._command(run)

    def _step(self, run: Run, transition: Callable[[Run], None]) -> Command[str]:
        self._advance(run, transition)
        return self._command(run)

    def _advance(self, run: Run, transition: Callable[[Run], None]) -> None:
        with suppress(Halt):
            try:
                transition(run)
                while run.moment.call:
                    self._attempt(run, run.moment.call)
                if run.moment.entering is not None and run.moment.entering not in self.agent.nodes:
                    lifecycle.enter(run, run.moment.entering)
            except StuckError as error:
                run.end("stuck", "fault", detail=str(error))

    def _stuck(self, run: Run, reason: str) -> Command[str]:
        return self._step(run, lambda run: run.end("stuck", "fault", detail=reason))

    def _command(self, run: Run) -> Command[str]:
        run.catch_up()
        if run.moment.over or (run.moment.entering is None and not run.state.unheard):
            transcript.end_turn(run, self.agent.settings.APOLOGY)
        return Command(goto=self._next_node(run), update=run.changes())

    def _next_node(self, run: Run) -> str:
        moment, nodes = run.moment, self.agent.nodes
        if moment.entering is not None:
            return nodes[moment.entering].declared.name
        if moment.awaiting:
            return listener_name(nodes[moment.state].declared.name, moment.awaiting, self._ids)
        return END

    def _take_input(self, run: Run) -> None:
        s = run.state
        transcript.queue_new_messages(run)
        is_back = run.moment.over or s.hours_away or s.someone_else
        if run.moment.awaiting and not is_back:
            s.said, s.refused = [], ""
            return
        s.opener = next(iter(s.unheard), "")
        if not s.kernel_state:
            self._start(run)
        elif is_back:
            self._come_back(run)
        # Otherwise a run was cancelled between two nodes, and this one goes on from there.

    def _take_resume(self, reply: dict[str, Any], run: Run) -> dict[str, Any]:
        run.state.said, run.state.refused = [], ""
        transcript.add_reply(run, reply)
        return reply

    def _start(self, run: Run) -> None:
        s = run.state
        run.moment.began = datetime.fromisoformat(s.began).isoformat() if s.began else _now()
        given = {name: getattr(s, name) for name in run.moment.variables}
        given |= {lifecycle.CHANNEL: s.channel or self.agent.channel, lifecycle.USUAL: s.usual}
        lifecycle.begin(run, decimals(given))

    def _come_back(self, run: Run) -> None:
        s = run.state
        back = inputs.ComeBack(decimals(s.hours_away), s.someone_else)
        s.said, s.refused, s.hours_away, s.someone_else = [], "", Decimal(0), False
        if back.someone_else:
            transcript.forget_earlier_messages(s)
        dispatch(run, back)

    def _question(self, run: Run) -> dict[str, Any]:
        state, node = run.state, self.agent.nodes[run.state.at]
        awaiting, offers = run.moment.awaiting, () if run.moment.question else node.offers
        choices = [each.key for each in (node.choices if awaiting == "choice" else offers)]
        details = {
            "choices": list(node.declared.events) if awaiting == "event" else choices,
            "items": buttons(run),
            "built_in_question": run.moment.question,
            "task": run.moment.task,
            "timeout": node.declared.timeout if awaiting == "event" else None,
            "refused": state.refused,
        }
        given = {key: value for key, value in details.items() if value not in (None, [], "")}
        return {"state": state.at, "awaiting": awaiting, "said": state.said, **given}

    def _apply(self, run: Run, answer: inputs.Input) -> None:
        if isinstance(answer, inputs.Override):
            self._override(run, answer)
        else:
            dispatch(run, answer)

    def _override(self, run: Run, order: inputs.Override) -> None:
        agent, to = self.agent, self._ids.get(order.to, order.to)
        if to and to not in agent.nodes:
            raise RefusedError(f"there is no node {to}")
        arrow = None
        if order.skip and not to and not (arrow := agent.skip_arrow(run, order.set)):
            raise RefusedError("there is no arrow to skip along")
        override(run, inputs.Override(order.set, order.skip, to), arrow)

    def _attempt(self, run: Run, call: CallProgress) -> None:
        if call.open_to_plans and (steps := self._proposed_plan(run)):
            take_plan(run, call, steps)
            return
        tool, s = self.agent.tools[call.chain[-1]], run.scratch()
        if call.retries:
            back_off(call.waited)
        s.call_counts[tool.name] = s.calls(tool.name) + 1
        recorder = Recorder(self.agent, run.moment, unchecked=tool.gives)
        with run.catching(f"The tool {tool.name}") as caught:
            outcome = recorder.run(tool.run, s)
            if not recorder.error and outcome not in tool.outcomes:
                raise ValueError(f"{tool.name} returned {outcome!r}, not one of its outcomes")
        if caught.name:
            note_attempt(run, call, RAISED, Decimal(0), [], None)
            return
        if isinstance(recorder.error, NoOutcomeError):
            raise recorder.error
        if recorder.error:
            # Its last write ends the conversation, unless its operation on a table matches no row.
            outcome = min(tool.outcomes, key=lambda name: tool.outcomes[name] != "ok")
        run.moment.outages = s.outages
        seconds = decimals(s.elapsed) - run.moment.elapsed
        note_attempt(run, call, outcome, seconds, recorder.writes, recorder.operation)

    def _proposed_plan(self, run: Run) -> tuple[str, ...]:
        steps = planning_problem(self.agent, run.moment).steps
        menu = {name: {"needs": s.inputs, "gives": s.outputs, "after": s.after} for name, s in steps.items()}
        wanted = run.unset(run.node.achieve)
        with run.catching("Proposing a plan"):
            return tuple(llm.propose_plan(run.moment.state, menu, wanted))
        return ()


def _now() -> str:
    return datetime.now().isoformat(timespec="seconds")


def _is_only_a_greeting(run: Run) -> bool:
    """Whether the message was a miss, or small talk that changed nothing. The question is answer enough."""
    moment = run.moment
    is_unchanged = all(getattr(run.before, name) == value for name, value in moment.variables.items())
    is_small_talk = moment.intent == "small_talk" and moment.awaiting is not None and is_unchanged
    return is_small_talk or any(event.kind == "missed" for event in run.log)
