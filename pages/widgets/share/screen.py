"""The downloads of the Share page. Each is made when it is asked for, from the design as it then is."""

import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from designer.errors import InputError
from designer.i18n import Language, current_language, speaking, tr, tr_noop, trc
from pages.widgets.shell.session import literal, workspace
from pages.widgets.shell.syncing import follow
from simulator.workspace.workshop_file import ENDING

_REPORT = tr_noop(
    "One page that opens offline and prints: the diagrams, contracts, review, what-if figures, and "
    "conversations to step through. It plays simulated customers first, so allow half a minute, or longer "
    "for a large design. The workbook traces each goal to its scenarios."
)
_PROJECT = tr_noop(
    "Python code with a node for each box, tool functions to fill in, and the scenarios as tests. "
    "It does not need Tableread. The brief tells the design in words, for people or as a model's prompt."
)
_DIAGRAMS = tr_noop(
    "The three diagrams as SVG pictures, and the flow as Mermaid text, which also imports back."
)
_WORKSHOP = tr_noop(
    "The workshop has the design with its versions, decisions and conversations. "
    "The design file is the design alone, as text. Import either on the home page. "
    "Neither has what a secret started with or was given in a conversation."
)


def _is_not_a_refusal(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    return not (error and isinstance(error.__cause__, InputError))


# A download can only be refused by raising, and Streamlit would print that as a traceback.
logging.getLogger("streamlit.runtime.backend_operation_handler").addFilter(_is_not_a_refusal)


def file_name(design_name: str) -> str:
    return re.sub(r"[^\w-]+", "-", design_name).strip("-") or "design"


def share_screen(design_id: str) -> None:
    space = workspace()
    # A download is made in another thread, which cannot draw on the page.
    refusals: list[str] = st.session_state.setdefault("refused-downloads", [])
    shown = list(refusals)
    follow(refusals.copy, shown)
    for refusal in shown:
        st.error(literal(refusal))
    stem = file_name(space.designs.open(design_id).design.name)

    def offer(
        label: str, make: Callable[[], bytes | str], name: str, media_type: str, main: bool = False
    ) -> None:
        look: Literal["primary", "secondary"] = "primary" if main else "secondary"
        st.download_button(
            label,
            partial(_made, make, refusals, current_language()),
            name,
            media_type,
            type=look,
            icon=":material/download:",
            on_click="ignore",
        )

    def export(label: str, to: str, part: str = "", main: bool = False) -> None:
        ending, media_type = space.import_export.file_type(to)
        name = f"{stem}{part and '-'}{part}.{ending}"
        offer(label, partial(space.import_export.export, design_id, to), name, media_type, main)

    first, second = st.columns(2), st.columns(2)
    with _card(first[0], tr("For people who were not there"), _REPORT):
        offer(
            trc("a download", "Report"),
            partial(space.import_export.report, design_id),
            f"{stem}.html",
            "text/html",
            main=True,
        )
        export(tr("Requirements workbook"), "xlsx")
    with _card(first[1], tr("For engineers"), _PROJECT):
        export(tr("LangGraph project"), "langgraph", "langgraph", main=True)
        export(tr("Written brief"), "brief", "brief")
        with st.popover(tr("JSON schemas")):
            export(tr("Tools for function calling"), "tools", "tools")
            export(tr("State schema"), "state-schema", "state-schema")
            export(tr("Design file schema"), "design-schema", "design-schema")
    with _card(second[0], tr("For slides and wikis"), _DIAGRAMS):
        export(tr("Flow"), "svg", "flow")
        export(tr("Goal tree"), "goals-svg", "goals")
        export(tr("Tool map"), "capabilities-svg", "capabilities")
        export(tr("Mermaid"), "mermaid")
    with _card(second[1], tr("For another laptop, or for git"), _WORKSHOP):
        offer(
            tr("Whole workshop"),
            partial(space.import_export.workshop, design_id),
            f"{stem}.{ENDING}",
            "application/gzip",
        )
        offer(
            tr("Design file"),
            partial(space.import_export.design_file, design_id),
            f"{stem}.yaml",
            "application/yaml",
        )


def _made(make: Callable[[], bytes | str], refusals: list[str], language: Language) -> bytes | str:
    refusals.clear()
    try:
        with speaking(language):
            return make()
    except InputError as error:
        refusals.append(str(error))
        raise


@contextmanager
def _card(column: DeltaGenerator, title: str, about: str) -> Iterator[None]:
    with column, st.container(border=True, height="stretch"):
        st.subheader(title, anchor=False)
        st.write(tr(about))
        with st.container(horizontal=True, gap="xsmall"):
            yield
