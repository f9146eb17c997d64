"""Headlines, tables and CSV downloads. Tables are escaped HTML, so that they can be large and wrap."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from designer.analysis.labels import duration, percent
from designer.i18n import current_language, tr
from simulator.batches.tables import as_csv

_STYLE = (Path(__file__).parent / "what_if.css").read_text(encoding="utf-8")


def add_style() -> None:
    st.html(f"<style>{_STYLE}</style>")


def span(low: float, high: float) -> str:
    return f"{percent(low).rstrip('%')}–{percent(high)}"


def time_words(seconds: Decimal | float) -> str:
    return duration(Decimal(str(seconds)), current_language())


def headline(strong: str, rest: str) -> None:
    st.html(f'<p class="headline"><strong>{escape(strong)}</strong> {escape(rest)}</p>')


def table(
    frame: pd.DataFrame,
    heading: str,
    columns: Mapping[str, Callable[[Any], str]],
    bar: tuple[str, str] | None = None,
) -> None:
    """The first column of the frame under `heading`, and then `columns`, each worked out from a row.

    `bar` names a column that is shown, and the frame's column that says how far to fill it.
    """

    def cell(title: str, row: Any) -> str:
        filled = f' class="bar" style="--share: {row[bar[1]]:.1%}"' if bar and bar[0] == title else ""
        return f"<td{filled}>{escape(columns[title](row))}</td>"

    if frame.empty:
        return
    first = frame.columns[0]
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in (heading, *columns))  # not shown
    rows = "".join(
        f"<tr><td>{escape(row[first])}</td>{''.join(cell(title, row) for title in columns)}</tr>"
        for row in frame.to_dict("records")
    )
    st.html(
        f'<table class="figures"><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table>'
    )  # not shown


def switch(label: str, names: list[str], key: str) -> str:
    """A switch between a few views, whose names are marked with `tr_noop`."""
    return st.segmented_control(
        label,
        names,
        default=names[0],
        required=True,
        format_func=tr,
        key=key,
        label_visibility="collapsed",
        size="small",
    )


def download(frame: pd.DataFrame, name: str, label: str = "CSV") -> None:
    st.download_button(
        label,
        as_csv(frame),
        f"{name}.csv",
        "text/csv",
        key=f"csv-{name}",
        icon=":material/download:",
        type="tertiary",
        size="small",
        on_click="ignore",
    )
