"""Generates nodes.py, with a function for each state."""

from designer.model.consent import agreement
from simulator.export.langgraph.routers import Routers, choices
from simulator.export.langgraph.source import block, call, if_any, listing, literal, module
from simulator.export.langgraph.state_contracts import contract_of
from simulator.export.langgraph.writer import Writer
from simulator.kernel import Node


def nodes_source(writer: Writer, routers: Routers) -> str:
    summary = (
        "A function for each state. Its body runs as the state is entered, and writes to `s`. "
        "Its decorator says what the state then says and does, and where it leads."
    )
    parts = []
    for task, nodes in writer.nodes_by_task().items():
        parts += [writer.heading(task), *(_function(writer, routers, node) for node in nodes)]
    return module("agent.nodes", summary, *parts)


def _function(writer: Writer, routers: Routers, node: Node) -> list[str]:
    name = writer.nodes[node.id]
    decorator = call(
        "@node",
        literal(node.kind),
        id=None if name == node.id else literal(node.id),
        task=if_any(node.task),
        say=writer.line(node.say),
        instruction=writer.line(node.instruction),
        **_details(writer, node),
        reads=if_any(writer.field_list(node.reads_on_entry)),
        router_reads=if_any({to: writer.field_list(names) for to, names in node.reads_on_leaving.items()}),
        choices=listing(_choice(key, route.label) for key, route in choices(node).items()),
        then=routers.after(node),
        skip=routers.skip(node),
    )
    body = [*contract_of(writer.design, node), *writer.writes(node.state.set)]
    return [decorator, *block(f"def {name}(s: State) -> None", body)]


def _details(writer: Writer, node: Node) -> dict[str, str | None]:
    """The decorator's arguments that only some kinds of state have."""
    handoff = None
    if node.handoff:
        include = if_any(writer.field_list(node.handoff.include))
        handoff = call("Handoff", literal(node.handoff.to), include=include)
    match node.kind:
        case "ask":
            return {
                "collect": if_any(writer.field_list(node.collect)),
                "always_ask": if_any(node.always_ask),
                "reprompts": listing(writer.line(each) or '""' for each in node.reprompts),
                "why": writer.line(node.why),
                "passes_on": if_any(node.passes_on != "not_no" and node.passes_on),
                "collects_consent": if_any(node.collects_consent),
                "is_menu": if_any(node.is_menu),
            }
        case "call":
            known = writer.design.capabilities
            return {
                "use": listing(f"tools.{writer.tools[n]}" if n in known else literal(n) for n in node.tools),
                "achieve": if_any(writer.field_list(node.achieve)),
            }
        case "wait":
            events = dict.fromkeys(event for route in node.guarded for event in route.arrow.event)
            timeout = None if node.timeout is None else literal(node.timeout)
            return {"events": if_any(list(events)), "timeout": timeout, "handoff": handoff}
        case "task":
            return {"run": literal(node.run)}
        case "end":
            return {"outcome": literal(node.outcome), "handoff": handoff}
    return {}


def _choice(key: str, label: str) -> str:
    return call(
        "Choice", literal(label), agreement=if_any(agreement(label)), key=if_any(key != label and key)
    )
