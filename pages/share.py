"""What the team takes away: a report, code, diagrams, and the workshop itself."""

from designer.translation import later
from pages.widgets.frame import design_page
from pages.widgets.sharing import share_screen

with design_page(later("Share")) as design_id:
    share_screen(design_id)
