"""Forms for the rules and the settings."""

from datetime import date
from decimal import Decimal
from functools import partial

import streamlit as st

from designer.analysis.references import references
from designer.edits import Draft, id_for
from designer.errors import InputError
from designer.expressions.date_comparisons import kind_of_rule
from designer.formats.form_values import read_rule, write_typed
from designer.i18n import tr
from designer.model.design import MAX_STEPS
from designer.values import Value
from pages.widgets.components.form import Form
from pages.widgets.components.named_parts import adder, id_field, remove_button
from pages.widgets.editor.forms.extras_forms import channel_form
from pages.widgets.editor.forms.repair_form import repair_form
from pages.widgets.shell.session import literal
from pages.widgets.shell.visitor import LANGUAGES


def rules_form(form: Form) -> None:
    rules = form.at("rules")

    def add(draft: Draft, name: str) -> None:
        draft.put(("rules", id_for(name, draft.design.rules)), Decimal(0))

    adder(rules, tr("New rule"), tr("Largest refund"), add)
    for name in form.design.rules:
        with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="bottom"):
            bound = rules.bind(name, partial(_rule_value, name))
            st.text_input(literal(name.replace("_", " ")), write_typed(rules.value(name)), **bound)
            with st.popover(tr("More")):
                id_field(rules.within(name), "rules", tr("Name"))
                remove_button(rules.within(name))


def _rule_value(name: str, draft: Draft, text: str) -> Value:
    if not text.strip():
        raise InputError(tr("A rule needs a value. To delete it, open More."))
    sources = (mention.text for mention in references(draft.document) if mention.role == "expression")
    return read_rule(text, kind_of_rule(draft.design, sources, name))


def _design_name(_: Draft, text: str) -> str:
    if not text.strip():
        raise InputError(tr("A design needs a name."))
    return text.strip()


def settings_form(form: Form) -> None:
    values, settings = form.design.settings, form.at("settings")
    st.text_input(tr("Name of the design"), form.design.name, **form.bind("name", _design_name))
    form.one_of(
        "language",
        tr("Language of the agent and its narratives"),
        {str(k): v for k, v in LANGUAGES.items()},
        "en",
    )
    settings.number(
        "max_misses", tr("Misses in a row before the agent gives up"), values.max_misses, min_value=1.0
    )
    st.checkbox(
        tr("A user who leaves can come back and go on"),
        values.resume is not None,
        **settings.bind("resume", lambda _, on: {} if on else None, shown=values.resume is not None),
    )
    if values.resume:
        resume = settings.within("resume")
        with st.container(horizontal=True, wrap=False):
            resume.number("hours", tr("Within hours"), values.resume.hours)
            resume.number("remind_after", tr("Remind after hours"), values.resume.remind_after)
        resume.wording("reminder", tr("Reminder"))
    repair_form(form)
    channel_form(form)
    with settings.fold(tr("More"), "more"):
        label = tr("Confidence needed to act on a message")
        settings.number("min_confidence", label, values.min_confidence, max_value=1.0, step=0.05)
        label = tr("Steps before it counts as a loop")
        settings.number("max_steps", label, values.max_steps, min_value=1.0, max_value=float(MAX_STEPS))
        bound = settings.bind(
            "today", lambda _, day: day and day.isoformat(), shown=date.fromisoformat(values.today)
        )
        st.date_input(
            tr("The date that conversations start on"),
            date.fromisoformat(values.today),
            date.min,
            date.max,
            format="YYYY-MM-DD",
            **bound,
        )
