"""Fields deep inside a scenario or a persona, and rows of them that can be added and removed."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import streamlit as st

from designer.edits import Draft
from designer.expressions.describe import describe
from designer.formats.form_values import read_typed, write_typed
from designer.i18n import current_language, tr, trc
from designer.model.data import type_of
from designer.values import Value
from pages.widgets.components.form import Form, by_label
from pages.widgets.components.optional_entries import OptionalEntries
from pages.widgets.editor.forms.condition_fields import Subject, stored_subjects
from pages.widgets.shell.session import literal

UNLABELLED: dict[str, Any] = {"label_visibility": "collapsed"}
# A section and an id.
_PART_DEPTH = 2


def inner_form(form: Form, *place: str) -> Form:
    """A form whose parent mappings, such as `expect`, come with the first field and go with the last."""
    # An empty meaning is a message that is not understood, and an empty override a skip.
    holders = OptionalEntries(place[:_PART_DEPTH], kept=("user", "override"))
    return Form(form.design_id, form.design, form.document, form.findings, place, holders)


def row() -> Any:
    return st.container(horizontal=True, wrap=False, gap="xsmall", vertical_alignment="bottom")


def small_button(label: str, key: str, on_click: Callable[[], None], **options: Any) -> None:
    st.button(label, key=key, type="tertiary", size="small", on_click=on_click, **options)


def pick(
    form: Form,
    field: str,
    label: str,
    labels: Mapping[str, str],
    current: str | None,
    stored: Callable[[str], Value],
    widget: str = "",
    **options: Any,
) -> None:
    """A drop-down. `stored` turns the picked id into the field's value."""
    ids = by_label(labels, also=[] if current is None else [current])

    def chosen(_: Draft, picked: str | None) -> Value:
        name = None if picked is None else ids.get(picked, picked)
        return form.value(field) if name is None or name == current else stored(name)

    index = None if current is None else list(ids.values()).index(current)
    options.setdefault("placeholder", trc("placeholder", "Pick"))
    st.selectbox(label, list(ids), index, **form.bind(field, chosen, widget), **options)


def entries(
    form: Form, field: str, labels: Mapping[str, str], adding: str, fresh: Callable[[str], Value]
) -> Iterator[str]:
    """Gives each name in a mapping, inside a row for its fields. Under them, another name can be added."""
    held: dict[str, Value] = form.value(field) or {}
    for name in held:
        with row():
            yield name
            rest = {other: value for other, value in held.items() if other != name}
            small_button(
                tr("Remove"), form.key(f"{field}-remove-{name}"), form.saving(field, _giving(rest or None))
            )
    if free := {name: label for name, label in labels.items() if name not in held}:
        pick(
            form,
            field,
            adding,
            free,
            None,
            lambda n: held | {n: fresh(n)},
            "add",
            placeholder=adding,
            **UNLABELLED,
        )


def replacing(form: Form, field: str, items: list[Value], place: int, *new: Value) -> Callable[[], None]:
    """A callback that puts any number of items in the place of one in a list."""
    return form.saving(field, _giving([*items[:place], *new, *items[place + 1 :]]))


def _giving(value: Value) -> Callable[[Draft], Value]:
    return lambda _: value


def values(
    form: Form, field: str, adding: str, only: frozenset[str] | None = None, read: bool = False
) -> None:
    """Variables with a value each. Those that are only `read` may be formulas."""
    design, held = form.design, form.value(field) or {}
    known = stored_subjects(design)
    labels = {
        name: subject.label
        for name, subject in known.items()
        if (variable := design.variables.get(name.partition(".")[0]))
        and (read or not variable.formula)
        and (only is None or name in only)
    }
    for name in entries(form, field, labels, adding, lambda _: None):
        subject = known.get(name) or Subject(describe(design, name, current_language()))
        with st.container(gap="xsmall"):
            value_field(form, field, subject, held[name], _with(held, name), name)


def _with(held: dict[str, Value], name: str) -> Callable[[Value], Value]:
    return lambda value: held | {name: value}


def value_field(
    form: Form,
    field: str,
    subject: Subject,
    value: Value,
    stored: Callable[[Value], Value],
    widget: str,
    labelled: bool = True,
) -> None:
    """A record gets a field for each of its parts."""
    label, look = literal(subject.label), {} if labelled else UNLABELLED
    if isinstance(value, dict) and value:
        for name, part in value.items():
            inner = Subject(f"{subject.label}: {name}", "text" if isinstance(part, str) else type_of(part))
            value_field(form, field, inner, part, _then(_with(value, name), stored), f"{widget}.{name}")
    elif options := (True, False) if subject.type == "boolean" else subject.options:
        known = {write_typed(option): option for option in (*options, value) if option is not None}
        pick(
            form,
            field,
            label,
            {text: text for text in known},
            None if value is None else write_typed(value),
            lambda text: stored(known[text] if text in known else read_typed(text)),
            f"value-{widget}",
            placeholder=trc("value", "Nothing"),
            accept_new_options=True,
            **look,
        )
    else:
        bound = form.bind(field, lambda _, text: stored(read_typed(text, subject.type)), f"value-{widget}")
        st.text_input(
            label, _as_typed(value, subject.type), placeholder=trc("value", "Nothing"), **bound, **look
        )


def _then(first: Callable[[Value], Value], second: Callable[[Value], Value]) -> Callable[[Value], Value]:
    return lambda value: second(first(value))


def _as_typed(value: Value, kind: str | None) -> str:
    """A list shows with commas where that reads back as the same list."""
    if kind == "list" and isinstance(value, list) and not any(isinstance(v, list | dict) for v in value):
        plain = ", ".join(map(write_typed, value))
        if not any(bracket in plain for bracket in "[{") and read_typed(plain, kind) == value:
            return plain
    return write_typed(value)
