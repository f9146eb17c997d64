"""Serialising the kernel's values as JSON, with decimals kept exact."""

from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from designer.values import from_json, to_json
from simulator.conversation.history import Record
from simulator.kernel import ConversationState, Input
from simulator.kernel.trace import TraceEvent

T = TypeVar("T")


class Codec(Generic[T]):
    def __init__(self, shape: Any) -> None:
        self._adapter: TypeAdapter[T] = TypeAdapter(shape)

    def write(self, value: T) -> str:
        return to_json(self._adapter.dump_python(value))

    def read(self, text: str) -> T:
        return self._adapter.validate_python(from_json(text))


MOMENT = Codec[ConversationState](ConversationState)
ANSWER = Codec[Input](Input)
HAPPENINGS = Codec[list[TraceEvent]](list[TraceEvent])
RECORD = Codec[Record](Record)
