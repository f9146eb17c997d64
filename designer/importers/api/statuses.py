"""The outcome that each response stands for."""

from designer.i18n import tr, tr_noop
from designer.model.kinds import OutcomeKind

_OUTCOMES: dict[str, tuple[str, OutcomeKind, str]] = {
    "2XX": ("ok", "ok", tr_noop("Worked")),
    "201": ("created", "ok", tr_noop("Created")),
    "202": ("accepted", "ok", tr_noop("Accepted, to be done later")),
    "204": ("done", "ok", tr_noop("Done, with nothing to return")),
    "206": ("partial", "partial", tr_noop("Partly worked")),
    "207": ("mixed_results", "partial", tr_noop("Some parts worked")),
    "3XX": ("redirected", "ok", tr_noop("Sent on to another address")),
    "400": ("bad_request", "error", tr_noop("The request is not valid")),
    "401": ("unauthorized", "error", tr_noop("Not signed in")),
    "402": ("payment_required", "error", tr_noop("Payment is needed")),
    "403": ("forbidden", "error", tr_noop("Not allowed")),
    "404": ("not_found", "empty", tr_noop("Not found")),
    "405": ("not_supported", "error", tr_noop("This action is not supported")),
    "406": ("not_acceptable", "error", tr_noop("Cannot answer in that format")),
    "408": ("request_timeout", "error", tr_noop("The request took too long")),
    "409": ("conflict", "error", tr_noop("Conflicts with what is there")),
    "410": ("gone", "empty", tr_noop("It has been removed")),
    "412": ("precondition_failed", "error", tr_noop("A condition is not met")),
    "413": ("too_large", "error", tr_noop("The request is too large")),
    "415": ("unsupported_format", "error", tr_noop("The format is not accepted")),
    "422": ("unprocessable", "error", tr_noop("The details are not accepted")),
    "423": ("locked", "error", tr_noop("It is locked")),
    "429": ("too_many_requests", "error", tr_noop("Too many requests")),
    "4XX": ("refused", "error", tr_noop("The request is refused")),
    "500": ("server_error", "error", tr_noop("The service has a fault")),
    "501": ("not_implemented", "error", tr_noop("The service cannot do this")),
    "502": ("bad_gateway", "error", tr_noop("The service cannot be reached")),
    "503": ("unavailable", "error", tr_noop("The service is down")),
    "504": ("gateway_timeout", "error", tr_noop("The service took too long")),
    "5XX": ("service_failed", "error", tr_noop("The service failed")),
    "default": ("other_error", "error", tr_noop("Any other error")),
    "isError": ("error", "error", tr_noop("The tool reports an error")),
}


def outcome_for(code: str) -> tuple[str, OutcomeKind, str]:
    """Its id, kind and label. An uncommon status is named after its range."""
    name, kind, label = _OUTCOMES.get(code) or _OUTCOMES[f"{code[:1] or 2}XX"]
    if code in _OUTCOMES or code in ("", "200"):
        return name, kind, tr(label)
    return f"{name}_{code}", kind, f"{tr(label)} ({code})"
