"""The quantities that a design's conditions, checks and writes read. Reads in what it says do not count."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from designer.expressions import Assignment, Compiler
from designer.expressions.reads import (
    COUNTS,
    NUMBERS,
    Quantity,
    Reads,
    Test,
    constant_in,
    note_reads,
    note_shape,
)
from designer.expressions.syntax import Syntax, parse
from designer.model import Variable
from designer.model.value_checks import contract_error
from designer.values import leaves
from simulator.kernel import Program, TableOperation, blank_moment
from simulator.statespace.liveness import asks_led_back_to
from simulator.statespace.table_reads import note_item_list, note_operation


class ReadSet:
    def __init__(
        self, program: Program, goals: bool = True, observed: Sequence[str] = (), lookups: bool = True
    ) -> None:
        """`observed` has expressions that something outside the design may read at any time.

        Without `lookups`, what a `where` matches on is left out.
        """
        self.program, self.goals, self.observed = program, goals, observed
        self.reads = Reads()
        # Variables that only count up, so all their values past the last threshold are equivalent.
        self._counters: set[Quantity] = set()
        for source in (*self._conditions(goals), *observed):
            note_reads(program.compiler, source, self.reads)
        for name in program.item_lists:
            note_item_list(program, name, self.reads)
        self._note_checks()
        self._note_changes()
        waiting, known = list(assignments_of(program)), None
        operations = [tool.operation for tool in program.tools.values() if tool.operation]
        operations = operations if lookups else [replace(operation, where={}) for operation in operations]
        while known != (known := (len(waiting), len(self.reads.whole), len(self.reads.tests))):
            operations = [operation for operation in operations if not self._note_operation(operation)]
            waiting = [write for write in waiting if not self._note_write(write)]

    def grows(self, quantity: Quantity) -> bool:
        return quantity.kind in ("visits", "calls") or quantity in COUNTS or quantity in self._counters

    def tests(self, quantity: Quantity) -> list[Test]:
        return list(self.reads.tests.get(quantity, {}).values())

    def thresholds(self, quantity: Quantity) -> list[Decimal]:
        constants = leaves([test.constant for test in self.tests(quantity)])
        return sorted({Decimal(each) for each in constants if isinstance(each, Decimal | bool)})

    def _conditions(self, goals: bool) -> Iterator[str]:
        design = self.program.design
        yield from (arrow.when for _, arrow in design.flow.arrows())
        yield from (o.when for tool in design.capabilities.values() for o in tool.outcomes.values())
        yield from (constraint.always for constraint in design.constraints.values())
        for goal in design.goals.values() if goals else ():
            yield from (goal.trigger, goal.success, goal.failure)

    def _note_operation(self, operation: TableOperation) -> bool:
        """False for an `add` to a table that nothing is known to read, as its cells do not count then."""
        if counts := operation.verb != "add" or Quantity("table", operation.table) in self.reads:
            note_operation(self.program, operation, self.reads)
        return counts

    def _note_checks(self) -> None:
        """Adds the reads of asks (whether a variable is set) and of contracts (its limits too)."""
        design = self.program.design
        checked = [name for state in design.flow.states.values() for name in (*state.collect, *state.achieve)]
        for tool in design.capabilities.values():
            checked += [*tool.all_inputs, *tool.gives]
        limited = {name for tool in design.capabilities.values() for name in (*tool.takes, *tool.gives)}
        for name in filter(design.variables.__contains__, checked):
            if formula := design.variables[name].formula:
                (note_reads if name in limited else note_shape)(self.program.compiler, formula, self.reads)
            elif any(name in tool.gives for tool in design.capabilities.values()):
                self.reads.whole.add(Quantity("variable", name))
            else:
                self.reads.tests.setdefault(Quantity("variable", name), {})
        for owner, tool in design.capabilities.items():
            for name, terms in tool.takes.items():
                if (quantity := Quantity("variable", name)) in self.reads:
                    limits = [terms.min, terms.max, terms.above, terms.below, *terms.options]
                    self.reads.tests.setdefault(quantity, {})[owner] = Test(
                        partial(contract_error, terms), limits
                    )
                    if terms.pattern:
                        self.reads.whole.add(quantity)

    def _note_changes(self) -> None:
        """Adds exact reads where an arrow back to an ask depends on whether its values changed."""
        program = self.program
        asks = Counter(name for ask in asks_led_back_to(program) for name in program.nodes[ask].asks_for)
        written = {
            write.variable
            for write in assignments_of(program)
            if write.variable in asks and not write.value.error and not self._needs_no_old_value(write)
        }
        written |= {tool.operation.into for tool in program.tools.values() if tool.operation}
        self.reads.whole |= {Quantity("variable", name) for name in asks if name in written or asks[name] > 1}

    def _needs_no_old_value(self, write: Assignment) -> bool:
        """Whether the write changes every existing value, as clearing and counting up do."""
        source, compiler = write.value.source, self.program.compiler
        if write.route:
            return False
        if source:
            return _counts_up(compiler, parse(source), write.variable)
        return write.value.evaluate(blank_moment(self.program)) is None

    def _note_write(self, write: Assignment) -> bool:
        """Adds the reads of a write. False if more must be added should its target turn out to be read."""
        compiler, target = self.program.compiler, Quantity("variable", write.variable)
        if write.value.error:
            return True
        variable, source = compiler.design.variables[write.variable], write.value.source
        if write.route:
            note_reads(compiler, write.target, self.reads)
        elif source and not _has_limits(variable):
            syntax = parse(source)
            if _counts_up(compiler, syntax, write.variable):
                self._counters.add(target)
                return True
            if target not in self.reads and _keeps_its_type(syntax, write.variable, variable):
                return False
            if not self.reads.minds_value(target):
                note_shape(compiler, source, self.reads)
                return False
        note_reads(compiler, source, self.reads)
        return True


def _has_limits(variable: Variable) -> bool:
    return bool(variable.options or variable.pattern) or (variable.min, variable.max) != (None, None)


def _counts_up(compiler: Compiler, syntax: Syntax, name: str) -> bool:
    match syntax.tree:
        case ast.BinOp(left, ast.Add(), right) if syntax.text_of(left) == name:
            steps = (
                constant_in(compiler, syntax, right)
                if compiler.design.variables[name].type in NUMBERS
                else []
            )
            return any(isinstance(step, Decimal) and step >= 0 for step in steps)
    return False


def _keeps_its_type(syntax: Syntax, name: str, variable: Variable) -> bool:
    """Whether a write cannot fail: a sum that starts with the variable itself, or the message as text."""
    first = syntax.tree
    while isinstance(first, ast.BinOp):
        first = first.left
    if first is syntax.tree:
        return variable.type == "text" and syntax.text_of(first) in ("message", "intent")
    return syntax.text_of(first) == name and variable.type in (*NUMBERS, "text", "list")


def assignments_of(program: Program) -> Iterator[Assignment]:
    for node in program.nodes.values():
        yield from node.set
        yield from (write for route in (*node.guarded, *node.plain) for write in route.set)
    yield from (write for route in program.anywhere for write in route.set)
    yield from (write for tool in program.tools.values() for r in tool.results.values() for write in r.set)
