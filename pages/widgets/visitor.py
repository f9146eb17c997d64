"""Who is at one browser tab, and in which language they read."""

from dataclasses import dataclass
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from designer.translation import Language, follow_reader

LANGUAGE_COOKIE = "tableread-language"


@dataclass
class Visitor:
    language: Language


# Reading the session's state lets Streamlit stop a run, which must not happen in the middle of a save.
_BY_SESSION: WeakValueDictionary[str, Visitor] = WeakValueDictionary()


def _session_id() -> str:
    context = get_script_run_ctx(suppress_warning=True)
    return context.session_id if context else ""


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        asked = st.context.cookies.get(LANGUAGE_COOKIE) or st.context.locale or ""
        st.session_state["visitor"] = Visitor("zh" if str(asked).startswith("zh") else "en")
    known: Visitor = st.session_state["visitor"]
    _BY_SESSION[_session_id()] = known
    return known


follow_reader(lambda: known.language if (known := _BY_SESSION.get(_session_id())) else None)
