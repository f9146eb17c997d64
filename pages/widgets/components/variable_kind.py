"""What a variable holds, in plain words, and the drop-down that changes it."""

import streamlit as st

from designer.edits import Draft
from designer.edits.new_variables import TEXT_PATTERNS
from designer.i18n import tr, tr_noop, trc
from designer.model import Variable
from pages.widgets.components.form import Form

_KINDS = {
    "text": tr_noop("Text"),
    "number": tr_noop("A number"),
    "money": tr_noop("An amount of money"),
    "boolean": tr_noop("Yes or no"),
    "choice": tr_noop("One of some options"),
    "date": tr_noop("A date"),
    "time": tr_noop("A time"),
    "datetime": tr_noop("A date and time"),
    "phone": tr_noop("A phone number"),
    "email": tr_noop("An email address"),
    "list": tr_noop("A list"),
    "record": tr_noop("A record with fields"),
}


def kind_in_words(variable: Variable) -> str:
    patterned = (kind for kind, pattern in TEXT_PATTERNS.items() if pattern == variable.pattern)
    return tr(_KINDS[next(patterned, "text") if variable.type == "text" else variable.type])


def kind_field(form: Form) -> None:
    kinds = {tr(words): kind for kind, words in _KINDS.items()}
    shown = kind_in_words(form.design.variables[form.place[-1]])

    def choose(draft: Draft, picked: str) -> None:
        kind = kinds[picked]
        form.store(draft, "type", "text" if kind in TEXT_PATTERNS else kind)
        if kind in TEXT_PATTERNS or form.value("pattern") in TEXT_PATTERNS.values():
            form.store(draft, "pattern", TEXT_PATTERNS.get(kind))

    st.selectbox(
        tr("It holds"),
        list(kinds),
        list(kinds).index(shown),
        placeholder=trc("placeholder", "Pick"),
        **form.on_new("type", shown, choose),
    )
