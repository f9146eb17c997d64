"""The design's tables, knowledge and variables."""

from designer.i18n import tr_noop
from pages.widgets.data.screen import data_screen
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("Data")) as design_id:
    data_screen(design_id)
