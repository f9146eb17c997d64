"""The drop-downs that make a tool find, add, change or remove rows of a table."""

from functools import partial

import streamlit as st

from designer.analysis.columns import as_heading, column_type, columns_in, field_of, row_variables, table_of
from designer.edits import Draft
from designer.edits.choices import columns_shown, offer_results, picked_from, show_template
from designer.edits.table_guesses import Cells, guess_values
from designer.edits.table_tools import (
    add_nothing_found,
    add_table_tool,
    ask_before,
    boxes_using,
    keep_found,
    lacks_nothing_found,
    set_cells,
    set_operation,
    unasked_inputs,
)
from designer.expressions import formula_in, is_name
from designer.expressions import literal as quoted
from designer.expressions.describe import describe
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import all_of, current_language, tr, tr_noop, trc
from designer.model import Design
from designer.model.kinds import TableVerb
from designer.values import Value, to_json
from pages.widgets.components.form import Form, by_label
from pages.widgets.editor.forms.condition_fields import Subject
from pages.widgets.editor.forms.conditions import condition
from pages.widgets.shell.session import literal

_VERBS: dict[TableVerb, str] = {
    "find": tr_noop("Finds rows"),
    "add": tr_noop("Adds a row"),
    "change": tr_noop("Changes rows"),
    "remove": tr_noop("Removes rows"),
}
_MOST_FIXED_VALUES = 20


def table_labels(design: Design) -> dict[str, str]:
    return {name: as_heading(name) for name in design.tables}


def new_table_tool(form: Form) -> None:
    """At a box that has no tool yet."""
    ids = by_label(table_labels(form.design))

    def add(draft: Draft, picked: str) -> None:
        add_table_tool(draft, form.place[-1], ids[picked])

    if ids:
        label, bound = tr("Make a tool for a table"), form.on_new("table-tool", None, add)
        st.selectbox(label, list(ids), None, placeholder=tr("Pick the table"), **bound)
    else:
        label, query = tr("Add a table for a tool to work on"), {"design": form.design_id}
        st.page_link("pages/data.py", label=label, icon=":material/table:", query_params=query)


def table_tool_fields(form: Form) -> None:
    design, tool = form.design, form.place[-1]
    capability = design.capabilities[tool]
    table, verb = table_of(capability), capability.verb
    if not design.tables and not verb:
        return
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        _table_picker(form, table)
        if verb:
            _verb_picker(form, table, verb)
    if not verb or table not in design.tables:
        return
    if verb != "add":
        _cells(form, verb, "where")
        _only(form.within(verb), table)
    if verb in ("add", "change"):
        _cells(form, verb, "row" if verb == "add" else "set")
    if verb == "find":
        _results(form, table)
    _missing_steps(form)


def _table_picker(form: Form, table: str) -> None:
    ids = by_label({"": trc("a table", "None")} | table_labels(form.design), also=[table])
    index = list(ids.values()).index(table)
    bound = form.on_new(
        "table", list(ids)[index], lambda draft, picked: set_operation(draft, form.place[-1], ids[picked])
    )
    st.selectbox(tr("Its table"), list(ids), index, placeholder=trc("placeholder", "Pick"), **bound)


def _verb_picker(form: Form, table: str, verb: TableVerb) -> None:
    verbs, shown = {tr(words): each for each, words in _VERBS.items()}, tr(_VERBS[verb])
    bound = form.on_new(
        "verb", shown, lambda draft, picked: set_operation(draft, form.place[-1], table, verbs[picked])
    )
    st.selectbox(
        tr("There it"), list(verbs), list(verbs).index(shown), placeholder=trc("placeholder", "Pick"), **bound
    )


def _cells(form: Form, verb: TableVerb, key: str) -> None:
    """A drop-down for each column that is matched or written, and one to add a column."""
    design, tool, operation = form.design, form.place[-1], form.within(verb)
    table, cells = operation.value("table"), operation.value(key) or {}

    def put(draft: Draft, column: str, value: Value) -> None:
        set_cells(draft, tool, verb, key, (draft.get((*operation.place, key)) or {}) | {column: value})

    def take_out(column: str, draft: Draft) -> None:
        latest: Cells = draft.get((*operation.place, key)) or {}
        set_cells(draft, tool, verb, key, {name: each for name, each in latest.items() if name != column})

    def chosen(column: str, choices: dict[str, Value], draft: Draft, picked: str | None) -> None:
        put(draft, column, _value_of(draft, table, column, choices, picked or ""))

    for column, value in cells.items():
        choices = _choices(design, table, column, value)
        shown = _words_for(choices, value)
        sentence = tr_noop("Where {column} is") if key == "where" else tr_noop("{column} becomes")
        with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="bottom"):
            st.selectbox(
                tr(sentence, column=literal(as_heading(column))),
                [*choices, _new_variable(column)],
                list(choices).index(shown),
                placeholder=tr("Pick, or type a value"),
                accept_new_options=True,
                **operation.within(key, column).on_new("cell", shown, partial(chosen, column, choices)),
            )
            remove, name = form.change(partial(take_out, column)), operation.within(key, column).key("out")
            st.button(tr("Remove"), key=name, type="tertiary", on_click=remove)
    if key == "where" and not cells:
        st.caption(tr("With no column to match, it takes every row."))
    free = by_label({each: as_heading(each) for each in columns_in(design, table) if each not in cells})

    def add(draft: Draft, picked: str) -> None:
        put(draft, free[picked], _first_value(draft, table, free[picked]))

    if free:
        hint = tr("Match a column…") if key == "where" else tr("Fill in a column…")
        bound = operation.within(key).on_new(f"column-{len(cells)}", None, add)
        st.selectbox(hint, list(free), None, placeholder=hint, label_visibility="collapsed", **bound)


