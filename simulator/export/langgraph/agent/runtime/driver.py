"""The graph's nodes. Each makes one of the kernel's transitions, and names the node that comes next."""

import time
from collections.abc import Callable, Container
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from langgraph.graph import END
from langgraph.types import Command, interrupt

from designer.model.value_checks import value_error
from simulator.export.langgraph.agent import llm
from simulator.export.langgraph.agent.runtime.conversation import NoOutcomeError, Recorder, StuckError
from simulator.export.langgraph.agent.runtime.declarations import Node
from simulator.export.langgraph.agent.runtime.definition import Agent
from simulator.export.langgraph.agent.runtime.operators import decimals
from simulator.export.langgraph.agent.runtime.picks import buttons
from simulator.export.langgraph.agent.runtime.replies import RefusedError, read_reply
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
    """A state is typed `Any` here, because LangGraph would pass only the fields of the annotated class."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._ids = {state.declared.name: state.id for state in agent.nodes.values()}

    def begin(self, state: Any) -> Command[str]:
        """Starts a conversation, or takes back a user who returns after its end."""
        return self._step(state, self._come_back if state.kernel_state else self._start)

    def enter(self, node: Node) -> Callable[[Any], Command[str]]:
        """Enters a state and does its work, until it needs an input or has taken an arrow."""
        return lambda state: self._step(state, lambda run: lifecycle.enter(run, node.id or node.name))

    def listen(self, state: Any) -> Command[str]:
        """Waits for an input. A node runs again from its top on resuming, so nothing comes before this."""
        reply = interrupt(self._question(state))
        return self._step(state, lambda run: self._receive(run, reply))

    def _step(self, state: Any, transition: Callable[[Run], None]) -> Command[str]:
        run = Run(self._agent, state)
        with suppress(Halt):
            try:
                transition(run)
                while run.moment.call:
                    self._attempt(run, run.moment.call)
                if run.moment.entering is not None and run.moment.entering not in self._agent.nodes:
                    lifecycle.enter(run, run.moment.entering)
            except StuckError as error:
                run.end("stuck", "fault", detail=str(error))
        return Command(goto=self._next_node(run), update=run.changes())

    def _next_node(self, run: Run) -> str:
        moment, nodes = run.moment, self._agent.nodes
        if moment.entering is not None:
            return nodes[moment.entering].declared.name
        if moment.awaiting:
            return listener_name(nodes[moment.state].declared.name, moment.awaiting, self._ids)
        return END

    def _start(self, run: Run) -> None:
        s = run.state
        run.moment.began = s.began or datetime.now().isoformat(timespec="seconds")
        given = {name: getattr(s, name) for name in run.moment.variables}
        given |= {lifecycle.CHANNEL: s.channel or self._agent.channel, lifecycle.USUAL: s.usual}
        lifecycle.begin(run, decimals(given))

    def _come_back(self, run: Run) -> None:
        s = run.state
        back = inputs.ComeBack(decimals(s.hours_away), s.someone_else)
        s.said, s.refused, s.hours_away, s.someone_else = [], "", Decimal(0), False
        dispatch(run, back)

    def _question(self, state: Any) -> dict[str, Any]:
        run, node = Run(self._agent, state), self._agent.nodes[state.at]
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

    def _receive(self, run: Run, reply: Any) -> None:
        run.state.said, run.state.refused = [], ""
        try:
            answer = read_reply(run, reply)
            if isinstance(answer, inputs.Override):
                self._override(run, answer)
            else:
                dispatch(run, answer)
        except RefusedError as error:
            # Raising would leave the bad reply in the checkpoint, to be replayed at each resume.
            run.state.refused = str(error)

    def _override(self, run: Run, order: inputs.Override) -> None:
        agent, to = self._agent, self._ids.get(order.to, order.to)
        if to and to not in agent.nodes:
            raise RefusedError(f"there is no node {to}")
        if any(
            n not in run.moment.variables or value_error(agent.variables[n], v) for n, v in order.set.items()
        ):
            raise RefusedError("a value does not fit its variable")
        arrow = None
        if order.skip and not to and not (arrow := agent.skip_arrow(run, order.set)):
            raise RefusedError("there is no arrow to skip along")
        override(run, inputs.Override(order.set, order.skip, to), arrow)

    def _attempt(self, run: Run, call: CallProgress) -> None:
        if call.open_to_plans and (steps := self._proposed_plan(run)):
            take_plan(run, call, steps)
            return
        tool, s = self._agent.tools[call.chain[-1]], run.scratch()
        if call.retries:
            back_off(call.waited)
        s.call_counts[tool.name] = s.calls(tool.name) + 1
        recorder = Recorder(self._agent, run.moment, unchecked=tool.gives)
        outcome = recorder.run(tool.run, s)
        if isinstance(recorder.error, NoOutcomeError):
            raise recorder.error
        if recorder.error:
            # Its last write ends the conversation, unless its operation on a table matches no row.
            outcome = min(tool.outcomes, key=lambda name: tool.outcomes[name] != "ok")
        elif outcome not in tool.outcomes:
            raise ValueError(f"{tool.name} returned {outcome!r}, not one of its outcomes")
        run.moment.outages = s.outages
        seconds = decimals(s.elapsed) - run.moment.elapsed
        note_attempt(run, call, outcome, seconds, recorder.writes, recorder.operation)

    def _proposed_plan(self, run: Run) -> tuple[str, ...]:
        steps = planning_problem(self._agent, run.moment).steps
        menu = {name: {"needs": s.inputs, "gives": s.outputs, "after": s.after} for name, s in steps.items()}
        return tuple(llm.propose_plan(run.moment.state, menu, run.unset(run.node.achieve)))
