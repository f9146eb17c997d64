"""Generates nodes.py, with a function for each state, and graph.py."""

from designer.model.builtins import HERE
from designer.model.consent import agreement
from simulator.export.langgraph.agent.runtime.driver import listener_name
from simulator.export.langgraph.routers import Routers, choices
from simulator.export.langgraph.source import block, call, if_any, listing, literal, module
from simulator.export.langgraph.state_contracts import contract_of
from simulator.export.langgraph.writer import Writer
from simulator.kernel import Node

_BUILD = '''def build_graph(checkpointer: BaseCheckpointSaver | None = None) -> CompiledStateGraph:
    """Interrupts need a checkpointer. The default lasts as long as the process."""
    return builder.compile(checkpointer=checkpointer or InMemorySaver())


# For langgraph.json: the LangGraph server brings its own checkpointer.
graph = builder.compile()'''
_AWAITS = {"ask": "message", "wait": "event"}


def nodes_source(writer: Writer, routers: Routers) -> str:
    summary = (
        "A function for each state. Its body runs as the state is entered, and writes to `s`. "
        "Its decorator says what the state then says and does, and where it leads."
    )
    functions = (_function(writer, routers, node) for node in writer.program.nodes.values())
    return module("agent.nodes", summary, *functions)


def _function(writer: Writer, routers: Routers, node: Node) -> list[str]:
    name = writer.nodes[node.id]
    decorator = call(
        "@node",
        literal(node.kind),
        id=None if name == node.id else literal(node.id),
        say=writer.line(node.say),
        instruction=writer.line(node.instruction),
        **_details(writer, node),
        reads=if_any(writer.field_list(node.reads_on_entry)),
        router_reads=if_any(writer.field_list(node.reads_on_leaving)),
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
        case "end":
            return {"outcome": literal(node.outcome), "handoff": handoff}
    return {}


def _choice(key: str, label: str) -> str:
    return call(
        "Choice", literal(label), agreement=if_any(agreement(label)), key=if_any(key != label and key)
    )


def graph_source(writer: Writer, routers: Routers) -> str:
    start = writer.program.start
    agent = call(
        "Agent",
        "State",
        "nodes",
        "settings",
        start=literal(start),
        anywhere=routers.from_anywhere(),
        asides="answer_to" if writer.program.answers_asides else None,
    )
    lines = [
        f"driver = Driver({agent})",
        "",
        "builder = StateGraph(State)",
        'builder.add_edge(START, "begin")',
    ]
    lines.append(_add_node("begin", "driver.begin", _node_names(writer, [start])))
    taken = {writer.nodes[name] for name in writer.program.nodes}
    for node in writer.program.nodes.values():
        name = writer.nodes[node.id]
        listener = listener_name(name, _AWAITS[node.kind], taken) if node.kind in _AWAITS else None
        chooser = listener_name(name, "choice", taken) if _leaves_a_choice(node) else None
        exits = _exits(writer, routers, node, chooser)
        if listener:
            # An ask is passed if it has its values, and a wait may be over when a digression comes back.
            passes = node.collect if node.kind == "ask" else routers.has_digressions
            onward = [literal(listener), *(exits if passes else [])]
            lines.append(_add_node(name, f"driver.enter(nodes.{name})", onward))
            lines.append(_add_node(listener, "driver.listen", [*exits, literal(listener)]))
        else:
            lines.append(_add_node(name, f"driver.enter(nodes.{name})", exits))
        if chooser:
            lines.append(_add_node(chooser, "driver.listen", _node_names(writer, [r.to for r in node.plain])))
    summary = "The graph. Each node picks one of its destinations itself."
    return module("agent.graph", summary, lines, [_BUILD])


def _add_node(name: str, action: str, destinations: list[str]) -> str:
    listed = list(dict.fromkeys(destinations)) or ["END"]
    return call(
        "builder.add_node",
        literal(name),
        action,
        destinations=f"({', '.join(listed)}{',' * (len(listed) == 1)})",
    )


def _leaves_a_choice(node: Node) -> bool:
    return node.state.leads_on and bool(node.choices) and not node.offers


def _node_names(writer: Writer, states: list[str]) -> list[str]:
    return [literal(writer.nodes[name]) if name in writer.program.nodes else "END" for name in states]


def _exits(writer: Writer, routers: Routers, node: Node, chooser: str | None) -> list[str]:
    if node.kind == "return":
        return _node_names(writer, _return_points(writer))
    if node.kind == "end":
        return []
    routes = [*node.guarded, *routers.anywhere_from(node), *([] if chooser else node.plain)]
    exits = _node_names(writer, [route.to for route in routes])
    return exits + [literal(chooser)] * bool(chooser) + ["END"] * node.dead_end


def _return_points(writer: Writer) -> list[str]:
    flow, places = writer.design.flow, list[str]()
    for source, arrow in flow.arrows():
        if arrow.return_to != HERE:
            places.append(arrow.return_to)
        else:
            places += [source] if source else [name for name, state in flow.states.items() if state.leads_on]
    return [place for place in places if place in flow.states]
