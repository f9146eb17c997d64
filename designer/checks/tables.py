"""Checks of table tools and of what is picked from their results."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from designer.analysis.columns import columns_in, table_of
from designer.analysis.references import Reference, references, references_in
from designer.analysis.table_rows import columns_read
from designer.analysis.usage import behind_formulas, names_in, uses
from designer.checks.finding import Finding, Fix, Severity, named, owner
from designer.checks.types import other_readings
from designer.edits import Draft, Place
from designer.edits.core import removed_meanwhile
from designer.errors import did_you_mean, nearest
from designer.expressions import formula_in, is_name, literal
from designer.expressions.dates import EXAMPLES, fixed_value
from designer.expressions.syntax import Token
from designer.i18n import tr, tr_noop, trn
from designer.model import Design, Variable
from designer.model.data import type_of
from designer.model.tables import Selection, columns_of
from designer.model.value_checks import value_error
from designer.values import Value, show

_KINDS = {
    "text": tr_noop("a text"),
    "number": tr_noop("a number"),
    "boolean": tr_noop("a yes or no"),
    "date": tr_noop("a date such as 2026-01-31"),
    "time": tr_noop("a time such as 14:30"),
}


class _ColumnUse(NamedTuple):
    table: str
    column: str
    place: Place
    writes: bool = False
    # Where an expression names it. Otherwise it is the last key of the place.
    within: tuple[Reference, Token] | None = None


def unknown_columns(design: Design) -> Iterator[Finding]:
    used = [use for use in _column_uses(design) if use.table in design.tables] if design.tables else []
    read = {(use.table, use.column) for use in used if not use.writes}
    tables = {use.table for use in used}
    stored = {table: columns_of(design.tables[table]) for table in tables}
    known = {table: columns_in(design, table) for table in tables}
    for use in used:
        columns = (stored if use.writes else known)[use.table]
        # A tool may start a new column, if something reads it.
        if not columns or use.column in columns or (use.writes and (use.table, use.column) in read):
            continue
        message = tr(
            "{part}: the table “{table}” has no column “{column}”.",
            part=owner(design, use.place),
            table=use.table,
            column=use.column,
        )
        meant = nearest(use.column, columns)
        fix = Fix(tr("Use “{name}”", name=meant), partial(_use_column, use=use, new=meant)) if meant else None
        severity: Severity = "warning" if use.writes else "error"
        hint = did_you_mean(use.column, columns)
        yield Finding("unknown_column", severity, use.place, message + hint, fix, use.column)


def _column_uses(design: Design) -> Iterator[_ColumnUse]:
    for name, tool in design.capabilities.items():
        for key in ("where", "set", "row"):
            for column in getattr(tool.operation, key, {}):
                place = ("capabilities", name, tool.verb or "", key, column)
                yield _ColumnUse(table_of(tool), column, place, writes=key != "where")
    for reference in references_in(design):
        if reference.place[0] not in ("scenarios", "personas"):
            for table, token in columns_read(design, reference):
                yield _ColumnUse(table, token.value, reference.place, within=(reference, token))


def _use_column(draft: Draft, use: _ColumnUse, new: str) -> None:
    if use.within is None:
        cells = draft.need(use.place[:-1])
        draft.put(use.place[:-1], {new if key == use.column else key: cell for key, cell in cells.items()})
        return
    seen, token = use.within
    same = (each for each in references(draft.document) if (each.place, each.text) == (seen.place, seen.text))
    if (reference := next(same, None)) is None:
        raise removed_meanwhile()
    before, after = seen.text[: token.start], seen.text[token.end :]
    if token.kind == "literal":
        reference.rewrite(before + literal(new) + after)
    else:
        reference.rewrite(
            before + new + after if is_name(new) else f"{before.rstrip()[:-1]}[{literal(new)}]{after}"
        )


def unmatchable_cells(design: Design) -> Iterator[Finding]:
    """Cells that a `where` can never match, such as the number 5551234 where the user gives a text."""
    seen = set()
    for name, tool in design.capabilities.items():
        table = table_of(tool)
        for column, value in tool.operation.where.items() if isinstance(tool.operation, Selection) else ():
            kind, rows = _kind_of(design, value), design.tables.get(table, [])
            if kind is None or (table, column, kind) in seen:
                continue
            seen.add((table, column, kind))
            shape = Variable.model_validate({"type": kind})
            if misfits := [n for n, row in enumerate(rows) if value_error(shape, row.get(column))]:
                place = ("capabilities", name, tool.verb or "", "where", column)
                message = trn(
                    "{part} looks for {kind} in “{column}” of the table “{table}”, "
                    "so row {first} can never match.",
                    "{part} looks for {kind} in “{column}” of the table “{table}”, "
                    "so {count} rows can never match, from row {first} on.",
                    len(misfits),
                    part=owner(design, place),
                    kind=tr(_KINDS[kind]),
                    column=column,
                    table=table,
                    first=misfits[0] + 1,
                )
                fix = None
                if _converted(rows[misfits[0]][column], shape) is not None:
                    convert = partial(_convert, table=table, column=column, shape=shape)
                    fix = Fix(tr("Write it as the right kind of value"), convert)
                yield Finding("type_mismatch", "warning", place, message, fix)


def _kind_of(design: Design, value: Value) -> str | None:
    """The type of a fixed value, or of a lone variable, where it is certain."""
    if (formula := formula_in(value)) is None:
        kind = "text" if isinstance(value, str) else type_of(value)
    else:
        variable = design.variables.get(formula.strip())
        kind = variable.type if variable and not variable.formula else None
    return "number" if kind == "money" else kind if kind in _KINDS else None


def _converted(cell: Value, shape: Variable) -> Value:
    if shape.type in EXAMPLES:
        # Whether 1/2/2026 is in January is for the team to say.
        return None if re.match(r"\d\d?[-/.]\d\d?[-/.]", show(cell)) else fixed_value(cell, shape.type)
    return next((other for other in other_readings(cell) if not value_error(shape, other)), None)


def _convert(draft: Draft, table: str, column: str, shape: Variable) -> None:
    for row in draft.need(("tables", table)):
        if value_error(shape, row.get(column)) and (cell := _converted(row[column], shape)) is not None:
            row[column] = cell


def incomplete_operations(design: Design) -> Iterator[Finding]:
    for name, tool in design.capabilities.items():
        place = ("capabilities", name, tool.verb or "")
        if tool.operation and not tool.operation.table:
            message = tr("{part} does not say which table it works on.", part=owner(design, place))
            yield Finding("dangling_reference", "error", (*place, "table"), message)
        into = design.variables.get(tool.find.into) if tool.find else None
        if tool.find and into and into.type not in ("list", "record", "choice"):
            message = tr(
                "{part} puts what it finds into {variable}, which cannot hold a row.",
                part=owner(design, place),
                variable=named(design, "variables", tool.find.into),
            )
            is_offered = any(tool.find.into in names_in(design, v.source) for v in design.variables.values())
            kind = "list" if is_offered else "record"
            fix = Fix(
                tr("Let it hold every row found") if is_offered else tr("Let it hold the first row found"),
                partial(Draft.put, place=("variables", tool.find.into, "type"), value=kind),
            )
            yield Finding("type_mismatch", "error", (*place, "into"), message, fix)


def never_filled(design: Design) -> set[str]:
    """The variables that items are picked from, and that nothing gives a value."""
    sources = behind_formulas(
        design, (n for v in design.variables.values() for n in names_in(design, v.source))
    )
    empty = {n for n in sources if design.variables[n].initial is None and not design.variables[n].formula}
    return empty and empty - {use.variable for use in uses(design) if use.writes}


def unfilled_sources(design: Design) -> Iterator[Finding]:
    empty = never_filled(design)
    idle = [name for name, tool in design.capabilities.items() if tool.find and not tool.find.into]
    for name, variable in design.variables.items():
        for source in sorted(empty & behind_formulas(design, names_in(design, variable.source))):
            message = tr(
                "{variable} is picked from {source}, which nothing fills, so there is nothing to offer.",
                variable=named(design, "variables", name),
                source=named(design, "variables", source),
            )
            fix = None
            if len(idle) == 1:
                label = tr("Fill it with what {tool} finds", tool=named(design, "capabilities", idle[0]))
                fix = Fix(label, partial(_fill, tool=idle[0], variable=source))
            yield Finding("nothing_to_offer", "warning", ("variables", name, "from"), message, fix, source)


def _fill(draft: Draft, tool: str, variable: str) -> None:
    draft.put(("capabilities", tool, "find", "into"), variable)
    draft.put(("variables", variable, "type"), "list")
