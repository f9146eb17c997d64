"""One browser tab's session: its workspace, and the notices that wait to be shown as toasts."""

import logging
import re
from collections.abc import Callable
from typing import NoReturn, ParamSpec

import streamlit as st

from designer.errors import InputError
from designer.i18n import tr
from pages.widgets.shell.visitor import visitor
from simulator.workspace import Workspace

P = ParamSpec("P")

_WORD_JOINER = "\u2060"


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        st.session_state["workspace"] = new = Workspace(author=visitor().recall("author"))
        new.model_choice.restore(visitor().recall("model"))
    opened: Workspace = st.session_state["workspace"]
    return opened


def literal(text: str) -> str:
    """Escapes text for Streamlit's Markdown. The word joiners stop emoji codes, arrows and links."""
    unlinked = re.sub(r":(?=\S)|[-<>](?=[->=])|www(?=\.)|@", rf"\g<0>{_WORD_JOINER}", " ".join(text.split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", unlinked)


def notify(message: str, good: bool = False) -> None:
    st.session_state.setdefault("notices", []).append((message, good))


def show_notices() -> None:
    for message, good in st.session_state.pop("notices", []):
        icon = ":material/check:" if good else ":material/error:"
        st.toast(literal(message), icon=icon, duration="short" if good else "long")


def guarded(action: Callable[P, object]) -> Callable[P, None]:
    """Wraps a widget's callback, so that an error shows as a notice."""

    def call(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            action(*args, **kwargs)
        except InputError as error:
            notify(str(error))
        except Exception:
            logging.getLogger("tableread").exception("An action failed")
            notify(tr("Tableread failed to do that. Everything before it is saved."))

    return call


def go_to(page: str, design_id: str, **place: str) -> NoReturn:
    st.switch_page(f"pages/{page}.py", query_params={"design": design_id, **place})
