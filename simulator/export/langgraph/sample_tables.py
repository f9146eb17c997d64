"""Generates tables.json, and a tool's operation on a table: as code for its mock, and in words."""

import re

from designer.expressions import formula_in
from designer.model import Capability, Design
from designer.model.tables import Selection, columns_of
from designer.values import Value, to_json
from simulator.export.langgraph.source import call, if_any, literal, mapping
from simulator.export.langgraph.writer import Writer

_FUNCTIONS = {"find": "find_rows", "add": "add_row", "change": "change_rows", "remove": "remove_rows"}
_OF_A_ROW = "lambda s, row: "


def tables_file(design: Design) -> str:
    """JSON with a row on each line."""

    def table(name: str) -> str:
        rows = ",".join(f"\n    {to_json(row)}" for row in design.tables[name])
        return f"  {to_json(name)}: [{rows}\n  ]"

    return "{\n" + ",\n".join(map(table, design.tables)) + "\n}\n"


def operation_code(writer: Writer, capability: Capability) -> list[str]:
    verb, operation, compiler = capability.verb, capability.operation, writer.program.compiler
    if verb is None or operation is None:
        return []
    details: dict[str, str | None] = {}
    if isinstance(operation, Selection):
        details["where"] = _cells(writer, operation.where)
        if operation.only:
            only = writer.code(compiler.for_rows.expression(operation.only), of_a_row=True)
            details["only"] = _OF_A_ROW + only.text
    if capability.find:
        details["into"] = if_any(capability.find.into and writer.fields[capability.find.into])
    elif capability.add:
        details["values"] = _cells(writer, capability.add.row)
    elif capability.change:
        details["values"] = _cells(writer, capability.change.set, of_a_row=True)
    return [call(_FUNCTIONS[verb], "s", literal(operation.table), **details)]


def _cells(writer: Writer, cells: dict[str, Value], of_a_row: bool = False) -> str | None:
    def code(value: Value) -> str:
        formula, compiler = formula_in(value), writer.program.compiler
        if formula is None:
            return literal(value)
        expression = (compiler.for_rows if of_a_row else compiler).expression(formula)
        text = writer.code(expression, of_a_row=of_a_row).text
        # A fault in a change counts only if a row matches.
        is_deferred = of_a_row and (expression.error or re.search(r"\brow\b", text))
        return _OF_A_ROW + text if is_deferred else text

    return mapping({column: code(value) for column, value in cells.items()}) if cells else None


def operation_in_words(design: Design, capability: Capability) -> list[str]:
    """What the real service must do, for the tool's docstring."""
    verb, operation = capability.verb, capability.operation
    if verb is None or operation is None:
        return []
    if not isinstance(operation, Selection):
        cells = _equations(capability.add.row if capability.add else {})
        return [f"Adds a row to “{operation.table}”{' with ' * bool(cells)}{', '.join(cells)}"]
    tests = " and ".join(filter(None, [*_equations(operation.where), operation.only]))
    changes = _equations(capability.change.set if capability.change else {})
    clears = ", with None for what it would have found" if capability.find and capability.find.into else ""
    columns = columns_of(design.tables.get(operation.table, [])) if capability.find else []
    return [
        f"{verb.capitalize()}s the rows of “{operation.table}”{' where ' * bool(tests)}{tests}",
        *([f"Sets {', '.join(changes)}"] if changes else []),
        *([f"A row has {', '.join(columns)}"] if columns else []),
        f"Returns “empty” if no row matches{clears}",
    ]


def _equations(cells: dict[str, Value]) -> list[str]:
    return [
        f"row.{column} = {(formula_in(value) or to_json(value)).strip()}" for column, value in cells.items()
    ]
