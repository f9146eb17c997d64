"""The `chat` fixture: the real graph, with no model and with the mocks as its tools."""

from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

import pytest
from langgraph.types import Command

from simulator.export.langgraph.agent import faults, llm
from simulator.export.langgraph.agent.runtime import TOOLS, Conversation, driver

# The time at which each test's conversation begins.
BEGAN: str = ""


def fail(what: str, error: Exception, mask: object) -> None:
    """In a test, an exception in the agent's code is not to be got over."""
    pytest.fail(f"{what} raised {error!r}")


class Chat:
    def __init__(
        self,
        patch: pytest.MonkeyPatch,
        graph: Any,
        state_class: type[Conversation],
        rules: dict[str, Any],
        mocks: ModuleType | None = None,
    ) -> None:
        self.patch, self.graph, self.rules, self._state_class = patch, graph, rules, state_class
        self.config = {"configurable": {"thread_id": "test"}}
        self.said: list[str] = []
        self.forced: dict[str, list[Any]] = {}
        patch.delenv("LLM_MODEL", raising=False)
        patch.setattr(driver, "back_off", lambda seconds: None)
        patch.setattr(faults, "report", fail)
        for name, used in TOOLS.items():
            mock = getattr(mocks, used.run.__name__)
            patch.setattr(used, "run", partial(self._run_mock, name, mock))

    def force(self, name: str, *attempts: str | tuple[str, dict[str, Any]]) -> None:
        """A tool's next outcomes, each perhaps with values that it sets."""
        self.forced[name] = [(a, {}) if isinstance(a, str) else a for a in attempts]

    def _run_mock(self, name: str, mock: Callable[..., str], s: Conversation) -> str:
        waiting = self.forced.get(name)
        forced, values = waiting.pop(0) if waiting else (None, {})
        outcome = mock(s, forced)
        for key, value in values.items():
            setattr(s, key, value)
        return outcome

    def offer_plans(self, plans: dict[str, list[str]]) -> None:
        """What a model would propose, once, at each planner."""
        self.patch.setattr(llm, "propose_plan", lambda at, *_: plans.pop(at, []))

    def find(self, results: dict[str, str]) -> None:
        """The entry that the search finds for each question. It finds no others."""
        self.patch.setattr("agent.knowledge.search", results.get)

    def change_rule(self, name: str, value: Any) -> None:
        self.patch.setitem(self.rules, name, value)

    def start(self, given: dict[str, Any] | None = None) -> None:
        self._run({"began": BEGAN, **(given or {})})

    def user(self, text: str | None = None, intent: str | None = None, **meaning: Any) -> None:
        """A message with its recorded meaning. The text is not read again."""
        self.send(text=text, intent=intent, **meaning)

    def send(self, **reply: Any) -> None:
        assert self.state.outcome == "waiting", "the conversation is over"
        self._run(Command(resume=reply))
        assert not self.state.refused

    def come_back(self, hours: Any, someone_else: bool = False) -> None:
        self._run({"hours_away": hours, "someone_else": someone_else})

    def has_said(self, words: str) -> bool:
        return any(words in line for line in self.said)

    def _run(self, given: Any) -> None:
        result = self.graph.invoke(given, self.config)
        result.pop("__interrupt__", None)
        self.state: Conversation = self._state_class(**result)
        self.said += self.state.said
