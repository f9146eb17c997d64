"""The connection test: one small request that shows whether a model's address, key and name work."""

from designer.errors import InputError
from designer.i18n import sentences, tr
from simulator.llm.client import Consultation, Model, Task


def check_connection(model: Model) -> str:
    """Make one small real request. Says what worked, or raises with what is wrong."""
    consultation = Consultation(model, {"word"})
    # Free text, because a model that is held to a schema cannot show that it reasons.
    worked = consultation.ask(Task("word", "Reply with the one word: ready", {}, lambda _: True))  # not shown
    last = consultation.calls[-1]
    if not worked:
        raise InputError(tr("{fault}.", fault=last.failure[0].upper() + last.failure[1:]))
    answered = tr("{model} answered in {seconds} s.", model=model.service.model, seconds=last.seconds)
    if not model.habits.reasons:
        return answered
    return sentences(
        answered, tr("It thinks before it answers, which is slow. Allow more seconds, or pick another model.")
    )
