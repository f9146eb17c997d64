"""A link to a place in the design."""

import streamlit as st

from designer.i18n import tr

_DATA_TABS = {"tables": "Tables", "knowledge": "Knowledge", "variables": "Variables"}  # not shown


def address_of(place: tuple[str, ...]) -> tuple[str, dict[str, str]]:
    """The page that has the place's form, and the parameters that open it."""
    match place:
        case ("flow", "states", _, "next", arrow, *_) | ("flow", "anywhere", arrow, *_):
            return "flow", {"arrow": arrow}
        case ("flow", "states", state, *_):
            return "flow", {"select": state}
        case ("goals", *rest):
            return "goals", {"select": rest[0]} if rest else {}
        case ("capabilities", *rest):
            return "capabilities", {"select": rest[0]} if rest else {}
        case ("ordering", *_):
            return "capabilities", {"section": "ordering"}
        case (section, *rest) if section in _DATA_TABS:
            return "data", {"tab": _DATA_TABS[section]} | ({"part": rest[0]} if rest else {})
        case ("personas", persona, *_):
            return "what_if", {"tab": "Personas", "persona": persona}  # not shown
        case (section, part, *_):
            return "goals" if section == "constraints" else "flow", {"section": section, "part": part}
    return "flow", {}


def show_me(design_id: str, place: tuple[str, ...]) -> None:
    page, where = address_of(place)
    st.page_link(
        f"pages/{page}.py",
        label=tr("Show me"),
        icon=":material/my_location:",
        query_params={"design": design_id, **where},
    )


def import_link(design_id: str, label: str) -> None:
    st.page_link(
        "pages/importing.py", label=label, icon=":material/upload:", query_params={"design": design_id}
    )


def box_link(design_id: str, box: str, label: str) -> None:
    query = {"design": design_id, "select": box}
    st.page_link("pages/flow.py", label=label, icon=":material/account_tree:", query_params=query)
