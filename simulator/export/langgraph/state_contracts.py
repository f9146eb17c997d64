"""The docstring of a state's node: what it needs, what it changes and where it leads."""

from designer.analysis.planner import outputs_of
from designer.model import Design
from simulator.export.langgraph.source import docstring
from simulator.kernel import Node, Route


def contract_of(design: Design, node: Node) -> list[str]:
    state = node.state
    used = design.with_fallbacks(state.use) if state.kind == "call" else []
    tools = [design.capabilities[name] for name in used]
    routes = [*node.guarded, *node.plain] if state.leads_on else []
    written = [each.variable for each in (*node.set, *(a for route in routes for a in route.set))]
    rows: dict[str, list[str]] = {
        "Group": [] if node.task else [state.group],
        "Collects": state.collect if state.kind == "ask" else [],
        "Calls": used,
        "Achieves": state.achieve if state.plans else [],
        "Needs": [name for tool in tools for name in tool.inputs],
        "Writes": [*written, *(name for tool in tools for name in outputs_of(tool))],
        "Hands over to": [state.handoff.to] if state.handoff else [],
        "Outcome": [state.outcome] if state.kind == "end" else [],
    }
    details = [f"{heading}: {', '.join(dict.fromkeys(row))}" for heading, row in rows.items() if any(row)]
    summary = f"{state.kind.capitalize()}: {design.label_of('states', node.id)}"
    return docstring(summary, state.note, *details, *map(_exit, routes))


def _exit(route: Route) -> str:
    arrow = route.arrow
    on = f" on {' or '.join(arrow.event)}" if arrow.event else ""
    return f"Goes to {arrow.to}{on}{f' if {arrow.when}' if arrow.when else ''}"
