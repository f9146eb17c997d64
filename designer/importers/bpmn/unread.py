"""Lists every element of a BPMN file that the reader did not take."""

from collections.abc import Container, Iterator
from xml.etree.ElementTree import Element

from designer.i18n import tr, tr_noop
from designer.importers.bpmn.graph import SUB_PROCESSES
from designer.importers.charts.chart import Chart, quoted

# These only repeat what the flows say, or were read for their positions.
_REDUNDANT = ("incoming", "outgoing", "BPMNDiagram")
_HOLDERS = ("definitions", "collaboration", "process", "laneSet", "childLaneSet", *SUB_PROCESSES)
_SETTINGS = tr_noop("Settings for a process engine or a drawing program were left out")
_OTHER = tr_noop("Other elements were left out")
_KINDS = {
    _SETTINGS: "extension import interface endPoint rendering script",
    tr_noop("Data objects and stores, and what reads or writes them, were left out"): (
        "dataObject dataObjectReference dataStore dataStoreReference itemDefinition ioSpecification property "
        "dataInput dataOutput inputSet outputSet dataInputAssociation dataOutputAssociation"
    ),  # not shown
    tr_noop("Who is assigned to an activity was left out"): (
        "resource resourceRole performer humanPerformer potentialOwner"  # not shown
    ),
    tr_noop("Activities that repeat, or run for each item, run once"): (
        "standardLoopCharacteristics multiInstanceLoopCharacteristics"  # not shown
    ),
    tr_noop("Flows that do not join two boxes were left out"): "sequenceFlow messageFlow",  # not shown
    tr_noop("Pools that show no process were left out"): "participant",
}
_LOSSES = {tag: loss for loss, tags in _KINDS.items() for tag in tags.split()}


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def list_unread(chart: Chart, root: Element, read: Container[Element]) -> None:
    # Programs put the same settings on every element, so each is named once.
    settings: dict[str, None] = {}
    for name, place in _unread(root, read):
        loss = _SETTINGS if name.startswith("{") else _LOSSES.get(name, _OTHER)
        if loss == _SETTINGS:
            settings[name.rpartition("}")[2][:40]] = None
        else:
            chart.lose(tr(loss), f"{name[:40]} {place}" if loss == _OTHER else place)
    for name in settings:
        chart.lose(tr(_SETTINGS), name)


def _unread(element: Element, read: Container[Element], around: str = "") -> Iterator[tuple[str, str]]:
    """Names with their places. A program's own names keep their namespace, which starts with a brace."""
    place = around or _place(element)
    for key, value in element.items():
        if value and key.startswith("{") and "w3.org/" not in key:
            yield key, place
    for child in element:
        tag = tag_of(child)
        # A part of an activity, an event or a flow is placed by what it belongs to.
        is_part = tag_of(element) not in _HOLDERS or not (child.get("id") or child.get("name"))
        if child in read:
            yield from _unread(child, read, place if is_part else "")
        elif tag == "extensionElements":
            yield from ((f"{{}}{name}", place) for name in dict.fromkeys(map(tag_of, child)))
        elif tag not in _REDUNDANT:
            yield tag, place if is_part else _place(child)


def _place(element: Element) -> str:
    return quoted(element.get("name", "").strip() or element.get("id") or tag_of(element))
