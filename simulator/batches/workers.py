"""Worker processes that do not outlive the process that started them, even if it is killed."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 0.5


def in_workers(work: Callable[..., T], arguments: Iterable[tuple[Any, ...]], workers: int) -> Iterator[T]:
    """The results come in the order of the arguments."""
    from joblib import Parallel, delayed

    pool = Parallel(workers, return_as="generator", initializer=_follow, initargs=(os.getpid(),))
    yield from pool(delayed(work)(*each) for each in arguments)


def _follow(parent: int) -> None:
    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(1)

    # On Windows the direct parent is a launcher, and an orphan keeps its parent's id.
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
