"""The events, activities and gateways of a BPMN file, and the flows between them."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from designer.importers.charts.chart import MAX_ARROWS, quoted, too_many_arrows
from designer.layout.geometry import Point

SUB_PROCESSES = ("subProcess", "transaction", "adHocSubProcess")
AUTOMATIC = ("serviceTask", "scriptTask", "businessRuleTask", "sendTask")
BY_HAND = ("userTask", "manualTask")
ACTIVITIES = ("task", "receiveTask", "callActivity", *BY_HAND, *AUTOMATIC, *SUB_PROCESSES)
JOINING = ("parallelGateway", "inclusiveGateway", "complexGateway")
GATEWAYS = ("exclusiveGateway", "eventBasedGateway", *JOINING)
EVENTS = ("startEvent", "endEvent", "intermediateCatchEvent", "intermediateThrowEvent", "boundaryEvent")


@dataclass(eq=False)
class Flow:
    target: "Node"
    name: str = ""
    condition: str = ""
    is_default: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def is_chosen(self) -> bool:
        return bool(self.name or self.condition or self.is_default)


@dataclass(eq=False)
class Node:
    id: str
    # Its element's name, such as `userTask`. A process is a node too, which holds the others.
    tag: str
    name: str = ""
    parent: "Node | None" = None
    group: str = ""
    notes: list[str] = field(default_factory=list)
    centre: Point | None = None
    # Whether it is a sub-process whose contents are drawn inside it.
    is_expanded: bool = False
    # An event's kind, such as `error` or `timer`, and which error, signal or link it is about.
    trigger: str = ""
    subject: str = ""
    seconds: Decimal | None = None
    interrupts: bool = True
    # For a sub-process, whether an event starts it. For a call activity, the id of the process.
    by_event: bool = False
    calls: str = ""
    flows: list[Flow] = field(default_factory=list)
    boundaries: list["Node"] = field(default_factory=list)
    children: list["Node"] = field(default_factory=list)

    @property
    def place(self) -> str:
        return quoted(self.name or self.id)

    @property
    def ends_abruptly(self) -> bool:
        return self.tag == "endEvent" and self.trigger in ("error", "escalation", "cancel", "terminate")

    def following(self) -> list["Node"]:
        return [*(flow.target for flow in self.flows), *self.boundaries]

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def entries(self) -> list["Node"]:
        """Where a process or a sub-process begins: its start events, or else whatever nothing leads to."""
        inner = [child for child in self.children if not child.by_event]
        entered = {node for child in inner for node in child.following()}
        starts = [child for child in inner if child.tag == "startEvent"]
        return starts or [child for child in inner if child not in entered] or inner[:1]


@dataclass
class Graph:
    name: str = ""
    notes: list[str] = field(default_factory=list)
    processes: list[Node] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    # Pairs of a sender and the start event that its message sets off.
    starting_messages: list[tuple[Node, Node]] = field(default_factory=list)
    arrow_count: int = 0

    def add(self, node: Node) -> Node:
        self.nodes.append(node)
        if node.parent:
            node.parent.children.append(node)
        return node

    def lead(self, source: Node, flows: Iterable[Flow]) -> None:
        for flow in flows:
            self.count_arrows(1)
            source.flows.append(flow)

    def count_arrows(self, more: int) -> None:
        self.arrow_count += more
        if self.arrow_count > MAX_ARROWS:
            raise too_many_arrows()


def reach(starts: Iterable[Node], short_of: Container[Node] = ()) -> dict[Node, None]:
    """The nodes that can be reached, each after all that it leads to, unless they form a loop."""
    seen: set[Node] = set()
    finished: dict[Node, None] = {}
    waiting = [(node, False) for node in starts]
    while waiting:
        node, is_done = waiting.pop()
        if is_done:
            finished[node] = None
        elif node not in seen and node not in short_of:
            seen.add(node)
            waiting += [(node, True), *((following, False) for following in node.following())]
    return finished
