"""The canvas with a panel of forms beside it, as the Flow and Goals pages both have."""

from collections.abc import Callable

import streamlit as st

from designer.checks import check_design
from designer.layout import DiagramName
from pages.widgets.canvas import CanvasEditor
from pages.widgets.forms.form import Form
from pages.widgets.session import workspace


def workbench(design_id: str, diagram: DiagramName, panel: Callable[[Form, CanvasEditor], None]) -> None:
    canvas = CanvasEditor(design_id, diagram)
    if wanted := st.query_params.pop("select", None):
        canvas.select(box=wanted)
    stored = workspace().library.open(design_id)
    findings = check_design(stored.design)
    with st.container(horizontal=True, wrap=False, key="bench"):
        with st.container(key="board"):
            canvas.draw(stored, findings)
        with st.container(key="panel", gap="xsmall"):
            panel(Form(stored.id, stored.design, stored.design.document(), findings), canvas)
