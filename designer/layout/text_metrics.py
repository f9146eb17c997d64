"""Text metrics: wraps a label into lines, and estimates its size without a browser."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

LABEL_SIZE, CAPTION_SIZE = 16, 14
LINE_HEIGHT = 1.25

_WIDE = "\u2e80-\ud7a3\uf900-\ufaff\uff00-\uffef"
# A Chinese character keeps the punctuation around it, and a very long word is cut.
_WORD = re.compile(rf"\s*(?:[“{{]{{0,2}}[{_WIDE}][，。？！、；：）”}}]{{0,3}}|[^\s{_WIDE}]{{1,18}})")


@dataclass(frozen=True)
class Lettering:
    lines: tuple[str, ...]
    w: float
    h: float


def _width(text: str, size: int) -> float:
    def share(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%":
            return 1.0
        return 0.3 if character in " iljtfr.,:;'!|()" else 0.62 if character.isupper() else 0.55

    return size * sum(map(share, text))


@lru_cache(maxsize=8192)
def letter(text: str, size: int, widest: int, most_lines: int, cut: str = "") -> Lettering:
    """With `cut`, a text that is too long ends in that, and no line is wider than `widest`."""
    lines: list[str] = []
    for word in _WORD.findall(" ".join(text[:1000].split())):
        if lines and _width(lines[-1] + word, size) <= widest:
            lines[-1] += word
        else:
            lines.append(word.lstrip())
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [lines[most_lines - 1] + (cut or "…")]
    if cut:
        lines = [_trimmed(line, size, widest, cut if line is lines[-1] else "…") for line in lines]
    width = max((_width(line, size) for line in lines), default=0)
    return Lettering(tuple(lines), round(width), round(len(lines) * size * LINE_HEIGHT))


def _trimmed(line: str, size: int, widest: int, ending: str) -> str:
    kept = line.removesuffix(ending)
    while kept and _width(line, size) > widest:
        kept = "".join(_WORD.findall(kept)[:-1]) or kept[:-1]
        line = kept + ending
    return line


def stacked(*parts: Lettering) -> Lettering:
    lines = tuple(line for part in parts for line in part.lines)
    return Lettering(lines, max(part.w for part in parts), sum(part.h for part in parts))
