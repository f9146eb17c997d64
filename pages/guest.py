"""A guest's phone: one chat with one design, and thumbs. It is the only page that needs no passcode."""

from designer.i18n import tr_noop
from pages.widgets.guest.screen import give_the_phone_a_secret, guest_chat
from pages.widgets.shell.frame import public_page

give_the_phone_a_secret()
with public_page(tr_noop("Chat")):
    guest_chat()
