"""A drop-down that picks which of several entries a form shows, in place of a fold for each."""

import zlib
from collections.abc import Mapping

import streamlit as st

from designer.i18n import trc
from designer.values import to_json
from pages.widgets.components.form import Form, by_label


def show_entry(form: Form, group: str, entry: str) -> None:
    st.session_state[form.key(f"shown-{group}")] = entry


def picked_entry(form: Form, group: str, label: str, labels: Mapping[str, str]) -> str:
    """The id of the entry to show: at first, the first. `labels` must not be empty."""
    ids, wanted = by_label(labels), str(st.session_state.get(form.key(f"shown-{group}"), ""))
    entry = wanted if wanted in labels else next(iter(labels))
    key = form.key(f"pick-{group}-{zlib.crc32(to_json([entry, ids]).encode())}")

    def picked() -> None:
        if (new := ids.get(st.session_state.get(key, ""), entry)) != entry:
            show_entry(form, group, new)

    index = list(ids.values()).index(entry)
    st.selectbox(label, list(ids), index, key=key, on_change=picked, placeholder=trc("placeholder", "Pick"))
    return entry
