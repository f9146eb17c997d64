"""Keyed conversations in a SQLite file, and what a caller may see of them."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Self

from langchain_core.messages import HumanMessage
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command, StateSnapshot
from pydantic import BaseModel, ConfigDict, Field, model_validator

from designer.model.kinds import ChannelName
from designer.values import is_oversized
from simulator.export.langgraph.agent.runtime.definition import Agent
from simulator.export.langgraph.agent.runtime.operators import decimals
from simulator.export.langgraph.agent.runtime.replies import RefusedError, check_values
from simulator.export.langgraph.agent.runtime.run import Run
from simulator.kernel.inputs import MAX_MESSAGE_LENGTH
from simulator.kernel.lookups import value_of

_SHOWN = ("said", "outcome", "reason", "refused", "handoff", "task_statuses")


class Turn(BaseModel):
    """With neither `text` nor `reply`, it opens the conversation."""

    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, Field(max_length=MAX_MESSAGE_LENGTH)] | None = None
    # Anything else that the graph can be resumed with, such as a pick or an outside event.
    reply: Annotated[dict[str, Any], Field(min_length=1)] | None = None
    # For a new conversation.
    values: dict[str, Any] = Field(default_factory=dict)
    channel: ChannelName | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.text is not None and self.reply:
            raise ValueError("give text or reply, not both")
        if is_oversized(self.reply) or is_oversized(self.values):
            raise ValueError("reply or values is too large or too deep")
        if len(str((self.reply or {}).get("text"))) > MAX_MESSAGE_LENGTH:
            raise ValueError(f"reply.text should have at most {MAX_MESSAGE_LENGTH} characters")
        return self


@dataclass
class RequestError(Exception):
    """The request changed nothing. `status` is HTTP's."""

    status: int
    detail: str


class Store:
    """Threads may share it, but only one at a time may play a turn of a given key."""

    def __init__(self, build_graph: Callable[[SqliteSaver], Any], agent: Agent, file: Path) -> None:
        # Checkpoints hold the real values of secrets.
        file.touch(mode=0o600)
        connection = sqlite3.connect(file, check_same_thread=False)
        connection.execute("PRAGMA secure_delete = ON")
        self._agent, self._saver = agent, SqliteSaver(connection)
        self._saver.setup()
        self._graph = build_graph(self._saver)

    def close(self) -> None:
        self._saver.conn.close()

    def play(self, key: str, turn: Turn) -> dict[str, Any]:
        saved = self._graph.get_state(_config(key))
        if (turn.values or turn.channel) and saved.values:
            raise RequestError(409, "values and channel are only for a new conversation")
        given = self._resume(key, saved, turn) if turn.reply else self._input(saved, turn)
        self._invoke(key, given)
        return self.read(key)

    def read(self, key: str) -> dict[str, Any]:
        """The conversation after its last turn, with secrets masked."""
        saved = self._graph.get_state(_config(key))
        if not saved.values:
            raise RequestError(404, f"there is no conversation {key}")
        run = Run(self._agent, self._agent.state_class(**saved.values))
        values, mask = dict.fromkeys(self._agent.variables), run.secrets_mask()
        for name in values:
            with run.catching(f"The formula {name}"):
                value = value_of(self._agent, run.moment, name)
                values[name] = None if value is None else mask.value(run.for_a_person(name, value))
        shown = {name: saved.values[name] for name in _SHOWN}
        question = saved.interrupts[0].value if saved.interrupts else None
        return {"key": key, **shown, "question": question, "values": values}

    def _input(self, saved: StateSnapshot, turn: Turn) -> dict[str, Any]:
        given: dict[str, Any] = decimals(turn.values)
        try:
            check_values(Run(self._agent, self._agent.state_class()), given)
        except RefusedError as error:
            raise RequestError(422, f"values: {error}") from None
        if turn.channel:
            given["channel"] = turn.channel
        if saved.created_at and saved.values["outcome"] != "waiting":
            away = datetime.now(UTC) - datetime.fromisoformat(saved.created_at)
            given["hours_away"] = round(Decimal(max(away.total_seconds(), 0)) / 3600, 2)
        return given | ({} if turn.text is None else {"messages": [HumanMessage(turn.text)]})

    def _resume(self, key: str, saved: StateSnapshot, turn: Turn) -> Command[str]:
        if not saved.values:
            raise RequestError(404, f"there is no conversation {key}: open it with {{}} or text")
        if saved.values["outcome"] != "waiting":
            raise RequestError(409, f"the conversation has ended: {saved.values['outcome']}")
        if not saved.interrupts:
            self._invoke(key, {})
            return self._resume(key, self._graph.get_state(_config(key)), turn)
        # By the interrupt's id, or a reply whose keys look like such ids would be taken for a map of them.
        return Command(resume={saved.interrupts[0].id: decimals(turn.reply)})

    def _invoke(self, key: str, given: Any) -> None:
        # Saved only at its end, a turn that is cut short leaves the conversation as it was.
        self._graph.invoke(given, _config(key), durability="exit")
        # Each checkpoint holds the whole transcript, so keeping them all would take quadratic space.
        with self._saver.cursor() as cursor:
            latest = "SELECT max(checkpoint_id) FROM checkpoints WHERE thread_id = :key"
            for table in ("writes", "checkpoints"):
                earlier = f"thread_id = :key AND checkpoint_id < ({latest})"
                cursor.execute(f"DELETE FROM {table} WHERE {earlier}", {"key": key})


def _config(key: str) -> dict[str, Any]:
    return {"configurable": {"thread_id": key}}
