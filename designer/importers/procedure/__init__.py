"""The rule-based importer of written procedures (SOPs), in English or Chinese.

A new style of numbering goes in `lines._STYLES`, and a new wording of a jump in `sentences._WAYS`.
"""

from designer.errors import InputError
from designer.i18n import tr
from designer.importers.procedure.lines import Line, lines_of, shortened
from designer.importers.procedure.markdown import written_in
from designer.importers.procedure.outline import outline_of
from designer.importers.procedure.to_flow import Drawing
from designer.importers.result import Imported
from designer.model import Design
from designer.text.normalize import language_of

MAX_CHARACTERS = 200_000


def read_procedure(text: str) -> Imported:
    if not text.strip():
        raise InputError(tr("The procedure is empty."))
    refuse_if_too_long(len(text))
    left_out: list[tuple[int, str]] = []
    design, unused = design_of(lines_of(written_in(text, left_out), wraps=True), left_out)
    for run in unused:
        first, last = run[0].place, run[-1].place
        more = tr(" (down to line {place})", place=last) if last > first else ""
        left_out.append((first, outside_the_steps(run, more)))
    return Imported(
        design, [tr("Line {line}: {what}", line=place, what=what) for place, what in sorted(set(left_out))]
    )


def has_steps(text: str) -> bool:
    """Whether a text has a list, or several headings, outside its diagrams and code."""
    lines = lines_of(written_in(text[:MAX_CHARACTERS], []), wraps=True)
    return sum(bool(line.style or line.bullet or line.heading > 1) for line in lines) > 1


def design_of(lines: list[Line], left_out: list[tuple[int, str]]) -> tuple[Design, list[list[Line]]]:
    """The design, and the runs of lines that are not in it. Other losses are added to `left_out`."""
    outline = outline_of(lines)
    drawing = Drawing(outline, language_of("\n".join(line.text for line in lines if not line.verbatim)))
    design = drawing.design()
    left_out += drawing.left_out
    return design, outline.unused


def outside_the_steps(run: list[Line], more: str) -> str:
    return tr("“{text}”{more} is not part of any step.", text=shortened(run[0].text), more=more)


def refuse_if_too_long(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            tr(
                "The procedure has {count:,} characters; the most is {most:,}.",
                count=characters,
                most=MAX_CHARACTERS,
            )
        )
