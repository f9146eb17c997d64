"""The map of the tools, with a tool's form beside it."""

from designer.i18n import tr_noop
from pages.widgets.shell.frame import design_page
from pages.widgets.tools.screen import tools_screen

with design_page(tr_noop("Tools")) as design_id:
    tools_screen(design_id)
