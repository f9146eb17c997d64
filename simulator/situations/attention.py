"""What a design reads of a conversation when it decides anything. What it only says does not count."""

import ast
from collections.abc import Iterator
from decimal import Decimal
from functools import partial

from designer.expressions import Assignment
from designer.expressions.reads import Quantity, Reads, Test, constant_in, note_reads
from designer.expressions.syntax import parse
from designer.model import Variable
from designer.model.fitting import misfit_of_terms
from designer.values import Value, leaves
from simulator.kernel import Program

_NUMBERS = ("number", "money")
_COUNTS = {Quantity("built_in", "turns"), Quantity("built_in", "elapsed")}


class Attention:
    def __init__(self, program: Program, goals: bool = True) -> None:
        self.program = program
        self.reads = Reads()
        # Variables that only ever have a constant added, so that past the last threshold nothing changes.
        self._counters: set[Quantity] = set()
        for source in self._conditions(goals):
            note_reads(program.compiler, source, self.reads)
        self._note_checks()
        waiting = list(assignments_of(program))
        while len(idle := [each for each in waiting if not self._note_write(each)]) < len(waiting):
            waiting = idle

    def grows(self, quantity: Quantity) -> bool:
        return quantity.kind in ("visits", "calls") or quantity in _COUNTS or quantity in self._counters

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

    def _note_checks(self) -> None:
        """An ask looks at whether a variable is set, and a contract at its limits too."""
        design = self.program.design
        checked = [name for state in design.flow.states.values() for name in state.collect]
        for tool in design.capabilities.values():
            checked += [*tool.all_inputs, *tool.gives]
        for name in filter(design.variables.__contains__, checked):
            if formula := design.variables[name].formula:
                note_reads(self.program.compiler, formula, self.reads)
            else:
                self.reads.tests.setdefault(Quantity("variable", name), {})
        for owner, tool in design.capabilities.items():
            for name, terms in tool.takes.items():
                if (quantity := Quantity("variable", name)) in self.reads:
                    limits = [terms.min, terms.max, *terms.options]
                    self.reads.tests[quantity][owner] = Test(partial(misfit_of_terms, terms), limits)
                    if terms.pattern:
                        self.reads.whole.add(quantity)

    def _note_write(self, write: Assignment) -> bool:
        """False for a write that cannot fail, to a variable that nothing is yet known to read."""
        compiler, target = self.program.compiler, Quantity("variable", write.variable)
        if write.value.error:
            return True
        variable = compiler.design.variables[write.variable]
        if write.route:
            note_reads(compiler, write.target, self.reads)
        elif write.value.source and not _has_limits(variable):
            safe, step = _shape(self.program, write, variable)
            if isinstance(step, Decimal) and step >= 0 and variable.type in _NUMBERS:
                self._counters.add(target)
                return True
            if safe and target not in self.reads:
                return False
        note_reads(compiler, write.value.source, self.reads)
        return True


def _has_limits(variable: Variable) -> bool:
    return bool(variable.options or variable.pattern) or (variable.min, variable.max) != (None, None)


def _shape(program: Program, write: Assignment, variable: Variable) -> tuple[bool, Value]:
    """Whether the value always has the variable's type, and the constant that it adds to itself, if any."""
    syntax = parse(write.value.source)
    tree = first = syntax.tree
    while isinstance(first, ast.BinOp):
        first = first.left
    own = syntax.text_of(first) == write.variable
    if not isinstance(tree, ast.BinOp):
        return variable.type == "text" and syntax.text_of(tree) in ("message", "intent"), None
    adds = isinstance(tree.op, ast.Add)
    step = constant_in(program.compiler, syntax, tree.right) if own and adds and tree.left is first else []
    safe = variable.type in (*_NUMBERS, "text", "list") if own else variable.type in _NUMBERS and not adds
    return safe, step[0] if step else None


def assignments_of(program: Program) -> Iterator[Assignment]:
    for node in program.nodes.values():
        yield from node.set
        yield from (write for route in (*node.guarded, *node.plain) for write in route.set)
    yield from (write for route in program.anywhere for write in route.set)
    yield from (write for tool in program.tools.values() for r in tool.results.values() for write in r.set)
