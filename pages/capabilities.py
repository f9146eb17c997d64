"""The capability map with a contract beside it, and the state schema."""

from designer.i18n import tr_noop
from pages.widgets.capabilities.screen import capabilities_screen
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("Capabilities")) as design_id:
    capabilities_screen(design_id)
