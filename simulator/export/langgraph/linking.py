"""Finishing the modules: the helpers that nothing uses are dropped, and the imports are written."""

import ast
import re
import sys
from collections.abc import Iterable
from functools import cache

from simulator.export.langgraph.templating import RUNTIME_PARTS, template
from simulator.export.langgraph.wrapping import WIDTH, wrapped

_WHOLE_MODULES = ("json", "operator", "os", "pytest", "re", "regex", "time")
_EXPORTS = {
    "collections.abc": "Callable Collection Iterable Iterator Mapping Sequence",
    "contextlib": "contextmanager suppress",
    "copy": "deepcopy",
    "dataclasses": "dataclass field fields",
    "datetime": "datetime timedelta",
    "decimal": "Decimal ROUND_HALF_UP",
    "difflib": "SequenceMatcher",
    "functools": "partial wraps",
    "typing": "Any NoReturn",
    "langgraph.checkpoint.base": "BaseCheckpointSaver",
    "langgraph.checkpoint.memory": "InMemorySaver",
    "langgraph.graph": "END START StateGraph",
    "langgraph.graph.state": "CompiledStateGraph",
    "langgraph.types": "Command interrupt",
    "agent": "knowledge llm mocks nodes routers runtime settings tools",
    "agent.goals": "goal_statuses",
    "agent.graph": "build_graph",
    "agent.knowledge": "answer_to",
    "agent.settings": "RULES",
    "agent.state": "State",
}


@cache
def importable() -> dict[str, str]:
    """The module of each name that generated code may use; a whole module has none."""
    runtime = "".join(map(template, RUNTIME_PARTS))
    helpers = re.findall(r"(?m)^(?:def|class) ([A-Za-z]\w*)", runtime)
    others = {name: home for home, names in _EXPORTS.items() for name in names.split()}
    return dict.fromkeys(_WHOLE_MODULES, "") | others | dict.fromkeys(helpers, "agent.runtime")


def without_unused(runtime: str, users: Iterable[str]) -> str:
    definitions = {name: part for part in ast.parse(runtime).body if (name := _defined(part))}
    waiting = {name for code in users for name in _free_names(ast.parse(code))} & definitions.keys()
    unused = dict(definitions)
    while waiting:
        waiting |= _free_names(unused.pop(waiting.pop())) & unused.keys()
    lines = runtime.split("\n")
    for part in reversed(unused.values()):
        first = min(each.lineno for each in (part, *getattr(part, "decorator_list", ())))
        del lines[first - 1 : part.end_lineno]
    return re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)).rstrip() + "\n"


def finished(code: str) -> str:
    tree = ast.parse(code)
    needed = (_free_names(tree) - set(map(_defined, tree.body))) & importable().keys()
    lines, after = code.split("\n"), tree.body[0].end_lineno
    body = wrapped("\n".join(lines[after:]).strip("\n"))
    gap = "\n\n\n" if len(tree.body) > 1 and hasattr(tree.body[1], "decorator_list") else "\n\n"
    head = "\n\n".join(["\n".join(lines[:after]), *_imports(needed)])
    return f"{head}{gap}{body}".rstrip() + "\n"


def _defined(part: ast.stmt) -> str | None:
    match part:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            return name
    return None


def _free_names(tree: ast.AST) -> set[str]:
    if isinstance(tree, ast.Name):
        return {tree.id} if isinstance(tree.ctx, ast.Load) else set()
    names = {name for child in ast.iter_child_nodes(tree) for name in _free_names(child)}
    if isinstance(tree, ast.FunctionDef):
        names -= {part.arg for part in ast.walk(tree.args) if isinstance(part, ast.arg)}
    return names


def _imports(names: set[str]) -> list[str]:
    """In the sections and the order that ruff expects."""
    sections: list[list[str]] = [[], [], []]
    homes = importable()

    def section(home: str) -> list[str]:
        package = home.split(".")[0]
        return sections[0 if package in sys.stdlib_module_names else 2 if package == "agent" else 1]

    for name in sorted(name for name in names if not homes[name]):
        section(name).append(f"import {name}")
    for home in sorted({homes[name] for name in names} - {""}):
        members = sorted(
            (name for name in names if homes[name] == home),
            key=lambda name: (not name.isupper(), not name[0].isupper(), name.lower()),
        )
        line = f"from {home} import {', '.join(members)}"
        tall = f"from {home} import (\n" + "".join(f"    {name},\n" for name in members) + ")"
        section(home).append(line if len(line) <= WIDTH else tall)
    return ["\n".join(lines) for lines in sections if lines]
