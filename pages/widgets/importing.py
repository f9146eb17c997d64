"""Bringing in what the team has, on the home page: a file or a text, shown before it is kept."""

from collections.abc import Callable
from functools import partial
from secrets import token_hex

import streamlit as st

from designer.errors import InputError
from designer.formats.importing import DESIGN_ENDINGS, ENDINGS, ending_of
from designer.model import validate
from pages.widgets.canvas import show_marked_diagram
from pages.widgets.feed import Item, feed
from pages.widgets.play.model_panel import model_button
from pages.widgets.progress import result_of
from pages.widgets.session import go_to, literal, workspace
from simulator.drafting import draft_design
from simulator.jobs import Report
from simulator.workspace.archive import ENDING
from simulator.workspace.lab import Bench
from simulator.workspace.sharing import Arrival, arrival_of

_MOST_LISTED = 200
_KINDS = "Mermaid, draw.io, a sheet of steps or phrases, a written procedure, a design file or a workshop."


def _bench() -> Bench[Arrival]:
    """This tab's own, since no design holds an import yet."""
    return workspace().lab.bench(st.session_state.setdefault("importer", token_hex(6)), "import", Arrival)


def _start(work: Callable[[Report], Arrival]) -> None:
    _bench().start(validate({"flow": {"states": {}}}), work)


def import_controls() -> None:
    sharing, model = workspace().sharing, workspace().models.model
    with st.expander("Import a file or a text", key="importing"):
        st.caption(_KINDS)
        key = f"import-file-{st.session_state.get('imports', 0)}"

        def uploaded() -> None:
            if (file := st.session_state[key]) and ending_of(file.name) not in DESIGN_ENDINGS:
                name, content = file.name, file.getvalue()
                _start(lambda _: _naming(name, partial(sharing.read_file, name, content)))

        file = st.file_uploader(
            "File", [*ENDINGS, ENDING], key=key, on_change=uploaded, label_visibility="collapsed"
        )
        if file and ending_of(file.name) in DESIGN_ENDINGS:
            try:
                go_to("flow", workspace().library.upload(file.name, file.getvalue()))
            except InputError as error:
                st.error("  \n".join(map(literal, str(error).splitlines())))
        with st.form("import-text", border=False):
            text = st.text_area(
                "Or paste it",
                placeholder="1. Ask for the order number\n2. If it is paid, go to step 4",
                max_chars=200_000,
            )
            with st.container(horizontal=True, gap="xsmall"):
                if st.form_submit_button("Preview"):
                    _start(lambda _: sharing.read_text(text))
                about = None if model else "Choose a model first. It can also draft from a one-line brief."
                if st.form_submit_button("Draft with the model", disabled=not model, help=about) and model:
                    _start(lambda _: arrival_of(draft_design(model, text)))
        model_button()


def _naming(filename: str, read: Callable[[], Arrival]) -> Arrival:
    try:
        return read()
    except InputError as error:
        raise InputError(f"{filename} was not imported. {error}") from None


def _discard() -> None:
    _bench().abandon()
    del st.session_state["importer"]
    st.session_state["imports"] = st.session_state.get("imports", 0) + 1


def import_preview() -> bool:
    """Whether it takes the place of the gallery."""
    arrival = result_of(_bench().latest, "Reading it")
    if arrival is None:
        return False
    with st.container(key="arrival", gap="xsmall"):
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
            st.markdown(
                f"**{literal(arrival.design.name or 'Untitled design')}**: {_contents(arrival)}",
                width="stretch",
            )
            chosen = {"play": st.button("Talk to it", type="primary"), "flow": st.button("Keep it and edit")}
            st.button("Discard", on_click=_discard)
        for page in (page for page, clicked in chosen.items() if clicked):
            design_id = workspace().sharing.accept(arrival)
            _discard()
            go_to(page, design_id)
        picture, notes = st.columns([5, 2], gap="xsmall")
        with picture:
            show_marked_diagram(arrival.design, "flow", {}, {}, "", "")
        with notes, st.container(height=560, border=False):
            _left_out(arrival.left_out)
    return True


def _contents(arrival: Arrival) -> str:
    design, workshop = arrival.design, arrival.workshop
    counts = {
        "box": len(design.flow.states),
        "arrow": len(list(design.flow.arrows())),
        "intent": len(design.intents),
        "goal": len(design.goals),
        "tool": len(design.capabilities),
        "version": len(workshop.versions) if workshop else 0,
        "conversation": len(workshop.conversations) if workshop else 0,
    }
    plural = {noun: f"{noun}{'es' if noun == 'box' else 's'}" for noun in counts}
    return ", ".join(
        f"{n} {noun if n == 1 else plural[noun]}" for noun, n in counts.items() if n or noun == "box"
    )


def _left_out(lines: list[str]) -> None:
    heading = Item(f"Not carried over: {len(lines)}" if lines else "Everything was carried over.", "heading")
    more = [Item(f"… and {len(lines) - _MOST_LISTED} more", "quiet")] if len(lines) > _MOST_LISTED else []
    feed("left-out", "facts", [heading, *(Item(line, lead="•") for line in lines[:_MOST_LISTED]), *more])
