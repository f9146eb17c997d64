"""What findings, gaps, questions and pitfalls share: a badge, and a list whose tail is folded away."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import streamlit as st

from designer.translation import tr
from pages.widgets.forms.form import Form

T = TypeVar("T")

_MOST_LISTED = 40


@dataclass(frozen=True)
class Badge:
    colour: str
    icon: str
    # Marked with `later`.
    words: str

    @property
    def markdown(self) -> str:
        return f":{self.colour}-badge[:material/{self.icon}: {tr(self.words)}]"


def folded_cards(form: Form, name: str, rest: Sequence[T], card: Callable[[T], None]) -> None:
    if rest and (fold := form.fold(tr("{count} more", count=len(rest)), name)).open:
        with fold, st.container(gap="xsmall"):
            for each in rest[:_MOST_LISTED]:
                card(each)
            if len(rest) > _MOST_LISTED:
                st.caption(tr("{count} more will show as these are settled.", count=len(rest) - _MOST_LISTED))
