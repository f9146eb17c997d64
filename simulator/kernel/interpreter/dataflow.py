"""Compiles what the rules need to know of a design's data: what each state and task reads and writes."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from designer.expressions import Compiler, Expression, compile_assignment, compile_template, formula_in
from designer.expressions.reads import Reads, note_reads
from designer.expressions.scope import Scope
from designer.model import Capability, Design, State, Variable
from designer.model.tables import Add, Change, Find, Selection
from designer.text.normalize import name_as_words
from designer.values import Value
from simulator.kernel.definition import ItemList, TableOperation, TaskDefinition


def compile_operation(compiler: Compiler, capability: Capability) -> TableOperation | None:
    verb, operation = capability.verb, capability.operation
    if verb is None or operation is None:
        return None
    if isinstance(operation, Add):
        return TableOperation(verb, operation.table, values=_cells(compiler, operation.row))
    assert isinstance(operation, Selection)
    return TableOperation(
        verb,
        operation.table,
        _cells(compiler, operation.where),
        compiler.for_rows.expression(operation.only) if operation.only else None,
        _cells(compiler.for_rows, operation.set) if isinstance(operation, Change) else {},
        operation.into if isinstance(operation, Find) else "",
    )


def _cells(compiler: Compiler, cells: dict[str, Value]) -> dict[str, Expression]:
    def compiled(value: Value) -> Expression:
        formula = formula_in(value)
        return Expression("", lambda _: value) if formula is None else compiler.expression(formula)

    return {column: compiled(value) for column, value in cells.items()}


def compile_item_list(compiler: Compiler, variable: Variable) -> ItemList:
    show = compile_template(compiler.for_rows, variable.show) if variable.show else None
    items = _remembering(compiler, compiler.expression(variable.source))
    return ItemList(items, show, variables_read(compiler, [variable.source]))


def _remembering(compiler: Compiler, items: Expression) -> Expression:
    """A list that is made from nothing but tables is worked out, without repeats, only when they change."""
    note_reads(compiler, items.source, reads := Reads())
    read = [*reads.whole, *reads.tests]
    if not read or any(each.kind != "table" for each in read):
        return items
    # By whether any of the tables has changes: the latest ones, and the list for them.
    latest: dict[bool, tuple[list[object], Value]] = {}

    def evaluate(scope: Scope) -> Value:
        changes: list[object] = [scope.table_changes.get(each.name) for each in read]
        known = latest.get(any(changes))
        if known is None or known[0] != changes:
            found = items.evaluate(scope)
            distinct = (
                list({repr(item): item for item in found}.values()) if isinstance(found, list) else found
            )
            known = latest[any(changes)] = changes, distinct
        return known[1]

    return replace(items, evaluate=evaluate)


def variables_read(compiler: Compiler, sources: Iterable[str]) -> list[str]:
    """Through formulas too."""
    reads = Reads()
    for source in sources:
        note_reads(compiler, source, reads)
    return sorted({each.name for each in (*reads.whole, *reads.tests) if each.kind == "variable"})


def _formulas(*entries: dict[str, Value]) -> list[str]:
    return [formula_in(value) or "" for each in entries for value in each.values()]


def _tools(design: Design, state: State) -> list[Capability]:
    return [design.capabilities[name] for name in design.with_fallbacks(state.use) if state.kind == "call"]


def read_on_entry(compiler: Compiler, state: State) -> list[str]:
    design, sources, for_rows = compiler.design, _formulas(state.set), []
    for tool in _tools(design, state):
        sources += tool.all_inputs
        sources += [each for o in tool.outcomes.values() for each in (o.when, *_formulas(o.set))]
        if isinstance(tool.operation, Selection):
            sources += _formulas(tool.operation.where)
            for_rows += [tool.operation.only, *_formulas(tool.change.set if tool.change else {})]
        sources += _formulas(tool.add.row if tool.add else {})
    asked = (design.variables[name] for name in state.collect if name in design.variables)
    sources += [variable.source for variable in asked if state.kind == "ask"]
    inputs = {name for tool in _tools(design, state) for name in tool.all_inputs if name in design.variables}
    read = {*variables_read(compiler, sources), *variables_read(compiler.for_rows, for_rows), *inputs}
    return sorted(read)


def read_on_leaving(compiler: Compiler, state: State) -> dict[str, set[str]]:
    """By target: what an arrow reads, and what the conditions tried before it do."""
    arrows, intents = state.next if state.leads_on else [], compiler.design.intents.keys()
    read: dict[str, set[str]] = {}
    for place, arrow in enumerate(arrows):
        tried = [
            each.when
            for each in (arrows if arrow.plain else arrows[: place + 1])
            # A message has one intent, so an arrow for another never gets as far as its condition.
            if not (
                each.event
                and arrow.event
                and intents >= {*each.event}
                and {*each.event}.isdisjoint(arrow.event)
            )
        ]
        names = {*_values_tested(compiler, tried), *variables_read(compiler, _formulas(arrow.set))}
        read[arrow.to] = read.get(arrow.to, set()) | names
    return read


def _values_tested(compiler: Compiler, conditions: Iterable[str]) -> set[str]:
    """A comparison with null is left out, because no correction changes its result."""
    reads = Reads()
    for condition in conditions:
        note_reads(compiler, condition, reads)
    compared = (q for q, tests in reads.tests.items() if any(t.constant is not None for t in tests.values()))
    return {each.name for each in (*reads.whole, *compared) if each.kind == "variable"}


def _written(compiler: Compiler, state: State) -> list[str]:
    tools = _tools(compiler.design, state)
    sets = [
        state.set,
        *(arrow.set for arrow in state.next),
        *(o.set for t in tools for o in t.outcomes.values()),
    ]
    return [
        *(state.collect if state.kind == "ask" else ()),
        *(compile_assignment(compiler, target, None).variable for each in sets for target in each),
        *(
            name
            for tool in tools
            for name in (*tool.outputs, *tool.gives, tool.find.into if tool.find else "")
        ),
    ]


def compile_task(compiler: Compiler, name: str, collected: frozenset[str]) -> TaskDefinition:
    design, task = compiler.design, compiler.design.tasks[name]
    states = [design.flow.states[each] for each in design.states_in(name)]
    writable = {each for each, variable in design.variables.items() if not variable.formula}
    read = {
        each
        for state in states
        for each in (*read_on_entry(compiler, state), *chain(*read_on_leaving(compiler, state).values()))
    }
    return TaskDefinition(
        task.label or name_as_words(name),
        design.start_of(name),
        task.intent,
        task.requires,
        list(dict.fromkeys(state.run for state in states if state.kind == "task")),
        sorted(writable.intersection(each for state in states for each in _written(compiler, state))),
        sorted(read & collected),
    )
