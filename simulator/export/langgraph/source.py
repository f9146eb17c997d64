"""Helpers for generating Python. A user's text becomes a literal, a docstring or a safe name here."""

import keyword
import re
import textwrap
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

from designer.values import Value, show_number
from simulator.export.langgraph.formatting import imports_for

_LONGEST_NAME, _LINE_OF_TEXT = 60, 72


def _escaped(text: str) -> str:
    return "".join(c if c.isprintable() and c != "\\" else c.encode("unicode_escape").decode() for c in text)


def quoted(text: str) -> str:
    if '"' in text and "'" not in text:
        return f"'{_escaped(text)}'"
    return '"' + _escaped(text).replace('"', '\\"') + '"'


def wrapped(text: str) -> str:
    """A long text as neighbouring literals, because ruff does not break a string."""
    pieces = re.findall(rf"(?s).{{1,{_LINE_OF_TEXT}}}(?:\Z|(?<=[ ，。？！]))|.{{1,{_LINE_OF_TEXT}}}", text)
    return quoted(text) if len(pieces) < 2 else f"({' '.join(map(quoted, pieces))})"


def literal(value: Value) -> str:
    match value:
        case str():
            return quoted(value)
        case Decimal():
            shown = show_number(value)
            return shown if re.fullmatch(r"-?\d+", shown) else f'Decimal("{shown}")'
        case list():
            return f"[{', '.join(map(literal, value))}]"
        case tuple():
            return f"({', '.join(map(literal, value))}{',' * (len(value) == 1)})"
        case dict():
            return mapping({key: literal(part) for key, part in value.items()})
    return repr(value)


def mapping(code_by_key: dict[str, str]) -> str:
    return "{" + ", ".join(f"{literal(key)}: {code}" for key, code in code_by_key.items()) + "}"


def listing(items: Iterable[str]) -> str | None:
    """None for an empty list, which `call` then leaves out."""
    code = ", ".join(items)
    return f"[{code}]" if code else None


def call(function: str, /, *arguments: str, **named: str | None) -> str:
    """Named arguments with no code are left out."""
    given = [*arguments, *(f"{name}={code}" for name, code in named.items() if code)]
    return f"{function}({', '.join(given)})"


def if_any(value: Value) -> str | None:
    return literal(value) if value else None


def one_line(text: str) -> str:
    return _escaped(" ".join(text.split()))


def comment(text: str, before: str = "") -> list[str]:
    """In quotes and with no `#`, so that no tool reads it as a directive."""
    return [f"# {before}“{one_line(text).replace('#', '＃')}”"] if text.strip() else []


def docstring(summary: str, *details: str) -> list[str]:
    def lines(text: str, indent: str) -> list[str]:
        safe = re.sub(r'"(?="|$)', r'\\"', one_line(text))
        return textwrap.wrap(
            safe, 80, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
        )

    first, *rest = lines(summary, "") or ["Unnamed."]
    more = [line for detail in details for line in lines(detail, "    ")]
    if not rest and not more:
        return [f'"""{first}"""']
    return [f'"""{first}', *rest, *([""] if more else []), *more, '"""']


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def block(head: str, body: Iterable[str]) -> list[str]:
    return [f"{head}:", *indented(body)]


def first_of(cases: list[tuple[str, list[str]]], otherwise: list[str]) -> list[str]:
    """An if-chain, in which neighbouring branches with the same body are merged."""
    merged: list[tuple[str, list[str]]] = []
    for test, body in cases:
        if merged and merged[-1][1] == body:
            test = f"{merged.pop()[0]} or {test}"
        merged.append((test, body))
    if merged and merged[-1][1] == otherwise:
        merged.pop()
    if not merged:
        return otherwise
    lines = []
    for place, (test, body) in enumerate(merged):
        lines += block(f"{'elif' if place else 'if'} {test}", body or ["pass"])
    return lines + (block("else", otherwise) if otherwise else [])


def module(name: str | None, summary: str, *parts: list[str]) -> str:
    """With a name, it imports all that generated code may use. `formatted` drops what it does not."""
    imports = imports_for(name) if name else []
    return "\n\n".join("\n".join(part) for part in (docstring(summary), imports, *parts) if part) + "\n"


class Names:
    """Gives each id its own identifier, as near to the id as Python allows."""

    def __init__(self, reserved: Iterable[str] = (), prefix: str = "n") -> None:
        self._taken, self._prefix = {*reserved, *keyword.kwlist}, prefix
        self._given: dict[str, str] = {}

    def __getitem__(self, key: str) -> str:
        if key not in self._given:
            self._given[key] = self.fresh(key)
        return self._given[key]

    def fresh(self, wanted: str) -> str:
        # Python compares identifiers after this normalisation.
        letters = (c if c.isalnum() and f"a{c}".isidentifier() else "_" for c in _normal(wanted))
        stem = re.sub("_+", "_", _normal("".join(letters)))[:_LONGEST_NAME].strip("_")
        if not stem.isidentifier():
            stem = f"{self._prefix}_{stem}".strip("_")
        name, number = stem, 1
        while name in self._taken:
            name, number = f"{stem}_{number if number > 1 else ''}", number + 1
        self._taken.add(name)
        return name


def _normal(text: str) -> str:
    return unicodedata.normalize("NFKC", text)
