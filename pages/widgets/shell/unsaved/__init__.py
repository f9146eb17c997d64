"""Form text and numbers that are not saved yet. The browser holds each until the server acknowledges it.

Streamlit forgets a field's text when the field is drawn anew, the page is reloaded or the server restarts.
What never arrived is sent again, and what lost a clash stays on the page until it is used or discarded.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from designer.edits import ClashError
from designer.errors import InputError
from designer.i18n import sentences, tr
from pages.widgets.shell.mount import component
from pages.widgets.shell.session import guarded, literal, notify

# Stores what a widget holds, unless others have changed that place since the given version.
Save = Callable[[Any, int | None], None]

_MOUNT = component(__file__, ["unsaved"])
_RECEIPTS_KEPT = 20


@dataclass
class _Waiting:
    """A typed value that could not be saved yet, and why."""

    value: str | float
    # The design's version when the typing began.
    saw: int
    reason: str
    clashed: bool = False
    tried: bool = False


@dataclass
class _UnsavedValues:
    """One tab's unsaved values, by field name. Unlike a widget's key, a name outlasts its value."""

    on_the_page: dict[str, Save] = field(default_factory=dict)
    waiting: dict[str, _Waiting] = field(default_factory=dict)
    # The values that have been dealt with, which the browser can forget.
    receipts: dict[str, str | float] = field(default_factory=dict)

    def acknowledge(self, name: str, value: str | float) -> None:
        self.waiting.pop(name, None)
        others = [pair for pair in self.receipts.items() if pair[0] != name]
        self.receipts = dict([*others[-_RECEIPTS_KEPT:], (name, value)])


def _unsaved_values(design_id: str) -> _UnsavedValues:
    unsaved: _UnsavedValues = st.session_state.setdefault(f"unsaved-{design_id}", _UnsavedValues())
    return unsaved


def hold_typed_text(design_id: str, version: int) -> None:
    """Call it before a page's fields are drawn, and `show_unsaved_text` after them."""
    unsaved = _unsaved_values(design_id)
    unsaved.on_the_page = {}

    def sent_again() -> None:
        for name, typed in (st.session_state["unsaved-text"].get("again") or {}).items():
            reason = tr("“{field}” is not saved yet. Open that field again to save it.", field=typed["label"])
            known = unsaved.waiting.get(name)
            value = float(typed["text"]) if typed["isNumber"] else typed["text"]
            if value not in (unsaved.receipts.get(name), known and known.value):
                unsaved.waiting[name] = _Waiting(value, typed["saw"], reason)

    waiting = {name: each.value for name, each in unsaved.waiting.items()}
    data = {"design": design_id, "version": version, "receipts": unsaved.receipts, "waiting": waiting}
    _MOUNT(key="unsaved-text", data=data, on_again_change=sent_again)


def on_change(
    design_id: str, name: str, key: str, shown: object, save: Save, saw: int | None
) -> Callable[[], None]:
    """The callback of the widget with that key. `name` ends the key, which is how the browser knows it."""
    unsaved = _unsaved_values(design_id)
    unsaved.on_the_page[name] = save

    def changed() -> None:
        held = st.session_state[key]
        # Right after a redraw, Streamlit can report a widget as changed that nobody touched.
        if held == shown:
            return
        if not isinstance(held, str | float) or saw is None:
            save(held, saw)
            return
        try:
            save(held, saw)
        except ClashError as clash:
            # It is tried again once the field is redrawn, as the clash may be with this tab's last edit.
            unsaved.waiting[name] = _Waiting(held, saw, str(clash), clashed=True)
            return
        except InputError as error:
            notify(str(error))  # the text is still in its field
        unsaved.acknowledge(name, held)

    return guarded(changed)


def show_unsaved_text(design_id: str) -> None:
    unsaved = _unsaved_values(design_id)
    untried = [
        name for name, each in unsaved.waiting.items() if not each.tried and name in unsaved.on_the_page
    ]
    if untried:
        # One in a run, because a save outdates what the other fields know of the design.
        _try_saving(unsaved, untried[0], unsaved.waiting[untried[0]].saw)
        st.rerun()
    if unsaved.waiting:
        with st.container(key="unsaved", gap="xsmall"):
            for name, each in list(unsaved.waiting.items()):
                _use_or_discard(unsaved, name, each)


def _try_saving(unsaved: _UnsavedValues, name: str, saw: int | None) -> None:
    if waiting := unsaved.waiting.get(name):
        waiting.tried = True
        try:
            unsaved.on_the_page[name](waiting.value, saw)
        except InputError as error:
            # The first clash says more: what the other person put there.
            if not (waiting.clashed and isinstance(error, ClashError)):
                waiting.reason = str(error)
        else:
            unsaved.acknowledge(name, waiting.value)


def _use_or_discard(unsaved: _UnsavedValues, name: str, waiting: _Waiting) -> None:
    st.markdown(literal(sentences(waiting.reason, tr("Your text:"))))
    text = waiting.value if isinstance(waiting.value, str) else f"{waiting.value:.12g}"
    st.code(text, language=None, wrap_lines=True)
    with st.container(horizontal=True, gap="xsmall"):
        if name in unsaved.on_the_page:
            use = guarded(partial(_try_saving, unsaved, name, None))
            st.button(tr("Use mine"), key=f"use-{name}", type="primary", size="small", on_click=use)
        discard = partial(unsaved.acknowledge, name, waiting.value)
        st.button(tr("Discard"), key=f"discard-{name}", size="small", on_click=discard)
