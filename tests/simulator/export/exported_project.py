"""Writing an exported project to a folder, importing it into this process, and talking to it."""

import importlib
import os
import sys
from contextlib import contextmanager

import pytest
from langgraph.types import Command

from simulator.export.langgraph import project_files


def write_project(design, folder):
    for path, text in project_files(design).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")


def environment():
    """For a process that runs a project away from Tableread, with no model and no tracing."""
    hidden = ("PYTHONPATH", "LLM_MODEL", "AGENT_TOKEN", "LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2")
    env = {key: value for key, value in os.environ.items() if key not in hidden}
    return env | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"}


def forget_modules(keep=()):
    for name in [n for n in sys.modules if n.split(".")[0] == "agent" and not n.startswith(keep)]:
        del sys.modules[name]


@contextmanager
def importable(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setattr(sys, "dont_write_bytecode", True)
        patch.delenv("LLM_MODEL", raising=False)
        yield folder
    forget_modules()


@contextmanager
def imported(design, folder):
    """The project's `agent` package."""
    write_project(design, folder)
    with importable(folder):
        importlib.import_module("agent.graph")
        yield sys.modules["agent"]


class Thread:
    def __init__(self, agent):
        self.graph, self.config = agent.graph.build_graph(), {"configurable": {"thread_id": "1"}}

    def give(self, given):
        return self.graph.invoke(given, self.config)

    def resume(self, reply):
        return self.give(Command(resume=reply))

    def send(self, *contents):
        """As a chat client does."""
        return self.give({"messages": [{"type": "human", "content": each} for each in contents]})


def transcript(result):
    return [(each.type, each.text) for each in result["messages"]]
