"""Having the chosen model draft a change to a design, in the background."""

import time
from collections.abc import Callable
from functools import partial
from secrets import token_hex
from typing import TypeVar, cast

from designer.checks import Fix
from designer.editor.editor import Editor
from designer.edits import Draft
from designer.errors import InputError
from designer.i18n import tr
from designer.model import Design
from simulator.drafting import MAX_REQUEST, SECONDS, draft_edits
from simulator.jobs import Job, Report
from simulator.workspace.designs import Designs
from simulator.workspace.experiments import Experiment, Experiments
from simulator.workspace.model_choice import ModelChoice

__all__ = ["MAX_REQUEST", "Drafting", "wait_for_model"]

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.2


class Drafting:
    """A draft belongs to this tab alone until it is accepted."""

    def __init__(
        self, designs: Designs, editor: Editor, experiments: Experiments, model_choice: ModelChoice
    ) -> None:
        self._designs, self._editor, self._experiments = designs, editor, experiments
        self._model_choice, self._slot_name = model_choice, f"request-{token_hex(6)}"

    def request_change(self, design_id: str, design: Design, request: str) -> Experiment[Fix]:
        call = partial(draft_edits, self._model_choice.required_model(), design, request)
        return self._experiments.slot(design_id, self._slot_name, Fix).start(
            design, partial(wait_for_model, call)
        )

    def accept(self, design_id: str, drafted: Experiment[Fix]) -> int | None:
        """Gives the new version. It is refused if the design has changed since the request."""

        def work(draft: Draft) -> None:
            if drafted.result is None or drafted.is_outdated(draft.design, personas=False):
                raise InputError(tr("The design has just changed, so the draft was not applied. Ask again."))
            drafted.result.work(draft)

        self._editor.change(design_id, work)
        return self._designs.version_of(design_id)


def wait_for_model(call: Callable[[], T], report: Report) -> T:
    """Reports progress. A call cannot be interrupted, so it runs in its own thread, which Cancel abandons."""
    job, began = Job(call), time.monotonic()
    while not job.done:
        # A reply that is refused is asked for again, so the wait can outlast one call's limit.
        report(min((time.monotonic() - began) / SECONDS, 0.99))
        job.wait(_SECONDS_BETWEEN_REPORTS)
    if job.refusal is not None:
        raise InputError(job.refusal)
    return cast(T, job.result)
