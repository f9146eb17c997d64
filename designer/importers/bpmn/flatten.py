"""Joins a file's processes, sub-processes, links and boundary events into one flow."""

from collections import Counter
from dataclasses import replace

from designer.i18n import tr
from designer.importers.bpmn.graph import AUTOMATIC, GATEWAYS, Flow, Graph, Node, reach
from designer.importers.bpmn.parallel import put_in_sequence
from designer.importers.charts.chart import Chart

# In the file's pixels: how far an added box is from the one beside it.
_BESIDE = 130


def flatten(graph: Graph, chart: Chart) -> Node:
    """Returns where the flow starts. Afterwards only flows and boundary events lead anywhere."""
    _drop_compensation(graph, chart)
    _follow_links(graph)
    _end_after_boundaries(graph)
    _take_in_called_processes(graph, chart)
    started = _follow_messages(graph, chart)
    starts = [entry for process in graph.processes for entry in process.entries()]
    entries = {node: node.entries() for node in graph.nodes if node.children}
    put_in_sequence(graph, chart)
    _come_back_from_side_branches(graph, chart)
    _catch_errors(graph)
    last = {holder: _last_nodes(holder) for holder in entries}
    for holder in sorted(entries, key=lambda node: len(list(node.ancestors()))):
        _open(graph, holder, entries[holder], last[holder])
    start = _single_start(graph, chart, [node for node in starts if node not in started] or starts[:1])
    _dissolve_bare_gateways(graph)
    return start


def _remove(graph: Graph, nodes: set[Node]) -> None:
    graph.nodes = [node for node in graph.nodes if node not in nodes]
    for node in (*graph.processes, *graph.nodes):
        node.children = [child for child in node.children if child not in nodes]
        node.boundaries = [boundary for boundary in node.boundaries if boundary not in nodes]


def _drop_compensation(graph: Graph, chart: Chart) -> None:
    dropped = set()
    for host in graph.nodes:
        for boundary in host.boundaries:
            if boundary.trigger == "compensate" and not boundary.flows:
                dropped.add(boundary)
                chart.lose(tr("Compensation, which undoes an activity, does not run"), host.place)
    _remove(graph, dropped)


def _follow_links(graph: Graph) -> None:
    links = [node for node in graph.nodes if node.trigger == "link"]
    catches = {(node.parent, node.subject): node for node in links if node.tag == "intermediateCatchEvent"}
    for node in links:
        if node.tag != "intermediateCatchEvent" and (catch := catches.get((node.parent, node.subject))):
            graph.lead(node, [Flow(catch)])


def _end_after_boundaries(graph: Graph) -> None:
    """An activity that only a boundary event leaves needs a way out for when all goes well."""
    for node in list(graph.nodes):
        if node.boundaries and not node.flows:
            end = graph.add(Node(node.id, "endEvent", parent=node.parent, group=node.group))
            end.centre = node.centre and (node.centre[0] + _BESIDE, node.centre[1])
            graph.lead(node, [Flow(end)])


def _take_in_called_processes(graph: Graph, chart: Chart) -> None:
    """A process that one activity calls becomes its sub-process."""
    callers = [node for node in graph.nodes if node.calls]
    calls = Counter(node.calls for node in callers)
    for node in callers:
        called = next((process for process in graph.processes if process.id == node.calls), None)
        if called and calls[node.calls] == 1 and called not in node.ancestors():
            graph.processes.remove(called)
            node.children = called.children
            for child in node.children:
                child.parent = node
        else:
            node.notes.append(f"→ {called.name or called.id if called else node.calls}")
            chart.lose(
                tr("Calls to a process that is elsewhere, or is shared, became single boxes"), node.place
            )


def _follow_messages(graph: Graph, chart: Chart) -> set[Node]:
    """A message that starts another pool is a parallel branch of its sender. Returns those start events."""
    started = set()
    for sender, start in graph.starting_messages:
        *_, pool = start.ancestors()
        is_plain = not any(flow.is_chosen for flow in sender.flows) and not sender.children
        if is_plain and start.parent is pool and start not in started and sender not in reach([start]):
            graph.lead(sender, [Flow(start)])
            sender.flows.insert(0, sender.flows.pop())
            started.add(start)
        else:
            chart.lose(
                tr("Messages between pools became notes, not arrows"), f"{sender.place} → {start.place}"
            )
    return started


def _come_back_from_side_branches(graph: Graph, chart: Chart) -> None:
    """An event that does not interrupt returns to its activity, unless its branch joins the main one."""
    for host in graph.nodes:
        for boundary in host.boundaries:
            if not boundary.interrupts:
                main = reach(flow.target for flow in host.flows)
                for node in reach([boundary], {*main, host}):
                    if not node.flows and not node.ends_abruptly:
                        graph.lead(node, [Flow(host)])
                chart.lose(tr("Events that ran beside an activity interrupt it instead"), boundary.place)


