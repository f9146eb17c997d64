"""Time limits for the runs that a report makes."""

from time import monotonic

from designer.errors import InputError
from designer.i18n import tr
from simulator.jobs import Report, unwatched

SEARCH_SECONDS = 20
# An ordinary design's batch takes seconds. This leaves room for a laptop that is many times slower.
BATCH_SECONDS = 300


def time_limit(seconds: int, watcher: Report = unwatched) -> Report:
    deadline = monotonic() + seconds

    def report(share: float) -> None:
        watcher(share)
        if monotonic() > deadline:
            raise InputError(tr("It took more than {seconds} seconds.", seconds=seconds))

    return report
