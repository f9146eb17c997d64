"""Guest links, and the few things that a guest can do."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

from designer.errors import InputError
from designer.i18n import tr
from designer.model.look import Look
from designer.store import DesignStore
from simulator import kernel
from simulator.conversation.listing import ConversationListing, guest_name
from simulator.conversation.store import ConversationStore
from simulator.server.addresses import is_loopback, sites
from simulator.server.guest_links import InvitationStore
from simulator.workspace.conversation_view import Conversation
from simulator.workspace.play import Play
from simulator.workspace.reply_buttons import Offer

MOST_A_MINUTE = 60


class Guest:
    """Each call checks the link again, and can reach only this guest's own conversation."""

    def __init__(
        self,
        store: InvitationStore,
        designs: DesignStore,
        play_for: Callable[[str], Play],
        token: str,
        phone: str,
    ) -> None:
        self._store, self._designs, self.token, self._phone = store, designs, token, phone
        self._play = play_for(guest_name(store.seat(token, phone).number))
        self._acted: deque[float] = deque(maxlen=MOST_A_MINUTE)

    def look(self) -> Look:
        return self._designs.get(self._store.seat(self.token, self._phone).design).design.named_look

    def conversation(self) -> Conversation:
        return self._play.open(self._store.seat(self.token, self._phone).conversation or self._begin())

    def records(self) -> int:
        return self._play.length(self._store.seat(self.token, self._phone).conversation)

    def start_again(self) -> None:
        self._limit_rate()
        self._begin()

    def say(self, text: str) -> None:
        """Send a message. `/override` is plain text here, not a command."""
        self._answer(self.conversation(), Offer(text))

    def take(self, offer: Offer, seen: int) -> None:
        """`seen` is how many records were on the screen, so that a double tap counts once."""
        if len((now := self.conversation()).log) == seen:
            self._answer(now, offer)

    def rate(self, entry: int, good: bool | None, reason: str = "") -> None:
        """None takes the thumb back."""
        self._limit_rate()
        if good is None:
            self._play.unrate(self.conversation(), entry)
        else:
            self._play.rate(self.conversation(), entry, good, reason)

    def _begin(self) -> str:
        conversation = self._play.start(self._store.seat(self.token, self._phone).design)
        self._store.move(self.token, self._phone, conversation)
        return conversation

    def _answer(self, now: Conversation, offer: Offer) -> None:
        self._limit_rate()
        answer = offer.answer_in(now) if now.carried.can_go_on else None
        if not (answer and kernel.fits(now.current.program, now.carried.moment, answer)):
            raise InputError(tr("The conversation cannot take that now."))
        self._play.answer(now, answer)

    def _limit_rate(self) -> None:
        now = time.monotonic()
        if len(self._acted) == MOST_A_MINUTE and now - self._acted[0] < 60:
            raise InputError(tr("That is too fast. Wait a moment, and try again."))
        self._acted.append(now)


@dataclass(frozen=True)
class GuestConversation:
    listing: ConversationListing
    messages: int
    # Whether it waits for an operator or another outside event.
    waits: bool
    thumbs_up: int
    thumbs_down: int


class Guests:
    def __init__(
        self,
        store: InvitationStore,
        designs: DesignStore,
        conversations: ConversationStore,
        play_for: Callable[[str], Play],
    ) -> None:
        self._designs = designs
        self._store, self._conversations, self._play_for = store, conversations, play_for

    def token_of(self, design_id: str) -> str | None:
        return self._store.token_of(design_id)

    def invite(self, design_id: str) -> None:
        self._store.invite(design_id)

    def withdraw(self, design_id: str) -> None:
        """The link stops working, for those who are using it too. Their conversations are kept."""
        self._store.withdraw(design_id)

    def admit(self, token: str, phone: str) -> Guest:
        return Guest(self._store, self._designs, self._play_for, token, phone)

    @staticmethod
    def sites(page_url: str, host: str, port: int) -> dict[str, bool]:
        """The addresses for a guest link, and whether a phone can reach each.

        The one that the browser came by is known to work, so it is first.
        """
        here = urlsplit(page_url)
        came_by = (
            [f"{here.scheme}://{here.netloc}"] if here.hostname and not is_loopback(here.hostname) else []
        )
        return {site: not is_loopback(urlsplit(site).hostname or "") for site in came_by + sites(host, port)}

    def latest_number(self, design_id: str) -> int:
        return self._store.latest_number(design_id)

    def activity(self, design_id: str) -> object:
        return self._conversations.guests_activity(design_id)

    def arrivals(self, design_id: str, most: int) -> list[GuestConversation]:
        """The latest first."""
        theirs = [listing for listing in self._conversations.listings(design_id) if listing.guest]
        arrivals = []
        for listing in theirs[:most]:
            thumbs = self._conversations.thumbs(listing.id)
            good = [thumb.good for (_, author), thumb in thumbs.items() if author == listing.user]
            last = self._conversations.log(listing.id, skip=listing.records - 1)[-1].record
            waits = last.moment.awaiting == "event"
            arrivals.append(
                GuestConversation(listing, last.moment.turns, waits, good.count(True), good.count(False))
            )
        return arrivals
