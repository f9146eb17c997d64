"""Why a request to an LLM service failed, in plain words, and whether to try again."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING, Any, Literal

from designer.i18n import tr, tr_noop
from designer.values import MASK
from simulator.llm.service import Service

if TYPE_CHECKING:
    import httpx2
    import openai

TOO_SLOW = tr_noop("the model did not answer in time")
WEB_PAGE = tr_noop("the address gave a web page, not a model's reply")
TOO_LONG = tr_noop(
    "the text is longer than the model can read at once; shorten it, or use a model with a longer context"
)
_STATUSES = {
    401: tr_noop("the service did not accept the key"),
    402: tr_noop("the account has no credit"),
    403: tr_noop("the key may not use this model or service"),
    404: tr_noop("the service has no such model, or nothing at this address"),
    429: tr_noop("the service is limiting requests, or the quota is used up"),
}
_ABOUT_LENGTH = re.compile(r"context[ _](length|size|window)|(input|prompt) (is too long|length|token)", re.I)
_ABOUT_THE_KEY = re.compile(r"\bapi[ _-]?key", re.I)
_LONGEST_DETAIL = 200
# Local servers take any word as a key, and masking that word would garble their replies.
SHORTEST_REAL_KEY = 8


class CallError(Exception):
    """A failed request. After an `outage` the next would fail too; a `rejection` may be of its format."""

    def __init__(
        self,
        reason: str,
        kind: Literal["outage", "rejection", "reply"] = "outage",
        retry_after: float | None = None,
    ) -> None:
        super().__init__(reason)
        self.kind, self.retry_after = kind, retry_after


def explained(service: Service, error: Exception, proxied: bool) -> CallError:
    import openai

    match error:
        case CallError():
            return error
        case openai.APITimeoutError():
            return CallError(tr(TOO_SLOW))
        case openai.APIConnectionError() if proxied:
            return CallError(
                tr("the service could not be reached through this computer's proxy; check that it is running")
            )
        case openai.APIConnectionError():
            return CallError(
                tr("the service could not be reached, or hung up; check the address and the network")
            )
        case openai.APIStatusError():
            return _refusal(service, error)
        case openai.APIError():
            return reported(service, error.body)
    return CallError(tr("the reply broke off, or was not in the form that OpenAI-compatible services use"))


def reported(service: Service, body: object) -> CallError:
    """An error in the body of a reply whose status was good."""
    return CallError(tr("the service reported an error") + detail(service, body))


def _refusal(service: Service, error: "openai.APIStatusError") -> CallError:
    status, excuse = error.status_code, detail(service, error.body)
    # Gemini answers a bad key with 400.
    meant = 401 if status == 400 and _ABOUT_THE_KEY.search(excuse) else status
    if meant in (401, 403):
        # What a service says about a bad key tends to quote part of it.
        excuse = "" if service.key else tr(": {excuse}", excuse=tr("no key is set"))
    too_long = status == 413 or (status in (400, 422, 500) and _ABOUT_LENGTH.search(excuse))
    known = tr(TOO_LONG if too_long else _STATUSES.get(meant, "")) or (
        tr("the service failed") if status >= 500 else tr("the service refused the request")
    )
    reason = tr("{fault} (HTTP {status})", fault=known, status=status) + excuse
    if too_long:
        return CallError(reason, "reply")
    if meant in (400, 415, 422, 501) or "response_format" in excuse:
        return CallError(reason, "rejection")
    is_passing = status in (408, 429) or status >= 500
    return CallError(
        reason, retry_after=_retry_after(error.response.headers, error.body) if is_passing else None
    )


def _retry_after(headers: "httpx2.Headers", body: object) -> float | None:
    """The seconds that the service asks for. Gemini gives them in the body."""
    details = error.get("details") if isinstance(error := _unwrapped(body), dict) else None
    delays = (
        [each.get("retryDelay") for each in details if isinstance(each, dict)]
        if isinstance(details, list)
        else []
    )
    hints = [(headers.get("retry-after-ms"), 1000), (headers.get("retry-after"), 1)]
    for hint, per_second in [*hints, *((delay, 1) for delay in delays)]:
        with suppress(ValueError):
            if 0 <= (seconds := float(str(hint).removesuffix("s")) / per_second) < math.inf:
                return seconds
    with suppress(ValueError, TypeError, OverflowError):
        # By the service's own clock, if it tells the time.
        now = parsedate_to_datetime(headers["date"]) if "date" in headers else datetime.now(UTC)
        return max((parsedate_to_datetime(headers.get("retry-after", "")) - now).total_seconds(), 0)
    return None


def _unwrapped(body: Any) -> Any:
    """The error itself. Gemini wraps it in a list, and most services in an object."""
    body = body[0] if isinstance(body, list) and body else body
    return body.get("error") or body if isinstance(body, dict) else body


def detail(service: Service, body: object) -> str:
    """What the service said, to follow our own words."""
    said = _unwrapped(body)
    said = said.get("message") or said.get("detail") if isinstance(said, dict) else said
    if not isinstance(said, str) or not said.strip() or said.lstrip().startswith("<"):
        return ""
    return tr(": {excuse}", excuse=" ".join(without_key(service, said).split())[:_LONGEST_DETAIL].rstrip("."))


def without_key(service: Service, text: str) -> str:
    """The text with the API key masked, and without lone surrogates, which a database cannot store."""
    text = text.encode("utf-8", "replace").decode()
    return text.replace(service.key, MASK) if len(service.key) >= SHORTEST_REAL_KEY else text
