"""Reassigning a failure's cause when a call to the language model failed on the way."""

from dataclasses import replace

from designer.i18n import tr
from designer.model.scenarios import BREAKDOWNS
from simulator.conversation.history import Entry
from simulator.kernel.trace import Missed, ModelCall, ModelJob
from simulator.narratives.calls import unrecovered_calls
from simulator.narratives.names import Names
from simulator.narratives.story import Diagnosis, Sentence


def with_model_faults(names: Names, diagnosis: Diagnosis) -> Diagnosis:
    """A failed call counts only if its offline fallback went wrong: a missed message, or a tool's error."""
    history = names.history
    missed = {entry.record for _, entry in history.find(Missed)}
    broken = {step.number for step in unrecovered_calls(names, ("error",))}

    def did_harm(job: ModelJob, entry: Entry) -> bool:
        if job == "understand":
            return entry.record in missed
        return job == "customer" or (job == "act" and entry.step in broken)

    harmful = [
        (call, at) for call, at in history.find(ModelCall) if call.fell_back and did_harm(call.job, at)
    ]
    if not harmful:
        return diagnosis
    call, entry = harmful[-1]
    told = [
        Sentence(
            tr("The model failed here ({reason}), and the offline layer stood in.", reason=call.failure),
            entry.step,
        ),
        *diagnosis.happened,
    ]
    advice = tr("Test the connection in the model panel, then rewind and try again.")
    if any(call.job == "customer" for call, _ in harmful):
        return Diagnosis("simulator", "simulator", diagnosis.state, told, advice=advice)
    # A design with no answer at all is at fault, whatever exposed it.
    if history.moment.outcome in BREAKDOWNS or diagnosis.cause == "user":
        return replace(diagnosis, happened=told)
    return replace(diagnosis, cause="model", because="model", happened=told, advice=advice)
