"""The two versions that are compared. The address names them, as `against` and `after`."""

from dataclasses import dataclass

import streamlit as st

from designer.i18n import tr, trc
from designer.model import Design
from pages.widgets.components.diff_view import change_bullets
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form, by_label
from pages.widgets.shell.session import workspace

_BEFORE, _AFTER, _NOW = "against", "after", "now"


@dataclass(frozen=True)
class TwoVersions:
    ids: tuple[str, str]
    before: Design
    after: Design


def are_asked_for() -> bool:
    return _BEFORE in st.query_params


def ask_for_versions(wanted: bool) -> None:
    if wanted:
        st.query_params.setdefault(_BEFORE, "latest")
    else:
        st.query_params.pop(_BEFORE, None)
        st.query_params.pop(_AFTER, None)


def pick_versions(form: Form) -> TwoVersions | None:
    versions = workspace().versions
    names = {str(version.id): version.name for version in versions.kept(form.design_id)}
    if not names:
        st.info(
            tr("There is only one version so far. Name one on the History page, and then change the design.")
        )
        return None
    ids = by_label({_NOW: tr("The design as it is now")} | names)
    picked = (
        _pick(trc("comparison", "Before"), ids, _BEFORE, next(iter(names))),
        _pick(trc("comparison", "After"), ids, _AFTER, _NOW),
    )
    before, after = (
        form.design if each == _NOW else versions.open(form.design_id, int(each)) for each in picked
    )
    changes = change_bullets(before, after)
    items = (
        [Item(tr("What differs"), "heading"), *changes] if changes else [Item(tr("The two are the same."))]
    )
    feed("what-differs", "facts", items)
    return TwoVersions(picked, before, after)


def _pick(label: str, ids: dict[str, str], parameter: str, usual: str) -> str:
    key, labels = f"version-{parameter}", {version: text for text, version in ids.items()}

    def picked() -> None:
        if are_asked_for():
            st.query_params[parameter] = st.session_state[key]

    asked_for = st.query_params.get(parameter, "")
    st.session_state[key] = version = asked_for if asked_for in labels else usual
    st.selectbox(
        label,
        list(labels),
        format_func=labels.__getitem__,
        key=key,
        on_change=picked,
        placeholder=trc("placeholder", "Pick"),
    )
    return version
