"""The state flow on the canvas, with the selection's form or the chat beside it."""

from designer.i18n import tr_noop
from pages.widgets.editor.forms.flow_panel import flow_panel
from pages.widgets.editor.workbench import open_canvas, workbench
from pages.widgets.play import side_chat
from pages.widgets.play.model_panel import model_button
from pages.widgets.shell.frame import design_page

with design_page(tr_noop("Flow"), model_button) as design_id:
    canvas = open_canvas(design_id, "flow")
    conversation = side_chat.open_conversation(design_id, canvas)
    with workbench(design_id, canvas, side_chat.live_path(conversation) if conversation else None) as form:
        if conversation:
            side_chat.side_chat(conversation, canvas)
        else:
            side_chat.opening_button(canvas)
            flow_panel(form, canvas)