def _only(operation: Form, table: str) -> None:
    """The further condition on a row, for what equal values cannot say."""
    design, only = operation.design, operation.value("only")
    words = only and tr("And only if: {condition}", condition=describe(design, only, current_language()))
    if not (fold := operation.fold(words or tr("And only if…"), "only")).open:
        return
    rows, columns = design.tables[table], {}
    for column in columns_in(design, table):
        kind, label = column_type(rows, column), tr("The row's {column}", column=as_heading(column))
        texts = dict.fromkeys(
            row[column] for row in rows if kind == "text" and isinstance(row.get(column), str)
        )
        columns[field_of("row", column)] = Subject(label, kind, tuple(texts)[:_MOST_FIXED_VALUES])
    with fold, st.container(gap="xsmall"):
        condition(operation, "only", tr("A row counts if"), also=columns)


def _first_value(draft: Draft, table: str, column: str) -> Value:
    design = draft.design
    if column_type(design.tables[table], column) == "boolean":
        return True
    guess = guess_values(design, table, list(design.variables), from_rows=False).get(column)
    return guess or f"= {draft.add('variables', as_heading(column))}"


def _new_variable(column: str) -> str:
    return tr("A new variable “{name}”", name=as_heading(column))


def _choices(design: Design, table: str, column: str, current: Value) -> dict[str, Value]:
    """Variables, fields of rows and the column's own values, by their words."""
    rows, holders, sources = design.tables[table], row_variables(design), {}
    kind = column_type(rows, column)
    for name, variable in design.variables.items():
        label = design.label_of("variables", name)
        if is_name(name) and variable.type not in ("list", "record"):
            sources[name] = label
        elif is_name(name) and variable.type == "record" and name in holders:
            for field in columns_in(design, holders[name]):
                sources[field_of(name, field)] = f"{label} › {as_heading(field)}"
    if kind == "date":
        sources.setdefault("today", tr("Today's date"))
    choices: dict[str, Value] = {words: f"= {source}" for words, source in by_label(sources).items()}
    cells = (True, False) if kind == "boolean" else (row.get(column) for row in rows)
    fixed = {write_typed(cell): cell for cell in cells if cell is not None}
    for words, cell in list(fixed.items())[:_MOST_FIXED_VALUES]:
        choices[f"“{words}”"] = cell if formula_in(cell) is None else f"= {quoted(cell)}"
    if not _words_for(choices, current):
        formula = formula_in(current)
        words = describe(design, formula, current_language()) if formula else f"“{write_typed(current)}”"
        choices[trc("a value", "Nothing") if current is None else words] = current
    return choices


def _words_for(choices: dict[str, Value], value: Value) -> str:
    return next((words for words, each in choices.items() if to_json(each) == to_json(value)), "")


def _value_of(draft: Draft, table: str, column: str, choices: dict[str, Value], picked: str) -> Value:
    if picked == _new_variable(column):
        return f"= {draft.add('variables', as_heading(column))}"
    if picked in choices or formula_in(picked) is not None:
        return choices.get(picked, picked)
    return read_typed(picked, column_type(draft.design.tables[table], column))


def _results(form: Form, table: str) -> None:
    design, tool = form.design, form.place[-1]
    into, picked = form.within("find").value("into"), picked_from(design, tool)
    if picked:
        shown_columns(form.part("variables", picked), table, tool)
    else:
        kinds = {tr("The first row that it finds"): "record", tr("Every row that it finds"): "list"}
        kind = design.variables[into].type if into in design.variables else None
        shown = next((words for words, each in kinds.items() if (each == "list") == (kind == "list")))
        label = design.label_of("variables", into or "")
        st.selectbox(
            literal(tr("“{variable}” holds", variable=label)) if kind else tr("It keeps"),
            list(kinds),
            list(kinds).index(shown) if kind else None,
            placeholder=trc("placeholder", "Pick"),
            **form.on_new(
                "keeps", kind and shown, lambda draft, words: keep_found(draft, tool, kinds[words] == "list")
            ),
        )
    if picked not in design.collected and boxes_using(design, tool):
        st.button(
            tr("Let the user choose from the results"),
            key=form.key("offer"),
            icon=":material/checklist:",
            on_click=form.change(lambda draft: offer_results(draft, tool)),
        )


def shown_columns(form: Form, table: str, tool: str = "") -> None:
    """For a variable that is picked from a table's rows. The forms of several tools may show it at once."""
    design, template = form.design, form.value("show") or ""
    ids = by_label({column: as_heading(column) for column in columns_in(design, table)})
    shown = [words for each in columns_shown(design, table, template) for words in ids if ids[words] == each]
    st.multiselect(
        tr("The user chooses by"),
        list(ids),
        shown,
        placeholder=tr("Every column"),
        select_all=False,
        wrap=True,
        **form.bind(
            "show", lambda _, picked: show_template(design, [ids[p] for p in picked]), f"-{tool}", shown
        ),
    )


def _missing_steps(form: Form) -> None:
    design, tool = form.design, form.place[-1]
    boxes, lacking = boxes_using(design, tool), lacks_nothing_found(design, tool)
    if boxes and (unasked := unasked_inputs(design, tool)):
        details = all_of(design.label_of("variables", name) for name in unasked)
        st.button(
            literal(tr("Ask for {details} first", details=details)),
            key=form.key("ask-first"),
            icon=":material/add:",
            on_click=form.change(lambda draft: [ask_before(draft, box, unasked) for box in boxes]),
        )
    if lacking:
        st.button(
            tr("Add a way on for “nothing found”"),
            key=form.key("nothing-found"),
            icon=":material/add:",
            on_click=form.change(lambda draft: add_nothing_found(draft, *lacking)),
        )
