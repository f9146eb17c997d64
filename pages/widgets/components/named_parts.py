"""What the forms of all the named parts share: their list, their label, their id and their removal."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import streamlit as st

from designer.edits import Draft, place_of, rename
from designer.i18n import tr
from designer.model import Section
from pages.widgets.components.form import Form
from pages.widgets.components.variable_kind import kind_in_words
from pages.widgets.shell.session import guarded, workspace

# In the session: the place of the part that was last added or linked to, whose fold opens by itself.
JUST_ADDED = "just-added"


def adder(form: Form, label: str, placeholder: str, add: Callable[[Draft, str], object]) -> None:
    """A field that makes something from the name typed into it, and empties itself."""
    key = form.key("add-by-name")

    def version() -> int | None:
        return workspace().designs.version_of(form.design_id)

    def added() -> None:
        name, st.session_state[key] = st.session_state[key].strip(), ""
        # Until the browser hears that the field is empty, its next message brings the same name again.
        if name and st.session_state.get(f"{key}-last") != (name, version()):
            form.change(lambda draft: add(draft, name))()
            st.session_state[f"{key}-last"] = name, version()

    st.text_input(label, key=key, on_change=guarded(added), placeholder=placeholder, max_chars=200)


def part_list(form: Form, section: Section, label: str, example: str, fields: Callable[[Form], None]) -> None:
    def add(draft: Draft, name: str) -> None:
        st.session_state[JUST_ADDED] = place_of(section, draft.find_or_add(section, name))

    adder(form.at(section), label, example, add)
    folded_parts(form, section, form.design.section(section), fields)


def folded_parts(
    form: Form, section: Section, part_ids: Iterable[str], fields: Callable[[Form], None]
) -> None:
    for part_id in dict.fromkeys(part_ids):
        if part_id not in form.design.section(section):
            continue
        part = form.part(section, part_id)
        faulty = any(each.severity != "advice" and each.is_within(part.place) for each in form.findings)
        label = (
            form.design.event_label(part_id)
            if section == "intents"
            else form.design.label_of(section, part_id)
        )
        if section == "variables":
            label = f"{label} · {kind_in_words(form.design.variables[part_id])}"
        fresh = st.session_state.get(JUST_ADDED) == part.place
        fold = part.fold(label, "part", ":material/error:" if faulty else ":material/edit:", fresh)
        if fold.open:
            with fold, st.container(gap="xsmall"):
                part.problems()
                basics, more = part.basics_and_more()
                with more:
                    part.text("label", tr("Label"))
                with basics:
                    fields(replace(part, more_tab=more))
                with more:
                    identity(part, section)
                remove_button(part)


def remove_button(part: Form, label: str = "") -> None:
    remove = part.at(*part.place[:-1]).saving(part.place[-1], lambda _: None)
    st.button(
        label or tr("Delete"),
        key=part.key("delete"),
        icon=":material/delete:",
        type="tertiary",
        on_click=remove,
    )


def identity(part: Form, section: Section, renamed: Callable[[str], None] | None = None) -> None:
    part.paragraph("note", tr("Note"))
    id_field(part, section, tr("Its name in formulas and files"), renamed)


def id_field(part: Form, section: Section, label: str, renamed: Callable[[str], None] | None = None) -> None:
    old = part.place[-1]

    def work(draft: Draft, new: str) -> None:
        rename(draft, section, old, new)
        if renamed:
            renamed(new.strip())

    st.text_input(label, old, help=tr("Every mention of it is renamed too."), **part.on_new("id", old, work))
