"""The built-in repairs: for each a switch, an example and its wording."""

import re

import streamlit as st

from designer.edits import Draft
from designer.edits.wordings import stored_wording, wording_by_label
from designer.i18n import tr, tr_noop
from designer.model.kinds import RepairName
from designer.model.repair import REPAIR_EXAMPLES, REPAIRS, Rewording, repairs_open_to
from designer.values import Value
from pages.widgets.components.form import Form
from pages.widgets.shell.session import literal, workspace

# For the repairs that have no line of their own.
_HINTS = {
    "repeat": tr_noop("Words before the repeated lines, if any"),
    "aside": tr_noop("Words before the answer from Knowledge, if any"),
}


def repair_form(form: Form) -> None:
    fold = form.fold(tr("Built-in repairs"), "repairs")
    if not fold.open:
        return
    defaults = workspace().previews.repairs(form.design)
    with fold, st.container(gap="small"):
        st.caption(tr("The agent does these at any question, with nothing drawn. Type to reword one."))
        for name in repairs_open_to(bool(form.design.tasks)):
            with st.container(gap="xxsmall"):
                _repair(form.at("repair"), name, name in defaults.enabled, defaults.wording.get(name, ""))


def _repair(form: Form, name: RepairName, is_on: bool, line: str) -> None:
    label, setting = tr(REPAIRS[name]), form.design.repair.get(name)
    st.toggle(label, is_on, **form.bind(name, lambda _, on: on, "switch", shown=is_on))
    st.caption(literal(tr("User: “{example}”", example=tr(REPAIR_EXAMPLES[name]))))
    if is_on:
        wording = wording_by_label(form.design, setting.say) if isinstance(setting, Rewording) else ""
        st.text_input(
            tr("Wording: {repair}", repair=label),
            wording,
            placeholder=tr(_HINTS[name]) if name in _HINTS else re.sub(r"\{\w+\}[.。]?", "…", line),
            label_visibility="collapsed",
            **form.bind(name, _reworded, "wording", shown=wording),
        )


def _reworded(draft: Draft, text: str) -> Value:
    return {"say": stored_wording(draft.design, text.strip())} if text.strip() else True
