"""How a scenario is set up: what its tools give, and the values that it starts with."""

import streamlit as st

from designer.i18n import commas, tr, trc
from designer.model import Design
from designer.values import Document, Value
from pages.widgets.components.form import Form
from pages.widgets.shell.session import literal
from pages.widgets.what_if.nested_fields import entries, replacing, row, small_button, values
from pages.widgets.what_if.scenario_extras_form import setting_fields


def set_up_form(form: Form) -> None:
    design, given, force = form.design, form.value("given") or {}, form.value("force") or {}
    names = [
        *(design.label_of("capabilities", n) for n in force),
        *(design.label_of("variables", n) for n in given),
    ]
    title = tr("Tool outcomes and starting values")
    fold = form.fold(tr("{title}: {names}", title=title, names=commas(names)) if names else title, "set-up")
    if not fold.open:
        return

    def first_attempt(tool: str) -> list[Value]:
        return [{"outcome": next(iter(_outcomes(design, tool)))}]

    with fold, st.container(gap="xsmall"):
        st.caption(tr("A tool that is not fixed here gives its likeliest outcome."))
        for tool in entries(
            form, "force", form.labels("capabilities"), tr("Fix a tool's outcome"), first_attempt
        ):
            with st.container(border=True, gap="xsmall"):
                _attempts(form.within("force"), tool)
        values(form, "given", tr("Add a starting value"))
        setting_fields(form)


def _outcomes(design: Design, tool: str) -> dict[str, str]:
    outcomes = design.capabilities[tool].outcomes if tool in design.capabilities else {}
    labels = {name: outcome.label or design.event_label(name) for name, outcome in outcomes.items()}
    return labels or {"ok": design.event_label("ok")}


def _attempts(force: Form, tool: str) -> None:
    attempts: list[Document] = force.value(tool) or []
    label = literal(force.design.label_of("capabilities", tool))
    for place, attempt in enumerate(attempts):
        inner = force.within(tool, str(place))
        with row():
            title = tr("{tool}, attempt {number}", tool=label, number=place + 1)
            inner.one_of("outcome", title, _outcomes(force.design, tool))
            with_values = st.toggle(
                trc("of a tool", "Values"), bool(attempt.get("set")), key=inner.key("values")
            )
            small_button(
                tr("Repeat"), inner.key("repeat"), replacing(force, tool, attempts, place, attempt, attempt)
            )
            if len(attempts) > 1:
                small_button(
                    trc("take away", "Drop"), inner.key("drop"), replacing(force, tool, attempts, place)
                )
        if with_values:
            values(inner, "set", tr("Add a value that it returns"))
