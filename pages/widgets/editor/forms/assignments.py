"""The form for a `set`: which variable gets which value."""

from decimal import Decimal

import streamlit as st

from designer.edits import Draft
from designer.expressions import formula_in
from designer.expressions.describe import describe
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import current_language, tr, trc
from designer.values import Value
from pages.widgets.components.form import Form, by_label
from pages.widgets.editor.forms.condition_fields import Subject, stored_subjects
from pages.widgets.shell.session import literal


def assignments(form: Form, label: str) -> None:
    entries: dict[str, Value] = form.value("set") or {}
    known = stored_subjects(form.design)
    st.markdown(f"**{label}**")
    for place, target in enumerate(entries):
        with st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="bottom"):
            _value_picker(form, entries, target, known, place)
            _remove_button(form, entries, target, place)
    formulas = {name for name, variable in form.design.variables.items() if variable.formula}
    free = [text for text in known if text not in {*entries, *formulas} and not text.startswith("rules")]
    ids = by_label({text: known[text].label for text in free})

    def added(draft: Draft, picked: str) -> dict[str, Value]:
        is_field = picked.partition(".")[0] in form.design.variables
        target = ids.get(picked) or (picked if is_field else draft.find_or_add("variables", picked))
        return entries | {target: entries.get(target)}

    st.selectbox(
        tr("{label}: add a variable", label=label),
        list(ids),
        None,
        placeholder=tr("Pick a variable, or type a new name"),
        accept_new_options=True,
        label_visibility="collapsed",
        **form.bind("set", added, "add", shown=None),
    )


def _remove_button(form: Form, entries: dict[str, Value], target: str, place: int) -> None:
    remove = form.saving("set", lambda _: {name: entries[name] for name in entries if name != target} or None)
    st.button(tr("Remove"), key=form.key(f"unset{place}"), type="tertiary", on_click=remove)


def _value_picker(
    form: Form, entries: dict[str, Value], target: str, known: dict[str, Subject], place: int
) -> None:
    subject = known.get(target, Subject(describe(form.design, target, current_language())))
    untyped = form.part("variables", target).value("type") is None
    choices: dict[str, Value] = {trc("a value", "Nothing"): None}
    one_more = f"= {target} + 1"
    if untyped or subject.type in ("number", "money"):
        choices[tr("One more than before")] = one_more
    if subject.type in ("text", None):
        choices[tr("What the user just said")] = "= message"
    listed = (True, False) if subject.type == "boolean" else subject.options
    choices |= {subject.words_for(option): option for option in listed}
    choices |= {
        tr("Same as {other}", other=s.label): f"= {text}"
        for text, s in known.items()
        if s.type == subject.type and text != target
    }
    shown = next(
        (text for text, value in choices.items() if value == entries[target]), write_typed(entries[target])
    )
    choices.setdefault(shown, entries[target])

    def chosen(draft: Draft, picked: str | None) -> dict[str, Value]:
        if picked is None or picked in choices:
            value = choices.get(picked or "")
        else:
            value = (
                picked
                if formula_in(picked) is not None
                else read_typed(picked, None if untyped else subject.type)
            )
        counter = draft.get(("variables", target))
        if value == one_more and counter is not None:
            # Adding 1 to null gives null, so a counter needs an initial value.
            counter.setdefault("initial", Decimal(0))
        draft.assume_type(target, value)
        return entries | {target: value}

    label = tr("{variable} becomes", variable=literal(subject.label))
    st.selectbox(
        label,
        list(choices),
        list(choices).index(shown),
        placeholder=tr("Pick, or type a value"),
        accept_new_options=True,
        **form.bind("set", chosen, f"value{place}", shown),
    )
