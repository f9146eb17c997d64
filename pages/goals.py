"""The goal tree on the canvas, with the charter and the constraints beside it."""

from designer.translation import later
from pages.widgets.forms.goals_panel import goals_panel
from pages.widgets.frame import design_page
from pages.widgets.workbench import workbench

with design_page(later("Goals")) as design_id:
    workbench(design_id, "goals", goals_panel)
