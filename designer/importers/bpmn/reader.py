"""Reads a BPMN file's XML into a `Graph`, and keeps track of the elements that it took."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from xml.etree.ElementTree import Element

from pydantic import TypeAdapter, ValidationError

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.bpmn.graph import ACTIVITIES, EVENTS, GATEWAYS, SUB_PROCESSES, Flow, Graph, Node
from designer.importers.bpmn.positions import drawn_shapes, id_in
from designer.importers.bpmn.unread import tag_of
from designer.importers.charts.chart import MAX_NESTING, Chart, DrawnGroup, quoted, too_many_boxes
from designer.importers.charts.markup import printable, words_of
from designer.model.fields import LARGEST_AMOUNT
from designer.model.flow import MAX_STATES

_HTML = re.compile(r"</(?:p|div|span|b|li)>|<br\b", re.IGNORECASE)
_DURATION = TypeAdapter(timedelta)


def read_graph(root: Element, chart: Chart) -> tuple[Graph, set[Element]]:
    """Also returns the elements that were read. The groups go straight into the chart."""
    reader = _Reader(root, chart)
    return reader.graph, reader.read


class _Reader:
    def __init__(self, root: Element, chart: Chart) -> None:
        self.chart, self.graph = chart, Graph()
        self.read: set[Element] = set()
        self.shapes = drawn_shapes(root)
        self.declared = {id_in(element.get("id")): element for element in root if element.get("id")}
        self.nodes: dict[str, Node] = {}
        self.flows: dict[str, Flow] = {}
        self.elements: dict[Node, Element] = {}
        self.lane_of: dict[str, str] = {}
        collaborations = list(self._take(root, "collaboration"))
        participants = [pool for each in collaborations for pool in each.iterfind("{*}participant")]
        pools = {id_in(pool.get("processRef")): pool for pool in participants if pool.get("processRef")}
        for element in self._take(root, "process"):
            self._process(element, pools.get(id_in(element.get("id"))))
        holders = [element for node, element in self.elements.items() if node.children]
        for element in holders:
            self._sequence_flows(element)
        self._attach_boundaries()
        names = {id_in(pool.get("id")): _name(pool) for pool in participants}
        for element in collaborations:
            self.graph.notes += self._documentation(element)
            self._message_flows(element, names)
        self._annotations([*collaborations, *holders])
        titled = [self.elements[process] for process in self.graph.processes]
        titled = titled if len(titled) == 1 else collaborations
        self.graph.name = next(filter(None, map(_name, [*titled, root])), "")

    def _take(self, element: Element, *tags: str) -> Iterator[Element]:
        for child in element:
            if tag_of(child) in tags:
                self.read.add(child)
                yield child

    def _documentation(self, element: Element) -> list[str]:
        return [text for each in self._take(element, "documentation") if (text := _text(each))]

    def _process(self, element: Element, pool: Element | None) -> None:
        process = Node(id_in(element.get("id")), "process", _name(element))
        self.graph.notes += self._documentation(element)
        if not any(tag_of(child) in (*ACTIVITIES, *EVENTS, *GATEWAYS) for child in element):
            return
        if pool is not None:
            self.read.add(pool)
            self.graph.notes += self._documentation(pool)
            process.name = _name(pool) or process.name
            process.group = self._group(process.name, "")
        self.graph.processes.append(process)
        self._contents(element, process, 0)

    def _group(self, label: str, parent: str) -> str:
        """With no label, it is no group, and the one around it holds."""
        if not label:
            return parent
        # No box has such a name.
        name = f"*{len(self.chart.groups)}"
        self.chart.groups[name] = DrawnGroup(label, parent)
        return name

    def _lanes(self, element: Element, parent: str, depth: int) -> dict[str, str]:
        """The group of each lane, outer lanes first."""
        _check_depth(depth)
        groups = {}
        for lanes in self._take(element, "laneSet", "childLaneSet"):
            for lane in self._take(lanes, "lane"):
                groups[id_in(lane.get("id"))] = group = self._group(_name(lane), parent)
                self.graph.notes += self._documentation(lane)
                self.lane_of |= {id_in(member.text): group for member in self._take(lane, "flowNodeRef")}
                groups |= self._lanes(lane, group, depth + 1)
        return groups

    def _contents(self, element: Element, holder: Node, depth: int) -> None:
        self.elements[holder] = element
        children = [child for child in element if tag_of(child) in (*ACTIVITIES, *EVENTS, *GATEWAYS)]
        inner = holder.group
        if children and holder.parent:
            inner, frame = self._group(holder.name, holder.group), self.shapes.get(holder.id)
            first = self.shapes.get(id_in(children[0].get("id")))
            holder.is_expanded = bool(frame and first and frame.holds(first.centre))
            holder.group = inner if holder.is_expanded or not first else holder.group
        lanes = self._lanes(element, inner, depth)
        drawn_lanes = [(self.shapes[lane], group) for lane, group in lanes.items() if lane in self.shapes]
        for child in children:
            name = id_in(child.get("id"))
            if name in self.nodes:
                continue
            if len(self.nodes) >= MAX_STATES:
                raise too_many_boxes()
            node = self.nodes[name or f"#{len(self.nodes)}"] = self._node(child, holder)
            # Some programs draw the lanes, but do not say what is in them.
            around = [group for rect, group in drawn_lanes if node.centre and rect.holds(node.centre)]
            listed = self.lane_of.get(name) if lanes else None
            node.group = listed or (around[-1] if around else inner)
            if node.tag in SUB_PROCESSES:
                self._contents(child, node, depth + 1)

    def _node(self, element: Element, holder: Node) -> Node:
        name = id_in(element.get("id"))
        node = self.graph.add(Node(name, tag_of(element), _name(element), holder))
        self.read.add(element)
        self.elements[node] = element
        node.notes = self._documentation(element)
        node.centre = self.shapes[name].centre if name in self.shapes else None
        node.interrupts = "false" not in (element.get("cancelActivity"), element.get("isInterrupting"))
        node.by_event = node.tag in SUB_PROCESSES and element.get("triggeredByEvent") == "true"
        if node.tag == "callActivity":
            # Camunda 8 names the process in an extension.
            called = element.find("{*}extensionElements/{*}calledElement")
            node.calls = id_in(element.get("calledElement") if called is None else called.get("processId"))
        for child in element:
            tag = tag_of(child)
            definition = self.declared.get(id_in(child.text), child) if tag == "eventDefinitionRef" else child
            if tag_of(definition).endswith("EventDefinition") and not node.trigger:
                self.read |= {child, definition}
                self._trigger(node, definition)
        return node

    def _trigger(self, node: Node, definition: Element) -> None:
        node.trigger = tag_of(definition).removesuffix("EventDefinition")
        node.subject = id_in(definition.get(f"{node.trigger}Ref"))
        if node.trigger == "link":
            node.subject = _name(definition) or node.name
            node.name = node.name or node.subject
            self.read.update(self._take(definition, "source", "target"))
        elif node.subject and (subject := self.declared.get(node.subject)) is not None:
            self.read.add(subject)
            title, code = _name(subject), _name(subject, f"{node.trigger}Code")
            node.name, node.subject = node.name or title or code, code or node.subject
            node.notes += [words for words in dict.fromkeys([title, code]) if words not in ("", node.name)]
        for detail in self._take(definition, "timeDuration", "timeCycle", "timeDate", "condition"):
            written = _text(detail)
            node.seconds = _seconds(written) if node.trigger == "timer" else None
            node.notes += [written] if written and (node.seconds is None or "/" in written) else []

    def _sequence_flows(self, holder: Element) -> None:
        for element in holder.iterfind("{*}sequenceFlow"):
            source, target = self._ends(element)
            if source and target and target.tag != "boundaryEvent":
                self.read.add(element)
                name = id_in(element.get("id"))
                flow = self.flows[name] = Flow(target, _name(element), notes=self._documentation(element))
                flow.condition = " ".join(map(_text, self._take(element, "conditionExpression")))
                flow.is_default = bool(name) and id_in(self.elements[source].get("default")) == name
                self.graph.lead(source, [flow])

    def _ends(self, element: Element) -> tuple[Node | None, Node | None]:
        source, target = (self.nodes.get(id_in(element.get(key))) for key in ("sourceRef", "targetRef"))
        return source, target

    def _attach_boundaries(self) -> None:
        for node in self.graph.nodes:
            host = self.nodes.get(id_in(self.elements[node].get("attachedToRef")))
            if node.tag == "boundaryEvent" and host and host.tag in ACTIVITIES:
                host.boundaries.append(node)

    def _message_flows(self, collaboration: Element, pools: dict[str, str]) -> None:
        for element in collaboration.iterfind("{*}messageFlow"):
            source, target = self._ends(element)
            if not (source or target):
                continue
            message = self.declared.get(id_in(element.get("messageRef")), element)
            self.read |= {element, message}
            route = " → ".join(
                node.name or node.id if node else pools.get(name) or name
                for node, name in (
                    (source, id_in(element.get("sourceRef"))),
                    (target, id_in(element.get("targetRef"))),
                )
            )
            title = _name(element) or _name(message)
            notes = [f"✉ {title}: {route}" if title else f"✉ {route}", *self._documentation(element)]
            for node in filter(None, (source, target)):
                node.notes += notes
            if source and target and target.tag == "startEvent":
                self.graph.starting_messages.append((source, target))
            else:
                self.chart.lose(tr("Messages between pools became notes, not arrows"), quoted(title or route))

    def _annotations(self, holders: list[Element]) -> None:
        texts = {
            id_in(element.get("id")): "\n".join(map(_text, self._take(element, "text")))
            for holder in holders
            for element in self._take(holder, "textAnnotation")
        }
        loose = dict(texts)
        for element in (each for holder in holders for each in holder.iterfind("{*}association")):
            ends = [id_in(element.get(key)) for key in ("sourceRef", "targetRef")]
            for text, other in (ends, ends[::-1]):
                if text in texts:
                    self.read.add(element)
                    if annotated := self.nodes.get(other) or self.flows.get(other):
                        annotated.notes.append(texts[text])
                        loose.pop(text, None)
        self.graph.notes += loose.values()


def _check_depth(depth: int) -> None:
    if depth >= MAX_NESTING:
        raise InputError(tr("The diagram's groups are nested more than {most} deep.", most=MAX_NESTING))


def _name(element: Element, key: str = "name") -> str:
    """Lines in a drawn box are broken to fit it, and ours are another size."""
    return " ".join(printable(element.get(key, "").replace("\r", " ")).split())


def _text(element: Element) -> str:
    text = "".join(element.itertext())
    return words_of(text) if _HTML.search(text) else printable(text).strip()


def _seconds(written: str) -> Decimal | None:
    """Of an ISO 8601 duration, or of one round of a cycle such as R3/PT10M."""
    period = written.rpartition("/")[2].strip('=" ')
    with suppress(ValidationError):
        if period.startswith("P"):
            seconds = round(_DURATION.validate_python(period).total_seconds())
            return Decimal(seconds) if seconds <= LARGEST_AMOUNT else None
    return None
