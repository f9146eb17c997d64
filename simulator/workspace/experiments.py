"""Long background jobs on a design. They are held by the server process, so they outlive a reload."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from designer.model import Design
from simulator.jobs import Job, Progress, Report
from simulator.runner.compiled import compiled_design
from simulator.workspace.result_store import ResultStore

T = TypeVar("T")

_MOST_KEPT = 100
# Most jobs finish within this wait, which saves showing a progress bar for an instant.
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
        """Whether the design's behaviour or personas have changed since. Layout does not count."""
        return compiled_design(now).text != compiled_design(self.design).text or (
            personas and now.personas != self.design.personas
        )

    def cancel(self) -> None:
        self.progress.cancelled = True


@dataclass(frozen=True)
class ExperimentSlot(Generic[T]):
    """Holds the latest experiment of one kind on one design."""

    key: tuple[Path, str, str]
    shape: type[T] = field(compare=False)
    # Set if results are stored, to survive a restart.
    store: ResultStore | None = field(compare=False)

    @property
    def latest(self) -> Experiment[T] | None:
        with _lock:
            if self.key in _experiments:
                _experiments.move_to_end(self.key)
                return _experiments[self.key]
        stored = self.store.load(*self.key[1:], self.shape) if self.store else None
        if stored is None:
            return None
        design, result = stored
        restored = Experiment[T](design, Job(lambda: result), Progress())
        restored.job.wait()
        with _lock:
            return self._cache(_experiments.get(self.key, restored))

    def current(
        self, design: Design, work: Callable[[Report], T], personas: bool = True, wait: bool = True
    ) -> Experiment[T]:
        """The latest experiment, or a new one if there is none or the design has changed since."""
        latest = self.latest
        if latest and not latest.is_outdated(design, personas):
            return latest
        return self.start(design, work, wait)

    def abandon(self) -> None:
        """Cancel and drop a running experiment. A finished one is kept."""
        with _lock:
            if self.key in _experiments and not _experiments[self.key].job.done:
                _experiments.pop(self.key).cancel()

    def start(self, design: Design, work: Callable[[Report], T], wait: bool = True) -> Experiment[T]:
        """Replace the previous experiment, cancelling it if it is still running. `wait` gives it a moment."""
        progress = Progress()

        def work_and_store() -> T:
            result = work(progress.report)
            if self.store and not progress.cancelled:
                self.store.save(*self.key[1:], design, result)
            return result

        experiment = Experiment[T](design, Job(work_and_store), progress)
        with _lock:
            if earlier := _experiments.pop(self.key, None):
                earlier.cancel()
            self._cache(experiment)
        experiment.job.wait(_SECONDS_TO_WAIT if wait else 0)
        return experiment

    def _cache(self, experiment: Experiment[T]) -> Experiment[T]:
        _experiments[self.key] = experiment
        if len(_experiments) > _MOST_KEPT:
            _experiments.popitem(last=False)[1].cancel()
        return experiment


class Experiments:
    def __init__(self, folder: Path, store: ResultStore) -> None:
        self._folder, self._store = folder, store

    def slot(self, design_id: str, kind: str, shape: type[T], stored: bool = False) -> ExperimentSlot[T]:
        """`shape` is the type of the result. A `stored` one outlasts a restart, and must be plain data."""
        return ExperimentSlot((self._folder, design_id, kind), shape, self._store if stored else None)
