"""The lines of a procedure, each with its number, bullet or heading mark taken off."""

import re
import unicodedata
from dataclasses import dataclass, replace

from designer.errors import InputError
from designer.i18n import tr
from designer.text.folding import narrow

MAX_LINE_LENGTH = 5000

_HAN_DIGITS = "零一二三四五六七八九"
_ENGLISH = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_DIGITS = r"\d{1,3}(?:\.\d{1,3}){0,4}(?!\d)"
_HAN = f"[{_HAN_DIGITS}十]{{1,3}}"
NUMBER = rf"(?:{_DIGITS}|{_HAN}|[①-⑳]|(?:{'|'.join(_ENGLISH)})\b)"

_STYLES = {  # not shown
    "step": rf"(?:step\s*|步骤\s*|第\s*(?={NUMBER}\s*步))({NUMBER})(?:\s*步骤?)?",
    "han": rf"({_HAN})[、.,]",
    "han in brackets": rf"\(({_HAN})\)",
    "dotted": r"(\d{1,3}(?:\.\d{1,3}){1,4}(?![\d%])|\d{1,3}(?=\.(?!\d)|[、:]))",
    "bracket": r"\(?(\d{1,3})\)",
    "circled": "([①-⑳])",
}
_MARKS = {style: re.compile(rf"{mark}[\s.,:、)\-–—]*", re.IGNORECASE) for style, mark in _STYLES.items()}
_BULLET = re.compile(r"(?:[-*+–]\s+(?:\[[ xX]\]\s*)?|[•·●○▪◦]\s*|\(?[a-z][.)]\s+)")
_RUN_ON = re.compile(rf"(?<=[。；;])\s*(?=[①-⑳]|第{NUMBER}步[：:，、]|\d{{1,2}}(?:、|[.．](?!\d)))")
_DECORATION = re.compile(r"\*\*|__|`|\x1b\[[\d;]*m|[\u200b\ufeff\x00-\x08\x0e-\x1f]|^\s*(?:>\s?)+")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()]*\)")
_RULE = re.compile(r"\s*(?:[-=*_]{3,}\s*|```.*)")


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

    @property
    def is_plain(self) -> bool:
        return not (self.heading or self.bullet or self.style)


def number_of(written: str) -> str:
    """A step number in plain digits: “3”, “three”, “三” and “③” all give “3”."""
    if written.lower() in _ENGLISH:
        return str(_ENGLISH.index(written.lower()))
    if re.fullmatch(_HAN, written):
        tens, ten, units = written.rpartition("十")
        digits = f"{tens or '一'}{units or '零'}" if ten else units
        return "".join(str(max(_HAN_DIGITS.find(digit), 0)) for digit in digits)
    return ".".join(part.lstrip("0") or "0" for part in unicodedata.normalize("NFKC", written).split("."))


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    last_written = 0
    for place, raw in enumerate(unicodedata.normalize("NFC", text).splitlines(), 1):
        if len(raw) > MAX_LINE_LENGTH:
            raise InputError(
                tr(
                    "Line {place} has {count:,} characters; the most is {most:,}.",
                    place=place,
                    count=len(raw),
                    most=MAX_LINE_LENGTH,
                )
            )
        follows = bool(lines) and last_written == place - 1
        if _RULE.fullmatch(raw):
            if follows and lines[-1].is_plain and raw[0] in "=-":
                lines[-1] = replace(lines[-1], heading=1 if raw[0] == "=" else 2)
            continue
        for piece in filter(str.strip, _RUN_ON.split(_LINK.sub(r"\1", _DECORATION.sub("", raw)))):
            line, last_written = _line(place, piece.expandtabs(4)), place
            if follows and _is_wrapped(lines[-1], line):
                lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {piece.strip()}")
            else:
                lines.append(line)
    return lines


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
    for style, mark in _MARKS.items():
        if found := mark.match(text if style == "circled" else narrow(text)):
            # Narrowing turns “①” into a bare digit, so only its own style may claim it.
            if style != "circled" and _MARKS["circled"].match(text):
                continue
            return Line(place, text[found.end() :], indent, heading, bool(bullet), style, number_of(found[1]))
    return Line(place, text, indent, heading, bool(bullet))
