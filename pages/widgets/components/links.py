"""A link to a place in the design."""

import streamlit as st

from designer.i18n import tr


def show_me(design_id: str, place: tuple[str, ...]) -> None:
    match place:
        case ("flow", "states", _, "next", arrow, *_) | ("flow", "anywhere", arrow, *_):
            page, where = "flow", {"arrow": arrow}
        case ("flow", "states", state, *_):
            page, where = "flow", {"select": state}
        case ("goals", goal, *_):
            page, where = "goals", {"select": goal}
        case ("personas", persona, *_):
            page, where = "what_if", {"tab": "Personas", "persona": persona}  # not shown
        case (section, part, *_):
            page, where = "goals" if section == "constraints" else "flow", {"section": section, "part": part}
        case _:
            page, where = "goals" if place == ("goals",) else "flow", {}
    st.page_link(
        f"pages/{page}.py",
        label=tr("Show me"),
        icon=":material/my_location:",
        query_params={"design": design_id, **where},
    )
