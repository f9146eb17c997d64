"""What the team takes away: a report, code, diagrams, and the workshop itself."""

from designer.i18n import tr_noop
from pages.widgets.share.screen import share_screen
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("Share")) as design_id:
    share_screen(design_id)
