"""What an import would give, the choices about it, and the buttons that keep it."""

import streamlit as st

from designer.errors import InputError
from designer.i18n import commas, tr, tr_noop, trn
from pages.widgets.components.links import address_of
from pages.widgets.components.sheet_preview import left_out_list
from pages.widgets.importing.choices import choose_columns, pick_date_order, pick_operations
from pages.widgets.importing.contents import show_contents
from pages.widgets.importing.controls import clear_the_file
from pages.widgets.shell.progress import result_of
from pages.widgets.shell.session import go_to, guarded, literal, notify, workspace
from simulator.workspace.import_reading import ImportPreview, Kind
from simulator.workspace.pending_import import Proposal

_KINDS: dict[Kind, str] = {
    "task": tr_noop("A task"),
    "intents": tr_noop("Intents"),
    "tools": tr_noop("Tools"),
    "table": tr_noop("A table"),
}


def import_preview(design_id: str = "") -> bool:
    """Draws the pending import, if any, and gives whether it did. With no id it becomes a new design."""
    pending = workspace().pending_import
    doing = tr("The model is drafting") if pending.by_model else tr("Reading it")
    with st.container(key="reading"):
        is_ready = result_of(pending.latest, doing) is not None
    if (proposal := pending.shown) is None:
        return False
    preview, can_keep = proposal.preview, is_ready and not proposal.obstacle
    with st.container(key="arrival", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            st.markdown(_title(proposal, design_id), width="stretch")
            if not proposal.obstacle and not proposal.left_out:
                is_whole = all(each.chosen for each in preview.operations)
                whole, picked = tr("Everything was carried over."), tr("What you ticked was carried over.")
                st.caption(whole if is_whole else picked, width="content")
            if not design_id:
                _keep_as_new(preview, can_keep)
            st.button(tr("Discard"), on_click=_discard)
        if preview.headers:
            choose_columns(preview.headers)
        has_a_side = bool(design_id or proposal.left_out)
        with st.container(horizontal=True, wrap=False, gap="small"):
            if preview.operations:
                with st.container(key="operations", gap="xsmall"):
                    pick_operations(preview.operations)
            with st.container(key="contents"):
                _contents(proposal, preview.kind if design_id or preview.operations else "task")
            if has_a_side:
                with st.container(key="arrival-side", gap="xsmall"):
                    if design_id:
                        _add_to(design_id, proposal, can_keep)
                    if proposal.left_out:
                        left_out_list("left-out", proposal.left_out)
    return True


def _discard() -> None:
    workspace().pending_import.discard()
    clear_the_file()


def _title(proposal: Proposal, design_id: str) -> str:
    name = literal(
        proposal.preview.design.name or workspace().pending_import.source.filename or tr("Pasted text")
    )
    if proposal.obstacle:
        return f"**{name}**"
    contents = _counts(proposal.preview)
    if design_id:
        contents = proposal.adds or tr("The design has all of it already.")
    return tr("**{design}**: {contents}", design=name, contents=contents)


def _contents(proposal: Proposal, kind: Kind) -> None:
    if not proposal.obstacle:
        show_contents(proposal.preview.design, kind)
        return
    (st.info if proposal.asks else st.error)(literal(proposal.obstacle))
    if proposal.asks == "dates":
        pick_date_order()


def _keep_as_new(preview: ImportPreview, can_keep: bool) -> None:
    talks = st.button(tr("Talk to it"), type="primary", disabled=not can_keep)
    edits = st.button(tr("Keep it and edit"), disabled=not can_keep)
    if can_keep and (talks or edits):
        design_id = workspace().import_export.accept(preview)
        _discard()
        go_to("play" if talks else "capabilities" if preview.operations else "flow", design_id)


def _add_to(design_id: str, proposal: Proposal, can_add: bool) -> None:
    pending, preview = workspace().pending_import, proposal.preview
    if len(proposal.kinds) > 1:
        _pick_kind(proposal)
    with st.form("add-import", border=False):
        name = phrases = ""
        if proposal.name is not None:
            label = tr("Name of the task") if preview.kind == "task" else tr("Name of the table")
            name = st.text_input(label, proposal.name, max_chars=200)
        if proposal.name is not None and preview.kind == "task":
            hint = tr("One on each line. With none, they say its name.")
            phrases = st.text_area(tr("Customers ask for it by saying"), placeholder=hint, max_chars=20_000)
        is_asked = st.form_submit_button(tr("Add it to the design"), type="primary", disabled=not can_add)
    if is_asked and can_add:
        try:
            added = pending.add(preview, name, phrases.splitlines())
        except InputError as error:
            st.error(literal(str(error)))
        else:
            clear_the_file()
            notify(added.summary, good=True)
            for warning in added.warnings:
                notify(warning)
            page, where = address_of(added.place)
            go_to(page, design_id, **where)
    for note in proposal.notes:
        st.caption(literal(note))


def _pick_kind(proposal: Proposal) -> None:
    pending, kinds = workspace().pending_import, list(proposal.kinds)
    shown, content = proposal.preview.kind, pending.source.content
    key = f"import-as-{hash(content)}-{shown}"

    def picked() -> None:
        if pending.source.content is content and (kind := st.session_state.get(key)) not in (None, shown):
            pending.choose_kind(kind)

    labels = {kind: tr(label) for kind, label in _KINDS.items()}
    index = kinds.index(shown) if shown in kinds else None
    st.radio(
        tr("Add it as"), kinds, index, labels.__getitem__, key=key, on_change=guarded(picked), horizontal=True
    )


def _counts(preview: ImportPreview) -> str:
    design, workshop = preview.design, preview.workshop
    boxes, arrows, intents = len(design.flow.states), len(list(design.flow.arrows())), len(design.intents)
    goals, tools = len(design.goals), len(design.capabilities)
    if preview.operations:
        return trn("{count} tool", "{count} tools", tools)
    versions, conversations = (len(workshop.versions), len(workshop.conversations)) if workshop else (0, 0)
    counts = [
        trn("{count} box", "{count} boxes", boxes),
        arrows and trn("{count} arrow", "{count} arrows", arrows),
        intents and trn("{count} intent", "{count} intents", intents),
        goals and trn("{count} goal", "{count} goals", goals),
        tools and trn("{count} tool", "{count} tools", tools),
        versions and trn("{count} version", "{count} versions", versions),
        conversations and trn("{count} conversation", "{count} conversations", conversations),
    ]
    return commas(words for words in counts if words)
