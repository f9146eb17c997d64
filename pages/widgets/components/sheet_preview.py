"""What the previews of sheets share: a picker for each sheet, what is left out, and a template."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from designer.i18n import current_language, speaking, tr
from designer.importers.result import Choices, Header
from pages.widgets.components.column_picker import column_picker
from pages.widgets.components.feed import Item, feed
from pages.widgets.shell.session import literal

_MOST_LISTED = 200


def pick_columns(
    key: str, headers: Sequence[Header], choices: Choices, below: Callable[[int], object] | None = None
) -> Choices | None:
    """Gives the new choices once a person has changed a column. `below` draws under each sheet's picker."""
    changed = None
    places = st.tabs([literal(each.sheet) for each in headers]) if len(headers) > 1 else [st.container()]
    for number, (place, header) in enumerate(zip(places, headers, strict=False)):
        with place, st.container(gap="xsmall"):
            roles = column_picker(f"{key}-{number}", header)
            if below:
                below(number)
        if roles not in (None, choices.columns.get(header.sheet)):
            changed = replace(choices, columns={**choices.columns, header.sheet: roles})
    return changed


def left_out_list(key: str, lines: Sequence[str], heading: str = "") -> None:
    items = [
        Item(heading or tr("Not carried over: {count}", count=len(lines)), "heading"),
        *(Item(line, lead="•") for line in lines[:_MOST_LISTED]),
    ]
    if len(lines) > _MOST_LISTED:
        items.append(Item(tr("… and {count} more", count=len(lines) - _MOST_LISTED), "quiet"))
    feed(key, "facts", items if lines else [Item(tr("Everything was carried over."), "quiet")])


def template_button(name: str, write: Callable[[], bytes]) -> None:
    language = current_language()

    def content() -> bytes:
        with speaking(language):  # it is written in another thread, on a click
            return write()

    st.download_button(
        tr("A sheet to fill in"),
        content,
        f"{name}.xlsx",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )
