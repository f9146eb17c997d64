"""What table operations and lists of items read."""

from designer.expressions.reads import Quantity, Reads, note_reads
from simulator.kernel import Program, TableOperation


def note_operation(program: Program, operation: TableOperation, reads: Reads) -> None:
    """An `add` does not read its table."""
    compiler = program.compiler
    if operation.verb != "add":
        reads.whole.add(Quantity("table", operation.table))
    for value in operation.where.values():
        note_reads(compiler, value.source, reads)
    if operation.only:
        note_reads(compiler.for_rows, operation.only.source, reads)
    for value in operation.values.values():
        note_reads(compiler if operation.verb == "add" else compiler.for_rows, value.source, reads)


def note_item_list(program: Program, name: str, reads: Reads) -> None:
    """A picked value is checked against its list, and a pick against how each item is shown."""
    source = program.item_lists[name]
    reads.whole.update(Quantity("variable", each) for each in (name, *source.reads))
    note_reads(program.compiler, source.items.source, reads)
    for piece in source.show.pieces if source.show else ():
        if not isinstance(piece, str):
            note_reads(program.compiler.for_rows, piece.source, reads)
