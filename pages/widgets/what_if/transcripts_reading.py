"""What in a file of transcripts was taken for what, and the fields that change it."""

from dataclasses import replace

import streamlit as st

from designer.i18n import commas, tr, trc
from pages.widgets.components.form import Form
from pages.widgets.components.sheet_preview import pick_columns
from pages.widgets.shell.session import literal, workspace
from simulator.workspace.transcripts import FIRST_SPEAKER, Upload

_MOST_SPEAKERS, _MOST_NAMED = 200, 3


def reading_of(form: Form, upload: Upload) -> None:
    """The fields are folded away unless the file leaves a question."""
    if upload.question:
        st.info(literal(upload.question))
    else:
        st.caption(literal(_in_words(upload)))
    # A fold that was opened to answer a question stays open.
    key = f"reading-{hash(upload.content)}"
    with form.fold(tr("Which column is what"), key, ":material/view_column:", expanded=bool(upload.question)):
        _fields(form, upload, key)


def _name(speaker: str) -> str:
    return tr("Whoever speaks first") if speaker == FIRST_SPEAKER else speaker


def _in_words(upload: Upload) -> str:
    reading = upload.transcripts.reading
    taken = [
        (tr(header.roles[column.role]), f"“{column.heading}”")
        for header in reading.headers
        for column in header.columns
        if column.role
    ]
    if names := [f"“{_name(each)}”" for each in reading.customers]:
        taken.append((tr("Customer"), commas(names[:_MOST_NAMED]) + "…" * (len(names) > _MOST_NAMED)))
    return " · ".join(
        tr("{label}: {value}", label=label, value=value) for label, value in dict.fromkeys(taken)
    )


def _fields(form: Form, upload: Upload, key: str) -> None:
    reading, choices = upload.transcripts.reading, upload.choices
    if sheets := pick_columns(key, reading.headers, choices.sheets):
        choices = replace(choices, sheets=sheets, customers=None)
    if reading.speakers:
        options = list(dict.fromkeys([*reading.speakers[:_MOST_SPEAKERS], *reading.customers, FIRST_SPEAKER]))
        customers = st.multiselect(
            tr("Who is the customer?"),
            options,
            reading.customers,
            _name,
            key=f"{key}-{hash((*options, *reading.customers))}",
            placeholder=trc("placeholder", "Pick"),
        )
        if set(customers) != set(reading.customers):
            choices = replace(choices, customers=frozenset(customers))
    if not reading.names_conversations:
        label = tr("Each row is a conversation of its own")
        one_to_a_row = st.checkbox(label, choices.one_to_a_row, f"{key}-rows-{choices.one_to_a_row}")
        choices = replace(choices, one_to_a_row=one_to_a_row)
    if choices != upload.choices:
        workspace().transcripts.read_again(form.design_id, form.design, upload, choices)
        st.rerun()
