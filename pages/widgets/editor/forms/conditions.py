"""A condition built from drop-downs, with an expression box for those who want it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from designer.edits import Draft
from designer.expressions import formula_in, literal
from designer.expressions.clauses import LONE_TESTS, Clause, Condition, Joiner, split_condition, split_denial
from designer.expressions.date_comparisons import with_dates_read
from designer.expressions.dates import EXAMPLES, evident_kind
from designer.expressions.describe import describe
from designer.formats.form_values import read_typed
from designer.i18n import current_language, tr, trc
from designer.model import validate
from pages.widgets.components.form import Form, by_label
from pages.widgets.editor.forms.condition_fields import Subject, subjects

_NOT_IN = "not in"  # not shown


def _tests(kind: str | None) -> dict[str, str]:
    """What can be asked about a value of this type."""
    in_time = kind in EXAMPLES
    return {
        "true": trc("a value", "yes"),
        "false": trc("a value", "no"),
        "==": trc("a test", "is"),
        "!=": trc("a test", "is not"),
        ">": trc("a test", "is after") if in_time else trc("a test", "is more than"),
        ">=": trc("a test", "is not before") if in_time else trc("a test", "is at least"),
        "<": trc("a test", "is before") if in_time else trc("a test", "is less than"),
        "<=": trc("a test", "is not after") if in_time else trc("a test", "is at most"),
        "in": trc("a test", "is among"),
        _NOT_IN: trc("a test", "is not among"),
        "set": trc("a test", "is known"),
        "unset": trc("a test", "is not known"),
    }


def condition(
    form: Form, field: str, label: str, opposite: str = "", also: dict[str, Subject] | None = None
) -> None:
    """With an `opposite` label, the builder edits the negation, unless the source is not written as one."""
    source = form.value(field) or ""
    parts = split_condition(source)
    denied = split_denial(source) if opposite else None
    as_typed = st.session_state.get(form.key(f"{field}-as-expression"))
    if denied and not as_typed:
        parts, label = denied, opposite
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.markdown(f"**{label}**", width="content")
        as_expression = st.toggle(
            tr("Expression"), key=form.key(f"{field}-as-expression"), disabled=parts is None
        )
    if parts is None or as_expression:
        st.text_input(
            tr("{label}: expression", label=label),
            source,
            label_visibility="collapsed",
            placeholder="amount > rules.limit",
            **form.bind(field, lambda draft, text: with_dates_read(draft.design, text.strip())),
        )
    else:
        _Builder(form, field, label, parts, (also or {}) | subjects(form.design)).draw()


@dataclass(frozen=True)
class _Builder:
    form: Form
    field: str
    label: str
    condition: Condition
    known: dict[str, Subject]

    def draw(self) -> None:
        form, clauses = self.form, self.condition.clauses
        if len(clauses) > 1:
            joiners: dict[str, Joiner] = {tr("All of these"): "and", tr("Any of these"): "or"}
            bound = form.bind(
                self.field, lambda _, how: str(replace(self.condition, joiner=joiners[how])), "joiner"
            )
            index = int(self.condition.joiner == "or")
            st.radio(
                tr("How they combine"),
                list(joiners),
                index,
                horizontal=True,
                label_visibility="collapsed",
                **bound,
            )
        for place, clause in enumerate(clauses):
            with st.container(border=True, gap="xsmall"):
                self._row(place, clause)
        self._subject_picker(len(clauses), None)

    def _with(self, place: int, clause: Clause | None) -> str:
        clauses = self.condition.clauses
        return str(
            replace(
                self.condition, clauses=(*clauses[:place], *filter(None, [clause]), *clauses[place + 1 :])
            )
        )

    def _bind(
        self, place: int, widget: str, shown: str | None, clause: Callable[[Draft, str], Clause]
    ) -> dict[str, Any]:
        bound = self.form.bind(
            self.field,
            lambda draft, picked: self._with(place, clause(draft, picked) if picked else None),
            f"{widget}{place}",
            shown,
        )
        return bound | {"label_visibility": "collapsed"}

    def _subject(self, text: str) -> Subject:
        return self.known.get(text) or Subject(describe(self.form.design, text, current_language()))

    def _subject_picker(self, place: int, current: str | None) -> None:
        listed = [*self.known, *([current] if current else [])]
        ids = by_label({text: self._subject(text).label for text in listed})

        def first_clause(draft: Draft, picked: str) -> Clause:
            text = ids.get(picked) or draft.find_or_add("variables", picked)
            subject = self._subject(text)
            if subject.options:
                return Clause(text, "==", literal(subject.options[0]))
            if subject.type in ("number", "money"):
                return Clause(text, ">", "0")
            return Clause(text, "true" if subject.type == "boolean" else "set")

        st.selectbox(
            tr("{label}: about", label=self.label)
            if current
            else tr("{label}: add a condition", label=self.label),
            list(ids),
            list(ids.values()).index(current) if current else None,
            placeholder=tr("Add a condition about…"),
            accept_new_options=True,
            **self._bind(
                place,
                "subject",
                {text: label for label, text in ids.items()}.get(current or ""),
                first_clause,
            ),
        )

    def _row(self, place: int, clause: Clause) -> None:
        subject = self._subject(clause.subject)
        with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="center"):
            self._subject_picker(place, clause.subject)
            remove = self.form.saving(self.field, lambda _: self._with(place, None))
            st.button(
                tr("Remove"),
                key=self.form.key(f"{self.field}-remove{place}"),
                type="tertiary",
                on_click=remove,
            )
        yes_or_no, words = subject.type == "boolean", _tests(subject.type)
        tests = [t for t in words if t == clause.test or (t in ("true", "false")) == yes_or_no]
        blank = "0" if subject.type in ("number", "money") else "''"
        with st.container(horizontal=True, wrap=False, gap="xsmall"):
            bound = self._bind(
                place,
                "test",
                clause.test,
                lambda _, test: Clause(clause.subject, test, clause.operand or blank),
            )
            label = tr("{label}: test", label=self.label)
            st.selectbox(
                label,
                tests,
                tests.index(clause.test),
                words.__getitem__,
                placeholder=trc("placeholder", "Pick"),
                **bound,
            )
            if clause.test not in LONE_TESTS:
                self._operand(place, clause, subject)

    def _operand(self, place: int, clause: Clause, subject: Subject) -> None:
        alike = {"money": "number"}
        comparable = {
            text: other.label
            for text, other in self.known.items()
            if alike.get(other.type or "", other.type) == alike.get(subject.type or "", subject.type)
            and text != clause.subject
            and "(" not in text
        }
        labels = {literal(option): subject.words_for(option) for option in subject.options} | comparable
        ids = by_label(
            {clause.operand: describe(self.form.design, clause.operand, current_language())} | labels
        )

        def compared(draft: Draft, picked: str) -> Clause:
            if operand := ids.get(picked) or formula_in(picked):
                return replace(clause, operand=operand)
            declared = "type" in (draft.get(("variables", clause.subject)) or ["type"])
            kind = "list" if clause.test in ("in", _NOT_IN) else subject.type if declared else None
            value = picked.strip() if kind in EXAMPLES else read_typed(picked, kind)
            first = value[0] if isinstance(value, list) and value else value
            draft.assume_type(clause.subject, first)
            if not declared and (in_time := evident_kind(first)):
                draft.put(("variables", clause.subject, "type"), in_time)
            typed = replace(clause, operand=literal(value))
            read = split_condition(with_dates_read(validate(draft.document), str(typed)))
            return read.clauses[0] if read else typed

        st.selectbox(
            tr("{label}: value", label=self.label),
            list(ids),
            placeholder=tr("Pick, or type a value"),
            accept_new_options=True,
            **self._bind(place, "operand", next(iter(ids)), compared),
        )
