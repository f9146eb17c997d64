"""The box under a chat. A message that is refused goes back into it, with the reason."""

from collections.abc import Callable

import streamlit as st

from designer.errors import InputError
from pages.widgets.shell.session import guarded, notify

_KEY = "message"

# Returns a function that sends a typed message. Unlike that function, it may read the session state.
Prepare = Callable[[str], Callable[[], object]]
# Turns that function into a callback, which may run it in the background.
Run = Callable[[Callable[[], object]], Callable[[], None]]


def message_box(hint: str, disabled: bool, prepare: Prepare, run: Run = guarded) -> None:
    """It has no `max_chars`, with which Streamlit ignores a longer paste and says nothing."""
    refused: list[tuple[str, str]] = st.session_state.setdefault("refused-messages", [])

    def submitted() -> None:
        text = st.session_state[_KEY]
        send = prepare(text)

        def attempt() -> object:
            try:
                return send()
            except InputError as error:
                refused.append((text, str(error)))
                return None

        run(attempt)()

    if back := refused[:]:
        st.session_state[_KEY] = "\n".join(text for text, _ in back)
        for _, reason in back:
            notify(reason)
    # The key stays the same from turn to turn, so that the cursor stays in the box.
    st.chat_input(hint, key=_KEY, disabled=disabled, on_submit=submitted)
    del refused[: len(back)]
