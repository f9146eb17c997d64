"""The modules that a project gets a copy of, with nothing changed but where they import from."""

import re
from importlib.resources import files

_KERNEL, _AGENT = "simulator.kernel", "simulator.export.langgraph.agent"
# The kernel's rules import these, which go beside them. Each may import only others that are copied.
_BESIDE_THE_KERNEL = (
    "designer.analysis.plan_search",
    "designer.expressions.compiled",
    "designer.expressions.operations",
    "designer.expressions.scope",
    "designer.expressions.tables",
    "designer.model.builtins",
    "designer.model.date_format",
    "designer.model.kinds",
    "designer.model.pattern_match",
    "designer.model.value_checks",
    "designer.text.folding",
    "designer.values",
    "simulator.nlu.entities.secret_shapes",
)
_KERNEL_DOCSTRING = '''"""The rules of conversation, the same that ran the design.

They have no I/O and know nothing of LangGraph. `definition` says what they need of an agent, `transitions`
is the way in, and `moment` is their word for the current `ConversationState`.
"""
'''


def shared_modules() -> dict[str, str]:
    """The name in a project of each module that is copied whole, by its name here."""
    rules = (f"{_KERNEL}.{name}" for name in _modules_in(_KERNEL) if name != "__init__")
    runtime = (f"{_AGENT}.runtime.{name}" for name in _modules_in(f"{_AGENT}.runtime"))
    return {name: _moved(name) for name in (*rules, *_BESIDE_THE_KERNEL, *runtime)}


def shared_files() -> dict[str, str]:
    copies = {f"{to.replace('.', '/')}.py": _copied(name) for name, to in shared_modules().items()}
    return copies | {"agent/kernel/__init__.py": _KERNEL_DOCSTRING}


def filled_in(name: str, **values: str) -> str:
    """A module of the `agent` package here, with code for the values of its annotated constants."""
    constant = r"(?m)^(([A-Z_]+): .*? = ).*$"
    return re.sub(constant, lambda found: found[1] + values[found[2]], _copied(f"{_AGENT}.{name}"))


def _modules_in(package: str) -> list[str]:
    return sorted(each.name[:-3] for each in files(package).iterdir() if each.name.endswith(".py"))


def _copied(module: str) -> str:
    package, _, name = module.rpartition(".")
    source = (files(package) / f"{name}.py").read_text(encoding="utf-8")
    if module in _BESIDE_THE_KERNEL:
        # Its masking patterns come through the kernel's front door, which is not copied.
        source = source.replace(f"from {_KERNEL} import ", f"from {_KERNEL}.masking import ")
    source = re.sub(r"(?m)^from ([\w.]+)(?= import )", lambda found: f"from {_moved(found[1])}", source)
    # These comments are for Tableread's own checks.
    return re.sub(r"(?m)  # (not shown|noqa: .*)$", "", source)


def _moved(module: str) -> str:
    if module in _BESIDE_THE_KERNEL:
        return f"agent.kernel.{module.rpartition('.')[2]}"
    if module in (name.rpartition(".")[0] for name in _BESIDE_THE_KERNEL):
        return "agent.kernel"
    return module.replace(_AGENT, "agent").replace(_KERNEL, "agent.kernel")
