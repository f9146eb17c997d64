"""Turns a flattened `Graph` into a chart's boxes, arrows and tools."""

import re

from designer.analysis.labels import duration
from designer.edits.draft import id_for
from designer.i18n import speaking, tr, trc
from designer.importers.bpmn.graph import ACTIVITIES, AUTOMATIC, BY_HAND, GATEWAYS, Flow, Graph, Node, reach
from designer.importers.charts.chart import Chart, DrawnArrow, quoted
from designer.importers.charts.opening import says_end, says_start
from designer.importers.endings import ending_of_words
from designer.layout.geometry import Point
from designer.model.builtins import BUILT_IN_EVENTS, HERE
from designer.text.normalize import language_of
from designer.values import MAX_VALUE_SIZE, Document, shortened

# The file gives no odds, so the usual way is this many times as likely as each boundary event.
_USUAL_WEIGHT = 9
_AWAITED = ("message", "signal", "conditional")
# Such as ${amount > 5} for Camunda 7, Activiti and Flowable, and =amount > 5 for Camunda 8.
_WRAPPING = re.compile(r"^[$#]\{|\}$|^=")
_LONGEST_LABEL = 60


def fill_chart(chart: Chart, graph: Graph, start: Node) -> dict[str, Point]:
    """Returns the centres of the boxes that the file places."""
    writer = _Writer(chart, graph, start)
    return {name: node.centre for node, name in writer.names.items() if node.centre}


class _Writer:
    def __init__(self, chart: Chart, graph: Graph, start: Node) -> None:
        self.chart, self.start = chart, start
        self.language = chart.language = language_of(" ".join(node.name for node in graph.nodes))
        with speaking(self.language):
            self.words = _stock_words()
        chart.name, chart.note = graph.name, _note(chart, graph.notes, quoted(graph.name))
        caught = {flow.target for node in graph.nodes for flow in node.flows}
        attached = {boundary for node in graph.nodes for boundary in node.boundaries}
        # A boundary event with one plain way on is only an arrow.
        self.passed = {
            node
            for node in attached | caught
            if node.tag == "boundaryEvent" and len(node.flows) == 1 and not node.flows[0].condition
            if node.flows[0].target.tag != "boundaryEvent"
        }
        handlers = [
            node
            for node in graph.nodes
            if node.tag == "startEvent" and node.parent and node.parent.by_event and node.trigger in _AWAITED
        ]
        self.awaited = {f.target for n in graph.nodes if n.tag == "eventBasedGateway" for f in n.flows}
        self.without = {
            trigger: reach(
                [start, *handlers], {node for node in attached | caught if _catches(node, trigger)}
            )
            for trigger in ("error", "escalation")
        }
        self.reached = reach([start, *handlers])
        self.after_a_handover = {
            flow.target
            for node in graph.nodes
            if ending_of_words(node.name[:300]) == "handoff"
            for flow in node.flows
        }
        self.names: dict[Node, str] = {}
        self._name_boxes([node for node in dict.fromkeys([start, *graph.nodes]) if node not in self.passed])
        for node in self.names:
            self._box(node)
        chart.start = self.names[start]
        for node in handlers:
            chart.anywhere.append(DrawnArrow("", self.names[node], self._label(node)))
            chart.lose(tr("These events can come at any question, and the flow does not go back"), node.place)

    def _name_boxes(self, nodes: list[Node]) -> None:
        taken = {HERE}
        for node in nodes:
            self.names[node] = id_for(self._label(node), taken)
            taken.add(self.names[node])

    def _label(self, node: Node) -> str:
        if node.name:
            return node.name
        if node.seconds is not None and node.tag != "startEvent":
            return duration(node.seconds, self.language)
        if node.tag == "startEvent" and not (node.parent and node.parent.by_event):
            return self.words["start"]
        if node.tag == "endEvent" and not node.ends_abruptly:
            return self.words["end"]
        if node.tag == "eventBasedGateway":
            return self.words["wait"]
        return self.words.get(node.trigger) or self.words["decision" if node.tag in GATEWAYS else "step"]

    def _box(self, node: Node) -> None:
        box = self.chart.box(self.names[node])
        box.label, box.group = self._label(node), node.group
        box.note = _note(self.chart, node.notes, node.place)
        if node not in self.reached and not (node.by_event or node.tag == "endEvent"):
            self.chart.lose(tr("Nothing leads to these boxes"), node.place)
        if node is self.start:
            box.role = "start"
            self._leave(node)
        elif not node.flows and (node.tag not in ACTIVITIES or not _is_tool(node)):
            box.role = "end" if node.tag not in ACTIVITIES else "step"
            box.behaviour = self._ending(node)
        elif _is_tool(node):
            box.behaviour = self._call(node)
        elif self._waits(node):
            box.behaviour = self._wait(node)
        else:
            decides = node.tag in GATEWAYS and len(node.flows) > 1
            if not (decides or node.tag in ACTIVITIES) or node.children:
                box.behaviour = {"kind": "step"}
            self._leave(node)
        if node.tag in ("inclusiveGateway", "complexGateway") and len(node.flows) > 1:
            self.chart.lose(tr("These gateways could take several ways at once, and take one"), node.place)

    def _ending(self, node: Node) -> Document:
        """Empty where the words decide."""
        told = None if says_end(node.name) else ending_of_words(node.name[:300])
        if node.tag in ACTIVITIES or told not in (None, "success") or (told and node.trigger == "terminate"):
            return {}
        trigger = node.trigger if node.ends_abruptly or node.tag == "boundaryEvent" else ""
        if not trigger and not told and node in self.reached and node not in self.after_a_handover:
            trigger = next((each for each, nodes in self.without.items() if node not in nodes), "")
        return (
            {"kind": "end", "outcome": "handoff" if trigger == "escalation" else "failure"} if trigger else {}
        )

    def _leave(self, node: Node) -> None:
        """Its flows and boundary events are a choice."""
        self._go_on(node, _USUAL_WEIGHT if node.boundaries else 1)
        for boundary in node.boundaries:
            self._arrow(node, Flow(boundary), self._label(boundary))

    def _go_on(self, node: Node, weight: int = 1) -> None:
        for flow in sorted(node.flows, key=lambda flow: flow.is_default):
            self._arrow(node, flow, self._flow_label(node, flow), weight=weight)

    def _flow_label(self, node: Node, flow: Flow) -> str:
        if flow.name:
            return flow.name
        if flow.is_default and len(node.flows) > 1:
            return self.words["otherwise"]
        if flow.condition:
            words = " ".join(_WRAPPING.sub("", flow.condition).split())
            return shortened(words, _LONGEST_LABEL)
        if node.boundaries and len(node.flows) == 1 and not self._waits(node):
            return self.words["done"]
        if not node.parent and len(node.flows) > 1 and says_start(self._label(flow.target)):
            lane = self.chart.groups.get(flow.target.group)
            return (flow.target.parent and flow.target.parent.name) or (lane.label if lane else "")
        return ""

    def _arrow(self, node: Node, flow: Flow, label: str, event: str = "", weight: int = 1) -> None:
        notes, target = [flow.condition, *flow.notes], flow.target
        if flow.condition:
            self.chart.lose(
                tr("Conditions became notes on their arrows and are not tested, so the way is a choice"),
                quoted(node.name or flow.condition),
            )
        if target in self.passed:
            onward = target.flows[0]
            label = label or target.name
            notes, target = [*notes, *target.notes, onward.name, *onward.notes], onward.target
        note = _note(self.chart, notes, node.place)
        self.chart.arrows.append(DrawnArrow(self.names[node], self.names[target], label, note, event, weight))

    def _call(self, node: Node) -> Document:
        """A tool whose outcomes are success and each boundary event."""
        outcomes: Document = {"done": {"label": self.words["done"]}}
        self._go_on(node)
        for boundary in node.boundaries:
            label = self._label(boundary)
            name = id_for(label, {*outcomes, *BUILT_IN_EVENTS})
            outcomes["done"]["weight"] = _USUAL_WEIGHT
            outcomes[name] = {"label": label, "kind": "error", "seconds": boundary.seconds}
            self._arrow(node, Flow(boundary), label, name)
        self.chart.tools[self.names[node]] = {"label": self._label(node), "outcomes": outcomes}
        return {"kind": "call", "use": [self.names[node]]}

    def _waits(self, node: Node) -> bool:
        if node in self.awaited:
            return False
        if node.tag == "intermediateCatchEvent":
            return node.trigger in _AWAITED or node.seconds is not None
        return node.tag in ("receiveTask", "eventBasedGateway")

    def _wait(self, node: Node) -> Document:
        """Its shortest timer is the time limit, and its other events come from outside."""
        if node.seconds is not None:
            for flow in node.flows:
                self._arrow(node, flow, flow.name, "timeout")
            return {"kind": "wait", "timeout": node.seconds}
        ways = [Flow(boundary) for boundary in node.boundaries]
        if node.tag == "eventBasedGateway":
            ways += node.flows
        elif len(node.flows) == 1:
            self._arrow(
                node, node.flows[0], node.flows[0].name, self._label(node), _USUAL_WEIGHT if ways else 1
            )
        else:
            self._go_on(node)
        timers = [way for way in ways if way.target.seconds is not None]
        limit = min(timers, key=lambda way: way.target.seconds or 0, default=None)
        taken = {*BUILT_IN_EVENTS, self._label(node)}
        for way in ways:
            label = self._label(way.target)
            event = "timeout" if way is limit else id_for(label, taken) if label in taken else label
            taken.add(event)
            self._arrow(node, way, way.name or label, event)
        return {"kind": "wait", "timeout": limit and limit.target.seconds}


