"""The state flow on the canvas, with the selection's form beside it."""

from designer.translation import later
from pages.widgets.forms.flow_panel import flow_panel
from pages.widgets.frame import design_page
from pages.widgets.play.model_panel import model_button
from pages.widgets.workbench import workbench

with design_page(later("Flow"), model_button) as design_id:
    workbench(design_id, "flow", flow_panel)
