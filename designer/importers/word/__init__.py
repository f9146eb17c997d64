"""The importer of Word files: a written procedure, or a table of steps or phrases."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from designer.errors import InputError
from designer.i18n import tr
from designer.importers import procedure
from designer.importers.procedure.lines import Line, Written, lines_of, shortened
from designer.importers.procedure.outline import MAX_STEPS
from designer.importers.result import Choices, Imported
from designer.importers.tables import read_sheets
from designer.importers.word.blocks import Paragraph, Reader, Table
from designer.importers.word.package import open_package

_Blocks = Sequence[Paragraph | Table]


def read_word(content: bytes, choices: Choices) -> Imported:
    reader = Reader(open_package(content))
    blocks = [each for block in reader.blocks() for each in _without_a_frame(block)]
    if not blocks:
        raise InputError(tr("The Word file has no text outside pictures and text boxes."))
    procedure.refuse_if_too_long(sum(len(each.text) for each in _written(blocks)))
    if contents := next((block for block in blocks if _is_contents(block)), None):
        reader.left_out.append((contents.place, tr("the table of contents is left out.")))
    imported = _read([block for block in blocks if not _is_contents(block)], choices, reader.left_out)
    places = [
        tr("Paragraph {place}: {what}", place=place, what=what)
        for place, what in sorted(set(reader.left_out))
    ]
    margins = [
        tr("The page header or footer “{text}” is left out.", text=shortened(text))
        for text in reader.margins()
    ]
    return replace(imported, left_out=[*imported.left_out, *places, *margins])


def _is_contents(block: Paragraph | Table) -> bool:
    return isinstance(block, Paragraph) and block.is_contents


def _read(blocks: _Blocks, choices: Choices, left_out: list[tuple[int, str]]) -> Imported:
    """A document may have steps both in its text and in tables. The larger design is then the one meant."""
    tables = [block for block in blocks if isinstance(block, Table)]
    sheets = {tr("Table {number}", number=table.number): table.rows for table in tables}
    lines, losses = lines_of(_written(blocks), wraps=False), list[tuple[int, str]]()
    try:
        design, unused = procedure.design_of(lines, losses)
    except InputError:
        if not sheets or _count_steps(lines) > MAX_STEPS:
            raise
        return _with_the_rest_listed(read_sheets(sheets, choices), blocks, left_out)
    has_own_steps = _count_steps(lines) - sum(map(_count_steps, unused)) > 1
    try:
        if sheets:
            from_tables = read_sheets(sheets, choices)
            if not has_own_steps or len(from_tables.design.flow.states) >= len(design.flow.states):
                return _with_the_rest_listed(from_tables, blocks, left_out)
    except InputError:
        if not has_own_steps and _may_hold_steps(tables):
            raise
    left_out += [*losses, *map(_outside_the_steps, unused)]
    return Imported(design)


def _count_steps(lines: list[Line]) -> int:
    """A numbered heading may be only the title above a table."""
    return sum(
        line.style == "step" or (bool(line.style or line.bullet) and not line.heading) for line in lines
    )


def _may_hold_steps(tables: Iterable[Table]) -> bool:
    return any(
        sum(
            bool(re.match(r"(?i)(step|第|步骤)?\s*(\d+|[一二三四五六七八九十])(?![.\d/-]*\d)", row[0]))
            for _, row in table.rows
        )
        > 1
        for table in tables
    )


def _with_the_rest_listed(imported: Imported, blocks: _Blocks, left_out: list[tuple[int, str]]) -> Imported:
    """The tables are the design, so the paragraphs around them give only its name."""
    first = blocks[0]
    is_title = isinstance(first, Paragraph) and not first.mark and shortened(first.text, 80) == first.text
    name = " ".join(first.text.split()) if isinstance(first, Paragraph) and is_title else ""
    for is_text, run in groupby(blocks[bool(name) :], lambda block: isinstance(block, Paragraph)):
        lines = [Line(each.place, " ".join(each.text.split())) for each in run if isinstance(each, Paragraph)]
        left_out += [_outside_the_steps(lines)] if is_text else []
    return replace(imported, design=imported.design.model_copy(update={"name": name}))


def _outside_the_steps(run: list[Line]) -> tuple[int, str]:
    first, last = run[0].place, run[-1].place
    more = tr(" (down to paragraph {place})", place=last) if last > first else ""
    return first, procedure.outside_the_steps(run, more)


def _without_a_frame(block: Paragraph | Table) -> _Blocks:
    """A table of one column, or a form with the whole procedure in one cell, only frames its paragraphs."""
    if isinstance(block, Paragraph):
        return [block]
    numbered = (len(re.findall(r"(?m)^\d+[.、)]", cell)) for _, row in block.rows for cell in row)
    is_a_form = len(block.rows[0][1]) <= 2 and max(numbered) > 2 and not _may_hold_steps([block])
    return block.paragraphs if is_a_form or all(len(row) == 1 for _, row in block.rows) else [block]


def _written(blocks: _Blocks) -> Iterator[Written]:
    """The blocks as the lines that someone would type to the same effect."""
    for block in blocks:
        if isinstance(block, Table):
            for _, row in block.rows:
                yield Written(block.place, " | ".join(filter(None, row)), verbatim=True)
        else:
            first, *more = block.text.strip().splitlines() or [""]
            indent = "    " * block.mark.level if block.mark and not block.heading else ""
            heading = "#" * block.heading + " " if block.heading else ""
            yield Written(block.place, f"{indent}{heading}{_mark_of(block)}{first}", links=block.links)
            yield from (Written(block.place, indent + line) for line in more)


def _mark_of(paragraph: Paragraph) -> str:
    if not paragraph.mark:
        return ""
    mark = paragraph.mark.text
    # Word needs no sign after a number, since a tab follows it.
    if re.fullmatch(r"\d+|[a-zA-Z]{1,5}|[一二三四五六七八九十]+", mark):
        return f"{mark}. "
    if not mark or lines_of([Written(0, f"{mark} x")], wraps=False)[0].number:
        return f"{mark or '-'} "
    number = re.search(r"\d+(?:\.\d+)*", mark)
    return f"{number[0]}. " if number else "- "
