"""What the team takes away: a report, code, diagrams, and the workshop itself."""

from pages.widgets.frame import design_page
from pages.widgets.sharing import share_screen

with design_page("Share") as design_id:
    share_screen(design_id)
