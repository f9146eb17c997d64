"""Puts parallel branches one after another, because a conversation is in one state at a time."""

from collections import Counter

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.bpmn.graph import JOINING, Flow, Graph, Node, reach
from designer.importers.charts.chart import Chart
from designer.importers.endings import ending_of_words

# Each branch costs a few walks over the whole graph.
MAX_BRANCHES = 300


def put_in_sequence(graph: Graph, chart: Chart) -> None:
    forks = set(filter(_is_fork, graph.nodes))
    if sum(len(fork.flows) for fork in forks) > MAX_BRANCHES:
        raise InputError(
            tr("The diagram has more than {most} parallel branches. Split it into parts.", most=MAX_BRANCHES)
        )
    entered = Counter(flow.target for node in graph.nodes for flow in node.flows)
    entries = [entry for holder in (*graph.processes, *graph.nodes) for entry in holder.entries()]
    entries = [entry for entry in entries if entry.tag != "startEvent" or not entered[entry]]
    joins = {node for node in graph.nodes if node.tag in JOINING and entered[node] > 1}
    # Inner forks come first, so that each branch of an outer one is a single line.
    for fork in reach([*graph.nodes, *entries]):
        if fork in forks:
            heads = " + ".join(flow.target.place for flow in fork.flows[:6])
            is_whole = _chain(graph, fork, set(reach(entries, {fork})), joins)
            chart.lose(
                tr("A conversation does one thing at a time, so parallel branches run one after another")
                if is_whole
                else tr("Parallel branches that never finish became a choice, so not all of them run"),
                heads,
            )


def _is_fork(node: Node) -> bool:
    """Flows with names or conditions are alternatives, except out of a parallel gateway."""
    if len(node.flows) < 2 or node.tag in ("exclusiveGateway", "eventBasedGateway"):
        return False
    return node.tag == "parallelGateway" or not any(flow.is_chosen for flow in node.flows)


def _chain(graph: Graph, fork: Node, before: set[Node], joins: set[Node]) -> bool:
    """Leads each branch, where it would have waited or ended, to the next. False if one never does."""
    regions = {flow: reach([flow.target], {fork}) for flow in fork.flows}
    for flow in list(regions):
        # A flow straight to the join has no work of its own.
        others = (region for other, region in regions.items() if other is not flow)
        if any(flow.target in region for region in others) and (
            flow.target in joins or flow.target not in before
        ):
            del regions[flow]
    shared = Counter(node for region in regions.values() for node in region)

    def lateness(flow: Flow) -> int:
        """Branches that end by themselves go first, so that the process ends where the others meet."""
        if flow.target.tag == "startEvent":
            return 0
        if any(shared[node] > 1 and node not in before for node in regions[flow]):
            return 3
        last = [node for node in regions[flow] if not node.flows]
        return 2 if last and all(map(_gives_up, last)) else 1

    branches = sorted(regions, key=lateness)
    fork.flows = branches[:1]
    for number, following in enumerate(branches[1:], 1):
        later = {node for flow in branches[number:] for node in regions[flow]}
        head = branches[number - 1].target
        own = reach([head], later | before | {fork})
        flows = [flow for node in own for flow in node.flows]
        onward = [flow for flow in flows if flow.target in later]
        waiting = [flow for flow in onward if flow.target in joins]
        ends = [] if waiting else [node for node in own if _ends_quietly(node, head)]
        waiting = waiting or [f for f in onward if f.target not in before and not _gives_up(f.target)]
        if not (waiting or ends):
            # A branch that loops for as long as the others run goes round once.
            waiting = [flow for flow in flows if flow.target is head]
        for flow in waiting:
            flow.target = following.target
        for end in ends:
            graph.lead(end, [Flow(following.target)])
        if waiting or ends:
            following.target.notes += filter(None, [following.name, *following.notes])
        else:
            fork.flows.append(following)
    return len(fork.flows) == 1


def _gives_up(node: Node) -> bool:
    told = ending_of_words(node.name[:300]) if node.tag == "endEvent" else None
    return node.ends_abruptly or told not in (None, "success")


def _ends_quietly(node: Node, head: Node) -> bool:
    """Terminating a pool that a message started does not end the sender's."""
    return not node.flows and (not _gives_up(node) or (node.trigger, head.tag) == ("terminate", "startEvent"))
