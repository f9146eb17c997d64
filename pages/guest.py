"""A guest's phone: one chat with one design, and thumbs. It is the only page that needs no passcode."""

from designer.translation import later
from pages.widgets.frame import public_page
from pages.widgets.guest_chat import give_the_phone_a_secret, guest_chat

give_the_phone_a_secret()
with public_page(later("Chat")):
    guest_chat()
