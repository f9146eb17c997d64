"""The connection test."""

from contextlib import suppress

from designer.errors import InputError
from simulator.language.llm.model import Consultation, Model, Task
from simulator.language.llm.shapes import closed_object
from simulator.language.llm.transport import CallError, model_names

_NAMES_LISTED = 8


def probe(model: Model) -> str:
    """Make one small real request. Says what worked, or raises with what is wrong."""
    consultation = Consultation(model, {"understand"})
    schema = closed_object({"ok": {"type": "boolean"}})
    worked = consultation.ask(
        Task("understand", 'Reply with the JSON {"ok": true}.', {}, lambda _: True, schema)
    )
    last = consultation.calls[-1]
    if worked:
        return f"{model.service.model} answered in {last.seconds} s."
    offered = ""
    if "model" in last.failure and "HTTP 4" in last.failure:
        with suppress(CallError):
            names = model_names(model.service, model.seconds)[:_NAMES_LISTED]
            offered = f" Its models include: {', '.join(names)}." if names else ""
    raise InputError(f"{last.failure[0].upper()}{last.failure[1:]}.{offered}")
