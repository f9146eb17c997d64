"""The capability map with a contract beside it, and the state schema."""

from designer.translation import later
from pages.widgets.capabilities.screen import capabilities_screen
from pages.widgets.frame import design_page

with design_page(later("Capabilities")) as design_id:
    capabilities_screen(design_id)
