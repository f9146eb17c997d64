"""Work that goes on in a thread of its own, because any click would kill it inside a page."""

import logging
import threading
from collections.abc import Callable

from designer.errors import InputError


class Job:
    def __init__(self, work: Callable[[], object], after: "Job | None" = None) -> None:
        self.result: object = None
        self.refusal: str | None = None
        self._thread = threading.Thread(target=self._run, args=(work, after), daemon=True)
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def wait(self) -> None:
        self._thread.join()

    def _run(self, work: Callable[[], object], after: "Job | None") -> None:
        if after:
            after.wait()
        try:
            self.result = work()
        except InputError as error:
            self.refusal = str(error)
        except Exception:
            logging.getLogger("tableread").exception("A job failed")
            self.refusal = "Tableread failed to finish that. Everything before it is saved."
