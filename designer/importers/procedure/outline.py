"""Which lines of a procedure are its steps, and which are the titles of groups."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.procedure.lines import NUMBER, Line, lines_of, number_of

MAX_STEPS = 300

PATH = r"(?:path|option|case|scenario|section|part|路径|情况|情形|场景|方案)"
_TITLED = re.compile(rf"({PATH})\s*({NUMBER}|[a-z]\b)", re.IGNORECASE)


@dataclass(eq=False)
class Group:
    title: str
    number: str = ""
    # One of several ways to go, as “Path 2” is, and not the next phase.
    is_alternative: bool = False


@dataclass(eq=False)
class Step:
    line: Line
    group: Group | None
    body: list[Line] = field(default_factory=list)


@dataclass
class Outline:
    title: str = ""
    steps: list[Step] = field(default_factory=list)
    left_out: list[tuple[int, str]] = field(default_factory=list)


def outline_of(text: str) -> Outline:
    lines, outline = lines_of(text), Outline()
    if _has_title(lines):
        outline.title = lines.pop(0).text
    is_step, is_group = _roles(lines, outline)
    group: Group | None = None
    step: Step | None = None
    strays: list[list[Line]] = [[]]
    for line in lines:
        if is_step(line):
            outline.steps.append(step := Step(line, group))
        elif is_group(line) and not (step and 0 < step.line.heading < line.heading):
            group, step = _group(line), None
            strays.append([])
        else:
            (step.body if step else strays[-1]).append(line)
    if len(outline.steps) > MAX_STEPS:
        raise InputError(
            tr(
                "Line {line}: the most steps is {most}.",
                line=outline.steps[MAX_STEPS].line.place,
                most=MAX_STEPS,
            )
        )
    for first, last in ((run[0], run[-1]) for run in strays if run):
        more = tr(" (down to line {place})", place=last.place) if last.place > first.place else ""
        outline.left_out.append(
            (
                first.place,
                tr("“{text}”{more} is not part of any step.", text=shortened(first.text), more=more),
            )
        )
    return outline


def shortened(text: str, most: int = 48) -> str:
    """The text cut to a display width, in which a Chinese character counts as two letters."""
    width = 0
    for count, character in enumerate(text):
        width += 2 if ord(character) > 0x2E80 else 1
        if width > most:
            whole_words = text[:count].rpartition(" ")[0]
            return (whole_words if len(whole_words) > count / 2 else text[:count]).rstrip(" ,，、:：") + "…"
    return text


def _has_title(lines: list[Line]) -> bool:
    if len(lines) < 2 or lines[0].style or lines[0].bullet or _TITLED.match(lines[0].text):
        return False
    if level := lines[0].heading:
        return all(line.heading > level for line in lines[1:] if line.heading)
    return shortened(lines[0].text, 80) == lines[0].text and not lines[0].text.endswith(tuple(".。"))


def _roles(lines: list[Line], outline: Outline) -> tuple[Callable[[Line], bool], Callable[[Line], bool]]:
    """Predicates for step lines and group lines, chosen by the clearest step markers that the text has."""

    def is_title(line: Line) -> bool:
        named = line.is_plain and _TITLED.match(line.text) and not line.text.endswith(tuple(".。"))
        return bool(line.heading or named)

    if any(line.style == "step" for line in lines):
        return lambda line: line.style == "step", lambda line: is_title(line) or line.style == "han"
    if numbered := [line for line in lines if line.style]:
        outer = {line for line in numbered if line.heading or line.style == "han"}
        inner = [line for line in numbered if line not in outer]
        margin = min((line.indent for line in inner), default=0)
        style = next((line.style for line in inner if line.indent == margin), "")
        # Numbers are often set flush right, so one space does not make a sub-step.
        steps = {
            line
            for line in inner
            if line.style == style and (line.indent <= margin + 1 or "." in line.number)
        }
        marks = [line for line in numbered if line in outer or line in steps]
        parents = {a for a, b in pairwise(marks) if a in outer and b in steps}
        steps |= outer - parents
        return steps.__contains__, lambda line: is_title(line) or line in parents
    headings = [line for line in lines if line.heading]
    if len(headings) > 1:
        outline.left_out.append(
            (headings[0].place, tr("no step is numbered, so the headings are joined in the order written."))
        )
        parents = {a for a, b in pairwise(headings) if b.heading > a.heading}
        return lambda line: bool(line.heading) and line not in parents, parents.__contains__
    bullets = [line for line in lines if line.bullet]
    if len(bullets) > 1:
        margin = min(line.indent for line in bullets)
        return lambda line: line.bullet and line.indent == margin, is_title
    raise InputError(
        tr(
            "No steps were found in this text. Start each step on a line of its own with a "
            "number, such as “1.”, “Step 1” or “第一步”."
        )
    )


def _group(line: Line) -> Group:
    if titled := _TITLED.match(line.text):
        return Group(line.text, number_of(titled[2]).lower(), titled[1].lower() not in ("section", "part"))
    return Group(line.text, line.number)
