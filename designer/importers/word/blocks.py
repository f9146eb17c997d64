"""A Word document's paragraphs and tables as Word shows them, with tracked changes accepted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from designer.i18n import tr, tr_noop
from designer.importers.procedure.lines import shortened
from designer.importers.sheets import Rows
from designer.importers.word.markup import Element, W, children, find, is_on, name_of, number_at, value_at
from designer.importers.word.numbering import Mark, Numbering
from designer.importers.word.package import Package

_MOST_COLUMNS = 63  # Word's own limit
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_HEADING = re.compile(r"(?:heading|标题|標題|überschrift|titre|título|見出し) ?([1-9])$")
_TITLE = ("title", "标题", "標題")
_LIST_LEVEL = re.compile(r"list (?:number|bullet) ([2-5])$")
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_TEXT = ("del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt")  # not shown
_NOTES = {
    "footnote": tr_noop("the footnote “{text}” is left out."),
    "endnote": tr_noop("the footnote “{text}” is left out."),
    "comment": tr_noop("the comment “{text}” is left out."),
}


@dataclass(frozen=True)
class Paragraph:
    place: int
    text: str
    mark: Mark | None
    # 1 for the title, 2 for Heading 1, and so on.
    heading: int
    is_contents: bool
    links: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    place: int
    number: int
    rows: Rows
    paragraphs: list[Paragraph]


class Reader:
    """A block's place is its count among those that are not empty, where a table counts as one."""

    def __init__(self, package: Package) -> None:
        self._package, self._numbering = package, Numbering(package.part("numbering"))
        self._styles = {
            value_at(style, attribute="styleId"): style for style in children(package.part("styles"), "style")
        }
        self._notes = {
            (kind, value_at(note, attribute="id")): note
            for kind in _NOTES
            for note in children(package.part(f"{kind}s"), kind)  # not shown
        }
        self._place, self._tables = 1, 0
        self.left_out: list[tuple[int, str]] = []

    def blocks(self) -> Iterator[Paragraph | Table]:
        for block in self._blocks(self._package.body):
            yield block
            self._place += 1

    def margins(self) -> list[str]:
        """The texts of the page headers and footers, but not page numbers."""
        parts = [*self._package.parts.get("header", []), *self._package.parts.get("footer", [])]
        return [text for text in dict.fromkeys(map(_all_text, parts)) if re.search(r"[^\W\d]", text)]

    def _blocks(self, parent: Element) -> Iterator[Paragraph | Table]:
        carried = ""
        for element in _unwrapped(parent):
            if name_of(element) == "altChunk":
                self._lose(tr("an embedded document is left out."))
            elif name_of(element) == "tbl":
                if table := self._table(element):
                    yield table
            elif name_of(element) == "p":
                text = carried + "".join(self._texts(element))
                # A paragraph whose end is deleted joins the next, and takes no number.
                is_joined = any(find(element, "pPr", "rPr", gone) is not None for gone in ("del", "moveFrom"))
                carried = text if is_joined else ""
                if not is_joined and (paragraph := self._paragraph(element, text)):
                    yield paragraph
        if carried.strip():
            yield Paragraph(self._place, carried, None, 0, False, ())

    def _paragraph(self, element: Element, text: str) -> Paragraph | None:
        styles = self._styles_of(element)
        names = [value_at(style, "name").lower() for style in styles]
        names = names or [value_at(element, "pPr", "pStyle").lower()]
        settings = [find(each, "pPr") for each in (element, *styles)]
        mark = self._mark(settings, styles)
        if mark and (nested := _LIST_LEVEL.match(names[0])) and not mark.level:
            mark = replace(mark, level=int(nested[1]) - 1)
        if not text.strip() and not (mark and mark.text):
            return None
        ids = (link.get(_LINK_ID, "") for link in element.iter(f"{W}hyperlink"))  # not shown
        links = [self._package.links.get(each, "") for each in ids]
        fields = "".join(code.text or "" for code in element.iter(f"{W}instrText"))
        links += re.findall(r'HYPERLINK\s+"([^"]+)"', fields)
        is_contents = names[0].startswith(("toc", "目录", "contents "))
        unseen = tuple(link for link in links if link not in text)
        return Paragraph(self._place, text, mark, _heading(names, settings), is_contents, unseen)

    def _styles_of(self, paragraph: Element) -> list[Element]:
        """Its style, and those that it is based on."""
        styles: list[Element] = []
        name = value_at(paragraph, "pPr", "pStyle")
        while name and name in self._styles and len(styles) < 20:
            styles.append(self._styles[name])
            name = value_at(styles[-1], "basedOn")
        return styles

    def _mark(self, settings: list[Element | None], styles: list[Element]) -> Mark | None:
        if not (list_id := next(filter(None, (value_at(each, "numPr", "numId") for each in settings)), "")):
            return None
        levels = [number_at(each, "numPr", "ilvl") for each in settings]
        levels[1:1] = [
            self._numbering.level_of_style(list_id, value_at(style, attribute="styleId")) for style in styles
        ]
        return self._numbering.next_mark(list_id, next((level for level in levels if level is not None), 0))

    def _texts(self, parent: Element) -> Iterator[str]:
        for element in parent:
            name = name_of(element)
            kind = name.removesuffix("Reference")  # not shown
            if name == "t":
                yield element.text or ""
            elif name in _SIGNS:
                yield _SIGNS[name]
            elif name == "sym" and value_at(element, attribute="char").upper() in ("F0E0", "F0E8"):
                yield "→"  # what Word makes of a typed -->
            elif name in ("drawing", "pict", "object"):
                self._lose(_drawing(element))
            elif kind in _NOTES:
                note = self._notes.get((kind, value_at(element, attribute="id")))
                self._lose(tr(_NOTES[kind], text=shortened("" if note is None else _all_text(note))))
            elif name == "r" and any(is_on(element, "rPr", how) for how in ("vanish", "strike", "dstrike")):
                if text := _all_text(element):
                    self._lose(
                        tr("the hidden or struck-out text “{text}” is left out.", text=shortened(text))
                    )
            elif name not in _NOT_TEXT and not _is_a_prompt(element):
                yield from self._texts(element)

    def _table(self, element: Element) -> Table | None:
        self._tables += 1
        number, rows, paragraphs = self._tables, Rows(), list[Paragraph]()
        above: list[str] = []
        kept = (
            row for row in _unwrapped(element) if name_of(row) == "tr" and find(row, "trPr", "del") is None
        )
        for line, row in enumerate(kept, 1):
            cells = [""] * min(number_at(row, "trPr", "gridBefore") or 0, _MOST_COLUMNS)
            for cell in (cell for cell in _unwrapped(row) if name_of(cell) == "tc"):
                inside = [each for block in self._blocks(cell) for each in _paragraphs_in(block)]
                paragraphs += inside
                text = "\n".join(map(_cell_text, inside))
                is_merged = find(cell, "tcPr", "vMerge") is not None and not value_at(
                    cell, "tcPr", "vMerge"
                ).startswith("re")
                cells.append(text or (above[len(cells)] if is_merged and len(cells) < len(above) else ""))
                cells += [""] * (min(number_at(cell, "tcPr", "gridSpan") or 1, _MOST_COLUMNS) - 1)
            above = cells
            rows += [(line, cells)] if any(cells) else []
        return Table(self._place, number, rows, paragraphs) if rows else None

    def _lose(self, what: str) -> None:
        self.left_out.append((self._place, what))


