"""The intents whose examples get confused with each other."""

from collections import defaultdict

import streamlit as st

from pages.widgets.feed import Item, feed
from pages.widgets.forms.form import Form
from simulator.workspace.conversation import behaviour_of


def confusions(form: Form) -> None:
    design = form.design
    if len(design.intents) < 2:
        return
    fold = form.fold("Which intents get confused?", icon=":material/compare_arrows:")
    if not fold.open:
        return
    by_pair = defaultdict(list)
    for confusion in behaviour_of(design).language.confusions():
        by_pair[confusion.intent, confusion.mistaken_for].append(confusion.example)
    items = []
    for pair, examples in sorted(by_pair.items(), key=lambda entry: -len(entry[1])):
        items.append(Item("“{}” is taken for “{}”".format(*map(design.event_label, pair)), "heading"))
        items += [Item(example, "within") for example in examples]
    with fold:
        advice = (
            "Add examples like these, reword them, or merge the two intents." if items else "None is misread."
        )
        st.caption(f"Each example was read without its own help. {advice}")
        feed("confusions", "facts", items)
