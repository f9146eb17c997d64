"""Many conversations at once, answered by seeded personas and weights."""

from simulator.batches.batch import Batch, run_batch

__all__ = ["Batch", "run_batch"]
