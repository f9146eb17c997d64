"""Waiting for a model's draft, with progress to show and a way to cancel."""

import time
from collections.abc import Callable
from typing import TypeVar, cast

from designer.errors import InputError
from simulator.drafting import SECONDS
from simulator.jobs import Job, Report

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.2


def model_draft(call: Callable[[], T], report: Report) -> T:
    """A call cannot be interrupted, so it has a thread of its own that Cancel can walk away from."""
    job, began = Job(call), time.monotonic()
    while not job.done:
        # A reply that is refused is asked for again, so the wait can outlast one call's limit.
        report(min((time.monotonic() - began) / SECONDS, 0.99))
        job.wait(_SECONDS_BETWEEN_REPORTS)
    if job.refusal is not None:
        raise InputError(job.refusal)
    return cast(T, job.result)