def _is_tool(node: Node) -> bool:
    """Work that a system does, or that can end in an error without being a person's."""
    can_fail = any(boundary.trigger == "error" for boundary in node.boundaries)
    return node.tag in AUTOMATIC or (
        can_fail and node.tag not in (*BY_HAND, "receiveTask") and not node.children
    )


def _catches(node: Node, trigger: str) -> bool:
    return node.trigger == trigger and node.tag in ("boundaryEvent", "startEvent")


def _note(chart: Chart, notes: list[str], place: str) -> str:
    note = "\n".join(dict.fromkeys(filter(None, notes)))
    if len(note) > MAX_VALUE_SIZE:
        chart.lose(tr("Very long notes were cut short"), place)
    return note[:MAX_VALUE_SIZE]


def _stock_words() -> dict[str, str]:
    """For what the file leaves unnamed."""
    return {
        "start": trc("box", "Start"),
        "end": trc("box", "End"),
        "decision": trc("box", "Decision"),
        "step": trc("shape", "Step"),
        "otherwise": trc("branch", "Otherwise"),
        "wait": trc("bpmn", "Wait"),
        "done": trc("bpmn", "Done"),
        "error": trc("bpmn", "Error"),
        "escalation": trc("bpmn", "Escalated"),
        "cancel": trc("bpmn", "Cancelled"),
        "terminate": trc("bpmn", "Stopped"),
        "timer": trc("bpmn", "Time is up"),
        "message": trc("bpmn", "Message"),
        "signal": trc("bpmn", "Signal"),
        "conditional": trc("bpmn", "Condition met"),
    }
