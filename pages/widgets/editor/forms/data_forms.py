"""Forms for intents and variables."""

import streamlit as st

from designer.analysis.columns import as_heading, columns_in, field_of, row_variables
from designer.edits import Draft
from designer.edits.choices import set_source
from designer.edits.new_variables import TEXT_PATTERNS
from designer.errors import InputError
from designer.expressions.describe import describe
from designer.formats.form_values import read_typed
from designer.i18n import current_language, tr, trc
from designer.model.safe_regex import pattern_error
from designer.values import show
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.variable_kind import kind_field
from pages.widgets.editor.forms.table_tool_form import shown_columns, table_labels
from pages.widgets.shell.session import literal

_PATTERN = r"A-\d{4}"

ORDERED_TYPES = ("number", "money", "date", "time", "datetime")


def intent_fields(form: Form) -> None:
    form.lines(
        "examples", tr("What users say"), help=tr("Five varied examples are enough to understand many more.")
    )
    with form.more():
        form.text("hidden_goal", tr("What they are really after"))


def variable_fields(form: Form) -> None:
    variable = form.design.variables[form.place[-1]]
    kind_field(form)
    if variable.source or variable.type in ("choice", "list", "record"):
        _source(form)
    if variable.type in ("choice", "list") and not variable.source:
        form.lines("options", tr("Options"), kind=None)
    form.wording("prompt", tr("The question that asks for it"))
    if variable.type != "choice" and not variable.source:
        form.lines("examples", tr("Example answers"), variable.type)
    with form.more():
        form.typed("initial", tr("Starts as"), None if variable.type == "choice" else variable.type)
        if variable.type in ORDERED_TYPES:
            form.typed("min", tr("At least"), variable.type)
            form.typed("max", tr("At most"), variable.type)
        if variable.type == "text":
            _whole_message(form)
        if variable.type in ("text", "list") and variable.pattern not in TEXT_PATTERNS.values():
            pattern_field(form)
        for option in dict.fromkeys(map(show, variable.options)):
            _synonyms(form, option)
        if variable.source:
            form.wording("show", tr("How an option reads"), placeholder="{row.time}")
        form.text("formula", tr("Worked out by a formula"), placeholder="people * 2.5")
        form.flag("secret", tr("Secret: masked wherever it is shown"))
        form.flag("keep", tr("Kept for the next conversation"))
        form.flag("usual", tr("A regular is offered their usual choice"))
        form.flag("confirm_change", tr("Ask before replacing it with another value"))


def _source(form: Form) -> None:
    """Where the items on offer come from: a table's column, or the rows of a table or of a tool."""
    design, name = form.design, form.place[-1]
    variable, holders, sources = design.variables[name], row_variables(design), dict[str, str]()
    if variable.type != "choice":
        lists = (each for each in holders if design.variables[each].type == "list" and each != name)
        sources |= {each: design.label_of("variables", each) for each in lists}
    for table, label in table_labels(design).items():
        rows = field_of("tables", table)
        if variable.type == "record":
            sources[rows] = label
        else:
            sources |= {field_of(rows, c): f"{label} › {as_heading(c)}" for c in columns_in(design, table)}
    if variable.source:
        sources.setdefault(variable.source, describe(design, variable.source, current_language()))
    if not sources:
        return
    ids = by_label(
        {"": tr("It has no options") if variable.type == "record" else tr("The list below")} | sources
    )
    index = list(ids.values()).index(variable.source)
    bound = form.on_new("from", list(ids)[index], lambda draft, picked: set_source(draft, name, ids[picked]))
    st.selectbox(
        tr("Its options come from"), list(ids), index, placeholder=trc("placeholder", "Pick"), **bound
    )
    if variable.source and name in holders:
        shown_columns(form, holders[name])


def _whole_message(form: Form) -> None:
    choices = {tr("Automatic"): None, tr("Just the value"): False, tr("The whole message"): True}
    shown = next(words for words, value in choices.items() if value is form.value("whole_message"))
    st.selectbox(
        tr("From a message, it keeps"),
        list(choices),
        list(choices).index(shown),
        help=tr(
            "Automatic keeps the whole message only when the question asks for an account, such as a reason."
        ),
        placeholder=trc("placeholder", "Pick"),
        **form.bind("whole_message", lambda _, picked: choices[picked], shown=shown),
    )


def pattern_field(form: Form) -> None:
    def read(_: Draft, text: str) -> str:
        if error := pattern_error(text.strip()):
            raise InputError(tr("That pattern cannot be read: {error}.", error=error))
        return text.strip()

    about = tr(
        "A regular expression for the whole value: {example} is A, a dash and four digits.",
        example=literal(_PATTERN),
    )
    shown = form.value("pattern") or ""
    st.text_input(
        tr("Must have the form"), shown, placeholder=_PATTERN, help=about, **form.bind("pattern", read)
    )


def _synonyms(form: Form, option: str) -> None:
    known = form.value("synonyms") or {}

    def with_words(_: Draft, text: str) -> dict[str, list[str]] | None:
        words = known | {option: list(map(show, read_typed(text, "list") or []))}
        return {name: others for name, others in words.items() if others} or None

    label = tr("Other words for {option}", option=literal(option))
    st.text_input(label, ", ".join(known.get(option, [])), **form.bind("synonyms", with_words, option))
