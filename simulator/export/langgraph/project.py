"""Putting the project's files together."""

import json
import re

from designer.model import Design
from designer.model.builtins import REPAIR_INTENTS
from simulator.export.langgraph import declarations, tools
from simulator.export.langgraph.linking import finished, without_unused
from simulator.export.langgraph.nodes import Nodes
from simulator.export.langgraph.routers import Routers
from simulator.export.langgraph.scenario_tests import ScenarioTests
from simulator.export.langgraph.secret_placeholders import with_placeholders
from simulator.export.langgraph.source import literal, module, one_line
from simulator.export.langgraph.templating import RUNTIME_PARTS, rendered
from simulator.export.langgraph.writer import Writer
from simulator.kernel import DIGITS, FEWEST_DIGITS, GAP, LONGEST_CODE
from simulator.nlu.entities import secret_shapes

_MANIFEST = {"dependencies": ["."], "graphs": {"agent": "./agent/graph.py:graph"}}


def project_files(design: Design) -> dict[str, str]:
    """The text of each file, by its relative path."""
    design = with_placeholders(design)
    writer = Writer(design)
    routers = Routers(writer)
    nodes = Nodes(writer, routers)
    agent = {
        "__init__": module(design.name or "The agent."),
        "state": declarations.state_source(writer),
        "settings": declarations.settings_source(writer),
        "nodes": nodes.source(),
        "routers": routers.source(),
        "graph": nodes.graph_source(),
    }
    if design.capabilities:
        agent |= {"tools": tools.tools_source(writer), "mocks": tools.mocks_source(writer)}
    if design.goals:
        agent["goals"] = declarations.goals_source(writer)
    tests = ScenarioTests(writer)
    features = _features(writer)
    agent["llm"] = rendered(
        "llm",
        intents=declarations.intents_table(design),
        whole_message=declarations.whole_message_table(writer),
        **features,
    )
    agent["__main__"] = rendered("main")
    if writer.questions:
        agent["knowledge"] = rendered("knowledge", entries=declarations.knowledge_table(design))
    code = {f"agent/{name}.py": source for name, source in agent.items()}
    code |= {"tests/conftest.py": rendered("conftest", **features), "tests/test_scenarios.py": tests.source()}
    runtime = "".join(rendered(part, **features) for part in RUNTIME_PARTS)
    # The fixture reaches these two through the module.
    patched = "TOOLS, back_off" if design.capabilities else ""
    code["agent/runtime.py"] = without_unused(runtime, [*code.values(), patched])
    skipped = [f"`{name}`: {_as_markdown(reason)}" for name, reason in tests.skipped.items()]
    return {
        "README.md": rendered(
            "readme", title=_as_markdown(design.name or "Agent"), skipped=skipped, **features
        ),
        "pyproject.toml": rendered("pyproject", **features),
        "langgraph.json": json.dumps(_MANIFEST, indent=2) + "\n",
    } | {path: finished(source) for path, source in sorted(code.items())}


def _features(writer: Writer) -> dict[str, object]:
    """What the templates ask about, so that a project has only what its design uses."""
    design, states = writer.design, writer.design.flow.states.values()
    traits = {trait: writer.has_trait(trait) for trait in ("usual", "confirm_change")}
    return {
        **traits,
        "halves": writer.has_halves,
        "repair_intents": literal(REPAIR_INTENTS),
        "secrets": writer.has_trait("secret"),
        "digits": literal(DIGITS),
        "gap": literal(GAP),
        "fewest_digits": FEWEST_DIGITS,
        "longest_code": LONGEST_CODE,
        "codes": literal(secret_shapes.CODES),
        "ordinary": literal(secret_shapes.ORDINARY),
        "shortest_code": secret_shapes.SHORTEST_CODE,
        "near": secret_shapes.NEAR,
        "tools": bool(design.capabilities),
        "goals": bool(design.goals),
        "knowledge": bool(writer.questions),
        "rules": any(line.change for scenario in design.scenarios.values() for line in scenario.script),
        "overrides": writer.overrides,
        "resume": design.settings.resume is not None,
        "planner": writer.has_planner,
        "handoff": any(state.handoff for state in states),
        "returns": writer.has_returns,
        "digressions": bool(writer.digressions),
        "reasks": bool(writer.asks_twice),
        "outages": any(tool.can_last for tool in writer.program.tools.values()),
        "once": any(arrow.when and not arrow.event for arrow in design.flow.anywhere),
        "regex": "re" if all(map(_is_standard, _patterns(design))) else "regex",
        "channel": literal(design.settings.channel),
        "began": literal(f"{design.settings.today}T12:00:00"),
    }


def _patterns(design: Design) -> list[str]:
    terms = (
        each for tool in design.capabilities.values() for each in (*tool.takes.values(), *tool.gives.values())
    )
    return [*(variable.pattern for variable in design.variables.values()), *(each.pattern for each in terms)]


def _is_standard(pattern: str) -> bool:
    """Whether Python's own `re` reads the pattern as Tableread's `regex` does."""
    if "[:" in pattern:
        return False
    try:
        re.compile(pattern)
    except re.error:
        return False
    return True


def _as_markdown(text: str) -> str:
    return re.sub(r"[`*_\[\]<>&|~#]", r"\\\g<0>", one_line(text))
