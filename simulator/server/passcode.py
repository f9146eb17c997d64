"""The passcode that protects the app when it is served to a network."""

import hmac
import math
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from designer.errors import InputError
from designer.i18n import tr, trn

SHORTEST_PASSCODE = 6
LONGEST_WAIT = 300
# No two of these look alike on a screen.
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_MOST_CLIENTS = 10_000


def new_passcode() -> str:
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(2))


@dataclass(frozen=True)
class _Wait:
    seconds: int
    until: float


class PasscodeGate:
    """Checks the passcode, with exponential back-off for each client's wrong tries."""

    def __init__(self, passcode: str, clock: Callable[[], float] = time.monotonic) -> None:
        self._passcode, self._clock = _normalized(passcode), clock
        # The token that a browser keeps in place of the passcode. It is valid until the server stops.
        self._ticket = secrets.token_urlsafe(24)
        self._waits: dict[str, _Wait] = {}
        self._lock = threading.Lock()

    def admits(self, ticket: str) -> bool:
        return not self._passcode or hmac.compare_digest(ticket.encode(), self._ticket.encode())

    def ticket_for(self, passcode: str, client: str) -> str:
        with self._lock:
            now, wait = self._clock(), self._waits.get(client)
            if wait and now < wait.until:
                raise InputError(_try_again_in(math.ceil(wait.until - now)))
            self._waits.pop(client, None)
            if hmac.compare_digest(_normalized(passcode), self._passcode):
                return self._ticket
            if len(self._waits) >= _MOST_CLIENTS:
                del self._waits[next(iter(self._waits))]
            seconds = min(2 * wait.seconds, LONGEST_WAIT) if wait else 1
            self._waits[client] = _Wait(seconds, now + seconds)
        raise InputError(tr("That is not the passcode. It is shown where Tableread was started."))


def _normalized(passcode: str) -> bytes:
    """A Chinese keyboard may give full-width letters."""
    return unicodedata.normalize("NFKC", passcode).strip().encode()


def _try_again_in(seconds: int) -> str:
    return trn(
        "Too many wrong tries. Try again in {count} second.",
        "Too many wrong tries. Try again in {count} seconds.",
        seconds,
    )
