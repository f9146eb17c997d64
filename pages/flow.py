"""The state flow on the canvas, with the selection's form beside it."""

from designer.i18n import tr_noop
from pages.widgets.editor.forms.flow_panel import flow_panel
from pages.widgets.editor.workbench import workbench
from pages.widgets.play.model_panel import model_button
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("Flow"), model_button) as design_id:
    workbench(design_id, "flow", flow_panel)
