"""The lines of a procedure, each with its number, bullet or heading mark taken off."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.charts.opening import says_start
from designer.text.folding import narrow

MAX_LINE_LENGTH = 5000

_HAN_DIGITS = "零一二三四五六七八九"
_ENGLISH = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_DIGITS = r"\d{1,3}(?:\.\d{1,3}){0,4}(?!\d)"
_HAN = f"[{_HAN_DIGITS}十]{{1,3}}"
NUMBER = rf"(?:{_DIGITS}|{_HAN}|[①-⑳]|(?:{'|'.join(_ENGLISH)})\b)"
LETTER = r"(?:[ivx]{2,5}|[IVX]{2,5}|[a-zA-Z])"
PATH = r"(?:path|option|case|scenario|section|part|路径|情况|情形|场景|方案)"

_STYLES = {  # not shown
    "step": rf"(?:step\s*|步骤\s*|第\s*(?={NUMBER}\s*步))({NUMBER})(?:\s*步骤?)?",
    "article": rf"第\s*({NUMBER})\s*[条项]",
    "chapter": rf"第\s*({NUMBER})\s*(?:章|节|部分|阶段)",
    "han": rf"({_HAN})[、.,]",
    "han in brackets": rf"\(({_HAN})\)",
    "dotted": r"(\d{1,3}(?:\.\d{1,3}){1,4}(?![\d%])|\d{1,3}(?=\.(?!\d)|、|:(?!\d)))",
    "bracket": r"\(?(\d{1,3})\)",
    "circled": "([①-⑳])",
}
_MARKS = {style: re.compile(rf"{mark}[\s.,:、)\-–—]*", re.IGNORECASE) for style, mark in _STYLES.items()}
_BULLET = re.compile(r"(?:[-*+–]\s+(?:\[[ xX]\]\s*)?|[•·●○▪◦■◆➢☐☑]\s*)")
_LETTERED = re.compile(rf"\(?({LETTER})(?:[.)]\s+|[)、](?=[^\x00-\x7f]))")
_RUN_ON = re.compile(rf"(?<=[。；;])\s*(?=[①-⑳]|第{NUMBER}步[：:，、]|\d{{1,2}}(?:、|[.．](?!\d)))")
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\u200b\ufeff\x00-\x08\x0e-\x1f]")
_DECORATION = re.compile(rf"\*\*|__|`|{_CONTROL.pattern}|^\s*(?:>\s?)+")
_LINK = re.compile(r"\[([^\[\]]+)\]\(([^()]*)\)")
_ARROW = re.compile(r"[→⇒➜➔]|(?<![-=])[-=]>")
_RULE = re.compile(r"\s*[-=*_]{3,}\s*")


@dataclass(frozen=True)
class Line:
    place: int
    text: str
    indent: int = 0
    # How many #s it has.
    heading: int = 0
    bullet: bool = False
    style: str = ""
    number: str = ""
    # The addresses of its links.
    links: tuple[str, ...] = ()
    # Code, or a row of a table: kept in a note, and never read as an instruction.
    verbatim: bool = False

    @property
    def is_plain(self) -> bool:
        return not (self.heading or self.bullet or self.style)


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def narrowed(text: str) -> str:
    """Full-width characters as ASCII, except “、”, which joins a list and ends no clause."""
    return "、".join(map(narrow, text.split("、")))


def number_of(written: str) -> str:
    """A step number in plain digits: “3”, “three”, “三” and “③” all give “3”."""
    if written.lower() in _ENGLISH:
        return str(_ENGLISH.index(written.lower()))
    if re.fullmatch(_HAN, written):
        tens, ten, units = written.rpartition("十")
        digits = f"{tens or '一'}{units or '零'}" if ten else units
        return "".join(str(max(_HAN_DIGITS.find(digit), 0)) for digit in digits)
    return ".".join(part.lstrip("0") or "0" for part in unicodedata.normalize("NFKC", written).split("."))


@dataclass(frozen=True)
class Written:
    """A line as it stands in the file."""

    place: int
    text: str
    verbatim: bool = False
    links: tuple[str, ...] = ()


def lines_of(written: Iterable[Written], wraps: bool) -> list[Line]:
    """With `wraps`, a sentence may run on to the next line."""
    lines: list[Line] = []
    last_written = 0
    for each in written:
        place, raw = each.place, unicodedata.normalize("NFC", each.text)
        if len(raw) > MAX_LINE_LENGTH:
            raise InputError(
                tr(
                    "Line {place} has {count:,} characters; the most is {most:,}.",
                    place=place,
                    count=len(raw),
                    most=MAX_LINE_LENGTH,
                )
            )
        if each.verbatim:
            lines += [Line(place, kept, verbatim=True)] if (kept := _CONTROL.sub("", raw).strip()) else []
            continue
        follows = wraps and bool(lines) and last_written == place - 1
        addresses = (link[2] for link in _LINK.finditer(_CONTROL.sub("", raw)))
        links = (*each.links, *(address for address in addresses if address[:1] not in "#"))
        if _RULE.fullmatch(raw):
            if follows and lines[-1].is_plain and raw[0] in "=-":
                lines[-1] = replace(lines[-1], heading=1 if raw[0] == "=" else 2)
            continue
        for piece in filter(str.strip, _RUN_ON.split(_LINK.sub(r"\1", _DECORATION.sub("", raw)))):
            line, last_written = replace(_line(place, piece.expandtabs(4)), links=links), place
            if follows and _is_wrapped(lines[-1], line):
                joined = f"{lines[-1].text} {piece.strip()}"
                lines[-1] = replace(lines[-1], text=joined, links=lines[-1].links + links)
            else:
                lines.append(line)
            links = ()
    return _with_a_chain_as_steps(lines)


def _with_a_chain_as_steps(lines: list[Line]) -> list[Line]:
    """In a text with no list, a single line such as “A → B → C” holds the steps."""
    chains = [line for line in lines if not line.verbatim and _ARROW.search(line.text)]
    if len(chains) != 1 or any(line.style or line.bullet or line.heading > 1 for line in lines[1:]):
        return lines
    chain, place = chains[0], lines.index(chains[0])
    pieces = [piece.strip() for piece in _ARROW.split(chain.text) if piece.strip()]
    if len(pieces) < 3 or not chain.is_plain:
        return lines
    steps = [
        Line(chain.place, piece, style="dotted", number=str(count), links=chain.links if count == 1 else ())
        for count, piece in enumerate(pieces[says_start(pieces[0]) :], 1)
    ]
    return [*lines[:place], *steps, *lines[place + 1 :]]


def _is_wrapped(before: Line, line: Line) -> bool:
    unfinished = not before.heading and not before.text.endswith(tuple(".:;?!"))
    goes_on = line.is_plain and line.text[:1].islower() and not re.match(r"(if|otherwise|else)\b", line.text)
    # “Go to” can end one line, and “step 3” start the next.
    goes_on |= line.style == "step" and before.text.endswith((" to", "转到", "转至", "返回", "回到"))
    return unfinished and goes_on and len(before.text) < MAX_LINE_LENGTH


def _line(place: int, raw: str) -> Line:
    text, indent = " ".join(raw.split()), len(raw) - len(raw.lstrip())
    heading = len(text) - len(text.lstrip("#"))
    text = text.strip("# ") if heading else text
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    if lettered := _LETTERED.match(narrowed(text)):
        return Line(place, text[lettered.end() :], indent, heading, not heading, number=lettered[1].lower())
    for style, mark in _MARKS.items():
        if found := mark.match(text if style == "circled" else narrowed(text)):
            # Narrowing turns “①” into a bare digit, so only its own style may claim it.
            if style != "circled" and _MARKS["circled"].match(text):
                continue
            return Line(place, text[found.end() :], indent, heading, bool(bullet), style, number_of(found[1]))
    if heading and (bare_number := re.match(r"(\d{1,2}) ", text)):
        return Line(place, text[bare_number.end() :], indent, heading, False, "dotted", bare_number[1])
    return Line(place, text, indent, heading, bool(bullet))


def shortened(text: str, most: int = 48) -> str:
    """The text cut to a display width, in which a Chinese character counts as two letters."""
    width = 0
    for count, character in enumerate(text):
        width += 2 if ord(character) > 0x2E80 else 1
        if width > most:
            whole_words = text[:count].rpartition(" ")[0]
            return (whole_words if len(whole_words) > count / 2 else text[:count]).rstrip(" ,，、:：") + "…"
    return text
