"""The downloads of the Share page. Each is made when it is asked for, from the design as it then is."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from designer.errors import InputError
from pages.widgets.session import literal, workspace
from simulator.export.formats import FORMATS
from simulator.workspace.archive import ENDING

_REPORT = (
    "One page that opens offline and prints: the diagrams, contracts, review, what-if figures, and "
    "conversations to step through. It takes a few seconds. The workbook traces each goal to its scenarios."
)
_PROJECT = (
    "Python code with a node for each box, tool functions to fill in, and the scenarios as tests. "
    "It does not need Tableread. The schemas are JSON Schema."
)
_DIAGRAMS = "The three diagrams as SVG pictures, and the flow as Mermaid text, which also imports back."
_WORKSHOP = (
    "The workshop has the design with its versions, decisions and conversations, less any secret values. "
    "The design file is the design alone, as text. Import either on the home page."
)


def file_name(design_name: str) -> str:
    return re.sub(r"[^\w-]+", "-", design_name).strip("-") or "design"


def share_screen(design_id: str) -> None:
    space = workspace()
    # A download is made in another thread, which cannot draw on the page.
    refusals: list[str] = st.session_state.setdefault("refused-downloads", [])
    _show_refusals(refusals)
    stem = file_name(space.library.open(design_id).design.name)

    def offer(
        label: str, make: Callable[[], bytes | str], name: str, media_type: str, main: bool = False
    ) -> None:
        look: Literal["primary", "secondary"] = "primary" if main else "secondary"
        st.download_button(
            label,
            partial(_made, make, refusals),
            name,
            media_type,
            type=look,
            icon=":material/download:",
            on_click="ignore",
        )

    def export(label: str, to: str, part: str = "", main: bool = False) -> None:
        name = f"{stem}{part and '-'}{part}.{FORMATS[to].ending}"
        offer(label, partial(space.sharing.export, design_id, to), name, FORMATS[to].media_type, main)

    first, second = st.columns(2), st.columns(2)
    with _card(first[0], "For people who were not there", _REPORT):
        offer("Report", partial(space.sharing.report, design_id), f"{stem}.html", "text/html", main=True)
        export("Requirements workbook", "xlsx")
    with _card(first[1], "For engineers", _PROJECT):
        export("LangGraph project", "langgraph", "langgraph", main=True)
        export("State schema", "state-schema", "state-schema")
        export("Design file schema", "design-schema", "design-schema")
    with _card(second[0], "For slides and wikis", _DIAGRAMS):
        export("Flow", "svg", "flow")
        export("Goal tree", "goals-svg", "goals")
        export("Capability map", "capabilities-svg", "capabilities")
        export("Mermaid", "mermaid")
    with _card(second[1], "For another laptop, or for git", _WORKSHOP):
        offer(
            "Whole workshop",
            partial(space.sharing.workshop, design_id),
            f"{stem}.{ENDING}",
            "application/gzip",
        )
        offer("Design file", partial(space.library.download, design_id), f"{stem}.yaml", "application/yaml")


def _made(make: Callable[[], bytes | str], refusals: list[str]) -> bytes | str:
    refusals.clear()
    try:
        return make()
    except InputError as error:
        refusals.append(str(error))
        raise


@st.fragment(run_every=1)
def _show_refusals(refusals: list[str]) -> None:
    for refusal in list(refusals):
        st.error(literal(refusal))


@contextmanager
def _card(column: DeltaGenerator, title: str, about: str) -> Iterator[None]:
    with column, st.container(border=True, height="stretch"):
        st.subheader(title, anchor=False)
        st.write(about)
        with st.container(horizontal=True, gap="xsmall"):
            yield
