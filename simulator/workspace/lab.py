"""Batches and searches in the background. They belong to the server, so they outlive a click or a reload."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from designer.model import Design
from simulator.jobs import Job, Progress, Report
from simulator.workspace.behaviours import behaviour_of

T = TypeVar("T")

_MOST_KEPT = 100
# Most work is done by then, and the page need not show a progress bar for an instant.
_SECONDS_TO_WAIT = 0.5

_experiments: OrderedDict[tuple[Path, str, str], "Experiment[Any]"] = OrderedDict()
_lock = threading.Lock()


@dataclass(frozen=True)
class Experiment(Generic[T]):
    design: Design
    job: Job
    progress: Progress

    @property
    def result(self) -> T | None:
        return cast(T | None, self.job.result)

    def is_outdated(self, now: Design, personas: bool = True) -> bool:
        """Dragging a box does not make it so."""
        return behaviour_of(now).text != behaviour_of(self.design).text or (
            personas and now.personas != self.design.personas
        )

    def cancel(self) -> None:
        self.progress.cancelled = True


@dataclass(frozen=True)
class Bench(Generic[T]):
    """The place of the latest experiment of one kind on one design."""

    key: tuple[Path, str, str]

    @property
    def latest(self) -> Experiment[T] | None:
        with _lock:
            if self.key in _experiments:
                _experiments.move_to_end(self.key)
            return _experiments.get(self.key)

    def abandon(self) -> None:
        """Nobody wants the answer any more, so it is dropped unless it is there already."""
        with _lock:
            if self.key in _experiments and not _experiments[self.key].job.done:
                _experiments.pop(self.key).cancel()

    def start(self, design: Design, work: Callable[[Report], T]) -> Experiment[T]:
        """It takes the place of the one before, which is cancelled if it is still running."""
        progress = Progress()
        experiment = Experiment[T](design, Job(lambda: work(progress.report)), progress)
        with _lock:
            if earlier := _experiments.pop(self.key, None):
                earlier.cancel()
            _experiments[self.key] = experiment
            if len(_experiments) > _MOST_KEPT:
                _experiments.popitem(last=False)[1].cancel()
        experiment.job.wait(_SECONDS_TO_WAIT)
        return experiment


class Lab:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def bench(self, design_id: str, kind: str, _result: type[T]) -> Bench[T]:
        """`_result` only tells the type checker what that kind of experiment gives."""
        return Bench((self._folder, design_id, kind))
