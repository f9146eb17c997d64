"""Looking things up in WordprocessingML, where any element may be missing."""

from xml.etree.ElementTree import Element

__all__ = ["Element", "W", "children", "find", "is_on", "name_of", "number_at", "value_at"]

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def children(parent: Element | None, name: str) -> list[Element]:
    return [] if parent is None else parent.findall(W + name)


def find(parent: Element | None, *path: str) -> Element | None:
    for name in path:
        parent = None if parent is None else parent.find(W + name)
    return parent


def value_at(parent: Element | None, *path: str, attribute: str = "val") -> str:
    found = find(parent, *path)
    return "" if found is None else found.get(W + attribute, "")


def number_at(parent: Element | None, *path: str) -> int | None:
    written = value_at(parent, *path)
    return int(written) if written.isdecimal() and len(written) < 10 else None


def is_on(parent: Element | None, *path: str) -> bool:
    return find(parent, *path) is not None and value_at(parent, *path) not in ("0", "false", "off")
