"""The intents whose examples get confused with each other."""

import streamlit as st

from designer.i18n import sentences, tr
from pages.widgets.components.feed import Item, feed
from pages.widgets.components.form import Form
from pages.widgets.shell.session import workspace


def confusions(form: Form) -> None:
    design = form.design
    if len(design.intents) < 2:
        return
    fold = form.fold(tr("Which intents get confused?"), "confusions", icon=":material/compare_arrows:")
    if not fold.open:
        return
    items = []
    for (meant, taken), examples in workspace().previews.confused_intents(design).items():
        heading = tr(
            "“{meant}” is taken for “{taken}”",
            meant=design.event_label(meant),
            taken=design.event_label(taken),
        )
        items.append(Item(heading, "heading"))
        items += [Item(example, "within") for example in examples]
    with fold:
        advice = (
            tr("Add examples like these, reword them, or merge the two intents.")
            if items
            else tr("None is misread.")
        )
        st.caption(sentences(tr("Each example was read without its own help."), advice))
        feed("confusions", "facts", items)
