"""Background jobs with progress and cancellation. In a page's own thread, any click would stop the work."""

import logging
import threading
from collections.abc import Callable

from designer.errors import InputError
from designer.i18n import current_language, speaking, tr


class Progress:
    """The progress of a job, and its cancellation flag."""

    def __init__(self) -> None:
        self.share = 0.0
        self.cancelled = False

    def report(self, share: float) -> None:
        if self.cancelled:
            raise InputError(tr("It was cancelled."))
        self.share = share


Report = Callable[[float], None]


def unwatched(_: float) -> None:
    """A progress callback that does nothing."""


def part_of(report: Report, number: int, among: int) -> Report:
    """The progress callback for one of several equal parts, counted from 0."""
    return lambda share: report((number + share) / among)


class Job:
    def __init__(self, work: Callable[[], object], after: "Job | None" = None) -> None:
        self.result: object = None
        self.refusal: str | None = None
        self._language = current_language()
        self._thread = threading.Thread(target=self._run, args=(work, after), daemon=True)
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def wait(self, seconds: float | None = None) -> None:
        self._thread.join(seconds)

    def _run(self, work: Callable[[], object], after: "Job | None") -> None:
        if after:
            after.wait()
        with speaking(self._language):
            try:
                self.result = work()
            except InputError as error:
                self.refusal = str(error)
            except Exception:
                logging.getLogger("tableread").exception("A job failed")
                self.refusal = tr("Tableread failed to finish that. Everything before it is saved.")