def _unwrapped(parent: Element) -> Iterator[Element]:
    """The children, with those of content controls and tracked insertions in their place."""
    for element in parent:
        if name_of(element) not in ("sdt", "sdtContent", "customXml", "ins", "moveTo"):
            yield element
        elif not _is_a_prompt(element):
            yield from _unwrapped(element)


def _is_a_prompt(element: Element) -> bool:
    """An empty content control shows words such as “Click here to enter text”."""
    return name_of(element) == "sdt" and is_on(element, "sdtPr", "showingPlcHdr")


def _heading(names: list[str], settings: list[Element | None]) -> int:
    if names[0] in _TITLE:
        return 1
    levels = [number_at(each, "outlineLvl") for each in settings]
    levels += [int(found[1]) - 1 for name in names if (found := _HEADING.match(name))]
    # Level 9 is body text.
    level = next((level for level in levels if level is not None), 9)
    return level + 2 if level < 9 else 0


def _drawing(element: Element) -> str:
    if text := _all_text(element):
        return tr("the text box “{text}” is left out.", text=shortened(text))
    described = (each.get("descr") or each.get("name") for each in element.iter() if name_of(each) == "docPr")
    name = next(filter(None, described), "")
    return (
        tr("the picture “{text}” is left out.", text=shortened(name))
        if name
        else tr("a picture is left out.")
    )


def _all_text(element: Element) -> str:
    paragraphs = list(element.iter(f"{W}p")) or [element]  # not shown
    texts = ("".join(text.text or "" for text in each.iter(f"{W}t")) for each in paragraphs[:20])  # not shown
    return " ".join(" ".join(texts).split())


def _paragraphs_in(block: Paragraph | Table) -> list[Paragraph]:
    return block.paragraphs if isinstance(block, Table) else [block]


def _cell_text(paragraph: Paragraph) -> str:
    number, text = paragraph.mark.text if paragraph.mark else "", paragraph.text.strip()
    return " ".join(filter(None, (number if text else number.rstrip(".、"), text, *paragraph.links)))
