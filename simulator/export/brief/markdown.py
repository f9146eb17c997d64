"""Headings, paragraphs and lists of plain text, written as Markdown in which none of it is markup."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

# Only what Markdown would act on, because a model reads the backslashes.
_MARKUP = re.compile(
    r"[`*~]|\\(?![A-Za-z0-9])|(?<![^\W_])_|_(?![^\W_])|<(?![\s=])|&(?=#?\w+;)|\](?=[(\[:])|#(?=#*$)"
    r"|^[#>+=|-]|^\d+(?=[.)](?: |$))"
)


@dataclass(frozen=True)
class Item:
    text: str
    details: Iterable["Item | str"] = ()
    number: int | None = None
    # Follows the text as it is, with no backslashes added.
    code: str = ""


class Markdown:
    def __init__(self, clean: Callable[[str], str]) -> None:
        """`clean` must put a text on one line."""
        self._clean, self._blocks = clean, list[str]()

    def __str__(self) -> str:
        return "\n\n".join(self._blocks) + "\n"

    def heading(self, level: int, text: str) -> None:
        self._blocks.append(f"{'#' * level} {self._literal(text)}")

    def paragraph(self, text: str) -> None:
        if text.strip():
            self._blocks.append(self._literal(text))

    def items(self, items: Iterable[Item | str]) -> None:
        if lines := list(self._lines(items)):
            self._blocks.append("\n".join(lines))

    def _lines(self, items: Iterable[Item | str]) -> Iterator[str]:
        for item in (Item(each) if isinstance(each, str) else each for each in items if each):
            marker = "- " if item.number is None else f"{item.number}. "
            yield marker + self._literal(item.text) + self._code(item.code)
            yield from (" " * len(marker) + line for line in self._lines(item.details))

    def _code(self, text: str) -> str:
        fence = "`" + max(re.findall("`+", text), default="")
        gap = " " * ("`" in text)
        return text and f" {fence}{gap}{self._clean(text)}{gap}{fence}"

    def section(self, title: str, items: Iterable[Item | str], lead: str = "") -> None:
        """Left out if it has no items."""
        if listed := list(filter(None, items)):
            self.heading(2, title)
            self.paragraph(lead)
            self.items(listed)

    def _literal(self, text: str) -> str:
        def escaped(found: re.Match[str]) -> str:
            return f"{found[0]}\\" if found[0].isdigit() else f"\\{found[0]}"

        return _MARKUP.sub(escaped, self._clean(text))
