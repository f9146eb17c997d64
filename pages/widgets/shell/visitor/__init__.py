"""The visitor at one browser tab: their language and their cookies."""

from dataclasses import dataclass, field
from secrets import token_hex
from typing import Literal
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from designer.i18n import Language, follow_reader
from pages.widgets.shell.fragments import stop_page
from pages.widgets.shell.mount import component

Cookie = Literal["language", "ticket", "phone", "tour", "author", "model"]

LANGUAGES: dict[Language, str] = {"en": "English", "zh": "中文"}  # not shown: each in its own language

_MOUNT = component(__file__, ["visitor"])
_PREFIX = "tableread-"


@dataclass
class Visitor:
    language: Language
    # A tab sees the browser's cookies as they were when it connected, so it notes what it has set since.
    kept: dict[str, str] = field(default_factory=dict)
    changing_language: bool = False

    def recall(self, name: Cookie) -> str:
        return self.kept.get(_PREFIX + name, _cookie(name))

    def keep(self, name: Cookie, value: str) -> None:
        self.kept[_PREFIX + name] = value


# Reading the session's state lets Streamlit stop a run, which must not happen in the middle of a save.
_BY_SESSION: WeakValueDictionary[str, Visitor] = WeakValueDictionary()


def _session_id() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


follow_reader(lambda: known.language if (known := _BY_SESSION.get(_session_id())) else None)


def _cookie(name: Cookie) -> str:
    return str(st.context.cookies.get(_PREFIX + name, ""))


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        asked = _cookie("language") or st.context.locale or ""
        st.session_state["visitor"] = new = Visitor("zh" if asked.startswith("zh") else "en")
        # Identifies the browser, so that its undo history survives a reload.
        new.keep("author", _cookie("author")[:32] or token_hex(8))
    known: Visitor = st.session_state["visitor"]
    _BY_SESSION[_session_id()] = known
    return known


def keep_cookies() -> None:
    """Writes the cookies. A change of language first empties the page: a drop-down's value is its label."""
    known = visitor()

    def emptied() -> None:
        known.changing_language = False

    with st.container(key="cookies"):
        data = {"cookies": dict(known.kept), "empty": known.changing_language}
        _MOUNT(key="visitor-cookies", data=data, on_emptied_change=emptied)
    if known.changing_language:
        stop_page()


def keep_from_a_dialog(name: Cookie, value: str) -> None:
    """Writes a cookie at once. A dialog redraws alone, so a reload could come before `keep_cookies`."""
    visitor().keep(name, value)
    with st.container(key="dialog-cookies"):
        _MOUNT(key="dialog-cookie", data={"cookies": {_PREFIX + name: value}})


def language_switch() -> None:
    known = visitor()
    other: Language = "en" if known.language == "zh" else "zh"

    def switch() -> None:
        known.language, known.changing_language = other, True
        known.keep("language", other)

    st.button(LANGUAGES[other], key="language", type="tertiary", size="small", on_click=switch)
