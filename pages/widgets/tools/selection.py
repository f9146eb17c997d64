"""Which part is selected on the map. It is kept in the address, to survive a reload and be linked to."""

import streamlit as st

from designer.model import Design, Section
from simulator.workspace.diagrams import DesignPart

_PARAMETERS: dict[Section, str] = {"capabilities": "select", "goals": "goal", "states": "state"}


def picked_in(design: Design) -> DesignPart | None:
    asked_for = (DesignPart(section, st.query_params.get(key, "")) for section, key in _PARAMETERS.items())
    return next((each for each in asked_for if each.name in design.section(each.section)), None)


def pick(picked: DesignPart | None) -> None:
    for key in _PARAMETERS.values():
        st.query_params.pop(key, None)
    if picked:
        st.query_params[_PARAMETERS[picked.section]] = picked.name
