"""The goal tree on the canvas, with the charter and the constraints beside it."""

from designer.i18n import tr_noop
from pages.widgets.editor.forms.goals_panel import goals_panel
from pages.widgets.editor.workbench import open_canvas, workbench
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("Goals")) as design_id:
    canvas = open_canvas(design_id, "goals")
    with workbench(design_id, canvas) as form:
        goals_panel(form, canvas)
