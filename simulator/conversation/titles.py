"""A conversation's title: the first thing that the user said."""

from simulator.conversation.history import History, Record, Secrets
from simulator.kernel.trace import Heard

_LENGTH = 60
# A conversation of any other origin may be named after its scenario or its finding.
_NAMED_BY_FIRST_MESSAGE = ("live", "rewind", "replay")


def first_message(records: list[Record]) -> str:
    heard = (each.text for record in records for each in record.happenings if isinstance(each, Heard))
    return next(filter(None, heard), "")


def as_title(message: str, secrets: Secrets) -> str:
    """Masked before it is shortened, since half a secret would not be recognised."""
    title = secrets.text(message)
    return title if len(title) <= _LENGTH else f"{title[: _LENGTH - 1]}…"


def masked_title(stored: str, origin: str, history: History, secrets: Secrets) -> str:
    """The stored title, masked with every secret that the conversation has revealed since."""
    first = first_message(history.records)
    is_a_message = origin in _NAMED_BY_FIRST_MESSAGE or stored == f"{first[: _LENGTH - 1]}…"
    return as_title(first, secrets) if is_a_message and first else secrets.text(stored)
