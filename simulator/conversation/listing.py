"""What is kept about a conversation besides its log: whose it is, its row in a list, and its thumbs."""

from dataclasses import dataclass, replace

from designer.model import Ending
from designer.model.kinds import ChannelName

USUAL_TASK = "default"
GUEST_PREFIX = "Guest "  # not shown: with a number, it is stored as the user's name


@dataclass(frozen=True)
class Key:
    """Who a conversation belongs to. Memory passes only between a design's conversations with equal keys."""

    user: str
    channel: ChannelName = "web"
    task: str = USUAL_TASK


@dataclass(frozen=True)
class Thumb:
    good: bool
    reason: str = ""


# By the reply's entry index and the author, oldest first.
Thumbs = dict[tuple[int, str], Thumb]


@dataclass(frozen=True)
class ConversationListing:
    """A conversation's row in the database, without its log."""

    design: str
    user: str
    # How it came about: "live", "rewind", "replay", "scenario", "review" or "what_if".
    origin: str = "live"
    parent: str | None = None
    channel: ChannelName = "web"
    task: str = USUAL_TASK
    id: str = ""
    title: str = ""
    outcome: Ending = "waiting"
    changed_at: str = ""
    records: int = 0

    @property
    def key(self) -> Key:
        return Key(self.user, self.channel, self.task)

    @property
    def guest(self) -> int | None:
        """The number of the guest whose own conversation this is. A branch of it is the room's."""
        return guest_number(self.user) if self.origin == "live" else None

    def branch(self, origin: str) -> "ConversationListing":
        return replace(self, origin=origin, parent=self.id)


def guest_name(number: int) -> str:
    return f"{GUEST_PREFIX}{number}"


def guest_number(user: str) -> int | None:
    number = user.removeprefix(GUEST_PREFIX)
    return int(number) if number != user and number.isdecimal() else None
