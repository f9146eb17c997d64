"""One run of a graph node: from the graph's state to the kernel's, and back."""

from copy import copy, deepcopy
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from langchain_core.messages import RemoveMessage
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from pydantic import TypeAdapter

from designer.values import Value
from simulator.export.langgraph.agent import llm
from simulator.export.langgraph.agent.faults import Caught
from simulator.export.langgraph.agent.runtime.conversation import Conversation
from simulator.export.langgraph.agent.runtime.operators import decimals, masked
from simulator.kernel.context import Context
from simulator.kernel.lifecycle import blank_state
from simulator.kernel.masking import Mask, without_columns
from simulator.kernel.state import ConversationState
from simulator.kernel.trace import Reason, Said, TraceEvent

_KERNEL_STATE = TypeAdapter(ConversationState)
if TYPE_CHECKING:
    from simulator.export.langgraph.agent.runtime.definition import Agent

_SERIALIZER = JsonPlusSerializer()
_REASONS: dict[Reason, str] = {
    "no_match": "no arrow leaves {state} on [{subject}]",
    "left": "the user left",
    "no_start": "there is no state {subject} to start at",
    "no_target": "there is no state {subject}",
    "no_return": "there is nowhere to return to",
    "bad_write": "{subject} cannot hold the value written to it",
    "fault": "{detail}",
    "unknown_name": "there is no variable, tool, task or table {subject}",
    "too_many_steps": "too many steps",
    "too_many_inputs": "too many inputs in one step",
    "too_many_tasks": "tasks are nested too deeply to start {subject}",
}


class Run(Context):
    def __init__(self, agent: "Agent", state: Conversation) -> None:
        moment = blank_state(agent, state.began)
        if state.kernel_state:
            variables = {name: decimals(getattr(state, name)) for name in moment.variables}
            moment = _KERNEL_STATE.validate_python(state.kernel_state | {"variables": variables})
        super().__init__(agent, moment)
        # Messages are replaced and never changed, so they need no copies.
        self.before, self.state = state, deepcopy(state, {id(state.messages): list(state.messages)})
        self._secret_columns = agent.secret_columns
        self._events_read = 0
        self._last_planned = ""

    def utter(self, said: Said) -> None:
        with self.catching("Wording a reply"):
            if said.instruction and (worded := llm.word(said.instruction, said.facts)):
                said = replace(said, text=worded)
        super().utter(said)

    def secrets_mask(self) -> Mask:
        """For the stored secrets alone, since working out a formula could raise."""
        return Mask(self.moment.variables.get(name) for name in self.program.secrets)

    def catching(self, what: str) -> Caught:
        return Caught(what, lambda text: self.secrets_mask().text(text))

    def scratch(self) -> Conversation:
        """The state as it is now, for the agent's code to work on."""
        self.catch_up()
        return copy(self.state)

    def changes(self) -> dict[str, Any]:
        """The update for the graph. At first it is everything, so that the checkpoint holds the defaults."""
        self.catch_up()
        s, before = self.state, self.before
        s.kernel_state = _KERNEL_STATE.dump_python(self.moment, exclude={"variables"}, warnings=False)
        s.last_message_id = (s.messages[-1].id or "") if s.messages else ""
        update = {each.name: getattr(s, each.name) for each in fields(s) if each.name != "messages"}
        if before.kernel_state:
            # By `repr`, because True equals 1.
            update = {name: new for name, new in update.items() if repr(new) != repr(getattr(before, name))}
        # What cannot be saved or read back must fail here, while the step can still be given up.
        _SERIALIZER.dumps_typed(update)
        _KERNEL_STATE.validate_python(s.kernel_state)
        old, kept = {each.id: each for each in before.messages}, {each.id for each in s.messages}
        removed = [RemoveMessage(key) for key in old if key and key not in kept]
        messages = [*removed, *(each for each in s.messages if old.get(each.id) is not each)]
        return update | ({"messages": messages} if messages else {})

    def catch_up(self) -> None:
        for event in self.log[self._events_read :]:
            self._note(event)
        self._events_read = len(self.log)
        self.state.mirror(self.moment)

    def _note(self, event: TraceEvent) -> None:
        s = self.state
        match event.kind:
            case "began":
                s.path, s.repairs, s.planned, s.overrides, s.handoff = [], [], [], 0, None
            case "came_back":
                s.reason = ""
            case "entered":
                s.at, self._last_planned = event.state, ""
                s.path += [] if event.after_task else [event.state]
            case "said" if event.text:
                s.said.append(event.text)
            case "repaired" if event.name != "rephrase":
                s.repairs.append(event.name)
            case "attempted" if self.program.nodes[s.at].achieve and not event.backup_for:
                if event.capability != self._last_planned:
                    s.planned.append(event.capability)
                self._last_planned = event.capability
            case "overridden":
                s.overrides += 1
            case "handed_off":
                values = {name: self.for_a_person(name, value) for name, value in event.values.items()}
                s.handoff = {"to": event.to, "values": values}
            case "ended":
                words = _REASONS.get(event.reason, "")
                s.reason = words.format(state=self.moment.state, subject=event.subject, detail=event.detail)

    def for_a_person(self, name: str, value: Value) -> Value:
        formula = self.program.formulas.get(name)
        if self.program.secrets & (formula.reveals if formula else {name}):
            return masked(value)
        return without_columns(self._secret_columns, self.program.variables, {name: value})[name]
