"""Assembles the project's files."""

import json
import re
from importlib.resources import files

from jinja2 import StrictUndefined, Template

from designer.model import Design
from simulator.export.langgraph import declarations, tools
from simulator.export.langgraph.formatting import formatted
from simulator.export.langgraph.graph import graph_source
from simulator.export.langgraph.nodes import nodes_source
from simulator.export.langgraph.routers import Routers
from simulator.export.langgraph.sample_tables import tables_file
from simulator.export.langgraph.scenario_tests import ScenarioTests
from simulator.export.langgraph.secret_placeholders import with_placeholders
from simulator.export.langgraph.shared_source import filled_in, shared_files
from simulator.export.langgraph.source import call, literal, module, one_line
from simulator.export.langgraph.writer import Writer

_MANIFEST = {"dependencies": ["."], "graphs": {"agent": "./agent/graph.py:graph"}}
_PYPROJECT = """\
[build-system]
requires = ["setuptools>=68"]
build-backend = "setuptools.build_meta"

[project]
name = "agent"
version = "0.1.0"
requires-python = ">=3.11"
dependencies = ["langchain-core>=1,<2", "langgraph>=1.3,<2", "pydantic>=2,<3", "regex", "simplejson"]

[project.optional-dependencies]
llm = ["openai"]
server = ["fastapi>=0.170,<1", "langgraph-checkpoint-sqlite>=3.2,<4", "uvicorn"]
dev = ["fastapi>=0.170,<1", "langgraph-checkpoint-sqlite>=3.2,<4", "uvicorn", "httpx2", "pytest", "ruff"]

[tool.setuptools]
packages = ["agent", "agent.kernel", "agent.runtime"]

[tool.setuptools.package-data]
agent = ["*.json"]

[tool.pytest.ini_options]
pythonpath = ["."]
addopts = "-ra"
"""
# Both servers keep conversations, secrets included, in the project's folder.
_IGNORED = ("conversations.sqlite*", ".langgraph_api/", ".env", ".venv/", "__pycache__/", "*.egg-info/")


def project_files(design: Design) -> dict[str, str]:
    """The text of each file, by its relative path."""
    writer = Writer(with_placeholders(design))
    # The agent's code comes first, because writing it finds the questions that the tests record answers to.
    code = {f"agent/{name}.py": source for name, source in _agent_modules(writer).items()}
    tests = ScenarioTests(writer)
    if writer.searches_knowledge:
        code["agent/knowledge.py"] = filled_in(
            "knowledge", ENTRIES=declarations.knowledge_table(writer.design)
        )
    code |= {"tests/conftest.py": _conftest(writer), "tests/test_scenarios.py": tests.source()}
    code["tests/test_server.py"] = _server_tests()
    return {
        "README.md": _readme(writer, tests.skipped),
        "pyproject.toml": _PYPROJECT,
        ".gitignore": "\n".join(_IGNORED) + "\n",
        "langgraph.json": json.dumps(_MANIFEST, indent=2) + "\n",
        **({"agent/tables.json": tables_file(writer.design)} if design.tables else {}),
    } | formatted(dict(sorted((code | shared_files()).items())))


def _agent_modules(writer: Writer) -> dict[str, str]:
    design, routers = writer.design, Routers(writer)
    modules = {
        "__init__": module(None, design.name or "The agent."),
        "__main__": _with_imports(
            filled_in("terminal"),
            "from agent.graph import build_graph",
            then='if __name__ == "__main__":\n    main(build_graph())',
        ),
        "server": _with_imports(
            filled_in("server"),
            "from agent.graph import build_graph, driver",
            then='if __name__ == "__main__":\n    main(build_graph, driver.agent)',
        ),
        "faults": filled_in("faults"),
        "state": declarations.state_source(writer),
        "settings": declarations.settings_source(writer),
        "nodes": nodes_source(writer, routers),
        "routers": routers.source(),
        "graph": graph_source(writer, routers),
        "llm": filled_in(
            "llm",
            INTENTS=declarations.intents_table(design),
            WHOLE_MESSAGE=declarations.whole_message_table(writer),
        ),
    }
    if design.capabilities:
        modules |= {"tools": tools.tools_source(writer), "mocks": tools.mocks_source(writer)}
    if design.tasks:
        modules["tasks"] = declarations.tasks_source(writer)
    if design.goals:
        modules["goals"] = declarations.goals_source(writer)
    return modules


def _conftest(writer: Writer) -> str:
    mocks = ["mocks"] if writer.design.capabilities else []
    chat = call("Chat", "monkeypatch", "build_graph()", "State", "RULES", *mocks)
    return _with_imports(
        filled_in("chat", BEGAN=literal(f"{writer.design.settings.today}T12:00:00")),
        "from agent import mocks",
        "from agent.graph import build_graph",
        "from agent.settings import RULES",
        "from agent.state import State",
        then=f"@pytest.fixture\ndef chat(monkeypatch: pytest.MonkeyPatch) -> Chat:\n    return {chat}",
    )


def _server_tests() -> str:
    return _with_imports(
        filled_in("server_tests"),
        "from agent.graph import driver",
        then="@pytest.fixture\ndef agent() -> Any:\n    return driver.agent",
    )


def _with_imports(source: str, *imports: str, then: str) -> str:
    head, first, rest = source.partition("\nfrom ")
    return "\n".join([head, *imports]) + f"{first}{rest}\n{then}\n"


def _readme(writer: Writer, skipped: dict[str, str]) -> str:
    source = (files(__package__) / "README.md.jinja").read_text(encoding="utf-8")
    template = Template(source, trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined)
    text: str = template.render(
        title=_as_markdown(writer.design.name or "Agent"),
        skipped=[f"`{name}`: {_as_markdown(reason)}" for name, reason in skipped.items()],
        tools=writer.design.capabilities,
        tasks=writer.design.tasks,
        tables=writer.design.tables,
        picks=writer.program.item_lists,
        goals=writer.design.goals,
        knowledge=writer.searches_knowledge,
        overrides=writer.overrides,
        secrets=writer.program.secrets,
    )
    return text


def _as_markdown(text: str) -> str:
    return re.sub(r"[`*_\[\]<>&|~#]", r"\\\g<0>", one_line(text))