def _catch_errors(graph: Graph) -> None:
    """Leads an error end to what catches it. An error that no end throws can come from any tool inside."""
    catchers = {holder: _catchers(holder) for holder in (*graph.processes, *graph.nodes) if holder.children}
    thrown = set()
    for end in graph.nodes:
        if end.ends_abruptly and not end.flows:
            around = (each for holder in end.ancestors() for each in catchers[holder])
            fitting = (
                each
                for each in around
                if each.trigger == end.trigger
                and each.subject in ("", end.subject)
                and not (each.tag == "startEvent" and each.parent in list(end.ancestors()))
            )
            if catcher := next(fitting, None):
                graph.lead(end, [Flow(catcher)])
                thrown.add(catcher)
    for holder, events in catchers.items():
        tools = [child for child in holder.children if child.tag in AUTOMATIC]
        errors = [event for event in events if event.trigger == "error" and event not in thrown]
        for tool in tools:
            caught = {each.subject for each in tool.boundaries if each.trigger == "error"}
            uncaught = [] if "" in caught else [error for error in errors if error.subject not in caught]
            graph.count_arrows(len(uncaught))
            tool.boundaries += uncaught
        moved = thrown | set(errors) if tools else thrown
        holder.boundaries = [boundary for boundary in holder.boundaries if boundary not in moved]


def _catchers(holder: Node) -> list[Node]:
    """Those for one error come before those for any."""
    inside = (node for child in holder.children if child.by_event for node in child.children)
    handlers = [node for node in inside if node.tag == "startEvent"]
    return sorted([*handlers, *holder.boundaries], key=lambda event: not event.subject)


def _last_nodes(holder: Node) -> list[Node]:
    """Where a sub-process is over. Terminating ends only the sub-process that it is in."""
    return [
        node
        for node in holder.children
        if not node.flows and not node.by_event and (not node.ends_abruptly or node.trigger == "terminate")
    ]


def _open(graph: Graph, holder: Node, entries: list[Node], last: list[Node]) -> None:
    """The sub-process's own box leads in, and its last boxes lead on."""
    for node in last:
        graph.lead(node, map(replace, holder.flows))
    if not entries:
        return
    first, holder.flows = entries[0], []
    entered = {flow.target for node in graph.nodes for flow in node.flows}
    if holder.by_event and holder not in entered:
        for entry in entries:
            entry.name = entry.name or holder.name
            entry.notes += holder.notes
        graph.nodes.remove(holder)
    elif len(entries) == 1 and first.tag == "startEvent" and first not in entered and not holder.by_event:
        holder.flows = first.flows
        holder.notes += filter(None, [first.name, *first.notes])
        holder.centre = first.centre if holder.is_expanded else holder.centre
        graph.nodes.remove(first)
    else:
        graph.lead(holder, map(Flow, entries))
        if holder.is_expanded and first.centre:
            holder.centre = first.centre[0] - _BESIDE, first.centre[1]


def _single_start(graph: Graph, chart: Chart, starts: list[Node]) -> Node:
    if len(starts) == 1 and starts[0].tag == "startEvent":
        return starts[0]
    opening = graph.add(Node("", "startEvent"))
    graph.lead(opening, map(Flow, starts))
    for start in starts if len(starts) > 1 else []:
        chart.lose(tr("A conversation has one start, so these became a choice there"), start.place)
    if centres := [node.centre for node in starts if node.centre]:
        left = min(node.centre[0] for node in graph.nodes if node.centre)
        opening.centre = left - _BESIDE, sum(y for _, y in centres) / len(centres)
    return opening


def _dissolve_bare_gateways(graph: Graph) -> None:
    """A gateway with no words and one way on would be an empty box."""
    onward = {
        node: node.flows[0].target
        for node in graph.nodes
        if node.tag in GATEWAYS
        and not (node.name or node.notes)
        and len(node.flows) == 1
        and not (node.flows[0].is_chosen or node.flows[0].notes)
        and node.tag != "eventBasedGateway"
    }
    final: dict[Node, Node] = {}
    for node in reach(onward):
        # Of gateways that only lead to each other, one stays.
        if node in onward and (onward[node] in final or onward[node] not in onward):
            final[node] = final.get(onward[node], onward[node])
    for node in graph.nodes:
        for flow in node.flows:
            flow.target = final.get(flow.target, flow.target)
    _remove(graph, set(final))
