"""A list of texts that are shown exactly as written, some of which can be clicked."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

import streamlit as st

from pages.widgets.shell.mount import component
from pages.widgets.shell.session import guarded

_MOUNT = component(__file__, ["feed"])


@dataclass(frozen=True)
class Action:
    text: str
    value: str
    title: str = ""
    # A thumb that is drawn in place of the text, and whether it is pressed.
    icon: str = ""
    on: bool = False
    # Makes it a pencil, which opens this wording in the item's place with the title under it.
    # What is saved is sent appended to the value.
    wording: str | None = None


@dataclass(frozen=True)
class Item:
    text: str
    look: str = ""
    # Bold words before the text.
    lead: str = ""
    # The value that a click on the text sends. Without one, the text cannot be clicked.
    value: str = ""
    actions: tuple[Action, ...] = ()
    title: str = ""
    # A drop-down, whose first entry is its prompt.
    choices: tuple[Action, ...] = ()
    # Items that show when this one is unfolded.
    folded: tuple["Item", ...] = ()
    # Buttons that are only drawn, under the text.
    tags: tuple[str, ...] = ()
    # Makes the text editable, with this prompt. What is typed is sent appended to the action's value.
    field: Action | None = None
    # Drawn in place of the text. Its first row is the headings.
    table: tuple[tuple[str, ...], ...] = ()


def feed(
    key: str,
    look: Literal["chat", "timeline", "chips", "story", "facts", "menu"],
    items: Sequence[Item],
    on_pick: Callable[[str], object] | None = None,
    latest: str = "",
) -> None:
    """A chat scrolls to its end when `latest` changes."""

    def picked() -> None:
        # A click can arrive after the page that drew the feed has been left.
        if on_pick and (value := st.session_state.get(key, {}).get("picked")):
            on_pick(value)

    data = {"look": look, "items": list(map(asdict, items)), "latest": latest}
    _MOUNT(key=key, data=data, on_picked_change=guarded(picked))
