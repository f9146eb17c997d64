"""What a person decides in a preview: which column is what, which operations, and the order in dates."""

import streamlit as st

from designer.i18n import tr
from pages.widgets.components.sheet_preview import pick_columns
from pages.widgets.shell.session import guarded, literal, workspace
from simulator.workspace.import_reading import Header, Operation

_MOST_SHOWN, _MOST_WITHOUT_A_SEARCH = 50, 12


def choose_columns(headers: list[Header]) -> None:
    source = (pending := workspace().pending_import).source
    with st.container(key="columns"):
        choices = pick_columns(f"columns-{hash(source.content)}", headers, source.choices)
    if choices:
        pending.choose_columns(choices.columns)
        st.rerun()


def pick_operations(operations: list[Operation]) -> None:
    pending = workspace().pending_import
    picked, content = pending.operations, pending.source.content
    st.markdown(f"**{tr('Operations: {count} of {all}', count=len(picked), all=len(operations))}**")
    words = ""
    if len(operations) > _MOST_WITHOUT_A_SEARCH:
        about = tr("Search the operations")
        words = st.text_input(about, placeholder=about, label_visibility="collapsed", max_chars=200)
    found = [each for each in operations if _has(each, words.casefold().split())]
    # The boxes start afresh after a change to all of them.
    stem = f"operation-{hash(content)}-{st.session_state.get('operations-reset', 0)}"

    def set_all(wanted: bool) -> None:
        st.session_state["operations-reset"] = st.session_state.get("operations-reset", 0) + 1
        pending.choose_operations([each.id for each in found], wanted)

    def ticked(name: str) -> None:
        # An untouched box may be reported as changed, even in the run that brings another file.
        wanted = st.session_state.get(f"{stem}-{name}")
        if pending.source.content is content and wanted not in (None, name in pending.operations):
            pending.choose_operations([name], wanted)

    with st.container(horizontal=True, gap="xsmall"):
        st.button(tr("Tick all"), size="small", on_click=guarded(set_all), args=[True])
        st.button(tr("Untick all"), size="small", on_click=guarded(set_all), args=[False])
    with st.container(key="operation-list", gap="xxsmall"):
        for each in found[:_MOST_SHOWN]:
            label = literal(each.label) + (f" :gray[{literal(each.detail)}]" if each.detail else "")
            st.checkbox(
                label, each.id in picked, f"{stem}-{each.id}", on_change=guarded(ticked), args=[each.id]
            )
        if len(found) > _MOST_SHOWN:
            st.caption(tr("Search to see the other {count}.", count=len(found) - _MOST_SHOWN))
        elif not found:
            st.caption(tr("No results"))


def _has(operation: Operation, words: list[str]) -> bool:
    text = f"{operation.id} {operation.label} {operation.detail}".casefold()
    return all(word in text for word in words)


def pick_date_order() -> None:
    choose = guarded(workspace().pending_import.choose_date_order)
    with st.container(horizontal=True, gap="xsmall"):
        st.button(tr("The day comes first"), on_click=choose, args=[True])
        st.button(tr("The month comes first"), on_click=choose, args=[False])
