"""Many entries of knowledge from a sheet, previewed before they are added."""

import streamlit as st

from designer.errors import InputError
from designer.i18n import tr, trc, trn
from designer.importers.knowledge_sheet import (
    KnowledgeSheet,
    add_entries,
    knowledge_template,
    read_knowledge_file,
    read_knowledge_text,
)
from designer.importers.result import UnknownColumnsError
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.components.sheet_preview import left_out_list, template_button
from pages.widgets.data.pending_sheet import PendingSheet, discard, pending_sheet
from pages.widgets.shell.session import literal, notify

_MOST_SHOWN = 100


def _key(form: Form) -> str:
    return form.key("pasted-knowledge")


def sheet_fields(form: Form) -> PendingSheet:
    pending = pending_sheet(_key(form))
    with st.container(gap="xsmall"):
        pending.fields(tr("Rows from a sheet"), tr("Question, answer and source"))
        with st.container(horizontal=True):
            st.button(tr("Preview"))  # a click anywhere sends the text
            template_button(tr("Knowledge"), knowledge_template)
    return pending


def sheet_preview(form: Form, pending: PendingSheet) -> None:
    def read() -> KnowledgeSheet:
        if file := pending.file:
            return read_knowledge_file(file.name, file.getvalue(), pending.choices)
        return read_knowledge_text(pending.text, pending.choices)

    sheet = pending.read(read)
    with st.container(key="sheet-preview", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            if isinstance(sheet, InputError):
                (st.info if isinstance(sheet, UnknownColumnsError) else st.error)(literal(str(sheet)))
            else:
                _offer(form, sheet)
            st.button(tr("Discard"), on_click=discard, args=[_key(form)])
        if isinstance(sheet, UnknownColumnsError | KnowledgeSheet):
            pending.pick_columns(sheet.headers)
        if isinstance(sheet, KnowledgeSheet):
            with st.container(key="sheet-left-out"):
                left_out_list("knowledge-left-out", sheet.left_out)
            _entries(sheet)


def _offer(form: Form, sheet: KnowledgeSheet) -> None:
    save = form.change(lambda draft: add_entries(draft, sheet.entries))
    count = len(sheet.entries)

    def add() -> None:
        if save():
            discard(_key(form))
            notify(trn("{count} entry was added.", "{count} entries were added.", count), good=True)

    known = sheet.known_to(form.design)
    replaced = trn(
        "{count} replaces an answer that you have.", "{count} replace answers that you have.", known
    )
    entries = trn("{count} entry", "{count} entries", count)
    st.markdown(f"**{entries}** · {replaced}" if known else f"**{entries}**", width="stretch")
    st.button(tr("Add these"), type="primary", on_click=add, disabled=not count)


def _entries(sheet: KnowledgeSheet) -> None:
    headings = (trc("of knowledge", "Question"), trc("of knowledge", "Answer"), trc("of knowledge", "Source"))
    width = 3 if any(entry.source for entry in sheet.entries) else 2
    rows = [(" · ".join(each.questions), each.answer, each.source) for each in sheet.entries[:_MOST_SHOWN]]
    items = [Item("", "wrapped", table=tuple(row[:width] for row in (headings, *rows)))] if rows else []
    if more := len(sheet.entries) - len(rows):
        items.append(Item(tr("… and {count} more", count=more), "quiet"))
    feed("knowledge-preview", "facts", items)
