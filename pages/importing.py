"""Importing a file or a text into the open design."""

from designer.i18n import tr_noop
from pages.widgets.importing.screen import import_screen
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("Import")) as design_id:
    import_screen(design_id)
