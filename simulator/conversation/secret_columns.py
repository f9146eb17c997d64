"""The columns of a table that hold secrets, whether or not anyone has typed them."""

from designer.model.tables import columns_of
from simulator.kernel import Program


def secret_columns(program: Program, table: str) -> set[str]:
    """Those that a tool matches against a secret or writes one to. All, if it finds rows into a secret."""
    hidden = set[str]()
    for tool in program.tools.values() if program.secrets else ():
        operation = tool.operation
        if operation is None or operation.table != table:
            continue
        cells = [*operation.where.items(), *operation.values.items()]
        hidden.update(column for column, value in cells if value.reveals & program.secrets)
        if operation.into in program.secrets:
            hidden.update(columns_of(program.design.tables.get(table, [])), operation.values)
    return hidden
