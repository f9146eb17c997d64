"""A time limit for the runs that a report makes."""

from time import monotonic

from designer.errors import InputError
from designer.i18n import tr
from simulator.jobs import Report

MOST_SECONDS = 20


def time_limit() -> Report:
    deadline = monotonic() + MOST_SECONDS

    def report(_: float) -> None:
        if monotonic() > deadline:
            raise InputError(tr("It took more than {seconds} seconds.", seconds=MOST_SECONDS))

    return report
