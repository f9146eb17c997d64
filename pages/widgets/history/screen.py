"""The widgets of the History page. The two versions that are compared are kept in the address."""

import streamlit as st

from designer.i18n import current_language, tr, tr_noop, trc
from designer.layout.diagrams import DiagramName
from pages.widgets.components.diff_view import SIGNS, show_changes_on_canvas
from pages.widgets.components.feed import Item, feed
from pages.widgets.shell.local_time import local_time
from pages.widgets.shell.session import guarded, literal, notify, workspace
from simulator.workspace.versions import LONGEST_NAME, Version, VersionComparison

_DIAGRAMS: dict[DiagramName, str] = {"flow": tr_noop("Flow"), "goals": tr_noop("Goals")}
_MOST_SENTENCES = 300


def open_comparison(design_id: str) -> VersionComparison | None:
    address = st.query_params
    return workspace().versions.compare(design_id, address.get("version", ""), address.get("against", ""))


def naming(design_id: str) -> None:
    def name() -> None:
        workspace().versions.name(design_id, st.session_state["version-name"])
        st.session_state["version-name"] = ""
        st.query_params.pop("version", None)

    with st.form("name-version", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            tr("Name the design as it is now"),
            key="version-name",
            placeholder=tr("After the workshop"),
            max_chars=LONGEST_NAME,
        )
        st.form_submit_button(trc("a version", "Keep"), on_click=guarded(name), type="primary")


def version_list(comparison: VersionComparison) -> None:
    def choose(version_id: str) -> None:
        st.query_params["version"] = version_id

    items = [
        Item(_facts(each), "current" if each == comparison.chosen else "", each.name, str(each.id))
        for each in comparison.kept
    ]
    st.markdown(f"**{tr('Versions')}**")
    with st.container(key="versions"):
        feed("version-list", "menu", items, choose)


def _facts(version: Version) -> str:
    time = local_time(version.at)
    if version.automatic:
        return tr("{time}, kept automatically", time=time)
    return (
        tr("{time}, signed off by {signer}", time=time, signer=version.signed_by)
        if version.signed_by
        else time
    )


def changes_in_words(comparison: VersionComparison) -> None:
    def show(number: str) -> None:
        change = comparison.changes[int(number)]
        st.session_state["change-in-view"] = change
        st.session_state["compared-diagram"] = change.diagram

    chosen, other = comparison.chosen, comparison.other
    ends = [each.name for each in sorted(filter(None, [chosen, other]), key=lambda each: each.id)]
    items = [
        Item(change.sentence, lead=SIGNS[change.how], value=str(number) if change.diagram else "")
        for number, change in enumerate(comparison.changes)
        if change.sentence
    ]
    if len(items) > _MOST_SENTENCES:
        items[_MOST_SENTENCES:] = [Item(tr("… and {count} more.", count=len(items) - _MOST_SENTENCES))]
    span = (
        tr("From “{earlier}” to “{later}”", earlier=ends[0], later=ends[1])
        if other
        else tr("From “{earlier}” to now", earlier=ends[0])
    )
    st.markdown(f"**{literal(span)}**")
    feed(
        "change-list", "menu", items or [Item(tr("Nothing has changed. Moving boxes does not count."))], show
    )


def changes_on_canvas(comparison: VersionComparison) -> None:
    st.session_state.setdefault("compared-diagram", "flow")
    with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
        _against(comparison)
        shown = st.segmented_control(
            tr("Diagram"),
            list(_DIAGRAMS),
            format_func={name: tr(words) for name, words in _DIAGRAMS.items()}.__getitem__,
            required=True,
            key="compared-diagram",
            label_visibility="collapsed",
        )
        _restoring(comparison)
    diagram, focus = shown or "flow", st.session_state.get("change-in-view")
    in_view = focus if focus in comparison.changes and focus.diagram == diagram else None
    show_changes_on_canvas(comparison.before, comparison.after, diagram, in_view)


def _against(comparison: VersionComparison) -> None:
    others = {str(each.id): each.name for each in comparison.kept if each != comparison.chosen}
    labels, current = {"now": tr("Now")} | others, str(comparison.other.id) if comparison.other else "now"
    key = f"against-{comparison.chosen.id}-{current}-{current_language()}"

    def choose() -> None:
        if st.session_state[key] != current:
            st.query_params.update(version=str(comparison.chosen.id), against=st.session_state[key])

    st.markdown(tr("Compare with"), width="content")
    st.selectbox(
        tr("Compare with"),
        list(labels),
        list(labels).index(current),
        labels.__getitem__,
        key=key,
        on_change=choose,
        label_visibility="collapsed",
        placeholder=trc("placeholder", "Pick"),
        width=180,
    )


def _restoring(comparison: VersionComparison) -> None:
    now, chosen, versions = comparison.now, comparison.chosen, workspace().versions

    def restore() -> None:
        versions.restore(now.id, chosen.id)
        st.session_state["restored"] = now.id, workspace().designs.version_of(now.id)
        st.query_params.update(version=str(chosen.id), against="now")
        notify(
            tr("Restored “{version}”. What it replaced is kept as a version too.", version=chosen.name),
            good=True,
        )

    def undo() -> None:
        # A second click must not take back the change before it.
        if st.session_state.pop("restored", None):
            workspace().editor.undo(now.id)

    if st.session_state.get("restored") == (now.id, now.version):
        st.button(tr("Undo the restore"), icon=":material/undo:", on_click=guarded(undo))
    if comparison.can_restore:
        name = chosen.name if len(chosen.name) < 24 else f"{chosen.name[:22]}…"
        st.button(
            literal(tr("Restore “{version}”", version=name)),
            icon=":material/history:",
            on_click=guarded(restore),
        )
