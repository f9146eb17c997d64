"""The connection test: one small request that shows whether a model's address, key and name work."""

import re
from contextlib import suppress

from designer.errors import InputError
from designer.i18n import commas, tr
from simulator.llm.client import Consultation, Model, Task
from simulator.llm.schemas import closed_object
from simulator.llm.transport import CallError, model_names

_NAMES_LISTED = 8


def check_connection(model: Model) -> str:
    """Make one small real request. Says what worked, or raises with what is wrong."""
    consultation = Consultation(model, {"understand"})
    schema = closed_object({"ok": {"type": "boolean"}})
    worked = consultation.ask(  # not shown
        Task("understand", 'Reply with the JSON {"ok": true}.', {}, lambda _: True, schema)
    )
    last = consultation.calls[-1]
    if worked:
        return tr("{model} answered in {seconds} s.", model=model.service.model, seconds=last.seconds)
    offered = ""
    if re.search("model|模型", last.failure) and "HTTP 4" in last.failure:
        with suppress(CallError):
            names = model_names(model.service, model.seconds)[:_NAMES_LISTED]
            offered = tr(" Its models include: {names}.", names=commas(names)) if names else ""
    raise InputError(tr("{fault}.", fault=last.failure[0].upper() + last.failure[1:]) + offered)
