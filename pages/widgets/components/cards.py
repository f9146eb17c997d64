"""What findings, gaps, questions and pitfalls share: a pane, a badge, and a list with a folded tail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from designer.i18n import tr
from pages.widgets.components.form import Form

T = TypeVar("T")

_MOST_LISTED = 40
_STYLE = (Path(__file__).parent / "cards.css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Badge:
    colour: str
    icon: str
    # Marked with `tr_noop`, and translated where it is shown.
    words: str

    @property
    def markdown(self) -> str:
        return f":{self.colour}-badge[:material/{self.icon}: {tr(self.words)}]"


def scrolling_pane() -> DeltaGenerator:
    st.html(f"<style>{_STYLE}</style>")
    return st.container(gap="xsmall", key="reviewed")


def folded_cards(form: Form, name: str, rest: Sequence[T], card: Callable[[T], None]) -> None:
    if rest and (fold := form.fold(tr("{count} more", count=len(rest)), name)).open:
        with fold, st.container(gap="xsmall"):
            for each in rest[:_MOST_LISTED]:
                card(each)
            if len(rest) > _MOST_LISTED:
                st.caption(tr("{count} more will show as these are settled.", count=len(rest) - _MOST_LISTED))
