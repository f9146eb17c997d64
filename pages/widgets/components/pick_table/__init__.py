"""A table of literal texts in which a click picks a row."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

import streamlit as st

from pages.widgets.shell.mount import component
from pages.widgets.shell.session import guarded

_MOUNT = component(__file__, ["pick_table"])


@dataclass(frozen=True)
class Cell:
    text: str
    # A quieter line under the text.
    detail: str = ""
    warns: bool = False


def pick_table(
    key: str,
    headings: Sequence[str],
    rows: dict[str, list[Cell]],
    current: str,
    on_pick: Callable[[str], object],
) -> None:
    """`rows` are by the value that a click sends."""

    def picked() -> None:
        if value := st.session_state.get(key, {}).get("picked"):
            on_pick(value)

    listed = [[value, list(map(asdict, cells))] for value, cells in rows.items()]
    data = {"headings": list(headings), "rows": listed, "current": current}
    _MOUNT(key=key, data=data, on_picked_change=guarded(picked))
