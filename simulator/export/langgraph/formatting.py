"""Ruff finishes the project's code: it drops unused imports, sorts the others and formats."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from ruff import find_ruff_bin

from simulator.export.langgraph.agent import runtime

# Every generated module begins with all of these, but for the import of itself.
_IMPORTS = {
    "dataclasses": ["dataclass", "field"],
    "decimal": ["Decimal"],
    "pathlib": ["Path"],
    "typing": ["Any"],
    "langgraph.checkpoint.base": ["BaseCheckpointSaver"],
    "langgraph.checkpoint.memory": ["InMemorySaver"],
    "langgraph.graph": ["END", "START", "StateGraph"],
    "langgraph.graph.state": ["CompiledStateGraph"],
    "agent": ["mocks", "nodes", "routers", "settings", "tools"],
    "agent.goals": ["goal_statuses"],
    "agent.knowledge": ["answer_to"],
    "agent.runtime": runtime.__all__,
    "agent.settings": ["RULES"],
    "agent.state": ["State"],
    "agent.tasks": ["TASKS"],
}
IMPORTED_NAMES = frozenset({"pytest", *(name for names in _IMPORTS.values() for name in names)})
_COMMANDS = (
    ["check", "--select=F401,I001", "--fix-only"],
    ["format", "--config=format.skip-magic-trailing-comma=true"],
)


def imports_for(module: str) -> list[str]:
    others = (f"from {home} import {', '.join(names)}" for home, names in _IMPORTS.items() if home != module)
    return ["import pytest", *others]


def formatted(code: dict[str, str]) -> dict[str, str]:
    """The same files, by their relative paths."""
    with TemporaryDirectory() as folder:
        for path, source in code.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_bytes(source.encode())
        for command in _COMMANDS:
            arguments = [
                find_ruff_bin(),
                *command,
                "--isolated",
                "--no-cache",
                "--target-version=py311",
                *code,
            ]
            subprocess.run(arguments, cwd=folder, check=True, capture_output=True, stdin=subprocess.DEVNULL)
        return {path: Path(folder, path).read_bytes().decode() for path in code}
